package org.eigenscript.jit;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.heap.gc.Census;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Console;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.syntax.Source;
import org.eigenscript.vm.hosting.MainScript;
import org.eigenscript.vm.hosting.VmFactory;
import org.eigenscript.vm.runtime.Options;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;

/** One run of a generated program, on a VM of its own that is searched for leaks whatever the switches say. */
final class Trial {
    /** No generated program comes near it, even under the emulator on a busy machine. */
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    /** Among the switches: the program ends in a mention of a missing file, which must change nothing that it does. */
    static final String UNKNOWN_CODE = "with unknown code";

    private static final int RUNAWAY_BYTES = 1 << 21;

    /**
     * What must not depend on the tier.
     *
     * @param fault a leak, a failed heap check or an internal error; empty if there is none
     */
    record Outcome(int status, String stdout, String stderr, String fault) {}

    /** The run is still going, and cannot be stopped. */
    static final class Hang extends RuntimeException {
        private static final long serialVersionUID = 1;

        Hang(Map<String, String> mode) {
            super("no end in sight with " + mode);
        }
    }

    /** Ends a script that prints far too much, as a full disk would. */
    private static final class Capture extends OutputStream {
        final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] more, int offset, int length) throws IOException {
            if (bytes.size() + length > RUNAWAY_BYTES) {
                throw new IOException("too much output");
            }
            bytes.write(more, offset, length);
        }
    }

    final Outcome outcome;

    /** Whether its data grew without bound, as when a number that keeps doubling has become a string. */
    boolean ranAway;

    long compiledFunctions;
    long deoptimizations;

    private int status;
    private String fault = "";

    Trial(String text, Map<String, String> mode, UnaryOperator<Backend> tampering) {
        Map<String, String> env = new HashMap<>(mode);
        String program =
                mode.containsKey(UNKNOWN_CODE) ? text + "\nif false:\n    load_file of \"missing.eigs\"\n" : text;
        // Without it, each VM asks the system how much memory there is.
        env.putIfAbsent("EIGS_MAX_HEAP", "256m");
        Capture out = new Capture();
        Capture err = new Capture();
        SystemHost host = new SystemHost(env, Path.of("."), InputStream.nullInputStream(), out, err);
        Thread thread = new Thread(null, () -> run(program, host, tampering), "trial", VmThread.JAVA_STACK_BYTES);
        thread.setDaemon(true);
        thread.start();
        try {
            if (!thread.join(PATIENCE)) {
                throw new Hang(mode);
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
        outcome = new Outcome(
                status, Bytes.decode(out.bytes.toByteArray()), Bytes.decode(err.bytes.toByteArray()), fault);
    }

    private void run(String program, SystemHost host, UnaryOperator<Backend> tampering) {
        Options options = Options.of(host);
        Jit[] jit = new Jit[1];
        VmFactory.TierFactory tiers = owner -> {
            jit[0] = new Jit(owner);
            jit[0].machine.backend = tampering.apply(Objects.requireNonNull(Targets.find(options.jitTarget())));
            return jit[0];
        };
        try (Vm vm =
                VmFactory.create(host, options, new BuiltinTable(), List.of(), options.portable() ? null : tiers)) {
            status = MainScript.run(vm, Source.of("script.eigs", program));
            host.console().flush();
            ranAway = vm.space().pool.peakBytes() > RUNAWAY_BYTES;
            if (jit[0] != null) {
                compiledFunctions = jit[0].compiledFunctions();
                deoptimizations = jit[0].deoptimizations();
            }
            Census leaked = vm.tearDown();
            fault = leaked.totalBytes() > 0 ? "leaked " + leaked : "";
        } catch (Console.Closed e) {
            ranAway = true;
            fault = "too much output";
        } catch (RuntimeException | Error e) {
            StackTraceElement[] trace = e.getStackTrace();
            fault = e + (trace.length == 0 ? "" : " in " + trace[0]);
        }
    }
}
