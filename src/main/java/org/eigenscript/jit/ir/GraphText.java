package org.eigenscript.jit.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.eigenscript.bytecode.Disassembler;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.frames.CallFrame;

/**
 * A graph as text, one line for each node.
 *
 * <pre>{@code
 * b1: loop from b0, b2                                  a block; phis take their inputs in this order
 *   v4: int 0..255 = bit_and v3, 255                    a name, what it holds, the operation and its inputs
 *   v5: double = multiply v2, v2 checked @15 {r0=v2}    a check, and the snapshot: a pc and the live registers
 *   v7: value = load [v6 + v4*8]                        an address
 *   branch v4 < 10 -> b2, b3                            the successors
 * }</pre>
 *
 * <p>A script value is a {@code value}, or its type if that is certain; the other words are the {@link Rep}s. Constants
 * stand in place. {@code (fraction)} is a {@link Feedback} flag of arithmetic, and {@code #4} another node's immediate. The
 * snapshot of an inlined frame follows its caller's, and {@code owns} lists what leaving through it releases.
 *
 * <p>A node keeps its name each time that one instance prints the graph, so two printings can be compared.
 */
public final class GraphText {
    private final Graph graph;
    private final Map<Node, String> names = new HashMap<>();

    public GraphText(Graph graph) {
        this.graph = graph;
    }

    /** The graph as it is now. */
    public String print() {
        // A phi names nodes that come later, so all get their names first.
        for (Block block : graph.blocks) {
            for (Node node : nodesOf(block)) {
                if (node.rep != Rep.NONE) {
                    name(node);
                }
            }
        }
        StringBuilder text = new StringBuilder();
        for (Block block : graph.blocks) {
            text.append(heading(block)).append('\n');
            for (Node node : nodesOf(block)) {
                text.append("  ").append(line(node)).append('\n');
            }
        }
        return text.toString();
    }

    private static List<Node> nodesOf(Block block) {
        List<Node> nodes = new ArrayList<>(block.phis);
        nodes.addAll(block.nodes);
        return nodes;
    }

    private String name(Node node) {
        return names.computeIfAbsent(node, _ -> "v" + names.size());
    }

    private static String heading(Block block) {
        return "b" + block.index + ":" + (block.isLoopHead() ? " loop" : "")
                + (block.predecessors.size() > 1 ? " from " + labels(block.predecessors) : "");
    }

    private static String labels(List<Block> blocks) {
        return String.join(", ", blocks.stream().map(block -> "b" + block.index).toList());
    }

    private String line(Node node) {
        List<String> parts = new ArrayList<>();
        if (node.rep != Rep.NONE) {
            parts.add(name(node) + ": " + holds(node) + " =");
        }
        parts.add(lowerCase(node.op));
        parts.add(operands(node));
        if (node.limit != 0) {
            parts.add("checked");
        }
        if (node.checksZero) {
            parts.add("zero-checked");
        }
        if (node == node.block.terminator() && !node.block.successors.isEmpty()) {
            parts.add("-> " + labels(node.block.successors));
        }
        if (node.snapshot != null) {
            parts.add(snapshot(node.snapshot));
        }
        if (node.owned.length > 0) {
            parts.add("owns " + list(List.of(node.owned)));
        }
        parts.removeIf(String::isEmpty);
        return String.join(" ", parts);
    }

    private static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static String holds(Node node) {
 if (node.isBool()) {
 return "bool";
 }
        if (node.rep == Rep.VALUE) {
            Kind kind = Types.soleKind(node.types);
            return node.isNumber() ? "number" : kind == null ? "value" : kind.label();
        }
        boolean isBounded = node.rep == Rep.INT && (node.min > -Graph.MAX_EXACT || node.max < Graph.MAX_EXACT);
        return lowerCase(node.rep) + (isBounded ? " " + bound(node.min) + ".." + bound(node.max) : "");
    }

    /** Every integer is exact, so a bound that says no more is left out. */
    private static String bound(long bound) {
        return bound > -Graph.MAX_EXACT && bound < Graph.MAX_EXACT ? Long.toString(bound) : "";
    }

    private String operands(Node node) {
        return switch (node.op) {
            case PARAMETER, INCOMING ->
                node.immediate == CallFrame.Field.FUNCTION.offset
                        ? "function"
                        : "r" + Operand.registerIndex((int) node.immediate);
            case COMPARE, GUARD, BRANCH ->
                operand(node.input(0)) + " " + node.condition.symbol() + " " + operand(node.input(1));
            case UNTAG ->
                operand(node.input(0)) + " as "
                        + Kind.ofCode((int) node.immediate).label();
            case LOAD -> address(node);
            case STORE, REPLACE, SWAP_NUMBER -> address(node) + ", " + inputs(node, 2);
            default -> (inputs(node, 0) + immediate(node)).strip();
        };
    }

    private static String immediate(Node node) {
        if (!node.op.isArithmetic()) {
            return node.immediate == 0 ? "" : " #" + node.immediate;
        }
        return ((node.immediate & Feedback.WIDE) == 0 ? "" : " (wide)")
                + ((node.immediate & Feedback.FRACTION) == 0 ? "" : " (fraction)")
                + ((node.immediate & Feedback.IRREGULAR) == 0 ? "" : " (irregular)");
    }

    private String address(Node access) {
        Node index = access.input(1);
        long offset = access.immediate + (index.isConstant() ? index.immediate * access.width : 0);
        return "[" + operand(access.input(0))
                + (index.isConstant() ? "" : " + " + operand(index) + "*" + access.width)
                + (offset == 0 ? "" : " + " + offset) + "]";
    }

    private String inputs(Node node, int first) {
        List<Node> inputs = new ArrayList<>();
        for (int i = first; i < node.inputCount(); i++) {
            inputs.add(node.input(i));
        }
        return list(inputs);
    }

    private String list(List<Node> nodes) {
        return String.join(", ", nodes.stream().map(this::operand).toList());
    }

    private String operand(Node node) {
        if (node.isVirtual) {
            return "new " + Objects.requireNonNull(node.template).kind().label() + "(" + inputs(node, 0) + ")";
        }
        if (!node.isConstant()) {
            return name(node);
        }
        if (node.is(Value.FIRST_HEAP)) {
            // It is a bound for comparisons, and points to no object.
            return "first_heap";
        }
        return switch (node.rep) {
            case VALUE, DOUBLE -> Disassembler.constant(graph.assumptions.vm().space(), node.immediate);
            case INT -> Long.toString(node.immediate);
            case RAW -> "0x" + Long.toHexString(node.immediate);
            case NONE -> "none";
        };
    }

    private String snapshot(Snapshot snapshot) {
        List<String> registers = new ArrayList<>();
        for (int i = 0; i < snapshot.registers.length; i++) {
            registers.add("r" + snapshot.registers[i] + "=" + operand(snapshot.values[i].current()));
        }
        String caller =
                snapshot.parent == null ? "" : snapshot(snapshot.parent) + " " + snapshot.chunk.signature.name();
        return caller + "@" + snapshot.pc + " {" + String.join(", ", registers) + "}";
    }
}
