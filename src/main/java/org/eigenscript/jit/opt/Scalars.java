package org.eigenscript.jit.opt;

import java.util.List;
import org.eigenscript.jit.ir.Block;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;

/** Drops each new object that only snapshots still name. They hold its fields instead, and leaving makes it after all. */
final class Scalars {
    private Scalars() {}

    static void run(Graph graph) {
        // A frame may be rebuilt by another thread, which would allocate in the wrong pages.
        if (graph.assumptions.threaded()) {
            return;
        }
        boolean[] isInput = new boolean[graph.nodeCount()];
        for (Block block : graph.blocks) {
            markInputs(block.phis, isInput);
            markInputs(block.nodes, isInput);
        }
        for (Block block : graph.blocks) {
            for (int i = block.nodes.size() - 1; i >= 0; i--) {
                Node node = block.nodes.get(i);
                if (node.op == NodeKind.ALLOCATE && !isInput[node.id]) {
                    node.isVirtual = true;
                    block.nodes.remove(i);
                }
            }
        }
    }

    private static void markInputs(List<Node> nodes, boolean[] isInput) {
        for (Node node : nodes) {
            for (int i = 0; i < node.inputCount(); i++) {
                isInput[node.input(i).id] = true;
            }
        }
    }
}
