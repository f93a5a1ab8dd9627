package org.eigenscript.heap;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** What all threads of one VM share: memory from the system, and the tables of canonical objects. */
public final class Space implements AutoCloseable {
    /** The Java half of a heap object. */
    public interface Peer {
        /** Where the heap object has its peer's number, an int. */
        int OFFSET = Header.SIZE;

        /** The number in an object that has no peer. */
        int NONE = -1;

        /** Roughly what it holds outside the script heap, so that it counts towards the next collection. */
        long bytes();

        /** Called when the heap object dies. */
        void dispose();
    }

    /** How many collections there have been, and the longest of each sort. */
    public record Collections(long count, long maxYoungNanos, long maxFullNanos) {}

    private static final int LOCKS = 64;
    private static final int PAGES_PER_SEGMENT = 64;
    private static final int SPARE_PAGES = 2 * PAGES_PER_SEGMENT;

    /** A large block is preceded by its size and its place in {@link #largeBlocks}. */
    public static final int LARGE_SIZE = -16;

    private static final int LARGE_INDEX = -8;

    private static final class Segment {
        final long allocation;
        final LongList unused = new LongList();

        Segment(long allocation) {
            this.allocation = allocation;
        }
    }

    final HeapOptions options;
    final EdgeTable edges;
    final Canon canon = new Canon();
    final World world = new World();
    final Budget budget;
    public final PlannedFailure plannedFailure;

    /** All threads are stopped and have no pending changes, so shared counts can be read and written like plain ones. */
    boolean countsAreExact;

    volatile boolean threaded;

    boolean isConfined;

    /** The error that {@link Heap#checkSandbox} raises. */
    volatile @Nullable ScriptError stop;

    final LongList largeBlocks = new LongList();

    private final List<@Nullable Segment> segments = new ArrayList<>();
    private final BitSet segmentsWithRoom = new BitSet();
    private final BitSet usedPeers = new BitSet();
    private final Object[] locks = new Object[LOCKS];
    private volatile @Nullable Peer[] peers = new Peer[64];

    private int unusedPages;
    private volatile long bytes;
    private long peakBytes;
    private long largestBlock = Long.MAX_VALUE;

    public Space(HeapOptions options) {
        this(options, EdgeTable.complete());
    }

    Space(HeapOptions options, EdgeTable edges) {
        this.options = options;
        this.edges = edges;
        budget = new Budget(options.maxBytes());
        plannedFailure = new PlannedFailure(options.failingAllocation());
        for (int i = 0; i < LOCKS; i++) {
            locks[i] = new Object();
        }
    }

    public HeapOptions options() {
        return options;
    }

    /** Makes this a sandbox's heap, which stops itself once it is at twice its cap. */
    public void confine() {
        isConfined = true;
    }

    public boolean isConfined() {
        return isConfined;
    }

    /** Makes all work on this heap end with an error, or for null lets it go on. Any thread may ask. */
    public void setStop(@Nullable ScriptError error) {
        stop = error;
        for (Heap heap : world.heaps) {
            heap.alert();
        }
    }

    public boolean isStopped() {
        return stop != null;
    }

    /** Refuses any large block above a size, even where the cap leaves room for it. */
    public synchronized void setLargestBlock(long size) {
        largestBlock = size;
    }

    public EdgeTable edges() {
        return edges;
    }

    public Collections collections() {
        return budget.summary();
    }

    /** Whether objects may be shared between threads. */
    public boolean isThreaded() {
        return threaded;
    }

    /** The monitor that writers of a shared object hold. A thread never holds two, and never stops while it holds one. */
    Object lockOf(long value) {
        return locks[(int) ((value * SharedCounts.MULTIPLIER) >>> SharedCounts.SHIFT) % LOCKS];
    }

    /** Visits every block that is in use. No other thread may be running. */
    void forEachBlock(LongConsumer visitor) {
        for (Heap heap : world.heaps) {
            for (int i = 0; i < heap.allocator.pages.size(); i++) {
                long page = heap.allocator.pages.get(i);
                for (long block = page + Page.FIRST_BLOCK, end = Page.end(page);
                        block < end;
                        block += Page.blockBytes(page)) {
                    if (Memory.getLong(block) != 0) {
                        visitor.accept(block);
                    }
                }
            }
        }
        for (int i = 0; i < largeBlocks.size(); i++) {
            visitor.accept(largeBlocks.get(i));
        }
    }

    /** Bytes in use: pages, large blocks and whatever has been charged. */
    public long bytes() {
        return bytes;
    }

    /** Bytes that are held from the system, unused pages included. */
    synchronized long reservedBytes() {
        return bytes + (long) unusedPages * Page.SIZE;
    }

    /** How many blocks have ever been allocated. No other thread may be running. */
    public long allocations() {
        long count = 0;
        for (Heap heap : world.heaps) {
            count += heap.allocator.allocations();
        }
        return count;
    }

    public long peakBytes() {
        return peakBytes;
    }

    /** Counts memory that scripts hold outside the heap, such as stacks and code; negative when it is given back. */
    public synchronized void charge(long amount) {
        bytes += amount;
        peakBytes = Math.max(peakBytes, bytes);
    }

    /** Low segments are filled first, so that high ones empty and go back to the system. */
    synchronized long takePage() {
        int index = segmentsWithRoom.nextSetBit(0);
        if (index < 0) {
            index = addSegment();
        }
        LongList unused = Objects.requireNonNull(segments.get(index)).unused;
        long page = unused.pop();
        segmentsWithRoom.set(index, !unused.isEmpty());
        unusedPages--;
        Memory.putInt(page + Page.SEGMENT, index);
        charge(Page.SIZE);
        return page;
    }

    private int addSegment() {
        long allocation = Memory.allocate((PAGES_PER_SEGMENT + 1L) * Page.SIZE);
        if (allocation == 0) {
            throw ScriptError.limit("out of memory: the system refused more");
        }
        Segment segment = new Segment(allocation);
        long first = (allocation + Page.SIZE - 1) & Page.MASK;
        for (int page = PAGES_PER_SEGMENT - 1; page >= 0; page--) {
            segment.unused.add(first + (long) page * Page.SIZE);
        }
        unusedPages += PAGES_PER_SEGMENT;
        int index = segments.indexOf(null);
        if (index < 0) {
            segments.add(segment);
            return segments.size() - 1;
        }
        segments.set(index, segment);
        return index;
    }

    synchronized void returnPage(long page) {
        int index = Memory.getInt(page + Page.SEGMENT);
        Segment segment = Objects.requireNonNull(segments.get(index));
        segment.unused.add(page);
        unusedPages++;
        charge(-Page.SIZE);
        // A checked heap keeps its memory, so that a stale pointer finds a poisoned block and not a fault.
        boolean surplus = segment.unused.size() == PAGES_PER_SEGMENT && unusedPages > SPARE_PAGES && !options.checked();
        segmentsWithRoom.set(index, !surplus);
        if (surplus) {
            segments.set(index, null);
            unusedPages -= PAGES_PER_SEGMENT;
            Memory.free(segment.allocation);
        }
    }

    /** A block of its own, or 0 when the heap would grow past a size, or the system refuses. */
    synchronized long takeLarge(long size, long ceiling) {
        long allocation = size > Math.min(largestBlock, ceiling - bytes) ? 0 : Memory.allocate(size - LARGE_SIZE);
        if (allocation == 0) {
            return 0;
        }
        long block = allocation - LARGE_SIZE;
        Memory.putLong(block + LARGE_SIZE, size);
        Memory.putLong(block + LARGE_INDEX, largeBlocks.size());
        largeBlocks.add(block);
        charge(size);
        return block;
    }

    static long largeSize(long block) {
        return Memory.getLong(block + LARGE_SIZE);
    }

    synchronized void returnLarge(long block) {
        long last = largeBlocks.pop();
        if (last != block) {
            long index = Memory.getLong(block + LARGE_INDEX);
            largeBlocks.set((int) index, last);
            Memory.putLong(last + LARGE_INDEX, index);
        }
        charge(-largeSize(block));
        Memory.free(block + LARGE_SIZE);
    }

    synchronized int addPeer(Peer peer) {
        int id = usedPeers.nextClearBit(0);
        usedPeers.set(id);
        if (id == peers.length) {
            peers = Arrays.copyOf(peers, id * 2);
        }
        peers[id] = peer;
        charge(peer.bytes());
        return id;
    }

    Peer peer(int id) {
        return Objects.requireNonNull(peers[id]);
    }

    void removePeer(int id) {
        if (id == Peer.NONE) {
            return;
        }
        Peer peer = peer(id);
        synchronized (this) {
            peers[id] = null;
            usedPeers.clear(id);
            charge(-peer.bytes());
        }
        peer.dispose();
    }

    /** Gives all memory back, live or not. */
    @Override
    public synchronized void close() {
        while (!largeBlocks.isEmpty()) {
            returnLarge(largeBlocks.get(largeBlocks.size() - 1));
        }
        for (Segment segment : segments) {
            if (segment != null) {
                Memory.free(segment.allocation);
            }
        }
        for (Heap heap : world.heaps) {
            heap.close();
        }
        world.heaps.clear();
        segments.clear();
        segmentsWithRoom.clear();
    }
}
