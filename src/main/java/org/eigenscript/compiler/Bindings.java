package org.eigenscript.compiler;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.syntax.tree.Stmt;
import org.jspecify.annotations.Nullable;

/** What the compiler knows about the names in one text, for tools that read a program without compiling it. */
public final class Bindings extends FunctionFacts {
    private final IdentityHashMap<FunctionSyntax, Facts> known = new IdentityHashMap<>();

    @Override
    Facts facts(FunctionSyntax function) {
        Facts facts = known.get(function);
        if (facts == null) {
            facts = new Facts(this, function);
            known.put(function, facts);
        }
        return facts;
    }

    /** Every name that a function binds, its parameters included, but for the variables of its comprehensions and handlers. */
    public Set<String> bound(FunctionSyntax function) {
        return facts(function).bound;
    }

    /** The variables of a function's comprehensions and handlers. */
    public Set<String> blockVariables(FunctionSyntax function) {
        return facts(function).blockVariables;
    }

    /** Whether assignments to a name stay in the call even without {@code local}. */
    public boolean pins(FunctionSyntax function, String name) {
        return facts(function).pins(name);
    }

    /** Whether an assignment to a name makes a private variable of a function, provided that the name is not outer. */
    public boolean mayBePrivate(FunctionSyntax function, String name) {
        return facts(function).mayBePrivate(name);
    }

    /** Tells which names the top level of a file makes outer to its functions. */
    public Predicate<String> outerNames(List<Stmt> file) {
        return new Facts(this, file)::isOuter;
    }

    /** Whether a function's loop is scoped, even if none of its variables is bound at the top level. */
    public boolean isScoped(FunctionSyntax function, boolean isNested, Stmt.For loop) {
        Facts body = new Facts(this, loop.body());
        for (String name : loop.variables().ids()) {
            boolean isParameter =
                    function.parameters().stream().anyMatch(each -> each.name().equals(name));
            if (facts(function).scopesLoop(name, body, isParameter, isNested)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a question is answered from the history, which knows variables by their spelling alone. */
    public static boolean readsHistory(Expr.Interrogative asked) {
        return Unit.isTemporal(asked);
    }

    /**
     * The names that top-level code binds in its innermost scope: the unit's, or the pass's for the body of a {@code
     * for}. Plain assignments are not among them, because they reach the unit's scope from anywhere.
     */
    public static Set<String> innermost(List<Stmt> topLevelBlock) {
        return Binders.of(null, topLevelBlock);
    }

    /** The names that a statement declares with {@code local}. */
    public static List<Expr.Name> locals(Stmt statement) {
        if (statement instanceof Stmt.Assign assign && assign.local()) {
            return List.of(assign.target());
        }
        return statement instanceof Stmt.Destructure pattern && pattern.local() ? pattern.targets() : List.of();
    }

    /** The variable of a {@code catch}, which has one even if it names none. */
    public static String caughtName(Stmt.Try attempt) {
        return Facts.caughtName(attempt);
    }

    /** Whether a name is one of the variables that {@code loop while} keeps. */
    public static boolean isLoopCounter(String name) {
        return name.equals(Facts.LOOP_ITERATIONS) || name.equals(Facts.LOOP_EXIT);
    }

    /** Whether a name is a builtin that runs code, which may bind any name. */
    public static boolean runsCode(String name) {
        return name.equals(BuiltinNames.EVAL) || name.equals(BuiltinNames.LOAD_FILE);
    }

    /** The path of {@code load_file of "path"}, or null for any other call. */
    public static @Nullable String literalPath(Expr.Call call) {
        return Facts.literalPath(call);
    }

    /** The variable that a {@code Reading} or a predicate is applied to, or null for any other call. */
    public static Expr.@Nullable Name subjectOfReading(Expr.Call call) {
        return Facts.subjectOfReading(call);
    }

    /** Whether a call is a {@code Reading} or a predicate applied to a name, which is syntax and calls nothing. */
    public static boolean isReading(Expr.Call call) {
        return Facts.subjectOfReading(call) != null;
    }
}
