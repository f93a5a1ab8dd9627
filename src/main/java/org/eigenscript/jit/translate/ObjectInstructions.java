package org.eigenscript.jit.translate;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Functions;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Scopes;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Alias;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Rep;

/** Lists, buffers, strings, scopes and closures. */
final class ObjectInstructions {
    private static final int SEQUENCES = Types.LIST | Types.BUFFER | Types.STRING;

    private final FrameBuilder frame;
    private final GraphBuilder out;
    private final Graph graph;

    ObjectInstructions(FrameBuilder frame) {
        this.frame = frame;
        out = frame.out;
        graph = frame.graph;
    }

    boolean translate(Op op) {
        return switch (op) {
            case GET_INDEX -> getIndex();
            case SET_INDEX -> setIndex();
            case PUT -> frame.expected(2) == Types.STRING && setIndex();
            case LIST -> frame.word(2) <= Lists.MAX_TAIL_ITEMS && frame.finish(newList(frame.operands(3)));
            case PUSH -> {
                frame.stores.append(frame.operand(1), frame.operand(2), true);
                yield frame.finish(graph.none());
            }
            case CHECK_UNPACK -> {
                frame.checks.guard(Comparison.ofNumbers(
                        Condition.EQUAL, length(frame.operand(1), Types.LIST), graph.value(Value.of(frame.word(2)))));
                yield frame.finish(graph.none());
            }
            case DISPATCH_TARGET -> dispatchTarget();
            case NEW_SCOPE -> frame.finish(newScope(frame.operand(2), frame.word(3)));
            case ANCESTOR -> frame.finish(ancestor(frame.operand(2), frame.word(3)));
            case GET_SLOT -> frame.finish(frame.checks.result(out.loadValue(slot(out.address(frame.operand(2))))));
            case SET_SLOT -> setSlot();
            case CLOSURE ->
                frame.finish(frame.stores.allocate(
                        Kind.FUNCTION,
                        Functions.SIZE,
                        0,
                        List.of(Functions.CHUNK, Functions.SCOPE),
                        List.of(frame.operand(2), frame.operand(3))));
            default -> false;
        };
    }

    Node newList(Node[] items) {
        return frame.stores.allocateWithTail(
                Kind.LIST, Lists.ITEMS, items.length, items, new ArrayList<>(), new ArrayList<>());
    }

    private Node newScope(Node parent, int slots) {
        List<Integer> offsets = new ArrayList<>(List.of(Scopes.PARENT, Scopes.COUNT));
        List<Node> fields = new ArrayList<>(List.of(parent, graph.word(slots)));
        for (int slot = 0; slot < slots; slot++) {
            offsets.add(Scopes.offset(slot));
            fields.add(graph.value(Value.UNBOUND));
        }
        return frame.stores.allocate(Kind.SCOPE, Scopes.offset(slots), 0, offsets, fields);
    }

    /** Parent links never change, so those of a constant or of a new closure are known now. */
    Node ancestor(Node start, int hops) {
        Node scope = start;
        for (int hop = 0; hop < hops; hop++) {
            if (scope.isConstant()) {
                scope = graph.value(Scopes.ancestor(scope.immediate, 1));
            } else if (scope.op == NodeKind.ALLOCATE) {
                scope = initialField(scope, Scopes.PARENT);
            } else {
                scope = out.loadValue(out.field(out.address(scope), Scopes.PARENT, Alias.IMMUTABLE));
                scope.types = Types.of(Kind.SCOPE) | Types.of(Kind.NAMESPACE);
            }
        }
        return scope;
    }

    static Node initialField(Node allocation, int offset) {
        int[] offsets = Objects.requireNonNull(allocation.template).offsets();
        int index = 0;
        while (offsets[index] != offset) {
            index++;
        }
        return allocation.input(index);
    }

    private GraphBuilder.Place slot(Node scope) {
        if (frame.handler != null) {
            return new GraphBuilder.Place(
                    scope, frame.handler.word(3, Rep.RAW), Scopes.SLOTS, Alias.slot(0), graph.none());
        }
        return out.field(scope, Scopes.offset(frame.word(3)), Alias.slot(frame.word(3)));
    }

    private boolean setSlot() {
        if (!frame.stores.canOverwrite(2)) {
            return false;
        }
        Node scope = out.address(frame.operand(1));
        frame.stores.overwrite(scope, slot(scope), 2);
        return frame.finish(graph.none());
    }

    /** The length of a value, which this checks to be of a type that has one. */
    Node length(Node value, int type) {
        Node object = frame.checks.object(value, Objects.requireNonNull(Types.soleKind(type)));
        if (type == Types.LIST) {
            return out.loadCount(object, Lists.COUNT, Alias.LIST);
        }
        if (type == Types.DICT) {
            return frame.dicts.size(object);
        }
        return out.loadCount(object, type == Types.BUFFER ? Buffers.LENGTH : Strings.LENGTH, Alias.IMMUTABLE);
    }

    /** Where an item lies, once a guard has shown that its index is in range. */
    GraphBuilder.Place item(Node sequence, int type, Node index, Node guard) {
        Node object = frame.checks.object(sequence, Objects.requireNonNull(Types.soleKind(type)));
        if (type == Types.LIST) {
            Node items = out.load(
                    Rep.RAW,
                    Long.BYTES,
                    new GraphBuilder.Place(
                            object, graph.none(), Lists.ITEMS, Alias.LIST, out.isThreaded() ? guard : graph.none()));
            return new GraphBuilder.Place(items, index, 0, Alias.ITEMS, guard);
        }
        return type == Types.BUFFER
                ? new GraphBuilder.Place(object, index, Buffers.DATA, Alias.BUFFER, guard)
                : new GraphBuilder.Place(object, index, Strings.DATA, Alias.IMMUTABLE, guard);
    }

    GraphBuilder.Place checkedItem(Node sequence, int type, Node index) {
        Node length = length(sequence, type);
        Node position = frame.checks.integer(index);
        if (frame.has(Feedback.IRREGULAR)) {
            Node sign =
                    frame.numbers.arithmetic(NodeKind.SHIFT_RIGHT, 0, position, graph.value(Value.of(Long.SIZE - 1)));
            Node fromEnd = frame.numbers.arithmetic(NodeKind.BIT_AND, 0, sign, length);
            position = frame.checks.integer(frame.numbers.arithmetic(NodeKind.ADD, 0, position, fromEnd));
        }
        return item(
                sequence,
                type,
                position,
                frame.checks.guard(Comparison.ofWords(Condition.BELOW, position, length), Feedback.IRREGULAR));
    }

    Node loadItem(int type, GraphBuilder.Place place) {
        if (type == Types.LIST) {
            return frame.checks.result(out.loadValue(place));
        }
        return type == Types.BUFFER
                ? out.load(Rep.DOUBLE, Double.BYTES, place)
                : frame.strings.shortString(out.load(Rep.INT, 1, place));
    }

    private boolean getIndex() {
        Node target = frame.operand(2);
        int types = frame.expected(2);
        if (types == 0) {
            return frame.unreached();
        }
        if (!Types.within(types, SEQUENCES | Types.DICT) || !suits(types, frame.expected(3))) {
            return false;
        }
        frame.checks.eachType(target, types, type -> {
            if (type == Types.DICT) {
                frame.dicts.getByProbe(target, frame.operand(3));
            } else {
                frame.finishArm(loadItem(type, checkedItem(target, type, frame.operand(3))));
            }
        });
        return true;
    }

    /** Whether the indexes that were seen are just those that the containers take. */
    private static boolean suits(int containers, int indexes) {
        return ((indexes & Types.BOOL) == 0 ? indexes : (indexes & ~Types.BOOL) | Types.NUMBER)
                == (((containers & Types.DICT) == 0 ? 0 : Types.STRING)
                        | (containers == Types.DICT ? 0 : Types.NUMBER));
    }

    private boolean setIndex() {
        Node target = frame.operand(1);
        int types = frame.expected(1);
        if (types == 0) {
            return frame.unreached();
        }
        if (types == Types.DICT && frame.expected(2) == Types.STRING) {
            return frame.dicts.setByProbe(1, graph.none());
        }
        boolean storable = (types & Types.BUFFER) == 0 || (frame.expected(3) & Types.NUMERIC) != 0;
        if (!Types.within(types, Types.LIST | Types.BUFFER)
                || !Types.within(frame.expected(2), Types.NUMERIC)
                || !storable
                || !frame.stores.canOverwrite(3)) {
            return false;
        }
        frame.checks.eachType(target, types, type -> {
            storeItem(type, 1);
            frame.finishArm(graph.none());
        });
        return true;
    }

    /** For a store whose list or buffer, index and value are operands in a row. */
    void storeItem(int type, int first) {
        Node target = frame.operand(first);
        GraphBuilder.Place place = checkedItem(target, type, frame.operand(first + 1));
        if (type == Types.LIST) {
            frame.stores.overwrite(frame.checks.object(target, Kind.LIST), place, first + 2);
        } else {
            out.store(NodeKind.STORE, Double.BYTES, place, frame.checks.number(frame.operand(first + 2)));
        }
    }

    private boolean dispatchTarget() {
        if (frame.seen(1) != Types.FUNCTION) {
            return false;
        }
        Node entry = out.loadValue(checkedItem(frame.operand(2), Types.LIST, frame.operand(3)));
        frame.checks.object(entry, Kind.FUNCTION);
        return frame.finish(entry);
    }
}
