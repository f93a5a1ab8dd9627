package org.eigenscript.builtins.regex;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.platform.Bytes;
import org.eigenscript.vm.library.Caller;
import org.jspecify.annotations.Nullable;

/**
 * A pattern with its engines. The {@link Automaton} finds nearly every match. A {@link Regex} takes over where that gives up, and
 * is made only then.
 */
final class CompiledPattern {
    /** Backtracking finds the groups of a match up to this long. */
    private static final int MAX_RETRACED = 10_000;

    private final Node tree;
    private final int groups;

    /** Null for a pattern that is too large to be worth an automaton. */
    private final @Nullable BacktrackingRegex program;

    private volatile @Nullable Regex general;

    /** The automaton, unless a search has it. A second thread makes its own. */
    private final AtomicReference<@Nullable Automaton> idle = new AtomicReference<>();

    /**
     * Raises {@code value} for a malformed pattern, and {@code limit} for an oversized one.
     *
     * @param builtin the name that errors start with
     */
    CompiledPattern(String builtin, String text) {
        PatternParser parser = new PatternParser(builtin, text);
        tree = parser.choice();
        groups = parser.groups();
        program = tree.size() > Automaton.MAX_INSTRUCTIONS ? null : new BacktrackingRegex(tree, groups);
    }

    boolean isSmall() {
        return LinearRegex.accepts(tree);
    }

    private Regex general() {
        Regex regex = general;
        if (regex == null) {
            regex = Regex.of(tree, groups);
            general = regex;
        }
        return regex;
    }

    /** A search of a string, which the caller keeps alive. Nothing else is borrowed, so other threads may collect meanwhile. */
    final class Scan implements Regex.Search, AutoCloseable, Runnable {
        private final Heap heap;
        private final long text;
        private final boolean withGroups;
        private final boolean isStoppable;
        private final @Nullable Automaton automaton;
        private Regex.@Nullable Search fallback;

        Scan(Caller caller, long text, boolean withGroups) {
            heap = caller.heap();
            isStoppable = caller.interruption().isPossible();
            this.text = text;
            this.withGroups = withGroups && groups > 0;
            Automaton kept = idle.getAndSet(null);
            automaton = kept != null || program == null ? kept : program.newAutomaton();
        }

        @Override
        public int @Nullable [] find(int from) {
            if (automaton != null && fallback == null) {
                int start = automaton.find(heap, text, from);
                if (start == Automaton.NO_MATCH) {
                    return null;
                }
                if (start != Automaton.GAVE_UP && !withGroups) {
                    return new int[] {start, automaton.end};
                }
                if (start != Automaton.GAVE_UP && automaton.end - start <= MAX_RETRACED) {
                    return retrace(from, start, automaton.end);
                }
            }
            if (fallback == null) {
                fallback = general().search(Strings.text(text), withGroups, isStoppable ? this : null);
            }
            return fallback.find(from);
        }

        /** Copies only the match, and the byte on each side that an assertion may look at. */
        private int[] retrace(int from, int start, int end) {
            int origin = Math.max(from, start - 1);
            byte[] piece = new byte[Math.min(Strings.length(text), end + 1) - origin];
            Memory.read(Strings.data(text) + origin, piece, 0, piece.length);
            int[] bounds = Objects.requireNonNull(program)
                    .search(Bytes.decode(piece), true, isStoppable ? this : null)
                    .groupsOf(start - origin, end - origin);
            for (int i = 0; i < bounds.length; i++) {
                bounds[i] += bounds[i] < 0 ? 0 : origin;
            }
            return bounds;
        }

        @Override
        public void run() {
            heap.checkStopAndYield();
        }

        @Override
        public void close() {
            idle.set(automaton != null && automaton.isSmall() ? automaton : null);
        }
    }
}
