package org.eigenscript.vm.hosting;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Namespaces;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.vm.diagnostics.HeapReport;
import org.eigenscript.vm.errors.Raised;
import org.eigenscript.vm.modules.Loader;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;

/**
 * Runs one text after another in a VM's globals. Variables, modules, tasks and threads live on between them, and any
 * text may ask about the steps of earlier ones. Only {@link #interrupt} may be called from another thread.
 *
 * <p>A method that runs code returns its value, owned, or {@link #FAILED} once the error is reported on stderr. It
 * lets {@code Exit} through.
 */
public final class Session {
    public static final long FAILED = Value.UNBOUND;

    private final Vm vm;
    private final VmThread thread;
    private final Heap heap;

    public Session(Vm vm) {
        this.vm = vm;
        thread = vm.mainThread();
        heap = thread.heap();
        thread.interruption.expect();
        vm.needs().expectUnknownCode();
        thread.history().armAllUnasked();
    }

    public VmThread thread() {
        return thread;
    }

    /** Runs a program's main file. Its folder is where imports look from then on. */
    public long runScript(Source source) {
        return reported(() -> Loader.of(vm).runScript(thread, source));
    }

    public long runEntry(Source source) {
        return reported(() -> Loader.of(vm).runEntry(thread, source));
    }

    /** Runs a file as {@code load_file} does. */
    public long load(String path) {
        return reported(() -> thread.loadFile(path));
    }

    private long reported(LongSupplier code) {
        int held = thread.heldCount();
        thread.interruption.reset();
        try {
            return code.getAsLong();
        } catch (SyntaxException e) {
            vm.host.console().err(e.report());
            return FAILED;
        } catch (ScriptError e) {
            Raised error = Raised.of(e);
            vm.host.console().err(thread.describe(error, thread.hold(thread.caughtValue(error))));
            return FAILED;
        } finally {
            thread.releaseHeld(held);
            thread.interruption.reset();
        }
    }

    /** Asks the running code to stop. Spawned threads run on. */
    public void interrupt() {
        thread.interruption.request();
    }

    /** Whether the code has yet to notice the last {@link #interrupt}. */
    public boolean isInterruptPending() {
        return thread.interruption.isPending();
    }

    /** The cell of each bound global, oldest first; borrowed. A builtin under its own name is left out. */
    public Map<String, Long> variables() {
        long cells = Namespaces.cells(vm.globals);
        List<Long> bound = new ArrayList<>();
        for (int position = 0; position < Dicts.end(cells); position++) {
            long cell = Dicts.valueAt(cells, position);
            if (cell != Value.NULL && Cells.value(cell) != Value.UNBOUND) {
                bound.add(cell);
            }
        }
        bound.sort(Comparator.comparingInt(Cells::order));
        Map<String, Long> variables = new LinkedHashMap<>();
        for (long cell : bound) {
            String name = Strings.text(Cells.name(cell));
            if (Cells.value(cell) != Loader.of(vm).builtin(name)) {
                variables.put(name, cell);
            }
        }
        return variables;
    }

    /** The text of {@code --heap-report}, for this moment. */
    public String heapReport() {
        return HeapReport.of(thread);
    }

    /** Waits for something outside the VM, without holding up the other threads' collections. A late interrupt starts the wait again. */
    public <T> T idle(Supplier<T> wait) {
        heap.detach();
        try {
            while (true) {
                try {
                    return wait.get();
                } catch (Raised interrupted) {
                    thread.interruption.reset();
                }
            }
        } finally {
            heap.attach();
        }
    }

    /** Looks at the heap from inside {@link #idle}. */
    public <T> T look(Supplier<T> reader) {
        heap.attach();
        try {
            return reader.get();
        } finally {
            heap.detach();
        }
    }

    /** Makes every spawned thread end at its next safepoint or wait. */
    public void stopWorkers() {
        vm.endWorkers();
    }

    /** Ends the tasks and waits for the threads. Their failures were reported as they happened. */
    public void end() {
        thread.interruption.reset();
        thread.tearDown();
        if (vm.workers != null) {
            vm.workers.shutDown(thread);
        }
    }
}
