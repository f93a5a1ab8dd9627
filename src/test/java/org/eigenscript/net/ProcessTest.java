package org.eigenscript.net;

import static org.eigenscript.net.Served.code;
import static org.eigenscript.net.Served.eventually;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eigenscript.net.Wire.Answer;
import org.eigenscript.platform.Bytes;
import org.eigenscript.testing.OwnJvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only a process of its own can show: signals, and which classes are loaded. */
class ProcessTest {
    @TempDir
    Path folder;

    private Process start(String script, String javaOption) throws IOException {
        Files.writeString(folder.resolve("script.eigs"), script);
        return command(javaOption, "script.eigs").directory(folder.toFile()).start();
    }

    /** The command, as a process that has yet to start. */
    static ProcessBuilder command(String javaOption, String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(OwnJvm.command(List.of(javaOption), arguments));
        builder.environment().remove("PORT");
        builder.environment().putAll(Served.environment());
        return builder.redirectErrorStream(true);
    }

    @Test
    void sigtermFinishesRequestsAndThenTheScript() throws Exception {
        Process process = start(
                code("POST", "/held", LimitsTest.HELD) + code("POST", "/echo", "http_request_body of null")
                        + "http_serve of 0\nprint of \"served\"\nexit of 7\n",
                "-XX:TieredStopAtLevel=1");
        try (BufferedReader output = process.inputReader()) {
            // A logging library on the tests' class path may speak first.
            assertTrue(output.lines().anyMatch(line -> line.startsWith("Starting HTTP server")));
            int port =
                    Integer.parseInt(output.readLine().replace("EigenScript HTTP server listening on 127.0.0.1:", ""));
            try (Wire idle = new Wire(port);
                    Wire held = new Wire(port);
                    Wire unfinished = new Wire(port)) {
                assertEquals(404, idle.ask("GET", "/", "").status());
                assertEquals(
                        100,
                        unfinished
                                .ask("POST", "/echo", "", "Content-Length: 2", "Expect: 100-continue")
                                .status());
                held.send(Wire.request("POST", "/held", ""));
                eventually(() -> Files.exists(folder.resolve("started")));
                process.toHandle().destroy();
                assertEquals("", idle.rest());
                assertEquals("200 ab", unfinished.send("ab").answer().summary());
                assertThrows(ConnectException.class, () -> new Wire(port).close());
                Files.createFile(folder.resolve("go"));
                Answer last = held.answer();
                assertEquals(
                        "200 released close",
                        last.summary() + " " + last.headers().get("Connection"));
            }
            assertEquals(List.of("served"), output.lines().toList());
            assertEquals(7, process.waitFor());
        } finally {
            process.destroyForcibly();
        }
    }

    @Test
    void nettyIsLoadedOnlyForTheNetwork() throws Exception {
        Process process = start("""
                import http
                http.route_get of ["/", shared_incr of ["n", 1]]
                print of (http_session_id of null)
                read_line of null
                net_listen of 0
                """, "-verbose:class");
        process.getOutputStream().close();
        String output = Bytes.decode(process.getInputStream().readAllBytes());
        assertEquals(0, process.waitFor());
        int printed = output.indexOf("\nanonymous\n");
        assertTrue(printed > 0 && output.indexOf("io.netty") > printed, output.substring(0, Math.max(0, printed)));
    }
}
