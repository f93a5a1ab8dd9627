package org.eigenscript.sql;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * SQL with its placeholders, {@code $1} and so on, put as a driver wants them. It skips quotes and comments to find those, and
 * understands nothing else.
 */
final class SqlText {
    /** Whose rules for quotes and placeholders hold. */
    enum Dialect {
        POSTGRES,
        SQLITE
    }

    private static final Set<String> TRANSACTION_WORDS =
            Set.of("BEGIN", "START", "COMMIT", "END", "ROLLBACK", "ABORT", "SAVEPOINT", "RELEASE");

    /** More than either database takes. */
    private static final int NUMBER_CAP = 10_000_000;

    final String source;

    private final boolean isPostgres;
    private final StringBuilder out = new StringBuilder();

    /** The number of each placeholder, with its place in the order in which they first appear, from 1. */
    private final Map<Integer, Integer> places = new LinkedHashMap<>();

    private int at;
    private int statements;
    private String firstWord = "";

    SqlText(String source, Dialect dialect) {
        this.source = source;
        isPostgres = dialect == Dialect.POSTGRES;
        for (boolean isInStatement = false; at < source.length(); ) {
            int start = at;
            if (skipBlank()) {
                out.append(source, start, at);
                continue;
            }
            boolean isEnd = source.charAt(at) == ';';
            token();
            if (!isEnd && !isInStatement && statements++ == 0) {
                firstWord = source.substring(start, at).toUpperCase(Locale.ROOT);
            }
            isInStatement = !isEnd;
        }
    }

    /** The text for a prepared statement. */
    String prepared() {
        return out.toString();
    }

    /** The numbers of the placeholders, in the order in which they first appear. */
    List<Integer> numbers() {
        return new ArrayList<>(places.keySet());
    }

    boolean isEmpty() {
        return statements == 0;
    }

    /** Whether it has several statements, or one with others inside it, as a trigger has. */
    boolean isScript() {
        return statements > 1;
    }

    String firstWord() {
        return firstWord;
    }

    boolean startsOrEndsTransaction() {
        return !isScript() && TRANSACTION_WORDS.contains(firstWord);
    }

    private char peek(int ahead) {
        return at + ahead < source.length() ? source.charAt(at + ahead) : '\0';
    }

    private boolean skipBlank() {
        if (peek(0) <= ' ') {
            at++;
        } else if (source.startsWith("--", at)) {
            while (at < source.length() && peek(0) != '\n' && !(isPostgres && peek(0) == '\r')) {
                at++;
            }
        } else if (source.startsWith("/*", at)) {
            at += 2;
            for (int depth = 1; depth > 0 && at < source.length(); ) {
                int change = source.startsWith("*/", at) ? -1 : isPostgres && source.startsWith("/*", at) ? 1 : 0;
                depth += change;
                at += change == 0 ? 1 : 2;
            }
        } else {
            return false;
        }
        return true;
    }

    private void token() {
        int start = at;
        char first = peek(0);
        if (first == '$' && isDigit(peek(1))) {
            placeholder();
            return;
        }
        if (isPostgres && (first == 'E' || first == 'e') && peek(1) == '\'') {
            skipEscapedString();
        } else if (isLetter(first)) {
            while (isLetter(peek(0)) || isDigit(peek(0)) || peek(0) == '$') {
                at++;
            }
        } else if (first == '\'' || first == '"' || (!isPostgres && first == '`')) {
            // A doubled quote reads as two strings in a row.
            skipPast(String.valueOf(first), at + 1);
        } else if (!isPostgres && first == '[') {
            skipPast("]", at);
        } else if (isPostgres && first == '$') {
            skipDollarString();
        } else {
            at++;
        }
        // To JDBC, one question mark is a placeholder, and two are PostgreSQL's operator.
        out.append(source, start, at).append(isPostgres && first == '?' ? "?" : "");
    }

    private void placeholder() {
        int number = 0;
        for (at++; isDigit(peek(0)); at++) {
            number = Math.min(NUMBER_CAP, 10 * number + peek(0) - '0');
        }
        Integer place = places.putIfAbsent(number, places.size() + 1);
        if (!isPostgres) {
            out.append('?').append(number);
        } else {
            // The driver numbers the question marks. A repeat is the same parameter, so that the server gives it one
            // type.
            out.append(place == null ? "?" : "$" + place).append(peek(0) == '?' ? " " : "");
        }
    }

    private void skipEscapedString() {
        for (at += 2; at < source.length() && (peek(0) != '\'' || peek(1) == '\''); ) {
            at += peek(0) == '\\' || peek(0) == '\'' ? 2 : 1;
        }
        at = Math.min(at + 1, source.length());
    }

    private void skipDollarString() {
        int length = 1;
        while (isLetter(peek(length)) || isDigit(peek(length))) {
            length++;
        }
        if (peek(length) == '$') {
            skipPast(source.substring(at, at + length + 1), at + length + 1);
        } else {
            at++;
        }
    }

    private void skipPast(String end, int from) {
        int found = source.indexOf(end, from);
        at = found < 0 ? source.length() : found + end.length();
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isLetter(char c) {
        return c == '_' || c >= 0x80 || Character.isLetter(c);
    }
}
