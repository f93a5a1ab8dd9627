package org.eigenscript.builtins.regex;

import java.util.Objects;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Caller;
import org.jspecify.annotations.Nullable;

/**
 * Searches one text at a time, with the fastest engine that can. The {@link Automaton} finds nearly every match, and the {@link
 * Backtracker} its groups. Where those give up, {@link LinearRegex} takes over, or else the backtracker alone.
 */
final class Scan implements AutoCloseable, Runnable {
    /** The backtracker may take its time over the groups of a match up to this long. */
    private static final int MAX_RETRACED = 10_000;

    private static final int MAX_HURRIED = 1000;

    /** The start and the end of the last match, then of each group if they were asked for, with -1 for one that took no part. */
    final int[] bounds;

    private final CompiledPattern pattern;
    private final boolean isOrdered;
    private final @Nullable Automaton automaton;
    private final Backtracker backtracker;
    private @Nullable Caller caller;
    private long text;
    private int length;
    private boolean withGroups;
    private boolean usesAutomaton;

    /** Texts such as the lines of a log match from their first byte, time after time. The backtracker then needs no help. */
    private boolean matchedAtOnce;

    private boolean mayHurry = true;
    private LinearRegex.@Nullable Search linear;

    Scan(CompiledPattern pattern, Program program) {
        this.pattern = pattern;
        isOrdered = program.isOrdered;
        automaton = Automaton.accepts(program) ? new Automaton(program) : null;
        backtracker = new Backtracker(program);
        bounds = backtracker.bounds;
    }

    void read(Caller reader, long string, boolean needsGroups) {
        caller = reader;
        text = string;
        length = Strings.length(string);
        withGroups = needsGroups && pattern.groups > 0;
        usesAutomaton = true;
        backtracker.read(string);
    }

    /**
     * Finds the first match from a position on.
     *
     * @param origin where assertions take the text to start
     */
    boolean find(Heap heap, int origin, int from) {
        if (automaton != null && usesAutomaton) {
            if (withGroups && matchedAtOnce && mayHurry && length - from <= MAX_HURRIED) {
                if (backtracker.findQuicklyAt(heap, origin, from)) {
                    return true;
                }
                mayHurry = !backtracker.hasGivenUp();
            }
            int start = automaton.find(heap, Strings.data(text), length, origin, from);
            matchedAtOnce = start == from;
            if (start == Automaton.NO_MATCH) {
                return false;
            }
            bounds[0] = start;
            bounds[1] = automaton.end;
            if (start != Automaton.GAVE_UP && (!withGroups || retrace(heap, origin, start, automaton.end))) {
                return true;
            }
        }
        return findOtherwise(heap, origin, from);
    }

    private boolean retrace(Heap heap, int origin, int start, int end) {
        return backtracker.retraceQuickly(heap, origin, start, end)
                || (end - start <= MAX_RETRACED && backtracker.retrace(heap, origin, start, end));
    }

    private boolean findOtherwise(Heap heap, int origin, int from) {
        if (usesAutomaton && pattern.isLinear()) {
            boolean isStoppable = Objects.requireNonNull(caller).interruption().isPossible();
            linear = pattern.linear().search(Strings.text(text), withGroups, isStoppable ? this : null);
        }
        usesAutomaton = false;
        if (linear == null) {
            return backtracker.find(heap, origin, from);
        }
        int[] found = linear.find(origin, from);
        if (found != null) {
            System.arraycopy(found, 0, bounds, 0, found.length);
        }
        return found != null;
    }

    /** Finds the match after the last, taking the rest of the text for the whole. It looks no further than a last start. */
    boolean findInRest(Heap heap, int lastStart) {
        // After an empty match it passes over a byte, or it would only find that again.
        int from = bounds[0] == bounds[1] ? bounds[1] + 1 : bounds[1];
        return from <= lastStart && find(heap, from, from);
    }

    /** Finds the match after the last as Python does: in the whole text, and after an empty match first one there that is not. */
    boolean findNext(Heap heap) {
        int end = bounds[1];
        if (bounds[0] < end) {
            return find(heap, 0, end);
        }
        return end < length && ((isOrdered && backtracker.findNonEmpty(heap, end)) || find(heap, 0, end + 1));
    }

    /** The owned text of a group of the last match, or null. */
    long group(Heap heap, int group) {
        return bounds[2 * group] < 0 ? Value.NULL : Strings.slice(heap, text, bounds[2 * group], bounds[2 * group + 1]);
    }

    /** Adds the last match and then its groups to a list that is being built. */
    void addGroups(Heap heap, long list) {
        for (int group = 0; group <= pattern.groups; group++) {
            Lists.addToFresh(heap, list, group(heap, group));
        }
    }

    @Override
    public void run() {
        Objects.requireNonNull(caller).heap().checkStopAndYield();
    }

    @Override
    public void close() {
        caller = null;
        linear = null;
        if ((automaton == null || automaton.isSmall()) && backtracker.isSmall()) {
            pattern.keep(this);
        }
    }
}
