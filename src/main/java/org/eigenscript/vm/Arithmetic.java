package org.eigenscript.vm;

import java.util.Objects;
import org.eigenscript.bytecode.Op;
import org.eigenscript.heap.Header;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.ScriptError;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.Value;
import org.eigenscript.platform.Libm;

/** The operators, for any operands. */
final class Arithmetic {

    private Arithmetic() {}

    static long apply(Caller caller, Op op, long left, long right) {
        if (Value.isNumber(left) && Value.isNumber(right)) {
            return onNumbers(caller.mathFlags(), op, Value.number(left), Value.number(right));
        }
        if (op == Op.ADD && Value.isString(left) && Value.isString(right)) {
            boolean building =
                    Strings.length(left) >= Strings.BUILDING_LENGTH && Strings.length(right) < Strings.length(left) / 4;
            return Strings.concat(caller.heap(), left, right, building ? Strings.length(left) / 4 : 0);
        }
        throw mismatch(op, left, right);
    }

    /** Joins two strings, where the reference that {@code left} stands for is about to be dropped. */
    static long append(Caller caller, long left, long right) {
        return Header.count(left) == 1
                ? Strings.extend(caller.heap(), left, right)
                : apply(caller, Op.ADD, left, right);
    }

    /** Whether a variable should let go of a long string, so that the sum that replaces it can be made in place. */
    static boolean hasRoom(long left, long right) {
        return Value.isString(left)
                && Value.isString(right)
                && Strings.length(left) >= Strings.BUILDING_LENGTH
                && !Header.isShared(left)
                && Header.count(left) <= 2
                && Strings.hasRoom(left, Strings.length(right));
    }

    static long onNumbers(MathFlags flags, Op op, double left, double right) {
        return Value.of(
                switch (op) {
                    case ADD -> flags.clamp(left + right);
                    case SUBTRACT -> flags.clamp(left - right);
                    case MULTIPLY -> scaled(flags, left * right, left, right);
                    case DIVIDE -> scaled(flags, left / nonzero(right, "division by zero"), left, right);
                    case MODULO -> Libm.fmod(left, nonzero(right, "modulo by zero"));
                    case BIT_AND -> (double) (Libm.toInt64(left) & Libm.toInt64(right));
                    case BIT_OR -> (double) (Libm.toInt64(left) | Libm.toInt64(right));
                    case BIT_XOR -> (double) (Libm.toInt64(left) ^ Libm.toInt64(right));
                    case SHIFT_LEFT -> (double) (Libm.toInt64(left) << Libm.toInt64(right));
                    case SHIFT_RIGHT -> (double) (Libm.toInt64(left) >> Libm.toInt64(right));
                    default -> throw new IllegalArgumentException(op.name());
                });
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

    static boolean compare(Heap heap, Op op, long left, long right) {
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

    static long negate(long value) {
        if (!Value.isNumber(value)) {
            throw ScriptError.type("cannot negate non-numeric");
        }
        return Value.of(-Value.number(value));
    }

    static long complement(long value) {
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
            hint = " (use 'append of [xs, v]' to add an element, or 'concat of [a, b]' to join two lists)";
        }
        return ScriptError.type("cannot apply '" + symbol(op) + "' to " + types + hint);
    }
}
