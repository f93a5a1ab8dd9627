package org.eigenscript.bytecode;

/**
 * What a {@link Op#TRACE} instruction tells the tracer. A level is how many blocks with variables of their own lie around a place in its
 * function.
 */
public enum TraceEvent {
    /** A call or a unit starts. */
    ENTER,
    /** It returns. An error leaves without this event. */
    LEAVE,
    /** A statement or a loop's pass starts; the operands are its line and its level. */
    LINE,
    /** A block's variable is about to be bound; the operands are its name and the block's level. */
    DECLARE,
    /** The second operand is the level here, so deeper blocks have ended. */
    END_BLOCKS,
    /** A variable is written; the operands are its name and its value. */
    ASSIGN,
    /** The same for a global, from outside the top level that it belongs to. */
    ASSIGN_OUTER,
    /** A parameter gets its argument; the operands are its name and its value. */
    PARAMETER
}
