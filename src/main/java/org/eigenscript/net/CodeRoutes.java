package org.eigenscript.net;

import io.netty.channel.EventLoop;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eigenscript.heap.memory.HeapFault;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Console;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.hosting.ReusableVm;
import org.eigenscript.vm.runtime.Vm;
import org.jspecify.annotations.Nullable;

/** Does the work that must stay off the loop, on a bounded number of threads and within a limit of time. */
final class CodeRoutes {
    private static final String AUTHENTICATOR = "require_auth";

    private final Console console;
    private final SharedStore store;
    private final RouteVms vms;
    private final WorkerPool workers;
    private final long timeoutNanos;
    private final long maxJobs;

    /** Those that are waiting or running. It belongs to the loop. */
    private final Set<Job> jobs = new LinkedHashSet<>();

    private volatile @Nullable HeapFault fault;

    CodeRoutes(Vm program, Network network) {
        console = program.host.console();
        store = network.store();
        timeoutNanos = NumericSwitch.ROUTE_TIMEOUT.nanos(program.host);
        int threads = NumericSwitch.WORKERS.size(program.host);
        maxJobs = threads + (long) NumericSwitch.QUEUE.size(program.host);
        vms = new RouteVms(program, network);
        workers = new WorkerPool(threads);
    }

    /** One request's work. */
    private final class Job implements Runnable {
        private final Function<Job, Response> work;
        private final String name;
        private final EventLoop loop;
        private final Connection connection;
        private volatile boolean hasStarted;

        /** When it began to wait, and later when it began to run. */
        private volatile long since = System.nanoTime();

        private boolean isAnswered;

        /** These two are guarded by the job, so that a stop reaches no VM that has gone on to other work. */
        private @Nullable ReusableVm script;

        private boolean isStopped;

        Job(Function<Job, Response> work, String name, EventLoop loop, Connection connection) {
            this.work = work;
            this.name = name;
            this.loop = loop;
            this.connection = connection;
        }

        @Override
        public void run() {
            since = System.nanoTime();
            hasStarted = true;
            Response response = watch(null) ? guarded() : Response.OVERLOADED;
            try {
                loop.execute(() -> {
                    jobs.remove(this);
                    answer(response);
                });
            } catch (RejectedExecutionException serverHasClosed) {
                response.discard();
            }
        }

        private Response guarded() {
            try {
                Response response = work.apply(this);
                console.flush();
                return response;
            } catch (HeapFault e) {
                fault = e;
            } catch (Console.Closed e) {
                log(name + " cannot write its output");
            } catch (OutOfMemoryError e) {
                log(name + " ran out of memory");
            } catch (RuntimeException | Error e) {
                log("internal error in " + name + ", please report it: " + Bytes.fromPlatform(e.toString()));
            }
            return Response.FAILED;
        }

        void answer(Response response) {
            if (isAnswered) {
                response.discard();
            } else {
                isAnswered = true;
                connection.answer(response);
            }
        }

        /** A script's value as text, or null if it failed. */
        @Nullable
        String evaluate(String label, String source, Request request) {
            RouteVms.Lease lease = vms.take(label, source, request);
            boolean isSound = false;
            try {
                String text = watch(lease.script()) ? lease.script().run() : null;
                isSound = true;
                return text;
            } finally {
                vms.giveBack(lease, watch(null) && isSound);
            }
        }

        /** Returns false if the job has been stopped. */
        private synchronized boolean watch(@Nullable ReusableVm running) {
            script = running;
            return !isStopped;
        }

        synchronized boolean isFarOverItsCap() {
            return script != null && script.isFarOverItsCap();
        }

        synchronized void stop() {
            isStopped = true;
            if (script != null) {
                script.stop();
            }
        }
    }

    void run(RouteTable.Route route, Request request, EventLoop loop, Connection connection) {
        submit(new Job(job -> respond(job, route, request), route.label(), loop, connection));
    }

    void offload(Supplier<Response> work, EventLoop loop, Connection connection) {
        submit(new Job(_ -> work.get(), "<static file>", loop, connection));
    }

    private void submit(Job job) {
        if (jobs.size() >= maxJobs) {
            job.answer(Response.OVERLOADED);
        } else {
            jobs.add(job);
            workers.execute(job);
        }
    }

    private Response respond(Job job, RouteTable.Route route, Request request) {
        if (route.isAuthenticated()) {
            if (!(store.get(AUTHENTICATOR) instanceof String source)) {
                return Response.NO_AUTHENTICATOR;
            }
            String objection = job.evaluate("<" + AUTHENTICATOR + ">", source, request);
            if (objection == null || !objection.isEmpty()) {
                return objection == null ? Response.UNAUTHORIZED : Response.denied(objection);
            }
        }
        String text = route.isCode() ? job.evaluate(job.name, route.text(), request) : route.text();
        return text == null ? Response.FAILED : Response.of(text);
    }

    /** Stops what has run too long or grown too large, and answers for it at once: it may be stuck in a builtin. */
    void check(long now) {
        for (Job job : List.copyOf(jobs)) {
            if (job.isAnswered) {
                continue;
            }
            boolean isWaiting = !job.hasStarted;
            boolean isLate = now - job.since > timeoutNanos;
            if (isLate && isWaiting) {
                job.stop();
                job.answer(Response.OVERLOADED);
            } else if (isLate || job.isFarOverItsCap()) {
                job.stop();
                log(job.name + " was stopped: it "
                        + (isLate
                                ? "ran for more than " + NumberText.of(timeoutNanos / 1e9) + " s ("
                                        + NumericSwitch.ROUTE_TIMEOUT.variable()
                                : "took too much memory (" + NumericSwitch.ROUTE_MAX_HEAP.variable())
                        + ")");
                job.answer(Response.FAILED);
            }
        }
        if (vms.isTrimDue(now)) {
            workers.execute(this::trim);
        }
    }

    private void trim() {
        try {
            vms.trim();
        } catch (HeapFault e) {
            fault = e;
        }
    }

    /** Whether every request has its answer. */
    boolean isIdle() {
        return jobs.stream().allMatch(job -> job.isAnswered);
    }

    private void log(String message) {
        try {
            console.err("http_serve: " + message + "\n");
        } catch (Console.Closed ignored) {
            // The message has been written all the same.
        }
    }

    /** Stops what still runs. The loop must have ended. */
    void close() {
        jobs.forEach(Job::stop);
        workers.close();
        vms.close();
        if (fault != null) {
            throw fault;
        }
    }
}
