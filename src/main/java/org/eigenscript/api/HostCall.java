package org.eigenscript.api;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One call of an application's function. Nothing that it throws gets out, since the VM could not unwind it. */
final class HostCall {
    private final EigenScript owner;
    private final HostFunction function;
    private final List<@Nullable Object> arguments;
    private @Nullable Throwable thrown;

    /** The result, or a script's own thrown value that has passed through the function; null after any other failure. */
    @Nullable
    JavaToScript answer;

    boolean isThrown;

    HostCall(EigenScript owner, HostFunction function, List<@Nullable Object> arguments) {
        this.owner = owner;
        this.function = function;
        this.arguments = arguments;
    }

    void run() {
        try {
            answer = JavaToScript.of(owner, call());
        } catch (Throwable e) {
            thrown = e;
        }
    }

    private @Nullable Object call() throws Exception {
        try {
            return function.call(arguments);
        } catch (EigenScriptException e) {
            // One that a script threw has a trace, and one that the function made has no value.
            if (e.kind() != EigenScriptException.Kind.THROWN || e.scriptTrace().isEmpty()) {
                throw e;
            }
            isThrown = true;
            return e.value();
        }
    }

    Throwable thrown() {
        return Objects.requireNonNull(thrown);
    }
}
