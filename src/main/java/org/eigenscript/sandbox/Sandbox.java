package org.eigenscript.sandbox;

import java.util.function.IntPredicate;
import org.eigenscript.heap.Heap;
import org.eigenscript.vm.library.BuiltinLibrary;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.runtime.VmThread;

/**
 * A library of builtins that denies by default, and makes a sandbox of any VM that is built on it.
 *
 * {@snippet :
 * Vm vm = VmFactory.create(host, options, new Sandbox(new BuiltinTable()), List.of(), Jit::new);
 * vm.confinement().allow(1_000_000, 1_000_000); // before each run: loop passes and calls
 * }
 *
 * <p>The unit of isolation is the whole VM, so the code has no variable, heap object, history or module of anyone
 * else's within reach, whether it arrives as source or as bytecode.
 *
 * <ul>
 *   <li>A builtin that is not allowed keeps its name, and raises {@code sandbox} when it is called. So does
 *       {@code import}, unless {@code SandboxLimits.allowModules} lets it have the standard modules. No file is read ahead of time.
 *   <li>Loop passes and calls draw on the budgets of the {@code SandboxLimits}, in machine code too.
 *   <li>The memory budget is the heap's cap in the VM's options. It covers stacks and code.
 *   <li>No {@code catch} takes the error of a budget.
 *   <li>Budgets count steps, and a step over large values is slow. To bound time, call {@code SandboxLimits.stop} from
 *       another thread: it ends the pure builtins that can run long as well.
 * </ul>
 *
 * <p>This must be the outermost library: to add builtins, add them to the one that it wraps.
 */
public final class Sandbox implements BuiltinLibrary {
    private final BuiltinLibrary library;
    private final boolean[] allowed;

    /** The id of one more builtin, which only raises. */
    private final int blocked;

    /** Allows the builtins whose declarations say that they are pure. */
    public Sandbox(BuiltinLibrary library) {
        this(library, library::isPure);
    }

    /** Allows the builtins whose ids pass a test, pure or not. */
    public Sandbox(BuiltinLibrary library, IntPredicate isAllowed) {
        this.library = library;
        blocked = library.count();
        allowed = new boolean[blocked];
        for (int id = 0; id < allowed.length; id++) {
            allowed[id] = isAllowed.test(id);
        }
    }

    @Override
    public boolean isSandbox() {
        return true;
    }

    /** Both compilers open-code calls of the builtins that they know, so a denied one must not even be a value. */
    @Override
    public int standIn(int id) {
        return id == blocked || allowed[id] ? id : blocked;
    }

    @Override
    public BuiltinLibrary declared() {
        return library.declared();
    }

    @Override
    public int count() {
        return blocked + 1;
    }

    @Override
    public String name(int id) {
        return id == blocked ? "_blocked" : library.name(id);
    }

    @Override
    public boolean onlyReads(int id) {
        return id == blocked || library.onlyReads(id);
    }

    @Override
    public boolean callsBack(int id) {
        return id != blocked && library.callsBack(id);
    }

    @Override
    public boolean isPure(int id) {
        return id != blocked && library.isPure(id);
    }

    @Override
    public long call(Caller caller, int id, long arguments, int count) {
        Heap heap = caller.heap();
        if (id == blocked || !allowed[id]) {
            throw VmThread.of(caller).vm().sandboxLimits().refuse("blocked in sandbox");
        }
        heap.checkStop();
        // A builtin can make any number of small objects between two safepoints.
        boolean stopped = heap.setStopsInAllocation(!library.callsBack(id));
        try {
            return library.call(caller, id, arguments, count);
        } finally {
            heap.setStopsInAllocation(stopped);
        }
    }
}
