package org.eigenscript.heap;

/** Buffers: a fixed number of doubles, with an optional shape of rows and columns. */
public final class Buffers {
    public static final int LENGTH = Header.SIZE; // int
    private static final int ROWS = LENGTH + Long.BYTES; // int; zero when unshaped
    private static final int COLUMNS = ROWS + Integer.BYTES; // int
    public static final int DATA = COLUMNS + Integer.BYTES;

    public static final int MAX_LENGTH = Integer.MAX_VALUE;

    private Buffers() {}

    /** A buffer of zeros. */
    public static long create(Heap heap, long length) {
        if (length > MAX_LENGTH) {
            throw ScriptError.limit("buffer too long (" + length + " numbers; the limit is " + MAX_LENGTH + ")");
        }
        long bytes = DATA + length * Double.BYTES;
        long buffer = heap.allocate(Kind.BUFFER, bytes);
        Memory.fill(buffer + Header.SIZE, bytes - Header.SIZE, 0);
        Memory.putInt(buffer + LENGTH, (int) length);
        return Value.pointer(Kind.BUFFER, buffer);
    }

    /** The numbers between two positions that the caller has checked. */
    public static long slice(Heap heap, long buffer, int from, int to) {
        long slice = create(heap, to - from);
        Memory.copy(data(buffer) + (long) from * Double.BYTES, data(slice), (long) (to - from) * Double.BYTES);
        return slice;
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
