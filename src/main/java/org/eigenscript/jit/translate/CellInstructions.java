package org.eigenscript.jit.translate;

import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.Node;

/** Globals and module variables. A cell that has been written at most once is a constant until it is written again. */
final class CellInstructions {
    private final FrameBuilder frame;
    private final GraphBuilder out;
    private final Graph graph;

    CellInstructions(FrameBuilder frame) {
        this.frame = frame;
        out = frame.out;
        graph = frame.graph;
    }

    boolean translate(Op op) {
        Node operand = frame.operand(op.hasResult() ? 2 : 1);
        if (!operand.isConstant()) {
            return false;
        }
        long cell = op == Op.SET_CELL ? operand.immediate : resolve(operand.immediate);
        if (cell != Value.NULL && Cells.isTransient(cell)) {
            return transientCell(op, cell);
        }
        if (op == Op.IS_BOUND) {
            return frame.finish(graph.value(Value.of(cell != Value.NULL)));
        }
        if (cell == Value.NULL) {
            return false;
        }
        // Read in this order: a write counts itself before it changes the value.
        long value = Cells.value(cell);
        java.lang.invoke.VarHandle.loadLoadFence();
        if (!Cells.isMutable(cell)) {
            return op == Op.GET_CELL && frame.finish(graph.value(assume(cell, value)));
        }
        Node object = graph.word(Value.address(cell));
        GraphBuilder.Place place = out.field(object, Cells.VALUE, out.alias.cell(cell));
        if (op == Op.GET_CELL) {
            return frame.finish(frame.checks.result(out.loadValue(place)));
        }
        return store(op, object, place);
    }

    /** A variable that is unbound between the runs of a script: it is expected to be bound, and a guard makes sure. */
    private boolean transientCell(Op op, long cell) {
        Node object = graph.word(Value.address(cell));
        GraphBuilder.Place place = out.field(object, Cells.VALUE, out.alias.cell(cell));
        boolean writesItAnyway = op == Op.SET_CELL
                || (op == Op.ASSIGN_CELL && frame.operand(2).isConstant() && frame.operand(2).immediate == cell);
        if (writesItAnyway && Cells.parent(cell) == Value.NULL) {
            return store(op, object, place);
        }
        // The binding of a module's variable takes a rank, which Java gives.
        if (op == Op.SET_CELL || frame.has(Feedback.GENERIC)) {
            return false;
        }
        Node value = out.loadValue(place);
        if (op == Op.GET_CELL && frame.seen(1) == Types.NUMBER) {
            return frame.finish(frame.checks.number(value));
        }
        frame.checks.guard(Comparison.ofWords(Condition.NOT_EQUAL, value, graph.value(Value.UNBOUND)));
        return op == Op.ASSIGN_CELL
                ? store(op, object, place)
                : frame.finish(op == Op.GET_CELL ? value : graph.value(Value.TRUE));
    }

    private boolean store(Op op, Node object, GraphBuilder.Place place) {
        int stored = op == Op.SET_CELL ? 2 : 3;
        if (!frame.stores.canOverwrite(stored)) {
            return false;
        }
        frame.stores.overwrite(object, place, stored);
        return frame.finish(graph.none());
    }

    /** The cell that lookup finds, or null; the code is discarded if one of those that it passes is bound later. */
    private long resolve(long start) {
        long cell = start;
        while (cell != Value.NULL && !Cells.isTransient(cell) && Cells.value(cell) == Value.UNBOUND) {
            assume(cell, Value.UNBOUND);
            cell = Cells.parent(cell);
        }
        return cell;
    }

    /** The first assumption about a cell stands, so that a write during compilation is noticed at installation. */
    private long assume(long cell, long value) {
        graph.constantCells.putIfAbsent(cell, value);
        return value;
    }
}
