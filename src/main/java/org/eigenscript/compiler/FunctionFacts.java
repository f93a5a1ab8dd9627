package org.eigenscript.compiler;

import org.eigenscript.syntax.FunctionSyntax;

/** Keeps the {@link Facts} of each function of a text, which every function around it needs too. */
abstract class FunctionFacts {
    abstract Facts facts(FunctionSyntax function);

    /** See {@link Library#checkStop}. */
    void checkStop() {}
}
