package org.eigenscript.jit.ir;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Magnitude;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.values.Value;
import org.jspecify.annotations.Nullable;

/** One function in SSA form. Blocks follow their dominators, and the blocks of a loop stand together. */
public final class Graph {
    /** In place of a loop's pc: the code starts at the function's entry. */
    public static final int FUNCTION_ENTRY = -1;

    /** The largest magnitude up to which every integer is a double. */
    public static final long MAX_EXACT = 1L << 53;

    public final Assumptions assumptions;
    public final Chunk root;
    public final int entryPc;

    /** What a check lets pass: the most that the function or one that it inlines has met, or that a large constant suggests. */
    public Magnitude magnitude = Magnitude.MODERATE;

    public final List<Block> blocks = new ArrayList<>();

    /** The cells whose values the code takes for granted, with those values. */
    public final Map<Long, Long> constantCells = new HashMap<>();

    /** The largest window of any chunk in it. */
    public int window;

    /** The deepest inlining. It counts towards the limit on frames even where the callee leaves no snapshot behind. */
    public int inlinedFrames;

    /** The instruction that is being translated, if any. */
    public @Nullable Origin position;

    /** Set if this is a handler of the interpreter. */
    public @Nullable HandlerShape handler;

    private final Block constantBlock = new Block();
    private final Map<Rep, Map<Long, Node>> constants = new EnumMap<>(Rep.class);
    private int nodeCount;

    public Graph(Assumptions assumptions, Chunk root, int entryPc) {
        this.assumptions = assumptions;
        this.root = root;
        this.entryPc = entryPc;
    }

    public int nodeCount() {
        return nodeCount;
    }

    /** A node that the caller adds to the block. */
    public Node node(NodeKind op, Rep rep, Block block, Node... inputs) {
        Node node = new Node(nodeCount++, op, rep, block, inputs);
        node.position = position;
        return node;
    }

    /** Constants are shared and stand in no block of the graph. */
    public Node constant(Rep rep, long bits) {
        Map<Long, Node> known = constants.get(rep);
        if (known == null) {
            known = new HashMap<>();
            constants.put(rep, known);
        }
        Node constant = known.get(bits);
        if (constant == null) {
            constant = node(NodeKind.CONSTANT, rep, constantBlock);
            constant.immediate = bits;
            if (rep == Rep.VALUE) {
                constant.types = Types.of(bits);

            } else {
                constant.min = bits;
                constant.max = bits;
            }
            known.put(bits, constant);
        }
        return constant;
    }

    public Node value(long value) {
        return constant(Rep.VALUE, value);
    }

    public Node word(long bits) {
        return constant(Rep.RAW, bits);
    }

    /** Must come before the passes. A constant that is larger still mostly stands for infinity, and is only compared. */
    public void expectNumbersLikeConstants() {
        for (Node constant : constants.getOrDefault(Rep.VALUE, Map.of()).values()) {
            if (constant.isNumber() && Magnitude.of(Value.number(constant.immediate)) == Magnitude.LARGE) {
                magnitude = magnitude.or(Magnitude.LARGE);
            }
        }
    }

    /** What stands for an input that is absent, or for a guard that cannot fail. */
    public Node none() {
        return constant(Rep.NONE, 0);
    }

    /** The parts of the heap that the blocks of a loop may write. */
    public long writesIn(Block head) {
        long writes = 0;
        for (int index = head.index; index <= head.loopEnd; index++) {
            for (Node node : blocks.get(index).nodes) {
                writes |= node.writes;
            }
        }
        return writes;
    }

    @Override
    public String toString() {
        return new GraphText(this).print();
    }
}
