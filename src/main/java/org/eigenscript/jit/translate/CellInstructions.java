package org.eigenscript.jit.translate;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Namespaces;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Alias;
import org.eigenscript.jit.ir.Block;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.Rep;
import org.jspecify.annotations.Nullable;

/** Globals and module variables. A cell that has been written at most once is a constant until it is written again. */
final class CellInstructions {
    /** A module's code finds a global in the third cell that it tries. */
    private static final int CELLS_TRIED = 3;

    private static final int MAX_REBINDINGS = 2;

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
            return lookUp(op, operand);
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
        if (!Cells.isMutable(cell) && (op != Op.GET_CELL || staysConstant(value))) {
            return op == Op.GET_CELL && frame.finish(graph.value(assume(cell, value)));
        }
        Node object = graph.word(Value.address(cell));
        GraphBuilder.Place place = out.field(object, Cells.VALUE, out.alias.cell(cell));
        if (op == Op.GET_CELL) {
            return frame.finish(frame.checks.result(out.loadValue(place)));
        }
        return store(op, object, place);
    }

    /** A program that keeps rewriting its globals would otherwise have this code compiled once for each. */
    private boolean staysConstant(long value) {
        return Value.isCallable(value) || graph.root.feedback.rebindings < MAX_REBINDINGS;
    }

    /** For a variable that is bound in the cell that lookup starts from, or in a constant one. */
    boolean trajectory() {
        Node operand = frame.operand(2);
        long cell = operand.isConstant() ? resolve(operand.immediate) : Value.NULL;
        Node object = cell == Value.NULL ? out.address(operand) : graph.word(Value.address(cell));
        Node value = out.loadValue(out.field(object, Cells.VALUE, Alias.CELLS));
        frame.checks.guard(Comparison.ofWords(Condition.NOT_EQUAL, value, graph.value(Value.UNBOUND)));
        return frame.finish(out.loadValue(out.field(object, Cells.TRAJECTORY, Alias.TRAJECTORIES)));
    }

    /** Java makes a cell that the namespace does not have yet. */
    boolean find() {
        Node namespace = out.address(frame.operand(2));
        Node cells = out.address(out.loadValue(out.field(namespace, Namespaces.CELLS, Alias.DICT)));
        return !out.isThreaded() && frame.dicts.findOrMake(cells, frame.operand(3), Op.FIND_CELL);
    }

    /** Records the write that has just been made, if the cell is one of the chunk's constants. */
    boolean observe() {
        Node operand = frame.operand(1);
        long cell = operand.isConstant() ? resolve(operand.immediate) : Value.NULL;
        if (frame.handler == null && cell == Value.NULL) {
            return false;
        }
        Node object = frame.handler == null ? graph.word(Value.address(cell)) : out.address(operand);
        Node value = out.loadValue(
                out.field(object, Cells.VALUE, frame.handler == null ? out.alias.cell(cell) : Alias.CELLS));
        return new ObserverInstructions(frame).record(object, value);
    }

    /** For a cell that is known only as the code runs. A first or a second write is left to Java, which counts those. */
    private boolean lookUp(Op op, Node first) {
        int stored = op == Op.SET_CELL ? 2 : 3;
        if (!op.hasResult() && !frame.stores.canOverwrite(stored)) {
            return false;
        }
        Node[] saved = frame.save();
        List<@Nullable Block> others = new ArrayList<>();
        Node cell = first;
        for (int left = op == Op.SET_CELL ? 1 : CELLS_TRIED; left > 0; left--) {
            Node object = out.address(cell);
            GraphBuilder.Place place = branched(object, Cells.VALUE, Alias.CELLS);
            Node value = out.loadValue(place);
            Block unbound = out.branch(Comparison.ofWords(Condition.NOT_EQUAL, value, graph.value(Value.UNBOUND)));
            if (op.hasResult()) {
                frame.finishArm(op == Op.IS_BOUND ? graph.value(Value.TRUE) : frame.checks.result(value));
            } else {
                Node writes = out.load(Rep.RAW, 1, branched(object, Cells.WRITES, Alias.CELLS));
                others.add(out.branch(Comparison.ofWords(Condition.EQUAL, writes, graph.word(Cells.MANY))));
                frame.stores.overwrite(object, place, stored);
                frame.finishArm(graph.none());
            }
            frame.startArm(unbound, saved);
            if (left > 1) {
                cell = out.loadValue(branched(object, Cells.PARENT, Alias.CELLS));
                others.add(out.branch(Comparison.ofWords(Condition.NOT_EQUAL, cell, graph.value(Value.NULL))));
            }
        }
        frame.finishArm(frame.runtime(op));
        for (Block other : others) {
            if (frame.startArm(other, saved)) {
                frame.finishArm(frame.runtime(op));
            }
        }
        return true;
    }

    private GraphBuilder.Place branched(Node cell, int offset, long alias) {
        return new GraphBuilder.Place(cell, graph.none(), offset, alias, out.byBranch());
    }

    /** A field of a module's dict, once a guard has shown that it is this cell. The cell has been bound. */
    boolean field(long cell, boolean stores) {
        long value = Cells.value(cell);
        java.lang.invoke.VarHandle.loadLoadFence();
        boolean isTransient = Cells.isTransient(cell);
        if (!isTransient && !Cells.isMutable(cell)) {
            return !stores && frame.finish(graph.value(assume(cell, value)));
        }
        Node object = graph.word(Value.address(cell));
        GraphBuilder.Place place = out.field(object, Cells.VALUE, out.alias.cell(cell));
        Node loaded = out.loadValue(place);
        if (isTransient) {
            frame.checks.guard(Comparison.ofWords(Condition.NOT_EQUAL, loaded, graph.value(Value.UNBOUND)));
        }
        return stores ? store(Op.SET_FIELD, object, place) : frame.finish(frame.checks.result(loaded));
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
