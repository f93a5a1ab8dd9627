package org.eigenscript.bytecode;

/**
 * The immediate of the instructions that record a write: an {@link Event}, and what is recorded only in case unknown code should
 * come to ask.
 */
public final class Recording {
    /** For a cell: no known code asks about it, so a value that is no number is measured only within an allowance. */
    public static final int UNASKED = 4;

    /** For a cell: the write goes to the history too, if that is on. */
    public static final int REMEMBERED = 8;

    /** For {@link Op#OBSERVE_LATER}: the variable may outlive its frame. */
    public static final int CAPTURED = 4;

    private static final Event[] EVENTS = Event.values();

    private Recording() {}

    @SuppressWarnings("EnumOrdinal")
    public static int of(Event event, int flags) {
        return event.ordinal() | flags;
    }

    public static Event event(int recording) {
        return EVENTS[recording & (UNASKED - 1)];
    }
}
