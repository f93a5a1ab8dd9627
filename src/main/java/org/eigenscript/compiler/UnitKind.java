package org.eigenscript.compiler;

/** How a compiled text was reached, which decides where its top-level names go. */
public enum UnitKind {
    SCRIPT,
    EVAL,
    LOADED,
    IMPORTED;

    /** Whether its functions may write the variables that were visible when it was compiled. */
    boolean writesSurroundings() {
        return this == SCRIPT || this == EVAL;
    }
}
