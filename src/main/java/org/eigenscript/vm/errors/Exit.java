package org.eigenscript.vm.errors;

/** Ends the program with a status. No script can catch it. */
public final class Exit extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;
    private final boolean runsFinally;

    public Exit(int status) {
        this(status, false);
    }

    /** An exit runs {@code finally} blocks on its way only in the thread that asked for it. */
    public Exit(int status, boolean runsFinally) {
        super(null, null, false, false);
        this.status = status;
        this.runsFinally = runsFinally;
    }

    public boolean runsFinally() {
        return runsFinally;
    }

    public int status() {
        return status;
    }
}
