package org.eigenscript.heap.memory;

import jdk.internal.misc.Unsafe;
import org.eigenscript.platform.AddressSpace;
import org.jspecify.annotations.Nullable;

/**
 * Raw access to memory outside the Java heap. It uses the JVM's intrinsics when the jar's {@code Add-Exports} applies,
 * and the slower foreign-memory API otherwise.
 */
public final class Memory {
    private static final boolean DIRECT =
            Object.class.getModule().isExported("jdk.internal.misc", Memory.class.getModule());

    /** A 32-bit processor splits a plain access of a word in two, and a racing thread could see half of each of two values. */
    private static final boolean WHOLE_WORDS = DIRECT && !AddressSpace.IS_SMALL;

    private Memory() {}

    /** Loaded only when the package is exported to us. */
    private static final class Direct {
        static final Unsafe UNSAFE = Unsafe.getUnsafe();
        static final long BYTES = Unsafe.ARRAY_BYTE_BASE_OFFSET;

        /** Until HotSpot's second compiler comes, its own copy is a call into C that costs as much as moving hundreds of bytes. */
        static final int FEW = WHOLE_WORDS && UNSAFE.unalignedAccess() ? 4 * Long.BYTES : -1;

        /** Reads from both ends, and all before it writes any. */
        static void copyFew(byte @Nullable [] source, long from, byte @Nullable [] target, long to, int bytes) {
            if (bytes >= Long.BYTES) {
                int inner = bytes >= 2 * Long.BYTES ? Long.BYTES : 0;
                int last = bytes - Long.BYTES;
                long a = UNSAFE.getLong(source, from);
                long b = UNSAFE.getLong(source, from + inner);
                long c = UNSAFE.getLong(source, from + last - inner);
                UNSAFE.putLong(target, to + last, UNSAFE.getLong(source, from + last));
                UNSAFE.putLong(target, to + last - inner, c);
                UNSAFE.putLong(target, to + inner, b);
                UNSAFE.putLong(target, to, a);
            } else if (bytes >= Integer.BYTES) {
                int a = UNSAFE.getInt(source, from);
                UNSAFE.putInt(target, to + bytes - Integer.BYTES, UNSAFE.getInt(source, from + bytes - Integer.BYTES));
                UNSAFE.putInt(target, to, a);
            } else if (bytes > 0) {
                byte a = UNSAFE.getByte(source, from);
                byte b = UNSAFE.getByte(source, from + (bytes >> 1));
                UNSAFE.putByte(target, to + bytes - 1, UNSAFE.getByte(source, from + bytes - 1));
                UNSAFE.putByte(target, to + (bytes >> 1), b);
                UNSAFE.putByte(target, to, a);
            }
        }
    }

    public static long getLong(long address) {
        return WHOLE_WORDS ? Direct.UNSAFE.getLong(null, address) : getLongSlowly(address);
    }

    private static long getLongSlowly(long address) {
        return DIRECT ? Direct.UNSAFE.getLongVolatile(null, address) : ForeignMemory.getLong(address);
    }

    /** Eight bytes from any address. The other methods need one that is a multiple of their size, on 32-bit Arm. */
    public static long getLongUnaligned(long address) {
        return DIRECT ? Direct.UNSAFE.getLongUnaligned(null, address) : ForeignMemory.getLong(address);
    }

    public static void putLongUnaligned(long address, long value) {
        if (DIRECT) {
            Direct.UNSAFE.putLongUnaligned(null, address, value);
        } else {
            ForeignMemory.putLong(address, value);
        }
    }

    public static void putLong(long address, long value) {
        if (WHOLE_WORDS) {
            Direct.UNSAFE.putLong(null, address, value);
        } else {
            putLongSlowly(address, value);
        }
    }

    private static void putLongSlowly(long address, long value) {
        if (DIRECT) {
            Direct.UNSAFE.putLongVolatile(null, address, value);
        } else {
            ForeignMemory.putLong(address, value);
        }
    }

    public static int getInt(long address) {
        return DIRECT ? Direct.UNSAFE.getInt(null, address) : ForeignMemory.getInt(address);
    }

    public static void putInt(long address, int value) {
        if (DIRECT) {
            Direct.UNSAFE.putInt(null, address, value);
        } else {
            ForeignMemory.putInt(address, value);
        }
    }

    /** The byte at an address, from 0 to 255. */
    public static int getByte(long address) {
        return (DIRECT ? Direct.UNSAFE.getByte(null, address) : ForeignMemory.getByte(address)) & 0xFF;
    }

    public static void putByte(long address, int value) {
        if (DIRECT) {
            Direct.UNSAFE.putByte(null, address, (byte) value);
        } else {
            ForeignMemory.putByte(address, (byte) value);
        }
    }

    /** A write that other threads see only after all earlier ones. */
    public static void publishLong(long address, long value) {
        java.lang.invoke.VarHandle.releaseFence();
        putLong(address, value);
    }

    public static void publishInt(long address, int value) {
        java.lang.invoke.VarHandle.releaseFence();
        putInt(address, value);
    }

    /** Reads what {@link #publishInt} wrote: later reads see all that was written before it. */
    public static int acquireInt(long address) {
        if (DIRECT) {
            return Direct.UNSAFE.getIntAcquire(null, address);
        }
        int value = ForeignMemory.getInt(address);
        java.lang.invoke.VarHandle.acquireFence();
        return value;
    }

    public static long acquireLong(long address) {
        if (DIRECT) {
            return Direct.UNSAFE.getLongAcquire(null, address);
        }
        long value = ForeignMemory.getLong(address);
        java.lang.invoke.VarHandle.acquireFence();
        return value;
    }

    /** Atomic. */
    public static int getAndAddInt(long address, int change) {
        return DIRECT ? Direct.UNSAFE.getAndAddInt(null, address, change) : ForeignMemory.getAndAddInt(address, change);
    }

    /** Atomic, and ordered after all earlier writes. */
    public static long getAndSetLong(long address, long value) {
        return DIRECT ? Direct.UNSAFE.getAndSetLong(null, address, value) : ForeignMemory.getAndSetLong(address, value);
    }

    public static double getDouble(long address) {
        return Double.longBitsToDouble(getLong(address));
    }

    public static void putDouble(long address, double value) {
        putLong(address, Double.doubleToRawLongBits(value));
    }

    /** Eight bytes of an array, the first of them lowest. */
    public static long getLong(byte[] array, int index) {
        requireRange(array, index, Long.BYTES);
        return DIRECT
                ? Direct.UNSAFE.getLongUnaligned(array, Direct.BYTES + index)
                : ForeignMemory.getLong(array, index);
    }

    public static void putLong(byte[] array, int index, long value) {
        requireRange(array, index, Long.BYTES);
        if (DIRECT) {
            Direct.UNSAFE.putLongUnaligned(array, Direct.BYTES + index, value);
        } else {
            ForeignMemory.putLong(array, index, value);
        }
    }

    private static void requireRange(byte[] array, int index, int bytes) {
        if ((index | bytes | array.length - bytes - index) < 0) {
            throw new IndexOutOfBoundsException(index);
        }
    }

    /** Copies bytes; the two ranges may overlap. */
    public static void copy(long from, long to, long bytes) {
        if (DIRECT && bytes <= Direct.FEW) {
            Direct.copyFew(null, from, null, to, (int) bytes);
        } else if (DIRECT) {
            Direct.UNSAFE.copyMemory(from, to, bytes);
        } else {
            ForeignMemory.copy(from, to, bytes);
        }
    }

    public static void read(long from, byte[] to, int offset, int bytes) {
        requireRange(to, offset, bytes);
        if (DIRECT && bytes <= Direct.FEW) {
            Direct.copyFew(null, from, to, Direct.BYTES + offset, bytes);
        } else if (DIRECT) {
            Direct.UNSAFE.copyMemory(null, from, to, Direct.BYTES + offset, bytes);
        } else {
            ForeignMemory.read(from, to, offset, bytes);
        }
    }

    public static void write(byte[] from, int offset, long to, int bytes) {
        requireRange(from, offset, bytes);
        if (DIRECT && bytes <= Direct.FEW) {
            Direct.copyFew(from, Direct.BYTES + offset, null, to, bytes);
        } else if (DIRECT) {
            Direct.UNSAFE.copyMemory(from, Direct.BYTES + offset, null, to, bytes);
        } else {
            ForeignMemory.write(from, offset, to, bytes);
        }
    }

    public static void fill(long address, long bytes, int value) {
        if (DIRECT) {
            Direct.UNSAFE.setMemory(address, bytes, (byte) value);
        } else {
            ForeignMemory.fill(address, bytes, (byte) value);
        }
    }

    /** Uninitialised memory from the system, aligned to 16 bytes; 0 when there is none. */
    public static long allocate(long bytes) {
        try {
            return DIRECT ? Direct.UNSAFE.allocateMemory(bytes) : ForeignMemory.allocate(bytes);
        } catch (OutOfMemoryError e) {
            return 0;
        }
    }

    public static void free(long address) {
        if (DIRECT) {
            Direct.UNSAFE.freeMemory(address);
        } else {
            ForeignMemory.free(address);
        }
    }
}
