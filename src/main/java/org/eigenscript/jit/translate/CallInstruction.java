package org.eigenscript.jit.translate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.ChunkObjects;
import org.eigenscript.heap.Functions;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Alias;
import org.eigenscript.jit.ir.Block;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Rep;
import org.eigenscript.jit.ir.Snapshot;
import org.eigenscript.vm.library.BuiltinFacts;
import org.eigenscript.vm.runtime.SystemFrames;
import org.eigenscript.vm.runtime.Vm;
import org.jspecify.annotations.Nullable;

/** A call: inlined, direct, an intrinsic, or handed to Java, by what is known of the callee. */
final class CallInstruction {
    static final int FIRST_ARGUMENT = 5;

    private static final int MAX_INLINE_DEPTH = 6;
    private static final int MAX_INLINE_RECURSION = 2;

    /** After so many recompilations, a new callee is just called: they may keep coming. */
    private static final int PATIENT_COMPILATIONS = 2;

    /** In ints of bytecode: what is always worth inlining, and what is while the graph is still small. */
    private static final int TINY_CALLEE = 60;

    private static final int MAX_CALLEE = 400;
    private static final int SMALL_GRAPH = 1000;
    private static final int MAX_GRAPH = 6000;

    /** The share of the hottest path's passes that a call must be on: for a tiny callee, and for any other. */
    private static final double SELDOM = 1.0 / 1024;

    private static final double OFTEN = 1.0 / 6;

    private final FrameBuilder frame;
    private final GraphBuilder out;
    private final Graph graph;

    private final Node callee;
    private final int count;

    CallInstruction(FrameBuilder frame) {
        this.frame = frame;
        out = frame.out;
        graph = frame.graph;

        callee = frame.operand(2);
        count = frame.word(4);
    }

    void translate() {
        if (frame.handler != null) {
            frame.checks.guard(Comparison.ofWords(Condition.EQUAL, callee, frame.handler.word(3, Rep.VALUE)));
            if (!new Intrinsics(frame).translate(frame.handler.shape.intrinsic(), count)) {
                frame.finish(throughJava(Alias.ALL));
            }
            return;
        }
        Vm vm = graph.assumptions.vm();
        long target = knownTarget();
        if (target == Value.NULL && frame.seen(2) == 0 && !frame.has(Feedback.GENERIC)) {
            frame.unreached();
        } else if (Value.isBuiltin(target)) {
            builtin(Value.builtinId(target));
        } else if (Value.is(target, Kind.CHUNK)) {
            Node result = function(Chunk.of(vm.space(), target), frequency());
            if (result != null) {
                frame.finish(result);
            }
        } else if (!eachCallee()) {
            unknown();
        }
    }

    /** The builtin or the chunk that the callee is, or that a guard has made it; otherwise null. */
    private long knownTarget() {
        if (callee.isConstant()) {
            return Value.isFunction(callee.immediate) ? Functions.chunk(callee.immediate) : callee.immediate;
        }
        if (callee.op == NodeKind.ALLOCATE && callee.types == Types.FUNCTION) {
            return ObjectInstructions.initialField(callee, Functions.CHUNK).immediate;
        }
        long[] targets = frame.chunk.feedback.targetsOf(frame.word(3));
        if (targets.length != 1 || frame.has(Feedback.GENERIC)) {
            return Value.NULL;
        }
        frame.checks.guard(
                Value.isBuiltin(targets[0])
                        ? Comparison.ofWords(Condition.EQUAL, callee, graph.value(targets[0]))
                        : Comparison.ofWords(Condition.EQUAL, chunkWord(), graph.word(targets[0])));
        return targets[0];
    }

    private void builtin(int id) {
        Vm vm = graph.assumptions.vm();
        if (frame.has(Feedback.GENERIC)
                || !new Intrinsics(frame).translate(BuiltinFacts.intrinsic(vm.builtins.name(id)), count)) {
            frame.finish(throughJava(vm.builtins.onlyReads(id) ? 0 : Alias.ALL));
        }
    }

    /** Has Java make the call, which may write some parts of the heap. */
    private Node throughJava(long writes) {
        return new RuntimeCalls(frame).call(writes, null, 0);
    }

    private double frequency() {
        return frame.frequency * frame.chunk.feedback.frequency(frame.word(3), frame.caller != null);
    }

    /** Gives each function that the site has met an arm, the most called first, if that lets the first be inlined. */
    private boolean eachCallee() {
        List<Chunk> callees = knownCallees();
        if (callees.isEmpty() || !isWorthInlining(callees.getFirst(), frequency())) {
            return false;
        }
        Node chunk = chunkWord();
        Node[] saved = frame.save();
        for (Chunk next : callees) {
            Block otherwise = out.branch(Comparison.ofWords(Condition.EQUAL, chunk, graph.word(next.value)));
            Node result = out.current == null ? null : function(next, frequency());
            if (result != null) {
                frame.finishArm(result);
            }
            if (!frame.startArm(otherwise, saved)) {
                return true;
            }
        }
        if (graph.root.feedback.recompilations < PATIENT_COMPILATIONS) {
            return frame.unreached();
        }
        unknown();
        return true;
    }

    /** None unless all that the site has called are known, and are functions. */
    private List<Chunk> knownCallees() {
        List<Chunk> callees = new ArrayList<>();
        if (frame.expected(2) != Types.FUNCTION || frame.has(Feedback.MANY_TARGETS | Feedback.GENERIC)) {
            return callees;
        }
        for (long target : frame.chunk.feedback.targetsOf(frame.word(3))) {
            if (Value.isBuiltin(target)) {
                return List.of();
            }
            int place = 0;
            while (place < callees.size()
                    && ChunkObjects.calls(callees.get(place).value) >= ChunkObjects.calls(target)) {
                place++;
            }
            callees.add(place, Chunk.of(graph.assumptions.vm().space(), target));
        }
        return callees;
    }

    private Node chunkWord() {
        return out.loadWord(frame.checks.object(callee, Kind.FUNCTION), Functions.CHUNK, Alias.IMMUTABLE);
    }

    /** Returns the result, or null if the call never returns. */
    private @Nullable Node function(Chunk chunk, double frequency) {
        Vm vm = graph.assumptions.vm();
        Node[] given = frame.operands(FIRST_ARGUMENT);
        Snapshot waiting = frame.snapshot();
        if (chunk.signature.packs(count) && count <= Lists.MAX_TAIL_ITEMS) {
            given = new Node[] {frame.objects.newList(given)};
            waiting = new Snapshot(
                    waiting,
                    vm.systemFrames.adaptorChunk,
                    0,
                    graph.value(vm.systemFrames.adaptor),
                    new int[] {SystemFrames.ARGUMENTS},
                    given.clone());
        } else if (count > chunk.arity) {
            return throughJava(Alias.ALL);
        }
        Node[] arguments = Arrays.copyOf(given, chunk.arity);
        for (int i = given.length; i < arguments.length; i++) {
            arguments[i] = graph.value(chunk.signature.missing(i));
        }
        return isWorthInlining(chunk, frequency)
                ? frame.inline(chunk, callee, arguments, waiting, frequency)
                : direct(graph.word(Value.address(chunk.value)), arguments, waiting);
    }

    private boolean isWorthInlining(Chunk chunk, double frequency) {
        int depth = 0;
        int recursion = 0;
        for (FrameBuilder outer = frame; outer != null; outer = outer.caller) {
            depth++;
            recursion += outer.chunk == chunk ? 1 : 0;
        }
        int size = chunk.code.length;
        boolean hasRun = frame.seen(2) != 0;
        return hasRun
                && !chunk.staysInterpreted
                && depth <= MAX_INLINE_DEPTH
                && recursion < MAX_INLINE_RECURSION
                && (size <= TINY_CALLEE
                        ? frequency >= SELDOM && graph.nodeCount() < MAX_GRAPH
                        : frequency >= OFTEN && size <= MAX_CALLEE && graph.nodeCount() < SMALL_GRAPH);
    }

    private Node direct(Node chunk, Node[] arguments, Snapshot waiting) {
        Node[] inputs = new Node[2 + arguments.length];
        inputs[0] = chunk;
        inputs[1] = callee;
        System.arraycopy(arguments, 0, inputs, 2, arguments.length);
        graph.window = Math.max(graph.window, arguments.length);
        Node call = frame.failing(NodeKind.CALL, Rep.VALUE, inputs);
        call.snapshot = waiting;
        call.writes = Alias.ALL;
        return out.add(call);
    }

    private void unknown() {
        if (frame.expected(2) == Types.FUNCTION && !frame.has(Feedback.IRREGULAR | Feedback.GENERIC)) {
            Node chunk = chunkOfCallee();
            frame.checks.guard(takesArguments(chunk), Feedback.IRREGULAR);
            frame.finish(direct(chunk, frame.operands(FIRST_ARGUMENT), frame.snapshot()));
            return;
        }
        Node[] saved = frame.save();
        Block other = out.branch(frame.checks.isOfType(callee, Types.FUNCTION));
        if (out.current != null) {
            Node chunk = chunkOfCallee();
            Block mismatch = out.branch(takesArguments(chunk));
            frame.finishArm(direct(chunk, frame.operands(FIRST_ARGUMENT), frame.snapshot()));
            frame.startArm(mismatch, saved);
            frame.finishArm(throughJava(Alias.ALL));
        }
        if (frame.startArm(other, saved)) {
            frame.finishArm(throughJava(Alias.ALL));
        }
    }

    private Node chunkOfCallee() {
        Node function = frame.checks.object(callee, Kind.FUNCTION);
        return out.address(out.loadValue(out.field(function, Functions.CHUNK, Alias.IMMUTABLE)));
    }

    private Comparison takesArguments(Node chunk) {
        return Comparison.ofNumbers(
                Condition.EQUAL,
                out.loadCount(chunk, ChunkObjects.ARITY, Alias.IMMUTABLE),
                graph.value(Value.of(count)));
    }
}
