package org.eigenscript.vm;

import java.util.concurrent.TimeUnit;

/** Ends every thread of a VM, as {@code exit} would, once some time has passed. Close it before the VM. */
public final class Deadline implements AutoCloseable {
    /** The request is repeated, for the threads that start after it. */
    private static final long REPEAT_NANOS = 50_000_000;

    private final Vm vm;
    private boolean hasPassed;
    private boolean closed;

    private Deadline(Vm vm) {
        this.vm = vm;
    }

    public static Deadline after(Vm vm, long nanos) {
        Deadline deadline = new Deadline(vm);
        vm.mainThread().interruption.expect();
        Thread clock = new Thread(() -> deadline.watch(nanos), "eigenscript-deadline");
        clock.setDaemon(true);
        clock.start();
        return deadline;
    }

    private synchronized void watch(long nanos) {
        long start = System.nanoTime();
        try {
            while (!closed) {
                long left = nanos - (System.nanoTime() - start);
                if (left <= 0) {
                    hasPassed = true;
                    for (VmThread thread : vm.threads()) {
                        thread.interruption.requestExit();
                    }
                }
                TimeUnit.NANOSECONDS.timedWait(this, left > 0 ? left : REPEAT_NANOS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    public synchronized boolean hasPassed() {
        return hasPassed;
    }

    @Override
    public synchronized void close() {
        closed = true;
        notifyAll();
    }
}
