package org.eigenscript.tape;

import java.util.Set;
import org.eigenscript.vm.library.BuiltinLibrary;
import org.eigenscript.vm.library.Caller;

/** Runs only the checks of a builtin's arguments, by stopping the builtin when it first asks for the world outside. */
final class ArgumentCheck {
    /** The methods of a caller that lead outside. */
    private static final Set<String> WAYS_OUT = Set.of("host", "state", "pauses", "interruption");

    private static final class Passed extends RuntimeException {
        private static final long serialVersionUID = 1;

        Passed() {
            super(null, null, false, false);
        }
    }

    private ArgumentCheck() {}

    /** Raises what the builtin would for bad arguments. */
    static void run(BuiltinLibrary library, Caller caller, int id, long arguments, int count) {
        Interceptor confined = (method, given) -> {
            if (WAYS_OUT.contains(method.getName())) {
                throw new Passed();
            }
            return Interceptor.forward(caller, method, given);
        };
        try {
            caller.hold(library.call(confined.as(Caller.class), id, arguments, count));
        } catch (Passed expected) {
            // The arguments are good.
        }
    }
}
