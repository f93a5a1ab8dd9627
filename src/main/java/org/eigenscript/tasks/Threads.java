package org.eigenscript.tasks;

import java.util.LinkedHashMap;
import java.util.Map;
import org.eigenscript.heap.ErrorKind;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Messages;
import org.eigenscript.heap.ScriptError;
import org.eigenscript.heap.Value;
import org.eigenscript.vm.Caller;
import org.eigenscript.vm.Exit;
import org.eigenscript.vm.Raised;
import org.eigenscript.vm.Roots;
import org.eigenscript.vm.Vm;
import org.eigenscript.vm.VmThread;
import org.eigenscript.vm.Workers;
import org.jspecify.annotations.Nullable;

/** A VM's spawned workers, each a Java thread with a heap and a stack of its own. */
public final class Threads implements Workers {
    /** Few systems allow more, and each reserves a large Java stack. */
    private static final int MAX_RUNNING = 10_000;

    private static final class Worker {
        final long id;
        boolean hasEnded;

        /** Its result, or what a {@code catch} binds for its error; owned. */
        long outcome = Value.NULL;

        boolean failed;

        /** Its failure came of the program's ending, and so is not the program's. */
        boolean isExcused;

        boolean isClaimed;

        @Nullable
        VmThread thread;

        Worker(long id) {
            this.id = id;
        }
    }

    public final Channels channels = new Channels();

    private final Vm vm;
    private final Map<Long, Worker> workers = new LinkedHashMap<>();
    private int running;
    private int status;
    private long returnsToOneThread;

    /** What ended a worker that was no fault of the script's; the main thread raises it in turn. */
    private @Nullable Throwable fault;

    private Threads(Vm vm) {
        this.vm = vm;
    }

    public static Threads of(Caller caller) {
        Vm vm = caller.thread().vm();
        // Only this class starts threads, so there is only one when this first runs.
        if (vm.workers == null) {
            vm.workers = new Threads(vm);
        }
        return (Threads) vm.workers;
    }

    /** Starts a worker that calls a function with the items of a list, which it shares with the caller. Returns its id. */
    public long spawn(VmThread parent, long function, long arguments) {
        Heap heap = parent.heap();
        vm.startThreads(parent);
        Worker worker = new Worker(vm.newHandle());
        synchronized (this) {
            if (running == MAX_RUNNING) {
                throw ScriptError.limit("spawn: too many threads (the limit is " + MAX_RUNNING + " at once)");
            }
            running++;
            workers.put(worker.id, worker);
        }
        heap.share(heap.retain(function));
        heap.share(heap.retain(arguments));
        try {
            Thread thread = new Thread(
                    null, () -> work(worker, function, arguments), "eigenscript-worker", VmThread.JAVA_STACK_BYTES);
            thread.setDaemon(true);
            thread.start();
        } catch (OutOfMemoryError refused) {
            heap.release(function);
            heap.release(arguments);
            synchronized (this) {
                workers.remove(worker.id);
                running--;
            }
            throw ScriptError.limit("spawn: the system refused another thread");
        }
        return worker.id;
    }

    private void work(Worker worker, long function, long arguments) {
        VmThread thread = vm.beginThread();
        Heap heap = thread.heap();
        try {
            synchronized (this) {
                worker.thread = thread;
            }
            long outcome = call(thread, worker, function, arguments);
            try {
                worker.outcome = Messages.copyForThread(heap, outcome);
            } catch (ScriptError tooLarge) {
                heap.share(heap.retain(outcome));
                worker.outcome = outcome;
            }
            heap.release(outcome);
            heap.release(function);
            heap.release(arguments);
            if (thread.tearDown()) {
                noteStatus(1);
            }
        } catch (RuntimeException | Error e) {
            synchronized (this) {
                fault = e;
            }
        } finally {
            vm.endThread(thread);
            synchronized (this) {
                worker.hasEnded = true;
                worker.thread = null;
                running--;
                notifyAll();
            }
        }
    }

    private long call(VmThread thread, Worker worker, long function, long arguments) {
        try {
            return thread.run(function, Lists.toArray(arguments));
        } catch (ScriptError e) {
            Raised error = Raised.of(e);
            long caught = thread.caughtValue(error);
            thread.host().console().err(thread.describe(error, caught));
            worker.failed = true;
            return caught;
        } catch (Exit e) {
            noteStatus(e.status());
            return Value.NULL;
        }
    }

    private synchronized void noteStatus(int called) {
        status = status == 0 ? called : status;
    }

    /** The calling thread is about to fail only because the program has ended. */
    public synchronized void excuse(VmThread thread) {
        for (Worker worker : workers.values()) {
            worker.isExcused |= worker.thread == thread;
        }
    }

    /** Waits for a worker, and gives its result or raises its error. Null for one that is unknown or was joined before. */
    public long join(VmThread joiner, long id) {
        Heap heap = joiner.heap();
        Worker worker;
        synchronized (this) {
            worker = workers.get(id);
            if (worker == null || worker.isClaimed || worker.thread == joiner) {
                return Value.NULL;
            }
            worker.isClaimed = true;
        }
        try {
            joiner.interruption.await(() -> {
                await(heap, worker);
                return Value.NULL;
            });
        } catch (ScriptError interrupted) {
            synchronized (this) {
                worker.isClaimed = false;
            }
            throw interrupted;
        }
        boolean alone;
        synchronized (this) {
            workers.remove(id);
            // Going back takes time in proportion to the heap and discards all code, so it happens ever more rarely.
            alone = running == 0 && Long.bitCount(++returnsToOneThread) == 1;
        }
        if (alone) {
            vm.endThreads(joiner);
        }
        if (!worker.failed) {
            return worker.outcome;
        }
        ScriptError error = joiner.thrown(worker.outcome);
        heap.release(worker.outcome);
        throw error;
    }

    /** Waits for one worker to end or, for null, for all. */
    private void await(Heap heap, @Nullable Worker worker) {
        heap.detach();
        try {
            synchronized (this) {
                while (worker == null ? running > 0 : !worker.hasEnded) {
                    wait();
                }
                if (fault instanceof RuntimeException exception) {
                    throw exception;
                }
                if (fault instanceof Error error) {
                    throw error;
                }
            }
        } catch (InterruptedException e) {
            throw new ScriptError(ErrorKind.INTERRUPT, "interrupted");
        } finally {
            heap.attach();
        }
    }

    @Override
    public int shutDown(VmThread main) {
        Heap heap = main.heap();
        channels.closeAll();
        await(heap, null);
        for (Worker worker : workers.values()) {
            noteStatus(worker.failed && !worker.isExcused ? 1 : 0);
            heap.release(worker.outcome);
        }
        workers.clear();
        channels.releaseAll(heap);
        return status;
    }

    @Override
    public synchronized void listRoots(Roots roots) {
        channels.listRoots(roots);
        for (Worker worker : workers.values()) {
            roots.add("<result of thread " + worker.id + ">", worker.outcome);
        }
    }
}
