package org.eigenscript.compiler;

/** A variable whose place is known at compile time: a register, or a slot of a scope object if closures capture it. */
final class Variable {
    static final int NONE = -1;

    final Scope scope;
    final boolean isCaptured;

    /** The register or the slot of its value, and of its trajectory if it is observed. */
    final int place;

    final int trajectoryPlace;

    /** Whether it is a private slot or a parameter, whose writes the history treats apart. */
    final boolean isSlot;

    /** Whether its trajectory stays empty until late code can read it. */
    boolean isObservedLater;

    /** Whether it is bound on every path to the point being compiled. */
    boolean isBound;

    Variable(Scope scope, boolean isCaptured, int place, int trajectoryPlace, boolean isSlot) {
        this.scope = scope;
        this.isCaptured = isCaptured;
        this.place = place;
        this.trajectoryPlace = trajectoryPlace;
        this.isSlot = isSlot;
    }

    boolean isObserved() {
        return trajectoryPlace != NONE && !isObservedLater;
    }
}
