package org.eigenscript.store;

import java.io.IOException;

/** A failure that the store itself diagnoses, as opposed to one that the system reports. */
public final class StoreException extends IOException {
    private static final long serialVersionUID = 1;

    /** What is wrong with the file. */
    public enum Reason {
        CANNOT_CREATE,
        IN_USE,
        DAMAGED
    }

    private final Reason reason;

    StoreException(Reason reason, String detail) {
        super(detail);
        this.reason = reason;
    }

    /** A damaged file, with a byte string that names the cause and the place. */
    public static StoreException damaged(String detail) {
        return new StoreException(Reason.DAMAGED, detail);
    }

    static StoreException changedOutside() {
        return damaged("another program has changed it since it was opened");
    }

    public Reason reason() {
        return reason;
    }
}
