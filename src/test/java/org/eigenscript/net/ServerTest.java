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
import org.eigenscript.platform.Host;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.testing.Scripts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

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
            assertEquals("text/plain", ping.headers().get("Content-Type"));
            assertNull(ping.headers().get("Access-Control-Allow-Origin"));
            Answer data = wire.ask("GET", "/data", "");
            assertEquals(
                    "{\"a\": [1]} application/json",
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
        String post = "POST /echo HTTP/1.1\r\n";
        List<List<String>> cases = List.of(
                List.of("junk\r\n\r\n", "400 Invalid request line"),
                List.of("GET /ping HTTP/junk\r\n\r\n", "400 Invalid HTTP version"),
                List.of(post + "Content-Length: -1\r\n\r\nx", "400 Invalid Content-Length"),
                List.of(post + "Content-Length: 1\r\nContent-Length: 2\r\n\r\nxy", "400 Invalid Content-Length"),
                List.of(post + "Content-Length: 99999999999999999999\r\n\r\n", "400 Invalid Content-Length"),
                List.of(post + "Content-Length: 16777217\r\n\r\n", "400 Invalid Content-Length"),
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
                http_early_bind of 70000
                loop while not (file_exists of "go"):
                    usleep of 1000
                http_serve of 70000
                """, "PORT", "0")) {
            int port = Integer.parseInt(
                    server.await(Pattern.compile("Port (\\d+) bound")).group(1));
            try (Wire wire = new Wire(port)) {
                assertEquals("200 OK", wire.ask("GET", "/ping", "").summary());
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
    void theDefaultAddressIsEveryInterface() {
        Host bare = new SystemHost(Map.of(), folder, System.in, System.out, System.err);
        assertTrue(IoThread.bindAddress(bare, "EIGS_HTTP_BIND").isAnyLocalAddress());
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

    @Test
    void theExampleKeepsNotes() throws IOException {
        Path example = Path.of("examples/notes_service");
        try (Served server = new Served(
                example, Files.readString(example.resolve("server.eigs")), "PORT", "0", "NOTES_TOKEN", "t")) {
            assertEquals(
                    "{\"id\":1,\"text\":\"a\"}",
                    server.ask("POST", "/notes", "{\"text\": \"a\"}").body());
            server.ask("POST", "/notes", "{\"text\": \"b\"}");
            assertTrue(server.ask("POST", "/notes", "junk").body().contains("invalid JSON"));
            assertTrue(server.ask("POST", "/notes", "{}").body().contains("needs a text"));
            assertEquals(
                    401,
                    server.ask("DELETE", "/notes?id=1", "", "Authorization: Bearer u")
                            .status());
            assertEquals(
                    "{\"removed\":1}",
                    server.ask("DELETE", "/notes?id=1", "", "Authorization: Bearer t")
                            .body());
            assertEquals("[{\"id\":2,\"text\":\"b\"}]", server.get("/notes").body());
        }
    }
}
