package org.eigenscript.net;

import static org.eigenscript.net.Served.code;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.eigenscript.net.messages.Response;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every request finds its route as if it had never run, though the route is compiled once. */
@ExtendWith(LeakWatch.class)
class CodeRouteTest {
    @TempDir
    Path folder;

    private Served serve(String source, String... variables) {
        return new Served(folder, "startup is 1\n" + code("POST", "/", source) + "http_serve of 0\n", variables);
    }

    /** Each looks for a trace of an earlier request, and leaves one if {@code dirty} is set. */
    static Stream<String> probes() {
        return Stream.of(
                "if dirty:\n    left is 1\nseen is attempt of ((_) => left)",
                "seen is attempt of ((_) => startup)",
                "seen is []\nfor i in range of 9:\n    if dirty or i > 4:\n        late is i\n    try:\n        append of [seen, late]\n    catch e:\n        append of [seen, e.kind]",
                "define set() as:\n    maybe is \"set\"\nif dirty:\n    maybe is 0\nfor i in range of 9:\n    set of null\nseen is attempt of ((_) => maybe)",
                "if dirty:\n    len is (x) => 99\nseen is [len of \"abc\" for i in range of 9]",
                "seen is attempt of ((_) => eval of \"made\")\nif dirty:\n    eval of \"made is 1\"",
                "import counter\nseen is [counter.bump of null for i in range of 9]\nappend of [seen, keys of counter]\nif dirty:\n    counter.extra is 1\n    append of [counter.items, 1]\nappend of [seen, counter.items]",
                "import counter\nseen is [counter.count + (counter.bump of null) for i in range of 9]\nappend of [seen, [counter.extra, len of counter]]\nif dirty:\n    counter.extra is 1\n    counter.bump is 2\n    dict_remove of [counter, \"count\"]",
                "import shadow\nseen is [shadow.size of \"abc\" for i in range of 9]\nif dirty:\n    shadow.spoil of null",
                "if dirty:\n    import counter\nseen is attempt of ((_) => counter)",
                "if dirty:\n    load_file of \"counter.eigs\"\nseen is attempt of ((_) => bump of null)",
                "import shadow\nseen is [shadow.size of \"abc\" for i in range of 9]",
                "import web\nif dirty:\n    web.get of [\"/\", (request) => \"left\"]\nseen is (web.test of [\"GET\", \"/\"]).status",
                "define wait() as:\n    task_recv of null\nseen is [task_spawn of wait, channel of null]",
                "define add(list) as:\n    import counter\n    return counter.bump of null\nseen is 0\nif dirty:\n    seen is thread_join of (spawn of [add, [1]])\n    spawn of [add, [1]]\nimport counter",
                "x is 1\nif dirty:\n    x is 2\n    x is 4\nseen is [when is x, prev of x, report of x, why is x]",
                "seen is get_observer_thresholds of null\nif dirty:\n    set_observer_thresholds of [0.5, 0.6, 0.7]",
                "seen is math_flags of null\nif dirty:\n    1e300 * 1e300",
                "seen is record_history of dirty",
                "seen is file_exists of \"counter.eigs\"\nif dirty:\n    chdir of \"inner\"",
                "seen is net_port of 1\nif dirty:\n    net_listen of 0",
                "seen is 0\nif dirty:\n    unobserved:\n        throw of \"left\"\nx is 1\nx is 2\nseen is report of x");
    }

    /** The expected answers come from the same text, run as a script in a new VM. */
    @ParameterizedTest
    @MethodSource("probes")
    void nothingIsLeftForTheNextRequest(String probe) throws IOException {
        Files.createDirectory(folder.resolve("inner"));
        Files.writeString(folder.resolve("counter.eigs"), """
                if dirty:
                    count is 100
                items is []
                count is 0
                define bump() as:
                    count is count + 1
                    return count
                """);
        Files.writeString(folder.resolve("shadow.eigs"), """
                if dirty:
                    len is (x) => 99
                define size(x) as:
                    return abs of (len of x)
                define spoil() as:
                    define inner() as:
                        abs is (x) => 7
                    inner of null
                """);
        String source = """
                define attempt(look) as:
                    try:
                        return look of null
                    catch e:
                        return e.kind
                """ + probe + "\n";
        List<String> expected = new ArrayList<>();
        for (int dirty = 0; dirty < 2; dirty++) {
            Files.writeString(folder.resolve("alone.eigs"), "dirty is " + dirty + "\n" + source + "print of seen\n");
            Result alone = Scripts.runIn(folder, List.of("alone.eigs"), Served.environment("EIGS_JIT_OFF", "1"), "");
            assertTrue(alone.exitCode() == 0 || alone.stderr().startsWith("left"), alone.stderr());
            expected.add(
                    alone.exitCode() == 0
                            ? "200 " + alone.stdout().strip()
                            : Response.FAILED.status() + " " + Response.FAILED.text());
        }
        String route = "dirty is (http_request_body of null) == \"1\"\n" + source + "seen";
        for (String jitOff : List.of("1", "0")) {
            try (Served server = serve(route, "EIGS_JIT_OFF", jitOff);
                    Wire wire = server.connect()) {
                for (int dirty : List.of(1, 1, 1, 1, 1, 1, 0, 1, 0, 0, 0, 1, 1, 1, 1, 1, 0, 0)) {
                    assertEquals(
                            expected.get(dirty),
                            wire.ask("POST", "/", String.valueOf(dirty)).summary(),
                            server.stderr());
                }
            }
        }
    }

    @Test
    void aSeedDoesNotOutliveItsRequest() throws IOException {
        try (Served server = serve("drawn is random of null\nseed_random of 7\ndrawn")) {
            server.ask("POST", "/", "");
            assertNotEquals(
                    server.ask("POST", "/", "").body(),
                    server.ask("POST", "/", "").body());
        }
    }

    @Test
    void whatARequestOpensIsClosedAfterIt() throws IOException {
        try (Served server = serve("net_port of (net_listen of 0)")) {
            int port = Integer.parseInt(server.ask("POST", "/", "").body());
            new ServerSocket(port, 1, InetAddress.ofLiteral(Served.LOOPBACK)).close();
        }
    }

    @Test
    void aFileThatChangesIsCompiledAgain() throws IOException {
        try (Served server = serve("import version\nversion.number")) {
            for (int number : List.of(1, 1, 2, 2, 3)) {
                Files.writeString(folder.resolve("version.eigs"), "number is " + number);
                assertEquals("200 " + number, server.ask("POST", "/", "").summary());
            }
        }
    }

    @Test
    void aFailureIs500AndItsTraceIsOnlyInTheLog() throws IOException {
        try (Served server =
                serve("define inner(text) as:\n    return eval of text\ninner of (http_request_body of null)")) {
            for (String source : List.of(
                    "throw of \"private\"",
                    "exit of 0",
                    "x is is",
                    "define f() as:\n    return 1 + (f of null)\nf of null",
                    "http_route of [\"GET\", \"/new\", \"x\"]",
                    "http_cors of \"*\"",
                    "http_serve of 0")) {
                assertEquals(
                        "500 {\"error\": \"internal_error\"}",
                        server.ask("POST", "/", source).summary(),
                        source);
                assertEquals(
                        "200 2",
                        server.ask("POST", "/", "print of \"logged\"\n1 + 1").summary());
            }
            assertTrue(server.stderr().startsWith("private\n"), server.stderr());
            assertTrue(server.stderr().contains("at inner (<POST />:2)"), server.stderr());
            assertTrue(server.stderr().contains("http_route: not allowed in a code route"), server.stderr());
            assertTrue(server.stdout().contains("logged\n"));
        }
        try (Served server = serve("x is is")) {
            assertEquals(500, server.ask("POST", "/", "").status());
            assertTrue(server.stderr().startsWith("In <POST />: Parse error"), server.stderr());
        }
    }

    @Test
    void concurrentRequestsEachGetTheirOwnNumber() throws Exception {
        try (Served server = serve("mine is shared_incr of [\"n\", 1]\nusleep of 100\nmine");
                ExecutorService clients = Executors.newCachedThreadPool()) {
            List<Future<List<Integer>>> all = new ArrayList<>();
            for (int client = 0; client < 8; client++) {
                all.add(clients.submit(() -> {
                    List<Integer> numbers = new ArrayList<>();
                    try (Wire wire = server.connect()) {
                        while (numbers.size() < 100) {
                            numbers.add(
                                    Integer.parseInt(wire.ask("POST", "/", "").body()));
                        }
                    }
                    return numbers;
                }));
            }
            TreeSet<Integer> seen = new TreeSet<>();
            for (Future<List<Integer>> numbers : all) {
                seen.addAll(numbers.get());
            }
            assertEquals(List.of(800, 1, 800), List.of(seen.size(), seen.first(), seen.last()));
        }
    }
}
