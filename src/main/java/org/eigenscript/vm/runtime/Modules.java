package org.eigenscript.vm.runtime;

import java.util.Set;
import java.util.function.LongSupplier;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.compiler.Needs;
import org.eigenscript.syntax.Source;
import org.jspecify.annotations.Nullable;

/** What compiles and loads a VM's code, as running code sees it. Results are owned. */
public interface Modules {
    /** The builtin of a name, or {@link Value#UNBOUND}. */
    long builtin(String name);

    /** The dict of a module, which is run first if no thread has run it. */
    long importModule(VmThread thread, String module, @Nullable Source from);

    /** The dict, owned, in which a file keeps the modules that it has imported from a folder, such as {@code a} for {@code a.b}. */
    long folder(VmThread thread, String path, @Nullable Source from);

    /** Runs a file, and returns its last statement's value. */
    long loadFile(VmThread thread, String path);

    /** The text as a function of one ignored argument. */
    long compileEval(VmThread thread, String text, long namespace, long home);

    /** The same for a caller whose variables are in no namespace. It raises if the text needs them. */
    long compileDetachedEval(VmThread thread, String text, long namespace);

    /**
     * Runs a compiler of something other than source text, and returns its result.
     *
     * @param mentioned every global that the code may look up
     */
    long compileForeign(VmThread thread, Set<String> mentioned, Needs queries, LongSupplier compiler);

    /** Whether a chunk is the top level of an {@code eval}. */
    boolean isEval(Chunk chunk);

    /** Whether a chunk is that, or a function defined there. */
    boolean isFromEval(Chunk chunk);

    /** Starts a new thread's history for the queries that have been compiled so far. */
    void armNewThread(VmThread thread);

    /** Forgets what one run of a script has asked of the history. */
    void forgetRun();
}
