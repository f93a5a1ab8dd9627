package org.eigenscript.jit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.eigenscript.testing.Legs;

/** Runs the GNU tools and QEMU for a target, in a folder. */
record CrossTools(String target, Path folder) {
    String triple() {
        return target + "-linux-gnu";
    }

    static String resource(String name) throws IOException {
        try (InputStream in = CrossTools.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), StandardCharsets.US_ASCII);
        }
    }

    void gnu(String tool, String... arguments) throws IOException, InterruptedException {
        run(triple() + "-" + tool, List.of(arguments));
    }

    /** Requires success, and returns the output. */
    String run(String program, List<String> arguments) throws IOException, InterruptedException {
        Legs.needProgram(program);
        List<String> command = new ArrayList<>(arguments);
        command.addFirst(program);
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1);
        assertEquals(0, process.waitFor(), command + ": " + output);
        return output;
    }
}
