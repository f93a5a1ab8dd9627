package org.eigenscript.jit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.memory.LongList;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Assumptions;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.opt.Optimizer;
import org.eigenscript.jit.translate.GraphBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Runs the pipeline, on a thread of its own unless compilation is eager.
 *
 * <p>Building a graph reads the heap while scripts run. That is safe because it follows only links that never change, from
 * the chunk that its job holds and from constant cells; a value that such a cell loses meanwhile is kept alive here.
 */
final class CompileQueue implements AutoCloseable {
    /** A larger graph would take seconds and a gigabyte to compile. It stands for some 50,000 lines that have all run. */
    private static final int MAX_NODES = 1_000_000;

    private static final int FADING = 4;

    /** In ints of bytecode. */
    private static final int LONG_FUNCTION = 400;

    private static final long STACK_BYTES = 16 << 20;

    static final class Job {
        final Profile profile;
        final int entryPc;
        final Assumptions assumptions;

        /** Null if the chunk cannot be compiled. */
        @Nullable
        Code code;

        /** Why it cannot. */
        String refusal = "";

        long nanos;
        boolean cancelled;

        /** Nothing has missed its code for a while, so it was not compiled. */
        boolean isWithdrawn;

        Job(Profile profile, int entryPc, Assumptions assumptions) {
            this.profile = profile;
            this.entryPc = entryPc;
            this.assumptions = assumptions;
        }

        /** A call of a long function stands for more work, and its code may well take in its callees. */
        long priority() {
            return (long) profile.entry(entryPc).demand * Math.min(profile.chunk.code.length, LONG_FUNCTION);
        }
    }

    private final Machine machine;
    private final SiteTable sites;
    private final boolean eager;

    /** Held while the heap is being read, so that cancelling can wait for that to end. */
    private final Object reading = new Object();

    private final List<Job> waiting = new ArrayList<>();
    private final Deque<Job> finished = new ArrayDeque<>();

    /** Every job that has been submitted and not taken; each owns a reference to its chunk. */
    private final Set<Job> open = new HashSet<>();

    private final LongList keptValues = new LongList();
    private volatile boolean hasFinished;

    private @Nullable Thread worker;

    private boolean closed;

    CompileQueue(Machine machine, SiteTable sites, boolean eager) {

        this.machine = machine;
        this.sites = sites;
        this.eager = eager;
    }

    void submit(Heap heap, Profile profile, int entryPc, Assumptions assumptions) {
        Job job = new Job(profile, entryPc, assumptions);
        // Whichever thread installs the code releases the chunk.
        heap.shareIfThreaded(heap.retain(profile.chunk.value));
        synchronized (this) {
            open.add(job);
            if (!eager) {
                waiting.add(job);
                wakeWorker();
                return;
            }
        }
        compile(job);
    }

    private void wakeWorker() {
        if (worker == null) {
            worker = new Thread(null, this::work, "eigenscript-compiler", STACK_BYTES);
            worker.setDaemon(true);
            worker.start();
        }
        notifyAll();
    }

    private void work() {

        for (Job job = next(); job != null; job = next()) {
            compile(job);
        }
    }

    private synchronized @Nullable Job next() {
        try {
            while (waiting.isEmpty() && !closed) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return null;
        }
        return closed ? null : takeMostMissed();
    }

    /** Demand fades with each job that goes first, so one that the program has left behind is dropped. */
    private Job takeMostMissed() {
        Job best = waiting.getFirst();
        for (Job job : waiting) {
            best = job.priority() > best.priority() ? job : best;
        }
        waiting.remove(best);
        best.profile.entry(best.entryPc).demand = 0;
        for (Iterator<Job> rest = waiting.iterator(); rest.hasNext(); ) {
            Job job = rest.next();
            Profile.Entry entry = job.profile.entry(job.entryPc);
            job.isWithdrawn = entry.demand == 0;
            entry.demand /= FADING;
            if (job.isWithdrawn) {
                rest.remove();
                finished.add(job);
                hasFinished = true;
            }
        }
        return best;
    }

    private void compile(Job job) {
        Code code = null;
        long start = System.nanoTime();
        try {
            code = translate(job);
            job.nanos = System.nanoTime() - start;
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
            // The interpreter can run anything, so only a run that exists to test the compiler is stopped by its
            // faults.
            if (eager && !(e instanceof Linkage.Refused)) {
                throw e;
            }
            job.refusal = JitLog.fault(e);
        }
        synchronized (this) {
            if (!job.cancelled) {
                job.code = code;
                finished.add(job);
                hasFinished = true;
            } else if (code != null) {
                code.free(sites);
            }
        }
    }

    @Nullable
    Code translate(Job job) {
        Linkage linkage = machine.link();
        if (linkage == null) {
            job.refusal = Objects.requireNonNull(machine.refusal);
            return null;
        }
        if (job.profile.chunk.staysInterpreted) {
            job.refusal = "its loops do not nest, or it has too many registers";
            return null;
        }

        Graph graph;
        synchronized (reading) {
            if (isCancelled(job)) {
                return null;
            }
            graph = GraphBuilder.build(job.assumptions, job.profile.chunk, job.entryPc);
        }
        if (graph.nodeCount() > MAX_NODES) {
            job.refusal = "its graph has more than " + MAX_NODES + " nodes";
            return null;
        }
        Optimizer.run(graph);
        return new Code(job.profile, graph, linkage, sites);
    }

    private synchronized boolean isCancelled(Job job) {
        return job.cancelled;
    }

    boolean hasFinished() {
        return hasFinished;
    }

    /** The caller releases the job's chunk. */
    synchronized @Nullable Job takeFinished() {
        Job job = finished.poll();
        open.remove(job);
        hasFinished = !finished.isEmpty();
        return job;
    }

    /** Keeps a value that a cell is about to lose, if a compilation may be reading it.  */
    synchronized void keepAlive(Heap heap, long value) {
        if (Value.isHeap(value) && !open.isEmpty()) {
            heap.shareIfThreaded(value);
            keptValues.add(heap.retain(value));
        }
    }

    void releaseKeptValuesIfIdle(Heap heap) {
        long[] values;
        synchronized (this) {
            if (!open.isEmpty()) {
                return;
            }
            values = keptValues.toArray();
            keptValues.clear();
        }
        for (long value : values) {
            heap.release(value);
        }
    }

    /** Drops every job, and all that they hold. */
    void cancel(Heap heap) {
        for (Job job : abandonJobs()) {
            job.profile.endCompiling(job.entryPc);
            heap.release(job.profile.chunk.value);
        }
        releaseKeptValuesIfIdle(heap);
    }

    private List<Job> abandonJobs() {
        synchronized (reading) {
            synchronized (this) {
                List<Job> abandoned = new ArrayList<>(open);
                for (Job job : abandoned) {
                    job.cancelled = true;
                    if (job.code != null) {
                        job.code.free(sites);
                    }
                }
                open.clear();
                waiting.clear();
                finished.clear();
                hasFinished = false;
                return abandoned;
            }
        }
    }

    @Override
    public void close() {
        abandonJobs();
        synchronized (this) {
            closed = true;
            notifyAll();
        }
    }
}
