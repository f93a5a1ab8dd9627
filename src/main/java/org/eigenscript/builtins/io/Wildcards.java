package org.eigenscript.builtins.io;

import org.eigenscript.platform.Bytes;

/** One name of a shell's pattern: {@code *}, {@code ?}, {@code [a-z]} and {@code [!a-z]}. A leading dot is matched only by a dot. */
final class Wildcards {
    private final int[] pattern;

    Wildcards(String pattern) {
        this.pattern = characters(pattern);
    }

    static boolean areIn(String name) {
        return name.contains("*") || name.contains("?") || name.contains("[");
    }

    private static int[] characters(String bytes) {
        return Bytes.toPlatform(bytes).codePoints().toArray();
    }

    boolean match(String name) {
        if (name.startsWith(".") && pattern[0] != '.') {
            return false;
        }
        int[] text = characters(name);
        int at = 0;
        int afterStar = -1;
        int retry = 0;
        for (int index = 0; index < text.length; ) {
            if (at < pattern.length && pattern[at] == '*') {
                afterStar = ++at;
                retry = index;
                continue;
            }
            at = at < pattern.length ? step(at, text[index++]) : -1;
            if (at < 0) {
                if (afterStar < 0) {
                    return false;
                }
                at = afterStar;
                index = ++retry;
            }
        }
        while (at < pattern.length && pattern[at] == '*') {
            at++;
        }
        return at == pattern.length;
    }

    /** Where the pattern goes on if its item at a place takes a character; otherwise -1. */
    private int step(int at, int character) {
        if (pattern[at] == '[') {
            boolean isNegated = at + 1 < pattern.length && (pattern[at + 1] == '!' || pattern[at + 1] == '^');
            int first = at + (isNegated ? 2 : 1);
            boolean isIn = false;
            for (int item = first; item < pattern.length; item++) {
                if (pattern[item] == ']' && item > first) {
                    return isIn != isNegated ? item + 1 : -1;
                }
                int low = pattern[item];
                boolean isRange = item + 2 < pattern.length && pattern[item + 1] == '-' && pattern[item + 2] != ']';
                item += isRange ? 2 : 0;
                isIn |= low <= character && character <= pattern[item];
            }
        }
        return pattern[at] == '?' || pattern[at] == character ? at + 1 : -1;
    }
}
