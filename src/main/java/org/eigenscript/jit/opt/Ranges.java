package org.eigenscript.jit.opt;

import java.util.BitSet;
import java.util.List;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Magnitude;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Block;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Rep;

/**
 * Bounds every number, and so decides which results need a check: an integer that may stop being exact or become negative
 * zero, a double that may pass the ceiling. Arithmetic that needs none loses its snapshot.
 */
final class Ranges {
    private static final long MAX_NARROW = Integer.MAX_VALUE;

    /** The exponent of a number about which nothing is known, except that it is within the ceiling. */
    private static final int ANY_EXPONENT = Magnitude.ANY.exponent;

    /** Below this exponent a number is less than half a step at the ceiling, so adding it cannot pass the ceiling. */
    private static final int HARMLESS_EXPONENT = 960;

    private final Graph graph;

    /** For each double, an exponent that its magnitude stays below. */
    private final int[] exponents;

    private final BitSet moderate = new BitSet();
    private boolean isLastRound;

    private Ranges(Graph graph) {
        this.graph = graph;
        exponents = new int[graph.nodeCount()];
    }

    static void run(Graph graph) {
        Ranges pass = new Ranges(graph);
        // The first round knows nothing of what comes round a loop; the second starts from what the first found.
        pass.moderateFactors();
        pass.round(false);
        pass.round(true);
        for (Block block : graph.blocks) {
            for (Node node : block.nodes) {
                if (node.op.isArithmetic() && node.limit == 0 && !node.checksZero && node.op != NodeKind.MODULO) {
                    node.snapshot = null;
                }
            }
        }
    }

    /** A loop's variable that is multiplied is checked as it gets its next value, rather than in each of its products. */
    private void moderateFactors() {
        for (Block block : graph.magnitude == Magnitude.ANY ? List.<Block>of() : graph.blocks) {
            for (Node node : block.nodes) {
                if (node.op == NodeKind.MULTIPLY && node.rep == Rep.DOUBLE) {
                    moderate(node.input(0));
                    moderate(node.input(1));
                }
            }
        }
    }

    private void moderate(Node phi) {
        if (phi.op != NodeKind.PHI || !phi.block.isLoopHead()) {
            return;
        }
        for (int i = 0; i < phi.inputCount(); i++) {
            Node input = phi.input(i);
            boolean isModerate = input.isConstant()
                    ? exponentOf(input) <= graph.magnitude.exponent
                    : input.op == NodeKind.TO_DOUBLE && (input.input(0).rep == Rep.INT || isChecked(input.input(0)));
            if (!isModerate && !(input.op.isArithmetic() && input.snapshot != null)) {
                return;
            }
        }
        moderate.set(phi.id);
        for (int i = 0; i < phi.inputCount(); i++) {
            if (phi.input(i).op.isArithmetic()) {
                phi.input(i).limit = 1;
            }
        }
    }

    private void round(boolean knowsLoops) {
        isLastRound = knowsLoops;
        for (Block block : graph.blocks) {
            for (Node phi : block.phis) {
                merge(phi, knowsLoops || !block.isLoopHead());
            }
            for (Node node : block.nodes) {
                if (node.rep == Rep.INT) {
                    bound(node);
                } else {
                    exponents[node.id] = exponent(node);
                }
            }
        }
    }

    private void merge(Node phi, boolean inputsAreKnown) {
        long min = inputsAreKnown ? Graph.MAX_EXACT : -Graph.MAX_EXACT;
        long max = -min;
        int exponent = inputsAreKnown ? 0 : ANY_EXPONENT;
        boolean onlyGrows = phi.block.isLoopHead();
        for (int i = 0; i < phi.inputCount(); i++) {
            Node input = phi.input(i);
            min = Math.min(min, input.min);
            max = Math.max(max, input.max);
            exponent = Math.max(exponent, exponentOf(input));
            onlyGrows &= i == 0
                    || input == phi
                    || (input.op == NodeKind.STEP && input.input(0) == phi)
                    || (input.op == NodeKind.ADD
                            && input.input(0) == phi
                            && input.input(1).isConstant()
                            && input.input(1).min >= 0);
        }
        phi.min = Math.max(-Graph.MAX_EXACT, onlyGrows ? phi.input(0).min : min);
        phi.max = Math.min(Graph.MAX_EXACT, max);
        exponents[phi.id] = moderate.get(phi.id) ? graph.magnitude.exponent : exponent;
    }

    private void bound(Node node) {
        if (node.isBool() || node.op == NodeKind.BOOL_NUMBER || node.op == NodeKind.STRING_EQUAL) {
            set(node, 0, 1);
        } else if (node.op == NodeKind.TO_INT) {
            long limit = node.immediate == 0 ? MAX_NARROW : Graph.MAX_EXACT;
            set(node, node.immediate == 0 ? -limit - 1 : -limit, limit);
        } else if (node.op.isArithmetic()) {
            boundArithmetic(node, node.input(0), node.input(node.inputCount() - 1));
            check(node);
        }
    }

    private static void boundArithmetic(Node node, Node a, Node b) {
        switch (node.op) {
            case ADD -> set(node, a.min + b.min, a.max + b.max);
            case SUBTRACT -> set(node, a.min - b.max, a.max - b.min);
            case STEP -> set(node, a.min + 1, b.max);
            case NEGATE -> {
                set(node, -a.max, -a.min);
                node.checksZero = a.min <= 0 && a.max >= 0;
            }
            case MULTIPLY -> {
                scale(node, a, b.min, b.max);
                node.checksZero = (a.min < 0 && b.min <= 0 && b.max >= 0) || (b.min < 0 && a.min <= 0 && a.max >= 0);
            }
            case MODULO -> {
                long largest = Math.max(0, Math.max(Math.abs(b.min), Math.abs(b.max)) - 1);
                // Unless a negative dividend has been seen, one fails a check.
                node.checksZero = a.min < 0 && (node.immediate & Feedback.IRREGULAR) != 0;
                set(node, node.checksZero ? -largest : 0, largest);
            }
            case SHIFT_LEFT -> {
                if (b.isConstant() && (b.immediate & 63) < 62) {
                    scale(node, a, 1L << b.immediate, 1L << b.immediate);
                } else {
                    set(node, Long.MIN_VALUE, Long.MAX_VALUE);
                }
            }
            case SHIFT_RIGHT -> {
                if (b.isConstant()) {
                    set(node, a.min >> b.immediate, a.max >> b.immediate);
                } else {
                    set(node, Math.min(a.min, 0), Math.max(a.max, 0));
                }
            }
            default -> boundBits(node, a, b);
        }
    }

    private static void boundBits(Node node, Node a, Node b) {
        if (node.op == NodeKind.BIT_AND && (a.min >= 0 || b.min >= 0)) {
            set(node, 0, Math.min(a.min >= 0 ? a.max : Long.MAX_VALUE, b.min >= 0 ? b.max : Long.MAX_VALUE));
            return;
        }
        long magnitude = Math.max(Math.max(a.max, b.max), Math.max(~a.min, ~b.min));
        long ones = magnitude <= 0 ? 0 : -1L >>> Long.numberOfLeadingZeros(magnitude);
        set(node, a.min >= 0 && b.min >= 0 ? 0 : ~ones, ones);
    }

    /** A product that might not fit in 64 bits gets the whole range. */
    private static void scale(Node node, Node a, long low, long high) {
        double largest = Math.max(Math.abs((double) a.min), Math.abs((double) a.max))
                * Math.max(Math.abs((double) low), Math.abs((double) high));
        if (largest >= 0x1p62) {
            set(node, Long.MIN_VALUE, Long.MAX_VALUE);
        } else {
            set(
                    node,
                    Math.min(Math.min(a.min * low, a.min * high), Math.min(a.max * low, a.max * high)),
                    Math.max(Math.max(a.min * low, a.min * high), Math.max(a.max * low, a.max * high)));
        }
    }

    private static void set(Node node, long min, long max) {
        node.min = min;
        node.max = max;
    }

    /** A limit that the first round set has shaped the bounds of the second, so it stays while it can matter. */
    private static void check(Node node) {
        if (node.snapshot == null) {
            return;
        }
        long tolerated = node.limit == 0 ? Graph.MAX_EXACT : node.limit;
        if (node.min >= -tolerated && node.max <= tolerated) {
            node.limit = 0;
            return;
        }
        node.limit = (node.immediate & Feedback.WIDE) == 0 ? MAX_NARROW : Graph.MAX_EXACT;
        node.mayWrap = node.min == Long.MIN_VALUE;
        node.blame = Feedback.FRACTION;
        node.min = Math.max(node.min, node.limit == MAX_NARROW ? -MAX_NARROW - 1 : -node.limit);
        node.max = Math.min(node.max, node.limit);
    }

    private int exponentOf(Node node) {
        if (node.rep == Rep.INT) {
            return Long.SIZE;
        }
        return node.isConstant()
                ? Math.getExponent(Value.number(node.immediate)) + 1
                : node.id < exponents.length ? exponents[node.id] : ANY_EXPONENT;
    }

    private static boolean isChecked(Node node) {
        return node.op == NodeKind.CHECK_NUMBER || node.op == NodeKind.AS_NUMBER;
    }

    private int exponent(Node node) {
        int checked = graph.magnitude.exponent;
        if (isChecked(node)) {
            return checked;
        }
        if (node.op != NodeKind.TO_DOUBLE && !node.op.isArithmetic()) {
            return ANY_EXPONENT;
        }
        int a = Math.max(0, exponentOf(node.input(0)));
        int b = Math.max(0, exponentOf(node.input(node.inputCount() - 1)));
        int bound = switch (node.op) {
            case ADD, SUBTRACT ->
                Math.min(a, b) < HARMLESS_EXPONENT ? Math.min(ANY_EXPONENT, Math.max(a, b) + 1) : Integer.MAX_VALUE;
            case MULTIPLY -> a + b < ANY_EXPONENT - 1 || Math.min(a, b) == 0 ? a + b : Integer.MAX_VALUE;
            case DIVIDE -> node.input(1).isConstant() && b > 0 ? a : Integer.MAX_VALUE;
            case SQRT -> a / 2 + 1;
            default -> Math.min(ANY_EXPONENT, a + 1);
        };
        node.checksZero =
                graph.assumptions.tracksUnderflow() && (node.op == NodeKind.MULTIPLY || node.op == NodeKind.DIVIDE);
        // A check that the first round asked for has shaped the bounds of the second.
        boolean needsCheck = bound > ANY_EXPONENT || (node.limit != 0 && bound > checked);
        node.limit = needsCheck || (node.limit != 0 && !isLastRound) ? 1 : 0;
        return needsCheck ? checked : bound;
    }
}
