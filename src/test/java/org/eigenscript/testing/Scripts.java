package org.eigenscript.testing;

import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eigenscript.cli.Main;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.SystemHost;

/**
 * Runs a script in this process, on a fresh VM, in a temporary folder. The script sees only the given environment.
 * Sources, arguments, variables and results are byte strings.
 */
public final class Scripts {
    public static final Map<String, String> PORTABLE = Map.of("EIGS_PORTABLE", "1", "EIGS_HEAP_CHECK", "1");

    /** Each instruction has a handler in machine code from its second run on. */
    public static final Map<String, String> INTERPRETED =
            Map.of("EIGS_JIT_OFF", "1", "EIGS_JIT_EAGER", "1", "EIGS_HEAP_CHECK", "1");

    public static final Map<String, String> COMPILED = Map.of("EIGS_JIT_EAGER", "1", "EIGS_HEAP_CHECK", "1");

    /** Turns a hang into a failure; no healthy script comes near it. A JVM that only interprets is a hundred times as slow. */
    public static final Duration PATIENCE =
            Duration.ofMinutes(System.getProperty("java.vm.name", "").contains("Zero") ? 500 : 5);

    public record Result(int exitCode, String stdout, String stderr) {}

    private Scripts() {}

    public static Result run(String source) {
        return run(source, INTERPRETED);
    }

    public static Result run(String source, Map<String, String> env) {
        try (TempFolder folder = new TempFolder()) {
            Files.write(folder.path().resolve("script.eigs"), Bytes.encode(source));
            return runIn(folder.path(), List.of("script.eigs"), env, "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Result runFile(Path script, Map<String, String> env) {
        return runFile(script, env, List.of());
    }

    /** The working directory is a copy of the script's folder, so the script may write there. */
    public static Result runFile(Path script, Map<String, String> env, List<String> arguments) {
        try (TempFolder folder = new TempFolder()) {
            TempFolder.copy(script.toAbsolutePath().getParent(), folder.path());
            List<String> commandLine = new ArrayList<>(arguments);
            commandLine.addFirst(Bytes.fromPlatform(script.getFileName().toString()));
            return runIn(folder.path(), commandLine, env, "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs any command line. */
    public static Result runIn(Path directory, List<String> commandLine, Map<String, String> env, String stdin) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        SystemHost host = new SystemHost(env, directory, new ByteArrayInputStream(Bytes.encode(stdin)), out, err);
        int exitCode = assertTimeoutPreemptively(PATIENCE, () -> Main.run(host, commandLine));
        return new Result(exitCode, Bytes.decode(out.toByteArray()), Bytes.decode(err.toByteArray()));
    }
}
