package org.eigenscript.jit.opt;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.eigenscript.jit.ir.Block;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;

/** Removes the nodes that have no effect, cannot fail, and feed nothing that does. */
final class DeadCode {
    private DeadCode() {}

    static void run(Graph graph) {
        List<Node> work = new ArrayList<>();
        for (Block block : graph.blocks) {
            if (block.terminator().op == NodeKind.GOTO) {
                // It was there for the checks that other passes put on the way into a loop.
                block.terminator().snapshot = null;
            }
            for (Node node : block.nodes) {
                if (node.op.hasEffect() || node.snapshot != null) {
                    work.add(node);
                }
            }
        }
        BitSet needed = new BitSet();
        while (!work.isEmpty()) {
            Node node = work.removeLast();
            if (!needed.get(node.id)) {
                needed.set(node.id);
                node.collectUses(work);
            }
        }
        for (Block block : graph.blocks) {
            keepOnly(block.phis, needed);
            keepOnly(block.nodes, needed);
        }
    }

    private static void keepOnly(List<Node> nodes, BitSet needed) {
        int kept = 0;
        for (int i = 0; i < nodes.size(); i++) {
            if (needed.get(nodes.get(i).id)) {
                nodes.set(kept++, nodes.get(i));
            }
        }
        nodes.subList(kept, nodes.size()).clear();
    }
}
