package org.eigenscript.platform.json;

import java.nio.charset.StandardCharsets;

/** A lexer whose strings are Java's, one char per byte. */
public class JsonStringLexer extends JsonLexer {
    /** The text is not what was expected at the lexer's position. */
    public static final class Malformed extends RuntimeException {
        private static final long serialVersionUID = 1;

        Malformed(String cause) {
            super(cause, null, false, false);
        }
    }

    private final StringBuilder out = new StringBuilder();

    public JsonStringLexer(byte[] text) {
        super(text);
    }

    @Override
    public final Malformed malformed(String cause) {
        return new Malformed(cause);
    }

    @Override
    protected final void add(byte[] bytes, int from, int to) {
        out.append(new String(bytes, from, to - from, StandardCharsets.ISO_8859_1));
    }

    @Override
    protected final void addByte(int code) {
        out.append((char) (code & 0xFF));
    }

    /** The string whose quote is next. */
    public final String string() {
        out.setLength(0);
        finishString(startString());
        return out.toString();
    }
}
