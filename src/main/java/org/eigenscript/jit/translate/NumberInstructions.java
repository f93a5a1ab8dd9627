package org.eigenscript.jit.translate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Block;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Folding;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Rep;
import org.jspecify.annotations.Nullable;

/** Arithmetic. Whether a node works on integers or on doubles is decided later, when all its uses are known. */
final class NumberInstructions {
    private final FrameBuilder frame;
    private final GraphBuilder out;

    NumberInstructions(FrameBuilder frame) {
        this.frame = frame;
        out = frame.out;
    }

    /** Whether two operands have been nothing but numbers and bools.  */
    boolean expectsNumbers(int first, int second) {
        return Types.within(frame.expected(first) | frame.expected(second), Types.NUMERIC)
                && (frame.operand(first).types & Types.NUMERIC) != 0
                && (frame.operand(second).types & Types.NUMERIC) != 0;
    }

    boolean binary(Op op) {
        if (op == Op.ADD && !frame.has(Feedback.NUMBERS) && (frame.expected(2) | frame.expected(3)) == Types.STRING) {
            return frame.finish(frame.strings.join());
        }
        if (op == Op.MODULO && frame.has(Feedback.FRACTION)) {
            return false;
        }
        return expectsNumbers(2, 3) ? frame.finish(onNumbers(op)) : sometimesNumbers(op, () -> onNumbers(op));
    }

    /** For an instruction that has met two numbers, and other operands too: those take its slow path. */
    boolean sometimesNumbers(Op op, Supplier<Node> onNumbers) {
        if (!frame.has(Feedback.NUMBERS)) {
            return false;
        }
        Node[] saved = frame.save();
        Block[] others = new Block[2];
        for (int i = 0; i < others.length && out.current != null; i++) {
            others[i] = out.branch(frame.checks.isOfType(frame.operand(2 + i), Types.NUMBER));
        }
        if (out.current != null) {
            frame.finishArm(onNumbers.get());
        }
        for (Block other : others) {
            if (frame.startArm(other, saved)) {
                frame.finishArm(frame.runtime(op));
            }
        }
        return true;
    }

    private Node onNumbers(Op op) {
        Node left = frame.checks.number(frame.operand(2));
        Node right = frame.checks.number(frame.operand(3));

        if (op == Op.DIVIDE && right.isConstant() && hasExactReciprocal(Folding.number(right))) {
            return arithmetic(
                    NodeKind.MULTIPLY, Feedback.FRACTION, left, frame.graph.value(Value.of(1 / Folding.number(right))));
        }
        return arithmetic(nodeFor(op), frame.flags(), left, right);
    }

    private static NodeKind nodeFor(Op op) {
        return switch (op) {
            case ADD -> NodeKind.ADD;
            case SUBTRACT -> NodeKind.SUBTRACT;
            case MULTIPLY -> NodeKind.MULTIPLY;
            case DIVIDE -> NodeKind.DIVIDE;
            case MODULO -> NodeKind.MODULO;
            case BIT_AND -> NodeKind.BIT_AND;
            case BIT_OR -> NodeKind.BIT_OR;
            case BIT_XOR -> NodeKind.BIT_XOR;
            case SHIFT_LEFT -> NodeKind.SHIFT_LEFT;
            case SHIFT_RIGHT -> NodeKind.SHIFT_RIGHT;
            default -> throw new IllegalArgumentException(op + " is no arithmetic on two numbers");
        };
    }

    private static boolean hasExactReciprocal(double divisor) {
        return divisor >= 1 && divisor <= Integer.MAX_VALUE && Math.scalb(1.0, Math.getExponent(divisor)) == divisor;
    }

    /** The quotient of two integers is never rounded across a whole number. With fractions, one that is whole may have been. */
    boolean floorDivide() {
        if (!expectsNumbers(2, 3)) {
            return false;
        }
        boolean isWhole = !frame.has(Feedback.FRACTION);
        Node[] inputs = new Node[2];
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = frame.checks.number(frame.operand(2 + i));
            if (isWhole) {
                Node integer = frame.failing(NodeKind.TO_INT, Rep.INT, inputs[i]);
                integer.immediate = frame.has(Feedback.WIDE) ? 1 : 0;
                inputs[i] = out.add(integer);
            }
        }
        Node quotient = arithmetic(NodeKind.DIVIDE, Feedback.FRACTION, inputs);
        Node floor = arithmetic(NodeKind.FLOOR, Feedback.FRACTION, quotient);
        if (isWhole) {
            return frame.finish(floor);
        }
        Node[] saved = frame.save();
        Block doubtful = out.branch(Comparison.ofNumbers(Condition.NOT_EQUAL, floor, quotient));
        if (out.current != null) {
            frame.finishArm(floor);
        }
        if (frame.startArm(doubtful, saved)) {
            finishIfIntegers(inputs, floor, saved);
        }
        return true;
    }

    private void finishIfIntegers(Node[] inputs, Node result, Node[] saved) {
        List<@Nullable Block> others = new ArrayList<>();
        Node size = arithmetic(NodeKind.ABS, Feedback.FRACTION, inputs[0]);
        others.add(out.branch(Comparison.ofNumbers(Condition.LESS, size, frame.graph.value(Value.of(0x1p53)))));
        for (int i = 0; i < inputs.length && out.current != null; i++) {
            Node whole = arithmetic(NodeKind.FLOOR, Feedback.FRACTION, inputs[i]);
            others.add(out.branch(Comparison.ofNumbers(Condition.EQUAL, whole, inputs[i])));
        }
        if (out.current != null) {
            frame.finishArm(result);
        }
        for (Block other : others) {
            if (frame.startArm(other, saved)) {
                frame.finishArm(frame.runtime(Op.FLOOR_DIVIDE));
            }
        }
    }

    /** For a power whose exponent has always been 2. */
    boolean square() {
        if (frame.has(Feedback.IRREGULAR) || !expectsNumbers(2, 3)) {
            return false;
        }
        Node base = frame.checks.number(frame.operand(2));
        Node exponent = frame.checks.number(frame.operand(3));
        frame.checks.guard(
                Comparison.ofNumbers(Condition.EQUAL, exponent, frame.graph.value(Value.of(2))), Feedback.IRREGULAR);
        return frame.finish(arithmetic(NodeKind.MULTIPLY, frame.flags(), base, base));
    }

    boolean unary(Op op) {
        if (!expectsNumbers(2, 2)) {
            return false;
        }
        Node value = frame.checks.number(frame.operand(2));
        return frame.finish(
                op == Op.NEGATE
                        ? arithmetic(NodeKind.NEGATE, frame.flags(), value)
                        : arithmetic(NodeKind.BIT_XOR, frame.flags(), value, frame.graph.value(Value.of(-1))));
    }

    Node arithmetic(NodeKind op, int flags, Node... inputs) {
        if (op.isBitwise() && (flags & Feedback.FRACTION) != 0) {
            // The result may be too large to be exact, so it is rounded at once. The flag keeps it from standing in
            // for an equal operation whose result is checked.
            Node unchecked = out.make(op, Rep.INT, inputs);
            unchecked.immediate = Feedback.FRACTION;
            return out.add(NodeKind.TO_DOUBLE, Rep.DOUBLE, out.add(unchecked));
        }
        Node node = frame.failing(op, op.isBitwise() || op == NodeKind.MODULO ? Rep.INT : Rep.DOUBLE, inputs);
        node.immediate = flags & (Feedback.WIDE | Feedback.FRACTION);
        if (op == NodeKind.MODULO) {
            node.immediate |= flags & Feedback.IRREGULAR;
            node.blame = Feedback.IRREGULAR;
        }
        return out.add(node);
    }
}
