package org.eigenscript.jit;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.eigenscript.jit.lir.Site;
import org.eigenscript.vm.frames.CallFrame;
import org.jspecify.annotations.Nullable;

/** The sites of all compiled code, by the numbers that native frames hold in place of a pc. */
final class SiteTable {
    private record Entry(Site site, Code code) {}

    private final BitSet used = new BitSet();
    private volatile @Nullable Entry[] entries = new Entry[256];
    private int lowestFree;

    synchronized int add(Site site, Code code) {
        int number = used.nextClearBit(lowestFree);
        used.set(number);
        lowestFree = number + 1;
        if (number == entries.length) {
            entries = Arrays.copyOf(entries, 2 * number);
        }
        entries[number] = new Entry(site, code);
        return number;
    }

    synchronized void remove(int number) {
        used.clear(number);
        lowestFree = Math.min(lowestFree, number);
        entries[number] = null;
    }

    private Entry entry(int number) {
        return Objects.requireNonNull(entries[number]);
    }

    Site get(int number) {
        return entry(number).site();
    }

    /** The site at which a native frame stands. */
    Site of(long frame) {
        return get(~CallFrame.pc(frame));
    }

    Code codeAt(int number) {
        return entry(number).code();
    }

    Code codeOf(long frame) {
        return codeAt(~CallFrame.pc(frame));
    }
}
