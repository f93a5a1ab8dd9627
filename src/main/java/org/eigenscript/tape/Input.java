package org.eigenscript.tape;

import org.eigenscript.vm.Builtin.TapeRole;
import org.eigenscript.vm.BuiltinFacts;
import org.jspecify.annotations.Nullable;

/**
 * A record of how a builtin's call ended.
 *
 * @param kind {@link Format#RESULT}, {@link Format#EXTRA_RESULT} or {@link Format#ERROR}
 * @param value its well-formed text, or null if the recorder cut it short
 */
record Input(char kind, String builtin, @Nullable String value) {
    /** Whether it comes from a builtin that other tapes may have no records of. */
    boolean isExtra() {
        return kind == Format.EXTRA_RESULT || (kind == Format.ERROR && BuiltinFacts.tape(builtin) == TapeRole.EXTRA);
    }
}
