package org.eigenscript.vm.ops;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Strings;

/** The UTF-8 characters of a string. A byte that is part of none counts as a character by itself, so no byte is lost. */
final class Characters {
    private static final int FIRST_LEAD = 0xC2;
    private static final int LAST_LEAD = 0xF4;

    private Characters() {}

    /** The end of the character that starts at a position. */
    static int next(long string, int at) {
        int lead = Strings.byteAt(string, at);
        if (lead < FIRST_LEAD || lead > LAST_LEAD) {
            return at + 1;
        }
        // A lead byte starts with as many ones as its character has bytes.
        int end = at + Integer.numberOfLeadingZeros(~(lead << (Integer.SIZE - Byte.SIZE)));
        for (int i = at + 1; i < end; i++) {
            if (i == Strings.length(string) || (Strings.byteAt(string, i) & 0xC0) != 0x80) {
                return at + 1;
            }
        }
        return end;
    }

    /** How many characters there are, up to a most. */
    static int count(Heap heap, long string, int most) {
        int count = 0;
        for (int at = 0, length = Strings.length(string); at < length && count < most; at = next(string, at)) {
            heap.checkStop(count++);
        }
        return count;
    }
}
