package org.eigenscript.jit.ir;

import java.util.Objects;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.Kind;
import org.eigenscript.heap.Value;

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

    Node guard(Test test) {
        return guard(test, Feedback.GENERIC);
    }

    Node guard(Test test, int blame) {
        Node guard = frame.mayFail(test.make(out, Opcode.GUARD, Rep.NONE));
        guard.blame = blame;
        return out.add(guard);
    }

    Node number(Node value) {
        if (value.isNumber()) {
            return value;
        }
        Node checked = frame.failing(Opcode.CHECK_NUMBER, Rep.VALUE, value);
        checked.types = Types.NUMBER;
        frame.refine(value, out.add(checked));
        return checked;
    }

    /** A number that must be an integer of 32 bits. */
    Node integer(Node value) {
        return out.add(frame.failing(Opcode.TO_INT, Rep.INT, number(value)));
    }

    /** The address of an object that must be of a kind. */
    Node object(Node value, Kind kind) {
        Node address = frame.failing(Opcode.UNTAG, Rep.RAW, value);
        address.immediate = kind.code();
        return out.add(address);
    }

    /** A value that was just read. If it has always been a number, knowing so spares all counting of references. */
    Node result(Node value) {
        return frame.seen(1) == Types.NUMBER && !frame.has(Feedback.GENERIC) ? number(value) : value;
    }

    /** The test that a value has one type. */
    Test isOfType(Node value, int type) {
        if (value.types == type || (value.types & type) == 0) {
            return Test.ofWords(
                    value.types == type ? Condition.EQUAL : Condition.NOT_EQUAL, graph.word(0), graph.word(0));
        }
        if (type == Types.NULL) {
            return Test.ofWords(Condition.EQUAL, value, graph.value(Value.NULL));
        }
        Node tag = out.add(Opcode.TAG, Rep.RAW, value);
        if (type == Types.NUMBER) {
            return Test.ofWords(Condition.BELOW, tag, graph.word(Value.FIRST_TAG));
        }
        return Test.ofWords(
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
