package org.eigenscript.net;

import static org.eigenscript.net.Served.code;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.eigenscript.net.Wire.Answer;
import org.eigenscript.net.messages.StaticFiles;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.testing.Scripts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the server answers, to well-formed requests and to others. */
@ExtendWith(LeakWatch.class)
class ServerTest {
    private static final String NOT_FOUND = "404 {\"error\": \"not_found\"}";

    @TempDir
    Path folder;

    private Served serve(String setUp) {
        return new Served(
                folder,
                setUp + "http_route of [\"GET\", \"/ping\", \"pong\"]\n"
                        + code("POST", "/echo", "http_request_body of null") + "http_serve of 0\n");
    }

    @Test
    void literalRoutes() throws IOException {
        try (Served server = serve("""
                http_route of ["GET", "/data", {"a": [1]}]
                http_route of ["GET", "/data", "the first one stands"]
                http_route of ["PUT", "/text", "static", "1 + 1"]
                """);
                Wire wire = server.connect()) {
            Answer ping = wire.ask("GET", "/ping?x=1", "");
            assertEquals("200 pong", ping.summary());
            assertEquals("text/plain; charset=utf-8", ping.headers().get("Content-Type"));
            assertNull(ping.headers().get("Access-Control-Allow-Origin"));
            Answer data = wire.ask("GET", "/data", "");
            assertEquals(
                    "{\"a\": [1]} application/json; charset=utf-8",
                    data.body() + " " + data.headers().get("Content-Type"));
            assertEquals("4", wire.ask("HEAD", "/ping", "").headers().get("Content-Length"));
            assertEquals("200 1 + 1", wire.ask("PUT", "/text", "").summary());
            assertEquals(NOT_FOUND, wire.ask("POST", "/ping", "x").summary());
            assertEquals(NOT_FOUND, wire.ask("GET", "/other", "").summary());
            Answer preflight = wire.ask("OPTIONS", "/ping", "");
            assertEquals(
                    "204 GET, HEAD, OPTIONS",
                    preflight.status() + " " + preflight.headers().get("Allow"));
        }
    }

    @Test
    void theJdksClientStreamsALargeBodyInChunks() throws Exception {
        String body = "0123456789\u00e9".repeat(100_000);
        try (Served server = serve("");
                var client = java.net.http.HttpClient.newBuilder()
                        .proxy(java.net.http.HttpClient.Builder.NO_PROXY)
                        .build()) {
            HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.port() + "/echo"))
                    .expectContinue(true)
                    .POST(HttpRequest.BodyPublishers.fromPublisher(HttpRequest.BodyPublishers.ofString(body)))
                    .build();
            assertEquals(
                    body,
                    client.send(request, HttpResponse.BodyHandlers.ofString()).body());
        }
    }

    @Test
    void aRouteSeesItsRequest() throws IOException {
        try (Served server = serve(code("POST", "/headers", "http_request_headers of null")
                + code("GET", "/ids", "(http_session_id of null) + \" \" + (http_session_id of null)"))) {
            assertEquals(
                    "POST /headers?q=\u00e9 HTTP/1.1\r\nHost: test\r\nx-a: \u00ff\r\nContent-Length: 8\r\n\r\n",
                    server.ask("POST", "/headers?q=\u00e9", "Not: one", "x-a: \u00ff")
                            .body());
            assertEquals("200 ", server.ask("POST", "/echo", "").summary());
            String ids = server.get("/ids").body();
            assertTrue(ids.matches("(sess_[0-9a-f]{32}) \\1"), ids);
            assertNotEquals(ids, server.get("/ids").body());
        }
    }

    @Test
    void pipelinedRequestsAreAnsweredInOrderAfterTheClientHasFinished() throws IOException {
        try (Served server = serve("");
                Wire wire = server.connect()) {
            StringBuilder requests = new StringBuilder();
            for (int i = 0; i < 200; i++) {
                requests.append(Wire.request("POST", "/echo", "n" + i)).append(Wire.request("GET", "/ping", ""));
            }
            wire.send(requests.toString()).socket.shutdownOutput();
            for (int i = 0; i < 200; i++) {
                assertEquals(
                        "n" + i + " pong",
                        wire.answer().body() + " " + wire.answer().body());
            }
            assertEquals("", wire.rest());
        }
    }

    @Test
    void aConnectionEndsWhenTheClientAsks() throws IOException {
        try (Served server = serve("")) {
            for (String first :
                    List.of("GET /ping HTTP/1.0\r\n\r\n", Wire.request("GET", "/ping", "", "Connection: close"))) {
                try (Wire wire = server.connect()) {
                    assertEquals(
                            "close", wire.send(first + first).answer().headers().get("Connection"));
                    assertEquals("", wire.rest());
                }
            }
        }
    }

    @Test
    void aRequestMayArriveByteByByte() throws IOException {
        try (Served server = serve("");
                Wire wire = server.connect()) {
            String request = Wire.request(
                            "POST", "/echo?Content-Length:0", "", "X-Content-Length: 0", "Transfer-Encoding: chunked")
                    + "2\r\nab\r\n1;note\r\nc\r\n0\r\nTrailer: x\r\n\r\n";
            for (int i = 0; i < request.length(); i++) {
                wire.send(request.substring(i, i + 1));
            }
            assertEquals("200 abc", wire.answer().summary());
        }
    }

    @Test
    void malformedRequestsAreRefusedAndEndTheConnection() throws IOException {
        String post = "POST /echo HTTP/1.1\r\nHost: test\r\n";
        List<List<String>> cases = List.of(
                List.of("junk\r\n\r\n", "400 Invalid request line"),
                List.of("GET /ping HTTP/junk\r\n\r\n", "400 Invalid HTTP version"),
                List.of(post + "Content-Length: -1\r\n\r\nx", "400 Invalid Content-Length"),
                List.of(post + "Content-Length: 1\r\nContent-Length: 2\r\n\r\nxy", "400 Invalid Content-Length"),
                List.of(post + "Content-Length: 99999999999999999999\r\n\r\n", "400 Invalid Content-Length"),
                List.of(post + "Content-Length: 16777217\r\n\r\n", "413 "),
                List.of("GET /ping HTTP/1.1\r\n\r\n", "400 Invalid Host"),
                List.of(post + "Host: other\r\n\r\n", "400 Invalid Host"),
                List.of("GET /ping HTTP/1.1\r\nHost: a/b\r\n\r\n", "400 Invalid Host"),
                List.of(Wire.request("GET", "ping", ""), "400 Invalid request target"),
                List.of(Wire.request("GET", "http://a@b/ping", ""), "400 Invalid request target"),
                List.of(post + "No colon\r\n\r\n", "400 Invalid header"),
                List.of(post + "Transfer-Encoding: gzip\r\n\r\n", "400 "),
                List.of(post + "Transfer-Encoding: chunked\r\nContent-Length: 3\r\n\r\n0\r\n\r\n", "400 "),
                List.of(post + "Transfer-Encoding: chunked\r\n\r\nzz\r\n", "400 Invalid request body"),
                List.of(post + "Big: " + "a".repeat(1 << 20) + "\r\n\r\n", "431 "),
                List.of("GET /" + "a".repeat(1 << 17) + " HTTP/1.1\r\n\r\n", "431 "));
        try (Served server = serve("")) {
            for (List<String> bad : cases) {
                try (Wire wire = server.connect()) {
                    String summary = wire.send(bad.get(0) + Wire.request("GET", "/ping", ""))
                            .answer()
                            .summary();
                    assertTrue(summary.startsWith(bad.get(1)), summary + " for case " + cases.indexOf(bad));
                    assertEquals("", wire.rest());
                }
            }
            assertEquals("200 pong", server.get("/ping").summary());
        }
    }

    @Test
    void anOriginCannotSplitAHeader() throws IOException {
        try (Served server = serve("http_cors of \"https://a.example\\r\\nX-Added: 1\"\n")) {
            for (Answer answer :
                    List.of(server.get("/ping"), server.get("/other"), server.ask("OPTIONS", "/ping", ""))) {
                assertEquals("https://a.exampleX-Added: 1", answer.headers().get("Access-Control-Allow-Origin"));
                assertNull(answer.headers().get("X-Added"));
            }
        }
        try (Served server = serve("http_cors of \"*\"\nhttp_cors of null\n")) {
            assertNull(server.get("/ping").headers().get("Access-Control-Allow-Origin"));
        }
    }

    @Test
    void aResponseHeaderIsOnEveryAnswer() throws IOException {
        try (Served server =
                serve("http_response_header of [\"x-build\", \"6\"]\nhttp_response_header of [\"X-Build\", \"7\"]\n")) {
            for (Answer answer :
                    List.of(server.get("/ping"), server.get("/other"), server.ask("OPTIONS", "/ping", ""))) {
                assertEquals("7", answer.headers().get("X-Build"));
            }
        }
    }

    @Test
    void staticFilesStayInsideTheirFolder() throws IOException {
        Path root = Files.createDirectories(folder.resolve("public/inner")).getParent();
        Files.writeString(folder.resolve("public-secret"), "secret");
        Files.writeString(root.resolve("a b.html"), "<p>");
        Files.writeString(root.resolve("empty"), "");
        Files.writeString(root.resolve("inner/large"), "0123456789".repeat(500_000));
        Files.createSymbolicLink(root.resolve("alias"), Path.of("a b.html"));
        Files.createSymbolicLink(root.resolve("out"), Path.of("../public-secret"));
        Files.createSymbolicLink(root.resolve("up"), folder);
        try (Served server = serve("http_static of [\"/files\", \"public\"]\n");
                Wire wire = server.connect()) {
            Answer page = wire.ask("GET", "/files/a%20b.html?v=2", "");
            assertEquals(
                    "<p> text/html; charset=utf-8",
                    page.body() + " " + page.headers().get("Content-Type"));
            assertEquals("3", wire.ask("HEAD", "/files/alias", "").headers().get("Content-Length"));
            assertEquals("200 ", wire.ask("GET", "/files/empty", "").summary());
            assertEquals(
                    "0123456789".repeat(500_000),
                    wire.ask("GET", "/files/inner/large", "").body());
            for (String path : List.of(
                    "../public-secret",
                    "%2e%2E/public-secret",
                    "inner%2f..%2f..%2fpublic-secret",
                    "..",
                    "out",
                    "up/public-secret",
                    folder + "/public-secret",
                    "alias%00.png")) {
                assertEquals(
                        "403 Forbidden", wire.ask("GET", "/files/" + path, "").summary(), path);
            }
            for (String path :
                    List.of("", "/", "/inner", "/missing", "alias", "/%252e%252e/public-secret", "/%", "/%ff")) {
                assertEquals(NOT_FOUND, wire.ask("GET", "/files" + path, "").summary(), path);
            }
        }
    }

    @Test
    void authenticationDeniesUnlessItsScriptGivesEmptyText() throws IOException {
        try (Served server =
                serve("""
                http_route_authed of ["GET", "/literal", "secret"]
                http_route_authed of ["GET", "/code", "code", "shared_incr of [\\"ran\\", 1]\\n\\"secret\\""]
                """ + code("POST", "/check", "shared_set of [\"require_auth\", http_request_body of null]")
                        + code("GET", "/ran", "shared_get of \"ran\""))) {
            assertEquals(500, server.get("/literal").status());
            String refused = "401 {\"error\": \"unauthorized\"}";
            for (List<String> check : List.of(
                    List.of("\"no\"", "401 no"),
                    List.of("null", "401 null"),
                    List.of("# nothing", "401 null"),
                    List.of("throw of \"\"", refused),
                    List.of("x is is", refused),
                    List.of("exit of 0", refused),
                    List.of("\"\"", "200 secret"),
                    List.of("\"no more\"", "401 no more"))) {
                server.ask("POST", "/check", check.get(0));
                assertEquals(check.get(1), server.get("/literal").summary(), check.get(0));
                assertEquals(check.get(1), server.get("/code").summary(), check.get(0));
            }
            assertEquals("1", server.get("/ran").body());
        }
    }

    @Test
    void anEarlyBindAnswersHealthChecksUntilServingStarts() throws IOException {
        try (Served server = new Served(folder, """
                http_route of ["GET", "/ping", "pong"]
                http_early_bind of [70000, "/health"]
                loop while not (file_exists of "go"):
                    usleep of 1000
                http_serve of 70000
                """, "PORT", "0")) {
            int port = Integer.parseInt(
                    server.await(Pattern.compile("Port (\\d+) bound")).group(1));
            try (Wire check = new Wire(port);
                    Wire other = new Wire(port)) {
                assertEquals("200 OK", check.ask("GET", "/health", "").summary());
                Answer early = other.ask("GET", "/ping", "");
                assertEquals("503 1", early.status() + " " + early.headers().get("Retry-After"));
            }
            Files.createFile(folder.resolve("go"));
            assertEquals(port, server.port());
            assertEquals("200 pong", server.get("/ping").summary());
        }
    }

    @Test
    void whatCannotBeServedIsAnError() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.ofLiteral(Served.LOOPBACK))) {
            int port = taken.getLocalPort();
            assertEquals(
                    "io http_serve: cannot listen on 127.0.0.1:" + port + ": Address already in use\n",
                    failure("http_serve of " + port));
            assertTrue(failure("http_early_bind of " + port).startsWith("io http_early_bind: cannot listen"));
        }
        assertEquals("value http_serve: the port must be from 0 to 65535 (got -1)\n", failure("http_serve of -1"));
        assertEquals("value PORT must be a port number (got 'x')\n", failure("http_serve of 0", "PORT", "x"));
        assertEquals(
                "value EIGS_HTTP_WORKERS must be a number of at least 1 (got 'many')\n",
                failure("http_serve of 0", "EIGS_HTTP_WORKERS", "many"));
    }

    private static String failure(String statement, String... variables) {
        return Scripts.run(
                        "try:\n    " + statement + "\ncatch e:\n    print of (e.kind + \" \" + e.message)\n",
                        Served.environment(variables))
                .stdout();
    }

    @Test
    void theDefaultAddressIsLoopback() {
        Host bare = new SystemHost(Map.of(), folder, System.in, System.out, System.err);
        assertTrue(IoThread.bindAddress(bare, "EIGS_HTTP_BIND", "").isLoopbackAddress());
        assertTrue(IoThread.bindAddress(bare, "EIGS_HTTP_BIND", "0.0.0.0").isAnyLocalAddress());
    }

    @Test
    void aTargetMayBeEncodedOrAWholeUrl() throws IOException {
        try (Served server =
                serve("http_route of [\"GET\", \"/caf\u00c3\u00a9\", 1]\nhttp_route of [\"GET\", \"/a%20b\", 2]\n"
                        + code("GET", "/x/host", "http_request_header of \"host\""))) {
            assertEquals("200 1", server.get("/caf%C3%a9").summary());
            assertEquals("200 2", server.get("/%61%20b").summary());
            assertEquals(
                    "200 [\"b.example:1\"]",
                    server.get("http://b.example:1/x/host?q").summary());
            assertEquals(NOT_FOUND, server.get("/x%2Fhost").summary());
            assertEquals(204, server.ask("OPTIONS", "*", "").status());
            assertTrue(server.get("/ping")
                    .headers()
                    .getOrDefault("Date", "")
                    .matches("\\w{3}, \\d\\d \\w{3} \\d{4} [\\d:]{8} GMT"));
        }
    }

    @Test
    void aLineBreakAfterABodyStartsNoRequest() throws IOException {
        try (Served server = new Served(
                        folder, code("POST", "/", "1") + "http_serve of 0\n", "EIGS_HTTP_HEADER_TIMEOUT", "1");
                Wire wire = server.connect()) {
            assertEquals("200 1", wire.ask("POST", "/", "x").summary());
            assertEquals("", wire.send("\r\n").rest());
        }
    }

    @Test
    void aPreflightAllowsWhatAServiceNeeds() throws IOException {
        try (Served server = serve("http_cors of \"*\"\n")) {
            Map<String, String> usual = server.ask("OPTIONS", "/echo", "").headers();
            assertEquals("GET, HEAD, POST, OPTIONS", usual.get("Allow"));
            assertEquals("GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS", usual.get("Access-Control-Allow-Methods"));
            assertEquals("Content-Type, Authorization", usual.get("Access-Control-Allow-Headers"));
            assertEquals(
                    "x-key",
                    server.ask("OPTIONS", "/echo", "", "Access-Control-Request-Headers: x-key")
                            .headers()
                            .get("Access-Control-Allow-Headers"));
        }
    }

    @Test
    void staticFilesAreOnlyReadAndNeverHidden() throws IOException {
        Path root = Files.createDirectories(folder.resolve("public/.git")).getParent();
        Files.writeString(root.resolve(".env"), "secret");
        Files.writeString(root.resolve(".git/config"), "secret");
        Files.createSymbolicLink(root.resolve("alias"), Path.of(".env"));
        Files.writeString(root.resolve("a.txt"), "0123456789");
        try (Served server = serve("http_static of [\"/\", \"public\"]\n")) {
            for (String path : List.of("/.env", "/%2Eenv", "/.git/config", "/alias", "/./a.txt")) {
                assertEquals(NOT_FOUND, server.get(path).summary(), path);
            }
            Answer deleted = server.ask("DELETE", "/a.txt", "");
            assertEquals(
                    "405 GET, HEAD, OPTIONS",
                    deleted.status() + " " + deleted.headers().get("Allow"));
            Map<String, String> headers = server.get("/a.txt").headers();
            assertEquals(
                    "304 ",
                    server.get("/a.txt", "If-None-Match: " + headers.get("ETag"))
                            .summary());
            assertEquals(
                    "304 ",
                    server.get("/a.txt", "If-Modified-Since: " + headers.get("Last-Modified"))
                            .summary());
            assertEquals(
                    "200 0123456789",
                    server.get("/a.txt", "If-None-Match: \"old\"", "Range: bytes=1-2", "If-Range: \"old\"")
                            .summary());
            assertEquals("206 234", server.get("/a.txt", "Range: bytes=2-4").summary());
            assertEquals("206 89", server.get("/a.txt", "Range: bytes=-2").summary());
            assertEquals("416 ", server.get("/a.txt", "Range: bytes=10-").summary());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "a.JS, text/javascript; charset=utf-8",
        "a.css, text/css; charset=utf-8",
        "a.csv, text/csv; charset=utf-8",
        "a.json, application/json; charset=utf-8",
        "a.svg, image/svg+xml",
        "a.webp, image/webp",
        "a.png, image/png",
        "a.pdf, application/pdf",
        "a.mp4, video/mp4",
        "a.wasm, application/wasm",
        "a.woff2, font/woff2",
        "a.html/b, application/octet-stream",
        "html, application/octet-stream"
    })
    void aFileHasItsMediaType(String name, String type) {
        assertEquals(type, StaticFiles.typeOf(name));
    }

    @Test
    void aCodeRouteChoosesItsResponse() throws IOException {
        try (Served server = serve("http_response_header of [\"X-A\", \"0\"]\n" + code("GET", "/made", """
        http_respond of {"status": 404, "headers": {"x-a": "1", "Content-Type": "a/b"}, "cookies": ["a=1"]}
        http_respond of {"status": 201, "headers": {"X-A": "2"}, "cookies": ["b=2"]}
        http_request_header of "X-Asked"
        """)
                        + code("POST", "/try", """
        try:
            http_respond of (json_decode of (http_request_body of null))
        catch e:
            return e.kind
        "body"
        """));
                Wire wire = server.connect()) {
            String reply = wire.send(
                            Wire.request("GET", "/made", "", "x-asked:  a ", "X-ASKED: b", "Connection: close"))
                    .rest();
            assertTrue(
                    reply.startsWith(
                            "HTTP/1.1 201 Created\r\nContent-Type: a/b\r\nSet-Cookie: a=1\r\nX-A: 2\r\nSet-Cookie: b=2\r\n"),
                    reply);
            assertTrue(reply.endsWith("\r\n\r\n[\"a\", \"b\"]") && !reply.contains("X-A: 0"), reply);
            for (List<String> one : List.of(
                    List.of("{\"status\": 204}", "204 "),
                    List.of("{\"status\": 199}", "200 value"),
                    List.of("{\"status\": \"200\"}", "200 type_mismatch"),
                    List.of("{\"status\": 500, \"headers\": {\"A\": \"1\\r\\nB: 2\"}}", "200 value"),
                    List.of("{\"headers\": {\"Content-Length\": \"1\"}}", "200 value"),
                    List.of("{\"headers\": {\"Set-Cookie\": \"a=1\"}}", "200 value"),
                    List.of("{\"cookies\": [\"" + "a".repeat(1 << 16) + "\"]}", "200 limit"))) {
                assertEquals(one.get(1), server.ask("POST", "/try", one.get(0)).summary());
            }
        }
        assertEquals("value http_respond: allowed only in a code route\n", failure("http_respond of {}"));
        assertEquals("value http_request_header: there is no request here\n", failure("http_request_header of \"a\""));
    }

    @Test
    void aLoginLastsUntilItsLogout() throws IOException {
        try (Served server = new Served(
                folder,
                code("POST", "/login", "import auth\nauth.auth_login of (http_request_body of null)")
                        + code("POST", "/logout", "import auth\nauth.auth_logout of null")
                        + code("GET", "/keys", "shared_keys of null") + """
        shared_set of ["require_auth", "import auth\\nauth.require_auth of null"]
        http_route_authed of ["GET", "/secret", "secret"]
        http_serve of 0
        """,
                "ADMIN_PASSWORD",
                "sesame")) {
            String header = "Authorization: Bearer "
                    + server.ask("POST", "/login", "sesame").body().replaceAll(".*(eigen_\\w+).*", "$1");
            assertEquals("200 secret", server.get("/secret", header).summary());
            Answer refused = server.get("/secret", header + "0");
            assertEquals(
                    "401 Bearer", refused.status() + " " + refused.headers().get("WWW-Authenticate"));
            assertEquals("[\"require_auth\"]", server.get("/keys").body());
            server.ask("POST", "/logout", "");
            assertEquals(401, server.get("/secret", header).status());
        }
    }

    @Test
    void anInterruptEndsServingAndFreesThePort() throws IOException {
        Served server = serve("");
        int port = server.port();
        try (Wire idle = server.connect()) {
            assertEquals("pong", idle.ask("GET", "/ping", "").body());
            server.close();
            assertEquals("", idle.rest());
        }
        assertTrue(server.stderr().contains("interrupted"), server.stderr());
        new ServerSocket(port, 1, InetAddress.ofLiteral(Served.LOOPBACK)).close();
    }
}
