package org.eigenscript.vm.runtime;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.values.Value;

/**
 * The values that Java owns, each under a {@link RootKind} and a key. A VM has one table, and each thread one for the rows
 * that live no longer than it does. A holder may keep a borrowed copy of a value for as long as it is here.
 */
public final class RootTable {
    /** The key of a row that has one value. */
    public static final Object ONLY = "";

    /** Receives borrowed values. */
    public interface Visitor {
        void visit(RootKind root, Object key, long value);
    }

    private final Map<RootKind, Map<Object, Long>> rows = new EnumMap<>(RootKind.class);

    /** Stores an owned value, releases any that had its key, and returns the value borrowed. */
    public long put(Heap heap, RootKind root, Object key, long value) {
        if (root.life != RootKind.Life.THREAD) {
            heap.shareIfThreaded(value);
        }
        Long replaced;
        synchronized (this) {
            replaced = row(root).put(key, value);
        }
        heap.release(replaced == null ? Value.NULL : replaced);
        return value;
    }

    /** Stores an owned value, or releases it if its key has one. Returns whichever stays, borrowed. */
    public long putIfAbsent(Heap heap, RootKind root, Object key, long value) {
        if (root.life != RootKind.Life.THREAD) {
            heap.shareIfThreaded(value);
        }
        Long earlier;
        synchronized (this) {
            earlier = row(root).putIfAbsent(key, value);
        }
        heap.release(earlier == null ? Value.NULL : value);
        return earlier == null ? value : earlier;
    }

    /** Borrowed, or {@link Value#UNBOUND}. */
    public synchronized long find(RootKind root, Object key) {
        return row(root).getOrDefault(key, Value.UNBOUND);
    }

    /** A copy of a row, whose values are borrowed. */
    public synchronized Map<Object, Long> values(RootKind root) {
        return new LinkedHashMap<>(row(root));
    }

    /** Takes a value out, and returns it owned; null if there is none. */
    public synchronized long take(RootKind root, Object key) {
        Long value = row(root).remove(key);
        return value == null ? Value.NULL : value;
    }

    public void release(Heap heap, RootKind root, Object key) {
        heap.release(take(root, key));
    }

    private Map<Object, Long> row(RootKind root) {
        Map<Object, Long> row = rows.get(root);
        if (row == null) {
            row = new LinkedHashMap<>();
            rows.put(root, row);
        }
        return row;
    }

    public synchronized void forEach(Visitor visitor) {
        for (Map.Entry<RootKind, Map<Object, Long>> row : rows.entrySet()) {
            for (Map.Entry<Object, Long> held : row.getValue().entrySet()) {
                visitor.visit(row.getKey(), held.getKey(), held.getValue());
            }
        }
    }

    /** Gets a VM's table ready for a second thread. */
    void share(Heap heap) {
        forEach((_, _, value) -> heap.share(value));
    }

    /** Releases every value whose life has ended: those of the given length, and any shorter. */
    synchronized void releaseAll(Heap heap, RootKind.Life ended) {
        for (Map.Entry<RootKind, Map<Object, Long>> row : rows.entrySet()) {
            if (row.getKey().life.compareTo(ended) <= 0) {
                for (long value : row.getValue().values()) {
                    heap.release(value);
                }
                row.getValue().clear();
            }
        }
    }
}
