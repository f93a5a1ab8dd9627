package org.eigenscript.bytecode;

/** What a {@link Op#TRACE} instruction tells the tracer. Operands that an event does not name are null. */
public enum TraceEvent {
    /** A call or a unit starts. */
    ENTER,
    /** It returns. An error leaves without this event. */
    LEAVE,
    /** A statement or a loop's pass starts; the first operand is its line. */
    LINE,
    /** A variable is written; the operands are its name and its value. */
    ASSIGN,
    /** The same for a global, from outside the top level that it belongs to. */
    ASSIGN_OUTER,
    /** A parameter gets its argument; the operands are its name and its value. */
    PARAMETER
}
