package org.eigenscript.jit.ir;

import org.eigenscript.bytecode.Feedback;
import org.eigenscript.heap.Value;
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
    boolean translate(String builtin, int count) {
        Node result = switch (builtin) {
            case "min" -> extreme(Condition.LESS, count);
            case "max" -> extreme(Condition.GREATER, count);
            default -> count == 1 ? unary(builtin) : count == 2 ? binary(builtin) : null;
        };
        return result != null && frame.finish(result);
    }

    private @Nullable Node unary(String builtin) {
        return switch (builtin) {
            case "num" -> argument(0);
            case "floor" -> onDoubles(Opcode.FLOOR, argument(0));
            case "ceil" -> onDoubles(Opcode.CEIL, argument(0));
            case "round" -> round(argument(0));
            case "abs" -> onDoubles(Opcode.ABS, argument(0));
            case "sqrt" -> squareRoot(argument(0));
            case "bit_not" -> frame.numbers.arithmetic(Opcode.BIT_XOR, frame.flags(), argument(0), number(-1));
            default -> null;
        };
    }

    private @Nullable Node binary(String builtin) {
        return switch (builtin) {
            case "bit_and" -> bits(Opcode.BIT_AND);
            case "bit_or" -> bits(Opcode.BIT_OR);
            case "bit_xor" -> bits(Opcode.BIT_XOR);
            case "bit_shl" -> bits(Opcode.SHIFT_LEFT);
            case "bit_shr" -> bits(Opcode.SHIFT_RIGHT);
            case "pow" ->
                frame.operand(FIRST + 1).is(Value.of(2)) ? onDoubles(Opcode.MULTIPLY, argument(0), argument(0)) : null;
            default -> null;
        };
    }

    private Node argument(int index) {
        return frame.checks.number(frame.operand(FIRST + index));
    }

    private Node number(double value) {
        return frame.graph.value(Value.of(value));
    }

    private Node onDoubles(Opcode op, Node... inputs) {
        return frame.numbers.arithmetic(op, Feedback.FRACTION, inputs);
    }

    private Node bits(Opcode op) {
        return frame.numbers.arithmetic(op, frame.flags(), argument(0), argument(1));
    }

    private Node squareRoot(Node x) {
        frame.checks.guard(Test.ofNumbers(Condition.GREATER_EQUAL, x, number(0)));
        return onDoubles(Opcode.SQRT, x);
    }

    /** The first of equals wins, which tells the two zeros apart. */
    private @Nullable Node extreme(Condition beats, int count) {
        if (count > MAX_EXTREME_ARGUMENTS) {
            return null;
        }
        Node best = argument(0);
        for (int i = 1; i < count; i++) {
            Node earlier = best;
            Node next = argument(i);
            best = new Choice(frame.out)
                    .when(Test.ofNumbers(beats, next, earlier), () -> next)
                    .otherwise(() -> earlier);
        }
        return best;
    }

    private Node round(Node x) {
        return new Choice(frame.out)
                .when(Test.ofNumbers(Condition.GREATER_EQUAL, x, number(0)), () -> awayFromZero(x, Opcode.FLOOR, 1))
                .otherwise(() -> awayFromZero(x, Opcode.CEIL, -1));
    }

    private Node awayFromZero(Node x, Opcode inward, int direction) {
        Node whole = onDoubles(inward, x);
        Node rest = onDoubles(Opcode.ABS, onDoubles(Opcode.SUBTRACT, x, whole));
        return new Choice(frame.out)
                .when(Test.ofNumbers(Condition.LESS, rest, number(0.5)), () -> whole)
                .otherwise(() -> onDoubles(Opcode.ADD, whole, number(direction)));
    }
}
