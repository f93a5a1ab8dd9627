package org.eigenscript.heap;

import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Kind;

/**
 * One row of the edge table: objects of a kind own the values in these slots. Every row describes a run of slots; a
 * single field is a run of one.
 */
public enum Edge {
    BUILDER_TEXT(Kind.TEXT_BUILDER, TextBuilders.TEXT),
    SHAPE_PARENT(Kind.SHAPE, Shapes.PARENT),
    SHAPE_KEYS(Kind.SHAPE, Shapes.KEYS, Shapes.COUNT, Place.STORAGE),
    LIST_ITEMS(Kind.LIST, Lists.ITEMS, Lists.COUNT, Place.STORAGE),
    DICT_SHAPE(Kind.DICT, Dicts.SHAPE),
    DICT_VALUES(Kind.DICT, Dicts.VALUES, Dicts.COUNT, Place.STORAGE),
    FUNCTION_SCOPE(Kind.FUNCTION, Functions.SCOPE),
    FUNCTION_CHUNK(Kind.FUNCTION, Functions.CHUNK),
    SCOPE_PARENT(Kind.SCOPE, Scopes.PARENT),
    SCOPE_VARIABLES(Kind.SCOPE, Scopes.SLOTS, Scopes.COUNT, Place.INLINE),
    NAMESPACE_PARENT(Kind.NAMESPACE, Namespaces.PARENT),
    NAMESPACE_CELLS(Kind.NAMESPACE, Namespaces.CELLS),
    CELL_PARENT(Kind.CELL, Cells.PARENT),
    CELL_VALUE(Kind.CELL, Cells.VALUE),
    CELL_TRAJECTORY(Kind.CELL, Cells.TRAJECTORY),
    CELL_NAME(Kind.CELL, Cells.NAME),
    CHUNK_CONSTANTS(Kind.CHUNK, ChunkObjects.CONSTANTS),
    CHUNK_CACHED(Kind.CHUNK, ChunkObjects.CACHED),
    TRAJECTORY_VALUE(Kind.TRAJECTORY, Trajectories.CURRENT),
    QUEUE_VALUES(Kind.QUEUE, Queues.VALUES, Queues.COUNT, Place.STORAGE);

    /** Where a row's slots lie. */
    public enum Place {
        /** One slot, at the offset. */
        FIELD,
        /** A counted run that starts at the offset. */
        INLINE,
        /**
         * A counted run whose address is at the offset. It is either the object's own tail, which starts right after
         * that field, or a {@link Kind#STORAGE} block that dies with the object.
         */
        STORAGE
    }

    private final Kind owner;
    private final int offset;
    private final int countOffset;
    private final Place place;

    Edge(Kind owner, int offset) {
        this(owner, offset, 0, Place.FIELD);
    }

    Edge(Kind owner, int offset, int countOffset, Place place) {
        this.owner = owner;
        this.offset = offset;
        this.countOffset = countOffset;
        this.place = place;
    }

    public Kind owner() {
        return owner;
    }

    public int offset() {
        return offset;
    }

    public int countOffset() {
        return countOffset;
    }

    public Place place() {
        return place;
    }

    /** Where a {@link Place#STORAGE} run lies while it still fits in the object. */
    public int tailOffset() {
        return offset + Long.BYTES;
    }

    /** The address of the row's first slot in the object at an address. */
    public long start(long object) {
        return place == Place.STORAGE ? Memory.getLong(object + offset) : object + offset;
    }

    public int length(long object) {
        return place == Place.FIELD ? 1 : Memory.getInt(object + countOffset);
    }
}
