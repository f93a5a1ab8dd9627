package org.eigenscript.jit.routines;

import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.LowOp;

/** The shortcuts whose results are numbers that need a loop. */
final class NumberShortcuts {
    /** So many digits are always exact. */
    private static final int MAX_DIGITS = 15;

    private static final int FRACTION_BITS = 52;

    /** A significand can be shifted this far and stay a positive word. */
    private static final int SPARE_BITS = 10;

    private final ShortcutCode code;
    private final Emitter out;

    NumberShortcuts(ShortcutCode code) {
        this.code = code;
        out = code.out;
    }

    /** Digits with any minus and point. They and their power of ten are exact, so one division rounds rightly. */
    void parseNumber() {
        int text = code.object(code.register(), 0, Kind.STRING);
        int left = code.field(code.register(), text, Strings.LENGTH);
        code.declineIf(out.immediate(LowOp.SUBTRACT, code.a, left, 1), Condition.ABOVE_EQUAL, MAX_DIGITS);
        int number = out.constant(code.register(), 0);
        // It stays zero until the point.
        int scale = out.constant(code.register(), 0);
        int first = out.load(code.parameter, 1, Emitter.at(text, Strings.DATA));
        int loop = out.newLabel();
        int next = out.newLabel();
        int point = out.newLabel();
        int unsigned = out.newLabel();
        int fraction = out.newLabel();
        out.jumpIfImmediate(first, Condition.EQUAL, '-', next);
        out.label(loop);
        int digit = out.immediate(LowOp.SUBTRACT, code.a, out.load(code.a, 1, Emitter.at(text, Strings.DATA)), '0');
        out.jumpIfImmediate(digit, Condition.ABOVE, 9, point);
        out.binary(LowOp.ADD, number, out.immediate(LowOp.MULTIPLY, number, number, 10), digit);
        out.immediate(LowOp.MULTIPLY, scale, scale, 10);
        out.label(next);
        out.immediate(LowOp.ADD, text, text, 1);
        out.jumpIfImmediate(out.immediate(LowOp.SUBTRACT, left, left, 1), Condition.NOT_EQUAL, 0, loop);
        out.jumpIfImmediate(first, Condition.NOT_EQUAL, '-', unsigned);
        code.declineIf(number, Condition.EQUAL, 0);
        out.immediate(LowOp.MULTIPLY, number, number, -1);
        out.label(unsigned);
        out.jumpIfImmediate(scale, Condition.NOT_EQUAL, 0, fraction);
        code.finishWithInteger(number);

        out.label(fraction);
        int result = out.unary(LowOp.INT_TO_FLOAT, code.floatRegister(), number);
        code.finish(out.binary(
                LowOp.FLOAT_DIVIDE, result, result, out.unary(LowOp.INT_TO_FLOAT, code.floatRegister(), scale)));

        out.label(point);
        code.declineIf(digit, Condition.NOT_EQUAL, '.' - '0');
        code.declineIf(scale, Condition.NOT_EQUAL, 0);
        out.constant(scale, 1);
        out.jump(next);
    }

    /** Long division of the significands, which is exact. A divisor near zero is Java's, so that the result can be scaled exactly. */
    void modulo() {
        int x = code.operand(code.register(), 0);
        int y = code.operand(code.register(), 1);
        int sign = out.immediate(LowOp.AND, code.parameter, x, Long.MIN_VALUE);
        int shift = exponent(code.register(), x);
        int scale = exponent(code.register(), y);
        code.declineIf(scale, Condition.LESS_EQUAL, FRACTION_BITS);
        int larger = out.newLabel();
        out.jumpIfImmediate(out.binary(LowOp.SUBTRACT, shift, shift, scale), Condition.GREATER_EQUAL, 0, larger);
        code.finish(x);

        out.label(larger);
        significand(x);
        significand(y);
        int loop = out.newLabel();
        int last = out.newLabel();
        out.label(loop);
        out.jumpIfImmediate(shift, Condition.LESS_EQUAL, SPARE_BITS, last);
        out.binary(LowOp.REMAINDER, x, out.immediate(LowOp.SHIFT_LEFT, x, x, SPARE_BITS), y);
        out.immediate(LowOp.SUBTRACT, shift, shift, SPARE_BITS);
        out.jump(loop);
        out.label(last);
        out.binary(LowOp.REMAINDER, x, out.binary(LowOp.SHIFT_LEFT, x, x, shift), y);
        out.immediate(
                LowOp.SHIFT_LEFT, scale, out.immediate(LowOp.SUBTRACT, scale, scale, FRACTION_BITS), FRACTION_BITS);
        int unit = out.unary(LowOp.MOVE, code.floatRegister(), out.binary(LowOp.OR, scale, scale, sign));
        int result = out.unary(LowOp.INT_TO_FLOAT, code.floatRegister(), x);
        code.finish(out.binary(LowOp.FLOAT_MULTIPLY, result, result, unit));
    }

    /** The exponent field of a value that must be a number. */
    private int exponent(int d, int value) {
        code.declineIf(out.tag(d, value), Condition.ABOVE_EQUAL, Value.FIRST_TAG);
        return out.immediate(LowOp.SHIFT_RIGHT_UNSIGNED, d, out.binary(LowOp.ADD, d, value, value), FRACTION_BITS + 1);
    }

    private void significand(int value) {
        out.immediate(LowOp.AND, value, value, (1L << FRACTION_BITS) - 1);
        out.immediate(LowOp.OR, value, value, 1L << FRACTION_BITS);
    }
}
