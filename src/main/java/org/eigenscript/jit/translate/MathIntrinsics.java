package org.eigenscript.jit.translate;

import org.eigenscript.bytecode.Feedback;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.vm.library.Builtin.Intrinsic;
import org.jspecify.annotations.Nullable;

/** The builtins that are arithmetic, where every argument has been a number. The feedback on fractions is the result's. */
final class MathIntrinsics {
    private static final int FIRST = CallInstruction.FIRST_ARGUMENT;
    private static final int MAX_EXTREME_ARGUMENTS = 4;

    private final FrameBuilder frame;

    MathIntrinsics(FrameBuilder frame) {
        this.frame = frame;
    }

    /** Returns false, having emitted nothing, if the builtin is not one of those. */
    boolean translate(Intrinsic builtin, int count) {
        Node result = switch (builtin) {
            case MIN -> extreme(Condition.LESS, count);
            case MAX -> extreme(Condition.GREATER, count);
            default -> count == 1 ? unary(builtin) : count == 2 ? binary(builtin) : null;
        };
        return result != null && frame.finish(result);
    }

    private @Nullable Node unary(Intrinsic builtin) {
        return switch (builtin) {
            case NUM -> argument(0);
            case FLOOR -> onDoubles(NodeKind.FLOOR, argument(0));
            case CEIL -> onDoubles(NodeKind.CEIL, argument(0));
            case ROUND -> round(argument(0));
            case ABS -> onDoubles(NodeKind.ABS, argument(0));
            case SQRT -> squareRoot(argument(0));
            case BIT_NOT -> frame.numbers.arithmetic(NodeKind.BIT_XOR, frame.flags(), argument(0), number(-1));
            default -> null;
        };
    }

    private @Nullable Node binary(Intrinsic builtin) {
        return switch (builtin) {
            case BIT_AND -> bits(NodeKind.BIT_AND);
            case BIT_OR -> bits(NodeKind.BIT_OR);
            case BIT_XOR -> bits(NodeKind.BIT_XOR);
            case BIT_SHL -> bits(NodeKind.SHIFT_LEFT);
            case BIT_SHR -> bits(NodeKind.SHIFT_RIGHT);
            case SIGN_EXTEND -> signExtend(argument(0), frame.checks.integer(frame.operand(FIRST + 1)));
            case POW ->
                frame.operand(FIRST + 1).is(Value.of(2))
                        ? onDoubles(NodeKind.MULTIPLY, argument(0), argument(0))
                        : null;
            default -> null;
        };
    }

    private Node argument(int index) {
        return frame.checks.number(frame.operand(FIRST + index));
    }

    private Node number(double value) {
        return frame.graph.value(Value.of(value));
    }

    private Node onDoubles(NodeKind op, Node... inputs) {
        return frame.numbers.arithmetic(op, Feedback.FRACTION, inputs);
    }

    private Node bits(NodeKind op) {
        return frame.numbers.arithmetic(op, frame.flags(), argument(0), argument(1));
    }

    private Node signExtend(Node value, Node bits) {
        frame.checks.guard(Comparison.ofNumbers(Condition.GREATER_EQUAL, bits, number(1)));
        frame.checks.guard(Comparison.ofNumbers(Condition.LESS_EQUAL, bits, number(Integer.SIZE)));
        Node sign = bits.isConstant()
                ? number(Math.scalb(0.5, Math.clamp(bits.immediate, 1, Integer.SIZE)))
                : wide(NodeKind.SHIFT_LEFT, number(1), wide(NodeKind.SUBTRACT, bits, number(1)));
        Node low = wide(NodeKind.BIT_AND, value, wide(NodeKind.SUBTRACT, wide(NodeKind.ADD, sign, sign), number(1)));
        return wide(NodeKind.SUBTRACT, wide(NodeKind.BIT_XOR, low, sign), sign);
    }

    private Node wide(NodeKind op, Node left, Node right) {
        return frame.numbers.arithmetic(op, Feedback.WIDE, left, right);
    }

    private Node squareRoot(Node x) {
        frame.checks.guard(Comparison.ofNumbers(Condition.GREATER_EQUAL, x, number(0)));
        return onDoubles(NodeKind.SQRT, x);
    }

    /** The first of equals wins, which tells the two zeros apart. */
    private @Nullable Node extreme(Condition beats, int count) {
        if (count == 0 || count > MAX_EXTREME_ARGUMENTS) {
            return null;
        }
        Node best = argument(0);
        for (int i = 1; i < count; i++) {
            Node earlier = best;
            Node next = argument(i);
            best = new Choice(frame.out)
                    .when(Comparison.ofNumbers(beats, next, earlier), () -> next)
                    .otherwise(() -> earlier);
        }
        return best;
    }

    private Node round(Node x) {
        return new Choice(frame.out)
                .when(
                        Comparison.ofNumbers(Condition.GREATER_EQUAL, x, number(0)),
                        () -> awayFromZero(x, NodeKind.FLOOR, 1))
                .otherwise(() -> awayFromZero(x, NodeKind.CEIL, -1));
    }

    private Node awayFromZero(Node x, NodeKind inward, int direction) {
        Node whole = onDoubles(inward, x);
        Node rest = onDoubles(NodeKind.ABS, onDoubles(NodeKind.SUBTRACT, x, whole));
        return new Choice(frame.out)
                .when(Comparison.ofNumbers(Condition.LESS, rest, number(0.5)), () -> whole)
                .otherwise(() -> onDoubles(NodeKind.ADD, whole, number(direction)));
    }
}
