package org.eigenscript.cli;

import java.io.IOException;
import java.util.List;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.heap.Census;
import org.eigenscript.heap.HeapFault;
import org.eigenscript.jit.Jit;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Console;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.syntax.Source;
import org.eigenscript.vm.Options;
import org.eigenscript.vm.Vm;
import org.eigenscript.vm.VmThread;

/** The {@code eigenscript} command. */
public final class Main {
    private static final int FAILURE = 1;
    private static final int USAGE = 2;

    /** The runtime itself is at fault: a leak, a bad access or an internal error. */
    private static final int SOFTWARE = 70;

    /** What a process that a closed pipe has killed exits with. */
    private static final int BROKEN_PIPE = 141;

    private static final String LANGUAGE_VERSION = "0.40.0";
    private static final String HELP = """
            Usage: eigenscript FILE [ARGUMENT...]                run a program
                   eigenscript --heap-report FILE [ARGUMENT...]  run it, then report what holds the heap
                   eigenscript --version                         print the version of the language
                   eigenscript --help                            print this text
            """;

    private Main() {}

    public static void main(String[] arguments) {
        Runtime.getRuntime().halt(run(SystemHost.ofProcess(), SystemHost.arguments(arguments)));
    }

    /** Runs a command line on a thread whose stack is big enough for scripts, and returns the exit status. */
    public static int run(Host host, List<String> arguments) {
        int[] status = {SOFTWARE};
        Thread thread =
                new Thread(null, () -> status[0] = guarded(host, arguments), "eigenscript", VmThread.JAVA_STACK_BYTES);
        thread.start();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return status[0];
    }

    private static int guarded(Host host, List<String> arguments) {
        Console console = host.console();
        try {
            int status = command(host, arguments);
            console.flush();
            return status;
        } catch (Console.Closed e) {
            return e.isBrokenPipe()
                    ? BROKEN_PIPE
                    : fail(console, FAILURE, "cannot write the output: " + e.getMessage());
        } catch (HeapFault e) {
            return fail(console, SOFTWARE, "heap check: " + e.getMessage());
        } catch (OutOfMemoryError e) {
            return fail(console, FAILURE, "out of memory");
        } catch (RuntimeException | Error e) {
            StackTraceElement[] trace = e.getStackTrace();
            return fail(
                    console,
                    SOFTWARE,
                    "internal error, please report it: " + e + (trace.length == 0 ? "" : " in " + trace[0]));
        }
    }

    private static int fail(Console console, int status, String message) {
        try {
            console.err("Error: " + message + "\n");
        } catch (Console.Closed alsoClosed) {
            // Nowhere is left to report to; the status says it.
        }
        return status;
    }

    private static int command(Host host, List<String> arguments) {
        Console console = host.console();
        if (arguments.isEmpty()) {
            console.err(HELP);
            return USAGE;
        }
        String first = arguments.getFirst();
        if (!first.startsWith("-")) {
            return runFile(host, first, arguments.subList(1, arguments.size()), false);
        }
        if (first.equals("--heap-report")) {
            return arguments.size() < 2 ? fail(console, USAGE, "--heap-report needs a file to run") : runFile(host, arguments.get(1), arguments.subList(2, arguments.size()), true);
        }
        switch (first) {
            case "--help", "-h" -> console.out(HELP);
            case "--version", "-v" -> console.out(LANGUAGE_VERSION + "\n");
            default -> {
                return fail(console, USAGE, "unknown option '" + first + "' (try --help)");
            }
        }
        return 0;
    }

    private static int runFile(Host host, String path, List<String> scriptArguments, boolean reportsHeap) {
        Options options;
        Source source;
        try {
            options = Options.of(host);
            Jit.requireTarget(options);

            source = Source.of(path, Bytes.decode(host.readFile(path)));
        } catch (IllegalArgumentException e) {
            return fail(host.console(), USAGE, String.valueOf(e.getMessage()));
        } catch (IOException e) {
            return fail(host.console(), FAILURE, "cannot read file '" + path + "'");
        }
        try (Vm vm = new Vm(host, options, new BuiltinTable(), scriptArguments, options.jitOff() ? null : Jit::new)) {
            if (reportsHeap) {
vm.requestHeapReport();
}
int status = vm.runScript(source);
            String statistics = vm.statistics();
            if (options.heap().checked()) {
                Census leaked = vm.tearDown();
                if (leaked.totalBytes() > 0) {
                    throw new HeapFault("leaked " + leaked);
                }
            }
            if (options.stats()) {
                host.console().err(statistics + "\n");
            }
            return status;
        }
    }
}
