package org.eigenscript.net;

import static org.eigenscript.net.Served.eventually;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eigenscript.net.Wire.Answer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The module {@code web} on a socket: who runs when, and what a failure does. The rest is in tests/eigs/web. */
@ExtendWith(LeakWatch.class)
class WebTest {
    private static final int CLIENTS = 8;

    @TempDir
    Path folder;

    private Served serve(String script, String... variables) {
        return new Served(folder, "import web\n" + script + "web.serve of 0\n", variables);
    }

    /** The bodies of the answers to several clients that each ask several times. */
    private static List<String> crowd(Served server, String target, int times) throws Exception {
        Callable<List<String>> client = () -> {
            List<String> bodies = new ArrayList<>();
            try (Wire wire = server.connect()) {
                for (int i = 0; i < times; i++) {
                    bodies.add(wire.ask("GET", target, "").body());
                }
            }
            return bodies;
        };
        List<String> all = new ArrayList<>();
        try (ExecutorService threads = Executors.newFixedThreadPool(CLIENTS)) {
            for (Future<List<String>> one : threads.invokeAll(Collections.nCopies(CLIENTS, client))) {
                all.addAll(one.get());
            }
        }
        return all;
    }

    @Test
    void printingFilesAndTheStoreKeepTheTurn() throws Exception {
        try (Served server = serve("""
                count is 0
                db is store_open of "counts.db"
                store_put of [db, "counts", {"_id": "n", "n": 0}]
                define add(request) as:
                    local before is count
                    local record is store_get of [db, "counts", "n"]
                    print of (random_hex of 4)
                    write_text of ["scratch", "x"]
                    record.n += 1
                    store_update of [db, "counts", "n", record]
                    count is before + 1
                    usleep of 100
                    return [before + 1, record.n]
                web.get of ["/", add]
                """)) {
            Set<String> expected = IntStream.rangeClosed(1, CLIENTS * 25)
                    .mapToObj(n -> "[" + n + "," + n + "]")
                    .collect(Collectors.toSet());
            assertEquals(expected, Set.copyOf(crowd(server, "/", 25)));
        }
    }

    /** No handler ends until all have begun, so this ends only if each wait lets the others run. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "usleep of 1000",
                "recv_timeout of [channel of 1, 1]",
                "net_accept of [listener, 1]",
                "thread_join of (spawn of [usleep, 1000])",
                "concurrent.with_mutex of [mutex, (x) => usleep of 1000]"
            })
    void aWaitLetsOthersRun(String wait) throws Exception {
        try (Served server = serve("""
                import concurrent
                mutex is concurrent.mutex_new of null
                listener is net_listen of 0
                arrived is 0
                define meet(request) as:
                    arrived += 1
                    loop while arrived < %d:
                        %s
                    return "met"
                web.get of ["/", meet]
                """.formatted(CLIENTS, wait))) {
            assertEquals(Collections.nCopies(CLIENTS, "met"), crowd(server, "/", 1), server.stderr());
        }
    }

    @Test
    void aTransactionThatWaitsMakesNobodyLoseAnUpdate() throws Exception {
        try (Served server = serve("""
        import store
        db is store_open of "counts.db"
        store_put of [db, "counts", {"_id": "n", "n": 0}]
        arrived is 0
        define add(request) as:
            arrived += 1
            if arrived %% %d == 1:
                store.transaction of [db, (x) => usleep of 200000]
            local n is (store_get of [db, "counts", "n"]).n + 1
            store_update of [db, "counts", "n", {"n": n}]
            return str of n
        web.get of ["/", add]
        """.formatted(CLIENTS))) {
            assertEquals(
                    IntStream.rangeClosed(1, CLIENTS * 2)
                            .mapToObj(Integer::toString)
                            .collect(Collectors.toSet()),
                    Set.copyOf(crowd(server, "/", 2)),
                    server.stderr());
        }
    }

    @Test
    void aHandlerCanCallItsOwnServer() throws IOException {
        try (Served server = serve("""
                web.get of ["/inner", (request) => request.address]
                web.get of ["/outer", (request) => (http_fetch of {"url": f"http://127.0.0.1:{request.query.port}/inner"}).body]
                """)) {
            assertEquals(
                    "200 127.0.0.1", server.get("/outer?port=" + server.port()).summary());
        }
    }

    @Test
    void theOptionRunsHandlersAtOnce() throws Exception {
        try (Served server = new Served(folder, """
                import web
                here is {}
                define meet(request) as:
                    here[request.params.name] is true
                    loop while (len of here) < 2:
                        file_exists of "nothing"
                    return "met"
                web.get of ["/:name", meet]
                web.serve of [0, {"parallel": 2}]
                """);
                Wire first = server.connect()) {
            first.send(Wire.request("GET", "/a", ""));
            assertEquals("200 met", server.get("/b").summary());
            assertEquals("200 met", first.answer().summary());
        }
    }

    @Test
    void anErrorGives500AndATrace() throws IOException {
        try (Served server = serve("""
                define inner(xs) as:
                    return xs[1]
                web.get of ["/index", (request) => inner of ([1])]
                web.get of ["/null", (request) => null]
                web.get of ["/split", (request) => web.set_header of [web.text of "", "A", request.query.a]]
                """)) {
            assertEquals(
                    "500 {\"error\":\"internal_error\"}",
                    server.get("/index?secret").summary());
            assertTrue(
                    server.stderr().startsWith("In <GET /index>: Error line 3: index 1 out of range"), server.stderr());
            assertTrue(server.stderr().contains("at inner (server.eigs:3)"), server.stderr());
            assertEquals(500, server.get("/null").status());
            assertTrue(server.stderr().contains("a handler must return a response"), server.stderr());
            Answer split = server.get("/split?a=1%0D%0AB:+2");
            assertEquals("500 null", split.status() + " " + split.headers().get("B"));
            assertEquals("1", server.get("/split?a=1").headers().get("A"));
        }
    }

    @Test
    void aHandlerThatRunsTooLongIsStoppedAndServingGoesOn() throws IOException {
        try (Served server = serve("""
                define spin(request) as:
                    loop while true:
                        try:
                            len of (range of 10)
                        catch e:
                            print of "caught"
                web.get of ["/spin", spin]
                web.get of ["/sleep", (request) => usleep of 1e9]
                http_route of ["GET", "/literal", "literal"]
                web.get of ["/ping", (request) => "pong"]
                """, "EIGS_HTTP_ROUTE_TIMEOUT", "0.3", "EIGS_HTTP_HANDLERS", "1")) {
            for (String target : List.of("/spin", "/sleep")) {
                eventually(() -> server.get(target).status() == 500
                        && server.stderr().contains("web.serve: <GET " + target + "> was stopped"));
                eventually(() -> server.get("/ping").summary().equals("200 pong"));
            }
            assertEquals("200 literal", server.get("/literal").summary());
            assertFalse(server.stdout().contains("caught"));
        }
    }

    @Test
    void aHandlersTasksEndWithIt() throws IOException {
        try (Served server = serve("""
                define work(n) as:
                    task_yield of null
                    return n * 2
                define both(request) as:
                    local result is task_join of (task_spawn of [work, 21])
                    task_spawn of [(n) => print of "left over", 0]
                    return [result]
                web.get of ["/", both]
                """)) {
            assertEquals("[42][42]", server.get("/").body() + server.get("/").body());
            assertFalse(server.stdout().contains("left over"));
        }
    }

    @Test
    void stopFinishesTheRequestsAndReturns() throws IOException {
        try (Served server = new Served(folder, """
                import web
                state is "serving"
                define end(request) as:
                    web.stop of null
                    usleep of 100000
                    state is "stopped"
                    return "bye"
                web.post of ["/", end]
                web.serve of 0
                print of state
                """)) {
            assertEquals("200 bye", server.ask("POST", "/", "").summary());
            server.await(Pattern.compile("stopped\n"));
        }
    }

    @Test
    void exitInAHandlerEndsTheProgram() throws Exception {
        Files.writeString(
                folder.resolve("script.eigs"),
                "import web\nweb.get of [\"/\", (request) => exit of 3]\nweb.serve of 0\nprint of \"served\"\n");
        Process process = ProcessTest.command("-XX:TieredStopAtLevel=1", "script.eigs")
                .directory(folder.toFile())
                .start();
        try (BufferedReader output = process.inputReader()) {
            String address = output.lines()
                    .filter(line -> line.startsWith("Listening on "))
                    .findFirst()
                    .orElseThrow();
            try (Wire wire = new Wire(Integer.parseInt(address.substring(address.lastIndexOf(':') + 1)))) {
                wire.send(Wire.request("GET", "/", "")).rest();
            }
            assertEquals(List.of(), output.lines().toList());
            assertEquals(3, process.waitFor());
        } finally {
            process.destroyForcibly();
        }
    }

    @Test
    void filesPassThroughMiddlewareAndPreflightsDoNot() throws IOException {
        Path inner = Files.createDirectories(folder.resolve("public/a b"));
        Files.writeString(inner.resolve("index.html"), "<p>");
        Files.writeString(inner.resolve(".env"), "secret");
        try (Served server = serve("""
                import auth
                print of (auth.auth_login of "sesame")
                web.use of ((request, next) => (next of request) if (auth.require_auth of null) == "" else web.error of [401, "no"])
                web.static of ["/files", "public"]
                web.cors of "*"
                """, "ADMIN_PASSWORD", "sesame")) {
            String key = "Authorization: Bearer "
                    + server.await(Pattern.compile("eigen_\\w+")).group();
            assertEquals(401, server.get("/files/a%20b/").status());
            assertEquals(
                    204,
                    server.ask("OPTIONS", "/files/a", "", "Access-Control-Request-Method: GET")
                            .status());
            Answer page = server.get("/files/a%20b/", key);
            assertEquals(
                    "200 <p> text/html; charset=utf-8",
                    page.summary() + " " + page.headers().get("Content-Type"));
            assertEquals(
                    304,
                    server.get(
                                    "/files/a%20b/",
                                    key, "If-None-Match: " + page.headers().get("ETag"))
                            .status());
            assertEquals(
                    "/files/a%20b/", server.get("/files/a%20b", key).headers().get("Location"));
            assertEquals(404, server.get("/files/a%20b/.env", key).status());
            assertEquals(403, server.get("/files/%2e%2e/public/a%20b/", key).status());
            assertEquals(405, server.ask("PUT", "/files/a%20b/", "", key).status());
        }
    }
}
