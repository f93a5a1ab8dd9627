package org.eigenscript.tools.debug.live;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.compiler.Compiler;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Scopes;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.tools.debug.Evaluation;
import org.eigenscript.tools.debug.Target.Assignment;
import org.eigenscript.tools.debug.Target.Frame;
import org.eigenscript.tools.debug.Target.Motion;
import org.eigenscript.tools.debug.Target.Reason;
import org.eigenscript.tools.debug.Target.Refusal;
import org.eigenscript.tools.debug.Target.Scope;
import org.eigenscript.tools.debug.Target.Strand;
import org.eigenscript.tools.debug.Target.Variable;
import org.eigenscript.vm.diagnostics.FrameVariables;
import org.eigenscript.vm.diagnostics.FrameVariables.Found;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.frames.FrameStack;
import org.eigenscript.vm.runtime.CellVariables;
import org.eigenscript.vm.runtime.RootKind;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/** A program during one stop: its threads, tasks and frames. Only the thread that stopped it uses this. */
final class StoppedProgram implements AutoCloseable {
    private record Owned(Strand strand, VmThread thread, FrameStack stack) {}

    /** A frame goes by its offset, since an evaluation may move its stack. */
    private record Place(Owned owner, long offset, Chunk chunk) {
        long address() {
            return owner.stack().base() + offset;
        }
    }

    private final VmThread thread;
    private final Vm vm;
    private final Traps traps;
    private final Map<Integer, Owned> strands = new TreeMap<>();
    private final Map<Integer, List<Frame>> frames = new HashMap<>();
    private final List<Place> places = new ArrayList<>();
    private int current;
    final ValueTree values;

    /** @param ids gives a stack the same number at every stop */
    StoppedProgram(VmThread thread, Traps traps, Function<FrameStack, Integer> ids) {
        this.thread = thread;
        this.traps = traps;
        vm = thread.vm();
        values = new ValueTree(thread);
        for (VmThread owner : vm.threads()) {
            Map<FrameStack, Long> tasks = owner.scheduler == null ? Map.of() : owner.scheduler.taskIds();
            List<FrameStack> stacks = owner.stacks();
            stacks.sort(Comparator.comparing(stack -> tasks.getOrDefault(stack, 0L)));
            for (FrameStack stack : stacks) {
                int id = ids.apply(stack);
                String name = tasks.containsKey(stack) ? "task " + tasks.get(stack) : "thread";
                boolean isMain = owner == vm.mainThread() && !tasks.containsKey(stack);
                strands.put(id, new Owned(new Strand(id, isMain ? "main" : name + entry(owner, stack)), owner, stack));
                current = stack == thread.stack() ? id : current;
            }
        }
    }

    /** The function that a thread or a task was started on, for its name. */
    private static String entry(VmThread owner, FrameStack stack) {
        String entry = "";
        for (long frame = stack.top; frame != stack.base(); frame = CallFrame.caller(frame)) {
            Chunk chunk = owner.chunkOf(frame);
            entry = chunk.source == null ? entry : " (" + chunk.signature.name() + ")";
        }
        return entry;
    }

    int currentStrand() {
        return current;
    }

    List<Strand> strands() {
        return strands.values().stream().map(Owned::strand).toList();
    }

    private Owned strand(int id) {
        Owned owned = strands.get(id);
        if (owned == null) {
            throw new Refusal("there is no thread or task " + id);
        }
        return owned;
    }

    List<Frame> frames(int strand) {
        return frames.computeIfAbsent(strand, id -> listFrames(strand(id)));
    }

    private List<Frame> listFrames(Owned owned) {
        List<Frame> listed = new ArrayList<>();
        FrameStack stack = owned.stack();
        for (long frame = stack.top; frame != stack.base(); frame = CallFrame.caller(frame)) {
            Chunk chunk = owned.thread().chunkOf(frame);
            if (chunk.source != null) {
                places.add(new Place(owned, frame - stack.base(), chunk));
                int line = Math.max(1, chunk.line(CallFrame.pc(frame)));
                listed.add(new Frame(places.size(), chunk.signature.name(), traps.fileOf(chunk), line));
            }
        }
        return listed;
    }

    private Place place(int frame) {
        if (frame < 1 || frame > places.size()) {
            throw new Refusal("there is no such frame");
        }
        return places.get(frame - 1);
    }

    /** Null for a motion that only a breakpoint ends. */
    Traps.@Nullable Step step(Motion motion, int strand) {
        if (motion == Motion.CONTINUE) {
            return null;
        }
        Owned owned = strand(strand);
        List<Place> calls = frames(strand).stream()
                .skip(motion == Motion.STEP_OUT ? 1 : 0)
                .map(frame -> place(frame.id()))
                .toList();
        if (motion == Motion.STEP_IN) {
            return new Traps.Step(Reason.STEP, owned.thread(), null);
        }
        if (calls.isEmpty()) {
            return null;
        }
        Set<Chunk> chunks = Set.copyOf(calls.stream().map(Place::chunk).toList());
        int depth = CallFrame.depth(calls.getFirst().address());
        return new Traps.Step(Reason.STEP, owned.thread(), new Traps.Calls(owned.stack(), depth, chunks));
    }

    List<Scope> scopes(int frame) {
        Place place = place(frame);
        long namespace = place.chunk().namespace;
        List<Scope> scopes = new ArrayList<>();
        if (!locals(place).isEmpty() || !place.chunk().signature.name().equals(Compiler.UNIT_NAME)) {
            scopes.add(new Scope(Scope.LOCALS, values.ofScope(() -> locals(place), Set.of())));
        }
        Set<String> hidden = new HashSet<>();
        locals(place).forEach(variable -> hidden.add(variable.name()));
        if (namespace != vm.globals) {
            scopes.add(new Scope(Scope.MODULE, values.ofScope(() -> globals(namespace), Set.copyOf(hidden))));
            globals(namespace).forEach(variable -> hidden.add(variable.name()));
        }
        scopes.add(new Scope(Scope.GLOBALS, values.ofScope(() -> globals(vm.globals), hidden)));
        return scopes;
    }

    /** What this thread borrows from another becomes shared, like anything else that two threads can reach. */
    private List<Found> locals(Place place) {
        List<Found> locals = FrameVariables.of(place.owner().thread(), place.address());
        if (place.owner().thread() != thread) {
            for (Found variable : locals) {
                thread.heap().shareIfThreaded(variable.value());
                thread.heap().shareIfThreaded(variable.trajectory());
                thread.heap().shareIfThreaded(variable.holder());
            }
            thread.heap().shareIfThreaded(place.chunk().namespace);
        }
        return locals;
    }

    private List<Found> globals(long namespace) {
        return FrameVariables.ofNamespace(vm, namespace);
    }

    private @Nullable Found find(Place place, String name) {
        List<Found> visible = new ArrayList<>(locals(place));
        visible.addAll(globals(place.chunk().namespace));
        visible.addAll(globals(vm.globals));
        return visible.stream()
                .filter(variable -> variable.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    /** A plain name runs no code, so it can be read even where the stack or the heap is full. */
    Variable evaluate(int frame, String text) {
        Place place = place(frame);
        Found named = find(place, text);
        if (named != null) {
            return values.describe(named, text, ValueTree.LONG_BYTES);
        }
        long result = new Evaluation(thread, text, place.chunk().namespace, locals(place))
                .value((variable, value) -> assign(place, variable, value));
        try {
            return values.describe(
                    new Found(text, result, Value.NULL, Value.NULL, 0), "(" + text + ")", ValueTree.LONG_BYTES);
        } finally {
            thread.heap().release(result);
        }
    }

    /** A parameter's register owns nothing, and a callee may have borrowed what any other holds. So both values are kept. */
    private void assign(Place place, Found variable, long value) {
        Heap heap = thread.heap();
        keep(variable.value());
        keep(value);
        if (Value.is(variable.holder(), Kind.CELL)) {
            CellVariables.bind(thread, variable.holder(), value);
        } else if (Value.is(variable.holder(), Kind.SCOPE)) {
            Scopes.set(heap, variable.holder(), variable.place(), heap.retain(value));
        } else if (variable.place() < CallFrame.firstOwnedRegister(place.chunk())) {
            Memory.putLong(CallFrame.register(place.address(), variable.place()), value);
        } else {
            heap.replace(CallFrame.register(place.address(), variable.place()), heap.retain(value));
        }
    }

    private void keep(long value) {
        if (Value.isHeap(value)) {
            vm.roots.put(
                    thread.heap(),
                    RootKind.DEBUGGER,
                    new Object(),
                    thread.heap().retain(value));
        }
    }

    List<Assignment> trajectory(int frame, String name, int most) {
        Found variable = find(place(frame), name);
        if (variable == null) {
            throw new Refusal("no binding '" + name + "' at this point");
        }
        List<Assignment> all = values.latestNumbers(variable.trajectory());
        return all.subList(Math.max(0, all.size() - most), all.size());
    }

    @Override
    public void close() {
        values.release();
    }
}
