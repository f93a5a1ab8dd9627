package org.eigenscript.jit.opt;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.jit.ir.Block;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.Node;

/** Moves what a loop computes on every pass, but does not change, to just before the loop. Guards move too. */
final class Hoisting {
    private Hoisting() {}

    static void run(Graph graph) {
        // Inner loops come later, and what leaves one may then leave the loop around it.
        for (Block head : graph.blocks.reversed()) {
            if (head.isLoopHead()) {
                hoist(graph, head);
            }
        }
    }

    private static void hoist(Graph graph, Block head) {
        long writes = graph.writesIn(head);
        Block entry = head.predecessors.getFirst();
        for (Block block : graph.blocks.subList(head.index, head.loopEnd + 1)) {
            if (!runsOnEveryPass(block, head)) {
                continue;
            }
            List<Node> kept = new ArrayList<>();
            for (Node node : block.nodes) {
                if (!isInvariant(node, head, writes)) {
                    kept.add(node);
                    continue;
                }
                if (node.snapshot != null) {
                    node.snapshot = entry.terminator().snapshot;
                    node.blame = Feedback.NO_HOISTING;
                }
                entry.insertLast(node);
            }
            block.nodes = kept;
        }
    }

    private static boolean runsOnEveryPass(Block block, Block head) {
        for (Block latch : head.predecessors.subList(1, head.predecessors.size())) {
            if (!block.dominates(latch)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isInvariant(Node node, Block head, long writes) {
        if (!node.op.isPure() || node.pinned || (node.reads & writes) != 0) {
            return false;
        }
        if (node.snapshot != null && (node.origin == null || node.origin.has(Feedback.NO_HOISTING))) {
            return false;
        }
        for (int i = 0; i < node.inputCount(); i++) {
            if (node.input(i).block.index >= head.index) {
                return false;
            }
        }
        return true;
    }
}
