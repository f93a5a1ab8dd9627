package org.eigenscript.tools.lint;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eigenscript.compiler.Bindings;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Nodes;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.syntax.tree.Walk;

/** Finds questions, in a loop, about a variable whose trajectory is not the course of one quantity. */
final class MixedTrajectories {
    private final Subject subject;

    /** The loop's statements, without those of inner loops and functions. */
    private final List<Stmt> own = new ArrayList<>();

    /** How many statements of the loop, at any depth, assign each name. */
    private final Map<String, Integer> assignments = new HashMap<>();

    private final Set<String> counters = new HashSet<>();

    /** The variables that hold another element on each pass. */
    private final Set<String> elements = new HashSet<>();

    private MixedTrajectories(Subject subject) {
        this.subject = subject;
    }

    static void check(Subject subject) {
        Set<Integer> topLevelLoops = new HashSet<>();
        subject.topLevel
                .statements(Stmt.For.class)
                .forEach(loop -> topLevelLoops.add(loop.span().start()));
        Set<Integer> reported = new HashSet<>();
        for (Stmt statement : subject.nodes.statements()) {
            if (statement instanceof Stmt.For || statement instanceof Stmt.Loop) {
                new MixedTrajectories(subject)
                        .loop(statement, topLevelLoops.contains(statement.span().start()), reported);
            }
        }
    }

    private void loop(Stmt loop, boolean hasFreshLocals, Set<Integer> reported) {
        Nodes nodes = Nodes.outsideFunctions(List.of(loop));
        gather(loop, nodes);
        Map<String, String> faults = new HashMap<>();
        for (Stmt statement : own) {
            if (statement instanceof Stmt.Assign assign && assign.operator() == null) {
                String name = assign.target().id();
                if (hasFreshLocals && assign.local() && assignments.getOrDefault(name, 0) == 1) {
                    faults.put(
                            name,
                            "is a new variable on each pass of a top-level 'for', so it has no past" + Subject.DASH
                                    + "drop 'local'");
                } else if (isPartOfElement(assign.value())) {
                    faults.put(name, refilled(assign));
                }
                if (isElement(assign.value())) {
                    elements.add(name);
                }
            } else if (statement instanceof Stmt.Destructure pattern && isElement(pattern.value())) {
                pattern.targets().forEach(target -> faults.put(target.id(), refilled(pattern)));
            }
        }
        for (Expr.Call call : nodes.expressions(Expr.Call.class)) {
            Expr.Name asked = Bindings.subjectOfReading(call);
            if (asked != null
                    && faults.containsKey(asked.id())
                    && reported.add(asked.span().start())) {
                subject.report(Code.MIXED_TRAJECTORY, call.span(), "'" + asked.id() + "' " + faults.get(asked.id()));
            }
        }
    }

    private String refilled(Stmt assignment) {
        return "is refilled from a different element on each pass (line "
                + subject.lineAt(assignment.span().start())
                + "), so its trajectory mixes them all" + Subject.DASH
                + "give each element a variable or a closure of its own";
    }

    private void gather(Stmt loop, Nodes nodes) {
        Walk.children(loop, new Walk.Visitor() {
            @Override
            public void statement(Stmt statement) {
                own.add(statement);
                if (!(statement instanceof Stmt.For
                        || statement instanceof Stmt.Loop
                        || statement instanceof Stmt.Define)) {
                    Walk.children(statement, this);
                }
            }

            @Override
            public void expression(Expr expression) {}
        });
        if (loop instanceof Stmt.For each) {
            counters.addAll(each.variables().ids());
            elements.addAll(each.variables().ids());
        }
        for (Stmt statement : nodes.statements()) {
            if (statement instanceof Stmt.Destructure pattern) {
                pattern.targets().forEach(target -> assignments.merge(target.id(), 1, Integer::sum));
            } else if (statement instanceof Stmt.Assign assign) {
                String name = assign.target().id();
                assignments.merge(name, 1, Integer::sum);
                if (assign.operator() != null
                        || (assign.value() instanceof Expr.Binary && mentions(assign.value(), Set.of(name)))) {
                    counters.add(name);
                }
            }
        }
    }

    private static boolean mentions(Expr expression, Set<String> names) {
        return Nodes.of(expression).expressions(Expr.Name.class).stream().anyMatch(name -> names.contains(name.id()));
    }

    /** Whether an expression is another element on each pass, or a part of one. */
    private boolean isElement(Expr expression) {
        return switch (expression) {
            case Expr.Name name -> elements.contains(name.id());
            case Expr.Field field -> isElement(field.target());
            case Expr.Index index -> isCounted(index.index()) || isElement(index.target());
            default -> false;
        };
    }

    private boolean isCounted(Expr index) {
        return switch (index) {
            case Expr.Name name -> counters.contains(name.id());
            case Expr.Binary binary -> isCounted(binary.left()) || isCounted(binary.right());
            default -> false;
        };
    }

    /** A whole element, such as {@code losses[i]}, does not count: that is how a recorded series is replayed. */
    private boolean isPartOfElement(Expr expression) {
        return switch (expression) {
            case Expr.Field field -> isElement(field.target());
            case Expr.Index index -> isElement(index.target());
            case Expr.Unary unary -> isPartOfElement(unary.operand());
            case Expr.Binary binary ->
                (isPartOfElement(binary.left()) && !mentions(binary.right(), assignments.keySet()))
                        || (isPartOfElement(binary.right()) && !mentions(binary.left(), assignments.keySet()));
            default -> false;
        };
    }
}
