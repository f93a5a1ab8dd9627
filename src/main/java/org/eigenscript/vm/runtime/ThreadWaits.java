package org.eigenscript.vm.runtime;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;

/** Which thread waits for which, in an import or a join, so that a ring of waits is an error and not a hang. */
public final class ThreadWaits {
    private record Wait(VmThread target, CountDownLatch ended) {}

    private final Map<VmThread, Wait> waits = new HashMap<>();

    /** Waits for another thread to open a latch. Returns false at once if that thread is itself waiting for this one. */
    public boolean await(VmThread waiter, VmThread target, CountDownLatch ended) {
        if (!begin(waiter, new Wait(target, ended))) {
            return false;
        }
        try {
            waiter.interruption.await(() -> block(waiter.heap(), ended));
            return true;
        } finally {
            synchronized (this) {
                waits.remove(waiter);
            }
        }
    }

    private synchronized boolean begin(VmThread waiter, Wait wait) {
        // A thread whose latch is open may not have woken yet, but it waits no more.
        for (Wait next = wait; next != null && next.ended.getCount() > 0; next = waits.get(next.target)) {
            if (next.target == waiter) {
                return false;
            }
        }
        waits.put(waiter, wait);
        return true;
    }

    private static long block(Heap heap, CountDownLatch ended) {
        heap.detach();
        try {
            ended.await();
            return Value.NULL;
        } catch (InterruptedException e) {
            throw new ScriptError(ErrorKind.INTERRUPT, "interrupted");
        } finally {
            heap.attach();
        }
    }
}
