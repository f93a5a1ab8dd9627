package org.eigenscript.heap;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.memory.WorkList;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Edge} rows by kind: the one statement of which slots of an object own values.
 *
 * <p>A reference-counted heap goes through an object's children for several reasons, and each pass must agree with the
 * others. If the collector's walker sees a slot that the clearer misses, a cycle leaks; if the destructor frees one that
 * sharing missed, two threads corrupt a count. So no pass knows a layout. Each reads these rows, or is generated from them by {@code RowCode}.
 *
 * <pre>
 *                           +--&gt; walk     the collector, sharing between threads, the heap report
 *  Edge rows --&gt; EdgeTable -+--&gt; clear    the collector, to break a dead cycle
 *                           +--&gt; destroy  the destructor
 *
 *  A row is a run of slots, in one of three places:
 *
 *  FIELD     [ header | ... | slot | ... ]
 *  INLINE    [ header | ... | count | slot slot slot ... ]
 *  STORAGE   [ header | ... | count | address ]---&gt;[ header | slot slot slot ... ]
 *                                        `--- or the object's own tail, while the run is short
 * </pre>
 *
 * <p>A kind without rows must be declared a leaf, so a new kind cannot be forgotten.
 */
public final class EdgeTable {
    private final Edge[][] rows = new Edge[Kind.values().length][];

    private EdgeTable(@Nullable Edge withheld) {
        for (Kind kind : Kind.values()) {
            List<Edge> owned = new ArrayList<>();
            for (Edge edge : Edge.values()) {
                if (edge.owner() == kind) {
                    owned.add(edge);
                }
            }
            if (owned.isEmpty() != isLeaf(kind)) {
                throw new IllegalStateException(kind + " needs either rows in the edge table or a leaf declaration");
            }
            owned.remove(withheld);
            rows[kind.code()] = owned.toArray(new Edge[0]);
        }
    }

    public static EdgeTable complete() {
        return new EdgeTable(null);
    }

    /** A table that lacks one row, to show what that row is for. */
    static EdgeTable without(Edge withheld) {
        return new EdgeTable(withheld);
    }

    /** Whether objects of a kind own nothing. There is no default arm, so a new kind does not compile until it says. */
    public static boolean isLeaf(Kind kind) {
        return switch (kind) {
            case FREE, STORAGE, STRING, JSON_RAW, BUFFER -> true;
            case TEXT_BUILDER, SHAPE, LIST, DICT, FUNCTION, SCOPE, NAMESPACE, CELL, CHUNK, TRAJECTORY, QUEUE -> false;
        };
    }

    /** Whether a kind can have a Java object beside it, so that only Java can destroy it. */
    public static boolean hasPeer(Kind kind) {
        return kind == Kind.CHUNK || kind == Kind.QUEUE;
    }

    public List<Edge> rowsOf(Kind kind) {
        return List.of(rows[kind.code()]);
    }

    /** The rows of a heap value; the caller must not change the array. */
    public Edge[] rows(long value) {
        return rows[Value.tag(value) - Value.FIRST_TAG];
    }

    /** The walker: adds to a list each value that an object owns, of the kind of {@code least} or a later one. */
    public void walk(long value, long least, WorkList children) {
        long object = Value.address(value);
        for (Edge edge : rows(value)) {
            long slot = edge.start(object);
            for (int left = edge.length(object); left > 0; left--, slot += Long.BYTES) {
                long child = Memory.getLong(slot);
                if (child < 0 && child >= least) {
                    children.add(child);
                }
            }
        }
    }

    public int longestRun(long value) {
        int longest = 0;
        for (Edge edge : rows(value)) {
            longest = Math.max(longest, edge.length(Value.address(value)));
        }
        return longest;
    }

    /** The clearer: empties each slot of an object that holds a marked one, whose count has lost that reference already. */
    public void clear(long value) {
        long object = Value.address(value);
        for (Edge edge : rows(value)) {
            long slot = edge.start(object);
            for (int left = edge.length(object); left > 0; left--, slot += Long.BYTES) {
                long child = Memory.getLong(slot);
                if (Value.canCycle(child) && Header.mark(child) != Header.UNSEEN) {
                    Memory.putLong(slot, Value.NULL);
                }
            }
        }
    }
}
