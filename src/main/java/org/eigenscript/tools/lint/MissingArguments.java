package org.eigenscript.tools.lint;

import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.eigenscript.syntax.tree.BinaryOperator;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.syntax.tree.Nodes;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.syntax.tree.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds calls that leave out an argument which the function needs. */
final class MissingArguments {
    private static final Set<String> TESTING_BUILTINS = Set.of("type", "coalesce");

    private final Subject subject;
    private final IdentityHashMap<FunctionSyntax, Set<String>> needed = new IdentityHashMap<>();

    MissingArguments(Subject subject) {
        this.subject = subject;
    }

    void ofFunction(Expr.Call call, String name, FunctionSyntax function) {
        List<FunctionSyntax.Parameter> parameters = function.parameters();
        // A lone parameter gets an empty list.
        for (int i = call.arguments().size(); i < parameters.size() && parameters.size() > 1; i++) {
            FunctionSyntax.Parameter parameter = parameters.get(i);
            if (parameter.fallback() == null
                    && needed.computeIfAbsent(function, MissingArguments::readUntested)
                            .contains(parameter.name())) {
                subject.report(
                        Code.TOO_FEW_ARGUMENTS,
                        call.span(),
                        passes(call, name) + " but takes " + parameters.size() + Subject.DASH + "'" + parameter.name()
                                + "' will be null"
                                + (!call.bracketed() && mayBeList(call)
                                        ? " (only brackets written after 'of' give several arguments)"
                                        : ""));
                return;
            }
        }
    }

    /** A builtin takes the items of a lone list as its arguments. */
    void ofBuiltin(Expr.Call call, String name, int fewest) {
        if (call.arguments().size() < fewest && fewest > 1 && !mayBeList(call)) {
            subject.report(
                    Code.TOO_FEW_ARGUMENTS,
                    call.span(),
                    passes(call, name) + " but needs " + fewest + Subject.DASH + "the call will fail");
        }
    }

    private static String passes(Expr.Call call, String name) {
        int given = call.arguments().size();
        return "'" + name + "' is given " + given + (given == 1 ? " argument" : " arguments");
    }

    private static boolean mayBeList(Expr.Call call) {
        return call.arguments().size() == 1
                && switch (call.arguments().getFirst().kind()) {
                    case NUM, STR, BOOL, NULL, FORMAT, DICT, LAMBDA, UNARY -> false;
                    default -> true;
                };
    }

    /** The names that a function reads, and never tests in a way that would show it expects null. */
    private static Set<String> readUntested(FunctionSyntax function) {
        Nodes nodes = Nodes.of(function.body());
        Set<String> names = new HashSet<>();
        nodes.expressions(Expr.Name.class).forEach(name -> names.add(name.id()));
        for (Stmt.If conditional : nodes.statements(Stmt.If.class)) {
            conditional.arms().forEach(arm -> tested(arm.test(), names));
        }
        for (Expr expression : nodes.expressions()) {
            switch (expression) {
                case Expr.Logical logical -> tested(logical.left(), names);
                case Expr.Conditional conditional -> tested(conditional.test(), names);
                case Expr.Unary unary when unary.operator() == UnaryOperator.NOT -> tested(unary.operand(), names);
                case Expr.Binary test
                when test.operator() == BinaryOperator.EQUAL || test.operator() == BinaryOperator.NOT_EQUAL ->
                    tested(
                            test.right() instanceof Expr.Null
                                    ? test.left()
                                    : test.left() instanceof Expr.Null ? test.right() : null,
                            names);
                case Expr.Call call
                when call.callee() instanceof Expr.Name callee && TESTING_BUILTINS.contains(callee.id()) ->
                    call.arguments().forEach(argument -> tested(argument, names));
                default -> {}
            }
        }
        return names;
    }

    private static void tested(@Nullable Expr value, Set<String> untested) {
        if (value instanceof Expr.Name name) {
            untested.remove(name.id());
        } else if (value instanceof Expr.Logical logical) {
            tested(logical.right(), untested);
        }
    }
}
