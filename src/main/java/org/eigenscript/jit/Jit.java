package org.eigenscript.jit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Strings;
import org.eigenscript.jit.ir.Assumptions;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.lir.Site;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.frames.FrameStack;
import org.eigenscript.vm.runtime.NativeTier;
import org.eigenscript.vm.runtime.Options;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/** Decides what to compile and when, and keeps compiled code in step with the assumptions that it rests on. */
public final class Jit implements NativeTier {
    /** Calls and loop passes before a chunk is worth compiling; eager settings make short tests reach machine code. */
    private static final int HOT = 1500;

    private static final int HOT_EAGER = 2;

    /** After so many, the program looks as if it will need machine code. */
    private static final int WARM = 64;

    /** How often an entry may be missed before the script's own thread joins in compiling. */
    private static final int IMPATIENCE = 500;

    /** Further passes before a running loop gets an entry of its own. */
    private static final int LOOP_PASSES = 2000;

    /** Failed guards before code is compiled again; more for larger code. It doubles with every other attempt, up to a point. */
    private static final int FAILURES = 60;

    private static final int BYTES_PER_FAILURE = 64;

    /** Interpreted loop passes that cost as much as a failed guard. */
    private static final int PASSES_PER_FAILURE = 8;

    private static final int FAILURES_EAGER = 2;
    private static final int MAX_DOUBLINGS = 10;

    private final Vm vm;
    private final boolean eager;
    final SiteTable sites = new SiteTable();
    final CompileQueue queue;
    final @Nullable DeoptStress stress;
    private final Runner runner = new Runner(this);
    private final Map<Long, List<Code>> dependents = new HashMap<>();
    private final Set<Code> installed = new LinkedHashSet<>();
    private long compiledFunctions;
    private long deoptimizations;

    @Nullable
    JitLog log;

    public Jit(Vm vm) {
        this(vm, vm.options.jitEager());
    }

    /** A synchronous tier compiles on the script's own thread, so that a run does not depend on timing. */
    public Jit(Vm vm, boolean synchronous) {
        this.vm = vm;
        eager = vm.options.jitEager();
        queue = new CompileQueue(vm, sites, synchronous);
        stress = vm.options.deoptStress() == null ? null : new DeoptStress(vm.options.deoptStress());
    }

    /**
     * Checks {@code EIGS_JIT_TARGET}.
     *
     * @throws IllegalArgumentException with a message for the user, if it names a target that cannot run here
     */
    public static void requireTarget(Options options) {
        Targets.check(options);
    }

    @Override
    public int initialHeat() {
        return eager ? HOT_EAGER : WARM;
    }

    @Override
    public void enterFunction(VmThread thread, Chunk chunk) {
        Code code = codeForCall(thread, chunk);
        if (code != null) {
            runner.enter(thread, code);
        }
    }

    /** The code to run a frame that has just been pushed, if there is any; otherwise asks for some. */
    @Nullable
    Code codeForCall(VmThread thread, Chunk chunk) {
        Profile profile = profile(thread, chunk);
        if (profile == null) {
            return null;
        }
        profile.noteCall();
        if (profile.code(Graph.FUNCTION_ENTRY) == null) {
            request(thread, profile, Graph.FUNCTION_ENTRY);
        }
        return usable(thread, profile.code(Graph.FUNCTION_ENTRY));
    }

    @Override
    public boolean enterLoop(VmThread thread, Chunk chunk) {
        Profile profile = profile(thread, chunk);
        if (profile == null) {
            return false;
        }
        int pc = CallFrame.pc(thread.stack().top);
        Profile.Entry loop = profile.entry(pc);
        Code abandoned = profile.abandoned;
        if (loop.code == null && profile.countLoopPass(loop) > (eager ? 0 : LOOP_PASSES)) {
            request(thread, profile, pc);
        } else if (loop.code == null && abandoned != null && loop.misses % PASSES_PER_FAILURE == 0) {
            chargeFailure(thread, abandoned);
        }
        Code code = usable(thread, loop.code);
        if (code == null) {
            return false;
        }
        CallFrame.dropDeadRegisters(thread.heap(), thread.stack().top, chunk);
        runner.enter(thread, code);
        return true;
    }

    /** Null if the chunk has only just become warm. */
    private @Nullable Profile profile(VmThread thread, Chunk chunk) {
        chunk.heat = -1;
        installFinished(thread);
        if (chunk.compiled instanceof Profile profile) {
            return profile;
        }
        synchronized (this) {
            if (chunk.compiled == null) {
                chunk.compiled = new Profile(this, chunk);
            }
        }
        if (eager) {
            return (Profile) chunk.compiled;
        }
        chunk.heat = HOT;
        queue.prepare();
        return null;
    }

    /** Makes the checks of the code's own prologue. Near a limit the interpreter runs the frame, and raises the error. */
    private static @Nullable Code usable(VmThread thread, @Nullable Code code) {
        if (code == null || CallFrame.depth(thread.stack().top) > CallFrame.MAX_DEPTH - code.inlinedFrames) {
            return null;
        }
        thread.reach(thread.stack().top + code.extent);
        return code;
    }

    private void request(VmThread thread, Profile profile, int entryPc) {
        if (profile.beginCompiling(entryPc)) {
            queue.submit(thread.heap(), profile, entryPc, assumptions(thread.heap()));
            installFinished(thread);
        } else if (profile.entry(entryPc).demand > IMPATIENCE && queue.hasWaiting()) {
            queue.help();
            installFinished(thread);
        }
    }

    Assumptions assumptions(Heap heap) {
        return new Assumptions(
                vm,
                vm.space().isThreaded(),
                vm.needs().canReadMathFlags(),
                vm.hasModuleDicts(),
                Strings.shortStrings(heap));
    }

    /** Every native frame of this thread must be waiting at a site. */
    void installFinished(VmThread thread) {
        if (!queue.hasFinished()) {
            return;
        }
        Heap heap = thread.heap();
        heap.stopOthers();
        try {
            for (CompileQueue.Job job = queue.takeFinished(); job != null; job = queue.takeFinished()) {
                install(job);
                heap.release(job.profile.chunk.value);
            }
            queue.releaseKeptValuesIfIdle(heap);
        } finally {
            heap.resumeOthers();
        }
    }

    private void install(CompileQueue.Job job) {
        if (job.isWithdrawn) {
            withdraw(job);
            return;
        }
        Code code = job.code;
        if (log != null) {
            log.finished(job, code != null && holds(job.assumptions, code));
        }
        if (code == null) {
            // It stays marked as being compiled, so nobody asks again. Older code would fail its guards for ever.
            discardPredecessor(job);
            return;
        }
        code.machine = null;
        job.profile.endCompiling(job.entryPc);
        if (!holds(job.assumptions, code)) {
            code.free(sites);
            return;
        }
        discardPredecessor(job);
        synchronized (this) {
            installed.add(code);
            for (long cell : code.constantCells.keySet()) {
                dependents.computeIfAbsent(cell, _ -> new ArrayList<>()).add(code);
            }
            compiledFunctions++;
        }
        job.profile.setCode(job.entryPc, code);
    }

    /** The program has moved on, so the entry must earn its compilation again. */
    private void withdraw(CompileQueue.Job job) {
        Profile.Entry entry = job.profile.entry(job.entryPc);
        Code older = entry.code;
        entry.misses = 0;
        if (older != null) {
            older.failures = 0;
        } else if (job.entryPc == Graph.FUNCTION_ENTRY) {
            job.profile.chunk.heat = HOT / 2;
        }
        job.profile.endCompiling(job.entryPc);
    }

    private void discardPredecessor(CompileQueue.Job job) {
        Code older = job.profile.code(job.entryPc);
        if (older != null) {
            discard(List.of(older));
        }
    }

    private boolean holds(Assumptions assumed, Code code) {
        for (Map.Entry<Long, Long> cell : code.constantCells.entrySet()) {
            if (Cells.isMutable(cell.getKey()) || Cells.value(cell.getKey()) != cell.getValue()) {
                return false;
            }
        }
        return assumed.threaded() == vm.space().isThreaded()
                && assumed.hasModuleDicts() == vm.hasModuleDicts()
                && assumed.tracksUnderflow() == vm.needs().canReadMathFlags();
    }

    /** A guard has failed, and its frames are interpreted ones now. Enough failures bring a new compilation. */
    void guardFailed(VmThread thread, Code code, Site site) {
        deoptimizations++;
        // The interpreter must get past the loop's head, or a guard there would fail for ever.
        Objects.requireNonNull(site.frame).chunk.heat = 1;
        if (stress != null && stress.hasStruck(thread.heap().context())) {
            return;
        }
        site.failures++;
        if (log != null) {
            log.guardFailed(code, site);
        }
        code.profile.abandoned = code;
        chargeFailure(thread, code);
        installFinished(thread);
    }

    private void chargeFailure(VmThread thread, Code code) {
        Profile profile = code.profile;
        int tolerated = eager ? FAILURES_EAGER : FAILURES + code.bytes / BYTES_PER_FAILURE;
        if (++code.failures < tolerated << Math.min(MAX_DOUBLINGS, profile.recompilations / 2)) {
            return;
        }
        if (!profile.entry(code.entryPc).isCompiling) {
            code.blameFailingGuards();
            profile.recompilations++;
        }
        profile.entry(code.entryPc).demand += PASSES_PER_FAILURE;
        request(thread, profile, code.entryPc);
    }

    @Override
    public void beforeWrite(VmThread thread, long cell) {
        queue.keepAlive(thread.heap(), Cells.value(cell));
        if (!dependentsOf(cell).isEmpty()) {
            thread.heap().stopOthers();
            try {
                List<Code> stale = dependentsOf(cell);
                if (log != null) {
                    log.rebound(cell, stale);
                }
                discard(stale);
                for (Code code : stale) {
                    // A program that is still defining things would otherwise be compiled once for each.
                    code.profile.chunk.heat =
                            (eager ? HOT_EAGER : HOT) << Math.min(MAX_DOUBLINGS, code.profile.invalidations++);
                }
            } finally {
                thread.heap().resumeOthers();
            }
        }
    }

    private synchronized List<Code> dependentsOf(long cell) {
        return List.copyOf(dependents.getOrDefault(cell, List.of()));
    }

    @Override
    public void invalidateAll(VmThread thread) {
        thread.heap().stopOthers();
        try {
            queue.cancel(thread.heap());
            if (log != null) {
                log.discardedAll(allInstalled());
            }
            discard(allInstalled());
        } finally {
            thread.heap().resumeOthers();
        }
    }

    private synchronized List<Code> allInstalled() {
        return List.copyOf(installed);
    }

    /** Turns every frame of some code into interpreted ones, and frees the code. All other threads are stopped. */
    private void discard(List<Code> stale) {
        if (stale.isEmpty()) {
            return;
        }
        Set<Code> doomed = new HashSet<>(stale);
        for (VmThread thread : vm.threads()) {
            for (FrameStack stack : thread.stacks()) {
                long callee = 0;
                for (long frame = stack.top; frame != stack.base(); callee = frame, frame = CallFrame.caller(frame)) {
                    if (CallFrame.isNative(frame) && doomed.contains(sites.codeOf(frame))) {
                        Materializer.materialize(thread.heap(), stack, frame, callee, sites.of(frame), queue.linkage());
                    }
                }
            }
        }
        for (Code code : stale) {
            remove(code);
        }
    }

    /** Frees code that no frame is in. */
    synchronized void remove(Code code) {
        if (!installed.remove(code)) {
            return;
        }
        for (long cell : code.constantCells.keySet()) {
            List<Code> users = Objects.requireNonNull(dependents.get(cell));
            users.remove(code);
            if (users.isEmpty()) {
                dependents.remove(cell);
            }
        }
        code.profile.setCode(code.entryPc, null);
        code.free(sites);
    }

    @Override
    public void resume(VmThread thread, long result) {
        runner.resume(thread, result);
    }

    @Override
    public void materializeTop(VmThread thread, FrameStack stack) {
        Materializer.materialize(thread.heap(), stack, stack.top, 0, sites.of(stack.top), queue.linkage());
    }

    @Override
    public int stride(long frame) {
        return sites.of(frame).stride;
    }

    @Override
    public int inlinedFrames(long frame) {
        return sites.of(frame).inlinedFrames();
    }

    @Override
    public Chunk waitingChunk(long frame) {
        return Objects.requireNonNull(sites.of(frame).frame).chunk;
    }

    @Override
    public void listPositions(long frame, ObjIntConsumer<Chunk> positions) {
        for (Site.Frame at = sites.of(frame).frame; at != null; at = at.parent) {
            positions.accept(at.chunk, at.pc);
        }
    }

    @Override
    public long compiledFunctions() {
        return compiledFunctions;
    }

    @Override
    public long deoptimizations() {
        return deoptimizations;
    }

    @Override
    public long machineInstructions() {
        return queue.machineInstructions();
    }

    @Override
    public void close() {
        for (Code code : allInstalled()) {
            remove(code);
        }
        queue.close();
    }
}
