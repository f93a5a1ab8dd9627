package org.eigenscript.tape;

import java.util.HexFormat;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.memory.LongList;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.json.JsonParser;
import org.eigenscript.vm.library.Caller;
import org.jspecify.annotations.Nullable;

/** Reads the text of an input: once to check it, before there is a heap, and again to build the value. */
final class ValueReader {
    /** The text is not what any recorder writes. */
    static final class Malformed extends RuntimeException {
        private static final long serialVersionUID = 1;

        Malformed(String problem) {
            super(problem, null, false, false);
        }
    }

    /** A list of a store's deepest records. */
    private static final int MAX_DEPTH = JsonParser.MAX_DEPTH + 1;

    private final String text;

    /** Holds every value that is built. Without one, nothing is. */
    private final @Nullable Caller caller;

    private int at;

    private ValueReader(String text, @Nullable Caller caller) {
        this.text = text;
        this.caller = caller;
    }

    static void check(String text) {
        new ValueReader(text, null).whole();
    }

    /** The value of checked text, which the caller holds. */
    static long held(Caller caller, String text) {
        return new ValueReader(text, caller).whole();
    }

    static String string(String text) {
        ValueReader reader = new ValueReader(text, null);
        reader.expect("\"");
        String string = reader.restOfString();
        reader.expectEnd();
        return string;
    }

    static ScriptError error(String text) {
        ValueReader reader = new ValueReader(text, null);
        for (ErrorKind kind : ErrorKind.values()) {
            if (reader.skip(kind.label() + " \"")) {
                ScriptError error = new ScriptError(kind, reader.restOfString());
                reader.expectEnd();
                return error;
            }
        }
        throw new Malformed("expected the kind and the message of an error");
    }

    static ModuleAnswers.Answer answer(String method, String text) {
        ValueReader reader = new ValueReader(text, null);
        int turn = reader.count();
        reader.expect("\"");
        ModuleAnswers.Question question = new ModuleAnswers.Question(method, reader.restOfString());
        String answer = null;
        if (!reader.skip("null")) {
            reader.expect("\"");
            answer = reader.restOfString();
        }
        reader.expectEnd();
        return new ModuleAnswers.Answer(question, turn, answer);
    }

    private long whole() {
        long value = value(0);
        expectEnd();
        return value;
    }

    private long value(int depth) {
        if (depth > MAX_DEPTH) {
            throw new Malformed("a value is nested more than " + MAX_DEPTH + " deep");
        }
        if (skip("\"")) {
            String string = restOfString();
            return caller == null ? Value.NULL : caller.hold(Strings.of(caller.heap(), string));
        }
        if (skip("[")) {
            return list(depth);
        }
        if (skip("b")) {
            return buffer();
        }
        if (skip("{")) {
            return dict(depth);
        }
        if (skip("null")) {
            return Value.NULL;
        }
        return skip("true") ? Value.TRUE : skip("false") ? Value.FALSE : Value.of(number());
    }

    private long list(int depth) {
        long list = caller == null ? Value.NULL : caller.hold(Lists.create(caller.heap(), 0));
        for (boolean more = !skip("]"); more; more = hasNext("]")) {
            long item = value(depth + 1);
            if (caller != null) {
                Lists.addToFresh(caller.heap(), list, caller.heap().retain(item));
            }
        }
        return list;
    }

    private long dict(int depth) {
        long dict = caller == null ? Value.NULL : caller.hold(Dicts.create(caller.heap()));
        for (boolean more = !skip("}"); more; more = hasNext("}")) {
            expect("\"");
            String key = restOfString();
            expect(":");
            long item = value(depth + 1);
            if (caller != null) {
                Heap heap = caller.heap();
                Dicts.put(heap, dict, caller.hold(Strings.of(heap, key)), heap.retain(item));
            }
        }
        return dict;
    }

    private long buffer() {
        int rows = 0;
        int columns = 0;
        if (!skip("[")) {
            rows = count();
            expect("x");
            columns = count();
            expect("[");
        }
        LongList numbers = new LongList();
        for (boolean more = !skip("]"); more; more = hasNext("]")) {
            numbers.add(Value.of(number()));
        }
        if ((rows != 0 || columns != 0) && (long) rows * columns != numbers.size()) {
            throw new Malformed("a buffer does not have the numbers that its shape calls for");
        }
        if (caller == null) {
            return Value.NULL;
        }
        long buffer = caller.hold(Buffers.create(caller.heap(), numbers.size()));
        Buffers.setShape(buffer, rows, columns);
        for (int i = 0; i < numbers.size(); i++) {
            Buffers.set(buffer, i, Value.number(numbers.get(i)));
        }
        return buffer;
    }

    private int count() {
        double number = number();
        if (number < 0 || number != (int) number) {
            throw new Malformed("expected a count");
        }
        return (int) number;
    }

    private double number() {
        skipSpaces();
        int start = at;
        while (at < text.length() && "0123456789.-+eE".indexOf(text.charAt(at)) >= 0) {
            at++;
        }
        double number;
        try {
            number = Double.parseDouble(text.substring(start, at));
        } catch (NumberFormatException e) {
            throw new Malformed("expected a value");
        }
        if (Double.isInfinite(number)) {
            throw new Malformed("a number is out of range");
        }
        return number;
    }

    private String restOfString() {
        StringBuilder string = new StringBuilder();
        for (char next = take(); next != '"'; next = take()) {
            string.append(next == '\\' ? escaped() : next);
        }
        return string.toString();
    }

    private char escaped() {
        char next = take();
        return switch (next) {
            case '"', '\\' -> next;
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 'x' -> (char) (hexDigit() << 4 | hexDigit());
            default -> throw new Malformed("a string has an unknown escape");
        };
    }

    private int hexDigit() {
        char digit = take();
        if (!HexFormat.isHexDigit(digit)) {
            throw new Malformed("expected two hexadecimal digits after \\x");
        }
        return HexFormat.fromHexDigit(digit);
    }

    private char take() {
        if (at == text.length()) {
            throw new Malformed("a string has no end");
        }
        return text.charAt(at++);
    }

    private boolean hasNext(String closer) {
        if (skip(",")) {
            return true;
        }
        expect(closer);
        return false;
    }

    private void expect(String token) {
        if (!skip(token)) {
            throw new Malformed("expected '" + token + "'");
        }
    }

    private void expectEnd() {
        skipSpaces();
        if (at < text.length()) {
            throw new Malformed("text follows the value");
        }
    }

    private boolean skip(String token) {
        skipSpaces();
        boolean found = text.startsWith(token, at);
        at += found ? token.length() : 0;
        return found;
    }

    private void skipSpaces() {
        while (at < text.length() && text.charAt(at) == ' ') {
            at++;
        }
    }
}
