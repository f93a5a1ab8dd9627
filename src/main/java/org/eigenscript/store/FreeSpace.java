package org.eigenscript.store;

import java.util.Arrays;

/** The free bytes of a row of pages, in a tree of maxima that finds the first page with room in logarithmic time. */
final class FreeSpace {
    /** Node 1 is the root, the children of node n are 2n and 2n + 1, and the second half holds the leaves. */
    private int[] tree = new int[2];

    void set(int index, int room) {
        while (index >= leaves()) {
            grow();
        }
        int node = leaves() + index;
        tree[node] = room;
        for (node /= 2; node > 0; node /= 2) {
            refresh(node);
        }
    }

    /** The lowest index with at least this much room, or -1. */
    int firstWith(int room) {
        if (tree[1] < room) {
            return -1;
        }
        int node = 1;
        while (node < leaves()) {
            node = tree[2 * node] >= room ? 2 * node : 2 * node + 1;
        }
        return node - leaves();
    }

    private int leaves() {
        return tree.length / 2;
    }

    private void refresh(int node) {
        tree[node] = Math.max(tree[2 * node], tree[2 * node + 1]);
    }

    private void grow() {
        int leaves = leaves();
        tree = Arrays.copyOf(tree, 2 * tree.length);
        System.arraycopy(tree, leaves, tree, 2 * leaves, leaves);
        for (int node = leaves() - 1; node > 0; node--) {
            refresh(node);
        }
    }
}
