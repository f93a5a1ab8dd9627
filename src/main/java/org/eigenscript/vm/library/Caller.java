package org.eigenscript.vm.library;

import java.util.List;
import java.util.function.Supplier;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.observer.History;
import org.eigenscript.observer.Observer;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.PauseSource;
import org.eigenscript.vm.errors.Interruption;
import org.eigenscript.vm.errors.Raised;
import org.jspecify.annotations.Nullable;

/** What a builtin may ask of the thread that calls it. Unless marked, parameters are borrowed and results are owned. */
public interface Caller {
    /** Marks {@linkplain #state state} that outlives one run of a script, because no script can tell that it does. */
    interface Lasting {}

    Heap heap();

    Host host();

    BuiltinLibrary builtins();

    /** How a wait learns that the thread has been asked to stop. */
    Interruption interruption();

    /** How to wait for the world outside without holding up other threads. */
    PauseSource pauses();

    /** The path from a variable to a value, or null if it is no object or nothing holds it. */
    @Nullable
    String pathTo(long value);

    /** The nearest call under way in another file than the code that called the builtin; null if there is none. */
    Raised.@Nullable Frame outerCall();

    /** The arguments after the script's name on the command line. */
    List<String> scriptArguments();

    MathFlags mathFlags();

    Observer observer();

    History history();

    /** State that a group of builtins keeps for the life of the VM, made on first use and closed with the VM if it can be. */
    <T> T state(Class<T> type, Supplier<T> create);

    /**
     * Takes over a temporary until the builtin returns or throws, and hands it back borrowed. To return a held value,
     * retain it.
     *
     * @param value owned
     */
    long hold(long value);

    /** Calls a function or a builtin, as {@code callee of [arguments]} does. */
    long call(long callee, long... arguments);

    /**
     * A list of what a function or a builtin gives for each item of a list that no script can reach. A function of several
     * parameters receives an item that is a list spread over them.
     */
    long callForEach(long callee, long items);

    /** The name of a script function. */
    String functionName(long function);

    /** The number of parameters of a script function. */
    int arity(long function);

    /** Runs source text where the calling code stands, and returns its last statement's value. */
    long evaluate(String source);

    /** Runs a file in the globals, or in the module being imported. */
    long loadFile(String path);

    /** The function that {@code dispatch} picks from a table, borrowed, or null. Bad arguments raise. */
    long dispatchTarget(long table, long key);

    /** The error that raises a script's own value. */
    ScriptError thrown(long value);

    /** The exception that ends the program; no script can catch it. */
    RuntimeException exit(int status);

    /** Sets the status of a program that ends with no failure and no {@link #exit}. */
    void setExitCode(int status);
}
