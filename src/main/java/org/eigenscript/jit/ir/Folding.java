package org.eigenscript.jit.ir;

import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.jspecify.annotations.Nullable;

/** The local simplifications, used both while the graph is built and when later passes have learnt more. */
public final class Folding {
    private Folding() {}

    /** A node that can stand for another, or that node itself. */
    public static Node fold(Graph graph, Node node) {
        switch (node.op) {
            case CHECK_NUMBER -> {
                return node.input(0).isNumber() ? node.input(0) : node;
            }
            case CHECK_BOOL -> {
                Node value = node.input(0);
                if (value.isBool()) {
                    node.snapshot = null;
                    return value.isConstant() || value.rep == Rep.INT ? value : node;
                }
            }
            case BOOL_NUMBER, AS_NUMBER -> {
                Node value = node.input(0);
                if (value.isConstant() && value.isBool()) {
                    return graph.value(Value.of(number(value)));
                }
                return node.op == NodeKind.AS_NUMBER && value.isNumber() ? value : node;
            }
            case UNTAG -> {
                Node value = node.input(0);
                if (value.types == Types.of(Kind.ofCode((int) node.immediate))) {
                    node.snapshot = null;
                    return value.isConstant() ? graph.word(Value.address(value.immediate)) : node;
                }
            }
            case TAG -> {
                Kind kind = Types.soleKind(node.input(0).types);
                return kind == null ? node : graph.word(Value.tagOf(kind));
            }
            case SIGNATURE -> {
                return node.input(0).isConstant() && node.input(0).rep == Rep.VALUE
                        ? graph.word(StringPrefixes.of(node.input(0).immediate))
                        : node;
            }
            case TO_INT, TRUNCATE -> {
                return isIntegerConstant(node.input(0)) ? graph.constant(Rep.INT, (long) number(node.input(0))) : node;
            }
            case ADD, SUBTRACT, MULTIPLY -> {
                return foldArithmetic(graph, node);
            }
            case COMPARE -> {
                Boolean outcome = decide(node);
                return outcome == null ? node : graph.value(Value.of(outcome));
            }
            case GUARD -> {
                return Boolean.TRUE.equals(decide(node)) ? graph.none() : node;
            }
            case BARRIER -> {
                return (node.input(1).types & Types.CYCLIC) == 0 ? graph.none() : node;
            }
            case KEEP -> {
                return node.input(0).mayBeHeap() ? node : graph.none();
            }
            default -> {}
        }
        return node;
    }

    private static Node foldArithmetic(Graph graph, Node node) {
        if (!isIntegerConstant(node.input(0)) || !isIntegerConstant(node.input(1))) {
            return node;
        }
        double left = number(node.input(0));
        double right = number(node.input(1));
        return graph.value(Value.of(
                switch (node.op) {
                    case ADD -> left + right;
                    case SUBTRACT -> left - right;
                    default -> left * right;
                }));
    }

    public static boolean isIntegerConstant(Node node) {
        return node.isConstant()
                && node.isNumber()
                && (Feedback.width(Value.of(number(node))) & Feedback.FRACTION) == 0;
    }

    /** The number that a constant stands for. */
    public static double number(Node constant) {
        return constant.rep == Rep.INT ? constant.immediate : Value.number(constant.immediate);
    }

    /** The outcome of a node's comparison, if it is known. */
    public static @Nullable Boolean decide(Node node) {
        Node left = node.input(0);
        Node right = node.input(1);
        if (left.isConstant() && right.isConstant()) {
            if (node.numeric) {
                return node.condition.holds(Double.compare(number(left) + 0.0, number(right) + 0.0), 0);
            }
            return node.condition.holds(bits(left, right), bits(right, left));
        }
        if (node.numeric || left.types == 0 || right.types == 0) {
            return null;
        }
        if (node.condition == Condition.BELOW && right.is(Value.FIRST_HEAP)) {
            return (left.types & Types.HEAP) == 0 ? Boolean.TRUE : null;
        }
        boolean isEquality = node.condition == Condition.EQUAL || node.condition == Condition.NOT_EQUAL;
        return (isEquality && (left.types & right.types) == 0)
                ? Boolean.valueOf(node.condition == Condition.NOT_EQUAL)
                : null;
    }

    /** An integer that is compared with a value is encoded first. */
    private static long bits(Node constant, Node other) {
        return constant.rep == Rep.INT && other.rep == Rep.VALUE ? Value.of(number(constant)) : constant.immediate;
    }
}
