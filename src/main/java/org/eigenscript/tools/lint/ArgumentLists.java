package org.eigenscript.tools.lint;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eigenscript.compiler.Bindings;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.syntax.tree.Stmt;

/** Finds calls whose brackets were most likely meant as one list, where they spread into arguments. */
final class ArgumentLists {
    private ArgumentLists() {}

    static void check(Subject subject) {
        Map<String, Integer> arities = arities(subject);
        for (Expr.Call call : subject.nodes.expressions(Expr.Call.class)) {
            if (!call.bracketed() || call.callee() instanceof Expr.Predicate) {
                continue;
            }
            String name = call.callee() instanceof Expr.Name callee ? callee.id() : "<fn>";
            int given = call.arguments().size();
            int taken = arities.getOrDefault(name, given);
            if (given == 1) {
                subject.reportAtEnd(
                        Code.ONE_ITEM_ARGUMENTS,
                        call.span(),
                        "'" + name + " of [<expr>]' passes one argument (the element, not the list)" + Subject.DASH
                                + "write '" + name + " of <expr>', or '" + name
                                + " of ([<expr>])' to pass a 1-element list");
            } else if (given > taken && taken > 1) {
                // A lone parameter takes any number of arguments, as a list.
                subject.reportAtEnd(
                        Code.TOO_MANY_ARGUMENTS,
                        call.span(),
                        "'" + name + " of [...]' passes " + given + " arguments but '" + name + "' takes " + taken
                                + Subject.DASH + "the call will fail (write '" + name
                                + " of ([...])' to pass the list whole)");
            }
        }
    }

    /** The parameter counts of the functions whose names have no other meaning anywhere in the file. */
    private static Map<String, Integer> arities(Subject subject) {
        Map<String, Integer> arities = new HashMap<>();
        Set<String> ambiguous = new HashSet<>();
        List<FunctionSyntax> functions = new ArrayList<>();
        for (Stmt statement : subject.nodes.statements()) {
            switch (statement) {
                case Stmt.Define define -> {
                    FunctionSyntax function = define.function();
                    functions.add(function);
                    if (arities.put(function.name(), function.parameters().size()) != null) {
                        ambiguous.add(function.name());
                    }
                }
                case Stmt.Assign assign -> ambiguous.add(assign.target().id());
                case Stmt.Destructure pattern -> pattern.targets().forEach(target -> ambiguous.add(target.id()));
                case Stmt.For loop -> ambiguous.addAll(loop.variables().ids());
                case Stmt.Try attempt -> ambiguous.add(Bindings.caughtName(attempt));
                case Stmt.Import module -> ambiguous.add(module.name());
                default -> {}
            }
        }
        subject.nodes.expressions(Expr.Lambda.class).forEach(lambda -> functions.add(lambda.function()));
        subject.nodes
                .expressions(Expr.Comprehension.class)
                .forEach(list -> ambiguous.addAll(list.variables().ids()));
        for (FunctionSyntax function : functions) {
            function.parameters().forEach(parameter -> ambiguous.add(parameter.name()));
        }
        arities.keySet().removeAll(ambiguous);
        return arities;
    }
}
