package org.eigenscript.heap;

import org.eigenscript.heap.values.Value;

/** Makes an object of each kind that owns one given value. Values are owned, and so are the results. */
public final class Specimens {
    private final Heap heap;

    public Specimens(Heap heap) {
        this.heap = heap;
    }

    /** Stores a value in the field of a row. */
    public long with(long owner, Edge row, long value) {
        heap.store(owner, Value.address(owner) + row.offset(), value);
        return owner;
    }

    long list(long value) {
        long list = Lists.create(heap, 1);
        Lists.add(heap, list, value);
        return list;
    }

    public long dict(long value) {
        long dict = Dicts.create(heap);
        Dicts.putField(heap, dict, "field", value);
        return dict;
    }

    public long function() {
        return Functions.create(heap, Value.NULL, Value.NULL);
    }

    public long scope(long value) {
        long scope = Scopes.create(heap, Value.NULL, 2);
        Scopes.set(heap, scope, 1, value);
        return scope;
    }

    public long cell(long value) {
        long cell = Cells.create(heap, Value.NULL, Value.NULL);
        Cells.set(heap, cell, value);
        return cell;
    }

    public long namespace(long value) {
        long namespace = Namespaces.create(heap, Value.NULL);
        long name = Strings.intern(heap, "variable");
        Cells.set(heap, Namespaces.cell(heap, namespace, name), value);
        heap.release(name);
        return namespace;
    }

    public long trajectory(long value) {
        long trajectory = Trajectories.create(heap);
        Trajectories.setCurrent(heap, trajectory, value);
        return trajectory;
    }

    public long chunk(long constant) {
        Space.Peer peer = new Space.Peer() {
            @Override
            public long bytes() {
                return 0;
            }

            @Override
            public void dispose() {}
        };
        return ChunkObjects.create(heap, peer, 0, list(constant));
    }
}
