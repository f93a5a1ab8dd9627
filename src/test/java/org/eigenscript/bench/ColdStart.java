package org.eigenscript.bench;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eigenscript.cli.Main;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.SystemHost;

/**
 * Counts the Java work in short runs, and holds the counts to their baseline or, given "update", makes them the baseline. Each
 * script runs twice: with no saved code, and with what that run saved.
 */
public final class ColdStart {
    private static final Path BASELINE = Path.of("bench/gate/start.txt");
    private static final Path SCRIPTS = Path.of("bench/start");
    private static final List<String> COUNTERS = List.of("bytecodes", "cached", "uncached");

    private ColdStart() {}

    public static void main(String[] arguments) throws Exception {
        // Without a name, a build whose classes are in no jar saves no code.
        System.setProperty("eigenscript.build", "counting");
        Counts counts = new Counts(COUNTERS);
        // Outside the checkout, since looking for a file takes a step for each folder above it.
        Path folder = Files.createTempDirectory("start");
        try (Stream<Path> scripts = Files.list(SCRIPTS)) {
            for (Path script : scripts.toList()) {
                Files.copy(script, folder.resolve(script.getFileName()));
            }
            for (String name : List.of("one_line", "report")) {
                for (String run : List.of("first", "again")) {
                    Map<String, String> env = Map.of(
                            "EIGS_JIT_OFF",
                            "1",
                            "XDG_CACHE_HOME",
                            folder.resolve(name).toString());
                    List<String> classes = loadedClasses(folder, name + ".eigs", env);
                    counts.put(
                            name,
                            run,
                            List.of(
                                    bytecodes(folder, name + ".eigs", env),
                                    classes.stream()
                                            .filter(line -> isCached(line) && line.contains(" org.eigenscript."))
                                            .count(),
                                    classes.stream()
                                            .filter(line -> !isCached(line))
                                            .count()));
                    classes.stream().filter(line -> !isCached(line)).forEach(System.out::println);
                }
            }
        } finally {
            try (Stream<Path> all = Files.walk(folder)) {
                all.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
        System.exit(passes(counts, List.of(arguments).equals(List.of("update"))) ? 0 : 1);
    }

    private static boolean passes(Counts counts, boolean updates) throws IOException {
        System.out.println(counts.table());
        if (updates) {
            Files.writeString(BASELINE, "# Written by scripts/bench_gate.sh --update.\n" + counts.table());
        }
        Counts baseline = Counts.parse(COUNTERS, Workload.read(BASELINE));
        counts.fallsUnder(baseline).forEach(fall -> System.out.println("better: " + fall));
        List<String> failures = counts.risesOver(baseline);
        failures.forEach(failure -> System.out.println("FAILED: " + failure));
        System.out.println(failures.isEmpty() ? "The cold starts passed." : "The cold starts failed.");
        return failures.isEmpty();
    }

    private static boolean isCached(String line) {
        return line.contains("source: shared objects file");
    }

    /** The JVM's line for each class that a real launch loads. */
    private static List<String> loadedClasses(Path folder, String script, Map<String, String> env)
            throws IOException, InterruptedException {
        ProcessBuilder launch = new ProcessBuilder(
                        Path.of("eigenscript").toAbsolutePath().toString(), script)
                .directory(folder.toFile())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        launch.environment().keySet().removeIf(name -> name.startsWith("EIGS_"));
        launch.environment().putAll(env);
        launch.environment().put("EIGS_JAVA_OPTS", "-Xlog:class+load:file=classes.log:level:filecount=0");
        requireSuccess(script, launch.start().waitFor());
        return Files.readAllLines(folder.resolve("classes.log"));
    }

    private static long bytecodes(Path folder, String script, Map<String, String> env)
            throws ReflectiveOperationException {
        CountingLoader product = new CountingLoader();
        Object host = product.loadClass(SystemHost.class.getName())
                .getConstructor(Map.class, Path.class, InputStream.class, OutputStream.class, OutputStream.class)
                .newInstance(env, folder, InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err);
        Object status = product.loadClass(Main.class.getName())
                .getMethod("run", product.loadClass(Host.class.getName()), List.class)
                .invoke(null, host, List.of(script));
        requireSuccess(script, (Integer) status);
        return product.executed();
    }

    private static void requireSuccess(String script, int status) {
        if (status != 0) {
            throw new IllegalStateException(script + " ended with status " + status);
        }
    }
}
