package org.eigenscript.tools.lint;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.eigenscript.compiler.Bindings;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Nodes;
import org.eigenscript.syntax.tree.Question;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.syntax.tree.Walk;

/** Finds uses of the observer that ask about an unclear variable, drop the answer, or switch off nothing. */
final class ObserverUse implements Walk.Visitor {
    private final Subject subject;
    private boolean inLoopCondition;
    private boolean conditionIsBare;

    private ObserverUse(Subject subject) {
        this.subject = subject;
    }

    static void check(Subject subject) {
        subject.body.forEach(new ObserverUse(subject)::statement);
    }

    @Override
    public void statement(Stmt statement) {
        if (statement instanceof Stmt.Loop loop) {
            loop(loop);
            return;
        }
        if (statement instanceof Stmt.Evaluate discarded) {
            discarded(discarded.value());
        } else if (statement instanceof Stmt.Unobserved block && changesNothing(Nodes.of(block.body()))) {
            subject.report(
                    Code.IDLE_UNOBSERVED,
                    block.span(),
                    "'unobserved:' block has no effect" + Subject.DASH + "every assignment targets a dict field or"
                            + " list element, which is never observed and is already mutated in place; the block only"
                            + " helps plain variables ('x is ...')");
        }
        Walk.children(statement, this);
    }

    @Override
    public void expression(Expr expression) {
        if (expression instanceof Expr.Call call && call.callee() instanceof Expr.Predicate) {
            call.arguments().forEach(this::expression);
        } else if (!(expression instanceof Expr.Predicate predicate)) {
            Walk.children(expression, this);
        } else if (inLoopCondition) {
            conditionIsBare = true;
        } else {
            String word = spelling(predicate.word());
            subject.report(
                    Code.BARE_PREDICATE,
                    predicate.span(),
                    "bare '" + word + "' reads the last-observed binding (an invisible alias)" + Subject.DASH
                            + "write '" + word + " of <var>'");
        }
    }

    private void loop(Stmt.Loop loop) {
        inLoopCondition = true;
        conditionIsBare = false;
        expression(loop.condition());
        inLoopCondition = false;
        Set<String> assigned = new HashSet<>();
        if (conditionIsBare) {
            collectAssigned(loop.body(), assigned);
        }
        if (assigned.size() > 1) {
            subject.report(
                    Code.AMBIGUOUS_LOOP,
                    loop.span(),
                    "bare predicate in loop condition reads the last-observed binding, not necessarily the intended"
                            + " one (" + assigned.size() + " bindings are assigned in the body); name it:"
                            + " '<predicate> of <var>'");
        }
        loop.body().forEach(this::statement);
    }

    private static void collectAssigned(List<Stmt> block, Set<String> names) {
        for (Stmt statement : block) {
            if (statement instanceof Stmt.Assign assign) {
                names.add(assign.target().id());
            } else if (statement instanceof Stmt.If conditional) {
                conditional.arms().forEach(arm -> collectAssigned(arm.body(), names));
            }
        }
    }

    private void discarded(Expr value) {
        String message;
        if (value instanceof Expr.Interrogative asked) {
            message = asked.question() == Question.PREV
                    ? "interrogative 'prev of ...' as a bare statement discards its result"
                    : "'" + spelling(asked.question()) + " is ...' is an interrogative (question words cannot be"
                            + " assigned with 'is'); as a statement its result is discarded" + Subject.DASH
                            + "rename the variable, or use the interrogative inside an expression";
        } else if (value instanceof Expr.Call call
                && call.callee() instanceof Expr.Name form
                && Bindings.isReading(call)) {
            message = "'" + form.id() + " of ...' is an observer query; as a statement its result is discarded and"
                    + " nothing is printed" + Subject.DASH + "wrap it in 'print of (" + form.id() + " of ...)'";
        } else {
            return;
        }
        subject.report(Code.DISCARDED_QUERY, value.span(), message);
    }

    /** Whether a block stores into containers, and neither binds a name nor calls anything that could. */
    private static boolean changesNothing(Nodes block) {
        boolean stores = false;
        for (Stmt statement : block.statements()) {
            switch (statement.kind()) {
                case ASSIGN_INDEX, ASSIGN_FIELD -> stores = true;
                case EVALUATE, IF, LOOP, FINALLY, UNOBSERVED, RETURN, BREAK, CONTINUE -> {}
                case ASSIGN, DESTRUCTURE, DEFINE, FOR, TRY, MATCH, IMPORT -> {
                    return false;
                }
            }
        }
        return stores
                && block.expressions().stream().noneMatch(expression -> switch (expression.kind()) {
                    case CALL, COMPREHENSION, LAMBDA, FORMAT -> true;
                    default -> false;
                });
    }

    private static String spelling(Enum<?> word) {
        return word.name().toLowerCase(Locale.ROOT);
    }
}
