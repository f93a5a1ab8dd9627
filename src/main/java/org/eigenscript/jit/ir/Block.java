package org.eigenscript.jit.ir;

import java.util.ArrayList;
import java.util.List;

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

    /** If it has one successor, its place among that one's predecessors, and so among the inputs of its phis. */
    public int way;

    private Block dominator = this;

    /** A dominator further up, spaced so that any of them is reached in logarithmically many steps. */
    private Block farDominator = this;

    private int dominatorDepth;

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

    /** Finds the nearest dominator, once every predecessor but a loop's back edges is known. The entry is its own. */
    public void findDominator() {
        if (predecessors.isEmpty()) {
            return;
        }
        dominator = predecessors.getFirst();
        for (Block predecessor : predecessors) {
            while (!dominator.dominates(predecessor)) {
                dominator = dominator.dominator;
            }
        }
        dominatorDepth = dominator.dominatorDepth + 1;
        Block far = dominator.farDominator;
        boolean equalSpans =
                dominator.dominatorDepth - far.dominatorDepth == far.dominatorDepth - far.farDominator.dominatorDepth;
        farDominator = equalSpans ? far.farDominator : dominator;
    }

    public boolean dominates(Block other) {
        Block block = other;
        while (block.dominatorDepth > dominatorDepth) {
            block = block.farDominator.dominatorDepth >= dominatorDepth ? block.farDominator : block.dominator;
        }
        return block == this;
    }
}
