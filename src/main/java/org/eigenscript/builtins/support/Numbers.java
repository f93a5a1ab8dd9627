package org.eigenscript.builtins.support;

import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.NumberRuns;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.math.Libm;
import org.eigenscript.vm.library.Caller;

/** Reads and makes the lists of numbers that tensors and bytes travel in. */
public final class Numbers {
    private Numbers() {}

    /** Anything but a number counts as zero. */
    public static double orZero(long value) {
        return Value.isNumber(value) ? Value.number(value) : 0;
    }

    /** The item of a list at an index that the caller has checked, as {@link #orZero} reads it. */
    public static double at(long list, int index) {
        return orZero(Lists.get(list, index));
    }

    /** The item of a list at an index that the caller has checked. One that is no number raises {@code type_mismatch}. */
    public static double require(String subject, long list, int index) {
        long item = Lists.get(list, index);
        if (!Value.isNumber(item)) {
            throw ScriptError.type(
                    subject + " must hold only numbers (item " + index + " is " + Value.typeName(item) + ")");
        }
        return Value.number(item);
    }

    /** Whether the first item of a list is a list, which makes it a matrix. */
    public static boolean hasRows(long list) {
        return Lists.size(list) > 0 && Value.isList(Lists.get(list, 0));
    }

    /** An empty list with room for some items, which the caller holds. */
    public static long heldList(Caller caller, long capacity) {
        return caller.hold(Lists.create(caller.heap(), capacity));
    }

    /** A buffer of zeros, which the caller holds. */
    public static long heldBuffer(Caller caller, long length) {
        return caller.hold(Buffers.create(caller.heap(), length));
    }

    /** Adds an empty list to a list that is being built, and returns it borrowed. */
    public static long addRow(Heap heap, long rows, int capacity) {
        heap.checkStop();
        long row = Lists.create(heap, capacity);
        Lists.addToFresh(heap, rows, row);
        return row;
    }

    /** A list of zeros in rows, which the caller holds. */
    public static long heldZeros(Caller caller, int rows, int columns) {
        Heap heap = caller.heap();
        Sizes.requireRoomForRows(heap, rows, columns);
        long matrix = heldList(caller, rows);
        for (int row = 0; row < rows; row++) {
            NumberRuns.fill(heap, addRow(heap, matrix, columns), columns, Value.ZERO);
        }
        return matrix;
    }

    /** A list of valid script numbers. */
    public static long list(Heap heap, double... numbers) {
        long list = Lists.create(heap, numbers.length);
        for (double number : numbers) {
            Lists.addToFresh(heap, list, Value.of(number));
        }
        return list;
    }

    /** The bytes that a list or a buffer stands for: each number truncated, modulo 256. Any other item raises. */
    public static byte[] bytes(Heap heap, long values) {
        boolean isList = Value.isList(values);
        byte[] bytes = new byte[isList ? Lists.size(values) : Buffers.length(values)];
        for (int i = 0; i < bytes.length; ) {
            for (int stretch = heap.nextStretch(i, bytes.length); i < stretch; i++) {
                bytes[i] = (byte) Libm.toInt64(isList ? require("a list of bytes", values, i) : Buffers.get(values, i));
            }
        }
        return bytes;
    }

    public static long listOfBytes(Caller caller, byte[] bytes) {
        Heap heap = caller.heap();
        long list = heldList(caller, bytes.length);
        for (int i = 0; i < bytes.length; i++) {
            heap.checkStop(i);
            Lists.addToFresh(heap, list, Value.of(bytes[i] & 0xFF));
        }
        return heap.retain(list);
    }

    public static long bufferOfBytes(Caller caller, byte[] bytes) {
        Heap heap = caller.heap();
        long buffer = heldBuffer(caller, bytes.length);
        for (int i = 0; i < bytes.length; ) {
            for (int stretch = heap.nextStretch(i, bytes.length); i < stretch; i++) {
                Buffers.set(buffer, i, bytes[i] & 0xFF);
            }
        }
        return heap.retain(buffer);
    }

    public static long stringOfBytes(Heap heap, byte[] bytes) {
        return Strings.of(heap, bytes, 0, bytes.length);
    }
}
