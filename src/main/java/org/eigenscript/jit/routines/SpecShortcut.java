package org.eigenscript.jit.routines;

import java.util.function.IntConsumer;
import org.eigenscript.bytecode.SimpleSpec;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.LowOp;

/** The shortcut for a value with a format spec. It gives what {@code FormattedText} would. */
final class SpecShortcut {
    /** A scaled number must be below this, so that it rounds to 32 bits. Positive doubles are ordered as their bits are, with NaNs last. */
    private static final long LIMIT = Double.doubleToRawLongBits(0x1p32 - 1);

    /** The digits of 32 bits have at most this many commas. */
    private static final int MOST_COMMAS = 3;

    private final ShortcutCode code;
    private final Emitter out;
    private final int spec;

    /** The address of the string, or the digits of the number as an integer. */
    private final int value;

    private final int length;
    private final int result;
    private final int at;
    private final int rest;
    private final int place;

    SpecShortcut(ShortcutCode code) {
        this.code = code;
        out = code.out;
        spec = code.parameter;
        value = code.register();
        length = code.register();
        result = code.register();
        at = code.register();
        rest = code.register();
        place = code.register();
    }

    void write() {
        int number = out.newLabel();
        code.natural(spec, 2);
        code.jumpUnlessKind(code.operand(value, 0), Kind.STRING, number);
        require(SimpleSpec.TAKES_TEXT);
        new ScanShortcuts(code).requireShortAscii(out.address(value, value), at);
        code.field(length, value, Strings.LENGTH);
        allocatePadded(SimpleSpec.TEXT_ALIGN);
        code.copy(at, value, length, Strings.DATA);
        code.finish(code.pointer(result, Kind.STRING));

        out.label(number);
        require(SimpleSpec.TAKES_WHOLE);
        round();
        out.constant(length, 0);
        eachByte(_ -> out.immediate(LowOp.ADD, length, length, 1));
        allocatePadded(SimpleSpec.NUMBER_ALIGN);
        out.binary(LowOp.ADD, at, at, length);
        eachByte(next -> out.store(1, Emitter.at(out.immediate(LowOp.SUBTRACT, at, at, 1), Strings.DATA), next));
        code.finish(code.pointer(result, Kind.STRING));
    }

    private void require(int flag) {
        code.declineIf(out.immediate(LowOp.AND, code.a, spec, flag), Condition.EQUAL, 0);
    }

    private int field(int d, int start, int mask) {
        return out.immediate(LowOp.AND, d, out.immediate(LowOp.SHIFT_RIGHT, d, spec, start), mask);
    }

    /** Replaces the number with its size, scaled to its places and rounded. A tie is Java's, since the scaling may have made it. */
    private void round() {
        int positive = out.newLabel();
        out.jumpIfImmediate(value, Condition.GREATER_EQUAL, 0, positive);
        require(SimpleSpec.TAKES_NEGATIVE);
        code.declineIf(out.immediate(LowOp.AND, value, value, Long.MAX_VALUE), Condition.EQUAL, 0);
        out.label(positive);
        code.declineIf(value, Condition.GREATER_EQUAL, LIMIT);

        int loop = out.newLabel();
        int test = out.newLabel();
        out.constant(rest, 1);
        field(place, SimpleSpec.PLACES, SimpleSpec.PLACES_MASK);
        out.jump(test);
        out.label(loop);
        out.immediate(LowOp.MULTIPLY, rest, rest, 10);
        out.label(test);
        out.jumpIfImmediate(out.immediate(LowOp.SUBTRACT, place, place, 1), Condition.GREATER_EQUAL, 0, loop);

        int scaled = out.unary(LowOp.MOVE, code.floatRegister(), value);
        int other = out.unary(LowOp.INT_TO_FLOAT, code.floatRegister(), rest);
        out.binary(LowOp.FLOAT_MULTIPLY, scaled, scaled, other);
        code.declineIf(out.unary(LowOp.MOVE, rest, scaled), Condition.GREATER_EQUAL, LIMIT);
        int done = out.newLabel();
        out.jumpIf(scaled, Condition.EQUAL, truncate(other, scaled), done);
        require(SimpleSpec.TAKES_FRACTION);
        out.binary(LowOp.FLOAT_ADD, scaled, scaled, out.unary(LowOp.MOVE, other, out.constant(rest, Value.of(0.5))));
        out.jumpIf(scaled, Condition.EQUAL, truncate(other, scaled), code.decline);
        out.label(done);
    }

    /** Leaves the whole part in {@link #value}, and in a float register too. */
    private int truncate(int d, int number) {
        return out.unary(LowOp.INT_TO_FLOAT, d, out.unary(LowOp.FLOAT_TO_INT, value, number));
    }

    /** Emits a loop that puts each byte of the number's text in a register, from the last to the first. */
    private void eachByte(IntConsumer use) {
        int loop = out.newLabel();
        int whole = out.newLabel();
        int comma = out.newLabel();
        int sign = out.newLabel();
        int done = out.newLabel();
        out.unary(LowOp.MOVE, rest, value);
        // It counts the digits before the point, and so starts below zero.
        out.binary(
                LowOp.SUBTRACT,
                place,
                out.constant(place, 0),
                field(code.a, SimpleSpec.PLACES, SimpleSpec.PLACES_MASK));
        out.label(loop);
        int tenth = out.immediate(LowOp.MULTIPLY, code.b, rest, JoinShortcuts.TENTH);
        out.immediate(LowOp.SHIFT_RIGHT_UNSIGNED, tenth, tenth, JoinShortcuts.TENTH_SHIFT);
        out.binary(LowOp.SUBTRACT, rest, rest, out.immediate(LowOp.MULTIPLY, code.a, tenth, 10));
        use.accept(out.immediate(LowOp.ADD, rest, rest, '0'));
        out.unary(LowOp.MOVE, rest, tenth);
        out.jumpIfImmediate(out.immediate(LowOp.ADD, place, place, 1), Condition.LESS, 0, loop);
        out.jumpIfImmediate(place, Condition.GREATER, 0, whole);
        use.accept(out.constant(code.a, '.'));
        out.jump(loop);

        out.label(whole);
        out.jumpIfImmediate(rest, Condition.EQUAL, 0, sign);
        out.jumpIfImmediate(out.immediate(LowOp.AND, code.a, spec, SimpleSpec.HAS_COMMAS), Condition.EQUAL, 0, loop);
        for (int group = 1; group <= MOST_COMMAS; group++) {
            out.jumpIfImmediate(place, Condition.EQUAL, 3L * group, comma);
        }
        out.jump(loop);
        out.label(comma);
        use.accept(out.constant(code.a, ','));
        out.jump(loop);

        out.label(sign);
        out.jumpIfImmediate(code.operand(code.a, 0), Condition.GREATER_EQUAL, 0, done);
        use.accept(out.constant(code.a, '-'));
        out.label(done);
    }

    /** Makes the result, full of padding. The value's {@link #length} bytes belong at {@link #at}, less the offset of a string's data. */
    private void allocatePadded(int align) {
        int isWide = out.newLabel();
        int total = field(rest, SimpleSpec.WIDTH, 0xFF);
        out.jumpIf(total, Condition.GREATER_EQUAL, length, isWide);
        out.unary(LowOp.MOVE, total, length);
        out.label(isWide);
        code.allocateString(result, total, total);
        out.binary(LowOp.SUBTRACT, at, total, length);
        out.binary(LowOp.MULTIPLY, at, at, field(code.a, align, SimpleSpec.ALIGN_MASK));
        out.binary(LowOp.ADD, at, out.immediate(LowOp.SHIFT_RIGHT, at, at, 1), result);

        int loop = out.newLabel();
        int test = out.newLabel();
        int fill = field(code.a, SimpleSpec.FILL, 0xFF);
        out.jump(test);
        out.label(loop);
        out.store(1, new Emitter.Address(result, total, Strings.DATA), fill);
        out.label(test);
        out.jumpIfImmediate(out.immediate(LowOp.SUBTRACT, total, total, 1), Condition.GREATER_EQUAL, 0, loop);
    }
}
