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
 * Places every retain and release. An owned value is released after its last use, unless that use takes its reference
 * over; any other use that takes a reference gets a new one.
 */
final class Ownership {
    private final Graph graph;
    private final Lifetimes lifetimes;

    private Ownership(Graph graph) {
        this.graph = graph;
        lifetimes = new Lifetimes(graph);
    }

    static void run(Graph graph) {
        Ownership pass = new Ownership(graph);
        for (Block block : graph.blocks.reversed()) {
            pass.place(block);
        }
    }

    private void place(Block block) {
        List<Node> reversed = new ArrayList<>();
        BitSet live = lifetimes.liveOut(block);
        for (Node node : block.nodes.reversed()) {
            boolean isUsed = live.get(node.id);
            live.clear(node.id);
            BitSet dying = new BitSet();
            lifetimes.addUses(node, dying);
            BitSet before = (BitSet) live.clone();
            before.or(dying);
            dying.andNot(live);
            dying.and(lifetimes.owned);
            live = before;
            if (node.op == Opcode.BRANCH || node.op == Opcode.SWITCH) {
                releaseOnEdges(block, live);
                reversed.add(node);
            } else {
                placeAround(node, isUsed, dying, live, reversed);
            }
        }
        block.nodes = new ArrayList<>(reversed.reversed());
    }

    /** The successors have been done already, and have no other predecessor. */
    private void releaseOnEdges(Block block, BitSet live) {
        for (Block successor : block.successors) {
            BitSet unneeded = (BitSet) live.clone();
            unneeded.andNot(lifetimes.liveIn(successor));
            unneeded.and(lifetimes.owned);
            successor.nodes.addAll(0, releases(unneeded, successor));
        }
    }

    private void placeAround(Node node, boolean isUsed, BitSet dying, BitSet liveBefore, List<Node> reversed) {
        BitSet held = (BitSet) liveBefore.clone();
        held.and(lifetimes.owned);
        List<Node> retains = new ArrayList<>();
        for (Node taken : takenBy(node)) {
            if (dying.get(taken.id) && !isAlsoRead(node, taken)) {
                dying.clear(taken.id);
                held.clear(taken.id);
            } else if (taken.mayBeHeap()) {
                retains.add(graph.node(Opcode.RETAIN, Rep.NONE, node.block, taken));
            }
        }
        if (node.snapshot != null) {
            node.owned = new Node[held.cardinality()];
            for (int i = 0, id = held.nextSetBit(0); id >= 0; id = held.nextSetBit(id + 1)) {
                node.owned[i++] = lifetimes.nodes[id];
            }
        }
        if (node.op == Opcode.CHECK_NUMBER) {
            // Past the check it is a number, and there is nothing to release.
            dying.clear(node.input(0).id);
        }
        List<Node> releases = node.op == Opcode.EXIT ? List.of() : releases(dying, node.block);
        if (node.op == Opcode.GOTO || node.op == Opcode.RETURN) {
            reversed.add(node);
            reversed.addAll(releases);
        } else {
            reversed.addAll(releases);
            boolean isLoad = node.op == Opcode.LOAD;
            if (lifetimes.owned.get(node.id) && isUsed == isLoad) {
                reversed.add(graph.node(isLoad ? Opcode.RETAIN : Opcode.RELEASE, Rep.NONE, node.block, node));
            }
            reversed.add(node);
        }
        reversed.addAll(retains);
    }

    /** A string that grows in place must not be one that its own node still reads. */
    private static boolean isAlsoRead(Node node, Node taken) {
        if (node.op != Opcode.APPEND) {
            return false;
        }
        List<Node> uses = new ArrayList<>();
        node.collectUses(uses);
        return uses.lastIndexOf(taken) > 0;
    }

    /** The inputs whose references a node takes over. */
    private List<Node> takenBy(Node node) {
        List<Node> taken = new ArrayList<>();
        switch (node.op) {
            case STORE, REPLACE -> taken.add(node.input(2));
            case RETURN, APPEND -> taken.add(node.input(0));
            case ALLOCATE -> node.collectUses(taken);
            case GOTO -> {
                Block target = node.block.successors.getFirst();
                for (Node phi : target.phis) {
                    if (lifetimes.owned.get(phi.id)) {
                        taken.add(phi.input(target.predecessors.indexOf(node.block)));
                    }
                }
            }
            default -> {}
        }
        return taken;
    }

    private List<Node> releases(BitSet values, Block block) {
        List<Node> releases = new ArrayList<>();
        for (int id = values.nextSetBit(0); id >= 0; id = values.nextSetBit(id + 1)) {
            releases.add(graph.node(Opcode.RELEASE, Rep.NONE, block, lifetimes.nodes[id]));
        }
        return releases;
    }
}
