package org.eigenscript.tools;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Console;
import org.eigenscript.platform.FileErrors;
import org.eigenscript.platform.Host;
import org.eigenscript.vm.runtime.Vm;
import org.jspecify.annotations.Nullable;

/** {@code --test}: runs test files one after another, each on a VM of its own in this process. */
public final class TestCommand {
    /** Runs a command line as {@code eigenscript} would, and returns its exit status. */
    public interface Launcher {
        /** The inspector sees the VM once its program has ended. */
        int run(Host host, List<String> commandLine, Consumer<Vm> inspector);
    }

    private static final int FAILURE = 1;
    private static final int USAGE = 2;
    private static final String DEFAULT_TIMEOUT = "300";

    private final Host host;
    private final Launcher launcher;
    private final List<String> paths = new ArrayList<>();
    private boolean json;
    private boolean records;
    private String timeout = DEFAULT_TIMEOUT;
    private @Nullable String junitFile;

    private TestCommand(Host host, Launcher launcher) {
        this.host = host;
        this.launcher = launcher;
    }

    public static int run(Host host, List<String> arguments, Launcher launcher) {
        TestCommand command = new TestCommand(host, launcher);
        String mistake = command.read(arguments);
        if (mistake != null) {
            host.console().err("Error: " + mistake + "\n");
            return USAGE;
        }
        try {
            return command.runAll();
        } catch (IOException e) {
            host.console().err("Error: " + e.getMessage() + "\n");
            return FAILURE;
        }
    }

    /** Returns what is wrong with the arguments, or null. */
    private @Nullable String read(List<String> arguments) {
        for (Iterator<String> words = arguments.iterator(); words.hasNext(); ) {
            String word = words.next();
            switch (word) {
                case "--json" -> json = true;
                case "--trace-on-fail" -> records = true;
                case Timeout.FLAG -> {
                    timeout = words.hasNext() ? words.next() : "";
                    if (!Timeout.isValid(timeout)) {
                        return Timeout.USAGE;
                    }
                }
                case "--junit" -> {
                    junitFile = words.hasNext() ? words.next() : "";
                    // A forgotten name must not make the report overwrite a test.
                    if (junitFile.isEmpty() || junitFile.startsWith("-") || junitFile.endsWith(".eigs")) {
                        return "--junit needs the name of an XML file to write";
                    }
                }
                default -> {
                    if (word.startsWith("-")) {
                        return "unknown option '" + word + "' for --test (try --help)";
                    }
                    paths.add(word);
                }
            }
        }
        return null;
    }

    private int runAll() throws IOException {
        Console console = host.console();
        List<String> files = SourceFiles.find(
                host, paths.isEmpty() ? List.of(host.isDirectory("tests") ? "tests" : ".") : paths, "test_");
        if (!json) {
            console.out(
                    files.isEmpty()
                            ? "No test files found (looked for test_*.eigs).\n"
                            : "Running " + files.size() + " test file(s)...\n\n");
        }
        List<TestResult> results = new ArrayList<>();
        for (String file : files) {
            console.flush();
            TestResult result = runOne(file);
            results.add(result);
            console.out(json ? "" : TestReports.verdict(result, host.executablePath()));
            console.err(result.stderr());
        }
        console.out(json ? TestReports.json(results) : files.isEmpty() ? "" : TestReports.totals(results));
        if (junitFile != null) {
            try {
                host.writeFile(junitFile, Bytes.encode(TestReports.junit(results)), false);
            } catch (IOException e) {
                throw new IOException("cannot write '" + junitFile + "'", e);
            }
        }
        return files.isEmpty() || TestReports.failures(results) > 0 ? FAILURE : 0;
    }

    private TestResult runOne(String file) throws IOException {
        String tape = records ? newTape() : null;
        List<String> commandLine = new ArrayList<>(List.of(Timeout.FLAG, timeout, "--", file));
        if (tape != null) {
            commandLine.addAll(0, List.of("--trace", tape));
        }
        AtomicReference<@Nullable Tally> counted = new AtomicReference<>();
        long start = host.nanoTime();
        try (TestHost test = new TestHost(host)) {
            int exitCode = launcher.run(test.host(), commandLine, vm -> counted.set(Tally.inVm(vm)));
            String stdout = test.stdout();
            Tally tally = counted.get() != null ? counted.get() : Tally.inOutput(stdout);
            boolean passed = TestResult.passes(exitCode, tally);
            if (passed && tape != null) {
                try {
                    host.delete(tape);
                } catch (IOException e) {
                    host.console().err("Warning: cannot remove '" + tape + "': " + FileErrors.reason(e) + "\n");
                }
            }
            // Only a failure's output is ever shown.
            return new TestResult(
                    file,
                    exitCode,
                    tally,
                    passed ? "" : stdout,
                    test.stderr(),
                    host.nanoTime() - start,
                    passed ? null : tape);
        }
    }

    private String newTape() throws IOException {
        try {
            return host.makeTemporaryFile();
        } catch (IOException e) {
            throw new IOException("cannot make a temporary file for a tape", e);
        }
    }
}
