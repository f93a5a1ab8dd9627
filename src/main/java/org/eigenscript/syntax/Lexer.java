package org.eigenscript.syntax;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.eigenscript.syntax.tree.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Splits a source into tokens, turning line ends and indentation outside brackets into tokens of their own. It mostly runs
 * before the JVM has compiled it, when a call costs more than a character does, so its loops over characters make none.
 */
public final class Lexer {
    private static final char PAST_END = '\0';
    private static final int FIRST_UTF8_CONTINUATION = 0x80;
    private static final int FIRST_UTF8_LEAD = 0xc0;
    static final int LONGEST_UTF8 = 4;

    private static final boolean[] IN_WORD = wordCharacters();

    // What can be open while the end of a hole is looked for.
    private static final char IN_HOLE = 'h';
    private static final char IN_SPEC = ':';
    private static final char IN_DICT = '{';
    private static final char IN_BRACKETS = '(';
    private static final char IN_STRING = '"';
    private static final char IN_FORMAT = 'f';

    private final Source source;
    private final String text;
    private final byte[] bytes;
    private final List<Token> tokens;
    private final @Nullable Runnable stopCheck;

    /** The widths of the open blocks, up to {@link #openBlocks}; the first is the top level's. */
    private int[] indents = new int[8];

    private int openBlocks;

    private int position;
    /** Where scanning stops: the end of the text, or of the f-string hole being scanned. */
    private int limit;

    private int line = 1;
    /** The offset that has column 1, moved back to make room for the width of indenting tabs. */
    private int lineOrigin;
    /**
     * The line that errors blame. It stands still across strings that span lines, because after a missing quote the
     * fault surfaces far below its cause.
     */
    private int blamedLine = 1;

    private int openBrackets;
    private int openHoles;
    private int holeColumn;

    private int tokenStart;
    private int tokenLine;
    private int tokenColumn;

    private Lexer(Source source, @Nullable Runnable stopCheck) {
        this.stopCheck = stopCheck;
        this.source = source;
        text = source.text();
        bytes = bytesOf(text);
        limit = text.length();
        position = source.firstOffset();
        lineOrigin = position;
        tokens = new ArrayList<>(Math.min(limit / 3 + 4, 1 << 12));
    }

    /**
     * The tokens of a source, the last of which is {@link TokenKind#END}.
     *
     * @throws SyntaxException at the first stretch of text that is no token
     */
    public static List<Token> tokenize(Source source) {
        return tokenize(source, null);
    }

    /** The same, running a check for each token, which may throw. */
    public static List<Token> tokenize(Source source, @Nullable Runnable stopCheck) {
        Lexer lexer = new Lexer(source, stopCheck);
        lexer.refuseBinary();
        lexer.indentation();
        lexer.scanToLimit();
        lexer.finish();
        return lexer.tokens;
    }

    /** The REPL colours text as it is typed, which may hold any character. One that is no byte reads as a question mark. */
    private static byte[] bytesOf(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.ISO_8859_1);
        if (bytes.length != text.length()) {
            bytes = new byte[text.length()];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = (byte) (text.charAt(i) <= 0xFF ? text.charAt(i) : '?');
            }
        }
        return bytes;
    }

    private void refuseBinary() {
        int nul = text.indexOf('\0');
        if (nul >= 0) {
            for (int i = 0; i < nul; i++) {
                blamedLine += text.charAt(i) == '\n' ? 1 : 0;
            }
            throw error("NUL byte in source: this is binary data, not a UTF-8 script");
        }
    }

    private void scanToLimit() {
        while (position < limit) {
            char c = (char) (bytes[position] & 0xFF);
            if (c == ' ' || c == '\t') {
                position++;
                continue;
            }
            if (stopCheck != null) {
                stopCheck.run();
            }
            begin();
            if (c > '9' && IN_WORD[c] && ((c != 'f' && c != 'r') || peek(1) != '"')) {
                word();
            } else if (c == '#') {
                comment();
            } else if (c == '\n' || (c == '\r' && atLineEnd())) {
                lineEnd();
            } else if (c == '"') {
                string();
            } else if (c == 'f') {
                format();
            } else if (c == 'r') {
                rawString();
            } else if (isDigit(c) || (c == '.' && isDigit(peek(1)))) {
                number();
            } else {
                symbol(c);
            }
        }
    }

    private void finish() {
        begin();
        for (; openBlocks > 0; openBlocks--) {
            add(TokenKind.DEDENT);
        }
        endStatement();
        add(TokenKind.END);
    }

    // Layout

    private void comment() {
        for (; position < limit && bytes[position] != '\n'; position++) {
            if (bytes[position] == '\r' && (atLineEnd() || atEndOfCarriageReturnLine())) {
                return;
            }
        }
    }

    /** Such line ends are refused. A comment must stop there, or it would silently swallow the whole program. */
    private boolean atEndOfCarriageReturnLine() {
        return peek(0) == '\r' && text.indexOf('\n') < 0;
    }

    private boolean atLineEnd() {
        return peek(0) == '\n' || (peek(0) == '\r' && peek(1) == '\n');
    }

    private void passLineEnd() {
        position += peek(0) == '\r' ? 2 : 1;
        line++;
        lineOrigin = position;
    }

    private void lineEnd() {
        passLineEnd();
        if (openHoles == 0) {
            blamedLine = line;
            if (openBrackets == 0) {
                endStatement();
            }
        }
        indentation();
    }

    private void endStatement() {
        if (tokens.isEmpty()) {
            return;
        }
        TokenKind last = tokens.getLast().kind();
        if (last != TokenKind.NEWLINE && last != TokenKind.DEDENT) {
            add(TokenKind.NEWLINE);
        }
    }

    private void indentation() {
        for (; position < limit && (bytes[position] == ' ' || bytes[position] == '\t'); position++) {
            lineOrigin -= bytes[position] == '\t' ? Source.TAB_WIDTH - 1 : 0;
        }
        if (openBrackets > 0 || openHoles > 0 || position == limit || peek(0) == '#' || atLineEnd()) {
            return;
        }
        begin();
        int width = position - lineOrigin;
        if (width > indents[openBlocks]) {
            if (++openBlocks == indents.length) {
                indents = Arrays.copyOf(indents, 2 * openBlocks);
            }
            indents[openBlocks] = width;
            add(TokenKind.INDENT);
        }
        while (width < indents[openBlocks]) {
            openBlocks--;
            add(TokenKind.DEDENT);
        }
        if (width != indents[openBlocks]) {
            throw error("indentation does not match any outer level");
        }
    }

    // Words and numbers

    private void word() {
        int end = position;
        while (end < limit && IN_WORD[bytes[end] & 0xFF]) {
            end++;
        }
        position = end;
        String word = text.substring(tokenStart, position);
        add(Words.kindOf(word), word, null);
    }

    private void number() {
        if (peek(0) == '0' && (peek(1) == 'x' || peek(1) == 'X') && HexFormat.isHexDigit(peek(2))) {
            position += 2;
            while (HexFormat.isHexDigit(peek(0)) || (peek(0) == '_' && HexFormat.isHexDigit(peek(1)))) {
                position++;
            }
        } else {
            digits();
            if (accept('.')) {
                digits();
            }
            int signWidth = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
            if ((peek(0) == 'e' || peek(0) == 'E') && isDigit(peek(1 + signWidth))) {
                position += 1 + signWidth;
                digits();
            }
        }
        add(TokenKind.NUMBER, text.substring(tokenStart, position).replace("_", ""), null);
    }

    /** An underscore may stand between two of them. */
    private void digits() {
        while (isDigit(peek(0)) || (peek(0) == '_' && isDigit(peek(1)) && isDigit(peek(-1)))) {
            position++;
        }
    }

    // Strings

    private void string() {
        position++;
        String value = stringText('"');
        if (!accept('"')) {
            throw error("unterminated string");
        }
        add(TokenKind.STRING, value, null);
    }

    /** A backslash stands for itself, though a quote after one does not end the string. */
    private void rawString() {
        position += 2;
        StringBuilder value = new StringBuilder();
        for (boolean isEscaped = false; position < limit && (isEscaped || peek(0) != '"'); ) {
            isEscaped = !isEscaped && peek(0) == '\\';
            if (atLineEnd()) {
                passLineEnd();
                value.append('\n');
            } else {
                value.append(text.charAt(position++));
            }
        }
        if (!accept('"')) {
            throw error("unterminated string"
                    + (value.indexOf("\\\"") < 0
                            ? ""
                            : SyntaxException.DASH + "a raw string cannot end in a backslash"));
        }
        add(TokenKind.STRING, value.toString(), null);
    }

    /** Decodes bytes up to a closing quote, {@code stop} or the limit. Either line ending becomes one line feed. */
    private String stringText(char stop) {
        int start = position;
        for (; position < limit; position++) {
            byte c = bytes[position];
            if (c == stop || c == '"' || c == '\\' || c == '\n' || c == '\r') {
                break;
            }
        }
        if (peek(0) == '"' || peek(0) == stop) {
            return text.substring(start, position);
        }
        StringBuilder value = new StringBuilder().append(text, start, position);
        while (position < limit && peek(0) != '"' && peek(0) != stop) {
            if (peek(0) == '\\' && peek(1) == 'u' && peek(2) == '{') {
                value.append(codePoint());
            } else if (peek(0) == '\\' && position + 1 < limit) {
                value.append(escape(stop == '{'));
            } else if (atLineEnd()) {
                passLineEnd();
                value.append('\n');
            } else {
                value.append(text.charAt(position++));
            }
        }
        return value.toString();
    }

    /** Decodes a backslash and the byte after it. */
    private char escape(boolean inFormat) {
        char c = peek(1);
        boolean isBrace = c == '{' || c == '}';
        if (isBrace ? !inFormat : "ntr\\\"".indexOf(c) < 0) {
            throw unknownEscape(isBrace);
        }
        position += 2;
        return switch (c) {
            case 'n' -> '\n';
            case 't' -> '\t';
            case 'r' -> '\r';
            default -> c;
        };
    }

    /** Decodes the escape for a code point into its UTF-8 bytes. */
    private String codePoint() {
        int start = position;
        position += 3;
        int code = 0;
        int digits = 0;
        for (; HexFormat.isHexDigit(peek(0)) && code <= Character.MAX_CODE_POINT; digits++) {
            code = code * 16 + HexFormat.fromHexDigit(text.charAt(position++));
        }
        boolean isSurrogate = code >= Character.MIN_SURROGATE && code <= Character.MAX_SURROGATE;
        if (!accept('}') || digits == 0 || code > Character.MAX_CODE_POINT || isSurrogate) {
            throw SyntaxException.lexical(
                    source,
                    line,
                    start,
                    position,
                    "'\\u{...}' takes the code point of a character in hexadecimal: 0 to d7ff, or e000 to 10ffff");
        }
        return new String(Character.toString(code).getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    }

    private SyntaxException unknownEscape(boolean isBrace) {
        int start = position++;
        String fault = "a backslash ends the line";
        if (!atLineEnd()) {
            begin();
            fault = "unknown escape '\\" + strayCharacter(text.charAt(position++)) + "'";
        }
        String rest = isBrace
                ? "only an f-string escapes its braces"
                : "the other escapes are \\n, \\t, \\r, \\\" and \\u{e9}, and r\"...\" has none";
        return SyntaxException.lexical(
                source, line, start, position, fault + SyntaxException.DASH + "write '\\\\' for a backslash; " + rest);
    }

    private void format() {
        position += 2;
        add(TokenKind.FORMAT_START);
        while (true) {
            begin();
            String value = stringText('{');
            if (!value.isEmpty()) {
                add(TokenKind.FORMAT_TEXT, value, null);
            }
            begin();
            if (accept('"')) {
                add(TokenKind.FORMAT_END);
                return;
            }
            if (!accept('{')) {
                throw error("unterminated f-string");
            }
            hole();
        }
    }

    /** Scans the code between an f-string's braces, as if it were all the text there is. */
    private void hole() {
        if (openHoles == DepthLimit.MAX) {
            throw error(DepthLimit.message("f-string"));
        }
        add(TokenKind.HOLE_START);
        int outerLimit = limit;
        int outerBrackets = openBrackets;
        limit = endOfCode();
        if (openHoles++ == 0) {
            holeColumn = limit + 2 - lineOrigin;
        }
        scanToLimit();
        limit = outerLimit;
        openBrackets = outerBrackets;
        begin();
        if (accept(':')) {
            add(TokenKind.SPEC_START);
            spec();
        }
        position++;
        add(TokenKind.HOLE_END);
        openHoles--;
    }

    /** Scans a format spec, up to the brace that closes its hole. It has no escapes and no comments. */
    private void spec() {
        while (true) {
            begin();
            while (position < limit && "{}\"\r\n".indexOf(peek(0)) < 0) {
                position++;
            }
            if (position > tokenStart) {
                add(TokenKind.FORMAT_TEXT, text.substring(tokenStart, position), null);
            }
            begin();
            if (peek(0) == '}') {
                return;
            }
            if (!accept('{')) {
                throw error("unterminated f-string expression" + SyntaxException.DASH + "its format spec has no '}'");
            }
            hole();
        }
    }

    /** The offset of the brace or the colon that ends the code of the current hole, outside brackets, comments and strings. */
    private int endOfCode() {
        // What is open, innermost last.
        StringBuilder open = new StringBuilder().append(IN_HOLE);
        boolean commentHidesBrace = false;
        for (int i = position; i < limit; i++) {
            char c = text.charAt(i);
            int top = open.length() - 1;
            char inside = open.charAt(top);
            if (inside == IN_STRING || inside == IN_FORMAT || inside == IN_SPEC) {
                if (c == '\\' && inside != IN_SPEC) {
                    i++;
                } else if (c == (inside == IN_SPEC ? '}' : '"')) {
                    open.setLength(top);
                } else if (c == '{' && inside != IN_STRING) {
                    open.append(IN_HOLE);
                }
            } else if (c == '}' || (c == ':' && inside == IN_HOLE)) {
                // A brace also closes any brackets left open before it, which the parser then refuses.
                while (open.charAt(top) == IN_BRACKETS) {
                    top--;
                }
                if (top == 0) {
                    return i;
                }
                open.setLength(top);
                if (c == ':') {
                    open.append(IN_SPEC);
                }
            } else if ((c == ')' || c == ']') && inside == IN_BRACKETS) {
                open.setLength(top);
            } else if (c == '(' || c == '[' || c == '{') {
                open.append(c == '{' ? IN_DICT : IN_BRACKETS);
            } else if (c == '"') {
                open.append(followsFormatLetter(i) ? IN_FORMAT : IN_STRING);
            } else if (c == '#') {
                for (; i < limit && text.charAt(i) != '\n'; i++) {
                    commentHidesBrace |= text.charAt(i) == '}';
                }
            }
        }
        throw error("unterminated f-string expression"
                + (commentHidesBrace ? SyntaxException.DASH + "'#' starts a comment, which hides the '}'" : ""));
    }

    private boolean followsFormatLetter(int quote) {
        char before = text.charAt(quote - 2);
        return text.charAt(quote - 1) == 'f' && !isWordStart(before) && !isDigit(before);
    }

    // Operators and punctuation

    private void symbol(char c) {
        position++;
        switch (c) {
            case '(' -> open(TokenKind.LEFT_PAREN);
            case '[' -> open(TokenKind.LEFT_BRACKET);
            case '{' -> open(TokenKind.LEFT_BRACE);
            case ')' -> close(TokenKind.RIGHT_PAREN);
            case ']' -> close(TokenKind.RIGHT_BRACKET);
            case '}' -> close(TokenKind.RIGHT_BRACE);
            case ',' -> add(TokenKind.COMMA);
            case ':' -> add(TokenKind.COLON);
            case '.' -> add(TokenKind.DOT);
            case '~' -> add(TokenKind.TILDE);
            case '+' -> arithmetic(BinaryOperator.ADD);
            case '-' -> arithmetic(BinaryOperator.SUBTRACT);
            case '*' -> arithmetic(accept(c) ? BinaryOperator.POWER : BinaryOperator.MULTIPLY);
            case '/' -> arithmetic(accept(c) ? BinaryOperator.FLOOR_DIVIDE : BinaryOperator.DIVIDE);
            case '%' -> arithmetic(BinaryOperator.MODULO);
            case '&' -> arithmetic(BinaryOperator.BIT_AND);
            case '^' -> arithmetic(BinaryOperator.BIT_XOR);
            case '<' -> angle(c, BinaryOperator.SHIFT_LEFT, BinaryOperator.LESS_EQUAL, BinaryOperator.LESS);
            case '>' -> angle(c, BinaryOperator.SHIFT_RIGHT, BinaryOperator.GREATER_EQUAL, BinaryOperator.GREATER);
            case '|' -> {
                if (accept('>')) {
                    add(TokenKind.PIPE);
                } else {
                    arithmetic(BinaryOperator.BIT_OR);
                }
            }
            case '=' -> {
                if (accept('=')) {
                    comparison(BinaryOperator.EQUAL);
                } else {
                    add(accept('>') ? TokenKind.ARROW : TokenKind.EQUALS);
                }
            }
            case '!' -> {
                if (!accept('=')) {
                    throw error("expected '!=' after '!'");
                }
                comparison(BinaryOperator.NOT_EQUAL);
            }
            default -> throw error("unexpected character '" + strayCharacter(c) + "'");
        }
    }

    private void open(TokenKind kind) {
        openBrackets++;
        add(kind);
    }

    private void close(TokenKind kind) {
        openBrackets = Math.max(0, openBrackets - 1);
        add(kind);
    }

    private void angle(char c, BinaryOperator shift, BinaryOperator inclusive, BinaryOperator strict) {
        if (accept(c)) {
            arithmetic(shift);
        } else {
            comparison(accept('=') ? inclusive : strict);
        }
    }

    private void arithmetic(BinaryOperator operator) {
        add(accept('=') ? TokenKind.COMPOUND_ASSIGN : TokenKind.OPERATOR, "", operator);
    }

    private void comparison(BinaryOperator operator) {
        add(TokenKind.OPERATOR, "", operator);
    }

    /** The character just passed, in a form that a terminal can show: a whole UTF-8 sequence, or else an escape. */
    private String strayCharacter(char first) {
        while (first >= FIRST_UTF8_LEAD
                && position - tokenStart < LONGEST_UTF8
                && peek(0) >= FIRST_UTF8_CONTINUATION
                && peek(0) < FIRST_UTF8_LEAD) {
            position++;
        }
        if (position - tokenStart > 1 || (first >= ' ' && first <= '~')) {
            return text.substring(tokenStart, position);
        }
        return "\\x" + HexFormat.of().toHexDigits((byte) first);
    }

    // Primitives

    private char peek(int ahead) {
        return position + ahead < limit ? (char) (bytes[position + ahead] & 0xFF) : PAST_END;
    }

    private boolean accept(char c) {
        if (peek(0) != c) {
            return false;
        }
        position++;
        return true;
    }

    private void begin() {
        tokenStart = position;
        tokenLine = line;
        tokenColumn = openHoles > 0 ? holeColumn : position - lineOrigin + 1;
    }

    private void add(TokenKind kind) {
        add(kind, "", null);
    }

    private void add(TokenKind kind, String value, @Nullable BinaryOperator operator) {
        tokens.add(new Token(kind, value, operator, tokenLine, tokenColumn, tokenStart, position));
    }

    private SyntaxException error(String message) {
        return SyntaxException.lexical(source, blamedLine, tokenStart, position, message);
    }

    private static boolean[] wordCharacters() {
        boolean[] table = new boolean[256];
        for (char c = '0'; c <= 'z'; c++) {
            table[c] = isWordStart(c) || isDigit(c);
        }
        return table;
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    static boolean isWordStart(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
    }
}
