package org.eigenscript.tasks;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import org.eigenscript.heap.ErrorKind;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Messages;
import org.eigenscript.heap.ScriptError;
import org.eigenscript.heap.Value;
import org.eigenscript.vm.Exit;
import org.eigenscript.vm.Roots;
import org.eigenscript.vm.VmThread;

/**
 * A VM's channels: bounded queues of messages, known by number. Scripts can copy a handle freely, so none is ever known to
 * be dead; instead a channel that holds nothing, and that nobody waits on, costs only a bit.
 */
public final class Channels {
    private static final int CAPACITY = 64;
    public static final long FOREVER = Long.MAX_VALUE;

    private final class Channel {
        final ValueQueue messages = new ValueQueue();
        final java.util.concurrent.locks.Condition changed = lock.newCondition();
        int waiters;
    }

    /** Held only to move a message, and never while stopped for another thread. */
    private final ReentrantLock lock = new ReentrantLock();

    private final Map<Integer, Channel> busy = new HashMap<>();
    private final BitSet made = new BitSet();
    private final BitSet closed = new BitSet();
    private boolean allClosed;

    Channels() {}

    public void create(int id) {
        lock.lock();
        try {
            made.set(id);
        } finally {
            lock.unlock();
        }
    }

    public boolean exists(int id) {
        lock.lock();
        try {
            return id > 0 && made.get(id);
        } finally {
            lock.unlock();
        }
    }

    public boolean isClosed(int id) {
        lock.lock();
        try {
            return allClosed || closed.get(id);
        } finally {
            lock.unlock();
        }
    }

    public void close(int id) {
        lock.lock();
        try {
            closed.set(id);
            Channel channel = busy.get(id);
            if (channel != null) {
                channel.changed.signalAll();
            }
        } finally {
            lock.unlock();
        }
    }

    /** Sends a copy, waiting while the channel is full. Returns false if it is closed. */
    public boolean send(VmThread thread, int id, long value) {
        Heap heap = thread.heap();
        long message = Messages.copyForThread(heap, value);
        while (true) {
            lock.lock();
            try {
                if (isClosed(id)) {
                    break;
                }
                Channel channel = busy.computeIfAbsent(id, _ -> new Channel());
                if (channel.messages.size() < CAPACITY) {
                    channel.messages.add(message);
                    channel.changed.signalAll();
                    return true;
                }
            } finally {
                lock.unlock();
            }
            try {
                await(thread, id, CAPACITY, FOREVER);
            } catch (ScriptError | Exit interrupted) {
                heap.release(message);
                throw interrupted;
            }
        }
        heap.release(message);
        return false;
    }

    /** The next message, or null once the channel is closed and empty or the time is up. */
    public long receive(VmThread thread, int id, long nanos) {
        for (long left = nanos; ; left = await(thread, id, 0, left)) {
            lock.lock();
            try {
                Channel channel = busy.get(id);
                if (channel != null && !channel.messages.isEmpty()) {
                    long message = channel.messages.remove();
                    channel.changed.signalAll();
                    dropIfIdle(id, channel);
                    return message;
                }
                if (left <= 0 || isClosed(id)) {
                    return Value.NULL;
                }
            } finally {
                lock.unlock();
            }
        }
    }

    /** Blocks while an open channel holds a number of messages, and returns the time that is left. */
    private long await(VmThread thread, int id, int size, long nanos) {
        return thread.interruption.await(() -> block(thread.heap(), id, size, nanos));
    }

    private long block(Heap heap, int id, int size, long nanos) {
        long left = nanos;
        heap.detach();
        lock.lock();
        Channel channel = busy.computeIfAbsent(id, _ -> new Channel());
        channel.waiters++;
        try {
            while (left > 0 && channel.messages.size() == size && !isClosed(id)) {
                left = channel.changed.awaitNanos(left);
            }
            return left;
        } catch (InterruptedException e) {
            throw new ScriptError(ErrorKind.INTERRUPT, "interrupted");
        } finally {
            channel.waiters--;
            dropIfIdle(id, channel);
            lock.unlock();
            heap.attach();
        }
    }

    private void dropIfIdle(int id, Channel channel) {
        if (channel.waiters == 0 && channel.messages.isEmpty()) {
            busy.remove(id);
        }
    }

    void closeAll() {
        lock.lock();
        try {
            allClosed = true;
            for (Channel channel : busy.values()) {
                channel.changed.signalAll();
            }
        } finally {
            lock.unlock();
        }
    }

    /** Whether the program has ended, which closes every channel. */
    public boolean areAllClosed() {
        lock.lock();
        try {
            return allClosed;
        } finally {
            lock.unlock();
        }
    }

    /** No other thread may be running. */
    void listRoots(Roots roots) {
        lock.lock();
        try {
            for (Map.Entry<Integer, Channel> channel : busy.entrySet()) {
                ValueQueue messages = channel.getValue().messages;
                for (int i = 0; i < messages.size(); i++) {
                    roots.add("<channel " + channel.getKey() + ">[" + i + "]", messages.get(i));
                }
            }
        } finally {
            lock.unlock();
        }
    }

    /** No other thread may be alive. */
    void releaseAll(Heap heap) {
        for (Channel channel : busy.values()) {
            channel.messages.releaseAll(heap);
        }
        busy.clear();
    }
}
