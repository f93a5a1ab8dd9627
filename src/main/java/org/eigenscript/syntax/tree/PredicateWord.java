package org.eigenscript.syntax.tree;

/** The words that test a variable's trajectory. */
public enum PredicateWord {
    CONVERGED,
    STABLE,
    IMPROVING,
    OSCILLATING,
    DIVERGING,
    EQUILIBRIUM
}
