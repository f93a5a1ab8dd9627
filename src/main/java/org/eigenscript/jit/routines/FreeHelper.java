package org.eigenscript.jit.routines;

import java.util.Iterator;
import java.util.List;
import org.eigenscript.heap.Edge;
import org.eigenscript.heap.EdgeTable;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.heap.alloc.Page;
import org.eigenscript.heap.alloc.SizeClasses;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.NativeContext;
import org.eigenscript.jit.lower.HeapLowering;

/**
 * The destructor in machine code, generated from the edge table. Like the one in {@link Heap}, it keeps the dead on a list
 * threaded through themselves. What only Java can do, it leaves on {@link Context#DOOMED}.
 */
final class FreeHelper {
    /** It uses the first so many general registers, and for a lone leaf only the first four. */
    static final int REGISTERS = 8;

    private static final int LEAF_REGISTERS = 4;

    final int child;
    final int a;
    final int b;
    final int object;
    final int value;
    final int pending;
    final RowCode rows;

    private final Emitter out;
    private final boolean poisons;
    private final boolean testsCounts;
    private final int slot;
    private final int next;
    private final int doom;

    FreeHelper(Emitter out, boolean poisons, boolean testsCounts) {
        this.out = out;
        this.poisons = poisons;
        this.testsCounts = testsCounts;
        Iterator<Integer> registers = out.registers.general().iterator();
        child = registers.next();
        a = registers.next();
        b = registers.next();
        object = registers.next();
        value = registers.next();
        pending = registers.next();
        slot = registers.next();
        rows = new RowCode(out, object, slot, registers.next());
        next = out.newLabel();
        doom = out.newLabel();
    }

    /** The helper that destroys one value. */
    void write() {
        BorrowedRegisters helper = new BorrowedRegisters(out);
        int other = out.newLabel();
        // Most values that die are strings, which need neither the list nor its registers.
        helper.borrowUpTo(LEAF_REGISTERS);
        out.address(object, out.load(child, out.inContext(NativeContext.FIRST_ARGUMENT)));
        out.jumpIfImmediate(child, Condition.ABOVE_EQUAL, firstWithRows(), other);
        jumpUnlessOurs(object, true, other);
        free(object);
        helper.leave();
        out.label(other);
        helper.borrowUpTo(REGISTERS);
        out.constant(pending, Value.NULL);
        out.unary(LowOp.MOVE, a, object);
        addChildToPending();
        destroyPending();
        helper.leave();
    }

    /** Destroys the values on the list that starts in {@link #pending}, and all that dies with them. */
    void destroyPending() {
        int done = out.newLabel();
        int leaf = out.newLabel();
        out.label(next);
        out.jumpIfImmediate(pending, Condition.EQUAL, Value.NULL, done);
        out.address(object, out.unary(LowOp.MOVE, value, pending));
        out.jumpIfImmediate(value, Condition.BELOW, firstWithRows(), leaf);
        out.load(pending, Emitter.at(object, 0));
        rows.eachKind(value, kind -> !EdgeTable.isLeaf(kind) && !EdgeTable.hasPeer(kind), this::destroy);
        out.label(doom);
        addToDoomed(0);

        int doomLeaf = out.newLabel();
        out.label(leaf);
        out.load(pending, Emitter.at(object, Header.NEXT_FREE));
        jumpUnlessOurs(object, true, doomLeaf);
        free(object);
        out.jump(next);
        out.label(doomLeaf);
        addToDoomed(Header.NEXT_FREE);
        out.label(done);
    }

    private void destroy(List<Edge> edges) {
        jumpUnlessOurs(object, false, doom);

        rows.eachSlot(edges, this::drop);
        for (Edge edge : edges) {
            if (edge.place() == Edge.Place.STORAGE) {
                addStorageToPending(edge);
            }
        }
        free(object);
        out.jump(next);
    }

    /** Leaves come first among the kinds, so one comparison tells them from the rest. */
    private static long firstWithRows() {
        int code = 0;
        while (EdgeTable.isLeaf(Kind.ofCode(code))) {
            code++;
        }
        return Value.pointer(Kind.ofCode(code), 0);
    }

    private void addToDoomed(int link) {
        out.store(Emitter.at(object, link), out.load(a, out.inContext(Context.DOOMED)));
        out.store(out.inContext(Context.DOOMED), value);
        out.jump(next);
    }

    /** The child's address is in {@code a}. A leaf keeps its header, which says whether it is large. */
    private void addChildToPending() {
        int isLeaf = out.newLabel();
        int linked = out.newLabel();
        out.jumpIfImmediate(child, Condition.BELOW, firstWithRows(), isLeaf);
        out.store(Emitter.at(a, 0), pending);
        out.jump(linked);
        out.label(isLeaf);
        out.store(Emitter.at(a, Header.NEXT_FREE), pending);
        out.label(linked);
        out.unary(LowOp.MOVE, pending, child);
    }

    /** A row that has a block of its own leaves it to be freed as any other leaf is. */
    private void addStorageToPending(Edge edge) {
        int inTail = out.newLabel();
        out.load(slot, Emitter.at(object, edge.offset()));
        out.jumpIf(slot, Condition.EQUAL, out.immediate(LowOp.ADD, a, object, edge.tailOffset()), inTail);
        out.store(Emitter.at(slot, Header.NEXT_FREE - Header.SIZE), pending);
        out.immediate(LowOp.ADD, pending, slot, Value.pointer(Kind.STORAGE, 0) - Header.SIZE);
        out.label(inTail);
    }

    private void drop(Emitter.Address place) {
        int dropped = out.newLabel();
        int last = out.newLabel();
        out.jumpIfImmediate(out.load(child, place), Condition.BELOW, Value.FIRST_HEAP, dropped);
        Emitter.Address counter = Emitter.at(out.address(a, child), Header.COUNT);
        if (testsCounts) {
            int unusual = out.newLabel();
            out.jumpIfImmediate(out.load(b, Integer.BYTES, counter), Condition.EQUAL, 1, last);
            out.jumpIfImmediate(b, Condition.LESS, 1, unusual);
            out.store(Integer.BYTES, counter, out.immediate(LowOp.SUBTRACT, b, b, 1));
            out.jump(dropped);
            out.label(unusual);
            HeapLowering.countShared(out, a, b, child, -1, doom);
        } else {
            out.access(LowOp.DECREMENT_JUMP_IF_ZERO, Integer.BYTES, counter).label = last;
        }
        out.jump(dropped);
        out.label(last);
        addChildToPending();
        out.label(dropped);
        if (testsCounts) {
            // Java may have to finish this object, and must not drop the slot again.
            out.storeImmediate(Long.BYTES, place, Value.NULL);
        }
    }

    /** A large block goes back to the system, and one of another thread's pages goes to that thread. */
    private void jumpUnlessOurs(int block, boolean mayBeLarge, int target) {
        if (mayBeLarge) {
            out.jumpIfImmediate(
                    out.load(a, 1, Emitter.at(block, Header.SIZE_CLASS)), Condition.EQUAL, SizeClasses.LARGE, target);
        }
        out.load(a, Emitter.at(out.immediate(LowOp.AND, a, block, Page.MASK), Page.OWNER));
        out.jumpIf(a, Condition.NOT_EQUAL, out.registers.context(), target);
    }

    private void free(int block) {
        int done = out.newLabel();
        int page = out.immediate(LowOp.AND, a, block, Page.MASK);
        if (poisons) {
            int poison = out.newLabel();
            out.immediate(LowOp.SHIFT_RIGHT, b, out.load(b, Integer.BYTES, Emitter.at(page, Page.BLOCK_BYTES)), 3);
            out.label(poison);
            out.storeImmediate(Long.BYTES, new Emitter.Address(block, b, -Long.BYTES), (byte) Heap.POISON);
            out.jumpIfImmediate(out.immediate(LowOp.SUBTRACT, b, b, 1), Condition.GREATER, 1, poison);
        }
        out.storeImmediate(Long.BYTES, Emitter.at(block, 0), 0);
        out.store(Emitter.at(block, Header.NEXT_FREE), out.load(b, Emitter.at(page, Page.FREE)));
        out.store(Emitter.at(page, Page.FREE), block);
        Emitter.Address countdown = Emitter.at(page, Page.COUNTDOWN);
        out.store(Integer.BYTES, countdown, out.immediate(LowOp.SUBTRACT, b, out.load(b, Integer.BYTES, countdown), 1));
        out.jumpIfImmediate(b, Condition.NOT_EQUAL, 0, done);
        out.store(Emitter.at(page, Page.NEXT_REUSABLE), out.load(b, out.inContext(Context.REUSABLE_PAGES)));
        out.store(out.inContext(Context.REUSABLE_PAGES), page);
        out.label(done);
    }
}
