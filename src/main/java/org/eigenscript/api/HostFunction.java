package org.eigenscript.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Java code that scripts call; see {@link EigenScript#define}.
 *
 * <p>It may call back into its VM. It does not run on the thread that called the VM, so it cannot count on that thread's
 * locks or thread-local variables, and a script that spawns threads may call it from several at once. When the script
 * is stopped, the function's thread is {@linkplain Thread#interrupt interrupted}.
 */
@FunctionalInterface
public interface HostFunction {
    /**
     * Does the function's work.
     *
     * @param arguments copies of what the script passed: two items for {@code f of [1, 2]}, one for {@code f of xs}
     * @return a value that {@linkplain EigenScript converts}
     * @throws Exception to raise an error that the script can catch. An {@link EigenScriptException} gives its kind to
     *     the error, and any other makes one of kind {@code value}. If nothing catches the error, this is its cause.
     */
    @Nullable
    Object call(List<@Nullable Object> arguments) throws Exception;
}
