package org.eigenscript.tasks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eigenscript.cli.Main;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.testing.Scripts;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A worker that finds standard output closed ends the program, whatever the main thread is doing. */
class WorkerFaultTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "recv of (channel of null)",
                "loop while 1:\n    0",
                "usleep of 1e12",
                "thread_join of (spawn of (() => recv of (channel of null)))",
                "task_join of (task_spawn of (() => usleep of 1e12))",
                "loop while 1:\n    try:\n        usleep of 1e12\n    catch e:\n        0",
                "\"the script is over\""
            })
    void aClosedPipeInAWorkerGivesTheStatusOfOneOnTheMainThread(String mainThread) throws IOException {
        String script = "define talk() as:\n    loop while 1:\n        print of 1\nspawn of talk\n" + mainThread;
        Pipe pipe = Pipe.open();
        pipe.source().close();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        try (OutputStream out = Channels.newOutputStream(pipe.sink())) {
            Host host = new SystemHost(Map.of(), Path.of("."), InputStream.nullInputStream(), out, err);
            assertEquals(141, assertTimeoutPreemptively(Scripts.PATIENCE, () -> Main.run(host, List.of("-e", script))));
        }
        assertEquals(0, err.size());
    }
}
