package org.eigenscript.tasks;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Messages;
import org.eigenscript.heap.Queues;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.errors.Exit;
import org.eigenscript.vm.errors.Raised;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.runtime.RootKind;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;
import org.eigenscript.vm.runtime.Workers;
import org.jspecify.annotations.Nullable;

/** A VM's channels, and its spawned workers, each a Java thread with a heap and a stack of its own. */
public final class Threads implements Workers {
    /** Few systems allow more, and each reserves a large Java stack. */
    private static final int MAX_RUNNING = 10_000;

    private static final String THREAD_KEY = "_handle_id";
    private static final String CHANNEL_KEY = "_channel_id";

    /** Its queue takes it its function and arguments, and brings back its result or what a {@code catch} would bind. */
    private static final class Worker extends Handles.Entry {
        final CountDownLatch ended = new CountDownLatch(1);

        /** Null before it starts and once it has ended. */
        @Nullable
        VmThread thread;

        boolean failed;

        /** Its failure came of the program's ending, and so is not the program's. */
        boolean isExcused;

        /** What ended it, if the program's ending did. It has no result then, and its joiner ends too. */
        @Nullable
        Exit exit;

        /** It cannot be joined twice. */
        boolean isClaimed;

        Worker(Handles table, long id) {
            super(table, id);
        }
    }

    private final Vm vm;
    final Handles handles = new Handles();
    private final Map<VmThread, Worker> running = new HashMap<>();
    private volatile boolean hasEnded;
    private int unjoinedFailures;
    private volatile boolean hasFailedTask;
    private long returnsToOneThread;

    /** What ended a worker that was no fault of the script's. */
    private volatile @Nullable Throwable fault;

    private Threads(Vm vm) {
        this.vm = vm;
    }

    public static Threads of(Caller caller) {
        Vm vm = VmThread.of(caller).vm();
        // Only this class starts threads, so there is only one when this first runs.
        if (vm.workers == null) {
            vm.workers = new Threads(vm);
        }
        return (Threads) vm.workers;
    }

    /** The handle of a new channel. */
    public long openChannel(Caller caller, int capacity) {
        Channel channel = new Channel(handles, vm.newHandle(), capacity);
        long handle = handles.open(caller, channel, CHANNEL_KEY);
        if (hasEnded) {
            channel.close();
        }
        return caller.heap().retain(handle);
    }

    /** The channel that a value names, held by the caller; or null. */
    public static @Nullable Channel channel(Caller caller, long handle) {
        return Handles.find(caller, handle) instanceof Channel channel ? channel : null;
    }

    /** Starts a worker that calls a function with the items of a list, which it shares with the caller. Returns its handle. */
    public long spawn(Caller caller, long function, long arguments) {
        VmThread parent = VmThread.of(caller);
        Heap heap = parent.heap();
        vm.startThreads(parent);
        Worker worker = new Worker(handles, vm.newHandle());
        long handle = handles.open(parent, worker, THREAD_KEY);
        Dicts.putField(heap, handle, "done", Value.ZERO);
        for (long value : new long[] {function, arguments}) {
            heap.share(value);
            Queues.add(heap, worker.queue, heap.retain(value));
        }
        VmThread thread = admit(worker);
        vm.roots.put(heap, RootKind.RUNNING_THREAD, worker.id, heap.retain(worker.queue));
        try {
            Thread java = new Thread(null, () -> work(worker, thread), "eigenscript-worker", VmThread.JAVA_STACK_BYTES);
            java.setDaemon(true);
            java.start();
        } catch (OutOfMemoryError refused) {
            vm.roots.release(heap, RootKind.RUNNING_THREAD, worker.id);
            vm.dropThread(thread);
            dismiss(worker, thread);
            throw ScriptError.limit("spawn: the system refused another thread");
        }
        return heap.retain(handle);
    }

    private synchronized VmThread admit(Worker worker) {
        if (running.size() == MAX_RUNNING) {
            throw ScriptError.limit("spawn: too many threads (the limit is " + MAX_RUNNING + " at once)");
        }
        VmThread thread = vm.newThread();
        worker.thread = thread;
        running.put(thread, worker);
        return thread;
    }

    private synchronized void dismiss(Worker worker, VmThread thread) {
        running.remove(thread);
        worker.thread = null;
        unjoinedFailures += worker.failed && !worker.isExcused ? 1 : 0;
        worker.ended.countDown();
        notifyAll();
    }

    private void work(Worker worker, VmThread thread) {
        Heap heap = thread.heap();
        heap.attach();
        try {
            Queues.add(heap, worker.queue, outcome(worker, thread));
            if (thread.tearDown()) {
                hasFailedTask = true;
            }
            vm.roots.release(heap, RootKind.RUNNING_THREAD, worker.id);
        } catch (RuntimeException | Error e) {
            fault = e;
            vm.fail(e);
        } finally {
            vm.dropThread(thread);
            heap.detach();
            dismiss(worker, thread);
        }
    }

    /** Runs a worker's function, and returns what its joiner gets. */
    private long outcome(Worker worker, VmThread thread) {
        Heap heap = thread.heap();
        long function = thread.hold(Queues.remove(worker.queue));
        long arguments = thread.hold(Queues.remove(worker.queue));
        try {
            try {
                thread.begin();
                return Messages.copyForThread(heap, thread.hold(thread.call(function, Lists.toArray(arguments))));
            } catch (ScriptError e) {
                if (e.kind() == ErrorKind.INTERRUPT) {
                    // The thread may have been asked to end while it copied its result.
                    thread.interruption.check();
                }
                Raised error = Raised.of(e);
                long caught = thread.hold(thread.caughtValue(error));
                thread.host().console().err(thread.describe(error, caught));
                worker.failed = true;
                return copyOrShare(heap, caught);
            }
        } catch (Exit e) {
            worker.exit = e;
            return Value.NULL;
        }
    }

    /** An error must get through even if there is no room for a copy of it. */
    private static long copyOrShare(Heap heap, long caught) {
        try {
            return Messages.copyForThread(heap, caught);
        } catch (ScriptError noRoom) {
            heap.share(caught);
            return heap.retain(caught);
        }
    }

    /** The calling thread is about to fail on a closed channel. If the program's ending closed it, that is no failure. */
    public synchronized void excuseIfEnding(Caller caller) {
        Worker worker = running.get(VmThread.of(caller));
        if (worker != null && hasEnded) {
            worker.isExcused = true;
        }
    }

    /** Waits for a worker, and gives its result or raises its error. */
    public long join(Caller caller, long handle) {
        VmThread joiner = VmThread.of(caller);
        if (!(Handles.find(joiner, handle) instanceof Worker worker)) {
            throw ScriptError.value("thread_join: the dict is not a handle that spawn gave");
        }
        VmThread target;
        synchronized (this) {
            target = worker.thread;
            if (target == joiner) {
                throw new ScriptError(ErrorKind.DEADLOCK, "thread_join: a thread cannot wait for itself");
            }
            if (worker.isClaimed) {
                throw ScriptError.value("thread_join: thread handle " + worker.id + " has already been joined");
            }
            worker.isClaimed = true;
        }
        try {
            if (target != null && !vm.waits.await(joiner, target, worker.ended)) {
                throw new ScriptError(ErrorKind.DEADLOCK, "thread_join: that thread is waiting for this one");
            }
        } catch (ScriptError notJoined) {
            synchronized (this) {
                worker.isClaimed = false;
            }
            throw notJoined;
        }
        raiseFault();
        if (worker.exit != null) {
            throw vm.hasExited() ? new Exit(vm.exitStatus()) : worker.exit;
        }
        boolean alone;
        synchronized (this) {
            unjoinedFailures -= worker.failed && !worker.isExcused ? 1 : 0;
            // Going back takes time in proportion to the heap and discards all code, so it happens ever more rarely.
            alone = running.isEmpty()
                    && vm.threads().size() == 1
                    && vm.space().isThreaded()
                    && Long.bitCount(++returnsToOneThread) == 1;
        }
        if (alone) {
            vm.endThreads(joiner);
        }
        long outcome = Queues.remove(worker.queue);
        if (worker.failed) {
            throw joiner.thrown(joiner.hold(outcome));
        }
        return outcome;
    }

    private void raiseFault() {
        if (fault instanceof RuntimeException exception) {
            throw exception;
        }
        if (fault instanceof Error error) {
            throw error;
        }
    }

    @Override
    public boolean shutDown(VmThread main) {
        hasEnded = true;
        for (Handles.Entry entry : handles.all()) {
            if (entry instanceof Channel channel) {
                channel.close();
            }
        }
        main.heap().detach();
        try {
            awaitAll();
        } finally {
            main.heap().attach();
        }
        raiseFault();
        return hasFailedTask || unjoinedFailures > 0;
    }

    private synchronized void awaitAll() {
        try {
            while (!running.isEmpty()) {
                wait();
            }
        } catch (InterruptedException e) {
            throw new ScriptError(ErrorKind.INTERRUPT, "interrupted");
        }
    }

    @Override
    public void shareHandles(Heap heap) {
        handles.share(heap);
    }
}
