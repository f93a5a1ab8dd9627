package org.eigenscript.sandbox;

/** Refuses a descriptor. Scripts are told only that it is invalid; the reason is for whoever debugs a producer. */
final class InvalidChunk extends RuntimeException {
    private static final long serialVersionUID = 1;

    InvalidChunk(String reason) {
        super(reason, null, false, false);
    }

    static void unless(boolean condition, String reason) {
        if (!condition) {
            throw new InvalidChunk(reason);
        }
    }
}
