package org.eigenscript.jit.translate;

import java.util.Objects;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Alias;
import org.eigenscript.jit.ir.Assumptions;
import org.eigenscript.jit.ir.Block;
import org.eigenscript.jit.ir.Folding;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.HandlerShape;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Rep;
import org.jspecify.annotations.Nullable;

/** Appends nodes to a graph. It knows blocks and memory, and leaves bytecode to {@link FrameBuilder}. */
public final class GraphBuilder {
    final Graph graph;
    final Alias alias = new Alias();

    /** Where nodes go; null after a jump. */
    @Nullable
    Block current;

    private GraphBuilder(Graph graph) {
        this.graph = graph;
    }

    /** Builds the graph of a chunk, from its entry or from the head of a loop. It may run beside the chunk's own thread. */
    public static Graph build(Assumptions assumptions, Chunk chunk, int entryPc) {
        GraphBuilder builder = new GraphBuilder(new Graph(assumptions, chunk, entryPc));
        builder.start(new Block());
        FrameBuilder.buildRoot(builder, chunk, entryPc);
        builder.graph.expectNumbersLikeConstants();
        return builder.graph;
    }

    /** Builds the graph of a handler of the interpreter, from a chunk that holds just its instruction. */
    public static Graph buildHandler(boolean threaded, Chunk chunk, HandlerShape shape) {
        GraphBuilder builder = new GraphBuilder(new Graph(Assumptions.ofHandlers(threaded), chunk, 0));
        builder.graph.handler = shape;
        builder.start(new Block());
        FrameBuilder.buildRoot(builder, chunk, 0);
        return builder.graph;
    }

    boolean isThreaded() {
        return graph.assumptions.threaded();
    }

    /** What a stop for a safepoint may change: with other threads about, anything. */
    long safepointWrites() {
        return isThreaded() ? Alias.ALL : 0;
    }

    void start(Block block) {
        block.index = graph.blocks.size();

        block.findDominator();
        graph.blocks.add(block);
        current = block;
    }

    /** A node for the current block; {@link #add} puts it there once it is filled in. */
    Node make(NodeKind op, Rep rep, Node... inputs) {
        return graph.node(op, rep, Objects.requireNonNull(current), inputs);
    }

    Node add(Node node) {
        Node folded = Folding.fold(graph, node);
        if (folded == node) {
            node.block.nodes.add(node);
        }
        return folded;
    }

    Node add(NodeKind op, Rep rep, Node... inputs) {
        return add(make(op, rep, inputs));
    }

    void end(Node terminator) {
        add(terminator);
        current = null;
    }

    Node jump(Block target) {
        Node jump = make(NodeKind.GOTO, Rep.NONE);
        link(jump.block, target);
        end(jump);
        return jump;
    }

    private static void link(Block from, Block to) {
        from.successors.add(to);
        from.way = to.predecessors.size();
        to.predecessors.add(from);
    }

    /** Goes on in the case that a test holds, if it can, and returns the block, not yet started, for the case that it does not. */
    @Nullable
    Block branch(Comparison test) {
        Node branch = test.make(this, NodeKind.BRANCH, Rep.NONE);
        Boolean outcome = Folding.decide(branch);
        if (Boolean.TRUE.equals(outcome)) {
            return null;
        }
        Block otherwise = new Block();
        if (outcome != null) {
            jump(otherwise);
            return otherwise;
        }
        Block then = new Block();
        link(branch.block, then);
        link(branch.block, otherwise);
        end(branch);
        start(then);
        return otherwise;
    }

    Node compare(Comparison test) {
        Node compare = test.make(this, NodeKind.COMPARE, Rep.INT);
        compare.types = Types.BOOL;
        return add(compare);
    }

    /** The address in a value that can only be of one kind. */
    Node address(Node value) {
        return value.isConstant() ? graph.word(Value.address(value.immediate)) : add(NodeKind.UNTAG, Rep.RAW, value);
    }

    /** A place in memory, with the guard that makes it safe to touch. */
    record Place(Node base, Node index, int offset, long alias, Node guard) {}

    Place field(Node base, int offset, long alias) {
        return new Place(base, graph.none(), offset, alias, graph.none());
    }

    Node load(Rep rep, int width, Place place) {
        Node load = make(NodeKind.LOAD, rep, place.base(), place.index(), place.guard());
        load.immediate = place.offset();
        load.width = width;
        load.reads = place.alias();
        // A guard that is a branch keeps the load where it is.
        load.pinned = place.guard().op == NodeKind.BRANCH;
        if (load.pinned) {
            load.setInput(2, graph.none());
        }
        if (rep == Rep.INT) {
            load.min = 0;
            load.max = width == 1 ? 0xFF : Integer.MAX_VALUE;
        }
        return add(load);
    }

    /** Stands in for the guard of a place that a branch has made safe. */
    Node byBranch() {
        return make(NodeKind.BRANCH, Rep.NONE);
    }

    Node loadWord(Node base, int offset, long alias) {
        return load(Rep.RAW, Long.BYTES, field(base, offset, alias));
    }

    Node loadCount(Node base, int offset, long alias) {
        return load(Rep.INT, Integer.BYTES, field(base, offset, alias));
    }

    Node loadValue(Place place) {
        return load(Rep.VALUE, Long.BYTES, place);
    }

    void store(NodeKind op, int width, Place place, Node... values) {
        Node[] inputs = new Node[2 + values.length];
        inputs[0] = place.base();
        inputs[1] = place.index();
        System.arraycopy(values, 0, inputs, 2, values.length);
        Node store = make(op, Rep.NONE, inputs);
        store.immediate = place.offset();
        store.width = width;
        store.writes = place.alias();
        add(store);
    }
}
