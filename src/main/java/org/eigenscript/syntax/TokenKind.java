package org.eigenscript.syntax;

import java.util.Locale;

/** The kinds of token. */
public enum TokenKind {
    NUMBER("number"),
    STRING("string"),
    IDENTIFIER("identifier"),
    /** A word that is a keyword in some places and a name in the rest. */
    SOFT_KEYWORD("?"),
    /** One of the {@code PredicateWord}s. */
    PREDICATE("?"),

    // Diagnostics treat an f-string and each of its holes as parenthesised expressions.
    FORMAT_START("'('"),
    FORMAT_TEXT("string"),
    HOLE_START("'('"),
    /** The colon in a hole. The text and the holes of a format spec follow it. */
    SPEC_START("':'"),
    HOLE_END("')'"),
    FORMAT_END("')'"),

    NEWLINE("newline"),
    INDENT("indent"),
    DEDENT("dedent"),
    END("end of file"),

    IS,
    OF,
    DEFINE,
    AS,
    IF,
    ELIF,
    ELSE,
    LOOP,
    WHILE,
    FOR,
    IN,
    RETURN,
    AND,
    OR,
    NOT,
    NULL,
    TRUE,
    FALSE,
    TRY,
    CATCH,
    BREAK,
    CONTINUE,
    IMPORT,
    MATCH,
    CASE,
    UNOBSERVED,
    LOCAL,

    /** Any {@code BinaryOperator}; diagnostics quote the operator itself. */
    OPERATOR("operator"),
    /** A {@code BinaryOperator} followed by {@code =}. */
    COMPOUND_ASSIGN("operator"),
    TILDE("'~'"),
    EQUALS("'='"),
    PIPE("'|>'"),
    ARROW("'=>'"),
    LEFT_PAREN("'('"),
    RIGHT_PAREN("')'"),
    LEFT_BRACKET("'['"),
    RIGHT_BRACKET("']'"),
    LEFT_BRACE("'{'"),
    RIGHT_BRACE("'}'"),
    COMMA("','"),
    COLON("':'"),
    DOT("'.'");

    private final String description;
    private final boolean keyword;

    /** A reserved word, spelled as the constant's name in lower case. */
    TokenKind() {
        this.description = "'".concat(name().toLowerCase(Locale.ROOT)).concat("'");
        this.keyword = true;
    }

    TokenKind(String description) {
        this.description = description;
        this.keyword = false;
    }

    /** Whether this is a reserved word, which can never be a name. */
    public boolean isKeyword() {
        return keyword;
    }

    /** Whether tokens of this kind are spelled like identifiers. */
    public boolean isWord() {
        return keyword || isName() || this == PREDICATE;
    }

    /** Whether a token of this kind can name a variable. */
    public boolean isName() {
        return this == IDENTIFIER || this == SOFT_KEYWORD;
    }

    boolean isBool() {
        return this == TRUE || this == FALSE;
    }

    /** What diagnostics call this kind. */
    String description() {
        return description;
    }
}
