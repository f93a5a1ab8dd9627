package org.eigenscript.vm.library;

import org.eigenscript.platform.Host;
import org.eigenscript.platform.PauseSource;
import org.jspecify.annotations.Nullable;

/** The library of builtins, as the VM sees it. Ids run from zero; the implementation is generated from declarations. */
public interface BuiltinLibrary {
    int count();

    String name(int id);

    /** Whether the builtin changes no existing script value and runs no script code. */
    boolean onlyReads(int id);

    /** Whether the builtin may run script code before it returns. */
    boolean callsBack(int id);

    /** Whether the builtin's declaration says that a sandbox may call it. */
    default boolean isPure(int id) {
        return false;
    }

    /** The declared builtins, without whatever this library adds to them or denies. */
    default BuiltinLibrary declared() {
        return this;
    }

    /** The builtin that a global of this one's name starts out holding. */
    default int standIn(int id) {
        return id;
    }

    /** Whether a VM with this library has a {@code SandboxLimits}. */
    default boolean isSandbox() {
        return false;
    }

    /**
     * Calls a builtin.
     *
     * @param arguments the address of {@code count} borrowed values, valid until script code next runs
     * @return owned
     */
    long call(Caller caller, int id, long arguments, int count);

    /** The host through which the VM finds and reads modules. A library that records its results records those too. */
    default Host moduleHost(Host host, PauseSource pauses) {
        return host;
    }

    /** A library that records its results may want the statements and assignments between them too. */
    default @Nullable Tracer tracer() {
        return null;
    }
}
