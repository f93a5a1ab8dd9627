package org.eigenscript.tools.lint;

import java.util.Map;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.FunctionSyntax;

/** Finds calls whose arguments do not fit the function, or whose brackets were most likely meant as one list. */
final class ArgumentLists {
    private ArgumentLists() {}

    static void check(Subject subject, Predefined predefined, LoadedNames loaded, ImportedModules modules) {
        Map<String, FunctionSyntax> functions = subject.functions();
        MissingArguments missing = new MissingArguments(subject);
        for (Expr.Call call : subject.nodes.expressions(Expr.Call.class)) {
            String name = call.callee() instanceof Expr.Name callee ? callee.id() : "<fn>";
            FunctionSyntax function = functions.get(name);
            if (call.callee() instanceof Expr.Field member) {
                function = modules.function(member);
                name = function == null ? name : ImportedModules.path(member);
            }
            if (function != null) {
                missing.ofFunction(call, name, function);
            } else if (!subject.binds(name) && !loaded.globals.contains(name) && loaded.isComplete()) {
                missing.ofBuiltin(call, name, predefined.fewestArguments(name));
            }
            if (!call.bracketed() || call.callee() instanceof Expr.Predicate) {
                continue;
            }
            int given = call.arguments().size();
            int taken = function == null ? given : function.parameters().size();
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
}
