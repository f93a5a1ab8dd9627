package org.eigenscript.tools;

import org.jspecify.annotations.Nullable;

/**
 * What one test file did.
 *
 * @param tally null when the file used no assertion library
 * @param tape the recording of a failed run, if one was asked for
 */
record TestResult(
        String file,
        int exitCode,
        @Nullable Tally tally,
        String stdout,
        String stderr,
        long nanos,
        @Nullable String tape) {
    boolean passed() {
        return passes(exitCode, tally);
    }

    static boolean passes(int exitCode, @Nullable Tally tally) {
        return exitCode == 0 && (tally == null || tally.failed() == 0);
    }

    /** The counts, and the exit code unless they account for it. Empty when there is nothing to say. */
    String remark() {
        String exit = exitCode == 0 ? "" : "exit " + exitCode;
        if (tally == null) {
            return exit;
        }
        return tally.passed() + " pass, " + tally.failed() + " fail"
                + (exit.isEmpty() || tally.failed() > 0 ? "" : ", " + exit);
    }
}
