package org.eigenscript.jit.translate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Shapes;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Alias;
import org.eigenscript.jit.ir.Block;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.HandlerShape;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Rep;
import org.eigenscript.jit.ir.Shortcut;

/**
 * Dicts: fields by their shapes where a site has met few, and by a probe of the hash index otherwise. A field that has always
 * been one variable of a module is compiled as that variable.
 */
final class DictInstructions {
    private static final int SITE = Op.GET_FIELD.find('S');
    private static final int POSITION = Op.GET_FIELD.immediateOperand();

    /** Of all that a dict can have under a key, only the cells in a module's dict are this high. */
    private static final long FIRST_CELL = Value.pointer(Kind.CELL, 0);

    private final FrameBuilder frame;
    private final GraphBuilder out;
    private final Graph graph;

    DictInstructions(FrameBuilder frame) {
        this.frame = frame;
        out = frame.out;
        graph = frame.graph;
    }

    Node size(Node dict) {
        Node shape = out.loadValue(out.field(dict, Dicts.SHAPE, Alias.DICT));
        Node holes = out.loadCount(out.address(shape), Shapes.HOLES, Alias.DICT);
        return frame.numbers.arithmetic(NodeKind.SUBTRACT, 0, out.loadCount(dict, Dicts.COUNT, Alias.DICT), holes);
    }

    boolean record() {
        Node[] values = frame.operands(4);
        if (values.length > Dicts.MAX_TAIL_VALUES) {
            return false;
        }
        return frame.finish(frame.stores.allocateWithTail(
                Kind.DICT,
                Dicts.VALUES,
                values.length == 0 ? Dicts.EMPTY_ROOM : values.length,
                values,
                new ArrayList<>(List.of(Dicts.SHAPE)),
                new ArrayList<>(List.of(frame.operand(2)))));
    }

    private GraphBuilder.Place value(Node dict, Node index, int position, long alias, Node guard) {
        Node values = out.load(
                Rep.RAW,
                Long.BYTES,
                new GraphBuilder.Place(
                        dict, graph.none(), Dicts.VALUES, Alias.DICT, out.isThreaded() ? guard : graph.none()));
        return new GraphBuilder.Place(values, index, position * Long.BYTES, alias, guard);
    }

    private interface ShapeArm {
        void build(long target, Node guard);
    }

    private void eachShape(Node dict, long[] targets, ShapeArm arm) {
        Node shape = out.loadWord(dict, Dicts.SHAPE, Alias.DICT);
        Node[] saved = frame.save();
        for (int i = 0; i < targets.length; i++) {
            long expected = Feedback.shapeOf(targets[i]);
            if (Feedback.positionOf(targets[i]) == Feedback.ADDED) {
                expected = Memory.getLong(Value.address(expected) + Shapes.PARENT);
            }
            Comparison matches = Comparison.ofWords(Condition.EQUAL, shape, graph.word(expected));
            if (i == targets.length - 1) {
                arm.build(targets[i], frame.checks.guard(matches));
            } else {
                Block otherwise = out.branch(matches);
                if (out.current != null) {
                    arm.build(targets[i], out.byBranch());
                }
                if (!frame.startArm(otherwise, saved)) {
                    return;
                }
            }
        }
    }

    /** For a handler: the place of the field in a dict, which must have a shape. */
    private GraphBuilder.Place cached(HandlerBuilder handler, Node dict, Node shape) {
        Node guard = frame.checks.guard(
                Comparison.ofWords(Condition.EQUAL, out.loadWord(dict, Dicts.SHAPE, Alias.DICT), shape));
        Node position = handler.word(POSITION, Rep.INT);
        position.min = 0;
        position.max = Shapes.MAX_SHARED_KEYS;
        return value(dict, position, 0, Alias.FIELDS, guard);
    }

    boolean getField() {
        if (frame.handler != null && frame.handler.shape.cache() == HandlerShape.Cache.FOUND) {
            Node dict = frame.checks.object(frame.operand(2), Kind.DICT);
            return frame.finish(
                    frame.checks.result(out.loadValue(cached(frame.handler, dict, frame.handler.word(SITE, Rep.RAW)))));
        }
        long[] targets = frame.chunk.feedback.targetsOf(frame.word(SITE));
        Node key = frame.operand(3);
        if (isOneVariable(targets)) {
            return variable(frame.operand(2), targets[0], false);
        }
        if (frame.has(Feedback.MANY_TARGETS | Feedback.MODULE)) {
            return getByProbe(frame.operand(2), key);
        }
        if (targets.length == 0) {
            return frame.seen(2) == 0 && frame.unreached();
        }
        Node dict = frame.checks.object(frame.operand(2), Kind.DICT);
        long alias = out.alias.field(key.immediate);
        if (targets.length > 1 && allHave(targets)) {
            return frame.finish(frame.checks.result(out.loadValue(placeAmong(dict, targets, key, alias))));
        }
        eachShape(dict, targets, (target, guard) -> {
            int position = Feedback.positionOf(target);
            frame.finishArm(
                    position == Feedback.ABSENT
                            ? graph.value(Value.NULL)
                            : frame.checks.result(out.loadValue(value(dict, graph.none(), position, alias, guard))));
        });
        return true;
    }

    private boolean isOneVariable(long[] targets) {
        return targets.length == 1 && Feedback.isVariable(targets[0]) && !frame.has(Feedback.MANY_TARGETS);
    }

    /** The guard is on the cell and not on the dict, since each run of a route makes a new dict of the same cells. */
    private boolean variable(Node operand, long target, boolean stores) {
        Node dict = frame.checks.object(operand, Kind.DICT);
        int position = Feedback.variablePositionOf(target);
        long cell = Feedback.cellOf(target);
        Node inRange = frame.checks.guard(Comparison.ofNumbers(
                Condition.GREATER, out.loadCount(dict, Dicts.COUNT, Alias.DICT), graph.value(Value.of(position))));
        // A slot gains or loses a cell only as the keys change.
        Node held = out.loadValue(value(dict, graph.none(), position, Alias.DICT, inRange));
        frame.checks.guard(Comparison.ofWords(Condition.EQUAL, held, graph.value(cell)));
        return new CellInstructions(frame).field(cell, stores);
    }

    private Comparison isNoCell(Node held) {
        return Comparison.ofWords(Condition.BELOW, held, graph.value(FIRST_CELL));
    }

    /** For what a probe has found, which may be in a module's dict. */
    private void requireNoCell(Node held) {
        if (graph.assumptions.hasModuleDicts()) {
            frame.checks.guard(isNoCell(held), Feedback.MODULE);
        }
    }

    private static boolean allHave(long[] targets) {
        for (long target : targets) {
            if (Feedback.positionOf(target) >= Feedback.ABSENT) {
                return false;
            }
        }
        return true;
    }

    /** Only the position depends on the shape, so the access itself is shared. A site that has met several may meet more. */
    private GraphBuilder.Place placeAmong(Node dict, long[] targets, Node key, long alias) {
        Node shape = out.loadWord(dict, Dicts.SHAPE, Alias.DICT);
        Choice choice = new Choice(out);
        for (long target : targets) {
            choice.when(
                    Comparison.ofWords(Condition.EQUAL, shape, graph.word(Feedback.shapeOf(target))),
                    () -> graph.value(Value.of(Feedback.positionOf(target))));
        }
        Node position = choice.otherwise(() -> {
            Node found = find(dict, key);
            requireNoCell(out.loadValue(value(dict, found, 0, alias, requireFound(found))));
            return found;
        });
        return value(dict, frame.checks.integer(position), 0, alias, out.byBranch());
    }

    private Node requireFound(Node position) {
        return frame.checks.guard(isFound(position), Feedback.IRREGULAR);
    }

    private boolean setCached(HandlerBuilder handler) {
        Node dict = frame.checks.object(frame.operand(1), Kind.DICT);
        if (handler.shape.cache() == HandlerShape.Cache.FOUND) {
            frame.stores.overwrite(dict, cached(handler, dict, handler.word(SITE, Rep.RAW)), 3);
            return frame.finish(graph.none());
        }
        Node shape = handler.word(SITE, Rep.VALUE);
        shape.types = Types.of(Kind.SHAPE);
        GraphBuilder.Place place =
                cached(handler, dict, out.loadWord(out.address(shape), Shapes.PARENT, Alias.IMMUTABLE));
        addField(dict, shape, place.index(), place);
        return true;
    }

    boolean setField() {
        if (frame.handler != null && frame.handler.shape.cache() != HandlerShape.Cache.NONE) {
            return setCached(frame.handler);
        }
        long[] targets = frame.chunk.feedback.targetsOf(frame.word(SITE));
        if (isOneVariable(targets)) {
            return variable(frame.operand(1), targets[0], true);
        }
        if (frame.has(Feedback.MANY_TARGETS | Feedback.MODULE)) {
            return setByProbe(1, graph.none());
        }
        if (targets.length == 0) {
            return frame.seen(1) == 0 && frame.unreached();
        }
        if (!frame.stores.canOverwrite(3)) {
            return false;
        }
        Node dict = frame.checks.object(frame.operand(1), Kind.DICT);
        long alias = out.alias.field(frame.operand(2).immediate);
        if (targets.length > 1 && allHave(targets)) {
            frame.stores.overwrite(dict, placeAmong(dict, targets, frame.operand(2), alias), 3);
            return frame.finish(graph.none());
        }
        eachShape(dict, targets, (target, guard) -> {
            if (Feedback.positionOf(target) == Feedback.ADDED) {
                int last = Shapes.count(Feedback.shapeOf(target)) - 1;
                addField(
                        dict,
                        graph.value(Feedback.shapeOf(target)),
                        graph.value(Value.of(last)),
                        value(dict, graph.none(), last, alias, guard));
            } else {
                frame.stores.overwrite(dict, value(dict, graph.none(), Feedback.positionOf(target), alias, guard), 3);
                frame.finishArm(graph.none());
            }
        });
        return true;
    }

    private void addField(Node dict, Node shape, Node position, GraphBuilder.Place place) {
        Node[] saved = frame.save();
        if (!frame.stores.meetsShared()) {
            frame.stores.requireUnshared(dict);
            Node capacity = out.loadCount(dict, Dicts.CAPACITY, Alias.DICT);
            Block full = out.branch(Comparison.ofNumbers(Condition.GREATER, capacity, position));
            Node stored = frame.operand(3);
            out.add(NodeKind.BARRIER, Rep.NONE, dict, stored);
            out.store(NodeKind.STORE, Long.BYTES, place, stored);
            out.store(
                    NodeKind.STORE,
                    Integer.BYTES,
                    out.field(dict, Dicts.COUNT, Alias.DICT),
                    frame.numbers.arithmetic(NodeKind.ADD, 0, position, graph.value(Value.ONE)));
            out.store(NodeKind.REPLACE, Long.BYTES, out.field(dict, Dicts.SHAPE, Alias.DICT), shape);
            frame.finishArm(graph.none());
            frame.startArm(full, saved);
        }
        frame.finishArm(frame.runtime(Op.SET_FIELD));
    }

    boolean contains() {
        return frame.expected(2) == Types.DICT
                && frame.expected(3) == Types.STRING
                && frame.finish(
                        out.compare(isFound(find(frame.checks.object(frame.operand(2), Kind.DICT), frame.operand(3)))));
    }

    /** The position of a key, or -1. */
    Node find(Node dict, Node key) {
        Node position = out.make(NodeKind.FIND_KEY, Rep.INT, dict, key, frame.checks.object(key, Kind.STRING));
        position.reads = Alias.DICT;
        position.immediate = key.isConstant() && key.types == Types.STRING ? Strings.hash(key.immediate) : 0;
        position.min = -1;
        position.max = Integer.MAX_VALUE;
        return out.add(position);
    }

    Comparison isFound(Node position) {
        return Comparison.ofNumbers(Condition.GREATER_EQUAL, position, graph.value(Value.ZERO));
    }

    /** Literal keys are interned, so equal ones are the same constant. Any other key may be any of them. */
    private long aliasOf(Node key) {
        return key.isConstant() && key.types == Types.STRING && Header.has(key.immediate, Header.INTERNED)
                ? out.alias.field(key.immediate)
                : Alias.FIELDS;
    }

    boolean getByProbe(Node target, Node key) {
        Node dict = frame.checks.object(target, Kind.DICT);
        Node position = find(dict, key);
        if (!frame.has(Feedback.IRREGULAR)) {
            loadFound(value(dict, position, 0, aliasOf(key), requireFound(position)));
            return true;
        }
        Node[] saved = frame.save();
        Block missing = out.branch(isFound(position));
        loadFound(value(dict, position, 0, aliasOf(key), out.byBranch()));
        frame.startArm(missing, saved);
        frame.finishArm(graph.value(Value.NULL));
        return true;
    }

    /** Gives the object that the dict at an address has under a key, or else has an instruction's slow path add one. */
    boolean findOrMake(Node dict, Node key, Op op) {
        Node position = find(dict, key);
        Node[] saved = frame.save();
        Block missing = out.branch(isFound(position));
        Node held = out.loadValue(value(dict, position, 0, Alias.FIELDS, out.byBranch()));
        Block empty = out.branch(Comparison.ofWords(Condition.NOT_EQUAL, held, graph.value(Value.NULL)));
        frame.finishArm(held);
        for (Block other : Arrays.asList(empty, missing)) {
            if (frame.startArm(other, saved)) {
                Node made = frame.runtime(op);
                made.writes |= Alias.DICT | Alias.FIELDS;
                frame.finishArm(made);
            }
        }
        return true;
    }

    private void loadFound(GraphBuilder.Place slot) {
        Node held = out.loadValue(slot);
        if (!frame.has(Feedback.MODULE)) {
            Node result = frame.checks.result(held);
            if (result.mayBeHeap()) {
                requireNoCell(result);
            }
            frame.finishArm(result);
            return;
        }
        Node[] saved = frame.save();
        Block isCell = out.branch(isNoCell(held));
        frame.finishArm(frame.checks.result(held));
        frame.startArm(isCell, saved);
        frame.finishArm(frame.checks.result(out.loadValue(
                new GraphBuilder.Place(out.address(held), graph.none(), Cells.VALUE, Alias.CELLS, out.byBranch()))));
    }

    /** A store that has replaced no object guards against that anyway. */
    private void overwriteFound(Node dict, GraphBuilder.Place slot, int valueOperand) {
        if (frame.has(Feedback.REPLACED_OBJECT)) {
            requireNoCell(out.loadValue(slot));
        }
        frame.stores.overwrite(dict, slot, valueOperand);
    }

    /**
     * For any store whose dict, key and value are operands in a row.
     *
     * @param result none, or the dict if this is a call of a builtin that returns it
     */
    boolean setByProbe(int first, Node result) {
        if (frame.has(Feedback.MODULE) || !frame.stores.canOverwrite(first + 2)) {
            return false;
        }
        Node dict = frame.checks.object(frame.operand(first), Kind.DICT);
        Node key = frame.operand(first + 1);
        Node position = find(dict, key);
        if (result == graph.none() && !frame.has(Feedback.IRREGULAR)) {
            overwriteFound(dict, value(dict, position, 0, aliasOf(key), requireFound(position)), first + 2);
            return frame.finish(result);
        }
        Node[] saved = frame.save();
        Block missing = out.branch(isFound(position));
        overwriteFound(dict, value(dict, position, 0, aliasOf(key), out.byBranch()), first + 2);
        frame.finishArm(result);
        frame.startArm(missing, saved);
        Shortcut shortcut = out.isThreaded() ? null : Shortcut.ADD_KEY;
        Node added = result == graph.none()
                ? new RuntimeCalls(frame).of(Op.at(frame.chunk.code, frame.pc), shortcut, 0)
                : new RuntimeCalls(frame).call(0, shortcut, 1);
        added.writes = Alias.DICT | aliasOf(key) | out.safepointWrites();
        frame.finishArm(result);
        return true;
    }
}
