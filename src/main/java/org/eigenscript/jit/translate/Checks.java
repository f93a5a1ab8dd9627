package org.eigenscript.jit.translate;

import java.util.Objects;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Block;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Rep;

/** The guards that turn type feedback into facts. */
final class Checks {
    private final FrameBuilder frame;
    private final GraphBuilder out;
    private final Graph graph;

    Checks(FrameBuilder frame) {
        this.frame = frame;
        out = frame.out;
        graph = frame.graph;
    }

    Node guard(Comparison test) {
        return guard(test, Feedback.GENERIC);
    }

    Node guard(Comparison test, int blame) {
        Node guard = frame.mayFail(test.make(out, NodeKind.GUARD, Rep.NONE));
        guard.blame = blame;
        return out.add(guard);
    }

    /** The number that a value stands for. It may be a bool if the instruction has met one in its place. */
    Node number(Node value) {
        int types = frame.expectedOf(value);
        if ((types & Types.BOOL) == 0) {
            return exactNumber(value);
        }

        if (value.isBool() || (types == Types.BOOL && !frame.has(Feedback.NUMBERS))) {
            return out.add(NodeKind.BOOL_NUMBER, Rep.INT, bool(value));
        }
        return eitherNumber(value);
    }

    /** The number that a value stands for, whether it is a number or a bool. */
    Node eitherNumber(Node value) {
        Node number = frame.failing(NodeKind.AS_NUMBER, Rep.VALUE, value);
        number.types = Types.NUMBER;
        return out.add(number);
    }

    /** A value that must be a number itself. */
    Node exactNumber(Node value) {
        return value.isNumber() ? value : refined(value, NodeKind.CHECK_NUMBER, Rep.VALUE, Types.NUMBER);
    }

    Node bool(Node value) {
        return refined(value, NodeKind.CHECK_BOOL, Rep.INT, Types.BOOL);
    }

    /** A value that must be of one type, if that is number or bool. Knowing so spares all counting of references. */
    Node plain(Node value, int types) {
        return types == Types.NUMBER
                ? exactNumber(value)
                : types == Types.BOOL && !value.isBool() ? bool(value) : value;
    }

    private Node refined(Node value, NodeKind check, Rep rep, int type) {
        Node node = frame.failing(check, rep, value);
        node.types = type;
        Node checked = out.add(node);
        frame.refine(value, checked);
        return checked;
    }

    /** A number that must be an integer of 32 bits. */
    Node integer(Node value) {
        return out.add(frame.failing(NodeKind.TO_INT, Rep.INT, number(value)));
    }

    /** The address of an object that must be of a kind. */
    Node object(Node value, Kind kind) {
        Node address = frame.failing(NodeKind.UNTAG, Rep.RAW, value);
        address.immediate = kind.code();
        return out.add(address);
    }

    /** A value that was just read. */
    Node result(Node value) {
        return frame.has(Feedback.GENERIC) ? value : plain(value, frame.seen(1));
    }

    /** The test that a value has one type. That for a bool takes in numbers too, since no one comparison tells them apart. */
    Comparison isOfType(Node value, int type) {
        if (value.types == type || (value.types & type) == 0) {
            return Comparison.ofWords(
                    value.types == type ? Condition.EQUAL : Condition.NOT_EQUAL, graph.word(0), graph.word(0));
        }
        if (type == Types.NULL) {
            return Comparison.ofWords(Condition.EQUAL, value, graph.value(Value.NULL));
        }
        if (type == Types.BOOL) {
            return Comparison.ofWords(Condition.BELOW, value, graph.value(Value.NULL));
        }
        Node tag = out.add(NodeKind.TAG, Rep.RAW, value);
        if (type == Types.NUMBER) {
            return Comparison.ofWords(Condition.BELOW, tag, graph.word(Value.FIRST_TAG));
        }
        return Comparison.ofWords(
                Condition.EQUAL, tag, graph.word(Value.tagOf(Objects.requireNonNull(Types.soleKind(type)))));
    }

    /** What {@link #eachType} does for one type. It must end its arm. */
    interface Arm {
        void build(int type);
    }

    /** Builds an arm for each of some types. The last is not tested for: its own guards must check the type. */
    void eachType(Node value, int types, Arm arm) {
        Node[] saved = frame.save();
        for (int left = types; left != 0; left &= left - 1) {
            int type = Integer.lowestOneBit(left);
            Block otherwise = left == type ? null : out.branch(isOfType(value, type));
            if (out.current != null) {
                arm.build(type);
            }
            if (!frame.startArm(otherwise, saved)) {
                return;
            }
        }
    }
}
