package org.eigenscript.builtins.regex;

import org.eigenscript.heap.memory.Memory;

/** The tests of a position, each known by the character that spells it in a pattern. */
final class Assertion {
    static final char START = '^';
    static final char END = '$';
    static final char BOUNDARY = 'b';
    static final char NOT_BOUNDARY = 'B';
    static final char WORD_START = '<';
    static final char WORD_END = '>';

    private Assertion() {}

    /** @param origin where the text is taken to start */
    static boolean holds(int assertion, long text, int length, int origin, int at) {
        boolean wordBefore = at > origin && ByteClasses.isWord(Memory.getByte(text + at - 1));
        boolean wordAfter = at < length && ByteClasses.isWord(Memory.getByte(text + at));
        return holds(assertion, at == origin, at == length, wordBefore, wordAfter);
    }

    static boolean holds(int assertion, boolean isStart, boolean isEnd, boolean wordBefore, boolean wordAfter) {
        return switch (assertion) {
            case START -> isStart;
            case END -> isEnd;
            case BOUNDARY -> wordBefore != wordAfter;
            case NOT_BOUNDARY -> wordBefore == wordAfter;
            case WORD_START -> !wordBefore && wordAfter;
            default -> wordBefore && !wordAfter;
        };
    }
}
