package org.eigenscript.bytecode;

/** A jump target, which may be placed after the jumps to it. */
public final class Label {
    static final int NONE = -1;

    int pc = NONE;

    /** The last operand that waits for the pc; each holds the one before it. */
    int waiting = NONE;
}
