package org.eigenscript.jit.translate;

import java.util.Objects;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Block;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Folding;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Rep;

/** The instructions of {@code for}. */
final class Iteration {
    private static final int SOURCES = Types.NUMBER | Types.LIST | Types.BUFFER | Types.STRING;

    private final FrameBuilder frame;
    private final GraphBuilder out;
    private final Graph graph;

    Iteration(FrameBuilder frame) {
        this.frame = frame;
        out = frame.out;
        graph = frame.graph;
    }

    /** A list or a buffer is walked as it is. */
    boolean items() {
        Node source = frame.operand(2);
        int types = frame.expected(2);
        if (types == 0 || !Types.within(types, frame.word(3) == 0 ? Types.LIST | Types.BUFFER : Types.LIST)) {
            return false;
        }
        if (Integer.bitCount(types) == 1) {
            frame.checks.object(source, Objects.requireNonNull(Types.soleKind(types)));
            return frame.finish(source);
        }
        frame.checks.eachType(source, types, type -> {
            frame.checks.object(source, Objects.requireNonNull(Types.soleKind(type)));
            frame.finishArm(source);
        });
        return true;
    }

    boolean length() {
        Node source = frame.operand(2);
        int types = frame.expected(2);
        if (types == 0 || !Types.within(types, Types.LIST | Types.BUFFER | (frame.word(3) == 0 ? 0 : Types.STRING))) {
            return false;
        }
        frame.checks.eachType(source, types, type -> frame.finishArm(frame.objects.length(source, type)));
        return true;
    }

    /** Integers mean what they say; anything else needs {@code range}'s own reading of its arguments. */
    boolean range() {
        int count = frame.word(3);
        if (count < 1 || count > 3 || frame.has(Feedback.FRACTION)) {
            return false;
        }
        for (int i = 0; i < count; i++) {
            if (!Types.within(frame.expected(4 + i), Types.NUMERIC)) {
                return false;
            }
        }
        Node[] parts = {graph.value(Value.ZERO), graph.none(), graph.value(Value.ONE)};
        for (int i = 0; i < count; i++) {
            Node integer = frame.failing(NodeKind.TO_INT, Rep.INT, frame.checks.number(frame.operand(4 + i)));
            integer.immediate = frame.has(Feedback.WIDE) ? 1 : 0;
            parts[count == 1 ? 1 : i] = out.add(integer);
        }
        frame.checks.guard(Comparison.ofNumbers(Condition.NOT_EQUAL, parts[2], graph.value(Value.ZERO)));
        return frame.finish(parts[frame.word(2)]);
    }

    void next() {
        Node source = frame.operand(2);
        int types = (frame.has(Feedback.GENERIC) ? source.types : frame.expected(2)) & SOURCES;
        if (types == 0) {
            frame.unreached();
        } else {
            frame.checks.eachType(source, types, type -> next(source, type));
        }
    }

    private void next(Node source, int type) {
        Node index = frame.checks.number(frame.operand(3));
        Node limit = frame.checks.number(frame.operand(4));
        if (type != Types.NUMBER) {
            Node position = frame.checks.integer(index);
            Node length = frame.objects.length(source, type);
            exitUnless(Comparison.ofNumbers(Condition.LESS, position, frame.checks.integer(limit)));
            if (type == Types.LIST) {
                // The list may have shrunk.
                exitUnless(Comparison.ofWords(Condition.BELOW, position, length));
            }
            if (out.current != null) {
                advance(
                        frame.objects.loadItem(type, frame.objects.item(source, type, position, out.byBranch())),
                        step(position, limit));
            }
            return;
        }
        Node step = frame.checks.number(source);
        if (step.isConstant() ? Folding.number(step) == 1 : !frame.has(Feedback.IRREGULAR | Feedback.GENERIC)) {
            frame.checks.guard(Comparison.ofNumbers(Condition.EQUAL, step, graph.value(Value.ONE)), Feedback.IRREGULAR);
            exitUnless(Comparison.ofNumbers(Condition.LESS, index, limit));
            if (out.current != null) {
                advance(index, step(index, limit));
            }
            return;
        }
        Node[] saved = frame.save();
        Block downward = out.branch(Comparison.ofNumbers(Condition.GREATER, step, graph.value(Value.ZERO)));
        count(Condition.LESS, index, limit, step);
        if (frame.startArm(downward, saved)) {
            count(Condition.GREATER, index, limit, step);
        }
    }

    private void count(Condition goesOn, Node index, Node limit, Node step) {
        exitUnless(Comparison.ofNumbers(goesOn, index, limit));
        if (out.current != null) {
            advance(
                    index,
                    frame.numbers.arithmetic(
                            NodeKind.ADD,
                            frame.has(Feedback.GENERIC) ? Feedback.FRACTION : frame.flags(),
                            index,
                            step));
        }
    }

    private Node step(Node index, Node limit) {
        return frame.numbers.arithmetic(
                NodeKind.STEP, frame.has(Feedback.GENERIC) ? Feedback.FRACTION : frame.flags(), index, limit);
    }

    private void exitUnless(Comparison more) {
        Block done = out.current == null ? null : out.branch(more);
        if (done != null) {
            frame.goTo(frame.word(5), done);
        }
    }

    private void advance(Node item, Node nextIndex) {
        frame.setRegister(3, nextIndex);
        frame.finishArm(item);
    }
}
