package org.eigenscript.net;

import static org.eigenscript.net.Served.code;
import static org.eigenscript.net.Served.eventually;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.AdditionalAnswers.delegatesTo;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.testing.Released;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each limit of the server, with its status, and that the server goes on afterwards. */
@ExtendWith(LeakWatch.class)
class LimitsTest {
    /** It stays in its worker until the test lets it go. */
    static final String HELD = """
            write_text of ["started", ""]
            loop while not (file_exists of "go"):
                usleep of 1000
            "released"
            """;

    private static final String FAILED = "500 {\"error\": \"internal_error\"}";

    @TempDir
    Path folder;

    private Served serve(String... variables) {
        return new Served(
                folder,
                "http_route of [\"GET\", \"/ping\", \"pong\"]\nhttp_static of [\"/\", \".\"]\n"
                        + code("POST", "/length", "len of (http_request_body of null)")
                        + code("POST", "/run", "eval of (http_request_body of null)")
                        + code("POST", "/held", HELD) + "http_serve of 0\n",
                variables);
    }

    @Test
    void theSwitchesAreThoseReleased() throws IOException {
        Released.assertOffers(
                "http_limits",
                Stream.of(NumericSwitch.values()).map(NumericSwitch::variable).toList());
    }

    @Test
    void aBodyHasACap() throws IOException {
        try (Served server = serve("EIGS_HTTP_MAX_BODY", "1k");
                Wire wire = server.connect()) {
            assertEquals(
                    "200 1024", server.ask("POST", "/length", "a".repeat(1024)).summary());
            assertEquals(413, server.ask("POST", "/length", "a".repeat(1025)).status());
            assertEquals(413, server.ask("POST", "/length", "a".repeat(4 << 20)).status());
            wire.send(Wire.request("POST", "/length", "", "Transfer-Encoding: chunked")
                    + ("200\r\n" + "a".repeat(512) + "\r\n").repeat(3));
            assertEquals("413 Request body too large", wire.answer().summary());
        }
    }

    @Test
    void allBodiesShareABudgetThatDisconnectsGiveBack() throws IOException {
        try (Served server = serve("EIGS_HTTP_MAX_BODY_TOTAL", "1000")) {
            String whole = "a".repeat(1000);
            try (Wire held = server.connect()) {
                held.send(Wire.request("POST", "/held", "a".repeat(600)));
                eventually(() -> Files.exists(folder.resolve("started")));
                assertEquals(
                        "200 400",
                        server.ask("POST", "/length", "a".repeat(400)).summary());
                assertEquals(503, server.ask("POST", "/length", "a".repeat(401)).status());
                held.socket.setSoLinger(true, 0);
            }
            Files.createFile(folder.resolve("go"));
            for (boolean resets : List.of(false, true)) {
                eventually(() -> server.ask("POST", "/length", whole).status() == 200);
                try (Wire cut = server.connect()) {
                    cut.send(Wire.request("POST", "/run", "", "Content-Length: 900", "Expect: 100-continue"));
                    assertEquals(100, cut.answer().status());
                    cut.send("write_text of [\"ran\", \"\"]\n").socket.setSoLinger(resets, 0);
                }
            }
            eventually(() -> server.ask("POST", "/length", whole).status() == 200);
            assertEquals(503, server.ask("POST", "/length", whole + "a").status());
            assertFalse(Files.exists(folder.resolve("ran")));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"EIGS_HTTP_MAX_CONN", "EIGS_HTTP_MAX_CONN_PER_IP"})
    void connectionsHaveACap(String variable) throws IOException {
        try (Served server = serve(variable, "1")) {
            try (Wire first = server.connect()) {
                assertEquals(200, first.ask("GET", "/ping", "").status());
                assertEquals("503 Too many connections\n", server.get("/ping").summary());
                assertEquals(200, first.ask("GET", "/ping", "").status());
            }
            eventually(() -> server.get("/ping").status() == 200);
        }
    }

    @Test
    void zeroLiftsTheCapOnOneAddress() throws IOException {
        List<Wire> wires = new ArrayList<>();
        try (Served server = serve("EIGS_HTTP_MAX_CONN_PER_IP", "0")) {
            while (wires.size() < 60) {
                wires.add(server.connect());
                assertEquals(200, wires.getLast().ask("GET", "/ping", "").status());
            }
        } finally {
            for (Wire wire : wires) {
                wire.close();
            }
        }
    }

    @Test
    void slowHeadersTimeOutAndIdleConnectionsEndSilently() throws IOException {
        try (Served server = serve("EIGS_HTTP_HEADER_TIMEOUT", "0.5", "EIGS_HTTP_HEADER_MIN_RATE", "0");
                Wire silent = server.connect();
                Wire slow = server.connect().send("GET /ping HTTP/1.1\r\nHo")) {
            // On a busy machine even a prompt client can miss so short a limit.
            eventually(() -> {
                try (Wire idle = server.connect()) {
                    return idle.ask("GET", "/ping", "").status() == 200
                            && idle.rest().isEmpty();
                }
            });
            assertEquals(408, silent.answer().status());
            assertEquals(408, slow.answer().status());
            assertEquals("", slow.rest());
        }
    }

    @Test
    void headersThatTrickleTimeOut() throws IOException {
        try (Served server = serve("EIGS_HTTP_HEADER_TIMEOUT", "3600");
                Wire slow = server.connect().send("GET /")) {
            assertEquals(200, server.get("/ping").status());
            assertEquals(408, slow.answer().status());
        }
    }

    @Test
    void aSlowBodyTimesOutAndAClientThatDoesNotReadIsDropped() throws IOException {
        try (RandomAccessFile large =
                new RandomAccessFile(folder.resolve("large").toFile(), "rw")) {
            large.setLength(1 << 28);
        }
        try (Served server = serve(
                "EIGS_HTTP_REQUEST_TIMEOUT", "0.2", "EIGS_HTTP_MAX_CONN", "1", "EIGS_HTTP_HEADER_TIMEOUT", "3600")) {
            try (Wire deaf = server.connect()) {
                assertEquals(
                        200,
                        deaf.send(Wire.request("GET", "/large", ""))
                                .answer(false)
                                .status());
                eventually(() -> server.get("/ping").status() == 200);
            }
            eventually(
                    () -> server.ask("POST", "/length", "", "Content-Length: 5").status() == 408);
        }
    }

    @Test
    void overloadIsShedWhileTheLoopGoesOn() throws IOException {
        try (Served server = serve("EIGS_HTTP_WORKERS", "1", "EIGS_HTTP_QUEUE", "1");
                Wire first = server.connect();
                Wire second = server.connect();
                Wire third = server.connect()) {
            first.send(Wire.request("POST", "/held", ""));
            eventually(() -> Files.exists(folder.resolve("started")));
            second.send(Wire.request("POST", "/length", "ab"));
            third.send(Wire.request("POST", "/length", "ab"));
            eventually(() -> second.socket.getInputStream().available()
                            + third.socket.getInputStream().available()
                    > 0);
            assertEquals("200 pong", server.get("/ping").summary());
            Files.createFile(folder.resolve("go"));
            assertEquals("200 released", first.answer().summary());
            assertEquals(
                    Set.of(200, 503),
                    Set.of(second.answer().status(), third.answer().status()));
        }
    }

    @Test
    void aRouteThatRunsTooLongIsStoppedAndFreesItsWorker() throws IOException {
        String spin = """
                define spin() as:
                    loop while 1:
                        try:
                            loop while 1:
                                x is 1
                        catch e:
                            x is 2
                """;
        try (Served server = serve("EIGS_HTTP_ROUTE_TIMEOUT", "0.2", "EIGS_HTTP_WORKERS", "1")) {
            for (String source : List.of(
                    spin + "spin of null",
                    spin + "spawn of spin\n1",
                    spin + "task_join of (task_spawn of spin)",
                    "usleep of 1e12",
                    "net_accept of (net_listen of 0)")) {
                assertEquals(FAILED, server.ask("POST", "/run", source).summary(), source);
                eventually(() -> server.ask("POST", "/run", "1 + 1").summary().equals("200 2"));
            }
            assertTrue(
                    server.stderr().contains("<POST /run> was stopped: it ran for more than 0.2 s"), server.stderr());
        }
    }

    @Test
    void aWorkerThatCannotBeStoppedHoldsUpNoAnswer() throws Exception {
        CompletableFuture<Boolean> fileSystemAnswers = new CompletableFuture<>();
        UnaryOperator<Host> hanging = real -> {
            Host host = mock(Host.class, delegatesTo(real));
            doReturn(host).when(host).fork(any());
            doAnswer(_ -> fileSystemAnswers.join()).when(host).isDirectory("hung");
            return host;
        };
        String script = code("POST", "/run", "eval of (http_request_body of null)") + "http_serve of 0\n";
        try (Served server =
                new Served(hanging, folder, script, "EIGS_HTTP_ROUTE_TIMEOUT", "0.3", "EIGS_HTTP_WORKERS", "1")) {
            // The first request to reach the call gets 500, and keeps the only worker until the call returns.
            eventually(() -> server.ask("POST", "/run", "is_dir of \"hung\"").status() == 503
                    && server.stderr().contains("was stopped"));
            fileSystemAnswers.complete(false);
            eventually(() -> server.ask("POST", "/run", "1").status() == 200);
        }
    }

    @Test
    void aRouteThatTakesTooMuchMemoryIsStopped() throws IOException {
        String hoard = """
                all is [0]
                loop while 1:
                    try:
                        loop while 1:
                            all[0] is [all[0], zeros of 100]
                    catch e:
                        %s
                """;
        try (Served server = serve("EIGS_HTTP_ROUTE_MAX_HEAP", "4m", "EIGS_HTTP_ROUTE_TIMEOUT", "3600")) {
            assertEquals(
                    FAILED,
                    server.ask("POST", "/run", hoard.formatted("throw of e")).summary());
            assertTrue(server.stderr().contains("limited to 4 MB; EIGS_HTTP_ROUTE_MAX_HEAP sets"), server.stderr());
            assertEquals(
                    FAILED,
                    server.ask("POST", "/run", hoard.formatted("x is 1")).summary());
            assertTrue(server.stderr().contains("was stopped: it took too much memory"), server.stderr());
            assertEquals(
                    "200 100000",
                    server.ask("POST", "/run", "len of (zeros of 100000)").summary());
        }
    }

    @Test
    void loopbackHasNoCapByAddressUnlessOneIsSet() throws IOException {
        Host bare = new SystemHost(Map.of(), folder, System.in, System.out, System.err);
        assertEquals(0, Limits.of(bare).maxConnectionsFrom(InetAddress.getLoopbackAddress()));
        assertEquals(48, Limits.of(bare).maxConnectionsFrom(InetAddress.getByAddress(new byte[] {10, 0, 0, 1})));
    }

    @Test
    void routesThatComputeForLongLeaveRoomForOthers() throws IOException {
        int count = Runtime.getRuntime().availableProcessors() + 1;
        String meet = "shared_incr of [\"n\", 1]\nloop while (shared_get of \"n\") < " + count + ":\n    0\n\"met\"";
        List<Wire> wires = new ArrayList<>();
        try (Served server = new Served(
                folder, code("GET", "/", meet) + "http_serve of 0\n", "EIGS_HTTP_WORKERS", Integer.toString(count))) {
            for (int i = 0; i < count; i++) {
                wires.add(server.connect().send(Wire.request("GET", "/", "")));
            }
            for (Wire wire : wires) {
                try (wire) {
                    assertEquals("200 met", wire.answer().summary());
                }
            }
        }
    }
}
