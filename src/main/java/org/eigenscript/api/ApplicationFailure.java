package org.eigenscript.api;

/** Carries an exception that is meant for the application past the place that takes all others for the VM's faults. */
final class ApplicationFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    final RuntimeException reason;

    ApplicationFailure(RuntimeException reason) {
        super(null, null, false, false);
        this.reason = reason;
    }
}
