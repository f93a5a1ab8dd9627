package org.eigenscript.heap;

import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;

/** Text builders: a string that only the builder holds, so that it can grow in place. */
public final class TextBuilders {
    public static final int TEXT = Header.SIZE;
    public static final int PARTS = TEXT + Long.BYTES;
    private static final int SIZE = PARTS + Long.BYTES;

    private TextBuilders() {}

    public static long create(Heap heap) {
        long text = Strings.empty(heap);
        long builder = heap.allocate(Kind.TEXT_BUILDER, SIZE);
        Memory.putLong(builder + TEXT, text);
        Memory.putLong(builder + PARTS, 0);
        return Value.pointer(Kind.TEXT_BUILDER, builder);
    }

    /** A builder with the text and the count of parts of another, which may be of another heap. */
    public static long copy(Heap heap, long builder) {
        long text = toString(heap, builder);
        long copy = create(heap);
        heap.replace(Value.address(copy) + TEXT, text);
        Memory.putLong(Value.address(copy) + PARTS, parts(builder));
        return copy;
    }

    /** The text so far; borrowed until the builder next changes, and never to be retained. */
    public static long peek(long builder) {
        return Memory.getLong(Value.addressOf(builder, Value.tagOf(Kind.TEXT_BUILDER)) + TEXT);
    }

    public static int length(long builder) {
        return Strings.length(peek(builder));
    }

    public static long parts(long builder) {
        return Memory.getLong(Value.address(builder) + PARTS);
    }

    /** Adds a string as one part. */
    public static void append(Heap heap, long builder, long string) {
        synchronized (heap.lockOf(builder)) {
            setText(heap, builder, Strings.extend(heap, peek(builder), string), parts(builder) + 1);
        }
    }

    public static void clear(Heap heap, long builder) {
        synchronized (heap.lockOf(builder)) {
            setText(heap, builder, Strings.empty(heap), 0);
        }
    }

    private static void setText(Heap heap, long builder, long text, long parts) {
        heap.store(builder, Value.address(builder) + TEXT, text);
        Memory.putLong(Value.address(builder) + PARTS, parts);
    }

    public static long toString(Heap heap, long builder) {
        long text = peek(builder);
        return Strings.slice(heap, text, 0, Memory.acquireInt(Value.address(text) + Strings.LENGTH));
    }
}
