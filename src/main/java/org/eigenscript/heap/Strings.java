package org.eigenscript.heap;

import java.nio.charset.StandardCharsets;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;

/** Strings: immutable bytes with a cached hash. In Java, their text is a String with one char per byte. */
public final class Strings {
    public static final int LENGTH = Header.SIZE; // int
    public static final int HASH = LENGTH + Integer.BYTES; // int; zero until computed
    public static final int DATA = HASH + Integer.BYTES;

    public static final int MAX_LENGTH = Integer.MAX_VALUE - 64;

    /** 32-bit FNV-1a, with the top bit cleared and the next one set, so that it is never zero. */
    public static final int HASH_SEED = 0x811C_9DC5;

    public static final int HASH_PRIME = 0x0100_0193;
    public static final int HASH_MIX = 15;
    public static final int HASH_PRESENT = 1 << 30;

    /** The place of the empty string in {@link #shortStrings}. */
    public static final int EMPTY_INDEX = 256;

    /** The place there of what {@code type} calls a number. The labels of a bool, null and a builtin follow, then each other kind's. */
    public static final int TYPE_LABELS = EMPTY_INDEX + 1;

    /** A long string that gains a short piece is probably being built, so its copy gets room to grow. */
    public static final int BUILDING_LENGTH = 256;

    private static final int JSON_RAW_TAG = Value.tagOf(Kind.JSON_RAW);

    private Strings() {}

    /** A string whose bytes the caller fills in. */
    public static long allocate(Heap heap, long length) {
        return allocate(heap, Kind.STRING, length, length);
    }

    static long allocate(Heap heap, Kind kind, long length, long capacity) {
        if (length > MAX_LENGTH) {
            throw ScriptError.limit("string too long (" + length + " bytes; the limit is " + MAX_LENGTH + ")");
        }
        long string = heap.allocate(kind, DATA + Math.min(capacity, MAX_LENGTH));
        Memory.putInt(string + LENGTH, (int) length);
        Memory.putInt(string + HASH, 0);
        return Value.pointer(kind, string);
    }

    public static long of(Heap heap, String text) {
        return of(heap, text.getBytes(StandardCharsets.ISO_8859_1), 0, text.length());
    }

    public static long of(Heap heap, byte[] bytes, int offset, int length) {
        if (length <= 1) {
            return length == 0 ? empty(heap) : character(heap, bytes[offset] & 0xFF);
        }
        long string = allocate(heap, length);
        Memory.write(bytes, offset, data(string), length);
        return string;
    }

    /** Text that JSON encoding passes through as it is. It has a string's layout, so the readers here accept it. */
    public static long jsonRaw(Heap heap, long string) {
        long raw = allocate(heap, Kind.JSON_RAW, length(string), length(string));
        Memory.copy(data(string), data(raw), length(string));
        return raw;
    }

    /** The one string with this text that literals and shapes use. */
    public static long intern(Heap heap, String text) {
        return heap.retain(heap.space().internTables.intern(heap, text));
    }

    /** A borrowed list, which never changes, of the 256 one-byte strings, the empty one and the labels of the types. */
    public static long shortStrings(Heap heap) {
        return heap.space().internTables.shortStrings(heap);
    }

    public static long character(Heap heap, int code) {
        return heap.retain(Lists.get(shortStrings(heap), code));
    }

    public static long empty(Heap heap) {
        return character(heap, EMPTY_INDEX);
    }

    public static int length(long string) {
        return Memory.getInt(object(string) + LENGTH);
    }

    /** The address of the first byte. */
    public static long data(long string) {
        return object(string) + DATA;
    }

    private static long object(long string) {
        return Value.isString(string) ? Value.address(string) : Value.addressOf(string, JSON_RAW_TAG);
    }

    public static int byteAt(long string, int index) {
        return Memory.getByte(data(string) + index);
    }

    public static byte[] bytes(long string) {
        byte[] bytes = new byte[length(string)];
        Memory.read(data(string), bytes, 0, bytes.length);
        return bytes;
    }

    public static String text(long string) {
        return new String(bytes(string), StandardCharsets.ISO_8859_1);
    }

    /** The bytes between two positions that the caller has checked. */
    public static long slice(Heap heap, long string, int from, int to) {
        if (to - from <= 1) {
            return to == from ? empty(heap) : character(heap, byteAt(string, from));
        }
        long slice = allocate(heap, to - from);
        Memory.copy(data(string) + from, data(slice), to - from);
        return slice;
    }

    /** Joins two strings, leaving some spare bytes for the result to grow into. */
    public static long concat(Heap heap, long left, long right, int spare) {
        return join(heap, left, data(right), length(right), spare);
    }

    public static boolean hasRoom(long string, int added) {
        return (long) DATA + length(string) + added <= Heap.blockBytes(Value.address(string))
                && !Header.has(string, Header.INTERNED);
    }

    /**
     * Like {@link #concat}, for a left string that nobody will read again: it grows in place if it has room, and
     * otherwise the copy gets room to grow.
     */
    public static long extend(Heap heap, long left, long right) {
        return extend(heap, left, data(right), length(right));
    }

    static long extend(Heap heap, long left, long bytes, int added) {
        int length = length(left);
        long object = Value.address(left);
        if (!hasRoom(left, added)) {
            return join(heap, left, bytes, added, length / 2);
        }
        Memory.copy(bytes, data(left) + length, added);
        Memory.publishInt(object + LENGTH, length + added);
        Memory.putInt(object + HASH, 0);
        return heap.retain(left);
    }

    private static long join(Heap heap, long left, long bytes, int added, int spare) {
        long length = (long) length(left) + added;
        long joined = allocate(heap, Kind.STRING, length, length + spare);
        Memory.copy(data(left), data(joined), length(left));
        Memory.copy(bytes, data(joined) + length(left), added);
        return joined;
    }

    public static int hash(long string) {
        long object = object(string);
        int hash = Memory.getInt(object + HASH);
        if (hash == 0) {
            hash = HASH_SEED;
            for (int i = 0, length = length(string); i < length; i++) {
                hash = (hash ^ Memory.getByte(object + DATA + i)) * HASH_PRIME;
            }
            hash = ((hash ^ hash >>> HASH_MIX) & (HASH_PRESENT - 1)) | HASH_PRESENT;
            Memory.putInt(object + HASH, hash);
        }
        return hash;
    }

    public static boolean equal(long left, long right) {
        return left == right || (length(left) == length(right) && compare(left, right) == 0);
    }

    /** Orders by unsigned bytes. */
    public static int compare(long left, long right) {
        int common = Math.min(length(left), length(right));
        long a = data(left);
        long b = data(right);
        int i = 0;
        while (i + Long.BYTES <= common && Memory.getLong(a + i) == Memory.getLong(b + i)) {
            i += Long.BYTES;
        }
        for (; i < common; i++) {
            int difference = Memory.getByte(a + i) - Memory.getByte(b + i);
            if (difference != 0) {
                return difference;
            }
        }
        return length(left) - length(right);
    }
}
