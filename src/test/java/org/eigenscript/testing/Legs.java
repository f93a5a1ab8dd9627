package org.eigenscript.testing;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eigenscript.jit.Targets;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.emulation.Emulator;

/**
 * The legs of the tests that cover other machines than this one. Each needs a tool, without which it is skipped, or fails
 * if {@code EIGS_REQUIRE_TOOLS} is set, as it is in continuous integration.
 */
public final class Legs {
    private Legs() {}

    public static void need(boolean isInstalled, String tool) {
        String message = tool + " is not installed";
        if (System.getenv("EIGS_REQUIRE_TOOLS") != null) {
            assertTrue(isInstalled, message);
        }
        assumeTrue(isInstalled, message);
    }

    public static void needEmulator() {
        need(Emulator.isInstalled(), "libunicorn2");
    }

    public static List<String> targets() {
        return Targets.all().stream().map(Backend::name).toList();
    }

    /** The targets whose code runs only under the emulator. */
    public static List<String> foreignTargets() {
        return Targets.all().stream()
                .filter(backend -> !Targets.isHost(backend))
                .map(Backend::name)
                .toList();
    }

    public static Backend backend(String target) {
        return Targets.all().get(targets().indexOf(target));
    }

    /** A mode's variables, for a target. */
    public static Map<String, String> on(String target, Map<String, String> mode) {
        Map<String, String> env = new HashMap<>(mode);
        env.put("EIGS_JIT_TARGET", target);
        return env;
    }

    /** The same for a program on the path. */
    public static void needProgram(String program) {
        need(
                Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
                        .anyMatch(directory -> Files.isExecutable(Path.of(directory, program))),
                program);
    }
}
