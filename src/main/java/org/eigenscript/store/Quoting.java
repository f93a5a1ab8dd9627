package org.eigenscript.store;

import java.util.HexFormat;

/**
 * Strings in a store's JSON. The C implementation writes other control bytes as Unicode escapes but cannot read those
 * back, so they are read and never written: the byte itself stands in the text.
 */
public final class Quoting {
    private static final String BYTE_ESCAPE = "\\u00";
    private static final int BYTE_ESCAPE_LENGTH = BYTE_ESCAPE.length() + 2;

    private Quoting() {}

    /** Standard JSON with each Unicode escape of a byte replaced by that byte. */
    public static String withRawControls(String json) {
        return json.contains(BYTE_ESCAPE) ? replaceEscapes(json) : json;
    }

    private static String replaceEscapes(String text) {
        StringBuilder out = new StringBuilder();
        int at = 0;
        while (at < text.length()) {
            if (text.charAt(at) != '\\') {
                out.append(text.charAt(at++));
            } else if (isByteEscape(text, at)) {
                out.append((char) HexFormat.fromHexDigits(text, at + BYTE_ESCAPE.length(), at + BYTE_ESCAPE_LENGTH));
                at += BYTE_ESCAPE_LENGTH;
            } else {
                out.append(text, at, at + 2);
                at += 2;
            }
        }
        return out.toString();
    }

    private static boolean isByteEscape(String text, int at) {
        return text.startsWith(BYTE_ESCAPE, at)
                && at + BYTE_ESCAPE_LENGTH <= text.length()
                && HexFormat.isHexDigit(text.charAt(at + BYTE_ESCAPE.length()))
                && HexFormat.isHexDigit(text.charAt(at + BYTE_ESCAPE.length() + 1));
    }
}
