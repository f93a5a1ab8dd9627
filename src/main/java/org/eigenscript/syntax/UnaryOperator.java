package org.eigenscript.syntax;

/** The prefix operators. */
public enum UnaryOperator {
    NEGATE,
    NOT,
    COMPLEMENT
}
