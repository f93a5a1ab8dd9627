package org.eigenscript.jit.handlers;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Magnitude;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Signature;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Block;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.HandlerShape;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.opt.Optimizer;
import org.eigenscript.jit.translate.GraphBuilder;
import org.jspecify.annotations.Nullable;

/** A chunk that holds just the instruction of a case, with the feedback that the case supposes. A handler is its translation. */
final class Specimen {
    private final Case supposed;
    private final Op op;
    private final List<HandlerShape.Mode> operandModes;

    /** For each word of the instruction. */
    private final List<HandlerShape.Mode> modes = new ArrayList<>();

    private final int[] words;

    /** @param operandModes how each value operand is named */
    Specimen(Case supposed, List<HandlerShape.Mode> operandModes) {
        this.supposed = supposed;
        this.operandModes = operandModes;
        op = supposed.op;
        words = new int[op.lengthWith(supposed.count())];
    }

    /** The types that a case expects in each word of its instruction. */
    static int[] types(Case supposed) {
        Op op = supposed.op;
        int[] types = new int[op.lengthWith(supposed.count())];
        for (int word = 1, operand = 0; word < types.length; word++) {
            types[word] = isOperand(op, word)
                    ? supposed.operands[operand++]
                    : op.letter(word) == 'D' ? supposed.result : Types.ANY;
        }
        return types;
    }

    static boolean isOperand(Op op, int word) {
        return op.isValue(word) || op.letter(word) == 'U';
    }

    /** The optimised graph, or null if the translation leaves the whole instruction to Java. */
    @Nullable
    Graph translate(Heap heap, boolean threaded) {
        Chunk chunk = build(heap);
        Graph graph = GraphBuilder.buildHandler(
                threaded,
                chunk,
                new HandlerShape(
                        modes, supposed.intrinsic, supposed.cache, supposed.trustsNumbers, supposed.resultWidth));
        heap.release(chunk.value);
        for (Node node : graph.blocks.getFirst().nodes) {
            if (node.op == NodeKind.EXIT || (node.op == NodeKind.RUNTIME && node.shortcut == null)) {
                return null;
            }
        }
        Optimizer.run(graph);
        for (Block block : graph.blocks) {
            dropChecksOfIntegers(graph, block);
        }
        for (Node node : graph.blocks.getFirst().nodes) {
            // Every path passes this check before it lets go of the operand, which so needs no test for being an
            // object.
            if (node.op == NodeKind.UNTAG && node.snapshot != null && node.input(0).op == NodeKind.INCOMING) {
                node.input(0).types = Types.of(Kind.ofCode((int) node.immediate));
            }
        }
        return graph;
    }

    /** What passes for an integer is a number, and is neither too large nor a NaN. In a handler no later code relies on the checks. */
    private void dropChecksOfIntegers(Graph graph, Block block) {
        for (Node node : List.copyOf(block.nodes)) {
            Node input = node.op == NodeKind.TO_INT ? node.input(0) : node;
            if (input != node && supposed.resultWidth != Feedback.FRACTION) {
                input.limit = 0;
            } else if (input != node
                    && input.op == NodeKind.CHECK_NUMBER
                    && input.block == block
                    && isOnlyInput(graph, input, node)) {
                node.setInput(0, input.input(0));
                block.nodes.remove(input);
            }
        }
    }

    /** A handler's snapshots are never read, so those do not count. */
    private static boolean isOnlyInput(Graph graph, Node value, Node user) {
        for (Block block : graph.blocks) {
            for (Node node :
                    Stream.concat(block.phis.stream(), block.nodes.stream()).toList()) {
                for (int i = 0; i < node.inputCount(); i++) {
                    if (node != user && node.input(i) == value) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    /** What the handler borrows is a parameter, and what it owns is any other register. */
    private Chunk build(Heap heap) {
        int arity = supposed.operands.length;
        try (ChunkBuilder code = new ChunkBuilder(heap, new Signature(op.name(), arity, arity), null, Value.NULL)) {
            int end = words.length + (supposed.jump == null ? 0 : supposed.jump.lengthWith(0));
            modes.add(HandlerShape.Mode.CONSTANT);
            for (int word = 1, operand = 0; word < words.length; word++) {
                HandlerShape.Mode mode = isOperand(op, word) ? operandModes.get(operand++) : HandlerShape.Mode.CONSTANT;
                modes.add(mode);
                words[word] = switch (op.letter(word)) {
                    case 'D', 'U' -> code.newRegister();
                    case 'S' -> code.newSite();
                    case 'J' -> supposed.isBackward ? 0 : end + 1;
                    case 'I' -> word == op.find('*') ? supposed.count() : supposed.immediate;
                    default ->
                        mode == HandlerShape.Mode.CONSUMED
                                ? Operand.consumed(code.newRegister())
                                : Operand.register(operand - 1);
                };
            }
            code.emit(op, Arrays.copyOfRange(words, 1, words.length));
            if (supposed.jump != null) {
                code.emit(supposed.jump, Operand.consumed(words[1]), end + 1);
            }
            return withFeedback(code.build());
        }
    }

    private Chunk withFeedback(Chunk chunk) {
        int[] seen = chunk.feedback.seen;
        int ran = Feedback.RAN | Feedback.JUMPED | Feedback.FELL_THROUGH;
        System.arraycopy(types(supposed), 0, seen, 0, words.length);
        seen[0] = supposed.assumed | ran;
        if (supposed.jump != null) {
            seen[words.length] = ran;
            seen[words.length + 1] = Types.BOOL;
        }
        chunk.feedback.magnitude = Magnitude.ANY;
        return chunk;
    }
}
