package org.eigenscript.compiler;

import java.util.List;
import org.eigenscript.bytecode.Reading;
import org.eigenscript.heap.Scopes;
import org.eigenscript.syntax.Expr;
import org.eigenscript.syntax.FunctionSyntax;
import org.eigenscript.syntax.Stmt;
import org.eigenscript.syntax.Walk;
import org.jspecify.annotations.Nullable;

/** What the text of a function, a unit or a loop's body does with names. It is gathered before any code is emitted. */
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

    /** Names bound by {@code define} and {@code catch}. */
    final NameSet declared = new NameSet();

    final NameSet comprehensionVariables = new NameSet();

    /** Every name that this text binds, in any way. */
    final NameSet bound = new NameSet();

    /** Subjects of question words and {@code prev}, outside comprehensions. */
    final NameSet interrogated = new NameSet();

    /** Names whose trajectories this text or a nested function can read. */
    final NameSet read = new NameSet();

    boolean hasCall;
    boolean hasBarePredicate;
    boolean callsUnknownCode;

    /** A bare predicate here, or one in unknown code that runs here, may read an assignment made in another function. */
    boolean readsElsewhere;

    /** See {@link Shelter}. */
    boolean isSheltered;

    private final FunctionFacts functions;
    private final NameSet caught = new NameSet();

    /** The names that this text would add to the {@link #shared} of the text around it. */
    private final NameSet spelled = new NameSet();

    private boolean opens;
    private boolean inHeader;
    private boolean inDefault;
    private int comprehensionDepth;

    Facts(FunctionFacts functions, List<Stmt> body) {
        this.functions = functions;
        for (Stmt statement : body) {
            statement(statement);
        }
    }

    Facts(FunctionFacts functions, FunctionSyntax function) {
        this(functions, function.body());
        inHeader = true;
        inDefault = true;
        for (FunctionSyntax.Parameter parameter : function.parameters()) {
            bound.add(parameter.name());
            if (parameter.fallback() != null) {
                expression(parameter.fallback());
            }
        }
    }

    /** Whether an assignment to a name in this function binds a named variable of the call. */
    boolean pins(String name) {
        return shared.contains(name)
                || interrogated.contains(name)
                || comprehensionVariables.contains(name)
                || caught.contains(name);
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
        return reads && !call.bracketed() && call.arguments().get(0) instanceof Expr.Name subject ? subject : null;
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
            case FOR -> bindAndSpell(((Stmt.For) statement).variable().id(), loopVariables);
            case IMPORT -> bind(((Stmt.Import) statement).module(), bound);
            case TRY -> {
                String name = caughtName((Stmt.Try) statement);
                bindAndSpell(name, declared);
                caught.add(name);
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
                bind(((Expr.Comprehension) expression).variable().id(), comprehensionVariables);
                comprehensionDepth++;
                Walk.children(expression, this);
                comprehensionDepth--;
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
            return;
        }
        hasCall = true;
        opens |= calls(call, BuiltinNames.EVAL);
        callsUnknownCode |= runsUnknownCode(call);
        Walk.children(call, this);
    }

    private void interrogative(Expr.Interrogative asked) {
        if (asked.subject() instanceof Expr.Name subject) {
            if (comprehensionDepth == 0) {
                interrogated.add(subject.id());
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
        opens |= inner.isOpen(false);
        hasCall |= inner.hasCall;
    }
}
