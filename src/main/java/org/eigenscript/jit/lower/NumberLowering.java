package org.eigenscript.jit.lower;

import org.eigenscript.bytecode.Feedback;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Rep;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.Instruction;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.Site;

/** Arithmetic and conversions, with the checks that range analysis has left on them. */
final class NumberLowering {
    private static final int NONE = Emitter.NONE;

    private final Lowering lowering;

    NumberLowering(Lowering lowering) {
        this.lowering = lowering;
    }

    private Emitter out() {
        return lowering.out;
    }

    void lower(Node node) {
        Emitter out = out();
        int d = lowering.result(node);
        Node input = node.input(0);
        switch (node.op) {
            case CHECK_NUMBER -> {
                int value = lowering.use(input);
                checkMagnitude(node, value, value);
                out.unary(LowOp.MOVE, d, value);
            }
            case CHECK_BOOL -> {
                out.immediate(LowOp.XOR, d, lowering.use(input), Value.FALSE);
                if (node.snapshot != null) {
                    failIf(node, d, Condition.ABOVE, NONE, 1);
                }
            }
            case AS_NUMBER -> asNumber(node, d);
            case BOOL_NUMBER -> out.unary(LowOp.MOVE, d, lowering.use(input));
            case BOX -> {
                if (input.isBool()) {
                    out.immediate(LowOp.OR, d, lowering.use(input), Value.FALSE);
                } else {
                    out.unary(LowOp.MOVE, d, lowering.use(input));
                }
            }
            case TO_DOUBLE -> out.unary(input.rep == Rep.INT ? LowOp.INT_TO_FLOAT : LowOp.MOVE, d, lowering.use(input));
            case TRUNCATE -> out.unary(LowOp.FLOAT_TO_INT, d, lowering.use(input));
            case TO_INT -> toInteger(node, d);
            default -> {
                if (node.rep == Rep.INT) {
                    integer(node, d);
                } else {
                    floating(node, d);
                }
            }
        }
    }

    private void failIf(Node node, int a, Condition condition, int b, long immediate) {
        out().branch(condition, a, b, immediate, NONE).site = lowering.guardSite(node);
    }

    /** Without its sign, a double's bits order as its magnitude does, and every tag lies above them all. */
    private Instruction jumpUnlessModerate(int bits, int label) {
        Emitter out = out();
        double largest = lowering.graph.magnitude.largest;
        int magnitude = out.binary(LowOp.ADD, out.newRegister(), bits, bits);
        return out.jumpIfImmediate(magnitude, Condition.ABOVE, Value.of(largest) << 1, label);
    }

    private void checkMagnitude(Node node, int bits, int number) {
        jumpUnlessModerate(bits, NONE).site = lowering.site(Site.Reason.GUARD, node, number);
    }

    /** A number costs what its check alone would. */
    private void asNumber(Node node, int d) {
        Emitter out = out();
        int value = lowering.use(node.input(0));
        int other = out.newLabel();
        int done = out.newLabel();
        out.begin();
        out.unary(LowOp.MOVE, d, value);
        jumpUnlessModerate(value, other);
        out.cold(other);
        int bit = out.immediate(LowOp.XOR, out.newRegister(), value, Value.FALSE);
        out.jumpIfImmediate(bit, Condition.ABOVE, 1, NONE).site = lowering.site(Site.Reason.GUARD, node, value);
        out.immediate(LowOp.MULTIPLY, d, bit, Value.ONE);
        out.jump(done);
        out.hot();
        out.label(done);
        out.end();
    }

    /** The bits must survive the round trip, which also turns away negative zero. */
    private void toInteger(Node node, int d) {
        Emitter out = out();
        int source = lowering.use(node.input(0));
        boolean isFloat = node.input(0).rep == Rep.DOUBLE;
        int number = isFloat ? source : out.unary(LowOp.MOVE, out.newFloat(), source);
        if (node.immediate == 0) {
            out.unary(LowOp.SIGN_EXTEND, d, out.unary(LowOp.FLOAT_TO_INT_IF_IN_RANGE, out.newRegister(), number));
        } else {
            checkLimit(node, out.unary(LowOp.FLOAT_TO_INT_IF_IN_RANGE, d, number), Graph.MAX_EXACT);
        }
        int back = out.unary(LowOp.MOVE, out.newRegister(), out.unary(LowOp.INT_TO_FLOAT, out.newFloat(), d));
        failIf(node, back, Condition.NOT_EQUAL, isFloat ? out.unary(LowOp.MOVE, out.newRegister(), source) : source, 0);
    }

    private void checkLimit(Node node, int integer, long limit) {
        Emitter out = out();
        if (limit == Integer.MAX_VALUE) {
            failIf(node, out.unary(LowOp.SIGN_EXTEND, out.newRegister(), integer), Condition.NOT_EQUAL, integer, 0);
        } else {
            failIf(node, out.immediate(LowOp.ADD, out.newRegister(), integer, limit), Condition.ABOVE, NONE, 2 * limit);
        }
    }

    private Instruction binary(LowOp op, int d, Node node, boolean commutes) {
        boolean swaps = commutes && node.input(0).isConstant();
        Node right = node.input(swaps ? 0 : 1);
        return out().compute(
                        op,
                        d,
                        lowering.use(node.input(swaps ? 1 : 0)),
                        lowering.registerOrNone(right),
                        right.immediate);
    }

    private void integer(Node node, int d) {
        Emitter out = out();
        switch (node.op) {
            case ADD -> binary(LowOp.ADD, d, node, true);
            case SUBTRACT -> binary(LowOp.SUBTRACT, d, node, false);
            case STEP -> out.immediate(LowOp.ADD, d, lowering.use(node.input(0)), 1);
            case NEGATE ->
                out.binary(LowOp.SUBTRACT, d, out.constant(out.newRegister(), 0), lowering.use(node.input(0)));
            case MULTIPLY -> {
                boolean mayWrap = node.limit != 0 && node.mayWrap;
                binary(mayWrap ? LowOp.MULTIPLY_CHECKED : LowOp.MULTIPLY, d, node, true).site =
                        mayWrap ? lowering.guardSite(node) : null;
            }
            case MODULO -> remainder(node, d);
            case BIT_AND -> binary(LowOp.AND, d, node, true);
            case BIT_OR -> binary(LowOp.OR, d, node, true);
            case BIT_XOR -> binary(LowOp.XOR, d, node, true);
            case SHIFT_LEFT -> binary(LowOp.SHIFT_LEFT, d, node, false);
            case SHIFT_RIGHT -> binary(LowOp.SHIFT_RIGHT, d, node, false);
            default -> throw new IllegalArgumentException(node.toString());
        }
        if (node.limit != 0) {
            checkLimit(node, d, node.limit);
        }
        if (node.checksZero) {
            checkNegativeZero(node, d);
        }
    }

    private void remainder(Node node, int d) {
        Emitter out = out();
        Node dividend = node.input(0);
        Node divisor = node.input(1);
        if (divisor.min <= 0 && divisor.max >= 0) {
            failIf(node, lowering.use(divisor), Condition.EQUAL, NONE, 0);
        }
        long modulus = divisor.isConstant() && !node.checksZero ? divisor.immediate : 0;
        boolean multiplies = modulus > 0
                && modulus <= Integer.MAX_VALUE
                && Long.bitCount(modulus) > 1
                && (dividend.max <= Integer.MAX_VALUE || (node.immediate & Feedback.WIDE) == 0);
        if (multiplies && dividend.max > Integer.MAX_VALUE) {
            // No dividend has been wide so far. The test refuses a negative one too.
            failIf(node, lowering.use(dividend), Condition.ABOVE, NONE, Integer.MAX_VALUE);
        } else if (dividend.min < 0 && !node.checksZero) {
            failIf(node, lowering.use(dividend), Condition.LESS, NONE, 0);
        }
        if (modulus > 0 && Long.bitCount(modulus) == 1) {
            out.immediate(LowOp.AND, d, lowering.use(dividend), modulus - 1);
        } else if (multiplies) {
            // Rounded up to 32 bits, the reciprocal gives the exact quotient of any 31.
            int shift = Integer.SIZE - 1 + Long.SIZE - Long.numberOfLeadingZeros(modulus);
            int number = lowering.use(dividend);
            int scaled = out.immediate(LowOp.MULTIPLY, out.newRegister(), number, (1L << shift) / modulus + 1);
            int quotient = out.immediate(LowOp.SHIFT_RIGHT_UNSIGNED, out.newRegister(), scaled, shift);
            out.binary(LowOp.SUBTRACT, d, number, out.immediate(LowOp.MULTIPLY, out.newRegister(), quotient, modulus));
        } else {
            binary(LowOp.REMAINDER, d, node, false);
        }
    }

    /** A zero that comes of a negative operand is negative, and no integer can say so. */
    private void checkNegativeZero(Node node, int d) {
        Emitter out = out();
        if (node.op == NodeKind.NEGATE) {
            failIf(node, d, Condition.EQUAL, NONE, 0);
            return;
        }
        int first = lowering.use(node.input(0));
        int second = node.op == NodeKind.MULTIPLY ? lowering.use(node.input(1)) : first;
        int fine = out.newLabel();
        out.begin();
        out.jumpIfImmediate(d, Condition.NOT_EQUAL, 0, fine);
        failIf(node, out.binary(LowOp.OR, out.newRegister(), first, second), Condition.LESS, NONE, 0);
        out.label(fine);
        out.end();
    }

    private void floating(Node node, int d) {
        Emitter out = out();
        switch (node.op) {
            case ADD -> binary(LowOp.FLOAT_ADD, d, node, true);
            case SUBTRACT -> binary(LowOp.FLOAT_SUBTRACT, d, node, false);
            case MULTIPLY -> binary(LowOp.FLOAT_MULTIPLY, d, node, true);
            case DIVIDE -> binary(LowOp.FLOAT_DIVIDE, d, node, false);
            case STEP -> out.immediate(LowOp.FLOAT_ADD, d, lowering.use(node.input(0)), Value.ONE);
            case NEGATE -> out.unary(LowOp.FLOAT_NEGATE, d, lowering.use(node.input(0)));
            case ABS -> out.unary(LowOp.FLOAT_ABS, d, lowering.use(node.input(0)));
            case SQRT -> out.unary(LowOp.FLOAT_SQRT, d, lowering.use(node.input(0)));
            case FLOOR -> out.unary(LowOp.FLOAT_FLOOR, d, lowering.use(node.input(0)));
            case CEIL -> out.unary(LowOp.FLOAT_CEIL, d, lowering.use(node.input(0)));
            default -> throw new IllegalArgumentException(node.toString());
        }
        if (node.limit != 0) {
            // A division by zero fails this too, since it gives an infinity or a NaN.
            checkMagnitude(node, out.unary(LowOp.MOVE, out.newRegister(), d), d);
        }
        if (node.checksZero) {
            checkUnderflow(node, d);
        }
    }

    private void checkUnderflow(Node node, int d) {
        Emitter out = out();
        int first = lowering.use(node.input(0));
        int second = lowering.use(node.input(1));
        int fine = out.newLabel();
        out.begin();
        out.jumpIfImmediate(d, Condition.NOT_EQUAL, Value.ZERO, fine);
        out.jumpIfImmediate(first, Condition.EQUAL, Value.ZERO, fine);
        failIf(node, second, Condition.NOT_EQUAL, NONE, Value.ZERO);
        out.label(fine);
        out.end();
    }
}
