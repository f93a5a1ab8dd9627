package org.eigenscript.sandbox;

/** A bound on one kind of work, shared by all the functions of a descriptor, since a list can be nested many times over. */
final class WorkLimit {
    private final String excess;
    private long left;

    /** The second is the reason for refusing a descriptor that needs more. */
    WorkLimit(long units, String excess) {
        this.excess = excess;
        left = units;
    }

    void spend(long units) {
        left -= units;
        InvalidChunk.unless(left >= 0, excess);
    }
}
