package org.eigenscript.jit.opt;

import java.util.BitSet;
import java.util.Iterator;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Block;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;

/** Drops each {@link NodeKind#FORGET_LAST} that an earlier one has made needless, on every path. */
final class Forgetting {
    private Forgetting() {}

    static void run(Graph graph) {
        // A block is taken to end with nothing to forget, until it is shown not to.
        BitSet mayRemember = new BitSet();
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Block block : graph.blocks) {
                if (!mayRemember.get(block.index) && !walk(graph, block, mayRemember, false)) {
                    mayRemember.set(block.index);
                    changed = true;
                }
            }
        }
        for (Block block : graph.blocks) {
            walk(graph, block, mayRemember, true);
        }
    }

    /** Returns whether forgetting would change nothing at the block's end. */
    private static boolean walk(Graph graph, Block block, BitSet mayRemember, boolean drops) {
        boolean isForgotten = !block.predecessors.isEmpty();
        for (Block predecessor : block.predecessors) {
            isForgotten &= !mayRemember.get(predecessor.index);
        }
        for (Iterator<Node> nodes = block.nodes.iterator(); nodes.hasNext(); ) {
            Node node = nodes.next();
            if (node.op == NodeKind.FORGET_LAST) {
                boolean isCertain = (node.input(0).types & Types.NULL) == 0;
                boolean empties = node.immediate == Value.NULL;
                if (drops && empties && isForgotten) {
                    nodes.remove();
                } else if (drops && isCertain) {
                    // The value need not be boxed for this.
                    node.setInput(0, graph.value(Value.ZERO));
                }
                isForgotten = empties && (isForgotten || isCertain);
            } else if (node.op == NodeKind.CALL
                    || node.op == NodeKind.RUNTIME
                    || node.op == NodeKind.RECORD
                    || node.op == NodeKind.UNOBSERVE) {
                isForgotten = false;
            }
        }
        return isForgotten;
    }
}
