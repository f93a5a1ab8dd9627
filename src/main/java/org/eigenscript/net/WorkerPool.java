package org.eigenscript.net;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.eigenscript.platform.Pause;
import org.eigenscript.vm.errors.Turn;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/**
 * Up to a number of threads with stacks fit for scripts. Waking a thread costs more than most requests do, so only one is
 * woken at a time, and it wakes the next if it finds work left. The one that slept last is the first to be woken.
 *
 * <p>Every route that runs needs a VM, and more of them than there are cores would only take memory. So no thread is woken while
 * that many are <em>computing</em>. A task stops counting as that when it first waits, or has taken long.
 */
final class WorkerPool implements Executor, Turn {
    private static final long CLOSING_SECONDS = 2;

    private static final long LONG_TASK_NANOS = 50_000_000;

    private final int maxThreads;
    private final int cores = Runtime.getRuntime().availableProcessors();

    /** When each thread that is computing began its task. */
    private final Map<Thread, Long> computing = new HashMap<>();

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition allEnded = lock.newCondition();
    private final Deque<Runnable> waiting = new ArrayDeque<>();
    private final Deque<Condition> sleepers = new ArrayDeque<>();
    private int threads;

    /** A thread has been woken or started, and has yet to look for work. */
    private boolean isOneComing;

    private boolean isClosed;

    WorkerPool(int maxThreads) {
        this.maxThreads = maxThreads;
    }

    @Override
    public void execute(Runnable task) {
        lock.lock();
        try {
            waiting.add(task);
            summon();
        } finally {
            lock.unlock();
        }
    }

    /** It never has to be regained. */
    @Override
    public boolean giveUp() {
        lock.lock();
        try {
            computing.remove(Thread.currentThread());
            summon();
        } finally {
            lock.unlock();
        }
        return false;
    }

    @Override
    public void regain() {}

    @Override
    public boolean postpone(Object file, Pause.Sync sync) {
        giveUp();
        return false;
    }

    /** Makes room beside the tasks that have taken long. */
    void check(long now) {
        lock.lock();
        try {
            computing.values().removeIf(start -> now - start > LONG_TASK_NANOS);
            summon();
        } finally {
            lock.unlock();
        }
    }

    private void summon() {
        if (isOneComing || waiting.isEmpty() || computing.size() >= cores) {
            return;
        }
        if (!sleepers.isEmpty()) {
            sleepers.pop().signal();
            isOneComing = true;
        } else if (threads < maxThreads) {
            Thread thread = new Thread(null, this::work, "eigenscript-route", VmThread.JAVA_STACK_BYTES);
            thread.setDaemon(true);
            try {
                thread.start();
            } catch (OutOfMemoryError refused) {
                // The work waits for a thread that there is, or for the next attempt.
                return;
            }
            threads++;
            isOneComing = true;
        }
    }

    private void work() {
        Condition alarm = lock.newCondition();
        for (Runnable task = next(alarm, true); task != null; task = next(alarm, false)) {
            task.run();
        }
    }

    private @Nullable Runnable next(Condition alarm, boolean isNew) {
        lock.lock();
        try {
            isOneComing &= !isNew;
            computing.remove(Thread.currentThread());
            while (waiting.isEmpty() && !isClosed) {
                sleepers.push(alarm);
                alarm.awaitUninterruptibly();
                isOneComing = false;
            }
            if (isClosed) {
                threads--;
                allEnded.signal();
                return null;
            }
            Runnable task = waiting.remove();
            computing.put(Thread.currentThread(), System.nanoTime());
            summon();
            return task;
        } finally {
            lock.unlock();
        }
    }

    /** Drops the work that has not begun, and waits a little for the rest. */
    void close() {
        lock.lock();
        try {
            isClosed = true;
            sleepers.forEach(Condition::signal);
            long left = TimeUnit.SECONDS.toNanos(CLOSING_SECONDS);
            while (threads > 0 && left > 0) {
                left = allEnded.awaitNanos(left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            lock.unlock();
        }
    }
}
