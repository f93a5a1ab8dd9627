package org.eigenscript.sandbox;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.alloc.HeapOptions;
import org.eigenscript.heap.gc.Census;
import org.eigenscript.heap.memory.HeapFault;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.Jit;
import org.eigenscript.observer.Thresholds;
import org.eigenscript.platform.NumberText;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.vm.errors.Raised;
import org.eigenscript.vm.hosting.VmFactory;
import org.eigenscript.vm.library.BuiltinLibrary;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.modules.Loader;
import org.eigenscript.vm.ops.ValueText;
import org.eigenscript.vm.runtime.Options;
import org.eigenscript.vm.runtime.SandboxLimits;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/**
 * One {@code sandbox_run}. The chunk, or the source text, gets a VM of its own, which is a {@link Sandbox}, and a thread of its own, so that
 * the caller can keep the time. Constants are copied in, the result is copied out, and the VM is thrown away.
 */
public final class IsolatedRun {
    /** What an empty VM may take beside the budget: a page for each size of block, a stack and some code. */
    private static final long OVERHEAD_BYTES = 2 << 20;

    /** What compiling a text may take, in Java's memory: this much, and so much for each of its bytes. */
    private static final long COMPILER_BYTES = 1 << 20;

    private static final long COMPILER_BYTES_PER_BYTE = 128;

    private static final long CONSTANT_NODES = 1 << 22;
    private static final long RESULT_NODES = 100_000;

    /** The budgets of a run. */
    public record Limits(long iterations, long bytes, long calls, double seconds) {}

    private record Failure(String kind, String message, int line) {
        static Failure of(ScriptError error) {
            return new Failure(
                    error.kind().label(), error.text(), Raised.of(error).line());
        }

        static Failure ofSandbox(String message) {
            return new Failure(ErrorKind.SANDBOX.label(), message, 0);
        }
    }

    private final Caller host;
    private final Limits limits;
    private final Vm vm;
    private final VmThread guest;
    private final SandboxLimits sandboxLimits;
    private long result = Value.NULL;
    private @Nullable Failure failure;

    private IsolatedRun(Caller host, Limits limits, Vm vm) {
        this.host = host;
        this.limits = limits;
        this.vm = vm;
        guest = vm.mainThread();
        sandboxLimits = vm.sandboxLimits();
    }

    /** The dict that reports on the run. It raises only what is the caller's own: an interrupt, or a lack of memory. */
    public static long run(Caller host, BuiltinLibrary library, long code, Limits limits) {
        Vm outer = VmThread.of(host).vm();
        Options options = outer.options;
        long cap = Math.min(limits.bytes(), options.heap().maxBytes()) + OVERHEAD_BYTES;
        Options capped = options.withHeap(
                new HeapOptions(cap, options.heap().checked(), options.heap().stressed()));
        // A caller that is in a sandbox itself lends out no more than it has.
        BuiltinLibrary allowed = new Sandbox(library, id -> library.isPure(id) && outer.builtins.standIn(id) == id);
        try (Vm vm =
                VmFactory.create(host.host(), capped, allowed, List.of(), outer.tier() == null ? null : Jit::new)) {
            IsolatedRun run = new IsolatedRun(host, limits, vm);
            long report = run.run(code);
            run.checkHeap();
            return host.heap().retain(report);
        }
    }

    private long run(long code) {
        long wasCapped = guest.hold(Lists.create(guest.heap(), 1));
        Lists.addToFresh(guest.heap(), wasCapped, Value.ZERO);
        Thresholds thresholds = host.observer().thresholds();
        guest.observer().thresholds().set(thresholds.zero(), thresholds.small(), thresholds.lowEntropy());
        long function;
        try {
            function = guest.hold(Value.isString(code) ? compile(code) : load(Descriptor.read(code), wasCapped));
        } catch (SyntaxException e) {
            return refusal(new Failure(ErrorKind.PARSE.label(), e.getMessage(), e.line()));
        } catch (InvalidChunk e) {
            return invalid(e.reason());
        } catch (HeapCopier.Refused e) {
            return invalid(
                    e.isCallable ? "a constant holds a function" : "the constants are too many, too deep or cyclic");
        } catch (ScriptError e) {
            return refusal(Failure.of(sandboxLimits.review(e)));
        }
        // In bytecode it is the last back edge of the budget that raises, and not the one after it.
        execute(function, limits.iterations() - (Value.isString(code) ? 0 : 1));
        Raised denied = sandboxLimits.refusal();
        if (denied != null) {
            failure = Failure.of(denied);
        } else if (failure == null && Lists.get(wasCapped, 0) != Value.ZERO) {
            failure = Failure.ofSandbox(
                    "loop budget exhausted (max_iterations=" + limits.iterations() + "): partial run");
        }
        return report();
    }

    private long compile(long text) {
        long needed = COMPILER_BYTES + COMPILER_BYTES_PER_BYTE * Strings.length(text);
        long allowed = Math.min(limits.bytes(), vm.options.heap().maxBytes());
        if (needed > allowed) {
            throw sandboxLimits.refuse("sandbox memory budget exceeded: compiling the source needs " + needed
                    + " bytes, and the budget is " + allowed);
        }
        return Loader.of(vm).compileEntry(guest, Source.of("<sandbox>", Strings.text(text)));
    }

    private long load(Descriptor root, long wasCapped) {
        HeapCopier inward = new HeapCopier(guest, CONSTANT_NODES);
        Map<Long, Long> copies = new HashMap<>();
        for (Descriptor chunk : root.tree()) {
            for (long constant : chunk.constants) {
                copies.put(constant, inward.copy(constant));
            }
        }
        return Translation.translate(
                guest,
                root,
                constant -> Objects.requireNonNull(copies.get(constant)),
                new Translation.LoopCap(limits.iterations(), wasCapped));
    }

    private void execute(long function, long passes) {
        sandboxLimits.allow(passes, limits.calls(), limits.iterations() + " back-edge iterations");
        vm.space().pool.setLargestBlock(limits.bytes());
        host.interruption().await(() -> {
            host.heap().detach();
            try {
                supervise(() -> call(function));
            } finally {
                host.heap().attach();
            }
            return 0;
        });
        host.interruption().check();
    }

    /** Returns only once the work has ended, whatever happens. */
    private void supervise(Runnable work) {
        CompletableFuture<Void> done = CompletableFuture.runAsync(work, task -> {
            Thread thread = new Thread(null, task, "eigenscript-sandbox", VmThread.JAVA_STACK_BYTES);
            thread.setDaemon(true);
            thread.start();
        });
        try {
            done.get((long) (limits.seconds() * 1e9), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            sandboxLimits.stop("sandbox time budget exceeded (" + NumberText.of(limits.seconds()) + " seconds)");
        } catch (InterruptedException | ExecutionException e) {
            sandboxLimits.stop("interrupted");
        }
        try {
            done.join();
        } catch (CompletionException e) {
            // A script's errors are reported in the result, so this is a fault of the runtime's.
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException fault ? fault : e;
        }
    }

    private void call(long function) {
        guest.heap().claim();
        try {
            result = guest.hold(guest.call(function, Value.NULL));
        } catch (ScriptError e) {
            Raised error = Raised.of(e);
            failure = error.carriesValue() ? thrown(error) : Failure.of(error);
        }
    }

    private Failure thrown(Raised error) {
        try {
            return new Failure("user", ValueText.of(guest, guest.hold(guest.caughtValue(error))), error.line());
        } catch (ScriptError tooLarge) {
            return Failure.of(tooLarge);
        }
    }

    /** The report on a chunk that never ran; the host holds it. */
    private long refusal(Failure reason) {
        long report = host.hold(Dicts.create(host.heap()));
        Dicts.putField(host.heap(), report, "ok", Value.FALSE);
        addError(report, reason);
        return report;
    }

    /** Programs compare the message, so the reason has a field of its own. */
    private long invalid(String reason) {
        Heap heap = host.heap();
        long report = refusal(Failure.of(ScriptError.value(InvalidChunk.SUMMARY)));
        Dicts.putField(heap, Dicts.get(heap, report, "error"), "reason", Strings.of(heap, reason));
        return report;
    }

    private long report() {
        Heap heap = host.heap();
        Failure reason = failure;
        long copy = Value.UNBOUND;
        try {
            copy = new HeapCopier(host, RESULT_NODES).copy(result);
        } catch (HeapCopier.Refused e) {
            String why = e.isCallable
                    ? "sandbox result contains a callable; functions cannot cross the sandbox boundary"
                    : "sandbox result too large to scan for callables (exceeds the result node/depth budget);"
                            + " refusing to cross the boundary";
            reason = reason == null ? Failure.ofSandbox(why) : reason;
        }
        long report = host.hold(Dicts.create(heap));
        if (reason != null) {
            addError(report, reason);
        }
        Dicts.putField(heap, report, "ok", Value.of(reason == null));
        if (copy != Value.UNBOUND) {
            Dicts.putField(heap, report, "result", heap.retain(copy));
        }
        return report;
    }

    private void addError(long report, Failure reason) {
        Heap heap = host.heap();
        long error = host.hold(Dicts.create(heap));
        Dicts.putField(heap, error, "kind", Strings.intern(heap, reason.kind()));
        Dicts.putField(heap, error, "message", Strings.of(heap, reason.message()));
        Dicts.putField(heap, error, "line", Value.of(reason.line()));
        Dicts.putField(heap, report, "error", heap.retain(error));
    }

    private void checkHeap() {
        if (vm.options.heap().checked() && !guest.heap().mayHaveLeaked()) {
            Census leaked = vm.tearDown();
            if (leaked.totalBytes() > 0) {
                throw new HeapFault("a sandbox leaked " + leaked);
            }
        }
    }
}
