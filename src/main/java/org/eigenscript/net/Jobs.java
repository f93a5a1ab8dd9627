package org.eigenscript.net;

import io.netty.channel.EventLoop;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import org.eigenscript.heap.memory.HeapFault;
import org.eigenscript.net.messages.Response;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Console;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.hosting.ReusableVm;
import org.jspecify.annotations.Nullable;

/** The work that must stay off the loop. It bounds how much there is and how long each piece takes, and hands back the answers. */
final class Jobs {
    private final String builtin;
    private final Console console;
    private final EventLoop loop;
    private final long timeoutNanos;
    private final long maxJobs;

    /** Those that are waiting or running. It belongs to the loop. */
    private final Set<Job> jobs = new LinkedHashSet<>();

    private volatile @Nullable HeapFault fault;

    /** The builtin's name goes into the log. There is room for a number of running jobs, and a queue. */
    Jobs(String builtin, Host host, EventLoop loop, long running) {
        this.builtin = builtin;
        this.loop = loop;
        console = host.console();
        timeoutNanos = NumericSwitch.ROUTE_TIMEOUT.nanos(host);
        maxJobs = running + NumericSwitch.QUEUE.size(host);
    }

    /** One request's work. */
    final class Job implements Runnable, Application.Watch {
        private final Function<Job, Response> work;
        private final Object name;
        private final Connection connection;
        private volatile boolean hasStarted;

        /** When it began to wait, and later when it began to run. */
        private volatile long since = System.nanoTime();

        private boolean isAnswered;

        /** These three are guarded by the job, so that a stop reaches no VM that has gone on to other work. */
        private @Nullable Runnable stopper;

        private @Nullable ReusableVm script;

        private boolean isStopped;

        Job(Function<Job, Response> work, Object name, Connection connection) {
            this.work = work;
            this.name = name;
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

        @Override
        public synchronized boolean watch(@Nullable Runnable stop) {
            stopper = stop;
            script = null;
            return !isStopped;
        }

        /** The same for a VM, whose memory is watched too. */
        synchronized boolean watchVm(ReusableVm running) {
            stopper = running::stop;
            script = running;
            return !isStopped;
        }

        synchronized boolean isFarOverItsCap() {
            return script != null && script.isFarOverItsCap();
        }

        synchronized void stop() {
            isStopped = true;
            if (stopper != null) {
                stopper.run();
            }
        }
    }

    /** The name's text is wanted only for the log. */
    void submit(Executor threads, Object name, Connection connection, Function<Job, Response> work) {
        Job job = new Job(work, name, connection);
        if (jobs.size() >= maxJobs) {
            job.answer(Response.OVERLOADED);
        } else {
            jobs.add(job);
            threads.execute(job);
        }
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
    }

    /** Whether every request has its answer. */
    boolean isIdle() {
        return jobs.stream().allMatch(job -> job.isAnswered);
    }

    private void log(String message) {
        try {
            console.err(builtin + ": " + message + "\n");
        } catch (Console.Closed ignored) {
            // The message has been written all the same.
        }
    }

    /** Stops what still runs. The loop must have ended. */
    void stopAll() {
        jobs.forEach(Job::stop);
    }

    /** Throws the fault that a job has met in a heap, if any. */
    void raiseFault() {
        if (fault != null) {
            throw fault;
        }
    }
}
