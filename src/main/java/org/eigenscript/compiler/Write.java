package org.eigenscript.compiler;

import org.eigenscript.bytecode.Event;

/** The ways in which a variable gets a value, and what the observer and the history make of each. */
enum Write {
    ASSIGNMENT(Event.ASSIGN, true),
    PARAMETER_ASSIGNMENT(Event.REASSIGN_PARAMETER, true),
    /** By {@code for}, a comprehension, {@code catch}, {@code define}, a default or the end of a loop. */
    BINDING(Event.BIND, true),
    /** By a call to its parameters, by {@code import}, by a loop to its count, or by a block that asks no history. */
    IMPLICIT(Event.BIND, false),
    /** A value that stands in for a moment: while a string grows in place, or until a default is known. */
    UNRECORDED(Event.BIND, false);

    final Event event;
    final boolean reachesHistory;

    Write(Event event, boolean reachesHistory) {
        this.event = event;
        this.reachesHistory = reachesHistory;
    }

    /** The same write, where its target is a parameter. */
    Write toParameter() {
        return this == ASSIGNMENT ? PARAMETER_ASSIGNMENT : this;
    }
}
