package org.eigenscript.repl;

/**
 * What the output can show.
 *
 * @param isRich whether a person reads it on a capable terminal, so that values are laid out and cut short
 */
record Screen(int columns, int rows, boolean isRich, boolean hasColour) {
    static final Screen PLAIN = new Screen(80, 24, false, false);

    String paint(Ink ink, String text) {
        return hasColour && ink != Ink.NONE && !text.isEmpty() ? "\033[" + ink.code + "m" + text + "\033[0m" : text;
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

    /** Whether a byte is one of a UTF-8 sequence, other than the first. */
    static boolean continuesCharacter(int octet) {
        return (octet & 0xC0) == 0x80;
    }
}
