package org.eigenscript.builtins.regex;

import org.jspecify.annotations.Nullable;

/** A compiled pattern, which finds the leftmost match and, of those, the longest. Texts have one char per byte. */
public interface Regex {
    /** A search of one text, for one thread. */
    interface Search {
        /**
         * Finds the first match in the rest of the text, which anchors take for the whole.
         *
         * @return the start and the end of the match, then of each group if they were asked for, with -1 for a group
         *     that took no part; or null
         */
        int @Nullable [] find(int from);
    }

    /** Starts a search. The check runs now and then, and may throw; it is null if nothing can stop the search. */
    Search search(String text, boolean withGroups, @Nullable Runnable stopCheck);

    static Regex of(Node tree, int groups) {
        return LinearRegex.accepts(tree) ? new LinearRegex(tree) : new BacktrackingRegex(tree, groups);
    }
}
