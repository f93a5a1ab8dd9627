package org.eigenscript.jit.ir;

/** How a node's result is held. */
public enum Rep {
    NONE,
    /** A script value in its encoded form. */
    VALUE,
    /** A script number that is an integer, as a 64-bit one. It is never negative zero. */
    INT,
    DOUBLE,
    /** An address or another word that is no script value. */
    RAW
}
