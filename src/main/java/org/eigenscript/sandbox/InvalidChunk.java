package org.eigenscript.sandbox;

/** Refuses a descriptor. Its message is the reason, for whoever debugs the producer. */
final class InvalidChunk extends RuntimeException {
    static final String SUMMARY = "invalid chunk descriptor";

    private static final long serialVersionUID = 1;

    InvalidChunk(String reason) {
        super(reason, null, false, false);
    }

    String reason() {
        return String.valueOf(getMessage());
    }

    static void unless(boolean condition, String reason) {
        if (!condition) {
            throw new InvalidChunk(reason);
        }
    }
}
