package org.eigenscript.jit.ir;

import java.util.Objects;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.runtime.Vm;
import org.jspecify.annotations.Nullable;

/**
 * What the VM was like when a compilation was asked for. All code is discarded when one of the flags changes.
 *
 * @param owner null for a handler of the interpreter, which serves every VM
 * @param threaded other threads may be running, so objects may be shared
 * @param tracksUnderflow the program can read the math flags
 * @param hasModuleDicts a dict may be a module's, whose slots hold cells
 * @param observesLater {@code OBSERVE_LATER} has been switched on
 * @param shortStrings the list of {@code Strings.shortStrings}
 */
public record Assumptions(
        @Nullable Vm owner,
        boolean threaded,
        boolean tracksUnderflow,
        boolean hasModuleDicts,
        boolean observesLater,
        long shortStrings) {
    public static Assumptions ofHandlers(boolean threaded) {
        return new Assumptions(
                null,
                threaded,
                /* tracksUnderflow= */ true,
                /* hasModuleDicts= */ true,
                /* observesLater= */ false,
                Value.NULL);
    }

    public Vm vm() {
        return Objects.requireNonNull(owner);
    }

    /** Whether a guard that holds may be made to fail, so that its snapshot cannot take the failure for granted. */
    public boolean stressesGuards() {
        return owner != null && owner.options.deoptStress() != null;
    }

    /** Whether a count may be other than a plain positive one, so that each must be looked at before it is changed. */
    public boolean testsCounts() {
        return threaded || (owner != null && owner.options.heap().checked());
    }

    public boolean isProfiled() {
        return owner != null && owner.sampler != null;
    }
}
