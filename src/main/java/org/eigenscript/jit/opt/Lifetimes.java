package org.eigenscript.jit.opt;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.eigenscript.jit.ir.Block;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.Opcode;
import org.eigenscript.jit.ir.Rep;

/**
 * Which heap values the code owns, and where each is needed.
 *
 * <p>New objects, results of calls and merges of those are owned. Constants and parameters are kept alive by others. A
 * value read from an object is borrowed, and keeps that object needed, unless something may overwrite its slot while it
 * is in use; then it is owned too.
 */
final class Lifetimes {
    final Node[] nodes;
    final BitSet owned = new BitSet();

    private final Graph graph;
    private final BitSet borrowed = new BitSet();
    private final BitSet[] liveIn;
    private final List<Node> uses = new ArrayList<>();

    Lifetimes(Graph graph) {
        this.graph = graph;
        nodes = new Node[graph.nodeCount()];
        liveIn = new BitSet[graph.blocks.size()];
        classify();
        solve();
        if (ownEndangeredLoads()) {
            solve();
        }
    }

    private void classify() {
        List<Node> phis = new ArrayList<>();
        for (Block block : graph.blocks) {
            phis.addAll(block.phis);
            for (Node node : block.nodes) {
                nodes[node.id] = node;
                if (node.mayBeHeap() && node.op != Opcode.PARAMETER) {
                    (node.op == Opcode.LOAD ? borrowed : owned).set(node.id);
                }
            }
        }
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Node phi : phis) {
                nodes[phi.id] = phi;
                for (int i = 0; i < phi.inputCount() && !owned.get(phi.id); i++) {
                    if (owned.get(phi.input(i).id) || borrowed.get(phi.input(i).id)) {
                        owned.set(phi.id);
                        changed = true;
                    }
                }
            }
        }
    }

    private void solve() {
        for (int i = 0; i < liveIn.length; i++) {
            liveIn[i] = new BitSet();
        }
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Block block : graph.blocks.reversed()) {
                BitSet live = liveOut(block);
                for (Node node : block.nodes.reversed()) {
                    live.clear(node.id);
                    addUses(node, live);
                }
                for (Node phi : block.phis) {
                    live.clear(phi.id);
                }
                changed |= block.isLoopHead() && !live.equals(liveIn[block.index]);
                liveIn[block.index] = live;
            }
        }
    }

    private boolean ownEndangeredLoads() {
        BitSet endangered = new BitSet();
        for (Block block : graph.blocks) {
            BitSet live = liveOut(block);
            for (Node node : block.nodes.reversed()) {
                live.clear(node.id);
                // A replacement is done with its inputs before it releases anything; a call uses them throughout.
                if (node.op == Opcode.REPLACE) {
                    endanger(live, node.writes, endangered);
                }
                addUses(node, live);
                if (node.snapshot != null) {
                    endanger(live, node.writes, endangered);
                }
            }
        }
        borrowed.andNot(endangered);
        owned.or(endangered);
        return !endangered.isEmpty();
    }

    private void endanger(BitSet live, long writes, BitSet endangered) {
        for (int id = writes == 0 ? -1 : live.nextSetBit(0); id >= 0; id = live.nextSetBit(id + 1)) {
            if (borrowed.get(id) && (nodes[id].reads & writes) != 0) {
                endangered.set(id);
            }
        }
    }

    /** The values needed at the start of a block, its phis apart. */
    BitSet liveIn(Block block) {
        return liveIn[block.index];
    }

    /** A new set of the values needed after a block, apart from those that only its successor's phis take. */
    BitSet liveOut(Block block) {
        BitSet live = new BitSet();
        for (Block successor : block.successors) {
            live.or(liveIn[successor.index]);
        }
        return live;
    }

    /** Adds the values that a node needs, with all that keeps those alive. */
    void addUses(Node node, BitSet live) {
        uses.clear();
        node.collectUses(uses);
        if (node.op == Opcode.GOTO) {
            Block target = node.block.successors.getFirst();
            int way = target.phis.isEmpty() ? 0 : target.predecessors.indexOf(node.block);
            for (Node phi : target.phis) {
                uses.add(phi.input(way));
            }
        }
        for (int i = 0; i < uses.size(); i++) {
            Node use = uses.get(i);
            while (borrowed.get(use.id) || (use.rep == Rep.RAW && (use.op == Opcode.UNTAG || use.op == Opcode.LOAD))) {
                live.set(use.id, borrowed.get(use.id));
                use = use.input(0);
            }
            if (owned.get(use.id)) {
                live.set(use.id);
            }
        }
    }
}
