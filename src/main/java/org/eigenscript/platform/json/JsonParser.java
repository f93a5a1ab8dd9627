package org.eigenscript.platform.json;

/** The grammar of JSON. A subclass builds the values on a stack. The depth is bounded, so it may recurse. */
public abstract class JsonParser {
    /** The most arrays and objects that may be open at once, reading or writing. */
    public static final int MAX_DEPTH = 200;

    /** The values that are spelled as words. */
    protected enum Word {
        TRUE,
        FALSE,
        NULL
    }

    protected abstract JsonLexer lexer();

    /** Pushes the string that is next in the lexer. */
    protected abstract void string();

    /** The same, for a key. */
    protected abstract void key();

    /** Pushes the number that is next in the lexer. */
    protected abstract void number();

    protected abstract void word(Word word);

    /** Replaces the last items with an array of them. */
    protected abstract void closeArray(int items);

    /** Replaces the last keys and values, which alternate, with an object of them. */
    protected abstract void closeObject(int members);

    /** Reads the comma before another item, if there is one. */
    protected boolean acceptComma(JsonLexer lexer, char closer) {
        return lexer.accept(',');
    }

    /** Reads the whole text, or throws the lexer's error. */
    protected final void read() {
        JsonLexer lexer = lexer();
        lexer.skipByteOrderMark();
        value(lexer, 0);
        if (lexer.peek() != JsonLexer.END) {
            throw lexer.malformed("expected the end of the text");
        }
    }

    private void value(JsonLexer lexer, int depth) {
        int first = lexer.peek();
        if (first == '"') {
            string();
        } else if (JsonLexer.startsNumber(first)) {
            number();
        } else if (first == '{') {
            object(lexer, open(lexer, depth));
        } else if (first == '[') {
            array(lexer, open(lexer, depth));
        } else {
            word(spelled(lexer));
        }
    }

    private static Word spelled(JsonLexer lexer) {
        if (lexer.acceptWord("true")) {
            return Word.TRUE;
        }
        if (lexer.acceptWord("false")) {
            return Word.FALSE;
        }
        if (lexer.acceptWord("null")) {
            return Word.NULL;
        }
        throw lexer.malformed("expected a value");
    }

    /** Passes the opening mark, and returns the depth inside it. */
    private static int open(JsonLexer lexer, int depth) {
        if (depth == MAX_DEPTH) {
            throw lexer.malformed("nested deeper than " + MAX_DEPTH + " levels");
        }
        lexer.at++;
        return depth + 1;
    }

    private void array(JsonLexer lexer, int depth) {
        int items = 0;
        if (!lexer.accept(']')) {
            do {
                lexer.checkStop(items++);
                value(lexer, depth);
            } while (acceptComma(lexer, ']'));
            expect(lexer, ']', "expected ',' or ']'");
        }
        closeArray(items);
    }

    private void object(JsonLexer lexer, int depth) {
        int members = 0;
        if (!lexer.accept('}')) {
            do {
                lexer.checkStop(members++);
                if (lexer.peek() != '"') {
                    throw lexer.malformed("expected a key in double quotes");
                }
                key();
                expect(lexer, ':', "expected ':'");
                value(lexer, depth);
            } while (acceptComma(lexer, '}'));
            expect(lexer, '}', "expected ',' or '}'");
        }
        closeObject(members);
    }

    private static void expect(JsonLexer lexer, char mark, String cause) {
        if (!lexer.accept(mark)) {
            throw lexer.malformed(cause);
        }
    }
}
