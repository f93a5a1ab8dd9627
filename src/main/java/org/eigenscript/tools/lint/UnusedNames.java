package org.eigenscript.tools.lint;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.syntax.tree.Nodes;
import org.eigenscript.syntax.tree.Stmt;
import org.jspecify.annotations.Nullable;

/** Finds top-level variables and parameters that nothing reads. A read of any variable with the same name counts. */
final class UnusedNames {
    /** A function that is written without parameters has this one. */
    private static final String IMPLICIT_PARAMETER = "n";

    private UnusedNames() {}

    static void check(Subject subject, Predefined predefined) {
        Set<String> settled = readIn(subject.nodes);
        for (Stmt statement : subject.body) {
            // These are what a module offers to other files.
            if (statement instanceof Stmt.Define define) {
                settled.add(define.function().name());
            }
        }
        for (Stmt statement : subject.topLevel.statements()) {
            String name = boundBy(statement);
            if (name != null && !isPrivate(name) && !predefined.isBuiltin(name) && settled.add(name)) {
                subject.report(Code.UNUSED_VARIABLE, statement.span(), "unused variable '" + name + "'");
            }
        }
        for (Stmt.Define define : subject.nodes.statements(Stmt.Define.class)) {
            parameters(subject, define);
        }
    }

    private static void parameters(Subject subject, Stmt.Define define) {
        FunctionSyntax function = define.function();
        Set<String> read = readIn(Nodes.of(List.of(define)));
        for (FunctionSyntax.Parameter parameter : function.parameters()) {
            String name = parameter.name();
            if (!read.contains(name) && !isPrivate(name) && !name.equals(IMPLICIT_PARAMETER)) {
                subject.report(
                        Code.UNUSED_PARAMETER,
                        define.span(),
                        "unused parameter '" + name + "' in function '" + function.name() + "'");
            }
        }
    }

    static boolean isPrivate(String name) {
        return name.startsWith("_");
    }

    private static @Nullable String boundBy(Stmt statement) {
        return switch (statement) {
            case Stmt.Assign assign -> assign.target().id();
            case Stmt.Define define -> define.function().name();
            case Stmt.Import module -> module.name();
            case Stmt.Try attempt
            when attempt.variable() != null -> attempt.variable().id();
            default -> null;
        };
    }

    private static Set<String> readIn(Nodes nodes) {
        Set<String> read = new HashSet<>();
        nodes.expressions(Expr.Name.class).forEach(name -> read.add(name.id()));
        for (Stmt.Assign assign : nodes.statements(Stmt.Assign.class)) {
            if (assign.operator() != null) {
                read.add(assign.target().id());
            }
        }
        return read;
    }
}
