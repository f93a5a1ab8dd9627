package org.eigenscript.net.messages;

import java.util.function.IntPredicate;

/** Makes a script's text fit for a header, by dropping each byte that could end or split one. */
public final class HeaderText {
    private static final int DELETE = 0x7F;

    private HeaderText() {}

    public static String name(String text) {
        return keep(text, HeaderText::fitsName);
    }

    public static boolean isName(String text) {
        return !text.isEmpty() && all(text, HeaderText::fitsName);
    }

    static boolean isValue(String text) {
        return all(text, HeaderText::fitsValue);
    }

    private static boolean all(String text, IntPredicate isAllowed) {
        for (int i = 0; i < text.length(); i++) {
            if (!isAllowed.test(text.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    private static boolean fitsName(int c) {
        return c < DELETE && (Character.isLetterOrDigit(c) || "!#$%&'*+-.^_`|~".indexOf(c) >= 0);
    }

    public static String value(String text) {
        return keep(text, HeaderText::fitsValue).trim();
    }

    private static boolean fitsValue(int c) {
        return c == '\t' || (c >= ' ' && c != DELETE);
    }

    private static String keep(String text, IntPredicate isAllowed) {
        StringBuilder kept = new StringBuilder();
        text.chars().filter(isAllowed).forEach(c -> kept.append((char) c));
        return kept.toString();
    }
}
