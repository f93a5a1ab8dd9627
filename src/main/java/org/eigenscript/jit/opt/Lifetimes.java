package org.eigenscript.jit.opt;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.jit.ir.Block;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.LiveSets;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Rep;

/**
 * Which heap values the code owns, and where each is needed.
 *
 * <p>New objects, results of calls and merges of those are owned. Constants and parameters are kept alive by others. A
 * value read from an object is borrowed, and keeps that object needed, unless something may overwrite its slot while it
 * is in use; then it is owned too.
 */
final class Lifetimes {
    private static final int[] NOTHING = {};

    final Node[] nodes;
    final boolean[] owned;

    private final Graph graph;
    private final boolean[] borrowed;

    /** For each node, the values that it needs, with all that keeps those alive. */
    private final int[][] needs;

    private final NodeSet scratch;
    private final List<Node> uses = new ArrayList<>();
    private int[][] liveIn;

    Lifetimes(Graph graph) {
        this.graph = graph;
        nodes = new Node[graph.nodeCount()];
        owned = new boolean[nodes.length];
        borrowed = new boolean[nodes.length];
        needs = new int[nodes.length][];
        scratch = new NodeSet(nodes.length);
        classify();
        liveIn = solve();
        if (ownEndangeredLoads()) {
            liveIn = solve();
        }
    }

    private void classify() {
        List<Node> phis = new ArrayList<>();
        for (Block block : graph.blocks) {
            phis.addAll(block.phis);
            for (Node node : block.nodes) {
                nodes[node.id] = node;
                if (node.mayBeHeap() && node.op != NodeKind.PARAMETER) {
                    (node.op == NodeKind.LOAD ? borrowed : owned)[node.id] = true;
                }
            }
        }
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Node phi : phis) {
                nodes[phi.id] = phi;
                for (int i = 0; i < phi.inputCount() && !owned[phi.id]; i++) {
                    if (owned[phi.input(i).id] || borrowed[phi.input(i).id]) {
                        owned[phi.id] = true;
                        changed = true;
                    }
                }
            }
        }
    }

    private int[][] solve() {
        LiveSets sets = new LiveSets(nodes.length);
        for (Block block : graph.blocks) {
            for (Node phi : block.phis) {
                sets.define(phi.id, block.index);
            }
            for (Node node : block.nodes) {
                sets.define(node.id, block.index);
                // Owning a load takes away only the needs that led through it, so a node with none still has none.
                needs[node.id] = needs[node.id] != null && needs[node.id].length == 0 ? NOTHING : findNeeds(node);
                for (int id : needs[node.id]) {
                    sets.use(id, block.index);
                }
            }
        }
        return sets.solve(graph.blocks);
    }

    private int[] findNeeds(Node node) {
        uses.clear();
        node.collectUses(uses);
        if (node.op == NodeKind.GOTO) {
            for (Node phi : node.block.successors.getFirst().phis) {
                uses.add(phi.input(node.block.way));
            }
        }
        scratch.clear();
        for (int i = 0; i < uses.size(); i++) {
            Node use = uses.get(i);
            while (borrowed[use.id] ? scratch.add(use.id) : isAddress(use)) {
                use = use.input(0);
            }
            if (owned[use.id]) {
                scratch.add(use.id);
            }
        }
        return scratch.size() == 0 ? NOTHING : scratch.toArray();
    }

    private static boolean isAddress(Node node) {
        return node.rep == Rep.RAW && (node.op == NodeKind.UNTAG || node.op == NodeKind.LOAD);
    }

    private boolean ownEndangeredLoads() {
        NodeSet live = scratch;
        NodeSet endangered = new NodeSet(nodes.length);
        for (Block block : graph.blocks) {
            liveOut(block, live);
            for (int i = block.nodes.size() - 1; i >= 0; i--) {
                Node node = block.nodes.get(i);
                live.remove(node.id);
                // A replacement is done with its inputs before it releases anything; a call uses them throughout.
                if (node.op == NodeKind.REPLACE) {
                    endanger(live, node.writes, endangered);
                }
                for (int id : needs[node.id]) {
                    live.add(id);
                }
                if (node.snapshot != null) {
                    endanger(live, node.writes, endangered);
                }
            }
        }
        for (int id : endangered.toArray()) {
            borrowed[id] = false;
            owned[id] = true;
        }
        return endangered.size() > 0;
    }

    private void endanger(NodeSet live, long writes, NodeSet endangered) {
        for (int i = 0; writes != 0 && i < live.size(); i++) {
            if (borrowed[live.get(i)] && (nodes[live.get(i)].reads & writes) != 0) {
                endangered.add(live.get(i));
            }
        }
    }

    /** Whether a value is needed at the start of a block, other than by its phis. */
    boolean isLiveIn(Block block, int id) {
        return LiveSets.contains(liveIn[block.index], id);
    }

    /** Makes a set hold the values needed after a block, apart from those that only its successor's phis take. */
    void liveOut(Block block, NodeSet live) {
        live.clear();
        for (Block successor : block.successors) {
            for (int id : liveIn[successor.index]) {
                live.add(id);
            }
        }
    }

    int[] needs(Node node) {
        return needs[node.id];
    }
}
