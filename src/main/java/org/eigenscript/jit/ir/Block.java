package org.eigenscript.jit.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A straight run of nodes that ends in a jump. No edge leads from a block with two successors to one with two predecessors. */
public final class Block {
    public final List<Node> phis = new ArrayList<>();
    public final List<Block> predecessors = new ArrayList<>();
    public final List<Block> successors = new ArrayList<>();
    public List<Node> nodes = new ArrayList<>();

    /** Its place in the graph's order. */
    public int index = -1;

    /** For the head of a loop, the index of the loop's last block; otherwise -1. Its first predecessor is the way in. */
    public int loopEnd = -1;

    public int loopDepth;
    public @Nullable Block dominator;

    public boolean isLoopHead() {
        return loopEnd >= 0;
    }

    public Node terminator() {
        return nodes.getLast();
    }

    /** Adds a node just before the terminator. */
    public void insertLast(Node node) {
        node.block = this;
        nodes.add(nodes.size() - 1, node);
    }

    public boolean dominates(Block other) {
        Block block = other;
        while (block != null && block.index > index) {
            block = block.dominator;
        }
        return block == this;
    }
}
