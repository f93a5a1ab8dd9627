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
import org.eigenscript.compiler.BuiltinNames;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.ChunkObjects;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Assumptions;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.lir.Site;
import org.eigenscript.syntax.Source;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.frames.FrameStack;
import org.eigenscript.vm.runtime.NativeTier;
import org.eigenscript.vm.runtime.Options;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/** Decides what to compile and when, and keeps compiled code in step with the assumptions that it rests on. */
public final class Jit implements NativeTier {
    /** Instructions that Java runs a second time before machine code is worth setting up. */
    private static final int REPEATS = 1000;

    private static final int SHORT_SCRIPT = 500;

    /** Calls and loop passes before a chunk is worth compiling; eager settings make short tests reach optimised code. */
    private static final int HOT = 20_000;

    private static final int HOT_EAGER = 2;

    /** A long chunk takes longer to compile, so it must be that hot again for every so many ints of its code. */
    private static final int CODE_PER_HOT = 128;

    /** The first compilation must also warm the compiler up, so the program as a whole must be this many times as hot. */
    private static final int FIRST_HOTS = 16;

    /** Most code that eval makes dies soon, so it must first have run for about as long as compiling it takes. */
    private static final int EVAL_HOTS = 32;

    private static final int PASSES_PER_SLOW_STEP = 4;

    /** How many calls and passes the interpreter makes between two looks at a chunk. */
    private static final int QUANTUM = 256;

    /** Failed guards before code is compiled again; more for larger code. It doubles with every other attempt, up to a point. */
    private static final int FAILURES = 200;

    private static final int BYTES_PER_FAILURE = 8;

    /** Interpreted loop passes that cost as much as a failed guard. */
    private static final int PASSES_PER_FAILURE = 32;

    private static final int FAILURES_EAGER = 2;
    private static final int MAX_DOUBLINGS = 10;

    private final Vm vm;
    private final boolean eager;
    private final int hot;
    final SiteTable sites = new SiteTable();
    final Machine machine;
    final CompileQueue queue;
    final @Nullable DeoptStress stress;
    private final Runner runner = new Runner(this);
    private final Map<Long, List<Code>> dependents = new HashMap<>();
    private final Set<Code> installed = new LinkedHashSet<>();
    private long compiledFunctions;
    private long deoptimizations;
    private int repeats;
    private long warmth;
    private long throwBuiltin = Value.UNBOUND;

    @Nullable
    JitLog log;

    public Jit(Vm vm) {
        this(vm, vm.options.jitEager(), HOT);
    }

    /**
     * @param synchronous whether it compiles on the script's own thread, so that a run does not depend on timing
     * @param hot the calls and loop passes before a chunk is worth compiling
     */
    public Jit(Vm vm, boolean synchronous, int hot) {
        this.hot = hot;
        this.vm = vm;
        eager = vm.options.jitEager();
        machine = new Machine(vm);
        vm.space().offerKernels(machine, eager);
        queue = new CompileQueue(machine, sites, synchronous);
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

    /** Gets machine code ready in the background, if a script is long enough that it is likely to want some. */
    public static void prepareFor(Options options, Source script) {
        if (!options.portable() && script.text().length() > SHORT_SCRIPT) {
            Machine.prepare();
        }
    }

    @Override
    public int initialHeat() {
        return vm.options.jitOff() ? Integer.MAX_VALUE : eager ? HOT_EAGER : QUANTUM;
    }

    @Override
    public boolean interpret(VmThread thread, Chunk chunk, int pc) {
        if (!machine.isLinked() && ((!eager && ++repeats < REPEATS) || machine.link() == null)) {
            return false;
        }
        return runner.interpret(thread, chunk, pc);
    }

    @Override
    public boolean enterFunction(VmThread thread, Chunk chunk) {
        Code code = codeForCall(thread, chunk);
        if (code != null) {
            runner.enter(thread, code);
        }
        return code != null;
    }

    /** The code to run a frame that has just been pushed, if there is any; otherwise asks for some when that is due. */
    @Nullable
    Code codeForCall(VmThread thread, Chunk chunk) {
        Profile profile = profile(chunk);
        if (profile.code(Graph.FUNCTION_ENTRY) == null && look(thread, profile)) {
            profile.noteCalls();
            requestIfHot(thread, profile);
        }
        return usable(thread, profile.code(Graph.FUNCTION_ENTRY));
    }

    @Override
    public boolean enterLoop(VmThread thread, Chunk chunk) {
        Profile profile = profile(chunk);
        if (!look(thread, profile)) {
            return false;
        }
        int pc = CallFrame.pc(thread.stack().top);
        if (profile.noteCalls()) {
            requestIfHot(thread, profile);
        }
        Code abandoned = profile.abandoned;
        if (profile.code(pc) == null && isHot(profile, profile.passes)) {
            request(thread, profile, pc);
        } else if (profile.code(pc) == null && abandoned != null) {
            chargeFailures(thread, abandoned, QUANTUM / PASSES_PER_FAILURE);
        }
        Code code = usable(thread, profile.code(pc));
        if (code == null) {
            return false;
        }
        CallFrame.dropDeadRegisters(thread.heap(), thread.stack().top, chunk);
        runner.enter(thread, code);
        return true;
    }

    /** Null in a sandbox, which reviews every error. */
    long throwBuiltin() {
        if (throwBuiltin == Value.UNBOUND) {
            throwBuiltin = vm.sandboxLimits == null ? vm.modules.builtin(BuiltinNames.THROW) : Value.NULL;
        }
        return throwBuiltin;
    }

    /** The interpreter has left work to Java that optimised code would keep, or hand over more cheaply. */
    void noteSlowStep() {
        warmth += PASSES_PER_SLOW_STEP;
    }

    Profile profile(Chunk chunk) {
        return chunk.compiled instanceof Profile profile ? profile : addProfile(chunk);
    }

    private Profile addProfile(Chunk chunk) {
        synchronized (chunk) {
            if (chunk.compiled == null) {
                chunk.compiled = new Profile(this, chunk);
            }
            return (Profile) chunk.compiled;
        }
    }

    /** Takes account of a chunk whose heat has run out, and gives it more. Returns false if nothing is ever compiled. */
    private boolean look(VmThread thread, Profile profile) {
        if (vm.options.jitOff()) {
            ChunkObjects.setHeat(profile.chunk.value, Integer.MAX_VALUE);
            return false;
        }
        ChunkObjects.setHeat(profile.chunk.value, eager ? 0 : QUANTUM);
        warmth += QUANTUM;
        profile.warmth += QUANTUM;
        profile.passes += QUANTUM;
        installFinished(thread);
        return true;
    }

    private boolean isHot(Profile profile, long count) {
        long needed = hot + (long) hot * profile.chunk.code.length / CODE_PER_HOT;
        return eager
                || (count >= needed * (vm.modules.isFromEval(profile.chunk) ? EVAL_HOTS : 1)
                        && warmth >= (long) hot * FIRST_HOTS);
    }

    private void requestIfHot(VmThread thread, Profile profile) {
        if (isHot(profile, profile.warmth) && profile.code(Graph.FUNCTION_ENTRY) == null) {
            request(thread, profile, Graph.FUNCTION_ENTRY);
        }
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
        }
    }

    Assumptions assumptions(Heap heap) {
        return new Assumptions(
                vm,
                vm.space().isThreaded(),
                vm.needs().canReadMathFlags(),
                vm.hasModuleDicts(),
                vm.lateObservation.isOn(),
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
            job.profile.chunk.feedback.rebindings++;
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
        if (older != null) {
            older.failures = 0;
        } else if (job.entryPc == Graph.FUNCTION_ENTRY) {
            job.profile.warmth /= 2;
        } else {
            job.profile.passes /= 2;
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
                && assumed.observesLater() == vm.lateObservation.isOn()
                && assumed.tracksUnderflow() == vm.needs().canReadMathFlags();
    }

    /** A guard has failed, and its frames are interpreted ones now. Enough failures bring a new compilation. */
    void guardFailed(VmThread thread, Code code, Site site) {
        deoptimizations++;
        // The interpreter must get past the loop's head, or a guard there would fail for ever.
        ChunkObjects.setHeat(Objects.requireNonNull(site.frame).chunk.value, eager ? 1 : QUANTUM);
        if (stress != null && stress.hasStruck(thread.heap().context())) {
            return;
        }
        site.failures++;
        if (log != null) {
            log.guardFailed(code, site);
        }
        code.profile.abandoned = code;
        chargeFailures(thread, code, 1);
        installFinished(thread);
    }

    private void chargeFailures(VmThread thread, Code code, int failures) {
        Profile profile = code.profile;
        int tolerated = eager ? FAILURES_EAGER : FAILURES + code.bytes / BYTES_PER_FAILURE;
        code.failures += failures;
        if (code.failures < tolerated << Math.min(MAX_DOUBLINGS, profile.chunk.feedback.recompilations / 2)) {
            return;
        }
        if (!profile.entry(code.entryPc).isCompiling) {
            code.blameFailingGuards();
            profile.chunk.feedback.recompilations++;
        }

        request(thread, profile, code.entryPc);
    }

    @Override
    public void loseConstant(VmThread thread, long value) {
        queue.keepAlive(thread.heap(), value);
    }

    @Override
    public void beforeWrite(VmThread thread, long cell) {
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
                    int doublings = Math.min(MAX_DOUBLINGS, code.profile.chunk.feedback.rebindings++);
                    ChunkObjects.setHeat(code.profile.chunk.value, (eager ? HOT_EAGER : hot) << doublings);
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
            machine.resetImages();
        } finally {
            thread.heap().resumeOthers();
        }
    }

    @Override
    public void expectThreads() {
        machine.expectThreads();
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
                        Materializer.materialize(
                                thread.heap(), stack, frame, callee, sites.of(frame), machine.linkage());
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
        Materializer.materialize(thread.heap(), stack, stack.top, 0, sites.of(stack.top), machine.linkage());
    }

    @Override
    public int stride(long frame) {
        return sites.of(frame).stride;
    }

    @Override
    public long resumeAddress(long frame) {
        return sites.of(frame).resumeAddress;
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
        return machine.instructions();
    }

    @Override
    public void close() {
        for (Code code : allInstalled()) {
            remove(code);
        }
        queue.close();
        machine.close();
    }
}
