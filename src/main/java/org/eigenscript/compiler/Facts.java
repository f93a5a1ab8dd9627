package org.eigenscript.compiler;

import java.util.List;
import org.eigenscript.heap.Scopes;
import org.eigenscript.syntax.NameSet;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.syntax.tree.Reading;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.syntax.tree.Walk;
import org.jspecify.annotations.Nullable;

/**
 * What the text of a function, a unit, a loop's body or a block does with names. It is gathered before any code is
 * emitted. What a comprehension or a handler does with its own variable is no fact about the text around it.
 */
final class Facts implements Walk.Visitor {
    static final String LOOP_ITERATIONS = "__loop_iterations__";
    static final String LOOP_EXIT = "__loop_exit__";

    /** The variable of a {@code catch} that names none. */
    private static final String DEFAULT_CAUGHT = "err";

    /** Each captured variable may need two slots of a scope: its value and its trajectory. */
    private static final int MAX_CAPTURED = Scopes.MAX_SLOTS / 2 - 2;

    /** Every name that appears in any role, nested functions' free names included. */
    final NameSet mentioned = new NameSet();

    /** The free names of nested functions. */
    final NameSet captured = new NameSet();

    /**
     * The names that the rules for assignments and loops count as shared with nested functions. Those rules go by
     * spelling, so a parameter two levels down counts, and they leave out functions in headers and defaults.
     */
    final NameSet shared = new NameSet();

    /** Targets of {@code is}, {@code local} and destructuring, in text order. */
    final NameSet assigned = new NameSet();

    final NameSet loopVariables = new NameSet();

    /** Names bound by {@code define}. */
    final NameSet declared = new NameSet();

    /** The variables of comprehensions and handlers. */
    final NameSet blockVariables = new NameSet();

    /** Every other name that this text binds, in any way. */
    final NameSet bound = new NameSet();

    /** Subjects of question words and {@code prev}, outside comprehensions. */
    final NameSet interrogated = new NameSet();

    /** Names whose history this text or a nested function asks about. */
    final NameSet recalled = new NameSet();

    /** Names whose trajectories this text or a nested function can read. */
    final NameSet read = new NameSet();

    boolean hasCall;
    boolean hasBarePredicate;
    boolean callsUnknownCode;

    /** A bare predicate here, or one in unknown code that runs here, may read an assignment made in another function. */
    boolean readsElsewhere;

    /** See {@link UnobservedFunctions}. */
    boolean skipsRecording;

    /** Null unless these are the facts of a function. */
    @Nullable
    FunctionSyntax syntax;

    private final FunctionFacts functions;

    /** The names that this text would add to the {@link #shared} of the text around it. */
    private final NameSet spelled = new NameSet();

    private boolean opens;
    private boolean inHeader;
    private boolean inDefault;

    Facts(FunctionFacts functions, List<Stmt> body) {
        this.functions = functions;
        for (Stmt statement : body) {
            statement(statement);
        }
    }

    Facts(FunctionFacts functions, FunctionSyntax function) {
        this(functions, function.body());
        syntax = function;
        inHeader = true;
        inDefault = true;
        for (FunctionSyntax.Parameter parameter : function.parameters()) {
            bound.add(parameter.name());
            if (parameter.fallback() != null) {
                expression(parameter.fallback());
            }
        }
    }

    Facts(FunctionFacts functions, Expr.Comprehension comprehension) {
        this.functions = functions;
        expression(comprehension.element());
        if (comprehension.filter() != null) {
            expression(comprehension.filter());
        }
    }

    /** Whether an assignment to a name in this function binds a named variable of the call. */
    boolean pins(String name) {
        return shared.contains(name) || interrogated.contains(name);
    }

    /** Whether an assignment in this function makes a private slot, provided that the name is not outer. */
    boolean mayBePrivate(String name) {
        return !pins(name) && !captured.contains(name);
    }

    /** Whether a loop of this function needs a scope for a variable, even if the top level does not bind that name. */
    boolean scopesLoop(String name, Facts body, boolean isParameter, boolean isNested) {
        return interrogated.contains(name)
                || !body.shared.isEmpty()
                || (!isParameter && (captured.contains(name) || shared.contains(name) || isNested));
    }

    /** Whether the functions of a unit with this top level write its variable of a name, and make no new one. */
    boolean isOuter(String name) {
        return assigned.contains(name) || declared.contains(name);
    }

    /** Whether this text's variables must be findable by name, because {@code eval} may look, or a scope is too small. */
    boolean isOpen(boolean anyCallMayEval) {
        return opens
                || (anyCallMayEval && hasCall)
                || (captured.size() > MAX_CAPTURED && captured.countCommon(bound) > MAX_CAPTURED);
    }

    /** The name that a call applies a predicate or a reading to, if it is such a call. */
    static Expr.@Nullable Name subjectOfReading(Expr.Call call) {
        boolean reads = call.callee() instanceof Expr.Predicate
                || (call.callee() instanceof Expr.Name name && Reading.named(name.id()) != null);
        boolean hasSubject = !call.bracketed() || tolerance(call) != null;
        return reads && hasSubject && call.arguments().get(0) instanceof Expr.Name subject ? subject : null;
    }

    /** The second argument of {@code converged of [x, tolerance]}, or null for any other call. */
    static @Nullable Expr tolerance(Expr.Call call) {
        return call.callee() instanceof Expr.Predicate && call.bracketed()
                ? call.arguments().get(1)
                : null;
    }

    /** Visits the one part of a reading that is evaluated as an expression. */
    static void visitTolerance(Expr.Call reading, Walk.Visitor visitor) {
        Expr tolerance = tolerance(reading);
        if (tolerance != null) {
            visitor.expression(tolerance);
        }
    }

    static String caughtName(Stmt.Try attempt) {
        return attempt.variable() == null ? DEFAULT_CAUGHT : attempt.variable().id();
    }

    static boolean calls(Expr.Call call, String name) {
        return call.callee() instanceof Expr.Name callee && callee.id().equals(name);
    }

    /** The path of {@code load_file of "path"}, or null for any other call. */
    static @Nullable String literalPath(Expr.Call call) {
        return calls(call, BuiltinNames.LOAD_FILE)
                        && call.arguments().size() == 1
                        && call.arguments().get(0) instanceof Expr.Str path
                ? path.value()
                : null;
    }

    static boolean runsUnknownCode(Expr.Call call) {
        return calls(call, BuiltinNames.EVAL) || (calls(call, BuiltinNames.LOAD_FILE) && literalPath(call) == null);
    }

    @Override
    public void statement(Stmt statement) {
        boolean outer = inHeader;
        // The only expressions directly under a statement that has blocks are its headers.
        inHeader = switch (statement.kind()) {
            case IF, LOOP, FOR, MATCH -> true;
            default -> false;
        };
        visit(statement);
        inHeader = outer;
    }

    private void visit(Stmt statement) {
        switch (statement.kind()) {
            case ASSIGN -> bindAndSpell(((Stmt.Assign) statement).target().id(), assigned);
            case DESTRUCTURE -> {
                for (Expr.Name target : ((Stmt.Destructure) statement).targets()) {
                    bindAndSpell(target.id(), assigned);
                }
            }
            case FOR -> {
                for (String name : ((Stmt.For) statement).variables().ids()) {
                    bindAndSpell(name, loopVariables);
                }
            }
            case IMPORT -> bind(((Stmt.Import) statement).name(), bound);
            case TRY -> {
                Stmt.Try attempt = (Stmt.Try) statement;
                for (Stmt tried : attempt.body()) {
                    statement(tried);
                }
                Facts handler = functions.facts(attempt);
                block(handler, List.of(caughtName(attempt)));
                interrogated.addAllExcept(handler.interrogated, caughtName(attempt));
                return;
            }
            case DEFINE -> {
                FunctionSyntax function = ((Stmt.Define) statement).function();
                bindAndSpell(function.name(), declared);
                nest(function);
                return;
            }
            default -> {}
        }
        Walk.children(statement, this);
    }

    @Override
    public void expression(Expr expression) {
        functions.checkStop();
        switch (expression.kind()) {
            case NAME -> mention(((Expr.Name) expression).id());
            case PREDICATE -> hasBarePredicate = true;
            case LAMBDA -> nest(((Expr.Lambda) expression).function());
            case CALL -> call((Expr.Call) expression);
            case COMPREHENSION -> {
                Expr.Comprehension comprehension = (Expr.Comprehension) expression;
                expression(comprehension.source());
                block(functions.facts(comprehension), comprehension.variables().ids());
            }
            case INTERROGATIVE -> interrogative((Expr.Interrogative) expression);
            default -> Walk.children(expression, this);
        }
    }

    private void call(Expr.Call call) {
        Expr.Name subject = subjectOfReading(call);
        if (subject != null) {
            read.add(subject.id());
            mention(subject.id());
            visitTolerance(call, this);
            return;
        }
        hasCall = true;
        opens |= calls(call, BuiltinNames.EVAL);
        callsUnknownCode |= runsUnknownCode(call);
        Walk.children(call, this);
    }

    private void interrogative(Expr.Interrogative asked) {
        if (asked.subject() instanceof Expr.Name subject) {
            interrogated.add(subject.id());
            if (Unit.isTemporal(asked)) {
                recalled.add(subject.id());
            }
            if (Unit.needsTrajectory(asked)) {
                read.add(subject.id());
            }
        }
        Walk.children(asked, this);
    }

    private void mention(String name) {
        mentioned.add(name);
        if (!inDefault) {
            spelled.add(name);
        }
    }

    private void bindAndSpell(String name, NameSet role) {
        bind(name, role);
        spelled.add(name);
    }

    private void bind(String name, NameSet role) {
        role.add(name);
        bound.add(name);
        mentioned.add(name);
    }

    private void block(Facts inner, List<String> names) {
        NameSet variables = new NameSet();
        variables.addAll(names);
        blockVariables.addAll(variables);
        blockVariables.addAll(inner.blockVariables);
        if (!inHeader) {
            shared.addAllExcept(inner.shared, variables);
        }
        if (!inDefault) {
            spelled.addAllExcept(inner.spelled, variables);
        }
        mentioned.addAllExcept(inner.mentioned, variables);
        captured.addAllExcept(inner.captured, variables);
        assigned.addAllExcept(inner.assigned, variables);
        loopVariables.addAllExcept(inner.loopVariables, variables);
        declared.addAllExcept(inner.declared, variables);
        bound.addAllExcept(inner.bound, variables);
        recalled.addAllExcept(inner.recalled, variables);
        // A function observes all its variables of one name, or none of them.
        read.addAll(inner.read);
        opens |= inner.isOpen(false);
        hasCall |= inner.hasCall;
        hasBarePredicate |= inner.hasBarePredicate;
        callsUnknownCode |= inner.callsUnknownCode;
    }

    private void nest(FunctionSyntax function) {
        Facts inner = functions.facts(function);
        NameSet parameters = new NameSet();
        for (FunctionSyntax.Parameter parameter : function.parameters()) {
            parameters.add(parameter.name());
        }
        if (!inHeader) {
            shared.addAllExcept(inner.spelled, parameters);
        }
        if (!inDefault) {
            spelled.addAll(inner.spelled);
        }
        captured.addAllExcept(inner.mentioned, parameters);
        mentioned.addAllExcept(inner.mentioned, parameters);
        read.addAllExcept(inner.read, parameters);
        recalled.addAllExcept(inner.recalled, parameters);
        opens |= inner.isOpen(false);
        hasCall |= inner.hasCall;
    }
}
