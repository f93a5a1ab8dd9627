package org.eigenscript.jit.ir;

/**
 * The routines in machine code that do the common cases of a slow path or a builtin. Each reads the operands from the window
 * that Java would read, checks them itself, and gives up before its first effect; Java then does the work. So a shortcut
 * assumes nothing, and never causes a recompilation. It takes one further word, its parameter.
 */
public enum Shortcut {
    /** Joins strings and the digits of integers. The parameter is their number. */
    FORMAT,
    /** Lays out short ASCII, or a number with up to 32 bits of digits, by a {@link org.eigenscript.bytecode.SimpleSpec}. */
    FORMAT_VALUE,
    /** Joins two strings. */
    CONCAT,
    /** The same, taking over the reference to the first. */
    APPEND,
    HAS_ROOM,

    SLICE,
    SUBSTRING,
    /** The parameter has a bit for each of {@link #IF_LESS}, {@link #IF_EQUAL} and {@link #IF_GREATER} that gives true. */
    ORDER,
    /** The parameter is {@link #IF_EQUAL}, or both of the others. */
    EQUAL,
    STARTS_WITH,
    /** With a parameter of 1, it says only whether there is a position. */
    INDEX_OF,
    /** Gives a short string itself, if it is all ASCII. */
    IF_ASCII,
    PARSE_NUMBER,
    ADD_PART,
    MODULO,
    TRUNCATE_LIST,
    REMOVE_ITEM,
    /** Stores under a key that a dict lacks. With a parameter of 1 the result is the dict. */
    ADD_KEY,
    /** It is called as a function is, since it returns to another task. */
    YIELD,

    /** For these two the parameter is the {@link org.eigenscript.bytecode.Event}. */
    OBSERVE,
    OBSERVE_CELL,
    IS_QUIET,
    /** Answers only no. The parameter is the number of the word. */
    PREDICATE,

    BARE_PREDICATE;

    public static final int IF_LESS = 1;
    public static final int IF_EQUAL = 2;
    public static final int IF_GREATER = 4;
}
