package org.eigenscript.vm.hosting;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.eigenscript.bytecode.Event;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Namespaces;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.Source;
import org.eigenscript.vm.errors.Raised;
import org.eigenscript.vm.modules.Loader;
import org.eigenscript.vm.ops.ValueText;
import org.eigenscript.vm.runtime.CellVariables;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/**
 * What a Java application does to a VM from outside its scripts: it compiles texts, calls functions, and reads and writes
 * globals. Every value that a method returns is held until the enclosing {@link #holding} ends.
 */
public final class Embedding {

    /**
     * An error that nothing caught, in byte strings.
     *
     * @param thrown the script's own value, held, or {@link Value#UNBOUND}
     */
    public record Failure(
            ErrorKind kind,
            String message,
            long thrown,
            List<Raised.Frame> trace,
            String report,
            @Nullable Throwable cause) {}

    private static final int MAX_FRAMES = 1024;

    private final Vm vm;
    private final VmThread main;

    public Embedding(Vm vm, List<String> modulePath, boolean observesGlobals) {
        this.vm = vm;
        main = vm.mainThread();
        main.interruption.expect();
        Loader.of(vm).finder.addToModulePath(modulePath);
        if (observesGlobals) {
            vm.needs().expectUnknownCode();
        }
    }

    /** Attaches a thread that was idle, does some work, and releases what that has held. */
    public <T> T holding(VmThread thread, Supplier<T> work) {
        thread.heap().attach();
        int held = thread.heldCount();
        try {
            return work.get();
        } finally {
            thread.releaseHeld(held);
            thread.heap().detach();
        }
    }

    /** The same for a thread that waits in the application's code, which is now calling back. */
    public <T> T reenter(VmThread thread, Supplier<T> work) {
        return thread.interruption.outsideWait(() -> holding(thread, work));
    }

    /** A function that runs a text in the globals and ignores its argument. */
    public long compile(VmThread thread, Source source) {
        return thread.hold(Loader.of(vm).compileEntry(thread, source));
    }

    public long call(VmThread thread, long callee, long... arguments) {
        poll(thread);
        return thread.hold(thread.callFromOutside(callee, arguments));
    }

    /** Notices an interrupt and a heap over its cap, which code without calls or loops never would. */
    public void poll(VmThread thread) {
        if (thread.heap().isSafepointRequested()) {
            thread.safepoint();
        }
    }

    private long cell(VmThread thread, String name) {
        Heap heap = thread.heap();
        Loader.of(vm).mention(thread, name);
        return thread.hold(heap.retain(Namespaces.cell(heap, vm.globals, thread.hold(Strings.intern(heap, name)))));
    }

    /** {@link Value#UNBOUND} if there is none. */
    public long global(VmThread thread, String name) {
        return thread.hold(thread.heap().retain(Cells.value(cell(thread, name))));
    }

    /** Does what a script's assignment would, so the observer and the history see it. */
    public void assign(VmThread thread, String name, long value) {
        long cell = cell(thread, name);
        CellVariables.bind(thread, cell, value);
        if (vm.needs().observesCell(name)) {
            CellVariables.observe(thread, cell, Event.ASSIGN);
        }
        thread.history().record(Cells.name(cell), value, 0, Cells.trajectory(cell), false);
    }

    /** Puts globals back as they were before anything assigned them. */
    public void unbind(VmThread thread, List<String> names) {
        if (names.isEmpty()) {
            return;
        }
        Heap heap = thread.heap();
        heap.stopOthers();
        try {
            // Machine code counts on a variable staying bound.
            vm.discardCode(thread);
            for (String name : names) {
                long key = thread.hold(Strings.intern(heap, name));
                long cell = Dicts.find(Namespaces.cells(vm.globals), key);
                if (cell != Value.UNBOUND) {
                    CellVariables.bind(thread, cell, initialValue(name));
                    Cells.setTrajectory(heap, cell, Value.NULL);
                }
            }
        } finally {
            heap.resumeOthers();
        }
    }

    long initialValue(String name) {
        long builtin = Loader.of(vm).builtin(name);
        return builtin == Value.UNBOUND ? builtin : Value.builtin(vm.builtins.standIn(Value.builtinId(builtin)));
    }

    /** Whether a script or the application has given a global its value. */
    public boolean isAssigned(VmThread thread, String name) {
        return global(thread, name) != initialValue(name);
    }

    /** The names of all such globals, oldest first. */
    public List<String> assignedNames() {
        long cells = Namespaces.cells(vm.globals);
        List<Long> bound = new ArrayList<>();
        for (int position = 0; position < Dicts.end(cells); position++) {
            long cell = Dicts.valueAt(cells, position);
            if (Value.isHeap(cell) && Cells.value(cell) != Value.UNBOUND) {
                bound.add(cell);
            }
        }
        bound.sort(Comparator.comparingInt(Cells::order));
        List<String> names = new ArrayList<>();
        for (long cell : bound) {
            String name = Strings.text(Cells.name(cell));
            if (Cells.value(cell) != initialValue(name)) {
                names.add(name);
            }
        }
        return names;
    }

    public Failure failure(VmThread thread, ScriptError cause) {
        Raised error = Raised.of(cause);
        long thrown = error.carriesValue() ? thread.hold(thread.caughtValue(error)) : Value.UNBOUND;
        String message = error.carriesValue() ? "<" + Value.typeName(thrown) + ">" : error.text();
        String details = "";
        try {
            message = error.carriesValue() ? ValueText.of(thread, thrown) : message;
            details = vm.reports.details(vm, error);
        } catch (ScriptError tooLargeOrStopped) {
            // What there is so far still names the error.
        }
        String report = (error.carriesValue() ? message : error.headline()) + "\n" + details;
        return new Failure(error.kind(), message, thrown, error.frames(MAX_FRAMES), report, error.javaCause());
    }

    /** Ends what the main thread runs, past every handler, until {@link #resume}. Any thread may ask. */
    public void stop() {
        main.interruption.force();
    }

    public void resume() {
        main.interruption.reset();
    }

    /** Ends the tasks and the spawned threads. The main thread must be attached. */
    public void shutDown() {
        vm.endWorkers();
        main.tearDown();
        if (vm.workers != null) {
            vm.workers.shutDown(main);
        }
    }
}
