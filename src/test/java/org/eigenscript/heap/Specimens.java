package org.eigenscript.heap;

/** Makes an object of each kind that owns one given value. Values are owned, and so are the results. */
final class Specimens {
    private final Heap heap;

    Specimens(Heap heap) {
        this.heap = heap;
    }

    /** Stores a value in the field of a row. */
    long with(long owner, Edge row, long value) {
        heap.store(owner, Value.address(owner) + row.offset(), value);
        return owner;
    }

    long list(long value) {
        long list = Lists.create(heap, 1);
        Lists.add(heap, list, value);
        return list;
    }

    long dict(long value) {
        long dict = Dicts.create(heap);
        Dicts.putField(heap, dict, "field", value);
        return dict;
    }

    long function() {
        return Functions.create(heap, Value.NULL, Value.NULL);
    }

    long scope(long value) {
        long scope = Scopes.create(heap, Value.NULL, 2);
        Scopes.set(heap, scope, 1, value);
        return scope;
    }

    long cell(long value) {
        long cell = Cells.create(heap, Value.NULL, Value.NULL);
        Cells.set(heap, cell, value);
        return cell;
    }

    long namespace(long value) {
        long namespace = Namespaces.create(heap, Value.NULL);
        long name = Strings.intern(heap, "variable");
        Cells.set(heap, Namespaces.cell(heap, namespace, name), value);
        heap.release(name);
        return namespace;
    }

    long trajectory(long value) {
        long trajectory = Trajectories.create(heap);
        Trajectories.setCurrent(heap, trajectory, value);
        return trajectory;
    }

    long chunk(long constant) {
        Space.Peer peer = new Space.Peer() {
            @Override
            public long bytes() {
                return 0;
            }

            @Override
            public void dispose() {}
        };
        return Chunks.create(heap, peer, 0, list(constant));
    }
}
