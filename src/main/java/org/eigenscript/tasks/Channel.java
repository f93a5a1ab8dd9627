package org.eigenscript.tasks;

import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Messages;
import org.eigenscript.heap.Queues;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Caller;

/**
 * A bounded queue of messages between threads. Its user holds its {@linkplain Handles handle} meanwhile.
 *
 * <p>With a capacity of 0 it is a rendezvous: it holds one message, whose sender waits until that is taken, and takes it
 * back if the channel closes or the wait is interrupted.
 */
public final class Channel extends Handles.Entry {
    public static final long FOREVER = Long.MAX_VALUE;

    /** Waking a thread costs many times what a message does, so a thread looks this often before it sleeps. */
    private static final int SPINS = Runtime.getRuntime().availableProcessors() > 1 ? 200 : 0;

    private final int room;
    private final boolean isRendezvous;

    /** Held only to move a message, and never while stopped for another thread. */
    private final ReentrantLock lock = new ReentrantLock();

    private final Condition changed = lock.newCondition();

    /** That of the queue, for a waiter, which may not read the heap. It is written under the lock. */
    private volatile int size;

    /** How many messages have left the queue. */
    private long removed;

    private volatile boolean isClosed;

    Channel(Handles table, long id, int capacity) {
        super(table, id);
        room = Math.max(1, capacity);
        isRendezvous = capacity == 0;
    }

    public boolean isClosed() {
        return isClosed;
    }

    public void close() {
        lock.lock();
        try {
            isClosed = true;
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }

    /** Sends a copy, waiting while the channel is full. Returns false if it is closed. */
    public boolean send(Caller caller, long value) {
        long place = add(caller, Messages.copyForThread(caller.heap(), value));
        if (place < 0 || !isRendezvous) {
            return place >= 0;
        }
        try {
            await(caller, () -> removed == place, FOREVER);
        } catch (RuntimeException interrupted) {
            takeBack(caller.heap(), place);
            throw interrupted;
        }
        return !takeBack(caller.heap(), place);
    }

    /** Returns how many messages came before this owned one, or -1 if the channel is closed. */
    private long add(Caller caller, long message) {
        Heap heap = caller.heap();
        while (true) {
            spinWhile(room);
            acquire();
            try {
                if (isClosed) {
                    break;
                }
                if (size < room) {
                    Queues.add(heap, queue, message);
                    changed.signalAll();
                    int before = size;
                    size = before + 1;
                    return removed + before;
                }
            } finally {
                lock.unlock();
            }
            try {
                await(caller, () -> size == room, FOREVER);
            } catch (RuntimeException interrupted) {
                heap.release(message);
                throw interrupted;
            }
        }
        heap.release(message);
        return -1;
    }

    /** Drops the message of a rendezvous unless a receiver has it, and returns whether it did. */
    private boolean takeBack(Heap heap, long place) {
        long message;
        lock.lock();
        try {
            if (removed != place) {
                return false;
            }
            message = remove();
        } finally {
            lock.unlock();
        }
        heap.release(message);
        return true;
    }

    /** The lock is held. */
    private long remove() {
        int before = size;
        size = before - 1;
        removed++;
        changed.signalAll();
        return Queues.remove(queue);
    }

    /** The next message, or null once the channel is closed and empty or the time is up. */
    public long receive(Caller caller, long nanos) {
        for (long left = nanos; ; left = await(caller, () -> size == 0, left)) {
            if (left > 0) {
                spinWhile(0);
            }
            acquire();
            try {
                if (size > 0) {
                    return remove();
                }
                if (left <= 0 || isClosed) {
                    return Value.NULL;
                }
            } finally {
                lock.unlock();
            }
        }
    }

    private void spinWhile(int unwantedSize) {
        for (int spin = 0; spin < SPINS && size == unwantedSize; spin++) {
            Thread.onSpinWait();
        }
    }

    private void acquire() {
        for (int spin = 0; spin < SPINS && lock.isLocked(); spin++) {
            Thread.onSpinWait();
        }
        lock.lock();
    }

    /** Blocks while the channel is open and a condition holds, and returns the time that is left. */
    private long await(Caller caller, BooleanSupplier mustWait, long nanos) {
        return caller.interruption().await(() -> block(caller.heap(), mustWait, nanos));
    }

    private long block(Heap heap, BooleanSupplier mustWait, long nanos) {
        long left = nanos;
        heap.detach();
        lock.lock();
        try {
            while (left > 0 && mustWait.getAsBoolean() && !isClosed) {
                left = changed.awaitNanos(left);
            }
            return left;
        } catch (InterruptedException e) {
            throw new ScriptError(ErrorKind.INTERRUPT, "interrupted");
        } finally {
            lock.unlock();
            heap.attach();
        }
    }
}
