package org.eigenscript.compiler;

import java.util.List;
import java.util.Set;
import org.eigenscript.syntax.NameSet;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.syntax.tree.Walk;
import org.jspecify.annotations.Nullable;

/** Collects the names that bind in the innermost scope of a block, stopping at functions and at scoped loops. */
final class Binders implements Walk.Visitor {
    /** Null for a top level that is only inspected, and never compiled. */
    private final @Nullable FunctionCompiler function;

    private final Set<String> names = new NameSet();

    private Binders(@Nullable FunctionCompiler function) {
        this.function = function;
    }

    static Set<String> of(@Nullable FunctionCompiler function, List<Stmt> body) {
        Binders binders = new Binders(function);
        for (Stmt statement : body) {
            binders.statement(statement);
        }
        return binders.names;
    }

    @Override
    public void statement(Stmt statement) {
        if (statement instanceof Stmt.Define define) {
            names.add(define.function().name());
            return;
        }
        if (statement instanceof Stmt.For loop && (function == null || function.names.isScoped(loop))) {

            return;
        }
        if (statement instanceof Stmt.Import module) {
            names.add(module.name());
        } else if (statement instanceof Stmt.Loop && function != null && function.countsLoops) {
            names.add(Facts.LOOP_ITERATIONS);
            names.add(Facts.LOOP_EXIT);
        }
        if (function == null || function.isTopLevel()) {
            for (Expr.Name local : Bindings.locals(statement)) {
                names.add(local.id());
            }
        }
        Walk.children(statement, this);
    }

    @Override
    public void expression(Expr expression) {}
}
