package org.eigenscript.jit.ir;

import org.eigenscript.vm.runtime.Vm;

/**
 * What the VM was like when a compilation was asked for. All code is discarded when one of the flags changes.
 *
 * @param threaded other threads may be running, so objects may be shared
 * @param tracksUnderflow the program can read the math flags
 * @param shortStrings the list of {@link Strings#shortStrings}
 */
public record Assumptions(Vm vm, boolean threaded, boolean tracksUnderflow, long shortStrings) {
    /** Whether a guard that holds may be made to fail, so that its snapshot cannot take the failure for granted. */
    public boolean stressesGuards() {
        return vm.options.deoptStress() != null;
    }
}
