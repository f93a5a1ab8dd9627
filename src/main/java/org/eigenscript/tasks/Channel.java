package org.eigenscript.tasks;

import org.eigenscript.vm.Caller;

import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.eigenscript.heap.ErrorKind;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Messages;
import org.eigenscript.heap.Queues;
import org.eigenscript.heap.ScriptError;
import org.eigenscript.heap.Value;
import org.eigenscript.vm.VmThread;

/** A bounded queue of messages between threads. Its user holds its {@linkplain Handles handle} meanwhile. */
public final class Channel extends Handles.Entry {
    public static final long FOREVER = Long.MAX_VALUE;

    private static final int CAPACITY = 64;

    /** Held only to move a message, and never while stopped for another thread. */
    private final ReentrantLock lock = new ReentrantLock();

    private final Condition changed = lock.newCondition();

    /** That of the queue, for a waiter, which may not read the heap. */
    private int size;

    private volatile boolean isClosed;

    Channel(Handles table, long id) {
        super(table, id);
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
        Heap heap = caller.heap();
        long message = Messages.copyForThread(heap, value);
        while (true) {
            lock.lock();
            try {
                if (isClosed) {
                    break;
                }
                if (size < CAPACITY) {
                    Queues.add(heap, queue, message);
                    size++;
                    changed.signalAll();
                    return true;
                }
            } finally {
                lock.unlock();
            }
            try {
                await(caller, CAPACITY, FOREVER);
            } catch (RuntimeException interrupted) {
                heap.release(message);
                throw interrupted;
            }
        }
        heap.release(message);
        return false;
    }

    /** The next message, or null once the channel is closed and empty or the time is up. */
    public long receive(Caller caller, long nanos) {
        for (long left = nanos; ; left = await(caller, 0, left)) {
            lock.lock();
            try {
                if (size > 0) {
                    size--;
                    changed.signalAll();
                    return Queues.remove(queue);
                }
                if (left <= 0 || isClosed) {
                    return Value.NULL;
                }
            } finally {
                lock.unlock();
            }
        }
    }

    /** Blocks while the channel is open and holds a number of messages, and returns the time that is left. */
    private long await(Caller caller, int messages, long nanos) {
        return caller.interruption().await(() -> block(caller.heap(), messages, nanos));
    }

    private long block(Heap heap, int messages, long nanos) {
        long left = nanos;
        heap.detach();
        lock.lock();
        try {
            while (left > 0 && size == messages && !isClosed) {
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
