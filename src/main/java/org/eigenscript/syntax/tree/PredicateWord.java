package org.eigenscript.syntax.tree;

/** The words that test a variable's trajectory. */
public enum PredicateWord {
    CONVERGED,
    STABLE,
    IMPROVING,
    OSCILLATING,
    DIVERGING,
    EQUILIBRIUM;

    /** Whether it says that steps are small, so that a question can say how small. */
    public boolean takesTolerance() {
        return this == CONVERGED || this == STABLE || this == EQUILIBRIUM;
    }
}
