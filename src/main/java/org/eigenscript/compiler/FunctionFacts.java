package org.eigenscript.compiler;

import java.util.HashMap;
import java.util.Map;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.syntax.tree.Stmt;

/** Keeps the {@link Facts} of each function and block of a text, which everything around it needs too. */
abstract class FunctionFacts {
    /** By the offset at which a comprehension or a {@code try} starts. */
    private final Map<Integer, Facts> blocks = new HashMap<>();

    abstract Facts facts(FunctionSyntax function);

    /** The facts of the part of a comprehension that can see its variable. */
    Facts facts(Expr.Comprehension comprehension) {
        Facts facts = blocks.get(comprehension.span().start());
        if (facts == null) {
            facts = new Facts(this, comprehension);
            blocks.put(comprehension.span().start(), facts);
        }
        return facts;
    }

    /** The facts of a handler. */
    Facts facts(Stmt.Try attempt) {
        Facts facts = blocks.get(attempt.span().start());
        if (facts == null) {
            facts = new Facts(this, attempt.handler());
            blocks.put(attempt.span().start(), facts);
        }
        return facts;
    }

    /** See {@link Library#checkStop}. */
    void checkStop() {}
}
