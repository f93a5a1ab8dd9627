package org.eigenscript.heap.values;

import org.eigenscript.heap.memory.Memory;

/** The first word of every block. A free block's header is zero. */
public final class Header {
    /** int: the number of references; plus {@link #SHARED_BIAS}, which makes it negative, if several threads can reach the object. */
    public static final int COUNT = 0;

    /** byte: {@link Kind#code()}. */
    public static final int KIND = 4;

    /** byte: the flags below. */
    public static final int FLAGS = 5;

    /** byte: the index in {@code SizeClasses}, or {@code SizeClasses.LARGE}. */
    public static final int SIZE_CLASS = 6;

    /** byte: the collector's colour; zero between collections. */
    public static final int MARK = 7;

    public static final int SIZE = 8;

    /** The next block of a free list, in the word after the header. */
    public static final int NEXT_FREE = SIZE;

    /** A container was stored into this object, so a cycle may pass through it. It stays set until the object dies. */
    public static final int CANDIDATE = 1;

    /** The object survived a collection; young collections treat it as external. */
    public static final int OLD = 2;

    /** The string is the only interned one with its text. */
    public static final int INTERNED = 4;

    /** The shape belongs to one dict and changes with it. */
    public static final int PRIVATE = 8;

    /** The namespace is a module's, or the private shape is that of a module's dict. */
    public static final int MODULE = 16;

    /** It is no block's header, but stands before the slots that a list still uses of a large one. Its count is how far in, in words. */
    public static final int INSIDE = 32;

    /** The marks. An object that is too wide to look at counts as live. */
    public static final int UNSEEN = 0;

    public static final int SEEN = 1;
    public static final int LIVE = 2;

    public static final int SHARED_BIAS = -(1 << 30);

    private Header() {}

    /** The header of a new block with one reference. */
    public static long word(Kind kind, int sizeClass) {
        return 1L | (long) kind.code() << (KIND * Byte.SIZE) | (long) sizeClass << (SIZE_CLASS * Byte.SIZE);
    }

    /** The count as it is stored: negative for a shared object, which therefore never seems to have one owner. */
    public static int count(long value) {
        return Memory.getInt(Value.address(value) + COUNT);
    }

    public static boolean isShared(long value) {
        return count(value) < 0;
    }

    /** The number of references; for a shared object, only while all threads are stopped. */
    public static int references(long value) {
        int count = count(value);
        return count < SHARED_BIAS / 2 ? count - SHARED_BIAS : count;
    }

    public static void adjustCount(long value, int change) {
        Memory.putInt(Value.address(value) + COUNT, count(value) + change);
    }

    public static int mark(long value) {
        return Memory.getByte(Value.address(value) + MARK);
    }

    public static void setMark(long value, int mark) {
        Memory.putByte(Value.address(value) + MARK, mark);
    }

    public static boolean has(long value, int flag) {
        return (Memory.getByte(Value.address(value) + FLAGS) & flag) != 0;
    }

    public static void set(long value, int flag) {
        long flags = Value.address(value) + FLAGS;
        Memory.putByte(flags, Memory.getByte(flags) | flag);
    }
}
