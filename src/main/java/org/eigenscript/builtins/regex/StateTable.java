package org.eigenscript.builtins.regex;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eigenscript.heap.memory.LongList;

/**
 * The states of an {@link Automaton}, and the way from each to the next. A state stands for the instructions that all paths have
 * reached, and is made when a text first leads to it. It is named by the place of its row in the table.
 */
final class StateTable {
    /** What comes before a position. */
    static final int NOTHING = 0;

    static final int WORD = 1;
    static final int OTHER = 2;

    /** Added to that, it makes a state in which a new path starts at every position. Its first match leads to the dead state. */
    static final int FLOATING = 4;

    /** In place of an entry or a row: there is no room for its state. */
    static final int FULL = 0;

    private static final int MAX_TABLE = 1 << 16;
    private static final int MAX_FLOATING_STATES = 128;
    private static final int MAX_KEPT_STATES = 256 + MAX_FLOATING_STATES;

    /** Bytes that the pattern cannot tell apart share a column, and the last column is the text's end. */
    final int[] columnOf = new int[ByteClasses.BYTES];

    final int columns;
    final int dead;

    /** Twice the next state, plus one if a match ends before the byte; or 0 if that is not known yet. */
    int[] entries = {};

    private final Program program;
    private final int[] samples;

    /** Each has a char for what came before, then one for each instruction: by priority if that matters, else sorted. */
    private final List<String> states = new ArrayList<>();

    private final Map<String, Integer> rows = new HashMap<>();
    private int floatingStates;

    StateTable(Program program) {
        this.program = program;
        int count = 1;
        if (program.looksAtWords) {
            boolean[] word = new boolean[ByteClasses.BYTES];
            for (int value = 0; value < word.length; value++) {
                word[value] = ByteClasses.isWord(value);
            }
            count = split(word, count);
        }
        for (boolean[] set : program.sets.values()) {
            count = split(set, count);
        }
        columns = count + 1;
        samples = new int[count];
        for (int value = 0; value < ByteClasses.BYTES; value++) {
            samples[columnOf[value]] = value;
        }
        // No state is named 0.
        states.add("");
        dead = rowOf("");
    }

    /** Divides each column into the bytes that are in a set and those that are not. Returns how many there are then. */
    private int split(boolean[] set, int count) {
        int[] renamed = new int[2 * count];
        int made = 0;
        for (int value = 0; value < ByteClasses.BYTES; value++) {
            int half = 2 * columnOf[value] + (set[value] ? 1 : 0);
            if (renamed[half] == 0) {
                renamed[half] = ++made;
            }
            columnOf[value] = renamed[half] - 1;
        }
        return made;
    }

    /** Whether it takes little enough memory to be kept between searches. */
    boolean isSmall() {
        return states.size() <= MAX_KEPT_STATES;
    }

    /** {@link #WORD} or {@link #OTHER}. */
    int kindOf(int value) {
        return program.looksAtWords && ByteClasses.isWord(value) ? WORD : OTHER;
    }

    /** The state in which a path has only just started. */
    int start(int before) {
        return rowOf(new String(new char[] {(char) before, 0}));
    }

    private int rowOf(String state) {
        Integer known = rows.get(state);
        if (known != null) {
            return known;
        }
        int row = states.size() * columns;
        boolean isFloating = !state.isEmpty() && state.charAt(0) >= FLOATING;
        if (row + columns > MAX_TABLE || (isFloating && ++floatingStates > MAX_FLOATING_STATES)) {
            return FULL;
        }
        if (row + columns > entries.length) {
            entries = Arrays.copyOf(entries, Math.min(MAX_TABLE, 2 * (row + columns)));
        }
        states.add(state);
        rows.put(state, row);
        return row;
    }

    int entry(int row, int column) {
        if (entries[row + column] == 0) {
            int entry = follow(states.get(row / columns), column == columns - 1 ? -1 : samples[column]);
            entries[row + column] = entry;
        }
        return entries[row + column];
    }

    /** Takes every path from a state up to the next byte, which is -1 at the end. */
    private int follow(String state, int value) {
        int floating = state.charAt(0) & FLOATING;
        int before = state.charAt(0) - floating;
        int kind = value < 0 ? OTHER : kindOf(value);
        char[] next = new char[program.code.length + 2];
        int size = 1;
        boolean[] passed = new boolean[program.code.length];
        LongList paths = new LongList();
        for (int i = state.length() - 1; i > 0; i--) {
            paths.add(state.charAt(i));
        }
        int matches = 0;
        // In an ordered pattern, a match ends the paths that come after it.
        while (!paths.isEmpty() && !(matches == 1 && program.isOrdered)) {
            int at = (int) paths.pop();
            if (passed[at]) {
                continue;
            }
            passed[at] = true;
            Program.Instruction instruction = program.code[at];
            switch (instruction.operation) {
                case BYTE -> {
                    if (value >= 0 && instruction.bytes[value]) {
                        next[size++] = (char) (at + 1);
                    }
                }
                case ASSERT -> {
                    if (Assertion.holds(
                            instruction.operand, before == NOTHING, value < 0, before == WORD, kind == WORD)) {
                        paths.add(at + 1);
                    }
                }
                case SAVE, END_PASS -> paths.add(at + 1);
                case FORK -> {
                    paths.add(instruction.operand);
                    paths.add(at + 1);
                }
                case LAZY_FORK -> {
                    paths.add(at + 1);
                    paths.add(instruction.operand);
                }
                case JUMP -> paths.add(instruction.operand);
                case MATCH -> matches = 1;
                case REPEAT_GROUP, CLEAR, END_ORDERED_PASS ->
                    throw new IllegalArgumentException("that needs more than a state");
            }
        }
        if (floating != 0 && value >= 0) {
            next[size++] = 0;
        }
        if (!program.isOrdered || floating != 0) {
            Arrays.sort(next, 1, size);
        }
        next[0] = (char) (kind + floating);
        int row = size == 1 || (floating != 0 && matches == 1) ? dead : rowOf(new String(next, 0, size));
        return row == FULL ? FULL : 2 * row + matches;
    }
}
