package org.eigenscript.jit.translate;

import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.TextBuilders;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Alias;
import org.eigenscript.jit.ir.Block;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Folding;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Rep;
import org.jspecify.annotations.Nullable;

/** Comparisons, truth and conditional jumps. */
final class ComparisonInstructions {
    /** Types whose values are equal only if their bits are. */
    private static final int BY_IDENTITY = Types.NULL | Types.BUILTIN | Types.FUNCTION;

    private static final int TEXT_BUILDER = Types.of(Kind.TEXT_BUILDER);
    private static final int JSON_RAW = Types.of(Kind.JSON_RAW);

    /** Every type that a script value can have, apart from a builtin. */
    private static final int TESTABLE = Types.NUMERIC
            | Types.NULL
            | Types.STRING
            | JSON_RAW
            | Types.BUFFER
            | TEXT_BUILDER
            | Types.LIST
            | Types.DICT
            | Types.FUNCTION;

    private final FrameBuilder frame;
    private final GraphBuilder out;
    private final Graph graph;

    ComparisonInstructions(FrameBuilder frame) {
        this.frame = frame;
        out = frame.out;
        graph = frame.graph;
    }

    boolean compare(Op op) {
        Condition condition = switch (op) {
            case EQUAL -> Condition.EQUAL;
            case NOT_EQUAL -> Condition.NOT_EQUAL;
            case LESS -> Condition.LESS;
            case LESS_EQUAL -> Condition.LESS_EQUAL;
            case GREATER -> Condition.GREATER;
            default -> Condition.GREATER_EQUAL;
        };
        Node left = frame.operand(2);
        Node right = frame.operand(3);
        boolean isEquality = op == Op.EQUAL || op == Op.NOT_EQUAL;
        if (isEquality && (Types.within(left.types, BY_IDENTITY) || Types.within(right.types, BY_IDENTITY))) {
            return frame.finish(out.compare(Comparison.ofWords(condition, left, right)));
        }
        if (frame.numbers.expectsNumbers(2, 3)) {
            return frame.finish(compareNumbers(condition));
        }
        Comparison test = null;
        if (isEquality) {
            Comparison equal =
                    left.isConstant() || (!right.isConstant() && isString(2)) ? equality(right, 2) : equality(left, 3);
            test = equal == null || op == Op.EQUAL ? equal : equal.negated();
        } else if (isString(2) && isString(3)) {
            test = frame.strings.order(condition, left, right);
        }
        return test != null
                ? frame.finish(out.compare(test))
                : frame.numbers.sometimesNumbers(op, () -> compareNumbers(condition));
    }

    private Node compareNumbers(Condition condition) {
        Node left = frame.checks.number(frame.operand(2));
        return out.compare(Comparison.ofNumbers(condition, left, frame.checks.number(frame.operand(3))));
    }

    private boolean isString(int operand) {
        return frame.operand(operand).types == Types.STRING
                || (frame.expected(operand) == Types.STRING && !frame.has(Feedback.NUMBERS));
    }

    /** The test that any value equals an operand, if what is known of that one allows a quick test. */
    private @Nullable Comparison equality(Node value, int operand) {
        Node known = frame.operand(operand);
        if (isString(operand)) {
            return frame.strings.equal(value, known);
        }
        // Only 0 and 1 have several encodings.
        return known.isConstant() && known.isNumber() && Folding.number(known) != 0 && Folding.number(known) != 1
                ? Comparison.ofWords(Condition.EQUAL, value, graph.value(Value.of(Folding.number(known))))
                : null;
    }

    boolean not() {
        Node value = frame.operand(2);
        eachTruth(value, frame.expected(2), truth -> frame.finishArm(out.compare(truth.negated())));
        return true;
    }

    void jumpOnTruth(boolean when) {
        Node value = frame.operand(1);
        int types = frame.has(Feedback.GENERIC) ? value.types & Types.BOUND : frame.expected(1);
        if (types == Types.NUMBER || types == Types.BOOL) {
            Comparison truth = truth(value, types);
            // A guard's snapshot would otherwise force the comparison into a register, just to say that it failed.
            boolean isFlag = types == Types.BOOL;
            jump(when ? truth : truth.negated(), isFlag ? when : null);
        } else {
            eachTruth(value, types, truth -> {
                jump(when ? truth : truth.negated(), null);
                if (out.current != null) {
                    frame.goTo(frame.nextPc());
                }
            });
        }
    }

    /** Ends a call that does nothing as long as an operand is true. */
    void require(int operand) {
        eachTruth(frame.operand(operand), frame.expected(operand), truth -> {
            frame.checks.guard(truth);
            frame.finishArm(graph.value(Value.NULL));
        });
    }

    private interface Outcome {
        void build(Comparison truth);
    }

    private void eachTruth(Node value, int types, Outcome outcome) {
        if (types == 0) {
            frame.unreached();
            return;
        }
        // No one tag means "builtin", so it is what is left when every other type has been tried.
        boolean hasBuiltin = (types & Types.BUILTIN) != 0;
        int tested = (hasBuiltin ? value.types : types) & TESTABLE;
        // One arm takes bools and numbers together.
        boolean joins = (tested & Types.BOOL) != 0 && (hasBuiltin || tested != Types.BOOL);
        frame.checks.eachType(
                value,
                (joins ? tested & ~Types.NUMBER : tested) | (hasBuiltin ? Integer.MIN_VALUE : 0),
                type -> outcome.build(
                        type == Integer.MIN_VALUE
                                ? always(true)
                                : truth(value, joins && type == Types.BOOL ? Types.NUMERIC : type)));
    }

private Comparison always(boolean outcome) {
        return Comparison.ofWords(outcome ? Condition.EQUAL : Condition.NOT_EQUAL, graph.word(0), graph.word(0));
    }

    /** The test for the truth of a value, which this checks to be of a type. */
    private Comparison truth(Node value, int type) {
        if (value.op == NodeKind.COMPARE) {
            return new Comparison(value.condition, value.input(0), value.input(1), value.numeric);
        }
        Node size;
        if (type == Types.NUMBER) {
            size = frame.checks.exactNumber(value);
        } else if (type == Types.BOOL) {
            size = out.add(NodeKind.BOOL_NUMBER, Rep.INT, frame.checks.bool(value));
        } else if (type == Types.NUMERIC) {
            size = frame.checks.eitherNumber(value);
        } else if (type == Types.NULL || type == Types.FUNCTION) {
            frame.checks.guard(frame.checks.isOfType(value, type));
            return always(type == Types.FUNCTION);
        } else if (type == TEXT_BUILDER) {
            Node builder = frame.checks.object(value, Kind.TEXT_BUILDER);
            Node text = out.loadValue(out.field(builder, TextBuilders.TEXT, Alias.ALL));
            size = out.loadCount(out.address(text), Strings.LENGTH, Alias.ALL);
        } else {
            size = frame.objects.length(value, type);
        }
        return Comparison.ofNumbers(Condition.NOT_EQUAL, size, graph.value(Value.ZERO));
    }

    /**
     * Ends a conditional jump. A way that has never been taken becomes a guard.
     *
     * @param flagWhenJumping if the first operand is known to be a bool: which one makes the jump
     */
    void jump(Comparison jumps, @Nullable Boolean flagWhenJumping) {
        int target = frame.word(Op.at(frame.chunk.code, frame.pc).find('J'));
        int ways = frame.has(Feedback.GENERIC) ? -1 : frame.flags() & (Feedback.JUMPED | Feedback.FELL_THROUGH);
        boolean isKnown = Folding.decide(jumps.make(out, NodeKind.GUARD, Rep.NONE)) != null;
        if (!isKnown && ways == 0) {
            frame.unreached();
        } else if (!isKnown && (ways == Feedback.JUMPED || ways == Feedback.FELL_THROUGH)) {
            boolean jumped = ways == Feedback.JUMPED;
            Node guard = frame.mayFail((jumped ? jumps : jumps.negated()).make(out, NodeKind.GUARD, Rep.NONE));
            if (flagWhenJumping != null && Operand.isConsumed(frame.word(1)) && !graph.assumptions.stressesGuards()) {
                guard.snapshot = frame.snapshotWith(1, graph.value(Value.of(flagWhenJumping != jumped)));
            }
            out.add(guard);
            frame.consume();
            if (jumped) {
                frame.goTo(target);
            }
        } else {
            Block jumping = out.branch(jumps.negated());
            frame.consume();
            if (jumping != null) {
                frame.goTo(target, jumping);
            }
        }
    }
}
