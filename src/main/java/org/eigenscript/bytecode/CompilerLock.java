package org.eigenscript.bytecode;

import java.util.concurrent.locks.ReentrantLock;
import org.eigenscript.heap.Heap;

/** One VM's lock for scanning and compiling. Only a debugger holds it while script code runs. */
public final class CompilerLock {
    private final ReentrantLock lock = new ReentrantLock();

    /** The holder may have to stop all threads, so one that waits must count as stopped. */
    @SuppressWarnings("LockNotBeforeTry")
    public void lock(Heap heap) {
        if (!lock.tryLock()) {
            heap.detach();
            lock.lock();
            heap.attach();
        }
    }

    public void unlock() {
        lock.unlock();
    }
}
