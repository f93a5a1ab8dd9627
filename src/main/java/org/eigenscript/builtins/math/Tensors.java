package org.eigenscript.builtins.math;

import org.eigenscript.builtins.support.Sizes;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.library.Arguments;
import org.eigenscript.vm.library.Caller;

/** Reads and writes lists and buffers alike, and refuses what is no tensor. A container is either of the two. */
final class Tensors {
    /** Also what stops a walk of a list that contains itself. */
    private static final int MAX_DEPTH = 200;

    private Tensors() {}

    static boolean isContainer(long value) {
        return Value.isList(value) || Value.isBuffer(value);
    }

    /** Whether it is a shaped buffer, or a list that starts with a container. */
    static boolean hasRows(long value) {
        return Value.isList(value)
                ? isContainer(Lists.get(value, 0))
                : Value.isBuffer(value) && Buffers.rows(value) > 0;
    }

    /** For a buffer, the count of all its numbers. */
    static int length(long container) {
        return Value.isList(container) ? Lists.size(container) : Buffers.length(container);
    }

    /** The item at an index that the caller has checked; borrowed. */
    static long item(long container, int index) {
        return Value.isList(container) ? Lists.get(container, index) : Value.of(Buffers.get(container, index));
    }

    /** As {@link #item}, which must be a number. */
    static double number(String builtin, long container, int index) {
        long item = item(container, index);
        if (!Value.isNumber(item)) {
            throw notANumber(builtin, place(index), item);
        }
        return Value.number(item);
    }

    /**
     * Replaces the item at an index that the caller has checked.
     *
     * @param number a value for which {@link Value#isNumber} holds
     */
    static void set(Heap heap, long container, int index, long number) {
        if (Value.isList(container)) {
            Lists.set(heap, container, index, number);
        } else {
            Buffers.set(container, index, Value.number(number));
        }
    }

    /** Zeros in the shape of a buffer, which the caller holds. */
    static long heldBufferLike(Caller caller, long buffer) {
        long zeros = caller.hold(Buffers.create(caller.heap(), Buffers.length(buffer)));
        Buffers.setShape(zeros, Buffers.rows(buffer), Buffers.columns(buffer));
        return zeros;
    }

    /** The same, but for the caller to fill in. */
    static long heldUnfilledLike(Caller caller, long buffer) {
        long like = caller.hold(Buffers.allocate(caller.heap(), Buffers.length(buffer)));
        Buffers.setShape(like, Buffers.rows(buffer), Buffers.columns(buffer));
        return like;
    }

    /** A buffer's numbers as a list or a list of rows, which the caller holds. Any other value stays as it is. */
    static long unbuffered(Caller caller, long value) {
        if (!Value.isBuffer(value)) {
            return value;
        }
        Matrix matrix = Matrix.ofBuffer(kept(caller, value));
        return caller.hold(matrix.toList(caller, matrix.isFlat()));
    }

    /** Asking for room may collect, which would free a row that another thread has taken out of its list. */
    static long kept(Caller caller, long value) {
        return Value.isHeap(value) && Header.isShared(value) ? Arguments.keep(caller, value) : value;
    }

    static void checkDepth(int depth) {
        if (depth >= MAX_DEPTH) {
            throw ScriptError.limit("tensor nested more than " + MAX_DEPTH + " deep, or containing itself");
        }
    }

    /** Lists that share their rows can stand for a result of any size, so each level of a copy asks for room. */
    static Heap enter(Caller caller, int depth) {
        checkDepth(depth);
        Sizes.requireRoom(caller.heap(), 0);
        return caller.heap();
    }

    /** A position from 0 to below {@code size}. */
    static int index(String builtin, double index, int size) {
        if (index != Math.rint(index)) {
            throw ScriptError.value(builtin + ": an index must be an integer (got " + NumberText.of(index) + ")");
        }
        if (index < 0 || index >= size) {
            throw ScriptError.range(
                    builtin + ": index " + NumberText.of(index) + " out of range (length " + size + ")");
        }
        return (int) index;
    }

    /** Every item of a container, as an {@link #index}. */
    static int[] indexes(Heap heap, String builtin, long container, int size) {
        int[] indexes = new int[length(container)];
        for (int i = 0; i < indexes.length; i++) {
            heap.checkStop(i);
            indexes[i] = index(builtin, number(builtin, container, i), size);
        }
        return indexes;
    }

    /** Refuses a {@code dim} other than the one that runs along a row, which is all that these builtins work on. */
    static void requireLastAxis(String builtin, long tensor, double dim) {
        if (dim != -1 && dim != 1 && (dim != 0 || hasRows(tensor))) {
            throw ScriptError.value(
                    builtin + ": works along rows, so dim must be 1 or -1 (got " + NumberText.of(dim) + ")");
        }
    }

    static String place(int index) {
        return "[" + index + "]";
    }

    static ScriptError notANumber(String builtin, String place, long item) {
        return ScriptError.type(builtin + ": item " + place + " must be a number (got " + Value.typeName(item) + ")");
    }

    static ScriptError notATensor(String builtin, long value) {
        return ScriptError.type(
                builtin + ": expected a number, a list of numbers or a buffer (got " + Value.typeName(value) + ")");
    }

    static ScriptError misfit(String builtin, long a, long b) {
        return ScriptError.value(builtin + ": shapes " + shapeText(a) + " and " + shapeText(b) + " do not fit");
    }

    /** What {@code shape} prints, going by the first row alone. */
    private static String shapeText(long tensor) {
        if (!hasRows(tensor)) {
            return isContainer(tensor) ? place(length(tensor)) : "[]";
        }
        return Value.isBuffer(tensor)
                ? "[" + Buffers.rows(tensor) + ", " + Buffers.columns(tensor) + "]"
                : "[" + Lists.size(tensor) + ", " + length(Lists.get(tensor, 0)) + "]";
    }
}
