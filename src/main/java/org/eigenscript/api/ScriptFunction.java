package org.eigenscript.api;

import java.lang.ref.Reference;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/**
 * A handle on a script's function, a builtin or a {@linkplain EigenScript#compile compiled text}. It belongs to one VM,
 * and can be passed back to that VM as a value. Any thread may use it.
 *
 * <p>It keeps the function in the script heap until it is closed or Java has collected it. Closing is optional, and
 * matters only to a program that makes handles by the thousand under a small heap cap.
 */
public final class ScriptFunction implements AutoCloseable {
    final EigenScript owner;
    final FunctionHandles.Pin pin;
    private final String name;

    ScriptFunction(EigenScript owner, FunctionHandles pins, VmThread thread, long function, String name) {
        this.owner = owner;
        this.name = name;
        pin = pins.add(thread, this, function);
    }

    /**
     * Calls the function, as {@code f of [arguments]} does. To pass a lone null or a lone array of objects, cast it to
     * {@code Object}.
     *
     * @return a copy of the result
     * @throws EigenScriptException if the function fails or is stopped
     * @throws IllegalArgumentException if an argument does not convert
     * @throws IllegalStateException if this handle or its VM is closed
     */
    public @Nullable Object call(@Nullable Object... arguments) {
        try {
            return owner.call(this, arguments);
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    /** Lets go of the function. It never waits, and closing again does nothing. */
    @Override
    public void close() {
        pin.drop();
    }

    @Override
    public String toString() {
        return "<fn " + name + ">";
    }
}
