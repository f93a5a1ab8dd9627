package org.eigenscript.net.web;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.net.Application;
import org.eigenscript.net.NumericSwitch;
import org.eigenscript.net.RouteContext;
import org.eigenscript.net.messages.Request;
import org.eigenscript.net.messages.Response;
import org.eigenscript.platform.FileErrors;
import org.eigenscript.platform.Pause;
import org.eigenscript.tasks.Threads;
import org.eigenscript.vm.errors.Exit;
import org.eigenscript.vm.errors.Raised;
import org.eigenscript.vm.errors.Turn;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/** Runs a program's handlers on threads of its own VM, so that they see its variables. {@link HandlerTurns} says which of them runs. */
public final class HandlerPool implements Application {
    private static final long CLOSING_SECONDS = 5;

    private final Vm vm;
    private final RouteContext context;
    private final BiFunction<Caller, Request, Response> handler;
    private final int capacity;
    private final HandlerTurns turns;

    /**
     * Starts the first threads.
     *
     * @param function what the handler calls. The caller keeps it alive
     * @param atOnce how many handlers may run at the same moment
     */
    public HandlerPool(Caller caller, long function, int atOnce, BiFunction<Caller, Request, Response> handler) {
        VmThread program = VmThread.of(caller);
        this.handler = handler;
        vm = program.vm();
        context = RouteContext.of(caller);
        capacity = NumericSwitch.HANDLERS.size(vm.host);
        turns = new HandlerTurns(Math.min(atOnce, capacity), capacity);
        // The table of threads and channels must be there before two threads can ask for it.
        Threads.of(caller);
        vm.startThreads(program);
        program.heap().share(function);
        if (!keepSpares(0)) {
            throw ScriptError.limit("web.serve: the system refused a thread");
        }
    }

    @Override
    public int capacity() {
        return capacity;
    }

    @Override
    public void execute(Runnable job) {
        turns.add(job);
    }

    /**
     * Starts threads until each turn that is free, or is about to be, has an idle one. Only an attached thread may make another,
     * so this cannot wait until a request comes. Returns whether it started any.
     */
    private boolean keepSpares(int aboutToBeFree) {
        boolean hasStarted = false;
        while (turns.lacksSpare(aboutToBeFree)) {
            VmThread thread = null;
            HandlerTurns.Seat seat = turns.newSeat();
            try {
                thread = vm.newThread();
                new Worker(thread, seat).start();
            } catch (ScriptError | OutOfMemoryError refused) {
                // Requests wait for a thread that there is.
                if (thread != null) {
                    vm.dropThread(thread);
                }
                seat.leave();
                break;
            }
            seat.offer();
            hasStarted = true;
        }
        return hasStarted;
    }

    private final class Worker extends Thread implements Turn {
        private final VmThread thread;
        private final Heap heap;
        private final HandlerTurns.Seat seat;
        private final Runnable stopper;
        private boolean hasBegun;

        /** The waits for the disk that its handler has put off, by file. */
        private final Map<Object, Pause.Sync> syncs = new HashMap<>();

        /** Why one of them failed. The request then fails too, whatever its handler catches. */
        private @Nullable String lostWrite;

        Worker(VmThread thread, HandlerTurns.Seat seat) {
            super(null, null, "eigenscript-handler", VmThread.JAVA_STACK_BYTES);
            this.thread = thread;
            this.seat = seat;
            heap = thread.heap();
            stopper = thread.interruption::force;
            setDaemon(true);
        }

        @Override
        public void run() {
            thread.interruption.takeTurns(this);
            try {
                for (Runnable first = seat.awaitJob(); first != null; first = seat.awaitJob()) {
                    heap.attach();
                    try {
                        for (Runnable job = first; job != null; job = seat.nextJob()) {
                            job.run();
                        }
                    } finally {
                        heap.detach();
                    }
                }
            } finally {
                retire();
            }
        }

        private void retire() {
            heap.attach();
            try {
                thread.tearDown();
            } finally {
                vm.dropThread(thread);
                heap.detach();
                seat.leave();
            }
        }

        @Override
        public boolean postpone(Object file, Pause.Sync sync) {
            if (seat.hasTurn()) {
                syncs.put(file, sync);
            }
            return seat.hasTurn();
        }

        @Override
        public boolean giveUp() {
            if (!seat.hasTurn()) {
                return false;
            }
            handOver();
            if (lostWrite != null) {
                regain();
                throw ScriptError.io(lostWrite);
            }
            return true;
        }

        /** Lets another thread run, and then makes the waits that were put off. */
        private void handOver() {
            if (turns.lacksSpare(1)) {
                boolean wasAttached = heap.isAttached();
                if (!wasAttached) {
                    heap.attach();
                }
                keepSpares(1);
                if (!wasAttached) {
                    heap.detach();
                }
            }
            seat.giveUp();
            if (syncs.isEmpty()) {
                return;
            }
            try (Pause _ = vm.pauses.pause()) {
                for (Pause.Sync sync : syncs.values()) {
                    sync.await();
                }
            } catch (IOException e) {
                lostWrite = "a write to a store did not reach the disk: " + FileErrors.reason(e);
            } finally {
                syncs.clear();
            }
        }

        @Override
        public void regain() {
            try (Pause _ = vm.pauses.pause()) {
                seat.regain();
            }
        }

        Response respond(Request request, Watch watch) {
            lostWrite = null;
            Response response = handle(request, watch);
            if (!syncs.isEmpty()) {
                handOver();
            }
            if (lostWrite == null) {
                return response;
            }
            response.discard();
            vm.host.console().err("In " + request + ": " + lostWrite + "\n");
            return Response.FAILED;
        }

        private Response handle(Request request, Watch watch) {
            context.setHandled(thread, request);
            try {
                if (!hasBegun) {
                    thread.begin();
                    hasBegun = true;
                }
                return watch.watch(stopper) ? handler.apply(thread, request) : Response.OVERLOADED;
            } catch (ScriptError e) {
                watch.watch(null);
                thread.interruption.reset();
                Raised error = Raised.of(e);
                report(thread, request, error, thread.hold(thread.caughtValue(error)));
                return Response.FAILED;
            } catch (Exit programIsEnding) {
                return Response.FAILED;
            } finally {
                if (!watch.watch(null)) {
                    thread.interruption.reset();
                }
                context.setHandled(thread, null);
                thread.releaseHeld(0);
                if (thread.scheduler != null) {
                    // A handler's tasks end with it, as a thread's do.
                    thread.tearDown();
                }
            }
        }
    }

    @Override
    public Response respond(Request request, Watch watch) {
        return ((Worker) Thread.currentThread()).respond(request, watch);
    }

    /** Reports the error that a thread's script has just caught, given what its {@code catch} bound. */
    public static void reportCaught(Caller caller, long caught) {
        VmThread thread = VmThread.of(caller);
        report(thread, RouteContext.of(caller).request(caller), Objects.requireNonNull(thread.lastCaught), caught);
    }

    private static void report(VmThread thread, @Nullable Request request, Raised error, long caught) {
        String text = error.chunk() == null ? error.text() + "\n" : thread.describe(error, caught);
        thread.host().console().err((request == null ? "" : "In " + request + ": ") + text);
    }

    /** Drops the work that has not begun, and waits a little for the threads. The caller must count as stopped. */
    public void close() {
        turns.close(TimeUnit.SECONDS.toNanos(CLOSING_SECONDS));
    }
}
