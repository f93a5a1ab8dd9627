package org.eigenscript.vm.runtime;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.compiler.Needs;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Namespaces;
import org.eigenscript.heap.Space;
import org.eigenscript.heap.alloc.Budget;
import org.eigenscript.heap.gc.Census;
import org.eigenscript.heap.gc.CycleCollector;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.observer.Thresholds;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.errors.Raised;
import org.eigenscript.vm.library.BuiltinLibrary;
import org.eigenscript.vm.library.Caller;
import org.jspecify.annotations.Nullable;

/** One EigenScript machine: a heap, globals, modules and a native tier. A process can hold many, and they share nothing. */
public final class Vm implements AutoCloseable {
    /** What a VM tells its debugger. Each call but {@link #traps} comes from the thread that it names, at a safepoint. */
    public interface Debugger {
        /** Whether machine code must leave a statement to Java. A change of answer needs {@link Vm#discardCode}. */
        boolean traps(Chunk chunk, int pc);

        /** A statement is about to start. It may or may not be one that is trapped. */
        void atStatement(VmThread thread, Chunk chunk, int pc);

        /** An error is about to leave the top frame. */
        void atError(VmThread thread, Raised error);

        /** The thread has been asked to stop by, or has waited. */
        void poll(VmThread thread);
    }

    /** Each of its calls that can wait is a safepoint. */
    public final Host host;

    public final VmPauses pauses = new VmPauses(this);
    public final Options options;
    public final BuiltinLibrary builtins;

    final List<String> scriptArguments;
    public final Thresholds thresholds = new Thresholds();
    public final RootTable roots = new RootTable();
    public final ThreadWaits waits = new ThreadWaits();
    public final SystemFrames systemFrames;
    public final Modules modules;
    public final Reports reports;
    final Parts parts;
    public final long globals;

    /** Null unless this is a sandbox. */
    public final @Nullable SandboxLimits sandboxLimits;

    private final Needs needs = new Needs();
    private final WaitingHost waitingHost;
    private final Space space;
    private final VmThread main;
    public final LateObservation lateObservation = new LateObservation(this);
    private final @Nullable NativeTier tier;
    private final LinkedHashMap<Class<?>, Object> states = new LinkedHashMap<>();
    private final List<VmThread> threads = new CopyOnWriteArrayList<>();

    /** The heaps of threads that have ended. Each keeps its pages, and serves the next thread. */
    private final Deque<Heap> idleHeaps = new ArrayDeque<>();

    private int bindings;
    private long handles;
    private long interpretedByEndedThreads;
    private long exitsOfEndedThreads;
    private boolean heapReportIsDue;
    private volatile boolean endsWorkers;
    private volatile boolean hasModuleDicts;
    private boolean hasExited;
    private int exitStatus;

    /** Null until the program first uses threads or channels. */
    public @Nullable Workers workers;

    /** Set before the program starts, if it is to be profiled. */
    public @Nullable Sampler sampler;

    /** Set before the program starts, if it is to be debugged. */
    public @Nullable Debugger debugger;

    private volatile boolean dumpIsDue;

    public Vm(Host host, Options options, BuiltinLibrary builtins, List<String> scriptArguments, Parts parts) {
        this.parts = parts;
        reports = parts.reports();
        waitingHost = new WaitingHost(host, pauses);
        this.host = waitingHost;
        this.options = options;
        this.builtins = builtins;
        this.scriptArguments = List.copyOf(scriptArguments);
        space = new Space(options.heap(), CycleCollector::new);
        Heap heap = new Heap(space);
        heap.attach();
        systemFrames = new SystemFrames(heap, roots);
        globals = roots.put(heap, RootKind.GLOBALS, RootTable.ONLY, Namespaces.create(heap, Value.NULL));
        sandboxLimits = builtins.isSandbox() ? new SandboxLimits(this, heap) : null;
        modules = parts.modules(this);
        tier = parts.tier(this);
        main = new VmThread(this, heap);
        threads.add(main);
        space.plannedFailure.start(heap);
    }

    public Space space() {
        return space;
    }

    /** The budgets of a VM whose {@linkplain BuiltinLibrary#isSandbox library is a sandbox's}. */
    public SandboxLimits sandboxLimits() {
        return Objects.requireNonNull(sandboxLimits);
    }

    public VmThread mainThread() {
        return main;
    }

    public List<VmThread> threads() {
        return threads;
    }

    /** A number for a new task, thread or channel. None is ever used twice. */
    public synchronized long newHandle() {
        return ++handles;
    }

    /** Makes safe for other threads all that any thread can reach without being handed it. */
    public void startThreads(VmThread only) {
        if (space.isThreaded()) {
            return;
        }
        discardCode(only);
        if (tier != null) {
            tier.expectThreads();
        }
        Heap heap = only.heap();
        heap.startThreads();
        roots.share(heap);
        if (workers != null) {
            workers.shareHandles(heap);
        }
    }

    /** Goes back to plain counts and to code that tests nothing for sharing, once all other threads have ended. */
    public void endThreads(VmThread only) {
        discardCode(only);
        only.heap().endThreads();
    }

    /** Until some module has a dict, machine code makes no test for one. */
    public boolean hasModuleDicts() {
        return hasModuleDicts;
    }

    void expectModuleDicts(VmThread thread) {
        if (hasModuleDicts) {
            return;
        }
        thread.heap().stopOthers();
        try {
            hasModuleDicts = true;
            discardCode(thread);
        } finally {
            thread.heap().resumeOthers();
        }
    }

    public void discardCode(VmThread thread) {
        if (tier != null) {
            tier.invalidateAll(thread);
        }
    }

    /** One more thread of this VM. A Java thread must {@linkplain VmThread#begin begin} it, or the caller drop it. */
    public VmThread newThread() {
        Heap heap;
        synchronized (this) {
            heap = idleHeaps.isEmpty() ? new Heap(space) : idleHeaps.pop();
        }
        VmThread thread;
        try {
            thread = new VmThread(this, heap);
        } catch (ScriptError noStack) {
            synchronized (this) {
                idleHeaps.push(heap);
            }
            throw noStack;
        }
        threads.add(thread);
        if (endsWorkers) {
            thread.interruption.requestExit();
        }
        return thread;
    }

    /** Ends the program with something that a worker met and no script can catch, as if the main thread had met it. */
    public void fail(Throwable fault) {
        main.interruption.endWith(fault);
        endWorkers();
    }

    /** Ends every spawned thread because of an {@code exit}, and returns the status of the program's first. */
    public int exit(int status) {
        synchronized (this) {
            setExitCode(status);
            hasExited = true;
        }
        endWorkers();
        return exitStatus();
    }

    synchronized void setExitCode(int status) {
        exitStatus = hasExited ? exitStatus : status;
    }

    public synchronized boolean hasExited() {
        return hasExited;
    }

    /** That of the first {@link #exit}, or else the last that the script set. */
    public synchronized int exitStatus() {
        return exitStatus;
    }

    /** Makes every spawned thread end at its next safepoint or wait, those that have yet to start too. */
    public void endWorkers() {
        endsWorkers = true;
        for (VmThread thread : threads) {
            if (thread != main) {
                thread.interruption.requestExit();
            }
        }
    }

    /** Forgets a thread that has been torn down, or was never begun. */
    public void dropThread(VmThread thread) {
        threads.remove(thread);
        thread.stack().free();
        synchronized (this) {
            interpretedByEndedThreads += thread.interpretedInstructions();
            exitsOfEndedThreads += thread.nativeExits;
            idleHeaps.push(thread.heap());
        }
    }

    /** Asks for one report on what holds the heap: when memory first runs out, or else when the script ends. */
    public void requestHeapReport() {
        heapReportIsDue = true;
    }

    public void reportHeapOnce(VmThread thread) {
        if (heapReportIsDue) {
            heapReportIsDue = false;
            host.console().err(reports.heap(thread));
        }
    }

    /** Has the next thread that reaches a safepoint print the observer's state. Any Java thread may ask. */
    public void requestObserverDump() {
        dumpIsDue = true;
        requestSafepoints();
    }

    void dumpObserverIfDue(VmThread thread) {
        if (!dumpIsDue) {
            return;
        }
        String dump = "";
        thread.heap().stopOthers();
        try {
            if (dumpIsDue) {
                dumpIsDue = false;
                dump = reports.observer(thread);
            }
        } finally {
            thread.heap().resumeOthers();
        }
        host.console().err(dump);
    }

    public void requestSafepoints() {
        for (VmThread thread : threads) {
            thread.heap().requestSafepoint();
        }
    }

    /** Has every variable recorded, whether or not the program asks. No code may have been compiled yet. */
    public void watchEverything() {
        needs.watchEverything();
        lateObservation.switchOn(main);
    }

    public boolean traps(Chunk chunk, int pc) {
        return debugger != null && debugger.traps(chunk, pc);
    }

    /** What the program as a whole can observe. */
    public Needs needs() {
        return needs;
    }

    /** The namespace of the globals; borrowed. */
    public long globals() {
        return globals;
    }

    /** The heat of new code. */
    public int initialHeat() {
        return tier == null ? Integer.MAX_VALUE : tier.initialHeat();
    }

    public @Nullable NativeTier tier() {
        return tier;
    }

    public NativeTier requireTier() {
        return Objects.requireNonNull(tier);
    }

    /** The rank of a variable that is being bound for the first time. */
    int nextBinding() {
        return bindings++;
    }

    synchronized <T> T state(Class<T> type, Supplier<T> create) {
        Object state = states.get(type);
        if (state == null) {
            state = create.get();
            states.put(type, state);
        }
        return type.cast(state);
    }

    /** The counters that {@code EIGS_STATS} prints, as one line of JSON. */
    public String statistics() {
        Budget.Collections collections = space.collections();
        long machineInstructions = tier == null ? -1 : tier.machineInstructions();
        return "{\"heap_peak_bytes\": " + space.pool.peakBytes()
                + ", \"allocations\": " + space.pool.allocations()
                + ", \"collections\": " + collections.count()
                + ", \"max_pause_ms\": "
                + NumberText.of(
                        Math.round(Math.max(collections.maxYoungNanos(), collections.maxFullNanos()) / 1e3) / 1e3)
                + ", \"max_young_pause_ms\": " + NumberText.of(Math.round(collections.maxYoungNanos() / 1e3) / 1e3)
                + ", \"interpreted_instructions\": " + (main.interpretedInstructions() + interpretedByEndedThreads)
                + ", \"compiled_functions\": " + (tier == null ? 0 : tier.compiledFunctions())
                + ", \"deopts\": " + (tier == null ? 0 : tier.deoptimizations())
                + ", \"native_exits\": " + (main.nativeExits + exitsOfEndedThreads)
                + (machineInstructions < 0 ? "" : ", \"machine_instructions\": " + machineInstructions)
                + "}";
    }

    /** Drops every root and collects. What the result counts has leaked. The VM can run nothing afterwards. */
    public Census tearDown() {
        Heap heap = main.heap();
        main.tearDown();
        discardCode(main);
        closeStates();
        roots.releaseAll(heap, RootKind.Life.VM);
        heap.tearDown();
        return Census.of(heap);
    }

    /** Closes what a run has opened, and counts handles and bindings from the start again. */
    public void forgetRun() {
        closeStates();
        roots.releaseAll(main.heap(), RootKind.Life.RUN);
        modules.forgetRun();
        handles = 0;
        bindings = 0;
    }

    private void closeStates() {
        // The latest first, since it may rest on an earlier one.
        for (Iterator<Object> all = states.reversed().values().iterator(); all.hasNext(); ) {
            Object state = all.next();
            if (!(state instanceof Caller.Lasting)) {
                all.remove();
            }
            if (state instanceof AutoCloseable resource) {
                try {
                    resource.close();
                } catch (Exception e) {
                    host.console().err("Warning: " + Bytes.fromPlatform(String.valueOf(e.getMessage())) + "\n");
                }
            }
        }
    }

    @Override
    public void close() {
        // A fault of the runtime's can end the script with workers still running. They stop here for good.
        main.heap().stopOthers();
        closeStates();
        if (tier != null) {
            tier.close();
        }
        main.stack().free();

        waitingHost.close();
        pauses.close();
        space.close();
    }
}
