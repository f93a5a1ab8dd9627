package org.eigenscript.jit.ir;

import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Value;

/** A word that stands for a string in comparisons: its first bytes, above its length. Short strings are equal if theirs are. */
public final class StringPrefixes {
    /** The most bytes that a signature holds. Any longer string counts as one byte longer. */
    public static final int MAX_EXACT = Long.BYTES - 1;

    public static final long NO_STRING = MAX_EXACT + 2;

    private StringPrefixes() {}

    public static long of(long value) {
        if (!Value.isString(value)) {
            return NO_STRING;
        }
        int length = Strings.length(value);
        long word = 0;
        for (int i = 0; i < Math.min(length, MAX_EXACT); i++) {
            word = word >>> Byte.SIZE | (long) Strings.byteAt(value, i) << (Long.SIZE - Byte.SIZE);
        }
        return word | Math.min(length, MAX_EXACT + 1);
    }
}
