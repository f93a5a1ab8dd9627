package org.eigenscript.vm.runtime;

import org.eigenscript.bytecode.Meters;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Namespaces;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.heap.values.OutOfMemory;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.errors.Raised;
import org.jspecify.annotations.Nullable;

/** The budgets of a VM that is a sandbox, and the record of what it has refused since they were last renewed. */
public final class SandboxLimits {
    /** More steps than any run takes. A meter is a script number, so it counts exactly only below 2^53. */
    public static final long UNLIMITED = 1L << 52;

    private final Vm vm;
    private final Heap heap;
    private final Meters meters;

    /** Owns the meters. No code can look a name up in it. */
    private final long namespace;

    private volatile @Nullable Raised refusal;
    private volatile boolean isSpent;
    private String passes = "";
    private long calls;
    private boolean hasModules;
    private boolean loadsAnyFile;

    SandboxLimits(Vm vm, Heap heap) {
        this.vm = vm;
        this.heap = heap;
        heap.space().makeSandbox();
        namespace = vm.roots.put(heap, RootKind.SANDBOX_METERS, RootTable.ONLY, Namespaces.create(heap, Value.NULL));
        meters = new Meters(meter("passes"), meter("calls"));
        allow(UNLIMITED, UNLIMITED);
    }

    private long meter(String name) {
        long key = Strings.intern(heap, name);
        long cell = Namespaces.cell(heap, namespace, key);
        heap.release(key);
        while (!Cells.isMutable(cell)) {
            Cells.countWrite(cell, 0);
        }
        return cell;
    }

    public Meters meters() {
        return meters;
    }

    /** Before any code runs, lets it have the standard modules. They get no builtin that it lacks. */
    public void allowModules(boolean andLoadingAnyFile) {
        hasModules = true;
        loadsAnyFile = andLoadingAnyFile;
    }

    public boolean hasModules() {
        return hasModules;
    }

    /** Whether {@code load_file} may look on the disk. */
    public boolean loadsAnyFile() {
        return loadsAnyFile;
    }

    /** Starts a run with new budgets of loop passes and of calls to script functions. No code may be running. */
    public void allow(long maxPasses, long maxCalls) {
        allow(maxPasses, maxCalls, maxPasses + " iterations");
    }

    /** The same, with the words in which an error gives the budget of passes. */
    public void allow(long maxPasses, long maxCalls, String passesInWords) {
        passes = passesInWords;
        calls = Math.min(maxCalls, UNLIMITED);
        Cells.set(heap, meters.passes(), Value.of((double) Math.min(maxPasses, UNLIMITED)));
        Cells.set(heap, meters.calls(), Value.of((double) calls));
        refusal = null;
        isSpent = false;
        vm.space().setStop(null);
    }

    /** Ends the run with a {@code sandbox} error, soon. Any thread may ask, and it holds until {@link #allow}. */
    public void stop(String message) {
        isSpent = true;
        vm.space().setStop(new ScriptError(ErrorKind.SANDBOX, message));
        for (VmThread thread : vm.threads()) {
            thread.heap().requestSafepoint();
        }
    }

    /** The error for something that the sandbox denies. A script can catch it, but the record stays. */
    public ScriptError refuse(String message) {
        Raised error = new Raised(ErrorKind.SANDBOX, message, false);
        if (refusal == null) {
            refusal = error;
        }
        return error;
    }

    /** The run's first refusal. */
    public @Nullable Raised refusal() {
        return refusal;
    }

    public ScriptError overdrawn(long meter) {
        isSpent = true;
        return refuse(
                meter == meters.passes()
                        ? "sandbox loop budget exceeded (" + passes + ")"
                        : "sandbox call budget exceeded (" + calls + " calls)");
    }

    /** What an error becomes on its way up. A handler that took a lack of memory could go on to ask for more. */
    public ScriptError review(ScriptError error) {
        if (!(error instanceof OutOfMemory)) {
            return error;
        }
        isSpent = true;
        return refuse("sandbox memory budget exceeded");
    }

    /** Whether a budget has run out, so that no handler may run. */
    boolean isSpent() {
        return isSpent;
    }
}
