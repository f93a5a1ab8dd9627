package org.eigenscript.bytecode;

/** The ways in which a binding gets a value. Nothing is observed under {@code unobserved}, and null never is. */
public enum Event {
    /** An assignment: observed, and counted by {@code when is}. */
    ASSIGN,
    /** A parameter, a loop or {@code catch} variable, or a {@code define}: counted only. */
    BIND,
    /** An assignment to a parameter: observed only. */
    REASSIGN_PARAMETER
}
