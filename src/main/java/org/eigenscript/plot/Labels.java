package org.eigenscript.plot;

/** Makes users' text fit to be shown. */
final class Labels {
    /** More characters than any picture has room for. */
    private static final int LONGEST = 2000;

    private static final String CUT = "…";

    private Labels() {}

    /** The text on one line with no control characters, cut short if it is wider than some room. */
    static String fit(String text, double room, Surface surface, Surface.TextStyle style) {
        String shown = printable(text);
        if (surface.widthOf(shown, style) <= room) {
            return shown;
        }
        int fits = 0;
        for (int tooMany = shown.codePointCount(0, shown.length()); tooMany - fits > 1; ) {
            int middle = (fits + tooMany) / 2;
            if (surface.widthOf(cut(shown, middle), style) <= room) {
                fits = middle;
            } else {
                tooMany = middle;
            }
        }
        return cut(shown, fits);
    }

    private static String cut(String text, int characters) {
        return text.substring(0, text.offsetByCodePoints(0, characters)) + CUT;
    }

    private static String printable(String text) {
        StringBuilder shown = new StringBuilder();
        int at = 0;
        while (at < text.length() && at < LONGEST) {
            int character = text.codePointAt(at);
            at += Character.charCount(character);
            shown.appendCodePoint(Character.isWhitespace(character) ? ' ' : isControl(character) ? 0xFFFD : character);
        }
        return at < text.length() ? shown + CUT : shown.toString();
    }

    /** With those that turn the direction of what follows, and those that XML forbids. */
    private static boolean isControl(int character) {
        return Character.isISOControl(character)
                || (character >= 0x202A && character <= 0x202E)
                || (character >= 0x2066 && character <= 0x2069)
                || character == 0xFFFE
                || character == 0xFFFF;
    }
}
