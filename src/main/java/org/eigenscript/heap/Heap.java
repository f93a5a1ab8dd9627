package org.eigenscript.heap;

import java.util.Objects;
import org.eigenscript.heap.alloc.Allocator;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.heap.alloc.Page;
import org.eigenscript.heap.alloc.PagePool;
import org.eigenscript.heap.alloc.SharedCounts;
import org.eigenscript.heap.alloc.SizeClasses;
import org.eigenscript.heap.memory.HeapFault;
import org.eigenscript.heap.memory.LongList;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.memory.WorkList;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.OutOfMemory;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.jspecify.annotations.Nullable;

/**
 * One thread's view of the script heap: allocation, reference counts, the write barrier and destruction.
 *
 * <p>Unless marked, a parameter is borrowed and a result is owned.
 */
public final class Heap {
    /** What a checked heap fills freed blocks with: as a value, a pointer of no kind. */
    public static final int POISON = 0xFF;

    /** This many shared objects or blocks waiting to be freed are worth stopping all threads for. */
    private static final int MAX_DEFERRED = 1 << 14;

    /** A loop over items checks for a stop once in so many. A power of two. */
    static final int STEPS_PER_CHECK = 1 << 12;

    /** Moving this many bytes of a shared object costs more than stopping the other threads, to change it in place. */
    public static final int WORTH_A_STOP = 128 << 10;

    /** Bulk work on memory checks for a stop once in so many bytes. */
    static final int BYTES_PER_CHECK = 1 << 22;

    /** Removals from shared dicts are settled sooner, since their holes slow down every pass over the keys. */
    private static final int MAX_DEFERRED_REMOVALS = 1 << 10;

    private final Space space;
    private final EdgeTable edges;
    private final long context;
    public final Allocator allocator;
    final SharedCounts sharedCounts;

    /** Storage that shared objects have outgrown, and that another thread may still be reading. */
    final LongList outgrown = new LongList();

    /** Pairs of a shared dict and the position of a key that it has lost, whose value another thread may still read. */
    final LongList removals = new LongList();

    private final LongList held = new LongList();
    private final WorkList work = new WorkList();
    private final Collector collector;
    private final boolean checked;
    /** Larger allocations take the slow way. With a planned failure all do, to be counted. */
    private final long largestPlain;

    private boolean failsAtSafepoint;
    private int exactDepth;
    private boolean keepsOthersStopped;
    private boolean stopsInAllocation;
    private boolean mayHaveLeaked;
    private long stackEnd = Long.MAX_VALUE;

    /** Whether {@link #checkStop} has anything to look into. It may be set with no cause. */
    private volatile boolean isAlerted = true;

    private @Nullable Runnable interruptionCheck;
    private Dicts.@Nullable ModuleWriter moduleWriter;
    private volatile @Nullable Thread user;
    private boolean isAttached;
    private boolean isOpen = true;

    /** A heap for one more thread, which must {@link #attach} before it uses it. The space frees it. */
    public Heap(Space space) {
        this.space = space;
        edges = space.edges;
        checked = space.options.checked();
        largestPlain = space.options.failingAllocation() == 0 ? SizeClasses.MAX_SMALL : -1;
        context = Memory.allocate(Context.SIZE);
        Memory.fill(context, Context.SIZE, 0);
        Memory.putLong(context + Context.STACK_LIMIT, stackEnd);
        Memory.putLong(context + Context.DOOMED, Value.NULL);
        Memory.putLong(context + Context.LAST_OBSERVED, Value.NULL);
        sharedCounts = new SharedCounts(context);
        synchronized (space.world) {
            allocator = new Allocator(space.pool, context);
            collector = space.collectors.create(space, allocator, context);
            space.world.heaps.add(this);
        }
    }

    public Space space() {
        return space;
    }

    /** The address of this thread's {@link Context}. */
    public long context() {
        return context;
    }

    public Collector collector() {
        return collector;
    }

    /**
     * A new object with one reference. The caller fills every field before it allocates again, because a large
     * allocation may collect before it gives up. A small one never collects and never meets the cap: it asks for a
     * safepoint.
     */
    public long allocate(Kind kind, long bytes) {
        return bytes > largestPlain ? allocateUnusual(kind, bytes) : allocateSmall(kind, bytes);
    }

    /**
     * A planned failure comes as a real one could. Leaves take any size, so there it raises at once, as it would with
     * larger data. Every other object is small, so the next safepoint raises.
     */
    private long allocateUnusual(Kind kind, long bytes) {
        if (space.plannedFailure.isDue()) {
            if (EdgeTable.isLeaf(kind)) {
                throw outOfMemory();
            }
            failAtSafepoint();
        }
        return bytes > SizeClasses.MAX_SMALL ? allocateLarge(kind, bytes) : allocateSmall(kind, bytes);
    }

    private void failAtSafepoint() {
        failsAtSafepoint = true;
        requestSafepoint();
    }

    private long allocateSmall(Kind kind, long bytes) {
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
        if (space.isSandbox) {
            guardSmallAllocation();
        }
        long first = allocator.refill(sizeClass);
        pollBudget();
        return first;
    }

    /** Small blocks are refused only at safepoints, and hostile code can make any number between two. */
    private void guardSmallAllocation() {
        if (space.pool.bytes() / 2 > space.options.maxBytes() && space.stop == null) {
            space.setStop(outOfMemory());
        }
        if (stopsInAllocation && space.stop != null) {
            stopsInAllocation = false;
            mayHaveLeaked = true;
            checkSandbox();
        }
    }

    /**
     * Makes one small allocation {@linkplain #checkStop check for a stop} too, and returns the earlier setting. The
     * object that was being built may leak, so this is a sandbox's last resort.
     */
    public boolean setStopsInAllocation(boolean stops) {
        boolean was = stopsInAllocation;
        stopsInAllocation = stops;
        return was;
    }

    /** Whether that has happened. */
    public boolean mayHaveLeaked() {
        return mayHaveLeaked;
    }

    /**
     * Raises a {@link ScriptError} if the sandbox has been stopped or the thread has been asked to stop. All work whose
     * time grows with its data must keep asking. It is no safepoint, so borrowed values stay valid.
     */
    public void checkStop() {
        if (isAlerted) {
            answerAlert();
        }
    }

    /** The same for a tight loop, which passes its index: it checks at 0, and now and then from there on. */
    public void checkStop(int step) {
        if ((step & (STEPS_PER_CHECK - 1)) == 0) {
            checkStop();
        }
    }

    /**
     * The same for a loop that any test inside would slow down. Returns the index up to which an inner loop may run
     * before it asks again.
     */
    public int nextStretch(int from, int end) {
        checkStop();
        return from + Math.min(end - from, STEPS_PER_CHECK);
    }

    /** The same for work that has borrowed nothing from a container: other threads may collect while it stands here. */
    public void checkStopAndYield() {
        checkStop();
        space.world.yieldTo(this);
    }

    private void answerAlert() {
        isAlerted = false;
        checkSandbox();
        if (interruptionCheck != null) {
            interruptionCheck.run();
        }
    }

    /** Raises if the sandbox has been stopped. */
    public void checkSandbox() {
        ScriptError stop = space.stop;
        if (stop != null) {
            alert();
            throw stop;
        }
    }

    /** Sets what {@link #checkStop} runs once after each {@link #alert}. */
    public void setInterruptionCheck(Runnable check) {
        interruptionCheck = check;
    }

    public void setModuleWriter(Dicts.ModuleWriter writer) {
        moduleWriter = writer;
    }

    public Dicts.ModuleWriter moduleWriter() {
        return Objects.requireNonNull(moduleWriter);
    }

    /** Makes the next {@link #checkStop} look for a reason to stop. Any thread may ask. */
    public void alert() {
        isAlerted = true;
    }

    /** Asks for a safepoint if a collection is due. */
    public void pollBudget() {
        if (collector.isDue()) {
            requestSafepoint();
        }
    }

    private long allocateLarge(Kind kind, long bytes) {
        destroyDoomed();
        long cap = space.options.maxBytes();
        long block = space.pool.takeLarge(bytes, cap);
        if (block == 0 && bytes <= cap) {
            // Stopping here could free what the caller has borrowed from a shared object, so then the safepoint
            // decides.
            if (!space.threaded) {
                collector.collectAll(this);
            }
            block = space.pool.takeLarge(bytes, space.threaded ? 2 * cap : cap);
        }
        if (block == 0) {
            throw outOfMemory();
        }
        Memory.putLong(block, Header.word(kind, SizeClasses.LARGE));
        allocator.allocatedBytes += bytes;
        allocator.handedBlocks++;
        pollBudget();
        return block;
    }

    public ScriptError outOfMemory() {
        return new OutOfMemory(space.options.maxBytes());
    }

    /** How many bytes the block at an address has, which may be more than were asked for. */
    public static long blockBytes(long block) {
        int sizeClass = Memory.getByte(block + Header.SIZE_CLASS);
        return sizeClass == SizeClasses.LARGE ? PagePool.largeSize(Storage.block(block)) : SizeClasses.bytes(sizeClass);
    }

    /**
     * Takes over a temporary, so that an error leaks nothing, and hands it back borrowed. The builtin, the instruction or
     * the compilation that is under way releases it as it ends.
     *
     * @param value owned
     */
    public long hold(long value) {
        held.add(value);
        return value;
    }

    public int heldCount() {
        return held.size();
    }

    /** Releases all but the first few temporaries. */
    public void releaseHeld(int count) {
        while (held.size() > count) {
            release(held.pop());
        }
    }

    /** Adds a reference, and returns the value. */
    public long retain(long value) {
        if (Value.isHeap(value)) {
            long object = Value.address(value);
            int count = Memory.getInt(object);
            if (count > 0) {
                Memory.putInt(object, count + 1);
            } else {
                changeUnusualCount(value, count, 1);
            }
        }
        return value;
    }

    /** The value is owned. */
    public void release(long value) {
        if (Value.isHeap(value)) {
            releaseObject(value);
        }
    }

    private void releaseObject(long value) {
        if (dropReference(value)) {
            destroy(value);
        }
    }

    /** Returns whether that was the last reference; the count is then left for the destructor. */
    private boolean dropReference(long value) {
        long object = Value.address(value);
        int count = Memory.getInt(object);
        if (count > 1) {
            Memory.putInt(object, count - 1);
            return false;
        }
        return count == 1 || changeUnusualCount(value, count, -1);
    }

    /** Counts a reference to a shared object, and returns whether it has died. */
    private boolean changeUnusualCount(long value, int count, int change) {
        if (count == 0 || !space.threaded) {
            throw new HeapFault((change > 0 ? "retain" : "release") + " of a freed " + Value.typeName(value));
        }
        if (space.countsAreExact) {
            Header.adjustCount(value, change);
            return Header.references(value) == 0;
        }
        sharedCounts.add(Value.address(value), change);
        if (sharedCounts.doubtful.size() == MAX_DEFERRED) {
            requestSafepoint();
        }
        return false;
    }

    /**
     * The destructor, for a value that nothing refers to. An object with rows is always small, so its header is free to link it into the list of those that
     * have died with it, and depth costs no stack.
     */
    public void destroy(long first) {
        if (EdgeTable.isLeaf(Value.kind(first))) {
            free(Value.address(first));
            return;
        }
        Memory.putLong(Value.address(first), Value.NULL);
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
                space.removePeer(Memory.getInt(object + Space.Peer.OFFSET));
            }
            freeSmall(object);
        }
    }

    private long dropRun(long start, int length, long pending) {
        long list = pending;
        for (int i = length > Lists.MAX_TAIL_ITEMS ? NumberRuns.skip(this, start, length) : 0; i < length; i++) {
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

    /** Finishes what machine code could not: large blocks, other threads' blocks, and objects with a Java half. */
    public void destroyDoomed() {
        long value;
        while ((value = Memory.getLong(context + Context.DOOMED)) != Value.NULL) {
            int link = EdgeTable.isLeaf(Value.kind(value)) ? Header.NEXT_FREE : 0;
            Memory.putLong(context + Context.DOOMED, Memory.getLong(Value.address(value) + link));
            destroy(value);
        }
    }

    /** Frees storage that an object has outgrown, once no other thread can be reading it. */
    void freeStorage(long owner, long block) {
        if (Memory.getInt(owner + Header.COUNT) > 0) {
            free(block);
            return;
        }
        outgrown.add(block);
        if (outgrown.size() == MAX_DEFERRED) {
            requestSafepoint();
        }
    }

    void deferRemoval(long dict, int position) {
        removals.add(dict);
        removals.add(position);
        if (hasManyRemovals()) {
            requestSafepoint();
        }
    }

    private boolean hasManyRemovals() {
        return removals.size() >= 2 * MAX_DEFERRED_REMOVALS;
    }

    /** Frees a block that owns nothing. */
    void free(long block) {
        if (Memory.getByte(block + Header.SIZE_CLASS) == SizeClasses.LARGE) {
            space.pool.returnLarge(Storage.block(block));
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
        if (Header.isShared(owner)) {
            release(Memory.getAndSetLong(slot, value));
        } else {
            replace(slot, value);
        }
    }

    /**
     * The write barrier. Only a store into an object that already exists can close a cycle, or let another thread reach
     * a value.
     */
    public void barrier(long owner, long stored) {
        if (!Value.isHeap(stored)) {
            return;
        }
        if (Header.isShared(owner)) {
            share(stored);
        } else if (Value.canCycle(stored) && !Header.has(owner, Header.CANDIDATE)) {
            addCandidate(owner);
        }
    }

    /** Flags an object for the collector and, if it is young, lists its page. */
    private void addCandidate(long value) {
        Header.set(value, Header.CANDIDATE);
        long page = Value.address(value) & Page.MASK;
        if (!Header.has(value, Header.OLD) && Memory.getInt(page + Page.DIRTY) == 0) {
            Memory.putInt(page + Page.DIRTY, 1);
            Memory.putLong(page + Page.NEXT_DIRTY, Memory.getLong(context + Context.DIRTY_PAGES));
            Memory.putLong(context + Context.DIRTY_PAGES, page);
        }
    }

    /** The monitor to hold while changing an object; for one that is not shared, a monitor that no other thread takes. */
    Object lockOf(long value) {
        return Header.isShared(value) ? space.lockOf(value) : work;
    }

    /** Makes a value, and all that it reaches, safe for other threads. The space must be threaded. */
    public void share(long value) {
        Sharing.share(edges, value, work);
    }

    public void shareIfThreaded(long value) {
        if (space.threaded) {
            share(value);
        }
    }

    /** Gets ready for a second thread. */
    public void startThreads() {
        space.threaded = true;
        space.internTables.shareAll(this);
    }

    /** Makes every object plain again, now that this is the only thread. It takes time in proportion to the heap. */
    public void endThreads() {
        stopAndSettle();
        Sharing.unshareAll(space);
        space.threaded = false;
        resumeUnsettled();
    }

    /** The calling thread starts using this heap, or goes on after it was blocked. */
    public void attach() {
        synchronized (space.world) {
            space.world.enter(this);
            claim();
        }
    }

    /** The calling Java thread takes over a heap that another has attached. */
    public void claim() {
        user = Thread.currentThread();
        isAttached = true;
    }

    /** Whether the calling Java thread is the last to have attached this heap. */
    public boolean isOfCurrentThread() {
        return Thread.currentThread().equals(user);
    }

    /** Only the heap's own thread may ask. */
    public boolean isAttached() {
        return isAttached;
    }

    /** The calling thread is about to block or end. It counts as stopped, and must not touch the heap until it attaches. */
    public void detach() {
        synchronized (space.world) {
            // The next thread may have taken over the heap of one that is ending.
            isAttached &= !isOfCurrentThread();
            if (isOfCurrentThread()) {
                letOthersGoOn();
            }
            space.world.leave();
        }
    }

    /** Waits until every other thread is at a safepoint or blocked. This is a safepoint too, and calls may nest. */
    public void stopOthers() {
        space.world.stop(this);
    }

    /**
     * Stops the other threads until this one next reaches a safepoint or blocks, if an object has at most so many references.
     * Returns whether it has. This is a safepoint.
     */
    public boolean stopOthersIfHeldBy(long value, int references) {
        stopAndSettle();
        boolean isFew = Header.references(value) <= references;
        if (isFew && !keepsOthersStopped) {
            stopOthers();
            keepsOthersStopped = true;
            requestSafepoint();
        }
        resumeUnsettled();
        return isFew;
    }

    /** Whether the caller's reference is the only one. Of a shared object that can be told only after the method above. */
    public boolean isOnlyHolder(long value) {
        return Header.count(value) == 1 || (keepsOthersStopped && stopOthersIfHeldBy(value, 1));
    }

    private void letOthersGoOn() {
        if (keepsOthersStopped) {
            keepsOthersStopped = false;
            resumeOthers();
        }
    }

    public void resumeOthers() {
        space.world.resume();
    }

    /** Stops the other threads and makes every count exact, until {@link #resumeUnsettled}. */
    public void stopAndSettle() {
        stopOthers();
        if (exactDepth++ == 0) {
            Sharing.settle(this);
        }
    }

    public void resumeUnsettled() {
        space.countsAreExact = --exactDepth > 0;
        resumeOthers();
    }

    /** Tells machine code where the running stack ends, without losing a pending request for a safepoint. */
    public synchronized void setStackEnd(long end) {
        stackEnd = end;
        if (!isSafepointRequested()) {
            Memory.putLong(context + Context.STACK_LIMIT, end);
        }
    }

    /** Makes this heap's thread stop at its next call or loop. Any thread may ask; it gives false if the heap has closed. */
    public synchronized boolean requestSafepoint() {
        if (isOpen) {
            Memory.putLong(context + Context.STACK_LIMIT, 0);
        }
        return isOpen;
    }

    public boolean isSafepointRequested() {
        return Memory.getLong(context + Context.STACK_LIMIT) == 0;
    }

    /** Collects if that is due, and raises a {@code limit} error if the heap is over its cap all the same. */
    public void safepoint() {
        synchronized (this) {
            Memory.putLong(context + Context.STACK_LIMIT, stackEnd);
        }
        letOthersGoOn();
        space.world.yieldTo(this);
        destroyDoomed();
        if (sharedCounts.doubtful.size() >= MAX_DEFERRED || outgrown.size() >= MAX_DEFERRED || hasManyRemovals()) {
            stopAndSettle();
            resumeUnsettled();
        }
        collector.collectIfDue(this);
        if (failsAtSafepoint) {
            failsAtSafepoint = false;
            throw outOfMemory();
        }
    }

    /** Drops the VM's own tables and collects. Whatever is left after its other roots are gone has leaked. */
    public void tearDown() {
        space.internTables.releaseAll(this);
        collector.collectAll(this);
    }

    void close() {
        synchronized (this) {
            isOpen = false;
        }
        collector.close();
        work.free();
        Memory.free(context);
    }
}
