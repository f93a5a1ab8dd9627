package org.eigenscript.platform.text;

/**
 * Tests eight bytes of text at once. Every supported processor is little-endian, so the first byte is the lowest. A test marks a byte
 * by its top bit; only the first mark is sure to be right.
 */
public final class ByteWords {
    private static final long LOW_BITS = 0x0101_0101_0101_0101L;
    private static final long HIGH_BITS = LOW_BITS << 7;

    private ByteWords() {}

    /** A word of one byte. */
    public static long spread(int code) {
        return code * LOW_BITS;
    }

    public static long markZeros(long word) {
        return (word - LOW_BITS) & ~word & HIGH_BITS;
    }

    /** Every mark that this makes is right. */
    public static long markEveryZero(long word) {
        return ~(((word & ~HIGH_BITS) + ~HIGH_BITS) | word) & HIGH_BITS;
    }

    /** Likewise, for the bytes from one of ASCII to another. */
    public static long markEveryBetween(long word, int first, int last) {
        long low = word & ~HIGH_BITS;
        return (low + spread(0x80 - first)) & ~(low + spread(0x7F - last)) & ~word & HIGH_BITS;
    }

    public static int countMarks(long marks) {
        return (int) (((marks >>> 7) * LOW_BITS) >>> 56);
    }

    /** Marks the bytes below a bound of at most 128. */
    public static long markBelow(long word, int bound) {
        return (word - bound * LOW_BITS) & ~word & HIGH_BITS;
    }

    /** The index of the first mark, of which there must be one. HotSpot's first compiler would make a call to count zeros. */
    public static int firstMarked(long marks) {
        return (int) ((((marks & -marks) >>> 7) * 0x0001_0203_0405_0607L) >>> 56);
    }
}
