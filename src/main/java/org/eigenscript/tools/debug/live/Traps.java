package org.eigenscript.tools.debug.live;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.tools.debug.Evaluation;
import org.eigenscript.tools.debug.Target.Breakpoint;
import org.eigenscript.tools.debug.Target.Reason;
import org.eigenscript.tools.debug.Target.Refusal;
import org.eigenscript.vm.diagnostics.FrameVariables;
import org.eigenscript.vm.errors.Raised;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.frames.CallSite;
import org.eigenscript.vm.frames.FrameStack;
import org.eigenscript.vm.modules.Loader;
import org.eigenscript.vm.modules.ModuleFinder;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/**
 * Decides where a running program stops. Every statement starts with a {@code STATEMENT} instruction, which machine code passes
 * over unless it is trapped: by a breakpoint, or because the step under way could end there. When that changes, the first
 * thread to reach a safepoint discards all machine code.
 */
final class Traps implements Vm.Debugger {
    /** Holds a program that has stopped, on the thread that stopped it, and returns when it is to go on. */
    interface Holder {
        void hold(VmThread thread, Reason reason, String note);
    }

    /**
     * A motion that is under way.
     *
     * @param thread null for any
     * @param calls null for any statement of the thread
     */
    record Step(
            Reason reason,
            @Nullable VmThread thread,
            @Nullable Calls calls) {}

    /** The frames of a stack up to a depth, and their code. Whatever else those frames call runs at full speed. */
    record Calls(FrameStack stack, int depth, Set<Chunk> chunks) {}

    private final Holder holder;
    private final String scriptName;
    private final String scriptPath;
    private final Map<String, Map<Integer, Breakpoint>> breakpoints = new ConcurrentHashMap<>();

    /** The threads that are in the debugger, where the code that they run must not stop again. */
    private final Set<VmThread> busy = ConcurrentHashMap.newKeySet();

    private volatile @Nullable Vm vm;
    private volatile @Nullable Step step;
    private volatile boolean hasChanged;
    volatile boolean stopsAtErrors = true;
    private volatile boolean isOff;

    Traps(String scriptName, String scriptPath, Holder holder) {
        this.scriptName = scriptName;
        this.scriptPath = scriptPath;
        this.holder = holder;
    }

    /** Takes charge of a VM that has compiled nothing yet. */
    void attach(Vm debugged) {
        debugged.watchEverything();
        debugged.needs().markStatements();
        debugged.debugger = this;
        for (Map<Integer, Breakpoint> ofFile : breakpoints.values()) {
            for (Breakpoint breakpoint : ofFile.values()) {
                foresee(debugged, breakpoint.condition());
            }
        }
        vm = debugged;
    }

    private static void foresee(Vm vm, String condition) {
        try {
            vm.needs().watchFor(Evaluation.parse(vm, condition).needs);
        } catch (Refusal e) {
            // The program stops with this reason when it reaches the breakpoint.
        }
    }

    String fileOf(Chunk chunk) {
        String name = Objects.requireNonNull(chunk.source).name();
        return name.equals(scriptName) ? scriptPath : name;
    }

    void set(String file, Map<Integer, Breakpoint> byLine) {
        breakpoints.put(file, byLine);
        announceChange();
    }

    void begin(@Nullable Step next) {
        step = next;
        announceChange();
    }

    /** From now on nothing stops. */
    void turnOff() {
        isOff = true;
    }

    private void announceChange() {
        hasChanged = true;
        Vm running = vm;
        if (running != null) {
            running.requestSafepoints();
        }
    }

    @Override
    public void poll(VmThread thread) {
        if (hasChanged) {
            hasChanged = false;
            thread.vm().discardCode(thread);
        }
    }

    @Override
    public boolean traps(Chunk chunk, int pc) {
        Step current = step;
        return (current != null && mayEndIn(current, chunk)) || breakpointAt(chunk, pc) != null;
    }

    /** Only a pause ends in a standard module. */
    private static boolean mayEndIn(Step step, Chunk chunk) {
        Calls calls = step.calls();
        return (calls == null || calls.chunks().contains(chunk))
                && (step.reason() == Reason.PAUSE
                        || !ModuleFinder.isBundled(
                                Objects.requireNonNull(chunk.source).name()));
    }

    private @Nullable Breakpoint breakpointAt(Chunk chunk, int pc) {
        Map<Integer, Breakpoint> ofFile = breakpoints.get(fileOf(chunk));
        return ofFile == null ? null : ofFile.get(chunk.line(pc));
    }

    @Override
    public void atStatement(VmThread thread, Chunk chunk, int pc) {
        Breakpoint breakpoint = breakpointAt(chunk, pc);
        Step current = step;
        boolean endsStep = current != null && mayEndIn(current, chunk) && ends(current, thread);
        if ((breakpoint == null && !endsStep) || isOff || !busy.add(thread)) {
            return;
        }
        try {
            String note = breakpoint == null ? null : test(thread, chunk, breakpoint.condition());
            if (note != null) {
                stop(thread, Reason.BREAKPOINT, note, () -> breakpointAt(chunk, pc) != null);
            } else if (current != null && endsStep) {
                stop(thread, current.reason(), "", () -> current.equals(step));
            }
        } finally {
            busy.remove(thread);
        }
        if (isOff) {
            thread.interruption.check();
        }
    }

    private static boolean ends(Step step, VmThread thread) {
        Calls calls = step.calls();
        if (calls == null) {
            return step.thread() == null || step.thread() == thread;
        }
        long top = thread.stack().top;
        int inlined = CallFrame.isNative(top) ? thread.vm().requireTier().inlinedFrames(top) : 0;
        return thread.stack() == calls.stack() && CallFrame.depth(top) + inlined <= calls.depth();
    }

    /** Null if the condition is false. One that fails stops the program too, and this is then the reason. */
    private static @Nullable String test(VmThread thread, Chunk chunk, String condition) {
        if (condition.isEmpty()) {
            return "";
        }
        FrameStack stack = thread.stack();
        if (CallFrame.isNative(stack.top)) {
            thread.vm().requireTier().materializeTop(thread, stack);
        }
        try {
            return new Evaluation(thread, condition, chunk.namespace, FrameVariables.of(thread, stack.top)).holds()
                    ? ""
                    : null;
        } catch (Refusal e) {
            return "the condition '" + condition + "' failed: " + e.text();
        }
    }

    @Override
    public void atError(VmThread thread, Raised error) {
        boolean isNew = error.chunk() == null && error.kind() != ErrorKind.INTERRUPT;
        if (!isNew || !stopsAtErrors || isOff || willBeCaught(thread) || !busy.add(thread)) {
            return;
        }
        try {
            stop(thread, Reason.EXCEPTION, Evaluation.describe(thread, error), () -> true);
        } finally {
            busy.remove(thread);
        }
    }

    private static boolean willBeCaught(VmThread thread) {
        FrameStack stack = thread.stack();
        List<CallSite> sites = new ArrayList<>();
        for (long frame = stack.top; frame != stack.base(); frame = CallFrame.caller(frame)) {
            sites.clear();
            if (CallFrame.isNative(frame)) {
                thread.vm().requireTier().listPositions(frame, (chunk, pc) -> sites.add(new CallSite(chunk, pc)));
            } else {
                sites.add(new CallSite(thread.chunkOf(frame), CallFrame.pc(frame)));
            }
            for (CallSite site : sites) {
                if (site.chunk().source != null && site.chunk().catches(site.pc())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** @param isStillDue asked once the other threads stand still, since one of them may have stopped first */
    private void stop(VmThread thread, Reason reason, String note, BooleanSupplier isStillDue) {
        Loader.of(thread.vm()).exclusively(thread, () -> {
            if (!isOff && isStillDue.getAsBoolean()) {
                // This turns every frame into an interpreted one, whose registers can be read.
                begin(null);
                thread.vm().discardCode(thread);
                holder.hold(thread, reason, note);
                poll(thread);
            }
        });
    }
}
