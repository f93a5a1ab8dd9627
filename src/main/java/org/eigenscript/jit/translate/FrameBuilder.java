package org.eigenscript.jit.translate;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.TreeMap;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Handler;
import org.eigenscript.bytecode.Liveness;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Block;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Origin;
import org.eigenscript.jit.ir.Rep;
import org.eigenscript.jit.ir.Snapshot;
import org.eigenscript.vm.frames.CallFrame;
import org.jspecify.annotations.Nullable;

/**
 * Walks one chunk's bytecode in order, keeping a node for each register. It does the control flow; the instruction
 * classes do the rest. An inlined call has a builder of its own.
 */
final class FrameBuilder {
    /** Control on its way to a later pc: a block that is not started yet, and the registers there. */
    private static final class Arrival {
        final Block block;
        final Node[] registers;

        Arrival(Block block, Node[] registers) {
            this.block = block;
            this.registers = registers;
        }
    }

    private static final class OpenLoop {
        final int pc;
        final Block head = new Block();
        final List<Integer> phiRegisters = new ArrayList<>();

        OpenLoop(int pc) {
            this.pc = pc;
        }
    }

    final GraphBuilder out;
    final Graph graph;
    final Chunk chunk;
    final Node function;
    final @Nullable FrameBuilder caller;
    final Checks checks;
    final ComparisonInstructions tests;
    final Stores stores;
    final NumberInstructions numbers;
    final ObjectInstructions objects;
    final DictInstructions dicts;
    final StringInstructions strings;

    /** Set if this is a handler of the interpreter, whose operands are not known. */
    final @Nullable HandlerBuilder handler;

    /** How often this frame runs, for each pass of the compiled function's hottest path. */
    double frequency = 1;

    /** The instruction being translated. */
    int pc;

    private final int[] code;
    private final @Nullable Snapshot parent;
    private final Liveness liveness;
    private final TreeMap<Integer, List<Arrival>> arrivals = new TreeMap<>();
    private final Deque<OpenLoop> loops = new ArrayDeque<>();
    private final List<Arrival> returns = new ArrayList<>();
    private Node[] registers;
    private @Nullable Snapshot snapshot;
    private @Nullable Origin origin;

    private FrameBuilder(
            GraphBuilder out, Chunk chunk, Node function, @Nullable FrameBuilder caller, @Nullable Snapshot parent) {
        this.out = out;
        this.chunk = chunk;
        this.function = function;
        this.caller = caller;
        this.parent = parent;
        graph = out.graph;
        code = chunk.code;
        liveness = chunk.liveness();
        registers = new Node[chunk.registers];
        Arrays.fill(registers, graph.value(Value.NULL));
        graph.window = Math.max(graph.window, chunk.window);
        graph.magnitude = graph.magnitude.or(chunk.feedback.magnitude);
        checks = new Checks(this);
        tests = new ComparisonInstructions(this);
        stores = new Stores(this);
        numbers = new NumberInstructions(this);
        objects = new ObjectInstructions(this);
        dicts = new DictInstructions(this);
        strings = new StringInstructions(this);
        handler = graph.handler == null ? null : new HandlerBuilder(this, graph.handler);
        if (chunk.compiled != null) {
            chunk.compiled.updateFeedback();
        }
    }

    static void buildRoot(GraphBuilder out, Chunk chunk, int entryPc) {
        Node function = fromFrame(out, NodeKind.PARAMETER, CallFrame.Field.FUNCTION.offset);
        function.types = Types.FUNCTION;
        FrameBuilder frame = new FrameBuilder(out, chunk, function, null, null);
        if (frame.handler != null) {
            frame.buildHandler(frame.handler);
            return;
        }
        for (int index = 0; index < chunk.registers; index++) {
            if (index < CallFrame.firstOwnedRegister(chunk)) {
                frame.registers[index] = fromFrame(out, NodeKind.PARAMETER, Operand.register(index));
            } else if (entryPc != Graph.FUNCTION_ENTRY
                    && frame.liveness.before(entryPc).get(index)) {
                frame.registers[index] = fromFrame(out, NodeKind.INCOMING, Operand.register(index));
            }
        }
        frame.walk(Math.max(entryPc, 0));
        out.graph.position = null;
    }

    private void buildHandler(HandlerBuilder ends) {
        if (!ends.isControl()) {
            ends.readOperands(registers);
            walk(0);
        }
        if (out.current != null) {
            goTo(code.length);
        }
    }

    private static Node fromFrame(GraphBuilder out, NodeKind op, int offset) {
        Node node = out.make(op, Rep.VALUE);
        node.immediate = offset;
        return out.add(node);
    }

    /** Translates a callee in place. Returns its result, or null if it never returns. */
    @Nullable
    Node inline(Chunk callee, Node closure, Node[] arguments, Snapshot waiting, double calls) {
        FrameBuilder inner = new FrameBuilder(out, callee, closure, this, waiting);
        inner.frequency = calls;
        System.arraycopy(arguments, 0, inner.registers, 0, arguments.length);
        graph.inlinedFrames = Math.max(graph.inlinedFrames, waiting.depth() + 1);
        inner.walk(0);
        graph.position = origin;
        BitSet result = new BitSet();
        result.set(0);
        return inner.returns.isEmpty() ? null : merge(inner.returns, result)[0];
    }

    private void walk(int start) {
        pc = start;
        while (pc < code.length) {
            arrive();
            Op op = Op.at(code, pc);
            if (out.current != null) {
                snapshot = null;
                origin = new Origin(chunk, pc, caller == null ? null : caller.origin);
                graph.position = origin;
                translate(op);
            }
            pc += op.length(code, pc);
            while (!loops.isEmpty() && loopEnd(loops.getFirst().pc) <= pc) {
                Block head = loops.pop().head;
                head.loopEnd = head.predecessors.size() > 1 ? graph.blocks.size() - 1 : -1;
            }
            // Code that was entered inside a loop reaches that loop's head from below: the rest of the first pass is
            // done.
            Integer unopened = arrivals.lowerKey(pc);
            if (unopened != null && loopEnd(unopened) <= pc) {
                pc = unopened;
            }
        }
    }

    private int loopEnd(int head) {
        return code[head + 1];
    }

    private void arrive() {
        List<Arrival> waiting = arrivals.remove(pc);
        if (waiting != null) {
            if (out.current != null) {
                waiting.addFirst(leave(registers));
            }
            registers = merge(waiting, liveness.before(pc));
        }
    }

    /** Ends the current block with an edge that is placed later. */
    private Arrival leave(Node[] state) {
        Block next = new Block();
        out.jump(next);
        return new Arrival(next, state);
    }

    private Node[] merge(List<Arrival> waiting, BitSet live) {
        if (waiting.size() == 1) {
            out.start(waiting.getFirst().block);
            return waiting.getFirst().registers;
        }
        Block joint = new Block();
        for (Arrival arrival : waiting) {
            out.start(arrival.block);
            out.jump(joint);
        }
        out.start(joint);
        Node[] merged = new Node[waiting.getFirst().registers.length];
        Arrays.fill(merged, graph.value(Value.NULL));
        for (int index = live.nextSetBit(0); index >= 0; index = live.nextSetBit(index + 1)) {
            Node[] inputs = new Node[waiting.size()];
            boolean identical = true;
            boolean sameValue = true;
            int types = 0;
            for (int i = 0; i < inputs.length; i++) {
                inputs[i] = waiting.get(i).registers[index];
                identical &= inputs[i] == inputs[0];
                sameValue &= inputs[i].unchecked() == inputs[0].unchecked();
                types |= inputs[i].types;
            }
            if (sameValue) {
                merged[index] = identical ? inputs[0] : inputs[0].unchecked();
            } else {
                merged[index] = out.make(NodeKind.PHI, Rep.VALUE, inputs);
                merged[index].types = types;
                joint.phis.add(merged[index]);
            }
        }
        return merged;
    }

    private void translate(Op op) {
        switch (op) {
            case MOVE -> finish(operand(2));
            case JUMP -> goTo(code[pc + 1]);
            case JUMP_IF, JUMP_UNLESS -> tests.jumpOnTruth(op == Op.JUMP_IF);
            case JUMP_IF_SAME -> tests.jump(Comparison.ofWords(Condition.EQUAL, operand(1), operand(2)), null);
            case JUMP_UNLESS_SAME -> tests.jump(Comparison.ofWords(Condition.NOT_EQUAL, operand(1), operand(2)), null);
            case LOOP -> openLoop();
            case RETURN -> leaveFunction(operand(1));
            case NEXT -> new Iteration(this).next();
            case CALL -> new CallInstruction(this).translate();
            case ENCLOSING -> finish(objects.ancestor(function, 1));
            case FORGET_LAST -> new ObserverInstructions(this).forgetLast(operand(1), Value.NULL);
            case OBSERVE_LATER -> new ObserverInstructions(this).observeLater();
            case STATEMENT -> {
                if (handler == null && graph.assumptions.vm().traps(chunk, pc)) {
                    finish(runtime(op));
                }
            }
            case UNOBSERVE -> {
                Node change = out.make(NodeKind.UNOBSERVE, Rep.NONE);
                change.immediate = code[pc + 1];
                out.add(change);
            }
            default -> {
                if ((op.hasResult() || op == Op.OBSERVE_CELL)
                        && seen(1) == 0
                        && !has(Feedback.GENERIC | Feedback.RAN)) {
                    unreached();
                } else if (has(Feedback.GENERIC) || !specialize(op)) {
                    finish(runtime(op));
                }
            }
        }
    }

    /** Translates an instruction without calling Java. Returns false, having emitted nothing that matters, if it cannot. */
    private boolean specialize(Op op) {
        return switch (op) {
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO, BIT_AND, BIT_OR, BIT_XOR, SHIFT_LEFT, SHIFT_RIGHT ->
                numbers.binary(op);
            case FLOOR_DIVIDE -> numbers.floorDivide();
            case POWER -> numbers.square();
            case CONTAINS -> dicts.contains();
            case NEGATE, COMPLEMENT -> numbers.unary(op);
            case EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL -> tests.compare(op);
            case NOT -> tests.not();
            case HAS_ROOM -> (seen(2) & Types.STRING) == 0 && hasNoRoom();
            case RANGE -> new Iteration(this).range();
            case LOOP_ITEMS -> new Iteration(this).items();
            case LOOP_LENGTH -> new Iteration(this).length();
            case GET_CELL, IS_BOUND, SET_CELL, ASSIGN_CELL -> new CellInstructions(this).translate(op);
            case OBSERVE_CELL -> new CellInstructions(this).observe();
            case REMEMBER -> new ObserverInstructions(this).remember();
            case CELL_TRAJECTORY -> new CellInstructions(this).trajectory();
            case FIND_CELL -> new CellInstructions(this).find();
            case FREEZE -> strings.freeze();
            case GET_FIELD -> dicts.getField();
            case SET_FIELD -> dicts.setField();
            case RECORD -> dicts.record();
            default -> objects.translate(op);
        };
    }

    /** "No" is always a safe answer. But a handler checks, so that Java hears of the first string. */
    private boolean hasNoRoom() {
        if (handler != null) {
            checks.exactNumber(operand(2));
        }
        return finish(graph.value(Value.FALSE));
    }

    private void openLoop() {
        OpenLoop loop = new OpenLoop(pc);
        jumpToHead(loop);

        out.start(loop.head);
        BitSet changing = liveness.written(pc, loopEnd(pc));
        changing.and(liveness.before(pc));
        registers = registers.clone();
        for (int index = changing.nextSetBit(0); index >= 0; index = changing.nextSetBit(index + 1)) {
            registers[index] = out.make(NodeKind.PHI, Rep.VALUE, registers[index]);
            loop.head.phis.add(registers[index]);
            loop.phiRegisters.add(index);
        }
        loops.push(loop);
        snapshot = null;
        Node poll = failing(NodeKind.POLL, Rep.NONE);
        poll.writes = out.safepointWrites();
        out.add(poll);
    }

    /** The jump carries the state at the head, for the checks that later passes put on the way in. */
    private void jumpToHead(OpenLoop loop) {
        Snapshot atHead = snapshotAt(loop.pc, registers);
        Node jump = out.jump(loop.head);
        jump.snapshot = atHead;
        jump.origin = new Origin(chunk, loop.pc);
    }

    /** Sends control to a pc, with the registers as they are. */
    void goTo(int target) {
        if (handler != null && target >= code.length) {
            handler.dispatch(registers, target);
            return;
        }
        for (OpenLoop loop : loops) {
            if (loop.pc == target) {
                for (int i = 0; i < loop.phiRegisters.size(); i++) {
                    loop.head.phis.get(i).addInput(registers[loop.phiRegisters.get(i)]);
                }
                jumpToHead(loop);
                return;
            }
        }
        expect(target, leave(registers.clone()));
    }

    /** Sends a block that is not started yet to a pc, with the registers as they are. */
    void goTo(int target, Block edge) {
        if (target > pc && handler == null) {
            expect(target, new Arrival(edge, registers.clone()));
            return;
        }
        Arrival rest = out.current == null ? null : leave(registers);
        out.start(edge);
        goTo(target);
        if (rest != null) {
            out.start(rest.block);
        }
    }

    private void expect(int target, Arrival arrival) {
        List<Arrival> waiting = arrivals.get(target);
        if (waiting == null) {
            waiting = new ArrayList<>();
            arrivals.put(target, waiting);
        }
        waiting.add(arrival);
    }

    /**
     * Sends a thrown value straight to a {@code catch} of this frame, or of one that it is inlined in. Returns false if there
     * is none, or if unwinding has more to do than that.
     */
    boolean jumpToCatch(Node thrown) {
        for (FrameBuilder frame = this;
                frame != null && graph.assumptions.vm().sandboxLimits == null;
                frame = frame.caller) {
            if (!frame.chunk.heldRegisters.isEmpty() || frame.chunk.unobservedDepth(frame.pc) != 0) {
                return false;
            }
            Handler found = frame.chunk.handler(frame.pc);
            if (found != null && found.isFinally()) {
                return false;
            }
            if (found != null) {
                Node[] state = frame.registers.clone();
                Arrays.fill(state, found.register(), state.length, graph.value(Value.NULL));
                state[found.register()] = thrown;
                frame.expect(found.target(), leave(state));
                return true;
            }
        }
        return false;
    }

    private void leaveFunction(Node result) {
        BitSet held = chunk.heldRegisters;
        for (int index = held.nextSetBit(0); index >= 0; index = held.nextSetBit(index + 1)) {
            out.add(NodeKind.KEEP, Rep.NONE, registers[index]);
        }
        if (caller == null) {
            out.end(out.make(NodeKind.RETURN, Rep.NONE, result));
        } else {
            returns.add(leave(new Node[] {result}));
        }
    }

    int nextPc() {
        return pc + Op.at(code, pc).length(code, pc);
    }

    /** The raw word of an operand, counted from 1. */
    int word(int operand) {
        return code[pc + operand];
    }

    Node operand(int operand) {
        int word = word(operand);
        return Operand.isConstant(word)
                ? graph.value(chunk.constants[Operand.constantIndex(word)])
                : registers[Operand.registerIndex(word)];
    }

    /** The value operands from one on. */
    Node[] operands(int first) {
        Op op = Op.at(code, pc);
        List<Node> values = new ArrayList<>();
        for (int operand = first, length = op.length(code, pc); operand < length; operand++) {
            if (op.isValue(operand)) {
                values.add(operand(operand));
            }
        }
        return values.toArray(new Node[0]);
    }

    int flags() {
        return chunk.feedback.seen[pc];
    }

    boolean has(int flag) {
        return (flags() & flag) != 0;
    }

    /** The types that the interpreter has seen in an operand. */
    int seen(int operand) {
        return chunk.feedback.seen[pc + operand];
    }

    /** The types to expect of a value operand: its own if that is certain, else those seen. */
    int expected(int operand) {
        int types = operand(operand).types;
        return Integer.bitCount(types) == 1 ? types : seen(operand) & types;
    }

    /** The types to expect of a value, from every operand of the instruction that it is. */
    int expectedOf(Node value) {
        Op op = Op.at(code, pc);
        int types = value.isBool() ? Types.BOOL : 0;
        for (int operand = 1, length = op.length(code, pc); operand < length; operand++) {
            types |= op.isValue(operand) && operand(operand) == value ? expected(operand) : 0;
        }
        return types;
    }

    void setRegister(int operand, Node value) {
        int index = Operand.registerIndex(word(operand));
        if (chunk.heldRegisters.get(index)) {
            out.add(NodeKind.KEEP, Rep.NONE, registers[index]);
        }
        registers[index] = value;
    }

    /** Empties the registers that the instruction consumes. */
    void consume() {
        Op op = Op.at(code, pc);
        for (int operand = 1, length = op.length(code, pc); operand < length; operand++) {
            if (op.isValue(operand) && Operand.isConsumed(word(operand))) {
                registers[Operand.registerIndex(word(operand))] = graph.value(Value.NULL);
            }
        }
    }

    /** Ends the instruction with a result, which is ignored if it has none. Returns true, for the callers that say so. */
    boolean finish(Node result) {
        if (handler != null) {
            handler.checkWidth(result);
        }
        consume();
        if (Op.at(code, pc).hasResult()) {
            setRegister(1, result);
        }
        return true;
    }

    /** The registers as they are, so that each arm of an instruction can start from them. */
    Node[] save() {
        return registers.clone();
    }

    /** Starts an arm in a block that a branch left. Returns false if there is no such block. */
    boolean startArm(@Nullable Block block, Node[] saved) {
        if (block != null) {
            out.start(block);
            registers = saved.clone();
            snapshot = null;
        }
        return block != null;
    }

    /** Ends one arm of the instruction with a result. */
    void finishArm(Node result) {
        finish(result);
        goTo(nextPc());
    }

    /** Makes every register that holds a value hold a better-known version of it. */
    void refine(Node value, Node refined) {
        for (int index = 0; index < registers.length; index++) {
            if (registers[index] == value) {
                registers[index] = refined;
                snapshot = null;
            }
        }
    }

    /** The state before the instruction. */
    Snapshot snapshot() {
        if (snapshot == null) {
            snapshot = snapshotAt(pc, registers);
        }
        return snapshot;
    }

    /** The same, with another value in an operand's register. */
    Snapshot snapshotWith(int operand, Node value) {
        Node[] changed = registers.clone();
        changed[Operand.registerIndex(word(operand))] = value;
        return snapshotAt(pc, changed);
    }

    private Snapshot snapshotAt(int at, Node[] state) {
        BitSet live = liveness.before(at);
        int[] indexes = new int[live.cardinality()];
        Node[] values = new Node[indexes.length];
        int count = 0;
        // The outermost frame's parameters never leave their registers.
        int first = parent == null ? CallFrame.firstOwnedRegister(chunk) : 0;
        for (int index = live.nextSetBit(first); index >= 0; index = live.nextSetBit(index + 1)) {
            if (!state[index].is(Value.NULL)) {
                indexes[count] = index;
                values[count++] = state[index];
            }
        }
        return new Snapshot(parent, chunk, at, function, Arrays.copyOf(indexes, count), Arrays.copyOf(values, count));
    }

    /** Whether nothing reads an operand's register after the instruction, even if that fails. */
    boolean diesHere(int operand) {
        int word = word(operand);
        if (Operand.isConstant(word) || Operand.registerIndex(word) < CallFrame.firstOwnedRegister(chunk)) {
            return false;
        }
        int index = Operand.registerIndex(word);
        boolean replaced = Operand.isConsumed(word)
                || Operand.offset(word) == word(1)
                || !liveness.before(nextPc()).get(index);
        return replaced && !liveness.onError(pc).get(index);
    }

    /** A node that may leave for the interpreter at this instruction; the caller adds it. */
    Node failing(NodeKind op, Rep rep, Node... inputs) {
        return mayFail(out.make(op, rep, inputs));
    }

    Node mayFail(Node node) {
        node.snapshot = snapshot();
        node.origin = origin;
        return node;
    }

    /** Gives up on an instruction that has never run. Returns true, for the callers that say so. */
    boolean unreached() {
        out.end(failing(NodeKind.EXIT, Rep.NONE));
        return true;
    }

    /** The instruction's slow path, behind whatever shortcut it has. */
    Node runtime(Op op) {
        return new RuntimeCalls(this).of(op);
    }
}
