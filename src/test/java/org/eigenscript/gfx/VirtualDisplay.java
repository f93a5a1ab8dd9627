package org.eigenscript.gfx;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.eigenscript.platform.Bytes;
import org.eigenscript.testing.Legs;
import org.eigenscript.testing.OwnJvm;

/** An X server of a test's own, with a window manager if the test wants one, and the programs that run on it. */
final class VirtualDisplay implements AutoCloseable {
    // Where the server's picture, in the format XWD, tells its layout.
    private static final int ROW_BYTES = 48;
    private static final int COLOURS = 76;
    private static final int COLOUR_BYTES = 12;

    private final Path folder;
    private final List<Process> started = new ArrayList<>();
    private final String name;

    VirtualDisplay(Path folder) throws IOException {
        List.of("Xvfb", "xdotool", "openbox").forEach(Legs::needProgram);
        this.folder = folder;
        Process server = start(new ProcessBuilder(
                "Xvfb",
                "-displayfd",
                "1",
                "-screen",
                "0",
                "800x600x24",
                "-nolisten",
                "tcp",
                "-noreset",
                // It would be drawn into the picture, over the pixel that the tests read.
                "-nocursor",
                "-fbdir",
                folder.toString()));
        name = ":" + server.inputReader(StandardCharsets.UTF_8).readLine();
    }

    private Process start(ProcessBuilder builder) throws IOException {
        Path errors = folder.resolve("errors");
        started.add(builder.directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.appendTo(errors.toFile()))
                .start());
        return started.getLast();
    }

    private ProcessBuilder client(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeIf(variable -> variable.matches("(EIGS|SDL|XDG|GDK)_.*"));
        builder.environment().putAll(Map.of("DISPLAY", name, "HOME", folder.toString(), "EIGS_HEAP_CHECK", "1"));
        return builder;
    }

    void startWindowManager() throws Exception {
        start(client(List.of("openbox", "--sm-disable", "--startup", "touch managed")));
        await(() -> Files.exists(folder.resolve("managed")));
    }

    /** Its standard error is part of its output. */
    Process eigenscript(Map<String, String> variables, String... arguments) throws IOException {
        List<String> command = OwnJvm.command(List.of(), arguments);
        ProcessBuilder builder = client(command).redirectErrorStream(true);
        builder.environment().putAll(variables);
        return start(builder);
    }

    /** Acts as a user, and returns what the tool printed. */
    String xdotool(String words) throws Exception {
        Process tool = start(client(List.of(("xdotool " + words).split(" ", -1))));
        String printed = Bytes.decode(tool.getInputStream().readAllBytes());
        assertEquals(0, tool.waitFor(), words);
        return printed.strip();
    }

    /** The colour on the screen under the pointer. */
    int colourAtPointer() throws Exception {
        String[] place = xdotool("getmouselocation").split("[: ]", -1);
        ByteBuffer file = ByteBuffer.wrap(Files.readAllBytes(folder.resolve("Xvfb_screen0")));
        int at = file.getInt(0)
                + file.getInt(COLOURS) * COLOUR_BYTES
                + Integer.parseInt(place[3]) * file.getInt(ROW_BYTES)
                + Integer.parseInt(place[1]) * Integer.BYTES;
        return file.order(ByteOrder.nativeOrder()).getInt(at) & 0xFFFFFF;
    }

    static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(20);
        }
    }

    /** The server goes last, and is let clean up. */
    @Override
    public void close() {
        for (Process process : started.reversed()) {
            process.destroy();
            process.onExit().join();
        }
    }
}
