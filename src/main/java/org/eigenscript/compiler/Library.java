package org.eigenscript.compiler;

/** What the compiler needs to know about the builtins. */
public interface Library {
    /** The value of a builtin, or "unbound" if there is none of that name. */
    long builtin(String name);

    /** Whether code that mentions a name may have a builtin bound to it. */
    default boolean mayBind(String name) {
        return true;
    }

    /** Whether a name is a builtin that runs no script code, in this task or another. */
    boolean runsNoScript(String name);

    /** Called at each step of parsing and compiling. It throws if the work is no longer wanted. */
    default void checkStop() {}
}
