package org.eigenscript.builtins;

import org.eigenscript.heap.Header;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.ScriptError;
import org.eigenscript.heap.Value;
import org.eigenscript.platform.Libm;
import org.eigenscript.vm.Arguments;
import org.eigenscript.vm.Caller;

/** Applies arithmetic to every number of a tensor: a number, or lists of them nested up to {@link #MAX_DEPTH} deep. */
final class Elementwise {
    /** Also what stops a walk of a list that contains itself. */
    static final int MAX_DEPTH = 200;

    /** The smallest argument of a logarithm. */
    static final double LOG_FLOOR = 1e-10;

    private static final String NO_ROOT = "sqrt: argument out of domain (negative)";
    private static final String NO_LOG = "log: argument out of domain (must be > 0)";
    private static final String NOT_A_TENSOR = "sqrt/exp/log/negative: expected a number or a list";
    private static final String NOT_TENSORS = "add/subtract/multiply/divide/pow: expected numbers or lists as operands";

    enum Unary {
        SQRT,
        EXP,
        LOG,
        NEGATE,
        ZERO
    }

    enum Binary {
        ADD,
        SUBTRACT,
        MULTIPLY,
        DIVIDE,
        POWER
    }

    private Elementwise() {}

    static void checkDepth(int depth) {
        if (depth >= MAX_DEPTH) {
            throw ScriptError.limit("tensor nested more than " + MAX_DEPTH + " deep, or containing itself");
        }
    }

    static long map(Caller caller, Unary operation, long tensor) {
        if (!Value.isList(tensor)) {
            return mapItem(caller, operation, tensor);
        }
        long result = Numbers.heldList(caller, Lists.size(tensor));
        mapInto(caller, operation, tensor, result, 0);
        return caller.heap().retain(result);
    }

    private static void mapInto(Caller caller, Unary operation, long list, long result, int depth) {
        Heap heap = enter(caller, depth);
        for (int i = 0, count = Lists.size(list); i < count; i++) {
            heap.checkStop(i);
            long item = Lists.get(list, i);
            if (Value.isList(item)) {
                mapInto(
                        caller,
                        operation,
                        kept(caller, item),
                        Numbers.addRow(heap, result, Lists.size(item)),
                        depth + 1);
            } else {
                Lists.addToFresh(heap, result, mapItem(caller, operation, item));
            }
        }
    }

    /** Asking for room may collect, which would free a row that another thread has taken out of its list. */
    private static long kept(Caller caller, long operand) {
        return Value.isList(operand) && Header.isShared(operand) ? Arguments.keep(caller, operand) : operand;
    }

    /** Lists that share their rows can stand for a result of any size, so each level asks for room. */
    private static Heap enter(Caller caller, int depth) {
        checkDepth(depth);
        Sizes.requireRoom(caller.heap(), 0);
        return caller.heap();
    }

    private static long mapItem(Caller caller, Unary operation, long item) {
        if (!Value.isNumber(item)) {
            Arguments.refuseIfStrict(
                    caller, operation == Unary.ZERO ? "zeros_like: expected a number or a list" : NOT_A_TENSOR);
            return Value.ZERO;
        }
        double x = Value.number(item);
        return Value.of(
                switch (operation) {
                    case SQRT -> Math.sqrt(x < 0 ? MathBuiltins.outOfDomain(caller, 0, NO_ROOT) : x);
                    case EXP -> caller.mathFlags().clamp(Libm.exp(x));
                    case LOG -> Libm.log(x <= LOG_FLOOR ? MathBuiltins.outOfDomain(caller, LOG_FLOOR, NO_LOG) : x);
                    case NEGATE -> -x;
                    case ZERO -> 0;
                });
    }

    /**
     * A number goes with every item of a list, and a vector with every row of a matrix whose rows are as long. Other
     * lists pair up item by item, as far as the shorter one reaches.
     */
    static long combine(Caller caller, Binary operation, long a, long b) {
        if (!givesList(a, b)) {
            return combineItems(caller, operation, a, b);
        }
        long result = Numbers.heldList(caller, 0);
        combineInto(caller, operation, a, b, result, 0);
        return caller.heap().retain(result);
    }

    private static boolean givesList(long a, long b) {
        return Value.isList(a) ? Value.isList(b) || Value.isNumber(b) : Value.isList(b) && Value.isNumber(a);
    }

    /** Whether {@code operand} goes whole with each item of {@code other}. */
    private static boolean repeats(long operand, long other) {
        return !Value.isList(operand)
                || (Value.isList(other)
                        && Numbers.hasRows(other)
                        && !Numbers.hasRows(operand)
                        && Lists.size(operand) == Lists.size(Lists.get(other, 0)));
    }

    private static void combineInto(Caller caller, Binary operation, long a, long b, long result, int depth) {
        Heap heap = enter(caller, depth);
        boolean repeatsA = repeats(a, b);
        boolean repeatsB = repeats(b, a);
        int count =
                Math.min(repeatsA ? Integer.MAX_VALUE : Lists.size(a), repeatsB ? Integer.MAX_VALUE : Lists.size(b));
        Lists.reserve(heap, result, count);
        for (int i = 0; i < count; i++) {
            heap.checkStop(i);
            long left = repeatsA ? a : Lists.get(a, i);
            long right = repeatsB ? b : Lists.get(b, i);
            if (givesList(left, right)) {
                combineInto(
                        caller,
                        operation,
                        kept(caller, left),
                        kept(caller, right),
                        Numbers.addRow(heap, result, 0),
                        depth + 1);
            } else {
                Lists.addToFresh(heap, result, combineItems(caller, operation, left, right));
            }
        }
    }

    private static long combineItems(Caller caller, Binary operation, long a, long b) {
        if (!Value.isNumber(a) || !Value.isNumber(b)) {
            Arguments.refuseIfStrict(caller, NOT_TENSORS);
            return Value.ZERO;
        }
        double x = Value.number(a);
        double y = Value.number(b);
        double result = switch (operation) {
            case ADD -> x + y;
            case SUBTRACT -> x - y;
            case MULTIPLY -> x * y;
            case DIVIDE -> y == 0 ? 0 : x / y;
            case POWER -> Libm.pow(x, y);
        };
        return Value.of(caller.mathFlags().clamp(result));
    }
}
