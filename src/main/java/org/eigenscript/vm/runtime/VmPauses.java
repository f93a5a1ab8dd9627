package org.eigenscript.vm.runtime;

import java.io.IOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.eigenscript.heap.Heap;
import org.eigenscript.platform.Pause;
import org.eigenscript.platform.PauseSource;
import org.eigenscript.vm.errors.Interruption;
import org.eigenscript.vm.errors.Turn;
import org.jspecify.annotations.Nullable;

/**
 * Makes whichever of a VM's threads waits count as stopped, and lets its {@link Interruption} end the wait. It finds the
 * thread by itself, so that no caller of the host or the console has anything to remember.
 */
public final class VmPauses implements PauseSource {
    /** Long enough for the background threads that are idle to end. */
    private static final long LAST_STEPS_MILLIS = 100;

    private static final class OfThread extends Pause {
        private final VmThread thread;
        private final Heap heap;
        private final boolean wasAttached;
        private @Nullable Turn given;

        OfThread(VmThread thread) {
            this.thread = thread;
            heap = thread.heap();
            wasAttached = heap.isAttached();
            if (wasAttached) {
                heap.detach();
            }
        }

        @Override
        public boolean canBeEnded() {
            return thread.interruption.isPossible();
        }

        @Override
        public boolean isAskedToEnd() {
            return thread.interruption.isPending() || heap.space().isStopped();
        }

        @Override
        public void checkStop() {
            heap.checkSandbox();
            thread.interruption.check();
        }

        @Override
        public boolean letOthersRun() {
            if (given != null) {
                return false;
            }
            given = thread.interruption.giveUpTurn();
            return given != null;
        }

        @Override
        public void awaitDisk(Object file, Sync sync) throws IOException {
            Turn turn = thread.interruption.turn();
            if (turn == null || !turn.postpone(file, sync)) {
                sync.await();
            }
        }

        @Override
        protected void regainTurn() {
            if (given != null) {
                given.regain();
                given = null;
            }
        }

        @Override
        public void close() {
            regainTurn();
            if (wasAttached) {
                heap.attach();
                thread.pollDebugger();
            }
        }
    }

    private final Vm vm;
    private @Nullable ExecutorService background;
    private volatile boolean isClosed;

    VmPauses(Vm vm) {
        this.vm = vm;
    }

    private @Nullable VmThread current() {
        for (VmThread thread : vm.threads()) {
            if (thread.heap().isOfCurrentThread()) {
                return isClosed ? null : thread;
            }
        }
        return null;
    }

    @Override
    public Pause pause() {
        VmThread thread = current();
        return thread == null ? PLAIN.pause() : new OfThread(thread);
    }

    /** {@link Heap#checkStop}, for long work that does not know its thread, and may have no script code around it. */
    public void checkWork() {
        VmThread thread = current();
        try {
            if (thread != null) {
                thread.heap().checkStop();
            }
        } catch (Interruption.Ending e) {
            throw e.reason();
        }
    }

    /** The threads last as long as the VM, since a piped stream of Java's breaks when a thread that used it ends. */
    @Override
    public synchronized void inBackground(Runnable call) {
        if (isClosed) {
            daemon(call).start();
            return;
        }
        if (background == null) {
            background = new ThreadPoolExecutor(
                    0,
                    Integer.MAX_VALUE,
                    Long.MAX_VALUE,
                    TimeUnit.NANOSECONDS,
                    new SynchronousQueue<>(),
                    VmPauses::daemon);
        }
        background.execute(call);
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "eigenscript streams");
        thread.setDaemon(true);
        return thread;
    }

    /** A call that is blocked goes on by itself. */
    synchronized void close() {
        isClosed = true;
        if (background != null) {
            background.shutdown();
            try {
                background.awaitTermination(LAST_STEPS_MILLIS, TimeUnit.MILLISECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
