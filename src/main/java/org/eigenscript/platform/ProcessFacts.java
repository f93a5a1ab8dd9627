package org.eigenscript.platform;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds out how this process was started.
 *
 * <p>The JVM decodes arguments and variables with the locale's charset and loses the bytes that do not fit. Where that
 * may have happened, the original bytes come from {@code /proc}, on a system that has it.
 */
final class ProcessFacts {
    /** Set by the launcher: asking the JVM takes longer than a short script runs. */
    private static final String TERMINAL = "eigenscript.terminal";

    /**
     * When the launcher changes a variable for the JVM, it sets one with this before the name: to "=" and the caller's
     * value, or to nothing if there was none.
     */
    private static final String CALLERS = "_EIGS_CALLER_";

    /** How many directories above the jar the launcher may lie. */
    private static final int LAUNCHER_DISTANCE = 3;

    private ProcessFacts() {}

    static boolean outputIsTerminal() {
        return Boolean.getBoolean(TERMINAL);
    }

    /** The launcher that was built with this code, or null when the code has been taken elsewhere. */
    static @Nullable Path launcher() {
        String code = System.getProperty("java.class.path", "").split(File.pathSeparator, -1)[0];
        try {
            Path directory = FileNames.resolve(workingDirectory(), Bytes.fromPlatform(code))
                    .toRealPath()
                    .getParent();
            for (int level = 0; directory != null && level < LAUNCHER_DISTANCE; level++) {
                // An installed copy has the first, and a checkout the second.
                for (String name : List.of("bin/eigenscript", "eigenscript")) {
                    Path launcher = directory.resolve(name);
                    if (Files.isRegularFile(launcher) && Files.isExecutable(launcher)) {
                        return launcher;
                    }
                }
                directory = directory.getParent();
            }
            return null;
        } catch (IOException gone) {
            return null;
        }
    }

    static List<String> arguments(String[] decoded) {
        List<String> arguments = new ArrayList<>();
        boolean ascii = true;
        for (String argument : decoded) {
            ascii &= Bytes.isAscii(argument);
            arguments.add(Bytes.fromPlatform(argument));
        }
        List<String> raw = ascii ? List.of() : entries("/proc/self/cmdline");
        return raw.size() > decoded.length ? raw.subList(raw.size() - decoded.length, raw.size()) : arguments;
    }

    static Map<String, String> environment() {
        Map<String, String> variables = new HashMap<>();
        for (String entry : entries("/proc/self/environ")) {
            int equals = entry.indexOf('=');
            if (equals > 0) {
                variables.putIfAbsent(entry.substring(0, equals), entry.substring(equals + 1));
            }
        }
        if (variables.isEmpty()) {
            for (Map.Entry<String, String> entry : System.getenv().entrySet()) {
                variables.put(Bytes.fromPlatform(entry.getKey()), Bytes.fromPlatform(entry.getValue()));
            }
        }
        for (String saved : new ArrayList<>(variables.keySet())) {
            if (saved.startsWith(CALLERS)) {
                String value = variables.remove(saved);
                String name = saved.substring(CALLERS.length());
                variables.remove(name);
                if (value != null && !value.isEmpty()) {
                    variables.put(name, value.substring(1));
                }
            }
        }
        return variables;
    }

    static Path workingDirectory() {
        Path decoded = Path.of("").toAbsolutePath();
        if (Bytes.isAscii(System.getProperty("user.dir", ""))) {
            return decoded;
        }
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/cwd"));
        } catch (IOException noProc) {
            return decoded;
        }
    }

    private static List<String> entries(String file) {
        String text = read(file);
        List<String> entries = new ArrayList<>();
        int start = 0;
        for (int end = text.indexOf('\0'); end >= 0; end = text.indexOf('\0', start)) {
            entries.add(text.substring(start, end));
            start = end + 1;
        }
        return entries;
    }

    /** Empty on a system without this file. */
    private static String read(String file) {
        try (InputStream in = new FileInputStream(file)) {
            return Bytes.decode(in.readAllBytes());
        } catch (IOException missing) {
            return "";
        }
    }
}
