package org.eigenscript.net;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.eigenscript.platform.Bytes;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The client, against servers that are not ours. */
@ExtendWith(LeakWatch.class)
class ClientTest {
    private static final String PASSWORD = "changeit";

    @TempDir
    Path folder;

    /** Answers one connection after another with fixed bytes, and keeps the requests. A null reply is silence. */
    private static final class Canned implements AutoCloseable {
        private final ServerSocket listener = new ServerSocket(0, 8, InetAddress.ofLiteral(Served.LOOPBACK));
        private final ExecutorService thread = Executors.newSingleThreadExecutor();
        private final Future<List<String>> requests;

        Canned(String... replies) throws IOException {
            requests = thread.submit(() -> {
                List<String> seen = new ArrayList<>();
                for (String reply : replies) {
                    try (Wire wire = new Wire(listener.accept())) {
                        seen.add(read(wire));
                        wire.send(reply == null ? wire.rest() : reply);
                    }
                }
                return seen;
            });
        }

        private String read(Wire wire) throws IOException {
            StringBuilder text = new StringBuilder();
            int length = 0;
            for (String line = wire.line(); !line.isEmpty(); line = wire.line()) {
                text.append(line.replace(":" + listener.getLocalPort(), "")).append('\n');
                length = line.startsWith("Content-Length: ") ? Integer.parseInt(line.substring(16)) : length;
            }
            return text + wire.read(length);
        }

        String run(String script, String... variables) {
            return ClientTest.run("url is \"http://127.0.0.1:" + listener.getLocalPort() + "\"\n" + script, variables);
        }

        @Override
        public void close() throws IOException {
            listener.close();
            thread.close();
        }
    }

    private static String run(String script, String... variables) {
        Result result = Scripts.run("import http\n" + script, Served.environment(variables));
        assertEquals("", result.stderr());
        return result.stdout();
    }

    private static String reply(int status, String body, String... headers) {
        return "HTTP/1.1 " + status + " X\r\n" + String.join("", headers) + "Content-Length: " + body.length()
                + "\r\n\r\n" + body;
    }

    private static String redirect(String location) {
        return reply(302, "moved", "Location: " + location + "\r\n");
    }

    @Test
    void aPostSendsItsHeadersWholeAndGivesAnyReply() throws Exception {
        try (Canned server = new Canned(reply(404, "none"), redirect("/elsewhere"), reply(200, "done"))) {
            assertEquals("none\nmoved\n[0, \"done\"]\n", server.run("""
                    hostile is {"A\\r\\nB: ": "1\\r\\nX-Added: 2", "Content-Length": 0, "Accept": "", "content-type": "a/b"}
                    print of (http_post of [url + "/a?b#c", json_encode of hostile, "body"])
                    print of (http_post of [str_replace of [url, "//", "//me:p%40@"], "[\\"N\\", 1, \\"N\\", 2]", ""])
                    print of (http.http_post_json of [url + "?q", {"a": [1]}])
                    """));
            String common = " HTTP/1.1\nHost: 127.0.0.1\nUser-Agent: EigenScript\n";
            assertEquals(
                    List.of(
                            "POST /a?b" + common + "AB: 1X-Added: 2\ncontent-type: a/b\nContent-Length: 4\nbody",
                            "POST /" + common + "Accept: */*\nAuthorization: Basic bWU6cEA=\n"
                                    + "Content-Type: application/x-www-form-urlencoded\nN: 1\nN: 2\nContent-Length: 0\n",
                            "POST /?q" + common
                                    + "Accept: */*\nContent-Type: application/json\nContent-Length: 9\n{\"a\":[1]}"),
                    server.requests.get());
        }
    }

    @Test
    void redirectsAreFollowedOnlyToHttpAndNotForEver() throws Exception {
        try (Canned server =
                new Canned(redirect("../c/./d?e"), redirect("?f"), reply(200, "here"), redirect("file:///none"))) {
            assertEquals(
                    "[0, \"here\"]\n[1, \"\"]\n",
                    server.run("print of (http.http_get of (url + \"/a/b/x\"))\nprint of (http.http_get of url)"));
            assertEquals(
                    List.of("/a/b/x", "/a/c/d?e", "/a/c/d?f", "/"),
                    server.requests.get().stream()
                            .map(text -> text.split(" ", -1)[1])
                            .toList());
        }
        try (Canned server =
                new Canned(Stream.generate(() -> redirect("/")).limit(21).toArray(String[]::new))) {
            assertEquals("[47, \"\"]\n", server.run("print of (http.http_get of url)"));
        }
    }

    @Test
    void only307And308HaveABodySentAgain() throws Exception {
        for (int status : List.of(301, 302, 303, 307, 308)) {
            try (Canned server = new Canned(reply(status, "", "Location: /a b\r\n"), reply(200, "done"))) {
                assertEquals("[0, \"done\"]\n", server.run("print of (http.http_post_json of [url, 12])"));
                String common = " /a%20b HTTP/1.1\nHost: 127.0.0.1\nUser-Agent: EigenScript\nAccept: */*\n";
                assertEquals(
                        status < 307
                                ? "GET" + common
                                : "POST" + common + "Content-Type: application/json\nContent-Length: 2\n12",
                        server.requests.get().get(1));
            }
        }
    }

    @Test
    void fetchGivesAnyReplyAndRaisesForNone() throws Exception {
        try (Canned server = new Canned(
                reply(302, "moved", "Location: /x\r\nA: 1\r\na: 2\r\n"),
                "HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n",
                reply(200, "123456789"),
                null)) {
            assertEquals("""
        {"status": 302, "headers": {"location": "/x", "a": "1, 2", "content-length": "5"}, "body": "moved"}
        {"status": 200, "headers": {"content-length": "99"}, "body": ""}
        limit
        io
        value
        value
        value
        value
        type_mismatch
        """, server.run("""
        for request in [
                {"url": url, "method": "PUT", "headers": {"Content-Type": "a/b"}, "body": "x"}, {"url": url, "method": "HEAD"},
                {"url": url}, {"url": url, "timeout": 0.2}, {"url": "file:///none"}, {"url": url, "method": "TRACE"},
                {"url": url, "headers": {"A": "1\\r\\nB: 2"}}, {"url": url, "header": {}}, {"url": url, "body": {}}]:
            try:
                print of (http_fetch of request)
            catch e:
                print of e.kind
        """, "EIGS_HTTP_FETCH_MAX_BODY", "8"));
            assertEquals(
                    "PUT / HTTP/1.1\nHost: 127.0.0.1\nUser-Agent: EigenScript\nAccept: */*\nContent-Type: a/b\nContent-Length: 1\nx",
                    server.requests.get().getFirst());
        }
    }

    @Test
    void eachKindOfReplyHasItsResult() throws IOException {
        String chunked = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n";
        List<List<String>> cases = List.of(
                List.of("HTTP/1.1 100 Continue\r\n\r\n" + reply(200, "12345678"), "[0, \"12345678\"]"),
                List.of(chunked + "1\r\na\r\n1\r\nb\r\n0\r\n\r\n", "[0, \"ab\"]"),
                List.of("HTTP/1.0 200 OK\r\n\r\nto close", "[0, \"to close\"]"),
                List.of(reply(200, "twice", "Content-Length: 5\r\n"), "[0, \"twice\"]"),
                List.of(reply(200, "twice", "Content-Length: 4\r\n"), "[8, \"\"]"),
                List.of(reply(200, "123456789"), "[63, \"\"]"),
                List.of(chunked + "5\r\n12345\r\n".repeat(2), "[63, \"\"]"),
                List.of("HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nab", "[18, \"\"]"),
                List.of("junk junk junk\r\n\r\n", "[8, \"\"]"),
                List.of("", "[52, \"\"]"));
        for (List<String> one : cases) {
            try (Canned server = new Canned(one.get(0))) {
                assertEquals(
                        one.get(1) + "\n",
                        server.run("print of (http.http_get of url)", "EIGS_HTTP_CLIENT_MAX_BODY", "8"),
                        one.get(0));
            }
        }
    }

    @Test
    void silenceTimesOutAndAClosedPortRefuses() throws IOException {
        String script = "print of [http.http_get of url, http_post of [url, \"\", \"\"]]";
        Canned server = new Canned(null, null);
        try (server) {
            assertEquals("[[28, \"\"], \"\"]\n", server.run(script, "EIGS_HTTP_CLIENT_TIMEOUT", "0.2"));
        }
        assertEquals("[[7, \"\"], \"\"]\n", server.run(script));
    }

    @Test
    void anInterruptEndsTheWaitForAReply() throws IOException {
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.ofLiteral(Served.LOOPBACK))) {
            Served script = new Served(
                    folder,
                    "http_post of [\"http://127.0.0.1:" + listener.getLocalPort() + "\", \"\", \"\"]",
                    "EIGS_HTTP_CLIENT_TIMEOUT",
                    "3600");
            try (Wire wire = new Wire(listener.accept())) {
                assertEquals("POST / HTTP/1.1", wire.line());
                script.close();
                assertTrue(wire.rest().endsWith("\r\n\r\n"));
            }
            assertTrue(script.stderr().contains("interrupted"), script.stderr());
        }
    }

    @Test
    void tlsChecksTheChainAndTheName() throws Exception {
        Path keys = folder.resolve("keys.p12");
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-alias",
                        "key",
                        "-dname",
                        "CN=test",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-keystore",
                        keys.toString(),
                        "-storepass",
                        PASSWORD)
                .redirectErrorStream(true)
                .start();
        String said = Bytes.decode(keytool.getInputStream().readAllBytes());
        assertEquals(0, keytool.waitFor(), said);
        KeyStore store = KeyStore.getInstance(keys.toFile(), PASSWORD.toCharArray());
        Path trusted = Files.writeString(
                folder.resolve("trusted.pem"),
                "-----BEGIN CERTIFICATE-----\n"
                        + Base64.getMimeEncoder()
                                .encodeToString(store.getCertificate("key").getEncoded())
                        + "\n-----END CERTIFICATE-----\n");
        KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(store, PASSWORD.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(managers.getKeyManagers(), null, null);
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.ofLiteral(Served.LOOPBACK), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(context));
        server.createContext("/", exchange -> {
            try (exchange) {
                byte[] body = exchange.getRequestBody().readAllBytes();
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
            }
        });
        server.start();
        try {
            String script =
                    "for host in [\"127.0.0.1\", \"localhost\"]:\n    print of (http.http_post_json of [f\"https://{host}:"
                            + server.getAddress().getPort() + "/\", 12])\n";
            assertEquals("[0, \"12\"]\n[60, \"\"]\n", run(script, "SSL_CERT_FILE", trusted.toString()));
            assertEquals("[60, \"\"]\n[60, \"\"]\n", run(script));
            String complaint = Scripts.run("import http\n" + script, Served.environment("SSL_CERT_FILE", "none"))
                    .stderr();
            assertTrue(complaint.contains("SSL_CERT_FILE: cannot read certificates from 'none'"), complaint);
        } finally {
            server.stop(0);
        }
        // This server ends its reply with close_notify alone, and then waits for the client to close.
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.ofLiteral(Served.LOOPBACK));
                ExecutorService thread = Executors.newSingleThreadExecutor()) {
            Future<Integer> closed = thread.submit(() -> {
                try (Socket plain = listener.accept()) {
                    Wire wire = new Wire(context.getSocketFactory().createSocket(plain, null, false));
                    for (String line = wire.line(); !line.isEmpty(); line = wire.line()) {
                        assertTrue(line.startsWith("GET / ") || line.contains(": "), line);
                    }
                    wire.send("HTTP/1.1 200 OK\r\n\r\nall").socket.shutdownOutput();
                    return plain.getInputStream().readAllBytes().length;
                }
            });
            assertEquals(
                    "[0, \"all\"]\n",
                    run(
                            "print of (http.http_get of \"https://127.0.0.1:" + listener.getLocalPort() + "\")",
                            "SSL_CERT_FILE",
                            trusted.toString()));
            assertTrue(closed.get() > 0);
        }
    }

    @Test
    void aReplayNeedsNoServerAndOpensNone() throws IOException {
        String tape = folder.resolve("run.tape").toString();
        String script =
                "print of [http_post of [url, \"\", \"\"], http.http_get of url, (http_fetch of {\"url\": url}).status]\n";
        Canned server = new Canned(reply(200, "first"), reply(200, "second"), reply(404, ""));
        try (server) {
            assertEquals("[\"first\", [0, \"second\"], 404]\n", server.run(script, "EIGS_TRACE", tape));
        }
        assertEquals(
                "[\"first\", [0, \"second\"], 404]\nio\n",
                server.run(script + "try:\n    http_serve of 0\ncatch e:\n    print of e.kind", "EIGS_REPLAY", tape));
    }
}
