package org.eigenscript.heap;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.Supplier;
import org.eigenscript.heap.alloc.Budget;
import org.eigenscript.heap.alloc.HeapOptions;
import org.eigenscript.heap.alloc.PagePool;
import org.eigenscript.heap.alloc.SharedCounts;
import org.eigenscript.heap.memory.Kernels;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.ScriptError;
import org.jspecify.annotations.Nullable;

/** The part of the heap that all threads of one VM share: its memory, its tables, and the Java halves of its objects. */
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

    private static final int LOCKS = 64;

    /** Loading the kernels takes as long as cold Java does over about so many items. */
    private static final int ITEMS_BEFORE_KERNELS = 1 << 14;

    /** A shorter job does not repay the call. */
    private static final int FEWEST_KERNEL_ITEMS = 8;

    public final HeapOptions options;
    public final EdgeTable edges;
    public final InternTables internTables = new InternTables();
    public final StopTheWorld world = new StopTheWorld();
    public final Budget budget;
    public final PagePool pool;
    final Collector.Factory collectors;
    public final PlannedFailure plannedFailure;

    /** All threads are stopped and have no pending changes, so shared counts can be read and written like plain ones. */
    boolean countsAreExact;

    public volatile boolean threaded;

    /** Set while there is machine code for them. */
    public volatile Collector.@Nullable Passes machinePasses;

    boolean isSandbox;
    private boolean usesOneCore;

    /** The error that {@link Heap#checkSandbox} raises. */
    volatile @Nullable ScriptError stop;

    private @Nullable Supplier<@Nullable Kernels> kernelSource;
    private @Nullable Kernels kernels;
    private long itemsBeforeKernels;

    private final BitSet usedPeers = new BitSet();
    private final Object[] locks = new Object[LOCKS];
    private volatile @Nullable Peer[] peers = new Peer[64];

    public Space(HeapOptions options, Collector.Factory collectors) {
        this(options, collectors, EdgeTable.complete());
    }

    Space(HeapOptions options, Collector.Factory collectors, EdgeTable edges) {
        this.collectors = collectors;
        pool = new PagePool(options.checked());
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

    /** Says where kernels come from. Unless they are wanted at once, they are loaded after some work without them. */
    public void offerKernels(Supplier<@Nullable Kernels> source, boolean atOnce) {
        kernelSource = source;
        itemsBeforeKernels = atOnce ? 0 : ITEMS_BEFORE_KERNELS;
    }

    /** The kernels for a job of some items, or null if Java is to do it. Threads may race here, to no harm. */
    public @Nullable Kernels kernels(long items) {
        return items < FEWEST_KERNEL_ITEMS ? null : kernels != null ? kernels : loadKernels(items);
    }

    private @Nullable Kernels loadKernels(long items) {
        itemsBeforeKernels -= items;
        if (kernelSource != null && itemsBeforeKernels < 0) {
            kernels = kernelSource.get();
        }
        return kernels;
    }

    /** Keeps every builtin to the thread that calls it. */
    public void keepToOneCore() {
        usesOneCore = true;
    }

    public boolean usesOneCore() {
        return usesOneCore;
    }

    /** Makes this a sandbox's heap, which stops itself once it is at twice its cap. */
    public void makeSandbox() {
        keepToOneCore();
        isSandbox = true;
    }

    public boolean isSandbox() {
        return isSandbox;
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

    public EdgeTable edges() {
        return edges;
    }

    public Budget.Collections collections() {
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

    synchronized int addPeer(Peer peer) {
        int id = usedPeers.nextClearBit(0);
        usedPeers.set(id);
        if (id == peers.length) {
            peers = Arrays.copyOf(peers, id * 2);
        }
        peers[id] = peer;
        pool.charge(peer.bytes());
        return id;
    }

    synchronized void replacePeer(int id, Peer peer) {
        pool.charge(peer.bytes() - peer(id).bytes());
        VarHandle.releaseFence();
        peers[id] = peer;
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
            pool.charge(-peer.bytes());
        }
        peer.dispose();
    }

    /** Gives all memory back, live or not. */
    @Override
    public synchronized void close() {
        pool.close();

        for (Heap heap : world.heaps) {
            heap.close();
        }
        world.heaps.clear();
    }
}
