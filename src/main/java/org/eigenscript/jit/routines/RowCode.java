package org.eigenscript.jit.routines;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.eigenscript.heap.Edge;
import org.eigenscript.heap.EdgeTable;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.LowOp;

/** Emits the passes over an object's slots that the rows of the edge table describe. */
final class RowCode {
    private final Emitter out;
    private final EdgeTable table = EdgeTable.complete();
    private final int object;
    private final int slot;
    private final int left;

    /** The object's address is in the first register. A pass over a run uses up the other two. */
    RowCode(Emitter out, int object, int slot, int left) {
        this.out = out;
        this.object = object;
        this.slot = slot;
        this.left = left;
    }

    /** Emits an arm for each of some kinds, given its rows. An arm must end in a jump; any other kind goes on. */
    void eachKind(int value, Predicate<Kind> isWanted, Consumer<List<Edge>> arm) {
        out.tag(slot, value);
        // Cyclic kinds are the common ones, so they are tried first.
        List<Kind> kinds = new ArrayList<>(List.of(Kind.values()));
        Collections.rotate(kinds, -Kind.FIRST_CYCLIC.code());
        for (Kind kind : kinds) {
            if (isWanted.test(kind)) {
                int other = out.newLabel();
                out.jumpIfImmediate(slot, Condition.NOT_EQUAL, Value.tagOf(kind), other);
                arm.accept(table.rowsOf(kind));
                out.label(other);
            }
        }
    }

    void eachSlot(List<Edge> rows, Consumer<Emitter.Address> action) {
        for (Edge edge : rows) {
            if (edge.place() == Edge.Place.FIELD) {
                action.accept(Emitter.at(object, edge.offset()));
            } else {
                eachSlotOfRun(edge, action);
            }
        }
    }

    private void eachSlotOfRun(Edge edge, Consumer<Emitter.Address> action) {
        int loop = out.newLabel();
        int finished = out.newLabel();
        if (edge.place() == Edge.Place.STORAGE) {
            out.load(slot, Emitter.at(object, edge.offset()));
        } else {
            out.immediate(LowOp.ADD, slot, object, edge.offset());
        }
        out.jumpIfImmediate(length(edge), Condition.EQUAL, 0, finished);
        out.label(loop);
        action.accept(new Emitter.Address(slot, left, -Long.BYTES));
        out.jumpIfImmediate(out.immediate(LowOp.SUBTRACT, left, left, 1), Condition.NOT_EQUAL, 0, loop);
        out.label(finished);
    }

    /** The length of a row that is a run. */
    int length(Edge edge) {
        return out.load(left, Integer.BYTES, Emitter.at(object, edge.countOffset()));
    }
}
