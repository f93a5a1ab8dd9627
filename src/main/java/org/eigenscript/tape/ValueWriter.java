package org.eigenscript.tape;

import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;

/** Writes values as a tape shows them: whole for an input, and in brief for an assignment. */
final class ValueWriter {
    private static final int SUMMARY_BYTES = 60;
    private static final int HEX = 16;

    private ValueWriter() {}

    /** The value is a builtin's fresh result: of bounded depth, without cycles, and out of reach of other threads. */
    static String whole(long value) {
        StringBuilder out = new StringBuilder();
        whole(out, value);
        return out.toString();
    }

    static String error(ScriptError error) {
        StringBuilder out = new StringBuilder(error.kind().label()).append(' ');
        quote(out, error.text());
        return out.toString();
    }

    static String answer(ModuleAnswers.Answer answer) {
        StringBuilder out = new StringBuilder().append(answer.turn()).append(' ');
        quote(out, answer.question().argument());
        String text = answer.text();
        if (text == null) {
            return out + " null";
        }
        quote(out.append(' '), text);
        return out.toString();
    }

    private static void whole(StringBuilder out, long value) {
        if (Value.isString(value)) {
            quote(out, Strings.text(value));
        } else if (Value.isList(value)) {
            out.append('[');
            for (int i = 0; i < Lists.size(value); i++) {
                whole(out.append(i == 0 ? "" : ", "), Lists.get(value, i));
            }
            out.append(']');
        } else if (Value.isBuffer(value)) {
            out.append('b');
            if (Buffers.rows(value) != 0 || Buffers.columns(value) != 0) {
                out.append(Buffers.rows(value)).append('x').append(Buffers.columns(value));
            }
            out.append('[');
            for (int i = 0; i < Buffers.length(value); i++) {
                number(out.append(i == 0 ? "" : ", "), Buffers.get(value, i));
            }
            out.append(']');
        } else if (Value.isDict(value)) {
            out.append('{');
            int start = out.length();
            for (int i = 0; i < Dicts.end(value); i++) {
                if (Dicts.keyAt(value, i) != Value.UNBOUND) {
                    whole(out.append(out.length() == start ? "" : ", "), Dicts.keyAt(value, i));
                    whole(out.append(": "), Dicts.valueAt(value, i));
                }
            }
            out.append('}');
        } else {
            summary(out, value);
        }
    }

    static void summary(StringBuilder out, long value) {
        if (Value.isBool(value)) {
            out.append(Value.text(value));
        } else if (Value.isNumber(value)) {
            number(out, Value.number(value));
        } else if (Value.isString(value)) {
            int shown = Math.min(Strings.length(value), SUMMARY_BYTES);
            out.append('"');
            for (int i = 0; i < shown; i++) {
                escape(out, (char) Strings.byteAt(value, i));
            }
            out.append(shown < Strings.length(value) ? Format.ELLIPSIS : "").append('"');
        } else if (Value.isList(value)) {
            out.append("<list:").append(Lists.size(value)).append('>');
        } else if (Value.isDict(value)) {
            out.append("<dict:").append(Dicts.size(value)).append('>');
        } else if (Value.isBuffer(value)) {
            out.append("<buffer:").append(Buffers.length(value)).append('>');
        } else if (value == Value.NULL) {
            out.append("null");
        } else {
            out.append('<')
                    .append(Value.is(value, Kind.TEXT_BUILDER) ? "text" : Value.typeName(value))
                    .append('>');
        }
    }

    /** The text reads back as the same bits, negative zero included. */
    private static void number(StringBuilder out, double number) {
        out.append(Double.compare(number, -0.0) == 0 ? "-0" : NumberText.of(number));
    }

    static void quote(StringBuilder out, String text) {
        out.append('"');
        for (int i = 0; i < text.length(); i++) {
            escape(out, text.charAt(i));
        }
        out.append('"');
    }

    private static void escape(StringBuilder out, char next) {
        switch (next) {
            case '"', '\\' -> out.append('\\').append(next);
            case '\n' -> out.append("\\n");
            case '\r' -> out.append("\\r");
            default -> {
                if (next < ' ') {
                    out.append("\\x")
                            .append(Character.forDigit(next / HEX, HEX))
                            .append(Character.forDigit(next % HEX, HEX));
                } else {
                    out.append(next);
                }
            }
        }
    }
}
