package org.eigenscript.builtins.regex;

import java.util.Arrays;
import java.util.BitSet;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.memory.LongList;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.ScriptError;

/**
 * Tries the paths through a {@link Program}, on a text where it lies. It keeps the first of the longest, or in an ordered pattern the
 * first. It serves one thread at a time.
 */
final class Backtracker {
    /** The steps of one search, besides an allowance for each byte of the text. */
    private static final long MAX_STEPS = 100_000_000;

    private static final long STEPS_PER_BYTE = 1000;
    private static final int STEPS_PER_CHECK = 1 << 16;
    private static final int MAX_UNDO_ENTRIES = 1 << 24;
    private static final int MAX_KEPT_ENTRIES = 1 << 12;
    private static final int MAX_REMEMBERED_STATES = 1 << 28;

    /** The groups of a match are first sought without remembering, for so many steps to each byte and instruction. */
    private static final int HASTY_STEPS = 16;

    /** Marks a path that is to be tried at each position down to the one in the entry below it. */
    private static final int RANGE = 1 << 30;

    private static final int FAILED = -1;
    private static final long NO_HASTE = Long.MIN_VALUE;

    /** The start and the end of the last match, then of each group, with -1 for a group that took no part. */
    final int[] bounds;

    private final Program program;
    private final Program.Instruction[] code;
    private final int[] registers;

    /** Paths to try, as an instruction and a position, between registers to restore, as a complement and a value. */
    private final LongList undo = new LongList();

    /** The states of forks passed at each position. Without back-references, passing one again can find nothing new. */
    private final BitSet passed = new BitSet();

    private boolean remembers;
    private boolean isLarge;
    private long text;
    private int length;
    private int origin;
    private int from;

    /** No match that counts ends outside these. */
    private int nearest;

    private int furthest;
    private long stepsLeft;

    /** The value of {@link #stepsLeft} below which it next checks its limit, and for a stop. */
    private long nextCheck;

    /** Likewise, below which haste has failed. */
    private long endOfHaste;

    Backtracker(Program program) {
        this.program = program;
        code = program.code;
        registers = new int[program.registers];
        bounds = new int[2 * (program.groups + 1)];
    }

    /** Turns to a string, which the caller keeps alive. All searches of it share one limit. */
    void read(long string) {
        text = Strings.data(string);
        length = Strings.length(string);
        stepsLeft = MAX_STEPS + STEPS_PER_BYTE * length;
    }

    /** Whether it has taken little enough memory to be kept between texts. */
    boolean isSmall() {
        return !isLarge && passed.size() <= MAX_KEPT_ENTRIES * Long.SIZE;
    }

    /** @param textStart where assertions take the text to start */
    boolean find(Heap heap, int textStart, int start) {
        heap.checkStopAndYield();
        begin(textStart, start, start, length, !program.hasBackReferences);
        for (int at = start; bounds[0] < 0 && at <= length; at++) {
            tryAt(heap, at);
        }
        return bounds[0] >= 0;
    }

    /** Whether there is a match at a position that takes something. */
    boolean findNonEmpty(Heap heap, int start) {
        begin(0, start, start + 1, length, !program.hasBackReferences);
        return tryAt(heap, start);
    }

    /** Finds the match at a position, unless that takes more than a few steps for each byte that is left. */
    boolean findQuicklyAt(Heap heap, int textStart, int start) {
        return hurry(heap, textStart, start, start, length, HASTY_STEPS / 4);
    }

    /** Whether the last of the quick searches ran out of steps. */
    boolean hasGivenUp() {
        return endOfHaste == NO_HASTE;
    }

    /** Finds the groups of a match whose bounds are known, unless that takes more than a few steps for each byte. */
    boolean retraceQuickly(Heap heap, int textStart, int start, int end) {
        return hurry(heap, textStart, start, end, end, HASTY_STEPS);
    }

    private boolean hurry(Heap heap, int textStart, int start, int firstEnd, int lastEnd, int stepsEach) {
        begin(textStart, start, firstEnd, lastEnd, false);
        if (program.repeatsNothing) {
            return false;
        }
        endOfHaste = stepsLeft - stepsEach * ((long) lastEnd - start + code.length);
        nextCheck = Math.max(nextCheck, endOfHaste);
        return tryAt(heap, start) && !hasGivenUp();
    }

    /** The same, in steps up to the product of the lengths of the match and the pattern. */
    boolean retrace(Heap heap, int textStart, int start, int end) {
        begin(textStart, start, end, end, true);
        return tryAt(heap, start);
    }

    private void begin(int textStart, int start, int firstEnd, int lastEnd, boolean remembering) {
        origin = textStart;
        from = start;
        nearest = firstEnd;
        furthest = lastEnd;
        remembers = remembering;
        endOfHaste = NO_HASTE;
        nextCheck = Math.max(0, stepsLeft - STEPS_PER_CHECK);
        bounds[0] = FAILED;
        bounds[1] = FAILED;
        undo.truncate(0);
        if (remembering) {
            passed.clear();
        }
        Arrays.fill(registers, -1);
    }

    private boolean tryAt(Heap heap, int start) {
        follow(heap, 0, start);
        while (!undo.isEmpty()) {
            long entry = undo.pop();
            int target = (int) (entry >> Integer.SIZE);
            if (target < 0) {
                registers[~target] = (int) entry;
            } else if (target < RANGE) {
                follow(heap, target, (int) entry);
            } else {
                giveBack(heap, target - RANGE, (int) undo.pop(), (int) entry);
            }
        }
        return bounds[0] >= 0;
    }

    private void push(int target, int value) {
        if (undo.size() >= MAX_KEPT_ENTRIES) {
            noteDepth();
        }
        undo.add((long) target << Integer.SIZE | (value & 0xFFFF_FFFFL));
    }

    private void noteDepth() {
        isLarge = true;
        if (undo.size() >= MAX_UNDO_ENTRIES) {
            throw tooHard();
        }
    }

    /** Runs one path until it fails or matches. */
    private void follow(Heap heap, int first, int position) {
        int next = first;
        for (int at = position; at != FAILED; ) {
            if (--stepsLeft < nextCheck && !mayGoOn(heap)) {
                return;
            }
            Program.Instruction instruction = code[next++];
            int operand = instruction.operand;
            switch (instruction.operation) {
                case BYTE -> at = at < furthest && instruction.bytes[Memory.getByte(text + at)] ? at + 1 : FAILED;
                case ASSERT -> at = Assertion.holds(operand, text, length, origin, at) ? at : FAILED;
                case REPEAT_GROUP -> at = afterGroupAgain(operand, at);
                case SAVE -> set(operand, at);
                case CLEAR -> set(operand, -1);
                case END_PASS -> {
                    if (registers[operand] == at) {
                        at = registers[operand + 1] == at ? at : FAILED;
                        next++;
                    }
                }
                case END_ORDERED_PASS -> next += registers[operand] == at ? 0 : 1;
                case FORK -> {
                    if (remembers && !isFirstPass(instruction, at)) {
                        return;
                    }
                    if (remembers || instruction.bytes.length == 0) {
                        push(operand, at);
                    } else {
                        int end = takeAll(instruction, next - 1, at);
                        next = end - at == STEPS_PER_CHECK ? next - 1 : operand;
                        at = end;
                    }
                }
                case LAZY_FORK -> {
                    if (remembers && !isFirstPass(instruction, at)) {
                        return;
                    }
                    at = remembers ? at : takeUpToFollowing(instruction, at);
                    push(next, at);
                    next = operand;
                }
                case JUMP -> next = operand;
                case MATCH -> {
                    matched(at);
                    return;
                }
            }
        }
    }

    private void set(int register, int value) {
        // A quick search has one start, so with no other path to try, nothing needs the old value.
        if (endOfHaste == NO_HASTE || !undo.isEmpty()) {
            push(~register, registers[register]);
        }
        registers[register] = value;
    }

    /** Makes the passes of a loop over a set in one step, up to the next check. */
    private int takeAll(Program.Instruction loop, int index, int start) {
        boolean[] bytes = loop.bytes;
        long data = text;
        int limit = start + Math.min(furthest - start, STEPS_PER_CHECK);
        int at = start;
        while (at < limit && bytes[Memory.getByte(data + at)]) {
            at++;
        }
        stepsLeft -= at - start;
        if (at > start && !loop.isFinal) {
            push(0, start);
            push(RANGE + index, at - 1);
        }
        return at;
    }

    /** Leaves such a loop at the last place in a range where that may succeed. */
    private void giveBack(Heap heap, int index, int first, int last) {
        boolean[] following = code[index].following;
        int at = last;
        while (at > first && following.length > 0 && !following[Memory.getByte(text + at)]) {
            at--;
        }
        stepsLeft -= last - at;
        if (at > first) {
            push(0, first);
            push(RANGE + index, at - 1);
        }
        follow(heap, code[index].operand, at);
    }

    /** Makes the passes that a lazy loop over a set cannot do without. */
    private int takeUpToFollowing(Program.Instruction loop, int start) {
        int limit = loop.following.length == 0 ? start : start + Math.min(furthest - start, STEPS_PER_CHECK);
        int at = start;
        while (at < limit && !loop.following[Memory.getByte(text + at)] && loop.bytes[Memory.getByte(text + at)]) {
            at++;
        }
        stepsLeft -= at - start;
        return at;
    }

    private boolean mayGoOn(Heap heap) {
        if (stepsLeft < endOfHaste || (endOfHaste != NO_HASTE && undo.size() > STEPS_PER_CHECK)) {
            endOfHaste = NO_HASTE;
            undo.truncate(0);
            return false;
        }
        if (stepsLeft < 0) {
            throw tooHard();
        }
        heap.checkStopAndYield();
        nextCheck = Math.max(Math.max(0, endOfHaste), stepsLeft - STEPS_PER_CHECK);
        return true;
    }

    private int afterGroupAgain(int group, int at) {
        int start = registers[2 * group];
        int size = registers[2 * group + 1] - start;
        if (start < 0 || size < 0) {
            return FAILED;
        }
        int same = 0;
        while (same < size
                && at + same < length
                && Memory.getByte(text + at + same) == Memory.getByte(text + start + same)) {
            same++;
        }
        stepsLeft -= same / Long.BYTES;
        return same == size ? at + size : FAILED;
    }

    private boolean isFirstPass(Program.Instruction fork, int at) {
        long state = (long) (at - from) * program.forkStates + fork.state;
        for (int i = 0; i < fork.passes.length; i++) {
            state += registers[fork.passes[i]] == at ? 1L << i : 0;
        }
        if (state >= MAX_REMEMBERED_STATES) {
            return true;
        }
        boolean isFirst = !passed.get((int) state);
        passed.set((int) state);
        return isFirst;
    }

    private void matched(int end) {
        if (end >= nearest && end > bounds[1]) {
            System.arraycopy(registers, 0, bounds, 0, bounds.length);
            if (end == furthest || program.isOrdered) {
                undo.truncate(0);
            }
        }
    }

    private static ScriptError tooHard() {
        return ScriptError.limit("regex: the pattern needs too much backtracking on this text (the limit is about "
                + MAX_STEPS + " steps)");
    }
}
