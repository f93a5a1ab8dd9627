package org.eigenscript.tools;

import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.json.JsonQuoting;

/** Byte strings made fit for the reports that other programs read. Bytes that are not UTF-8 become U+FFFD. */
public final class Quoted {
    private static final char REPLACEMENT = 0xFFFD;

    private Quoted() {}

    /** A JSON string, with its quotes. */
    static String json(String bytes) {
        return JsonQuoting.NUMERIC.quote(Bytes.fromPlatform(Bytes.toPlatform(bytes)));
    }

    /** Text for an XML element or attribute. XML has no way to write most control characters. */
    public static String xml(String bytes) {
        String text = Bytes.toPlatform(bytes);
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '&' -> out.append("&amp;");
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '"' -> out.append("&quot;");
                case '\t', '\n', '\r' -> out.append(c);
                default -> out.append(c < ' ' || c > REPLACEMENT ? REPLACEMENT : c);
            }
        }
        return Bytes.fromPlatform(out.toString());
    }
}
