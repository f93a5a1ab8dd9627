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
    ASSIGN
}
