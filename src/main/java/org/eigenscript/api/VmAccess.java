package org.eigenscript.api;

import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.eigenscript.api.EigenScriptException.Kind;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.compiler.BuiltinNames;
import org.eigenscript.heap.gc.Census;
import org.eigenscript.heap.memory.HeapFault;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.Jit;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.sandbox.Sandbox;
import org.eigenscript.vm.errors.Exit;
import org.eigenscript.vm.hosting.Embedding;
import org.eigenscript.vm.hosting.VmFactory;
import org.eigenscript.vm.library.Arguments;
import org.eigenscript.vm.library.BuiltinLibrary;
import org.eigenscript.vm.runtime.Options;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/**
 * The gate between an application and one VM. Work passes through {@link #run} one piece at a time, and nothing passes
 * once the VM is closed, so no handle can reach freed memory.
 *
 * <p>Its thread keeps it alive, so it holds the {@link EigenScript}, and through that the application's functions, only
 * weakly: a VM that the application has forgotten can then be closed.
 */
final class VmAccess {
    private static final long NANOS_PER_MILLI = 1_000_000;

    /** One piece of work from outside, and what came of it. */
    private final class Job<T extends @Nullable Object> implements Runnable {
        final Function<VmThread, T> work;
        final List<T> result = new ArrayList<>(1);

        @Nullable
        RuntimeException failure;

        /** The first reason for which it was asked to stop. */
        @Nullable
        EigenScriptException stop;

        Job(Function<VmThread, T> work) {
            this.work = work;
        }

        @Override
        public void run() {
            try {
                result.add(embedding.holding(main, () -> attempt(main, work)));
            } catch (ApplicationFailure e) {
                failure = e.reason;
            } catch (RuntimeException | Error e) {
                failure = broken(e);
            }
            finishJob();
        }
    }

    final Embedding embedding;
    final FunctionHandles pins = new FunctionHandles();

    private final Settings settings;
    private final WeakReference<EigenScript> owner;
    private final HostLibrary library;
    private final Vm vm;
    private final VmThread main;
    private final VmExecutor executor = new VmExecutor();

    /** Held by the application's thread whose job is under way. */
    private final ReentrantLock turn = new ReentrantLock();

    /** The Java threads that are in one of the application's functions, and so may call back. */
    private final Map<Thread, VmThread> guests = new ConcurrentHashMap<>();

    private @Nullable Job<?> running;
    private volatile boolean isClosed;
    private volatile @Nullable Throwable fault;
    private volatile @Nullable Throwable faultAtClose;

    VmAccess(EigenScript owner, Settings settings) {
        this.owner = new WeakReference<>(owner);
        this.settings = settings;
        Host host = new SystemHost(
                settings.environment(),
                settings.workingDirectory(),
                GuardedStreams.console(
                        settings,
                        cause -> stop(new EigenScriptException(Kind.IO, "a stream has failed: " + cause, cause))));
        Options options = Options.of(host, settings.maxHeap());
        Jit.requireTarget(options);
        List<String> modulePath = new ArrayList<>();
        for (Path folder : settings.modulePath()) {
            modulePath.add(host.scriptText(settings.workingDirectory().resolve(folder)));
        }
        library = new HostLibrary(builtins(settings.alsoAllowed()), this::callOut);
        vm = VmFactory.create(host, options, library, List.of(), options.portable() ? null : Jit::new);
        Set<String> alsoAllowed = settings.alsoAllowed();
        if (alsoAllowed != null) {
            vm.sandboxLimits().allowModules(alsoAllowed.contains(BuiltinNames.LOAD_FILE));
        }
        main = vm.mainThread();
        embedding = new Embedding(vm, modulePath, settings.observesGlobals());
        main.heap().detach();
        renewBudgets();
        try {
            executor.start();
        } catch (OutOfMemoryError refused) {
            main.heap().attach();
            vm.close();
            throw refused;
        }
    }

    private static BuiltinLibrary builtins(@Nullable Set<String> alsoAllowed) {
        BuiltinLibrary all = new BuiltinTable();
        if (alsoAllowed == null) {
            return all;
        }
        Set<String> unknown = new HashSet<>(alsoAllowed);
        for (int id = 0; id < all.count(); id++) {
            unknown.remove(all.name(id));
        }
        if (!unknown.isEmpty()) {
            throw new IllegalArgumentException("there is no builtin to allow for " + unknown);
        }
        return new Sandbox(
                all,
                id -> all.isPure(id)
                        || alsoAllowed.contains(all.name(id))
                        // The loader holds it to the standard modules, which load each other.
                        || all.name(id).equals(BuiltinNames.LOAD_FILE));
    }

    private void renewBudgets() {
        if (library.isSandbox()) {
            main.heap().attach();
            vm.sandboxLimits().allow(settings.stepLimit(), settings.stepLimit());
            main.heap().detach();
        }
    }

    // Calls in

    /** Whether the calling thread is in one of the application's functions, called by this VM. */
    boolean isCallingOut() {
        return guests.containsKey(Thread.currentThread());
    }

    /** Does some work on a thread of the VM. What it holds is released when it ends. */
    <T extends @Nullable Object> T run(Function<VmThread, T> work) {
        VmThread guest = guests.remove(Thread.currentThread());
        if (guest != null) {
            return runNested(guest, work);
        }
        refuseOwnThread();
        try {
            turn.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw interrupted();
        }
        Job<T> job = new Job<>(work);
        try {
            synchronized (this) {
                requireOpen();
                running = job;
                executor.submit(job);
            }
            await();
        } finally {
            turn.unlock();
        }
        RuntimeException failure = job.failure;
        if (job.stop != null && fault == null) {
            if (failure instanceof EigenScriptException noticed) {
                failure = Failures.stopped(job.stop, noticed);
            } else if (job.stop.kind() == Kind.IO) {
                failure = job.stop;
            }
        }
        if (failure != null) {
            // The trace that helps is that of the application's thread.
            failure.fillInStackTrace();
            throw failure;
        }
        return job.result.getFirst();
    }

    private void await() {
        if (executor.await(settings.timeLimitNanos())) {
            return;
        }
        boolean wasInterrupted = Thread.interrupted();
        stop(
                wasInterrupted
                        ? interrupted()
                        : new EigenScriptException(
                                Kind.TIMEOUT,
                                "the time limit of " + settings.timeLimitNanos() / NANOS_PER_MILLI + " ms has passed"));
        while (!executor.await(Long.MAX_VALUE)) {
            wasInterrupted |= Thread.interrupted();
        }
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private <T extends @Nullable Object> T runNested(VmThread thread, Function<VmThread, T> work) {
        try {
            requireOpen();
            try {
                return embedding.reenter(thread, () -> attempt(thread, work));
            } catch (ApplicationFailure e) {
                throw e.reason;
            } catch (RuntimeException | Error e) {
                throw broken(e);
            }
        } finally {
            guests.put(Thread.currentThread(), thread);
        }
    }

    private <T extends @Nullable Object> T attempt(VmThread thread, Function<VmThread, T> work) {
        pins.releaseDropped(thread);
        try {
            T result = work.apply(thread);
            if (!vm.host.console().flush()) {
                thread.interruption.check();
            }
            return result;
        } catch (ScriptError e) {
            Embedding.Failure failure = embedding.failure(thread, e);
            Object thrown;
            try {
                thrown = export(thread, failure.thrown());
            } catch (ScriptError tooLarge) {
                thrown = null;
            }
            throw new ApplicationFailure(Failures.of(failure, thrown));
        } catch (Exit e) {
            throw new ApplicationFailure(Failures.of(e));
        } finally {
            vm.host.console().flush();
        }
    }

    private void finishJob() {
        synchronized (this) {
            running = null;
            embedding.resume();
        }
        if (fault == null) {
            renewBudgets();
        }
    }

    private void requireOpen() {
        if (isClosed) {
            throw new IllegalStateException("the VM is closed");
        }
        if (fault != null) {
            throw new IllegalStateException("the VM has failed, and can only be closed", fault);
        }
    }

    private void refuseOwnThread() {
        if (executor.isCurrentThread() || vm.host.console().isInStream()) {
            throw new IllegalStateException("a VM cannot be used from inside one of its own streams");
        }
    }

    /** Frames and counts may be in any state after an exception that the VM did not expect. */
    private EigenScriptException broken(Throwable cause) {
        if (fault == null) {
            fault = cause;
        }
        return new EigenScriptException(Kind.INTERNAL, "internal error: " + fault, fault);
    }

    static EigenScriptException interrupted() {
        return new EigenScriptException(Kind.INTERRUPT, "interrupted");
    }

    /** Stops the job that is under way, if there is one. Any thread may ask. */
    synchronized void stop(EigenScriptException reason) {
        if (running != null && running.stop == null) {
            running.stop = reason;
            embedding.stop();
        }
    }

    // Values

    @Nullable
    Object export(VmThread thread, long value) {
        return Value.isDouble(value)
                ? Value.number(value)
                : export(thread, new long[] {value}).get(0);
    }

    private List<@Nullable Object> export(VmThread thread, long[] values) {
        return ScriptToJava.copy(values, function -> {
            EigenScript api = requireOwner();

            String name =
                    Value.isBuiltin(function) ? library.name(Value.builtinId(function)) : thread.functionName(function);
            return new ScriptFunction(api, pins, thread, function, Bytes.toPlatform(name));
        });
    }

    /** Only a spawned thread can outlive the owner, and the VM is about to be closed then. */
    private EigenScript requireOwner() {
        EigenScript api = owner.get();
        if (api == null) {
            throw new Exit(0);
        }
        return api;
    }

    /** The value that calls the application's function of a number. */
    long hostFunction(int number) {
        return Value.builtin(library.idOf(number));
    }

    // Calls out

    private long callOut(VmThread thread, int number, long window, int count) {
        EigenScript api = requireOwner();
        Definitions.Entry function = api.definitions.get(number);
        long[] values = new long[count];
        Arrays.setAll(values, i -> Arguments.get(window, i));
        List<@Nullable Object> arguments = export(thread, values);
        vm.host.console().flush();
        HostCall visit = new HostCall(api, function.code(), arguments);
        thread.interruption.await(() -> {
            // Meanwhile the thread counts as stopped, so that it holds up no other thread's collection.
            thread.heap().detach();
            guests.put(Thread.currentThread(), thread);
            try {
                visit.run();
            } finally {
                guests.remove(Thread.currentThread());
                thread.heap().attach();
            }
            return Value.NULL;
        });
        if (fault != null) {
            throw new IllegalStateException(fault);
        }
        thread.interruption.check();
        try {
            if (visit.answer == null) {
                throw Failures.inScript(function.name(), visit.thrown());
            }
            long answer = visit.answer.build(thread, pins)[0];
            if (visit.isThrown) {
                throw thread.thrown(answer);
            }
            return thread.heap().retain(answer);
        } catch (ApplicationFailure e) {
            throw Failures.inScript(function.name(), e.reason);
        }
    }

    // Closing

    /** Stops what is running, and has the VM's thread free everything. It does not wait. */
    synchronized void requestClose() {
        if (!isClosed) {
            isClosed = true;
            stop(new EigenScriptException(Kind.INTERRUPT, "the VM was closed"));
            executor.endWith(this::tearDown);
        }
    }

    void close() {
        if (isCallingOut()) {
            throw new IllegalStateException("a VM cannot be closed from inside one of its own functions");
        }
        refuseOwnThread();
        requestClose();
        try {
            executor.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Throwable found = faultAtClose;
        faultAtClose = null;
        if (found != null) {
            throw new EigenScriptException(Kind.INTERNAL, "internal error: " + found, found);
        }
    }

    private void tearDown() {
        main.heap().attach();
        try (vm) {
            if (fault == null) {
                embedding.shutDown();

                vm.host.console().flush();
                checkHeap();
            }
        } catch (RuntimeException | Error e) {
            faultAtClose = e;
        }
    }

    private void checkHeap() {
        if (vm.options.heap().checked()) {
            Census leaked = vm.tearDown();
            if (leaked.totalBytes() > 0) {
                throw new HeapFault("leaked " + leaked);
            }
        }
    }
}
