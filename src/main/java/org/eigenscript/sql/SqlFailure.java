package org.eigenscript.sql;

import org.eigenscript.heap.values.ErrorKind;

/** Why a call failed, as a script is told: the kind of error, and a byte string. */
public final class SqlFailure extends Exception {
    private static final long serialVersionUID = 1;

    private final ErrorKind kind;

    SqlFailure(ErrorKind kind, String message) {
        super(message);
        this.kind = kind;
    }

    /** The call itself is wrong. */
    static SqlFailure value(String message) {
        return new SqlFailure(ErrorKind.VALUE, message);
    }

    /** The database has refused, or cannot be reached. */
    static SqlFailure io(String message) {
        return new SqlFailure(ErrorKind.IO, message);
    }

    public ErrorKind kind() {
        return kind;
    }
}
