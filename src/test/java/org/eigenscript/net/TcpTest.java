package org.eigenscript.net;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import org.eigenscript.platform.Bytes;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The TCP builtins against the JDK's sockets. Scripts in tests/eigs/net play both ends. */
@ExtendWith(LeakWatch.class)
class TcpTest {
    private static final String LISTEN =
            "listener is net_listen of 0\nprint of f\"on 127.0.0.1:{net_port of listener}\"\n";

    @TempDir
    Path folder;

    private static ServerSocket listener() throws IOException {
        return new ServerSocket(0, 1, InetAddress.ofLiteral(Served.LOOPBACK));
    }

    @Test
    void moreThanAnyBufferHoldsArrivesInOrderAndIsAnsweredAfterAHalfClose() throws IOException {
        String script = LISTEN + """
                peer is net_accept of listener
                usleep of 200000
                total is 0
                wrong is 0
                loop while 1:
                    bytes is net_recv of [peer, 100000]
                    if (len of bytes) == 0:
                        break
                    wrong is wrong + (bytes[0] != total % 251) + ((len of bytes) > 8192)
                    total is total + (len of bytes)
                net_send of [peer, f"{total} {wrong}"]
                net_close of peer
                """;
        byte[] bytes = new byte[12_000_000];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) (i % 251);
        }
        try (Served server = new Served(folder, script + "usleep of 1e12");
                Wire wire = server.connect()) {
            wire.send(Bytes.decode(bytes)).socket.shutdownOutput();
            assertEquals("12000000 0", wire.rest());
        }
    }

    @Test
    void aPeerThatResetsEndsTheConnection() throws IOException {
        try (Served server = new Served(folder, LISTEN + """
                peer is net_accept of listener
                net_send of [peer, "hello\\n"]
                print of ["after", len of (net_recv of [peer, 9]), net_send of [peer, "x"]]
                net_accept of listener
                """)) {
            try (Wire wire = server.connect()) {
                assertEquals("hello", wire.line());
                wire.socket.setSoLinger(true, 0);
            }
            assertEquals(
                    "0, -1", server.await(Pattern.compile("\"after\", (.*)]")).group(1));
        }
    }

    @Test
    void aPortInUseGivesNull() throws IOException {
        try (ServerSocket taken = listener()) {
            assertEquals(
                    "null\n",
                    Scripts.run("print of (net_listen of " + taken.getLocalPort() + ")", Served.environment())
                            .stdout());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "net_accept of listener",
                "net_recv of [near, 1]",
                "loop while 1:\n        net_send of [near, zeros of 100000]"
            })
    void anInterruptEndsABlockedCall(String call) throws InterruptedException {
        Served script = new Served(
                folder,
                LISTEN + "near is net_dial of [\"127.0.0.1\", net_port of listener]\nnet_accept of listener\n"
                        + "try:\n    print of \"blocking\"\n    " + call + "\ncatch e:\n    print of e.kind\n");
        script.await(Pattern.compile("blocking"));
        Thread.sleep(200);
        script.close();
        assertTrue(script.stdout().endsWith("blocking\ninterrupt\n"), script.stdout() + script.stderr());
    }

    @Test
    void aReplayGivesTheRecordedResultsAndConnectsToNothing() throws Exception {
        String tape = folder.resolve("run.tape").toString();
        try (ServerSocket peer = listener();
                ExecutorService thread = Executors.newSingleThreadExecutor()) {
            String script = "peer is net_dial of [\"127.0.0.1\", " + peer.getLocalPort() + "]\n" + """
                    try:
                        net_recv of [peer, 0]
                    catch e:
                        print of e.kind
                    print of [net_send of [peer, "ping\\n"], str_from_bytes of (net_recv of [peer, 1])]
                    listener is net_listen of 0
                    print of [net_accept of [listener, 0], net_close of peer, net_port of listener]
                    """;
            Future<String> heard = thread.submit(() -> {
                try (Wire wire = new Wire(peer.accept())) {
                    return wire.send("!").line();
                }
            });
            Result recorded = Scripts.run(script, Served.environment("EIGS_TRACE", tape));
            assertEquals("ping", heard.get());
            assertTrue(recorded.stdout().startsWith("value\n[5, \"!\"]\n[null, null, "), recorded.toString());
            assertFalse(Files.readString(Path.of(tape)).contains("\nE "));
            assertEquals(recorded, Scripts.run(script, Served.environment("EIGS_REPLAY", tape)));
            peer.setSoTimeout(1);
            assertThrows(java.net.SocketTimeoutException.class, peer::accept);
        }
    }
}
