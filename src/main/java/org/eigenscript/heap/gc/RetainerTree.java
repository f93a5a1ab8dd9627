package org.eigenscript.heap.gc;

import org.eigenscript.heap.Edge;
import org.eigenscript.heap.EdgeTable;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Space;
import org.eigenscript.heap.memory.LongList;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.memory.WorkList;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Value;

/**
 * For every object that some roots reach, the shortest chain of owners that leads to it. It is derived from the edge
 * table, and valid only until the heap next changes. No other thread may be running.
 */
public final class RetainerTree {
    /** A slot of an object: its row, and its place in that row's run. */
    public record Link(Edge edge, int index) {}

    public static final int NO_PARENT = -1;

    private final EdgeTable edges;
    private final LongList values = new LongList();
    private final LongList parents = new LongList();
    private final WorkList children = new WorkList();
    private int explored;

    public RetainerTree(Space space) {
        edges = space.edges;
    }

    /** Adds a root, and returns its node, or {@link #NO_PARENT} if it is no object or has a node already. */
    public int addRoot(long value) {
        return visit(value, NO_PARENT) ? values.size() - 1 : NO_PARENT;
    }

    private boolean visit(long value, int parent) {
        if (!Value.isHeap(value) || Header.mark(value) != Header.UNSEEN) {
            return false;
        }
        Header.setMark(value, Header.SEEN);
        values.add(value);
        parents.add(parent);
        return true;
    }

    /** Adds all that the roots so far reach. Roots that are added later get only what is left. */
    public void explore() {
        for (; explored < values.size(); explored++) {
            edges.walk(values.get(explored), Value.FIRST_HEAP, children);
            for (int i = 0; i < children.size(); i++) {
                visit(children.get(i), explored);
            }
            children.clear();
        }
    }

    /** Must be called before the heap is used again. The tree can still be read. */
    public void finish() {
        children.free();
        for (int node = 0; node < values.size(); node++) {
            Header.setMark(values.get(node), Header.UNSEEN);
        }
    }

    /** Nodes are numbered from zero, each after its parent. */
    public int size() {
        return values.size();
    }

    /** Borrowed. */
    public long value(int node) {
        return values.get(node);
    }

    public int parent(int node) {
        return (int) parents.get(node);
    }

    /** Where a node's parent holds it. */
    public Link link(int node) {
        long owner = value(parent(node));
        for (Edge edge : edges.rows(owner)) {
            long start = edge.start(Value.address(owner));
            for (int index = 0; index < edge.length(Value.address(owner)); index++) {
                if (Memory.getLong(start + (long) index * Long.BYTES) == value(node)) {
                    return new Link(edge, index);
                }
            }
        }
        throw new IllegalStateException("the heap has changed");
    }

    /** The bytes of a node's own block and storage. */
    public long ownBytes(int node) {
        long object = Value.address(value(node));
        long bytes = Heap.blockBytes(object);
        for (Edge edge : edges.rows(value(node))) {
            if (edge.place() == Edge.Place.STORAGE && edge.start(object) != object + edge.tailOffset()) {
                bytes += Heap.blockBytes(edge.start(object) - Header.SIZE);
            }
        }
        return bytes;
    }
}
