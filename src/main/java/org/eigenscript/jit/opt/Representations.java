package org.eigenscript.jit.opt;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Block;
import org.eigenscript.jit.ir.Folding;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Origin;
import org.eigenscript.jit.ir.Rep;

/**
 * Decides which numbers are held as integers and which as doubles, and adds the conversions. Bools are integers too. Memory holds doubles, so an
 * operation that has only seen integers is done on them only if its inputs already are, or if a use needs one.
 */
final class Representations {
    private final Graph graph;
    private final BitSet demanded = new BitSet();
    private final BitSet integers = new BitSet();

    private Representations(Graph graph) {
        this.graph = graph;
    }

    static void run(Graph graph) {
        Representations pass = new Representations(graph);
        pass.choose();
        for (Block block : graph.blocks) {
            List<Node> nodes = block.nodes;
            block.nodes = new ArrayList<>();
            for (Node node : nodes) {
                if (pass.convertInputs(node)) {
                    block.nodes.add(node);
                }
            }
        }
    }

    private static boolean isCandidate(Node node) {
        return node.op == NodeKind.PHI
                ? node.isNumber() || node.isBool()
                : node.op.isFlexible() && (node.immediate & Feedback.FRACTION) == 0;
    }

    private void choose() {
        List<Node> candidates = new ArrayList<>();
        Deque<Node> wanted = new ArrayDeque<>();
        for (Block block : graph.blocks) {
            for (List<Node> part : List.of(block.phis, block.nodes)) {
                for (Node node : part) {
                    if (isCandidate(node)) {
                        candidates.add(node);
                        integers.set(node.id);
                    }
                    if (node.op == NodeKind.STEP) {
                        wanted.add(node);
                    } else if (node.op == NodeKind.TO_INT || node.op == NodeKind.MODULO || node.op.isBitwise()) {
                        addInputs(node, wanted);
                    }
                }
            }
        }
        while (!wanted.isEmpty()) {
            Node node = wanted.remove();
            if (isCandidate(node) && !demanded.get(node.id)) {
                demanded.set(node.id);
                addInputs(node, wanted);
            }
        }
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Node node : candidates) {
                if (integers.get(node.id) && !canBeInteger(node)) {
                    integers.clear(node.id);
                    changed = true;
                }
            }
        }
        for (Node node : candidates) {
            node.rep = integers.get(node.id) ? Rep.INT : node.isBool() ? Rep.VALUE : Rep.DOUBLE;
        }
    }

    private static void addInputs(Node node, Deque<Node> nodes) {
        for (int i = 0; i < node.inputCount(); i++) {
            nodes.add(node.input(i));
        }
    }

    private boolean canBeInteger(Node node) {
        if (demanded.get(node.id) && node.op != NodeKind.PHI) {
            return true;
        }
        for (int i = demanded.get(node.id) && canConvertEntry(node) ? 1 : 0; i < node.inputCount(); i++) {
            Node input = node.input(i);
            if (!(isCandidate(input) ? integers.get(input.id) : isInteger(input))) {
                return false;
            }
        }
        return true;
    }

    private static boolean canConvertEntry(Node phi) {
        Origin loop = phi.block.isLoopHead() ? phi.block.predecessors.getFirst().terminator().origin : null;
        return loop != null
                && !loop.has(Feedback.FRACTION | Feedback.GENERIC)
                && !phi.input(0).isConstant();
    }

    private static boolean isInteger(Node node) {
        return node.rep == Rep.INT || Folding.isIntegerConstant(node) || (node.isConstant() && node.isBool());
    }

    /** Returns false if the node has turned out to do nothing. */
    private boolean convertInputs(Node node) {
        switch (node.op) {
            case TO_INT, FLOOR, CEIL -> {
                if (isInteger(node.input(0))) {
                    node.replaceWith(convert(node.input(0), Rep.INT, node));
                    return false;
                }
                if (node.op != NodeKind.TO_INT || node.input(0).isConstant()) {
                    convertAll(node, Rep.DOUBLE);
                }
            }
            case CHECK_BOOL -> {
                if (node.input(0).isBool() && isInteger(node.input(0))) {
                    node.replaceWith(node.input(0));
                    return false;
                }
                convertAll(node, Rep.VALUE);
            }
            case BOOL_NUMBER -> convertAll(node, Rep.INT);
            case TO_DOUBLE -> {
                if (node.input(0).isConstant() || node.input(0).rep == Rep.DOUBLE) {
                    node.replaceWith(convert(node.input(0), Rep.DOUBLE, node));
                    return false;
                }
            }
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO, NEGATE, ABS, SQRT, STEP -> convertAll(node, node.rep);
            case BIT_AND, BIT_OR, BIT_XOR, SHIFT_LEFT, SHIFT_RIGHT -> {
                for (int i = 0; i < 2; i++) {
                    Node input = node.input(i);
                    node.setInput(
                            i,
                            isInteger(input)
                                    ? convert(input, Rep.INT, node)
                                    : add(NodeKind.TRUNCATE, Rep.INT, convert(input, Rep.DOUBLE, node), node));
                }
            }
            case COMPARE, GUARD, BRANCH -> {
                if (node.numeric) {
                    convertAll(node, isInteger(node.input(0)) && isInteger(node.input(1)) ? Rep.INT : Rep.DOUBLE);
                } else if (node.input(0).rep == Rep.VALUE || node.input(1).rep == Rep.VALUE) {
                    convertAll(node, Rep.VALUE);
                }
            }
            case LOAD -> {}
            case STORE, REPLACE ->
                node.setInput(
                        2,
                        node.width == Long.BYTES
                                ? storable(node.input(2), node)
                                : convert(node.input(2), Rep.INT, node));
            case SWAP_NUMBER -> {
                node.setInput(2, convert(node.input(2), Rep.VALUE, node));
                node.setInput(3, convert(node.input(3), Rep.VALUE, node));
            }
            case ALLOCATE, CALL, RUNTIME, DISPATCH -> {
                for (int i = 0; i < node.inputCount(); i++) {
                    node.setInput(i, storable(node.input(i), node));
                }
            }
            case GOTO -> {
                Block target = node.block.successors.getFirst();
                int way = node.block.way;
                for (Node phi : target.phis) {
                    phi.setInput(way, convert(phi.input(way), phi.rep, node));
                }
            }
            default -> convertAll(node, Rep.VALUE);
        }
        return true;
    }

    /** A double has a value's bits, so it can be stored as it is. */
    private Node storable(Node input, Node user) {
        return input.rep == Rep.INT
                ? convert(input, input.isConstant() || input.isBool() ? Rep.VALUE : Rep.DOUBLE, user)
                : input;
    }

    private void convertAll(Node node, Rep rep) {
        for (int i = 0; i < node.inputCount(); i++) {
            node.setInput(i, convert(node.input(i), rep, node));
        }
    }

    private Node convert(Node input, Rep rep, Node user) {
        if (input.rep == rep || input.rep == Rep.RAW || input.rep == Rep.NONE) {
            return input;
        }
        if (input.isBool() && rep == Rep.VALUE) {
            Node box = add(NodeKind.BOX, rep, input, user);
            box.types = Types.BOOL;
            return box;
        }
        if (input.isConstant() && (rep != Rep.INT || isInteger(input))) {
            double number = Folding.number(input);
            return graph.constant(rep, rep == Rep.INT ? (long) number : Value.of(number));
        }
        if (rep == Rep.DOUBLE) {
            return add(NodeKind.TO_DOUBLE, rep, input, user);
        }
        if (rep == Rep.VALUE) {
            return add(NodeKind.BOX, rep, convert(input, Rep.DOUBLE, user), user);
        }
        Node integer = add(NodeKind.TO_INT, rep, input, user);
        integer.immediate = user.op == NodeKind.GOTO || (user.immediate & Feedback.WIDE) != 0 ? 1 : 0;
        integer.snapshot = Objects.requireNonNull(user.snapshot);
        integer.origin = user.origin;
        integer.blame = Feedback.FRACTION;
        return integer;
    }

    private Node add(NodeKind op, Rep rep, Node input, Node user) {
        Node conversion = graph.node(op, rep, user.block, input);
        conversion.types = Types.NUMBER;
        user.block.nodes.add(conversion);
        return conversion;
    }
}
