package org.eigenscript.heap.values;

import java.util.Locale;

/** The closed set of kinds that a built-in error can have. */
public enum ErrorKind {
    UNDEFINED_NAME,
    TYPE_MISMATCH,
    VALUE,
    INDEX_RANGE,
    PARSE,
    IO,
    LIMIT,
    SANDBOX,
    INTERRUPT,
    ASSERT,
    DEADLOCK,
    INTERNAL;

    /** The text of a caught error's {@code kind} field. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
