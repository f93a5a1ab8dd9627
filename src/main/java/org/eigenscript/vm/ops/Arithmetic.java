package org.eigenscript.vm.ops;

import java.util.Objects;
import org.eigenscript.bytecode.Op;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.platform.math.Libm;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.MathFlags;

/** The operators, for any operands. */
public final class Arithmetic {

    private Arithmetic() {}

    public static long apply(Caller caller, Op op, long left, long right) {
        if (Value.isNumber(left) && Value.isNumber(right)) {
            return onNumbers(caller.mathFlags(), op, Value.number(left), Value.number(right));
        }
        if (op == Op.ADD && Value.isString(left) && Value.isString(right)) {
            boolean building =
                    Strings.length(left) >= Strings.BUILDING_LENGTH && Strings.length(right) < Strings.length(left) / 4;
            return Strings.concat(caller.heap(), left, right, building ? Strings.length(left) / 4 : 0);
        }
        if (op == Op.ADD && Value.isList(left) && Value.isList(right)) {
            return Sequences.join(caller, left, right);
        }
        if (op == Op.MULTIPLY && Sequences.repeats(left, right)) {
            return Sequences.repeat(caller, left, right);
        }
        if (op == Op.MULTIPLY && Sequences.repeats(right, left)) {
            return Sequences.repeat(caller, right, left);
        }
        throw mismatch(op, left, right);
    }

    /** Joins two strings, where the reference that {@code left} stands for is about to be dropped. */
    public static long append(Caller caller, long left, long right) {
        return caller.heap().isOnlyHolder(left)
                ? Strings.extend(caller.heap(), left, right)
                : apply(caller, Op.ADD, left, right);
    }

    /** Whether a variable should let go of a long string, so that the sum that replaces it can be made in place.
     * If the string is shared, no other thread runs until the variable has that sum. */
    public static boolean hasRoom(Heap heap, long left, long right) {
        return Value.isString(left)
                && Value.isString(right)
                && Strings.length(left) >= Strings.BUILDING_LENGTH
                && Strings.hasRoom(left, Strings.length(right))
                && (Header.isShared(left)
                        ? Strings.length(left) >= Heap.WORTH_A_STOP && heap.stopOthersIfHeldBy(left, 2)
                        : Header.count(left) <= 2);
    }

    static long onNumbers(MathFlags flags, Op op, double left, double right) {
        return Value.of(
                switch (op) {
                    case ADD -> flags.clamp(left + right);
                    case SUBTRACT -> flags.clamp(left - right);
                    case MULTIPLY -> scaled(flags, left * right, left, right);
                    case DIVIDE -> scaled(flags, left / nonzero(right, "division by zero"), left, right);
                    case MODULO -> Libm.fmod(left, nonzero(right, "modulo by zero"));
                    case FLOOR_DIVIDE -> floorDivide(flags, left, nonzero(right, "division by zero"));
                    case POWER -> right == 2 ? scaled(flags, left * left, left, left) : power(flags, left, right);
                    case BIT_AND -> (double) (Libm.toInt64(left) & Libm.toInt64(right));
                    case BIT_OR -> (double) (Libm.toInt64(left) | Libm.toInt64(right));
                    case BIT_XOR -> (double) (Libm.toInt64(left) ^ Libm.toInt64(right));
                    case SHIFT_LEFT -> (double) (Libm.toInt64(left) << Libm.toInt64(right));
                    case SHIFT_RIGHT -> (double) (Libm.toInt64(left) >> Libm.toInt64(right));
                    default -> throw new IllegalArgumentException(op.name());
                });
    }

    /** A quotient may have been rounded up to a whole number, as that of 1 and 0.1 is. The remainder, which is exact, tells. */
    private static double floorDivide(MathFlags flags, double left, double right) {
        double quotient = scaled(flags, left / right, left, right);
        double whole = Math.floor(quotient);
        if (whole != quotient || Math.abs(whole) > 0x1p53) {
            return whole;
        }
        double remainder = Math.fma(-whole, right, left);
        return remainder != 0 && (remainder < 0) != (right < 0) ? whole - 1 : whole;
    }

    private static double power(MathFlags flags, double base, double exponent) {
        double power = Libm.pow(base, exponent);
        if (Double.isNaN(power) || (base == 0 && exponent < 0)) {
            flags.invalid = true;
            throw ScriptError.value(
                    NumberText.of(base) + " to the power " + NumberText.of(exponent) + " is not a real number");
        }
        return flags.clamp(power);
    }

    private static double nonzero(double divisor, String message) {
        if (divisor == 0) {
            throw ScriptError.value(message);
        }
        return divisor;
    }

    private static double scaled(MathFlags flags, double result, double left, double right) {
        if (result == 0 && left != 0 && right != 0) {
            flags.underflow = true;
        }
        return flags.clamp(result);
    }

    public static boolean compare(Heap heap, Op op, long left, long right) {
        if (Value.isNumber(left) && Value.isNumber(right)) {
            return holds(op, Value.number(left), Value.number(right));
        }
        if (op == Op.EQUAL || op == Op.NOT_EQUAL) {
            return Equality.equal(heap, left, right) == (op == Op.EQUAL);
        }
        if (Value.isString(left) && Value.isString(right)) {
            return holds(op, Strings.compare(left, right), 0);
        }
        throw ScriptError.type("cannot compare " + Value.typeLabel(left) + " and " + Value.typeLabel(right) + " with '"
                + symbol(op) + "'");
    }

    static boolean holds(Op op, double left, double right) {
        return switch (op) {
            case EQUAL -> left == right;
            case NOT_EQUAL -> left != right;
            case LESS -> left < right;
            case LESS_EQUAL -> left <= right;
            case GREATER -> left > right;
            case GREATER_EQUAL -> left >= right;
            default -> throw new IllegalArgumentException(op.name());
        };
    }

    public static long negate(long value) {
        if (!Value.isNumber(value)) {
            throw ScriptError.type("cannot negate non-numeric");
        }
        return Value.of(-Value.number(value));
    }

    public static long complement(long value) {
        if (!Value.isNumber(value)) {
            throw ScriptError.type("cannot apply '~' to " + Value.typeLabel(value));
        }
        return Value.of((double) ~Libm.toInt64(Value.number(value)));
    }

    private static String symbol(Op op) {
        return Objects.requireNonNull(op.operator()).symbol();
    }

    private static ScriptError mismatch(Op op, long left, long right) {
        boolean bitwise = op.code() >= Op.BIT_AND.code();
        String types = bitwise
                ? Value.typeLabel(left) + " and " + Value.typeLabel(right)
                : Value.typeName(left) + " and " + Value.typeName(right);
        String hint = "";
        if (op == Op.ADD && (Value.isString(left) || Value.isString(right))) {
            hint = " (use an f-string or 'str of' to concatenate)";
        } else if (op == Op.ADD && (Value.isList(left) || Value.isList(right))) {
            hint = " (use 'append of [xs, v]' to add an element, or 'xs + [v]' for a new list)";
        }
        return ScriptError.type("cannot apply '" + symbol(op) + "' to " + types + hint);
    }
}
