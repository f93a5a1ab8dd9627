package org.eigenscript.platform.json;

import org.eigenscript.platform.text.ByteWords;

/** The ways to write a string of bytes in JSON's quotes. They differ in control bytes; bytes from 127 up stay as they are. */
public enum JsonQuoting {
    /** A newline, a return and a tab have their letters, and the others Unicode escapes. */
    USUAL(true, true),
    /** All are Unicode escapes. */
    NUMERIC(false, true),
    /** Those without a letter stay as they are, which is not standard. */
    RAW_CONTROLS(true, false);

    private static final String LETTERED = "\n\r\t";
    private static final String LETTERS = "nrt";
    private static final long QUOTES = ByteWords.spread('"');
    private static final long BACKSLASHES = ByteWords.spread('\\');

    @SuppressWarnings("ImmutableEnumChecker") // It is filled once.
    private final String[] controls = new String[' '];

    JsonQuoting(boolean hasLetters, boolean hasNumbers) {
        for (char code = 0; code < controls.length; code++) {
            int letter = hasLetters ? LETTERED.indexOf(code) : -1;
            if (letter >= 0) {
                controls[code] = "\\" + LETTERS.charAt(letter);
            } else if (hasNumbers) {
                controls[code] = "\\u00" + Character.forDigit(code >> 4, 16) + Character.forDigit(code & 0xF, 16);
            } else {
                controls[code] = String.valueOf(code);
            }
        }
    }

    /** Marks, as {@link ByteWords} do, the control bytes, quotes and backslashes of a word. */
    public static long markEscaped(long word) {
        return ByteWords.markBelow(word, ' ') | markSpecial(word);
    }

    /** Marks only the quotes and backslashes. */
    public static long markSpecial(long word) {
        return ByteWords.markZeros(word ^ QUOTES) | ByteWords.markZeros(word ^ BACKSLASHES);
    }

    /** What stands for a control byte, a quote or a backslash. */
    public String escape(int code) {
        return code == '"' ? "\\\"" : code == '\\' ? "\\\\" : controls[code];
    }

    public String quote(String bytes) {
        StringBuilder out = new StringBuilder("\"");
        for (int i = 0; i < bytes.length(); i++) {
            char code = bytes.charAt(i);
            if (code < ' ' || code == '"' || code == '\\') {
                out.append(escape(code));
            } else {
                out.append(code);
            }
        }
        return out.append('"').toString();
    }
}
