package org.eigenscript.vm.hosting;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.eigenscript.bytecode.Event;
import org.eigenscript.compiler.Unit;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Namespaces;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.gc.Census;
import org.eigenscript.heap.memory.HeapFault;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.vm.errors.Exit;
import org.eigenscript.vm.modules.KeptCode;
import org.eigenscript.vm.modules.Loader;
import org.eigenscript.vm.ops.ValueText;
import org.eigenscript.vm.runtime.CellVariables;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/**
 * Runs one script again and again in a VM of its own. Each run finds the VM as if it were new, except that the script and
 * the files that it loads stay compiled, machine code included.
 *
 * <p>Any one thread at a time may use it. Only {@link #stop} and {@link #isFarOverItsCap} may be called during a run.
 */
public final class ReusableVm implements AutoCloseable {

    private final Vm vm;
    private final VmThread main;
    private final Heap heap;
    private final Embedding outside;
    private final Source source;
    private final Consumer<String> log;
    private final KeptCode kept;
    private final String directory;
    private @Nullable Unit unit;
    private volatile boolean isStopped;

    /** False from the start of a run until the VM has been put back. */
    private boolean isClean = true;

    /** Takes over a new VM. The script finds modules where another VM's program does. */
    public ReusableVm(Vm vm, Source source, Vm program, Consumer<String> log) {
        this.log = log;
        this.vm = vm;
        this.source = source;
        main = vm.mainThread();
        heap = main.heap();
        kept = new KeptCode(vm.roots);
        directory = vm.host.workingDirectory();
        outside = new Embedding(vm, List.of(), false);
        Loader.of(vm).finder.followScriptOf(Loader.of(program).finder);
        Loader.of(vm).kept = kept;
    }

    /** The text of the last statement's value, once the script's threads have ended; or null, with the cause in the log. */
    public @Nullable String run() {
        heap.claim();
        isClean = false;
        String text = evaluate();
        main.tearDown();
        if (vm.workers != null) {
            if (text == null) {
                vm.endWorkers();
            }
            vm.workers.shutDown(main);
            if (text != null && vm.hasExited()) {
                logExit(vm.exitStatus());
                return null;
            }
            if (text == null) {
                return null;
            }
            vm.workers = null;
            // Reporting a worker's failure may have left values with this thread.
            main.tearDown();
        }
        if (!isStopped) {
            reset();
            isClean = true;
        }
        return text;
    }

    private @Nullable String evaluate() {
        try {
            if (unit == null) {
                unit = Loader.of(vm).parseScript(source);
            }
            long value = main.hold(Loader.of(vm).runScript(main, unit));
            // A script with no call or loop reaches no safepoint of its own.
            outside.poll(main);
            return Value.isString(value) ? Strings.text(value) : ValueText.of(main, value);
        } catch (SyntaxException e) {
            log.accept("In " + source.name() + ": " + e.report());
        } catch (ScriptError e) {
            log.accept(outside.failure(main, e).report());
        } catch (Exit e) {
            logExit(e.status());
        }
        return null;
    }

    private void logExit(int status) {
        log.accept(source.name() + " called exit with status " + status + "\n");
    }

    private void reset() {
        if (vm.space().isThreaded()) {
            vm.endThreads(main);
        }
        vm.forgetRun();

        resetVariables(vm.globals, true);
        kept.forEachNamespace(module -> {
            resetVariables(module, false);
            resetVariables(Namespaces.builtinsOf(module), true);
        });
        vm.thresholds.reset();
        main.mathFlags().clear();
        main.lentLoopTotal = Value.ZERO;
        main.lastCaught = null;
        try {
            if (!vm.host.workingDirectory().equals(directory)) {
                vm.host.changeDirectory(directory);
            }
        } catch (IOException gone) {
            isStopped = true;
        }
    }

    private void resetVariables(long namespace, boolean isAmongBuiltins) {
        long cells = Namespaces.cells(namespace);
        for (int position = 0; position < Dicts.end(cells); position++) {
            long cell = Dicts.valueAt(cells, position);
            if (Value.isHeap(cell) && Cells.value(cell) != Value.UNBOUND) {
                resetVariable(cell, isAmongBuiltins);
            }
        }
    }

    private void resetVariable(long cell, boolean isAmongBuiltins) {
        boolean wasObserved = Cells.trajectory(cell) != Value.NULL;
        if (wasObserved) {
            Cells.setTrajectory(heap, cell, Value.NULL);
        }
        if (!Cells.isTransient(cell)) {
            long builtin = isAmongBuiltins ? outside.initialValue(Strings.text(Cells.name(cell))) : Value.UNBOUND;
            if (builtin != Value.UNBOUND) {
                // One that the script leaves alone stays a constant.
                if (Cells.value(cell) != builtin) {
                    CellVariables.bind(main, cell, builtin);
                }
                if (wasObserved) {
                    CellVariables.observe(main, cell, Event.BIND);
                }
                return;
            }
            // All code so far counts on the variable staying bound. This happens once for each variable.
            vm.discardCode(main);
        }
        Cells.unbind(heap, cell);
    }

    /** Whether it can run again. If not, it can only be closed. */
    public boolean isReusable() {
        return isClean
                && !isStopped
                && !kept.isOutdated()
                && vm.space().pool.bytes() <= vm.options.heap().maxBytes();
    }

    /** A script can catch its lack of memory, and go on asking for more. */
    public boolean isFarOverItsCap() {
        return vm.space().pool.bytes() / 2 > vm.options.heap().maxBytes();
    }

    /** Ends the run soon, past every handler, and with it the VM's use. */
    public void stop() {
        isStopped = true;
        outside.stop();
        vm.endWorkers();
    }

    /** With a checked heap, a leak throws {@link HeapFault}. */
    @Override
    public void close() {
        heap.claim();
        try (Vm ended = vm) {
            if (ended.options.heap().checked()) {
                outside.resume();

                Census leaked = ended.tearDown();
                if (leaked.totalBytes() > 0) {
                    throw new HeapFault(source.name() + " leaked " + leaked);
                }
            }
        }
    }
}
