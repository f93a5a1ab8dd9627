package org.eigenscript.sandbox;

/** A bound on one kind of work, shared by all the functions of a descriptor, since a list can be nested many times over. */
final class Allowance {
    private long left;

    Allowance(long units) {
        left = units;
    }

    void spend(long units) {
        left -= units;
        InvalidChunk.unless(left >= 0, "too large");
    }
}
