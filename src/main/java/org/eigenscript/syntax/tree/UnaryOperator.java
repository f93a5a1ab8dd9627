package org.eigenscript.syntax.tree;

/** The prefix operators. */
public enum UnaryOperator {
    NEGATE,
    NOT,
    COMPLEMENT
}
