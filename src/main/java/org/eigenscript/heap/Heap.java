package org.eigenscript.heap;

/**
 * One thread's view of the script heap: allocation, reference counts, the write barrier and destruction.
 *
 * <p>Unless marked, a parameter is borrowed and a result is owned.
 */
public final class Heap implements AutoCloseable {
    /** What a checked heap fills freed blocks with: as a value, a pointer of no kind. */
    public static final int POISON = 0xFF;

    private final Space space;
    private final EdgeTable edges;
    private final long context;
    final Allocator allocator;
    private final CycleCollector collector;
    private final boolean checked;
    private long stackEnd = Long.MAX_VALUE;

    public Heap(Space space) {
        this.space = space;
        edges = space.edges;
        checked = space.options.checked();
        context = Memory.allocate(Context.SIZE);
        Memory.fill(context, Context.SIZE, 0);
        Memory.putLong(context + Context.STACK_LIMIT, stackEnd);
        Memory.putLong(context + Context.DOOMED, Value.NULL);
        Memory.putLong(context + Context.LAST_OBSERVED, Value.NULL);
        allocator = new Allocator(space, context);
        collector = new CycleCollector(space, allocator, context);
    }

    public Space space() { return space; }

    /** The address of this thread's {@link Context}. */
    public long context() { return context; }

    public CycleCollector collector() { return collector; }

    /**
     * A new object with one reference. The caller fills every field before it allocates again, because a large
     * allocation may collect before it gives up. A small one never collects and never meets the cap: it asks for a
     * safepoint.
     */
    public long allocate(Kind kind, long bytes) {
        if (bytes > SizeClasses.MAX_SMALL) {
            return allocateLarge(kind, bytes);
        }
        int sizeClass = SizeClasses.of((int) bytes);
        long list = context + Context.freeList(sizeClass);
        long block = Memory.getLong(list);
        if (block == 0) {
            block = refill(sizeClass);
        }
        Memory.putLong(list, Memory.getLong(block + Header.NEXT_FREE));
        Memory.putLong(block, Header.word(kind, sizeClass));
        return block;
    }

    /** Gives an empty free list some blocks, and returns the first. */
    public long refill(int sizeClass) {
        destroyDoomed();
        long first = allocator.refill(sizeClass);
        if (collector.isDue()) {
            requestSafepoint();
        }
        return first;
    }

    private long allocateLarge(Kind kind, long bytes) {
        destroyDoomed();
        long block = space.takeLarge(bytes);
        if (block == 0 && bytes <= space.options.maxBytes()) {
            collector.collectAll(this);
            block = space.takeLarge(bytes);
        }
        if (block == 0) {
            throw outOfMemory();
        }
        Memory.putLong(block, Header.word(kind, SizeClasses.LARGE));
        allocator.allocatedBytes += bytes;
        if (collector.isDue()) {
            requestSafepoint();
        }
        return block;
    }

    public ScriptError outOfMemory() {
        return ScriptError.limit("out of memory (the heap is limited to " + (space.options.maxBytes() >> 20) + " MB; EIGS_MAX_HEAP sets the limit)");
    }

    /** How many bytes the block at an address has, which may be more than were asked for. */
    public static long blockBytes(long block) {
        int sizeClass = Memory.getByte(block + Header.SIZE_CLASS);
        return sizeClass == SizeClasses.LARGE ? Space.largeSize(block) : SizeClasses.bytes(sizeClass);
    }

    /** Adds a reference, and returns the value. */
    public long retain(long value) {
        if (Value.isHeap(value)) {
            long object = Value.address(value);
            int count = Memory.getInt(object);
            if (count <= 0) {
                throw misuse("retain", value);
            }
            Memory.putInt(object, count + 1);
        }
        return value;
    }

    /** @param value owned */
    public void release(long value) {
        if (Value.isHeap(value)) {
            releaseObject(value);
        }
    }

    private void releaseObject(long value) {
        if (dropReference(value)) {
            Memory.putLong(Value.address(value), headerOfDead(value, Value.NULL));
            destroy(value);
        }
    }

    /** Returns whether that was the last reference; the count is then left for the destructor. */
    private static boolean dropReference(long value) {
        long object = Value.address(value);
        int count = Memory.getInt(object);
        if (count > 1) {
            Memory.putInt(object, count - 1);
            return false;
        }
        if (count <= 0) {
            throw misuse("release", value);
        }
        return true;
    }

    private static HeapFault misuse(String action, long value) {
        return new HeapFault(action + " of a freed " + Value.typeName(value));
    }

    /** A dead object with rows is always small, so its header is free to link it into a work list. */
    private long headerOfDead(long value, long next) {
        return EdgeTable.isLeaf(Value.kind(value)) ? Memory.getLong(Value.address(value)) : next;
    }

    /** The destructor. Children that die join a list threaded through their headers, so depth costs no stack. */
    private void destroy(long first) {
        if (EdgeTable.isLeaf(Value.kind(first))) {
            free(Value.address(first));
            return;
        }
        long pending = first;
        while (pending != Value.NULL) {
            long value = pending;
            long object = Value.address(value);
            pending = Memory.getLong(object);
            for (Edge edge : edges.rows(value)) {
                long start = edge.start(object);
                pending = dropRun(start, edge.length(object), pending);
                if (edge.place() == Edge.Place.STORAGE && start != object + edge.tailOffset()) {
                    free(start - Header.SIZE);
                }
            }
            if (EdgeTable.hasPeer(Value.kind(value))) {
                space.removePeer(Memory.getInt(object + Chunks.PEER));
            }
            freeSmall(object);
        }
    }

    private long dropRun(long start, int length, long pending) {
        long list = pending;
        for (int i = 0; i < length; i++) {
            long child = Memory.getLong(start + (long) i * Long.BYTES);
            if (Value.isHeap(child) && dropReference(child)) {
                if (EdgeTable.isLeaf(Value.kind(child))) {
                    free(Value.address(child));
                } else {
                    Memory.putLong(Value.address(child), list);
                    list = child;
                }
            }
        }
        return list;
    }

    /** Finishes what machine code could not: large blocks, and objects with a Java half. */
    void destroyDoomed() {
        long value;
        while ((value = Memory.getLong(context + Context.DOOMED)) != Value.NULL) {
            long object = Value.address(value);
            Memory.putLong(context + Context.DOOMED, Memory.getLong(object));
            if (EdgeTable.hasPeer(Value.kind(value))) {
                Memory.putLong(object, Value.NULL);
                destroy(value);
            } else {
                space.returnLarge(object);
            }
        }
    }

    /** Frees a block that owns nothing. */
    void free(long block) {
        if (Memory.getByte(block + Header.SIZE_CLASS) == SizeClasses.LARGE) {
            space.returnLarge(block);
        } else {
            freeSmall(block);
        }
    }

    private void freeSmall(long block) {
        if (checked) {
            Memory.fill(block, Page.blockBytes(block & Page.MASK), POISON);
        }
        allocator.free(block);
    }

    /**
     * Overwrites a slot that the collector does not walk, such as a register.
     *
     * @param value owned
     */
    public void replace(long slot, long value) {
        long replaced = Memory.getLong(slot);
        Memory.putLong(slot, value);
        // Release comes last, so that the slot never points at freed memory.
        release(replaced);
    }

    /**
     * Overwrites a slot of an object.
     *
     * @param value owned
     */
    public void store(long owner, long slot, long value) {
        barrier(owner, value);
        replace(slot, value);
    }

    /** The write barrier: only a store into an object that already exists can close a cycle. */
    public void barrier(long owner, long stored) {
        if (Value.canCycle(stored) && !Header.has(owner, Header.CANDIDATE)) {
            collector.addCandidate(owner);
        }
    }

    /** Tells machine code where the running stack ends, without losing a pending request for a safepoint. */
    public synchronized void setStackEnd(long end) {
        stackEnd = end;
        if (!isSafepointRequested()) {
            Memory.putLong(context + Context.STACK_LIMIT, end);
        }
    }

    /** Makes this heap's thread stop at its next call or loop. Any thread may ask. */
    public synchronized void requestSafepoint() { Memory.putLong(context + Context.STACK_LIMIT, 0); }

    public boolean isSafepointRequested() { return Memory.getLong(context + Context.STACK_LIMIT) == 0; }

    /** Collects if that is due, and raises a {@code limit} error if the heap is over its cap all the same. */
    public void safepoint() {
        synchronized (this) {
            Memory.putLong(context + Context.STACK_LIMIT, stackEnd);
        }
        destroyDoomed();
        collector.collectIfDue(this);
    }

    /** Drops the VM's own tables and collects. Whatever is left after its other roots are gone has leaked. */
    public void tearDown() {
        replace(context + Context.LAST_OBSERVED, Value.NULL);
        space.canon.releaseAll(this);
        collector.collectAll(this);
    }

    @Override
    public void close() { Memory.free(context); }
}
