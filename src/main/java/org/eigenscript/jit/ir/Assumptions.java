package org.eigenscript.jit.ir;

import org.eigenscript.vm.runtime.Vm;

/**
 * What the VM was like when a compilation was asked for. All code is discarded when one of the flags changes.
 *
 * @param threaded other threads may be running, so objects may be shared
 * @param tracksUnderflow the program can read the math flags
 * @param hasModuleDicts a dict may be a module's, whose slots hold cells
 * @param shortStrings the list of {@link Strings#shortStrings}
 */
public record Assumptions(Vm vm, boolean threaded, boolean tracksUnderflow, boolean hasModuleDicts, long shortStrings) {
    /** Whether a guard that holds may be made to fail, so that its snapshot cannot take the failure for granted. */
    public boolean stressesGuards() {
        return vm.options.deoptStress() != null;
    }
}
