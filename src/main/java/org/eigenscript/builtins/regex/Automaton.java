package org.eigenscript.builtins.regex;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.memory.LongList;
import org.eigenscript.heap.memory.Memory;

/**
 * Finds where a pattern without back-references matches, reading each byte where it lies with one look into a table. A state stands
 * for the instructions that all paths have reached, and is made when a text first leads to it. It serves one thread at a time.
 */
final class Automaton {
    /** What {@link #find} may give in place of a match's start. */
    static final int NO_MATCH = -1;

    static final int GAVE_UP = -2;

    /** A longer pattern makes each new state slow. */
    static final int MAX_INSTRUCTIONS = 4000;

    private static final int MAX_TABLE = 1 << 16;
    private static final int MAX_KEPT_STATES = 256;
    private static final int BYTES_PER_CHECK = 1 << 18;

    /** It tries each start in turn. Once failures have read this many bytes for each one passed, another engine is faster. */
    private static final int WASTE_PER_BYTE = 32;

    private static final int WASTE_BESIDES = 4096;

    /** What comes before a position. */
    private static final int NOTHING = 0;

    private static final int WORD = 1;
    private static final int OTHER = 2;

    private final List<BacktrackingRegex.Instruction> code;

    /** Bytes that the pattern cannot tell apart share a column, and the last column is the text's end. */
    private final int[] columnOf = new int[ByteClasses.BYTES];

    private final int[] samples;
    private final int columns;
    private final boolean[] mayStart = new boolean[ByteClasses.BYTES];
    private final boolean startsOnlyFirst;
    private final int[] starts = new int[OTHER + 1];

    /** A state is the instructions that come next, and in its first bits what came before. It is named by the place of its row. */
    private final List<BitSet> states = new ArrayList<>();

    private final Map<BitSet, Integer> rows = new HashMap<>();

    /** Twice the next state, plus one if a match ends before the byte; or 0 if that is not known yet. */
    private int[] table = {};

    private final int dead;

    /** Where the last match ends, and where the search for it stopped reading. */
    int end;

    private int reached;

    Automaton(List<BacktrackingRegex.Instruction> code) {
        this.code = code;
        Set<BitSet> sets = new LinkedHashSet<>();
        sets.add(ByteClasses.word());
        for (BacktrackingRegex.Instruction instruction : code) {
            sets.add(instruction.bytes);
        }
        int count = 1;
        for (BitSet set : sets) {
            count = split(set, count);
        }
        columns = count + 1;
        samples = new int[count];
        for (int value = 0; value < ByteClasses.BYTES; value++) {
            samples[columnOf[value]] = value;
        }
        // No state is named 0.
        states.add(new BitSet());
        dead = rowOf(new BitSet());
        boolean startsLater = false;
        for (int before = NOTHING; before <= OTHER; before++) {
            BitSet start = new BitSet();
            start.set(before);
            start.set(bit(0));
            starts[before] = rowOf(start);
            startsLater |= noteFirstBytes(starts[before]) && before != NOTHING;
        }
        startsOnlyFirst = !startsLater;
    }

    /** Whether it takes little enough memory to be kept between searches. */
    boolean isSmall() {
        return states.size() <= MAX_KEPT_STATES;
    }

    private static int bit(int instruction) {
        return OTHER + 1 + instruction;
    }

    /** Divides each column into the bytes that are in a set and those that are not. Returns how many there are then. */
    private int split(BitSet set, int count) {
        int[] renamed = new int[2 * count];
        int made = 0;
        for (int value = 0; value < ByteClasses.BYTES; value++) {
            int half = 2 * columnOf[value] + (set.get(value) ? 1 : 0);
            if (renamed[half] == 0) {
                renamed[half] = ++made;
            }
            columnOf[value] = renamed[half] - 1;
        }
        return made;
    }

    /** Returns whether anything can match from a state. */
    private boolean noteFirstBytes(int start) {
        boolean isAlive = entry(start, columns - 1) != 2 * dead;
        for (int value = 0; value < ByteClasses.BYTES; value++) {
            boolean leadsOn = entry(start, columnOf[value]) != 2 * dead;
            mayStart[value] |= leadsOn;
            isAlive |= leadsOn;
        }
        return isAlive;
    }

    /** 0 if the table is full. */
    private int rowOf(BitSet state) {
        Integer known = rows.get(state);
        int row = states.size() * columns;
        if (known != null || row + columns > MAX_TABLE) {
            return known == null ? 0 : known;
        }
        if (row + columns > table.length) {
            table = Arrays.copyOf(table, Math.min(MAX_TABLE, 2 * (row + columns)));
        }
        states.add(state);
        rows.put(state, row);
        return row;
    }

    /** 0 if the table is full. */
    private int entry(int row, int column) {
        if (table[row + column] == 0) {
            int entry = follow(states.get(row / columns), column == columns - 1 ? -1 : samples[column]);
            table[row + column] = entry;
        }
        return table[row + column];
    }

    /** Takes every path from a state up to the next byte, which is -1 at the end. */
    private int follow(BitSet state, int value) {
        boolean isWord = value >= 0 && ByteClasses.isWord((char) value);
        BitSet next = new BitSet();
        BitSet passed = new BitSet();
        LongList paths = new LongList();
        for (int each = state.nextSetBit(bit(0)); each >= 0; each = state.nextSetBit(each + 1)) {
            paths.add(each - bit(0));
        }
        int matches = 0;
        while (!paths.isEmpty()) {
            int at = (int) paths.pop();
            if (passed.get(at)) {
                continue;
            }
            passed.set(at);
            BacktrackingRegex.Instruction instruction = code.get(at);
            switch (instruction.operation) {
                case BYTE -> next.set(bit(at + 1), value >= 0 && instruction.bytes.get(value));
                case ASSERT -> {
                    if (Assertion.holds(instruction.operand, state.get(NOTHING), value < 0, state.get(WORD), isWord)) {
                        paths.add(at + 1);
                    }
                }
                case SAVE, END_PASS -> paths.add(at + 1);
                case FORK -> {
                    paths.add(at + 1);
                    paths.add(instruction.operand);
                }
                case JUMP -> paths.add(instruction.operand);
                case MATCH -> matches = 1;
                case REPEAT_GROUP -> throw new IllegalArgumentException("a back-reference needs more than a state");
            }
        }
        next.set(isWord ? WORD : OTHER, !next.isEmpty());
        int row = rowOf(next);
        return row == 0 ? 0 : 2 * row + matches;
    }

    /** The start of the leftmost match in the rest of a text, which anchors take for the whole. It sets {@link #end} to the longest. */
    int find(Heap heap, long string, int from) {
        long text = Strings.data(string);
        int length = Strings.length(string);
        long waste = -WASTE_BESIDES;
        for (int at = from; at <= length && (at == from || !startsOnlyFirst); at++) {
            at = startsOnlyFirst ? at : skip(heap, text, at, length);
            int before = at == from ? NOTHING : ByteClasses.isWord((char) Memory.getByte(text + at - 1)) ? WORD : OTHER;
            end = longest(heap, text, starts[before], at, length);
            if (end != NO_MATCH) {
                return end == GAVE_UP ? GAVE_UP : at;
            }
            waste += reached - at;
            if (waste > (long) WASTE_PER_BYTE * (at - from)) {
                return GAVE_UP;
            }
        }
        return NO_MATCH;
    }

    private int skip(Heap heap, long text, int from, int length) {
        heap.checkStop();
        int at = from;
        int limit = (int) Math.min(length, (long) from + BYTES_PER_CHECK);
        while (at < limit && !mayStart[Memory.getByte(text + at)]) {
            at++;
        }
        return at;
    }

    private int longest(Heap heap, long text, int start, int from, int length) {
        int best = NO_MATCH;
        int row = start;
        for (int at = from; ; at++) {
            int column = at < length ? columnOf[Memory.getByte(text + at)] : columns - 1;
            int entry = table[row + column];
            if (entry == 0 || (at & (BYTES_PER_CHECK - 1)) == BYTES_PER_CHECK - 1) {
                heap.checkStopAndYield();
                entry = entry(row, column);
                if (entry == 0) {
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
}
