package org.eigenscript.heap;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The threads of one VM, and the protocol by which one of them stops the rest. A blocked thread counts as stopped. */
final class World {
    /** Every heap ever made. One whose thread has ended keeps its pages, and serves the next thread. */
    final List<Heap> heaps = new java.util.concurrent.CopyOnWriteArrayList<>();

    private volatile @Nullable Heap stopper;
    private int nesting;
    private int running;

    /** A thread starts, or goes on, using the heap. One that has stopped the world may wait meanwhile, and come back. */
    synchronized void enter(Heap heap) {
        while (stopper != null && stopper != heap) {
            pause();
        }
        running++;
    }

    /** A thread will not touch the heap until it enters again. */
    synchronized void leave() {
        running--;
        notifyAll();
    }

    /** Waits here while another thread has the world stopped. */
    void yieldTo(Heap heap) {
        Heap other = stopper;
        if (other != null && other != heap) {
            leave();
            enter(heap);
        }
    }

    synchronized void stop(Heap heap) {
        if (stopper == heap) {
            nesting++;
            return;
        }
        leave();
        enter(heap);
        stopper = heap;
        nesting = 1;
        for (Heap other : heaps) {
            if (other != heap) {
                other.requestSafepoint();
            }
        }
        while (running > 1) {
            pause();
        }
    }

    synchronized void resume() {
        if (--nesting == 0) {
            stopper = null;
            notifyAll();
        }
    }

    /** Threads are asked to end through their safepoints, never through Java's interrupts. */
    @SuppressWarnings("WaitNotInLoop")
    private void pause() {
        try {
            wait();
        } catch (InterruptedException e) {
            // The caller tests its condition again.
        }
    }
}
