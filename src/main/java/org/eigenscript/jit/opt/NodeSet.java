package org.eigenscript.jit.opt;

import java.util.Arrays;

/** A set of node ids whose every operation costs in proportion to its size at most, whatever the graph's. */
final class NodeSet {
    private final int[] members;
    private final int[] places;
    private int size;

    NodeSet(int nodeCount) {
        members = new int[nodeCount];
        places = new int[nodeCount];
    }

    int size() {
        return size;
    }

    int get(int index) {
        return members[index];
    }

    boolean contains(int id) {
        return places[id] < size && members[places[id]] == id;
    }

    /** Returns whether it is new. */
    boolean add(int id) {
        if (contains(id)) {
            return false;
        }
        places[id] = size;
        members[size++] = id;
        return true;
    }

    /** Returns whether it was there. */
    boolean remove(int id) {
        if (!contains(id)) {
            return false;
        }
        int last = members[--size];
        members[places[id]] = last;
        places[last] = places[id];
        return true;
    }

    void clear() {
        size = 0;
    }

    int[] toArray() {
        return Arrays.copyOf(members, size);
    }
}
