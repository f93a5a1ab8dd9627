package org.eigenscript.cli;

import java.util.List;
import java.util.function.Consumer;
import org.eigenscript.heap.memory.HeapFault;
import org.eigenscript.platform.Console;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/** The {@code eigenscript} command: it gives a command line its thread, and turns whatever escapes into a status. */
public final class Main implements Runnable {
    static final int FAILURE = 1;
    static final int USAGE = 2;

    /** The runtime itself is at fault: a leak, a bad access or an internal error. */
    private static final int SOFTWARE = 70;

    /** What a process that a closed pipe has killed exits with. */
    private static final int BROKEN_PIPE = 141;

    private final Host host;
    private final List<String> arguments;
    private final Launch launch;
    private int status = SOFTWARE;

    private Main(Host host, List<String> arguments, @Nullable Consumer<Vm> inspector) {
        this.host = host;
        this.arguments = arguments;
        launch = new Launch(host, inspector);
    }

    public static void main(String[] arguments) {
        Main main = new Main(SystemHost.ofProcess(), SystemHost.arguments(arguments), null);
        DumpSignal.install(main.launch);
        Runtime.getRuntime().halt(main.runOnItsThread(new JavaHeapWatch()));
    }

    /** Runs a command line on a thread whose stack is big enough for scripts, and returns the exit status. */
    public static int run(Host host, List<String> arguments) {
        return run(host, arguments, null);
    }

    /** The inspector sees the VM once its program has ended. */
    static int run(Host host, List<String> arguments, @Nullable Consumer<Vm> inspector) {
        return new Main(host, arguments, inspector).runOnItsThread(null);
    }

    /** The preparation sees the VM before its program starts. */
    static int runPrepared(Host host, List<String> arguments, Consumer<Vm> preparation) {
        Main main = new Main(host, arguments, null);
        main.launch.preparation = preparation;
        return main.runOnItsThread(null);
    }

    private int runOnItsThread(@Nullable JavaHeapWatch watch) {
        Thread thread = new Thread(null, this, "eigenscript", VmThread.JAVA_STACK_BYTES);
        try {
            thread.start();
        } catch (OutOfMemoryError refused) {
            return fail(
                    host,
                    FAILURE,
                    "cannot start: the system allows too little memory or too few threads (see ulimit -a)");
        }
        try {
            while (watch != null && thread.isAlive()) {
                watch.check();
                thread.join(JavaHeapWatch.INTERVAL_MILLIS);
            }
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return status;
    }

    @Override
    public void run() {
        status = guarded();
    }

    private int guarded() {
        try {
            int result = command();
            host.console().flush();
            return result;
        } catch (Console.Closed e) {
            return e.isBrokenPipe() ? BROKEN_PIPE : fail(host, FAILURE, "cannot write the output: " + e.getMessage());
        } catch (HeapFault e) {
            return fail(host, SOFTWARE, "heap check: " + e.getMessage());
        } catch (OutOfMemoryError e) {
            return fail(host, FAILURE, "out of memory");
        } catch (RuntimeException | Error e) {
            StackTraceElement[] trace = e.getStackTrace();
            return fail(
                    host,
                    SOFTWARE,
                    "internal error, please report it: " + e + (trace.length == 0 ? "" : " in " + trace[0]));
        }
    }

    /** A plain script never loads the code that reads flags. */
    private int command() {
        return arguments.isEmpty() || arguments.getFirst().startsWith("-")
                ? CommandLine.run(host, launch, arguments)
                : launch.runFile(arguments.getFirst(), arguments.subList(1, arguments.size()));
    }

    /** Reports an error, and returns the status that it is given. */
    static int fail(Host host, int status, String message) {
        try {
            host.console().err("Error: " + message + "\n");
        } catch (Console.Closed alsoClosed) {
            // Nowhere is left to report to; the status says it.
        }
        return status;
    }
}
