package org.eigenscript.syntax;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds the name that a misspelt one was probably meant to be. */
public final class NearNames {
    private static final int MOST_EDITS = 2;

    /** A word may differ by one edit for each so many letters, so the shortest ones differ only in case. */
    private static final int LETTERS_PER_EDIT = 3;

    private static final int LONGEST_WORD = 100;

    private NearNames() {}

    /** The nearest candidate other than the word itself, the first among equals, or null if none is near. */
    public static @Nullable String closest(String word, Iterable<String> candidates) {
        if (word.length() > LONGEST_WORD) {
            return null;
        }
        String wanted = word.toLowerCase(Locale.ROOT);
        int allowed = Math.min(MOST_EDITS, word.length() / LETTERS_PER_EDIT);
        String best = null;
        for (String candidate : candidates) {
            if (Math.abs(candidate.length() - word.length()) <= allowed && !candidate.equals(word)) {
                int edits = edits(wanted, candidate.toLowerCase(Locale.ROOT));
                if (edits <= allowed) {
                    best = candidate;
                    allowed = edits - 1;
                }
            }
        }
        return best;
    }

    /** The fewest insertions, deletions, replacements and swaps of neighbours that turn one word into the other. */
    private static int edits(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
