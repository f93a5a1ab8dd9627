package org.eigenscript.builtins.regex;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.eigenscript.heap.memory.LongList;
import org.eigenscript.heap.values.ScriptError;
import org.jspecify.annotations.Nullable;

/** Tries every path through a {@link BacktrackingRegex}, and keeps the first of the longest. */
final class Backtracker implements Regex.Search {
    /** The steps of one search, besides an allowance for each byte of the text. */
    private static final long MAX_STEPS = 100_000_000;

    private static final long STEPS_PER_BYTE = 1000;
    private static final long STEPS_PER_CHECK = 1 << 16;
    private static final int MAX_UNDO_ENTRIES = 1 << 24;
    private static final int MAX_REMEMBERED_STATES = 1 << 28;

    private final List<BacktrackingRegex.Instruction> code;
    private final int[] registers;
    private final int groups;
    private final boolean remembers;
    private final String text;
    private final @Nullable Runnable stopCheck;

    /** Paths to try, as an instruction and a position, between registers to restore, as a complement and a value. */
    private final LongList undo = new LongList();

    /** The forks passed at each position. Without back-references, passing one again can find nothing new. */
    private final BitSet passed = new BitSet();

    private int from;

    /** No match is known to end later. */
    private int furthest;

    private long stepsLeft;

    /** The value of {@link #stepsLeft} below which it next checks its limit, and for a stop. */
    private long nextCheck = Long.MAX_VALUE;

    private int @Nullable [] best;

    Backtracker(
            List<BacktrackingRegex.Instruction> code,
            int registers,
            int groups,
            boolean remembers,
            String text,
            @Nullable Runnable stopCheck) {
        this.stopCheck = stopCheck;
        this.code = code;
        this.registers = new int[registers];
        this.groups = groups;
        this.remembers = remembers;
        this.text = text;
        stepsLeft = MAX_STEPS + STEPS_PER_BYTE * text.length();
    }

    @Override
    public int @Nullable [] find(int start) {
        begin(start, text.length());
        for (int at = start; best == null && at <= text.length(); at++) {
            tryAt(at);
        }
        return best;
    }

    /** Finds the groups of a match whose bounds are known. The text is taken to start at its first char. */
    int[] groupsOf(int start, int end) {
        begin(0, end);
        tryAt(start);
        return Objects.requireNonNull(best);
    }

    private void begin(int start, int end) {
        from = start;
        furthest = end;
        check();
        best = null;
        passed.clear();
        Arrays.fill(registers, -1);
    }

    private void tryAt(int start) {
        push(0, start);
        while (!undo.isEmpty()) {
            long entry = undo.pop();
            int target = (int) (entry >> Integer.SIZE);
            if (target < 0) {
                registers[~target] = (int) entry;
            } else {
                follow(target, (int) entry);
            }
        }
    }

    private void push(int target, int value) {
        if (undo.size() == MAX_UNDO_ENTRIES) {
            throw tooHard();
        }
        undo.add((long) target << Integer.SIZE | Integer.toUnsignedLong(value));
    }

    /** Runs one path until it fails or matches. A position of -1 is a failure. */
    private void follow(int first, int position) {
        int next = first;
        for (int at = position; at >= 0; ) {
            if (--stepsLeft < nextCheck) {
                check();
            }
            BacktrackingRegex.Instruction instruction = code.get(next++);
            int operand = instruction.operand;
            switch (instruction.operation) {
                case BYTE -> at = at < furthest && instruction.bytes.get(text.charAt(at)) ? at + 1 : -1;
                case ASSERT -> at = Assertion.holds(operand, text, from, at) ? at : -1;
                case REPEAT_GROUP -> at = afterGroupAgain(operand, at);
                case SAVE -> {
                    push(~operand, registers[operand]);
                    registers[operand] = at;
                }
                case END_PASS -> {
                    if (registers[operand] == at) {
                        at = registers[operand + 1] == at ? at : -1;
                        next++;
                    }
                }
                case FORK -> {
                    if (remembers && !isFirstPass(next, at)) {
                        return;
                    }
                    push(operand, at);
                }
                case JUMP -> next = operand;
                case MATCH -> {
                    matched(at);
                    return;
                }
            }
        }
    }

    private void check() {
        if (stepsLeft < 0) {
            throw tooHard();
        }
        if (stopCheck != null) {
            stopCheck.run();
        }
        nextCheck = Math.max(0, stepsLeft - STEPS_PER_CHECK);
    }

    private int afterGroupAgain(int group, int at) {
        int start = registers[2 * group];
        int length = registers[2 * group + 1] - start;
        if (start < 0 || length < 0) {
            return -1;
        }
        int same = 0;
        while (same < length && at + same < text.length() && text.charAt(at + same) == text.charAt(start + same)) {
            same++;
        }
        stepsLeft -= same / Long.BYTES;
        return same == length ? at + length : -1;
    }

    private boolean isFirstPass(int fork, int at) {
        long state = (long) (at - from) * code.size() + fork;
        if (state >= MAX_REMEMBERED_STATES) {
            return true;
        }
        boolean isFirst = !passed.get((int) state);
        passed.set((int) state);
        return isFirst;
    }

    private void matched(int end) {
        if (best == null || end > best[1]) {
            best = Arrays.copyOf(registers, 2 * (groups + 1));
        }
        if (end == furthest) {
            undo.clear();
        }
    }

    private static ScriptError tooHard() {
        return ScriptError.limit("regex: the pattern needs too much backtracking on this text (the limit is about "
                + MAX_STEPS + " steps)");
    }
}
