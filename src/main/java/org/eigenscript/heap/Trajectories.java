package org.eigenscript.heap;

/** Trajectories: what the observer remembers about one binding. */
public final class Trajectories {
    /** The binding's value, owned, so that a bare predicate can read it without knowing the binding. */
    public static final int CURRENT = Header.SIZE;

    private Trajectories() {}
}
