package org.eigenscript.builtins.regex;

import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The named sets of bytes, which are ASCII's under every locale. */
final class ByteClasses {
    static final int BYTES = 256;

    private ByteClasses() {}

    /** The set of a name such as {@code alpha}, or null. */
    static @Nullable BitSet named(String name) {
        return switch (name) {
            case "alpha" -> ranges("AZaz");
            case "digit" -> ranges("09");
            case "alnum" -> ranges("09AZaz");
            case "upper" -> ranges("AZ");
            case "lower" -> ranges("az");
            case "xdigit" -> ranges("09AFaf");
            case "space" -> space();
            case "blank" -> ranges("\t\t  ");
            case "punct" -> ranges("!/:@[`{~");
            case "graph" -> ranges("!~");
            case "print" -> ranges(" ~");
            case "cntrl" -> ranges("\0\37\177\177");
            default -> null;
        };
    }

    /** The set that a backslash and a letter stand for, or null. */
    static @Nullable BitSet escaped(int letter) {
        return switch (letter) {
            case 'd' -> ranges("09");
            case 's' -> space();
            case 'w' -> word();
            case 'D', 'S', 'W' -> invert(Objects.requireNonNull(escaped(Character.toLowerCase(letter))));
            default -> null;
        };
    }

    /** The control byte that a backslash and a letter stand for, or -1. */
    static int control(int letter) {
        int index = "tnvfr".indexOf(letter);
        return index < 0 ? -1 : '\t' + index;
    }

    private static BitSet space() {
        return ranges("\t\r  ");
    }

    private static BitSet word() {
        BitSet set = new BitSet(BYTES);
        for (char code = 0; code < BYTES; code++) {
            set.set(code, isWord(code));
        }
        return set;
    }

    static boolean isWord(int code) {
        return (code >= 'a' && code <= 'z')
                || (code >= 'A' && code <= 'Z')
                || (code >= '0' && code <= '9')
                || code == '_';
    }

    static BitSet only(int code) {
        BitSet set = new BitSet();
        set.set(code);
        return set;
    }

    /** Turns a set into its complement, and returns it. */
    static BitSet invert(BitSet set) {
        set.flip(0, BYTES);
        return set;
    }

    /** @param ends the first and the last byte of each range */
    private static BitSet ranges(String ends) {
        BitSet set = new BitSet(BYTES);
        for (int i = 0; i < ends.length(); i += 2) {
            set.set(ends.charAt(i), ends.charAt(i + 1) + 1);
        }
        return set;
    }
}
