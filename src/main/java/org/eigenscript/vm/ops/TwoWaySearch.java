package org.eigenscript.vm.ops;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.memory.Memory;

/**
 * Crochemore and Perrin's search, which is linear on any text and needs no table. The needle is cut at a critical position. Its
 * right part is compared first, and a mismatch there allows a shift by as much as has matched.
 */
final class TwoWaySearch {
    private final Heap heap;
    private final long needle;
    private final int length;

    /** Where the right part starts, and its period. */
    private int cut;

    private int period;
    private int steps;

    TwoWaySearch(Heap heap, long needle) {
        this.heap = heap;
        this.needle = Strings.data(needle);
        length = Strings.length(needle);
        findGreatestSuffix(1);
        findGreatestSuffix(-1);
    }

    private int byteAt(int index) {
        heap.checkStop(steps++);
        return Memory.getByte(needle + index);
    }

    /** Takes the greatest suffix under an order of the bytes, unless an earlier one was shorter. */
    private void findGreatestSuffix(int order) {
        int best = 0;
        int rival = 1;
        int same = 0;
        int repeat = 1;
        while (rival + same < length) {
            int difference = order * (byteAt(rival + same) - byteAt(best + same));
            if (difference > 0) {
                best = rival++;
                same = 0;
                repeat = 1;
            } else if (difference < 0) {
                rival += same + 1;
                same = 0;
                repeat = rival - best;
            } else if (++same == repeat) {
                rival += repeat;
                same = 0;
            }
        }
        if (best >= cut) {
            cut = best;
            period = repeat;
        }
    }

    private boolean isPeriodic() {
        for (int i = 0; i < cut; i++) {
            if (byteAt(i) != byteAt(i + period)) {
                return false;
            }
        }
        return true;
    }

    int indexIn(long haystack, int from) {
        long text = Strings.data(haystack);
        boolean isPeriodic = isPeriodic();
        int shift = isPeriodic ? period : Math.max(cut, length - cut) + 1;
        int known = 0;
        for (long at = from; at <= Strings.length(haystack) - length; ) {
            int right = Math.max(cut, known);
            while (right < length && byteAt(right) == Memory.getByte(text + at + right)) {
                right++;
            }
            if (right < length) {
                at += right - cut + 1;
                known = 0;
                continue;
            }
            int left = cut;
            while (left > known && byteAt(left - 1) == Memory.getByte(text + at + left - 1)) {
                left--;
            }
            if (left <= known) {
                return (int) at;
            }
            at += shift;
            known = isPeriodic ? length - period : 0;
        }
        return -1;
    }
}
