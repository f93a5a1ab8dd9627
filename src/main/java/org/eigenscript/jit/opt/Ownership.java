package org.eigenscript.jit.opt;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.eigenscript.jit.ir.Block;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Rep;

/**
 * Places every retain and release. An owned value is released after its last use, unless that use takes its reference
 * over; any other use that takes a reference gets a new one.
 */
final class Ownership {
    private final Graph graph;
    private final Lifetimes lifetimes;

    /** The owned values that are needed at the point reached, going backwards; and those that are needed there last. */
    private final NodeSet held;

    private final NodeSet dying;
    private final List<Node> taken = new ArrayList<>();

    private Ownership(Graph graph) {
        this.graph = graph;
        lifetimes = new Lifetimes(graph);
        held = new NodeSet(graph.nodeCount());
        dying = new NodeSet(graph.nodeCount());
    }

    static void run(Graph graph) {
        Ownership pass = new Ownership(graph);
        for (int index = graph.blocks.size() - 1; index >= 0; index--) {
            pass.place(graph.blocks.get(index));
        }
    }

    private void place(Block block) {
        lifetimes.liveOut(block, held);
        for (int i = held.size() - 1; i >= 0; i--) {
            if (!lifetimes.owned[held.get(i)]) {
                held.remove(held.get(i));
            }
        }
        List<Node> reversed = new ArrayList<>();
        for (int i = block.nodes.size() - 1; i >= 0; i--) {
            Node node = block.nodes.get(i);
            boolean isUsed = held.remove(node.id);
            dying.clear();
            for (int id : lifetimes.needs(node)) {
                if (lifetimes.owned[id] && held.add(id)) {
                    dying.add(id);
                }
            }
            if (node.op == NodeKind.BRANCH || node.op == NodeKind.SWITCH) {
                releaseOnEdges(block);
                reversed.add(node);
            } else {
                placeAround(node, isUsed, reversed);
            }
        }
        Collections.reverse(reversed);
        block.nodes = reversed;
    }

    /** The successors have been done already, and have no other predecessor. */
    private void releaseOnEdges(Block block) {
        for (Block successor : block.successors) {
            for (int i = 0; i < held.size(); i++) {
                if (!lifetimes.isLiveIn(successor, held.get(i))) {
                    successor.nodes.addFirst(release(held.get(i), successor));
                }
            }
        }
    }

    private void placeAround(Node node, boolean isUsed, List<Node> reversed) {
        findTaken(node);
        int handedOver = -1;
        for (int i = taken.size() - 1; i >= 0; i--) {
            Node value = taken.get(i);
            if (!isAlsoRead(node, value) && dying.remove(value.id)) {
                handedOver = value.id;
                taken.remove(i);
            }
        }
        if (node.snapshot != null) {
            // Of the nodes that can leave, only APPEND takes a reference, and only one.
            node.owned = new Node[held.size() - (handedOver < 0 ? 0 : 1)];
            for (int i = 0, count = 0; i < held.size(); i++) {
                if (held.get(i) != handedOver) {
                    node.owned[count++] = lifetimes.nodes[held.get(i)];
                }
            }
        }
        if (node.op == NodeKind.CHECK_NUMBER || node.op == NodeKind.CHECK_BOOL || node.op == NodeKind.AS_NUMBER) {
            // Past the check it is a number or a bool, and there is nothing to release.
            dying.remove(node.input(0).id);
        }
        boolean endsBlock = node.op == NodeKind.GOTO || node.op == NodeKind.RETURN || node.op == NodeKind.DISPATCH;
        if (endsBlock) {
            reversed.add(node);
        }
        for (int i = 0; node.op != NodeKind.EXIT && i < dying.size(); i++) {
            reversed.add(release(dying.get(i), node.block));
        }
        if (!endsBlock) {
            boolean isLoad = node.op == NodeKind.LOAD;
            if (lifetimes.owned[node.id] && isUsed == isLoad) {
                reversed.add(graph.node(isLoad ? NodeKind.RETAIN : NodeKind.RELEASE, Rep.NONE, node.block, node));
            }
            reversed.add(node);
        }
        for (int i = 0; i < taken.size(); i++) {
            if (taken.get(i).mayBeHeap()) {
                reversed.add(graph.node(NodeKind.RETAIN, Rep.NONE, node.block, taken.get(i)));
            }
        }
    }

    /** A string that grows in place must not be one that its own node still reads. */
    private static boolean isAlsoRead(Node node, Node value) {
        if (node.op != NodeKind.APPEND) {
            return false;
        }
        List<Node> uses = new ArrayList<>();
        node.collectUses(uses);
        return uses.lastIndexOf(value) > 0;
    }

    /** Lists the inputs whose references a node takes over. */
    private void findTaken(Node node) {
        taken.clear();
        switch (node.op) {
            case STORE, REPLACE -> taken.add(node.input(2));
            case RETURN, APPEND -> taken.add(node.input(0));
            case ALLOCATE, DISPATCH -> node.collectUses(taken);
            case GOTO -> {
                for (Node phi : node.block.successors.getFirst().phis) {
                    if (lifetimes.owned[phi.id]) {
                        taken.add(phi.input(node.block.way));
                    }
                }
            }
            default -> {}
        }
    }

    private Node release(int id, Block block) {
        return graph.node(NodeKind.RELEASE, Rep.NONE, block, lifetimes.nodes[id]);
    }
}
