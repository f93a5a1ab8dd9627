package org.eigenscript.heap;

import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;

/** Buffers: a fixed number of doubles, with an optional shape of rows and columns. */
public final class Buffers {
    public static final int LENGTH = Header.SIZE; // int
    private static final int ROWS = LENGTH + Long.BYTES; // int; zero when unshaped
    private static final int COLUMNS = ROWS + Integer.BYTES; // int
    public static final int DATA = COLUMNS + Integer.BYTES;

    public static final int MAX_LENGTH = Integer.MAX_VALUE;

    private Buffers() {}

    /** An unshaped buffer whose numbers the caller fills in before any script sees it. */
    public static long allocate(Heap heap, long length) {
        if (length > MAX_LENGTH) {
            throw ScriptError.limit("buffer too long (" + length + " numbers; the limit is " + MAX_LENGTH + ")");
        }
        long buffer = heap.allocate(Kind.BUFFER, DATA + length * Double.BYTES);
        Memory.putLong(buffer + LENGTH, length);
        Memory.putLong(buffer + ROWS, 0);
        return Value.pointer(Kind.BUFFER, buffer);
    }

    /** A buffer of zeros. */
    public static long create(Heap heap, long length) {
        long buffer = allocate(heap, length);
        long bytes = length * Double.BYTES;
        Memory.fill(data(buffer), Math.min(bytes, Heap.BYTES_PER_CHECK), 0);
        try {
            for (long done = Heap.BYTES_PER_CHECK; done < bytes; done += Heap.BYTES_PER_CHECK) {
                heap.checkStop();
                Memory.fill(data(buffer) + done, Math.min(bytes - done, Heap.BYTES_PER_CHECK), 0);
            }
        } catch (ScriptError e) {
            heap.release(buffer);
            throw e;
        }
        return buffer;
    }

    /** The numbers between two positions that the caller has checked. */
    public static long slice(Heap heap, long buffer, int from, int to) {
        long slice = allocate(heap, to - from);
        try {
            copy(heap, buffer, from, slice, 0, to - from);
        } catch (ScriptError e) {
            heap.release(slice);
            throw e;
        }
        return slice;
    }

    /** Copies numbers between ranges that the caller has checked, and that may overlap. */
    public static void copy(Heap heap, long source, int from, long target, int to, int count) {
        long first = data(source) + (long) from * Double.BYTES;
        long place = data(target) + (long) to * Double.BYTES;
        long bytes = (long) count * Double.BYTES;
        for (long done = 0; done < bytes; done += Heap.BYTES_PER_CHECK) {
            heap.checkStop();
            long piece = Math.min(bytes - done, Heap.BYTES_PER_CHECK);
            long offset = place > first ? bytes - done - piece : done;
            Memory.copy(first + offset, place + offset, piece);
        }
    }

    public static int length(long buffer) {
        return Memory.getInt(Value.addressOf(buffer, Value.BUFFER_TAG) + LENGTH);
    }

    public static int rows(long buffer) {
        return Memory.getInt(Value.addressOf(buffer, Value.BUFFER_TAG) + ROWS);
    }

    public static int columns(long buffer) {
        return Memory.getInt(Value.addressOf(buffer, Value.BUFFER_TAG) + COLUMNS);
    }

    public static void setShape(long buffer, int rows, int columns) {
        Memory.putInt(Value.addressOf(buffer, Value.BUFFER_TAG) + ROWS, rows);
        Memory.putInt(Value.addressOf(buffer, Value.BUFFER_TAG) + COLUMNS, columns);
    }

    /** The address of the first number. */
    public static long data(long buffer) {
        return Value.addressOf(buffer, Value.BUFFER_TAG) + DATA;
    }

    public static double get(long buffer, int index) {
        return Memory.getDouble(data(buffer) + (long) index * Double.BYTES);
    }

    /** The number is read back as a value, so it must be a valid one: never NaN or past the ceiling. */
    public static void set(long buffer, int index, double number) {
        if (Double.isNaN(number)) {
            throw Value.changedMeanwhile();
        }
        Memory.putDouble(data(buffer) + (long) index * Double.BYTES, number);
    }
}
