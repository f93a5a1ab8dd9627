package org.eigenscript.repl;

/**
 * What the output can show.
 *
 * @param isRich whether a person reads it on a capable terminal, so that values are laid out and cut short
 */
record Screen(int columns, boolean isRich, boolean hasColour) {
    static final String DOTS = "...";
    static final Screen PLAIN = new Screen(80, false, false);

    String paint(TextRole ink, String text) {
        return hasColour && ink != TextRole.NONE && !text.isEmpty()
                ? "\033[" + ink.code + "m" + text + "\033[0m"
                : text;
    }

    /** The columns that a byte string fills, counting one for each character and none for a colour. */
    static int width(String text) {
        int width = 0;
        boolean inEscape = false;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (inEscape || c == '\033') {
                inEscape = c != 'm';
            } else if (!continuesCharacter(c)) {
                width++;
            }
        }
        return width;
    }

    static String pad(String text, int width) {
        return text + " ".repeat(Math.max(0, width - width(text)));
    }

    /** Text without colours, cut to end in dots if it is wider than some columns. */
    static String clip(String text, int columns) {
        if (width(text) <= Math.max(columns, DOTS.length())) {
            return text;
        }
        int end = 0;
        for (int kept = 0; kept < columns - DOTS.length() || continuesCharacter(text.charAt(end)); end++) {
            kept += continuesCharacter(text.charAt(end)) ? 0 : 1;
        }
        return text.substring(0, end) + DOTS;
    }

    /** Whether a byte is one of a UTF-8 sequence, other than the first. */
    static boolean continuesCharacter(int octet) {
        return (octet & 0xC0) == 0x80;
    }
}
