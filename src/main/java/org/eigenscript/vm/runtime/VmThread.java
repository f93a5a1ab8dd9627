package org.eigenscript.vm.runtime;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.observer.History;
import org.eigenscript.observer.Observer;
import org.eigenscript.platform.AddressSpace;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.PauseSource;
import org.eigenscript.vm.errors.Exit;
import org.eigenscript.vm.errors.Interruption;
import org.eigenscript.vm.errors.Raised;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.frames.CallSite;
import org.eigenscript.vm.frames.FrameStack;
import org.eigenscript.vm.library.BuiltinLibrary;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.MathFlags;
import org.eigenscript.vm.library.Tracer;
import org.eigenscript.vm.ops.ValueText;
import org.jspecify.annotations.Nullable;

/** One thread of a VM: its heap, its running stack and its observer. Builtins see it as a {@link Caller}. */
public final class VmThread implements Caller {
    /** The Java stack that a thread needs to run scripts: room for {@link #MAX_CALLBACK_DEPTH}, and for the parser. With 32-bit addresses, only ten threads would fit at the usual size. */
    public static final long JAVA_STACK_BYTES = (AddressSpace.IS_SMALL ? 24L : 256L) << 20;

    /** How many builtins that call back may be under way at once. */
    private static final int MAX_CALLBACK_DEPTH = AddressSpace.IS_SMALL ? 1_000 : 10_000;

    private static final int FIRST_STACK_BYTES = 64 << 10;
    private static final int FIRST_TASK_STACK_BYTES = 512;

    private final Vm vm;
    private final Heap heap;
    private final Evaluator interpreter;
    private final MathFlags mathFlags = new MathFlags();

    private final Observer observer;
    private final History history;
    private FrameStack stack;
    private int callbackDepth;

    /** How many of those are builtins, whose results go to Java. */
    private int builtinCallbacks;

    /** The rows of the root table that are each thread's own. */
    public final RootTable roots = new RootTable();

    /** What a {@code dispatch} has left for its callee to count loop passes from. */
    public long lentLoopTotal = Value.ZERO;

    public final Interruption interruption;

    /** Null until the thread first uses tasks. */
    public @Nullable Scheduler scheduler;

    /** The error that a handler took last; the frame under a task reports it. */
    public @Nullable Raised lastCaught;

    /** The files that this thread is in the middle of running, by canonical name. */
    public final Set<String> loading = new HashSet<>();

    /** Where {@code load_file} puts its names: the module that is being imported, or else the globals. */
    public long loadTarget;

    /** How often machine code has returned to Java. */
    public long nativeExits;

    VmThread(Vm vm, Heap heap) {
        this.vm = vm;
        this.heap = heap;
        interruption = new Interruption(heap);
        heap.setModuleWriter(new ModuleDicts(this));
        loadTarget = vm.globals;
        observer = new Observer(heap, vm.thresholds);
        history = new History(heap, observer, vm.options.occurrenceWindow());
        stack = new FrameStack(heap.space(), FIRST_STACK_BYTES);
        heap.setStackEnd(stack.end());
        interpreter = vm.parts.evaluator(this);
    }

    /** The thread behind a caller, for the layers between the VM and its builtins: tasks, the sandbox and routes. */
    public static VmThread of(Caller caller) {
        return (VmThread) caller;
    }

    public Vm vm() {
        return vm;
    }

    public FrameStack stack() {
        return stack;
    }

    /** Every stack that has frames of this thread's. */
    public List<FrameStack> stacks() {
        List<FrameStack> stacks = new ArrayList<>(List.of(stack));
        if (scheduler != null) {
            stacks.addAll(scheduler.suspendedStacks());
        }
        return stacks;
    }

    /**
     * The stack of a new task, which calls a function when it is first handed a value.
     *
     * @param arguments an owned list; the task keeps it
     */
    public FrameStack newTaskStack(long function, long arguments) {
        FrameStack running = stack;
        try {
            // The first frame fits, so nothing fails once the stack is there.
            stack = new FrameStack(heap.space(), FIRST_TASK_STACK_BYTES);
            Calls.pushFrame(this, vm.systemFrames.task, vm.systemFrames.taskChunk, window(), 0, 0);
            Memory.putLong(CallFrame.register(stack.top, 0), heap.retain(function));
            Memory.putLong(CallFrame.register(stack.top, 1), heap.retain(arguments));
            return stack;
        } finally {
            stack = running;
            heap.release(arguments);
            // Stacks count towards the cap, and a task allocates nothing else that would notice.
            heap.pollBudget();
        }
    }

    /** Runs another task's stack from now on. Takes that task's depth of {@code unobserved} blocks, and returns this one's. */
    public long switchTo(FrameStack other, long unobservedDepth) {
        stack = other;
        heap.setStackEnd(other.end());
        long depth = Memory.getLong(heap.context() + Context.UNOBSERVED);
        Memory.putLong(heap.context() + Context.UNOBSERVED, unobservedDepth);
        return depth;
    }

    /** Releases the frames of a task that will never run again, and frees its stack. */
    public void discard(FrameStack ended) {
        Unwinder.abandon(this, ended);
        ended.free();
    }

    /** Runs the {@code finally} blocks of a killed task, whose stack is the running one. They cannot suspend. */
    public void runFinallyBlocks() {
        if (callbackDepth == MAX_CALLBACK_DEPTH) {
            throw ScriptError.limit("call stack overflow");
        }
        callbackDepth++;
        try {
            interpreter.runFinallyBlocks();
        } finally {
            callbackDepth--;
        }
    }

    /** Whether script code is running for a builtin or an {@code eval}, which cannot be suspended. */
    public boolean isInNestedEvaluation() {
        boolean nested = callbackDepth > 1;
        for (long frame = stack.top;
                !nested && vm.needs().hasUnknownCode() && frame != stack.base();
                frame = CallFrame.caller(frame)) {
            nested = vm.modules.isEval(chunkOf(frame));
        }
        return nested;
    }

    /** Gets a {@linkplain Vm#newThread new thread}, whose heap is attached, ready to run code. It may raise. */
    public void begin() {
        vm.modules.armNewThread(this);
    }

    /** The instruction that the running builtin's result goes to, or null if it goes to Java. */
    public @Nullable CallSite callSite() {
        if (builtinCallbacks > 0) {
            return null;
        }
        if (!CallFrame.isNative(stack.top)) {
            return new CallSite(chunkOf(stack.top), CallFrame.pc(stack.top));
        }
        List<CallSite> sites = new ArrayList<>(1);
        vm.requireTier().listPositions(stack.top, (chunk, pc) -> sites.add(new CallSite(chunk, pc)));
        return sites.getFirst();
    }

    public long interpretedInstructions() {
        return interpreter.executed();
    }

    /** The chunk of a frame's own function. */
    public Chunk chunkOf(long frame) {
        return Chunk.ofFunction(heap.space(), CallFrame.function(frame));
    }

    /** Grows the stack to reach an address, and returns how far it moved. */
    public long reach(long address) {
        if (address <= stack.end()) {
            return 0;
        }
        long moved = stack.reach(address);
        heap.setStackEnd(stack.end());
        return moved;
    }

    /** Where the next frame goes, with room for some arguments. */
    private long nextFrame(int arguments) {
        long top = stack.top;
        int stride = CallFrame.HEADER_BYTES;
        if (!stack.isEmpty()) {
            stride = CallFrame.isNative(top) ? vm.requireTier().stride(top) : CallFrame.stride(chunkOf(top));
        }
        return top + stride + reach(CallFrame.register(top + stride, arguments));
    }

    /** The script code that is waiting for the running builtin. */
    public @Nullable Chunk callingChunk() {
        for (long frame = stack.top; frame != stack.base(); frame = CallFrame.caller(frame)) {
            Chunk chunk = CallFrame.isNative(frame) ? vm.requireTier().waitingChunk(frame) : chunkOf(frame);
            if (chunk.source != null) {
                return chunk;
            }
        }
        return null;
    }

    /** Does what was asked for since the last call or loop pass. It may raise. */
    public void safepoint() {
        heap.safepoint();
        Tracer tracer = vm.builtins.tracer();
        if (tracer != null && tracer.isBehind()) {
            tracer.catchUp(vm.pauses);
        }
        vm.dumpObserverIfDue(this);
        pollDebugger();
        heap.checkSandbox();
        interruption.atSafepoint(scheduler != null && scheduler.isInSpawnedTask());
    }

    /**
     * Ends the instruction that the top frame, an interpreted one, waits in.
     *
     * @param result owned
     */
    public void complete(long result) {
        interpreter.complete(result);
    }

    public void addUnobserved(int change) {
        long depth = heap.context() + Context.UNOBSERVED;
        Memory.putLong(depth, Memory.getLong(depth) + change);
    }

    /** What a {@code catch} binds for an error. It never raises: without room for the message, it is the lack of room. */
    public long caughtValue(Raised error) {
        if (error.carriesValue()) {
            return roots.take(RootKind.THROWN, RootTable.ONLY);
        }
        try {
            return errorDict(error, error);
        } catch (ScriptError noRoom) {
            try {
                return errorDict(noRoom, error);
            } catch (ScriptError systemIsOutOfMemory) {
                return Value.NULL;
            }
        }
    }

    private long errorDict(ScriptError error, Raised place) {
        int mark = heldCount();
        try {
            long dict = hold(Dicts.create(heap));
            Dicts.putField(heap, dict, "kind", Strings.intern(heap, error.kind().label()));
            Dicts.putField(heap, dict, "message", Strings.of(heap, error.text()));
            Dicts.putField(heap, dict, "line", Value.of(place.line()));
            String file = place.file();
            Dicts.putField(heap, dict, "file", file == null ? Value.NULL : Strings.of(heap, file));
            return heap.retain(dict);
        } finally {
            releaseHeld(mark);
        }
    }

    /** What stderr shows for an error that nothing caught, given what a {@code catch} would have bound. */
    public String describe(Raised error, long caught) {
        String headline = error.headline();
        if (error.carriesValue()) {
            try {
                headline = ValueText.of(this, caught);
            } catch (ScriptError tooLargeOrStopped) {
                interruption.passOn(tooLargeOrStopped);
                headline = "<" + Value.typeName(caught) + ">";
            }
        }
        return headline + "\n" + vm.reports.details(vm, error);
    }

    public int heldCount() {
        return heap.heldCount();
    }

    public void releaseHeld(int count) {
        heap.releaseHeld(count);
    }

    /** Ends its tasks and releases all that the thread owns. Returns whether a task failed and nobody joined it. */
    public boolean tearDown() {
        boolean unnoticedFailure = scheduler != null && scheduler.shutDown();
        scheduler = null;
        Unwinder.abandon(this, stack);
        releaseHeld(0);
        roots.releaseAll(heap, RootKind.Life.THREAD);
        history.release();
        heap.replace(heap.context() + Context.LAST_OBSERVED, Value.NULL);
        Memory.putLong(heap.context() + Context.UNOBSERVED, 0);
        return unnoticedFailure;
    }

    @Override
    public long call(long callee, long... arguments) {
        if (callbackDepth == MAX_CALLBACK_DEPTH) {
            throw ScriptError.limit("call stack overflow");
        }
        int mark = heldCount();
        int builtins = Value.isFunction(callee) ? 0 : 1;
        if (scheduler != null) {
            scheduler.expectNesting();
        }
        callbackDepth++;
        builtinCallbacks += builtins;
        try {
            heap.checkStop();
            hold(heap.retain(callee));
            for (long argument : arguments) {
                hold(heap.retain(argument));
            }
            return Value.isFunction(callee)
                    ? interpreter.run(callee, arguments)
                    : Calls.callBuiltin(this, callee, window(arguments), arguments.length);
        } catch (Interruption.Ending e) {
            throw e.reason();
        } finally {
            callbackDepth--;
            builtinCallbacks -= builtins;
            releaseHeld(mark);
        }
    }

    @Override
    public long callForEach(long callee, long items) {
        return Callbacks.forEach(this, callee, items);
    }

    /** Calls for code outside the VM. A builtin counts as nested there, since it has no frame to be suspended in. */
    public long callFromOutside(long callee, long[] arguments) {
        int nesting = Value.isFunction(callee) || callbackDepth > 0 ? 0 : 1;
        callbackDepth += nesting;
        try {
            return call(callee, arguments);
        } finally {
            callbackDepth -= nesting;
        }
    }

    /** Puts borrowed arguments where the next frame goes. */
    public long window(long... arguments) {
        long window = nextFrame(arguments.length);
        for (int i = 0; i < arguments.length; i++) {
            Memory.putLong(CallFrame.register(window, i), arguments[i]);
        }
        return window;
    }

    @Override
    public Heap heap() {
        return heap;
    }

    @Override
    public Interruption interruption() {
        return interruption;
    }

    @Override
    public PauseSource pauses() {
        return vm.pauses;
    }

    @Override
    public @Nullable String pathTo(long value) {
        return vm.reports.pathTo(this, value);
    }

    @Override
    public Raised.@Nullable Frame outerCall() {
        List<CallSite> sites = new ArrayList<>();
        String innermost = null;
        for (long frame = stack.top; frame != stack.base(); frame = CallFrame.caller(frame)) {
            sites.clear();
            if (CallFrame.isNative(frame)) {
                vm.requireTier().listPositions(frame, (chunk, pc) -> sites.add(new CallSite(chunk, pc)));
            } else {
                sites.add(new CallSite(chunkOf(frame), CallFrame.pc(frame)));
            }
            for (CallSite site : sites) {
                Chunk chunk = site.chunk();
                String file = chunk.source == null ? null : chunk.source.name();
                if (innermost == null) {
                    innermost = file;
                } else if (file != null && !file.equals(innermost)) {
                    return new Raised.Frame(chunk.signature.name(), file, chunk.line(site.pc()));
                }
            }
        }
        return null;
    }

    @Override
    public BuiltinLibrary builtins() {
        return vm.builtins;
    }

    @Override
    public Host host() {
        return vm.host;
    }

    @Override
    public List<String> scriptArguments() {
        return vm.scriptArguments;
    }

    @Override
    public MathFlags mathFlags() {
        return mathFlags;
    }

    @Override
    public Observer observer() {
        return observer;
    }

    @Override
    public History history() {
        return history;
    }

    @Override
    public <T> T state(Class<T> type, Supplier<T> create) {
        return vm.state(type, create);
    }

    @Override
    public long hold(long value) {
        return heap.hold(value);
    }

    @Override
    public String functionName(long function) {
        return Chunk.ofFunction(heap.space(), function).signature.name();
    }

    @Override
    public int arity(long function) {
        return Chunk.ofFunction(heap.space(), function).arity;
    }

    @Override
    public long evaluate(String source) {
        Chunk caller = callingChunk();
        long namespace = caller == null ? vm.globals : caller.namespace;
        long function = hold(vm.modules.compileDetachedEval(this, source, namespace));
        long result;
        try {
            result = hold(call(function, Value.NULL));
        } finally {
            ModuleDicts.refresh(this, namespace);
        }
        return heap.retain(result);
    }

    @Override
    public long loadFile(String path) {
        return vm.modules.loadFile(this, path);
    }

    @Override
    public long dispatchTarget(long table, long key) {
        return Calls.dispatchTarget(table, key);
    }

    @Override
    public ScriptError thrown(long value) {
        roots.put(heap, RootKind.THROWN, RootTable.ONLY, heap.retain(value));
        return new Raised(ErrorKind.VALUE, "thrown value", true);
    }

    @Override
    public RuntimeException exit(int status) {
        if (this == vm.mainThread()) {
            // Whoever runs the main thread decides whether the VM lives on.
            return new Exit(status, true);
        }
        Exit first = new Exit(vm.exit(status));
        vm.mainThread().interruption.endWith(first);
        return first;
    }

    @Override
    public void setExitCode(int status) {
        vm.setExitCode(status);
    }

    void pollDebugger() {
        if (vm.debugger != null) {
            vm.debugger.poll(this);
        }
    }
}
