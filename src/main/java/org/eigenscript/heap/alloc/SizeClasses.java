package org.eigenscript.heap.alloc;

import java.util.Arrays;

/** The block sizes that pages are cut into: steps of 16 bytes up to 256, then four steps to each doubling. */
public final class SizeClasses {
    /** The class of a block that has a system allocation to itself. */
    public static final int LARGE = 0;

    public static final int COUNT = 33;
    public static final int MAX_SMALL = 4096;
    public static final int GRAIN = 16;

    /** Up to this size a block's class is its size in grains, rounded up. */
    public static final int MAX_LINEAR = 256;

    private static final int[] BYTES = new int[COUNT];
    private static final byte[] BY_GRAINS = new byte[MAX_SMALL / GRAIN + 1];

    static {
        for (int index = 1; index < COUNT; index++) {
            int previous = BYTES[index - 1];
            BYTES[index] = previous + (previous < MAX_LINEAR ? GRAIN : Integer.highestOneBit(previous) / 4);
            Arrays.fill(BY_GRAINS, previous / GRAIN + 1, BYTES[index] / GRAIN + 1, (byte) index);
        }
    }

    private SizeClasses() {}

    /** The class for a size from 1 to {@link #MAX_SMALL}. */
    public static int of(int bytes) {
        return BY_GRAINS[(bytes + GRAIN - 1) / GRAIN];
    }

    public static int bytes(int sizeClass) {
        return BYTES[sizeClass];
    }
}
