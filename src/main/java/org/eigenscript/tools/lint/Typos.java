package org.eigenscript.tools.lint;

/** Tells when one word is a slip of the finger for another. */
final class Typos {
    private Typos() {}

    /** Whether adding, dropping or replacing exactly one byte turns one word into the other. */
    static boolean isOneEditApart(String left, String right) {
        if (left.length() > right.length()) {
            return isOneEditApart(right, left);
        }
        int extra = right.length() - left.length();
        if (extra > 1 || left.equals(right)) {
            return false;
        }
        int same = 0;
        while (same < left.length() && left.charAt(same) == right.charAt(same)) {
            same++;
        }
        return left.regionMatches(same + 1 - extra, right, same + 1, right.length() - same - 1);
    }
}
