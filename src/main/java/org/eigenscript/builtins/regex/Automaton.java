package org.eigenscript.builtins.regex;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.memory.Kernels;
import org.eigenscript.heap.memory.Memory;

/**
 * Finds where a pattern without back-references matches, reading each byte where it lies with one look into a {@link StateTable}.
 * It skips to a byte that can start a match, and tries from there. Where that fails, it <em>sifts</em>: it follows the paths from all
 * positions at once, to pass in one reading over a stretch where none matches. It serves one thread at a time.
 */
final class Automaton {
    /** What {@link #find} may give in place of a match's start. */
    static final int NO_MATCH = -1;

    static final int GAVE_UP = -2;

    /** A longer pattern makes each new state slow. */
    private static final int MAX_INSTRUCTIONS = 4000;

    private static final int BYTES_PER_CHECK = 1 << 16;

    /** Once failed tries have read this many bytes for each one passed, another engine is faster. */
    private static final int WASTE_PER_BYTE = 32;

    private static final int WASTE_BESIDES = 4096;

    /** First bytes are rare if the skips to them are at least so long. */
    private static final int LONG_SKIP = 8;

    /** After so many bytes, sifting gives way to skipping, to learn whether that has become better. */
    private static final int SIFTED_AT_ONCE = 256;

    private final StateTable table;
    private final boolean[] mayStart = new boolean[ByteClasses.BYTES];
    private final long[] firstBytes;
    private final boolean startsOnlyFirst;
    private final int[] starts = new int[StateTable.OTHER + 1];

    /** The floating states in which no path has taken anything. They come right after the dead one. */
    private final int afterWord;

    private final int afterOther;
    private boolean canSift = true;

    /** Eight times the length of recent skips. */
    private int skips;

    /** Where the last match ends. */
    int end;

    /** Where the last try or sifting stopped reading. */
    private int reached;

    Automaton(Program program) {
        table = new StateTable(program);
        afterWord = table.start(StateTable.FLOATING + StateTable.WORD);
        afterOther = table.start(StateTable.FLOATING + StateTable.OTHER);
        for (int before = 0; before < starts.length; before++) {
            starts[before] = table.start(before);
        }
        boolean startsLater = false;
        for (int before = 0; before < starts.length; before++) {
            startsLater |= noteFirstBytes(starts[before]) && before != StateTable.NOTHING;
        }
        startsOnlyFirst = !startsLater;
        firstBytes = Kernels.byteSet(mayStart);
    }

    /** Whether one can run a program. Which pass of an ordered loop took nothing is more than its states hold. */
    static boolean accepts(Program program) {
        return !program.hasBackReferences
                && program.code.length <= MAX_INSTRUCTIONS
                && !(program.isOrdered && program.repeatsNothing);
    }

    boolean isSmall() {
        return table.isSmall();
    }

    /** Returns whether anything can match from a state. */
    private boolean noteFirstBytes(int start) {
        boolean isAlive = table.entry(start, table.columns - 1) != 2 * table.dead;
        for (int value = 0; value < ByteClasses.BYTES; value++) {
            boolean leadsOn = table.entry(start, table.columnOf[value]) != 2 * table.dead;
            mayStart[value] |= leadsOn;
            isAlive |= leadsOn;
        }
        return isAlive;
    }

    /**
     * The start of the leftmost match from a position on. It sets {@link #end}.
     *
     * @param origin where assertions take the text to start
     */
    int find(Heap heap, long text, int length, int origin, int from) {
        long waste = -WASTE_BESIDES;
        int sifted = from;
        for (int at = from; at <= length && (at == origin || !startsOnlyFirst); ) {
            heap.checkStop();
            at = startsOnlyFirst ? at : skip(heap, text, at, length);
            int before = at == origin ? StateTable.NOTHING : table.kindOf(Memory.getByte(text + at - 1));
            end = tryAt(heap, text, starts[before], at, length);
            if (end != NO_MATCH) {
                return end == GAVE_UP ? GAVE_UP : at;
            }
            waste += reached - at;
            if (waste > (long) WASTE_PER_BYTE * (at - from)) {
                return GAVE_UP;
            }
            boolean gotFar = reached - at > 1;
            at++;
            if (canSift && !startsOnlyFirst && at > sifted && at < length && (gotFar || !areStartsRare())) {
                at = sift(heap, text, at, length);
                sifted = reached;
            }
        }
        return NO_MATCH;
    }

    private boolean areStartsRare() {
        return skips >= 8 * LONG_SKIP;
    }

    private int skip(Heap heap, long text, int from, int length) {
        int limit = from + Math.min(length - from, BYTES_PER_CHECK);
        Kernels kernels = areStartsRare() ? heap.space().kernels(limit - from) : null;
        int at = kernels == null ? from : from + kernels.skipToSet(text + from, limit - from, firstBytes);
        boolean[] wanted = mayStart;
        while (at < limit && !wanted[Memory.getByte(text + at)]) {
            at++;
        }
        skips += Math.min(at - from, 8 * LONG_SKIP) - (skips >> 3);
        return at;
    }

    /** Where the match from a position ends. */
    private int tryAt(Heap heap, long text, int start, int from, int length) {
        int[] columnOf = table.columnOf;
        int[] entries = table.entries;
        int dead = table.dead;
        int best = NO_MATCH;
        int row = start;
        for (int at = from; ; at++) {
            int column = at < length ? columnOf[Memory.getByte(text + at)] : table.columns - 1;
            int entry = entries[row + column];
            if (entry == 0 || (at & (BYTES_PER_CHECK - 1)) == BYTES_PER_CHECK - 1) {
                heap.checkStopAndYield();
                entry = table.entry(row, column);
                entries = table.entries;
                if (entry == StateTable.FULL) {
                    return GAVE_UP;
                }
            }
            best = (entry & 1) == 0 ? best : at;
            row = entry >> 1;
            if (row == dead) {
                reached = at;
                return best;
            }
        }
    }

    /** A position before which no match starts, which is past the end if none does. The text's start has been tried. */
    private int sift(Heap heap, long text, int from, int length) {
        int[] columnOf = table.columnOf;
        int[] entries = table.entries;
        int dead = table.dead;
        int patience = areStartsRare() ? 0 : SIFTED_AT_ONCE;
        int clear = from;
        int row = table.kindOf(Memory.getByte(text + from - 1)) == StateTable.WORD ? afterWord : afterOther;
        for (int at = from; ; at++) {
            int column = at < length ? columnOf[Memory.getByte(text + at)] : table.columns - 1;
            int entry = entries[row + column];
            if (entry == 0 || (at & (BYTES_PER_CHECK - 1)) == BYTES_PER_CHECK - 1) {
                heap.checkStopAndYield();
                entry = table.entry(row, column);
                entries = table.entries;
                canSift = entry != StateTable.FULL;
            }
            row = entry >> 1;
            clear = row > dead && row <= afterOther ? at + 1 : clear;
            if (row <= dead || clear - from > patience) {
                reached = at;
                return entry == 2 * dead ? length + 1 : clear;
            }
        }
    }
}
