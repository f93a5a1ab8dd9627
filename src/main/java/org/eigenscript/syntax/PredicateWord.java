package org.eigenscript.syntax;

/** The words that test a variable's trajectory. */
public enum PredicateWord {
    CONVERGED,
    STABLE,
    IMPROVING,
    OSCILLATING,
    DIVERGING,
    EQUILIBRIUM
}
