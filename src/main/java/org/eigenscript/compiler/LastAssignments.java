package org.eigenscript.compiler;

import java.util.List;
import java.util.Set;
import org.eigenscript.syntax.NameSet;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.syntax.tree.Walk;
import org.jspecify.annotations.Nullable;

/**
 * Finds the assignments that can come last before a bare predicate, or before unknown code that may hold one. It follows
 * one function's control flow; where the answer lies outside that function, everything has to be observed but the {@link UnobservedFunctions}.
 */
final class LastAssignments implements Walk.Visitor {
    /** Stands for an assignment in some other function. No variable has this name. */
    private static final String ELSEWHERE = "";

    /** Each loop is walked twice, so deeper nests are given up on. */
    private static final int MAX_LOOP_DEPTH = 8;

    private final Unit unit;
    private final Set<String> found = new NameSet();
    private final NameSet trusted = new NameSet();
    private Set<String> last = new NameSet();
    private Set<String> atBreak = new NameSet();
    private Set<String> atContinue = new NameSet();
    private int loopDepth;
    private int unobservedDepth;

    private LastAssignments(Unit unit) {
        this.unit = unit;
    }

    /** Adds the names that must be observed to {@code facts.read}. */
    static void analyse(
            Unit unit, Facts facts, List<FunctionSyntax.Parameter> parameters, List<Stmt> body, boolean startsProgram) {
        if (!facts.hasBarePredicate && !facts.callsUnknownCode) {
            return;
        }
        LastAssignments walk = new LastAssignments(unit);
        if (!startsProgram) {
            walk.last.add(ELSEWHERE);
        }
        for (FunctionSyntax.Parameter parameter : parameters) {
            if (parameter.fallback() != null) {
                walk.expression(parameter.fallback());
            }
        }
        walk.block(body);
        facts.readsElsewhere = walk.found.remove(ELSEWHERE);
        // Unknown code switches the recording on if it needs it.
        if (facts.hasBarePredicate || unit.evaluatesPredicate) {
            unit.needs.everything |= facts.readsElsewhere;
            unit.needs.trustedBuiltins.addAll(walk.trusted);
        }
        facts.read.addAll(walk.found);
    }

    /** Whether a bare predicate stands in an expression, outside its lambdas. */
    static boolean hasBarePredicate(Unit unit, Expr expression) {
        return new Facts(unit, List.of(new Stmt.Evaluate(expression, expression.span()))).hasBarePredicate;
    }

    private void block(List<Stmt> body) {
        for (Stmt statement : body) {
            statement(statement);
        }
    }

    @Override
    public void statement(Stmt statement) {
        unit.checkStop();
        switch (statement.kind()) {
            case ASSIGN -> {
                Stmt.Assign assign = (Stmt.Assign) statement;
                expression(assign.value());
                // Assigning null is not observed, and leaves the earlier assignment last.
                if (unobservedDepth == 0 && (assign.operator() != null || isNeverNull(assign.value()))) {
                    last = new NameSet();
                }
                last.add(assign.target().id());
            }
            case DESTRUCTURE -> {
                Walk.children(statement, this);
                for (Expr.Name target : ((Stmt.Destructure) statement).targets()) {
                    last.add(target.id());
                }
            }
            case IF -> arms(((Stmt.If) statement).arms());
            case MATCH -> {
                expression(((Stmt.Match) statement).subject());
                arms(((Stmt.Match) statement).arms());
            }
            case LOOP -> loop(((Stmt.Loop) statement).condition(), ((Stmt.Loop) statement).body());
            case FOR -> {
                expression(((Stmt.For) statement).source());
                loop(null, ((Stmt.For) statement).body());
            }
            case TRY -> {
                block(((Stmt.Try) statement).body());
                Set<String> afterBody = last;
                last = new NameSet(Set.of(ELSEWHERE));
                block(((Stmt.Try) statement).handler());
                last.addAll(afterBody);
            }
            case FINALLY -> {
                block(((Stmt.Finally) statement).body());
                last.add(ELSEWHERE);
                block(((Stmt.Finally) statement).cleanup());
                // A break or a continue in the body comes this way too.
                atBreak.addAll(last);
                atContinue.addAll(last);
            }
            case UNOBSERVED -> {
                unobservedDepth++;
                Walk.children(statement, this);
                unobservedDepth--;
            }
            case BREAK -> atBreak.addAll(last);
            case CONTINUE -> atContinue.addAll(last);
            case IMPORT -> last.add(ELSEWHERE);
            case DEFINE -> {}
            case EVALUATE, ASSIGN_INDEX, ASSIGN_FIELD, RETURN -> Walk.children(statement, this);
        }
    }

    private void arms(List<Stmt.Arm> arms) {
        Set<String> after = new NameSet();
        for (Stmt.Arm arm : arms) {
            if (arm.test() != null) {
                expression(arm.test());
            }
            Set<String> skipped = arm.test() == null ? new NameSet() : new NameSet(last);
            block(arm.body());
            after.addAll(last);
            last = skipped;
        }
        last.addAll(after);
    }

    private void loop(@Nullable Expr condition, List<Stmt> body) {
        if (loopDepth == MAX_LOOP_DEPTH) {
            found.add(ELSEWHERE);
            return;
        }
        Set<String> outerBreak = atBreak;
        Set<String> outerContinue = atContinue;
        atBreak = new NameSet();
        atContinue = new NameSet();
        loopDepth++;
        for (int round = 0; round < 2; round++) {
            if (condition != null) {
                expression(condition);
            }
            atBreak.addAll(last);
            block(body);
            last.addAll(atContinue);
        }
        loopDepth--;
        last.addAll(atBreak);
        atBreak = outerBreak;
        atContinue = outerContinue;
    }

    @Override
    public void expression(Expr expression) {
        switch (expression.kind()) {
            case PREDICATE -> found.addAll(last);
            case LAMBDA -> {}
            case CALL -> call((Expr.Call) expression);
            case COMPREHENSION, CONDITIONAL -> {
                // Its parts run in another order than they are written, or more than once.
                Facts facts = new Facts(unit, List.of(new Stmt.Evaluate(expression, expression.span())));
                Walk.children(expression, this);
                if (facts.hasBarePredicate || facts.callsUnknownCode) {
                    found.addAll(last);
                }
            }
            default -> Walk.children(expression, this);
        }
    }

    private void call(Expr.Call call) {
        if (Facts.subjectOfReading(call) != null) {
            Facts.visitTolerance(call, this);
            return;
        }
        Walk.children(call, this);
        if (Facts.runsUnknownCode(call)) {
            found.addAll(last);
        }
        if (call.callee() instanceof Expr.Name name && unit.library.runsNoScript(name.id())) {
            trusted.add(name.id());
        } else {
            last.add(ELSEWHERE);
        }
    }

    private static boolean isNeverNull(Expr value) {
        return switch (value.kind()) {
            case NUM,
                    STR,
                    BOOL,
                    FORMAT,
                    FORMATTED,
                    LIST,
                    DICT,
                    COMPREHENSION,
                    LAMBDA,
                    UNARY,
                    BINARY,
                    SLICE,
                    PREDICATE -> true;
            case NULL, NAME, LOGICAL, CONDITIONAL, CALL, INDEX, FIELD, INTERROGATIVE -> false;
        };
    }
}
