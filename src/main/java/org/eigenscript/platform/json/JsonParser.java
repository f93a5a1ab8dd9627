package org.eigenscript.platform.json;

/** The grammar of JSON, without recursion. A subclass builds the values, and keeps the stack of open containers. */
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

    /** Takes the string that is next in the lexer. */
    protected abstract void string(boolean isKey);

    /** Takes the number that is next in the lexer. */
    protected abstract void number();

    protected abstract void word(Word word);

    /** Opens the array or the object that this mark will close. */
    protected abstract void open(char closer);

    /** Closes the innermost container. */
    protected abstract void close();

    /** How many containers are open. */
    protected abstract int depth();

    /** The mark that will close the innermost container. */
    protected abstract char closer();

    /** Reads the comma before another item, if there is one. */
    protected boolean acceptComma() {
        return lexer().accept(',');
    }

    /** Reads the whole text, or throws the lexer's error. */
    protected final void read() {
        JsonLexer lexer = lexer();
        lexer.skipByteOrderMark();
        do {
 lexer.checkStop(0);
            if (startValue(lexer)) {
                finishValue(lexer);
            }
        } while (depth() > 0);
        if (lexer.peek() != JsonLexer.END) {
            throw lexer.malformed("expected the end of the text");
        }
    }

    /** Reads a whole value and returns true, or reads up to the first value inside one. */
    private boolean startValue(JsonLexer lexer) {
        int mark = lexer.peek();
        if (mark != '[' && mark != '{') {
            scalar(lexer, mark);
            return true;
        }
        if (depth() == MAX_DEPTH) {
            throw lexer.malformed("nested deeper than " + MAX_DEPTH + " levels");
        }
        lexer.accept(mark);
        open(mark == '[' ? ']' : '}');
        if (lexer.accept(closer())) {
            close();
            return true;
        }
        startItem(lexer);
        return false;
    }

    private void scalar(JsonLexer lexer, int first) {
        if (first == '"') {
            string(false);
        } else if (JsonLexer.startsNumber(first)) {
            number();
        } else if (lexer.acceptWord("true")) {
            word(Word.TRUE);
        } else if (lexer.acceptWord("false")) {
            word(Word.FALSE);
        } else if (lexer.acceptWord("null")) {
            word(Word.NULL);
        } else {
            throw lexer.malformed("expected a value");
        }
    }

    private void startItem(JsonLexer lexer) {
        if (closer() == '}') {
            if (lexer.peek() != '"') {
                throw lexer.malformed("expected a key in double quotes");
            }
            string(true);
            if (!lexer.accept(':')) {
                throw lexer.malformed("expected ':'");
            }
        }
    }

    /** Closes every container that ends after a value, and reads up to the next value. */
    private void finishValue(JsonLexer lexer) {
        while (depth() > 0) {
            if (acceptComma()) {
                startItem(lexer);
                return;
            }
            if (!lexer.accept(closer())) {
                throw lexer.malformed("expected ',' or '" + closer() + "'");
            }
            close();
        }
    }
}
