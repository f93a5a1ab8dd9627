package org.eigenscript.jit.lower;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.heap.ChunkObjects;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.jit.ir.Alias;
import org.eigenscript.jit.ir.Block;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Rep;
import org.eigenscript.jit.ir.Snapshot;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.Instruction;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.NativeContext;
import org.eigenscript.jit.lir.Registers;
import org.eigenscript.jit.lir.Site;
import org.eigenscript.vm.frames.CallFrame;
import org.jspecify.annotations.Nullable;

/** Turns a graph into low-level blocks. This class does control, memory and calls; arithmetic and the heap have their own. */
final class Lowering {
    private static final int NONE = Emitter.NONE;
    private static final int MAX_TRIED_CASES = 6;

    final Graph graph;
    final Emitter out;
    final List<LowBlock> blocks = new ArrayList<>();

    /** The registers whose values lie in the frame from the start, with their offsets. */
    final Map<Integer, Integer> homes = new HashMap<>();

    /** Where Java enters, having made the checks of the prologue itself. */
    final int javaEntry;

    /** The most stack, and the most extra frames, that the interpreted frames of any site take. */
    int interpretedStride;

    int inlinedFrames;

    private final Map<Snapshot, Site.Frame> frames = new HashMap<>();
    private final NumberLowering numbers = new NumberLowering(this);
    final HeapLowering heap;
    private final StringLowering strings = new StringLowering(this);
    private final @Nullable HandlerLowering handler;

    Lowering(Graph graph, Registers registers) {
        this.graph = graph;

        out = new Emitter(
                graph.handler == null ? registers : registers.ofHandlers(), Registers.COUNT + graph.nodeCount());
        heap = new HeapLowering(this);
        handler = graph.handler == null ? null : new HandlerLowering(this, graph.handler, registers.position());
        javaEntry = out.newLabel();
        interpretedStride = CallFrame.stride(graph.root);
        inlinedFrames = graph.inlinedFrames;
        for (Block block : graph.blocks) {
            blocks.add(new LowBlock(block.index, out.newLabel(), block.loopEnd));
            for (Node node : block.nodes) {
                if (node.snapshot != null) {
                    interpretedStride = Math.max(interpretedStride, node.snapshot.stride());
                    inlinedFrames = Math.max(inlinedFrames, node.snapshot.depth());
                }
            }
        }
        for (Block block : graph.blocks) {
            lower(block, blocks.get(block.index));
        }
    }

    private void lower(Block block, LowBlock low) {
        out.code = low.code;
        if (block.index == 0) {
            if (graph.entryPc == Graph.FUNCTION_ENTRY) {
                FrameCode.enter(out, inlinedFrames);
            }
            out.label(javaEntry);
            if (handler != null) {
                handler.begin();
            }
        }
        low.phis = new int[block.phis.size()];
        for (int i = 0; i < low.phis.length; i++) {
            low.phis[i] = result(block.phis.get(i));
        }
        for (Block successor : block.successors) {
            low.successors.add(blocks.get(successor.index));
        }
        for (Node node : block.nodes) {
            Positions.advance(this, node);
            if (handler == null || !handler.lower(node)) {
                lower(node, low);
            }
            if (graph.assumptions.threaded() && acquires(node)) {
                out.emit(LowOp.ORDER_LOADS);
            }
        }
    }

    /**
     * Whether a node reads a count or a shape, which another thread publishes after the slots that it vouches for. What is
     * read through a loaded address needs no such care: every target keeps a load after the one that gave its address.
     */
    private static boolean acquires(Node node) {
        return node.op == NodeKind.FIND_KEY
                || (node.op == NodeKind.LOAD && (node.reads & (Alias.LIST | Alias.DICT)) != 0);
    }

    private void lower(Node node, LowBlock low) {
        switch (node.op) {
            case PARAMETER, INCOMING -> homes.put(result(node), (int) node.immediate);
            case COMPARE -> compare(node, LowOp.SET, node.condition).d = result(node);
            case GUARD -> compare(node, LowOp.BRANCH, node.condition.negated()).site = guardSite(node);
            case BRANCH -> {
                out.begin();
                compare(node, LowOp.BRANCH, node.condition.negated()).label = low.successors.get(1).label;
                out.jump(low.successors.get(0).label);
                out.end();
            }
            case GOTO -> pass(node.block, low);
            case RETURN -> FrameCode.leave(out, use(node.input(0)));
            case EXIT -> out.emit(LowOp.JUMP).site = guardSite(node);
            case POLL -> {
                int limit = out.load(out.newRegister(), out.inContext(Context.STACK_LIMIT));
                out.begin();
                resumeHere(out.jumpIfImmediate(limit, Condition.EQUAL, 0, NONE), site(Site.Reason.POLL, node, NONE));
                out.end();
            }
            case TAG -> out.tag(result(node), use(node.input(0)));
            case LOAD -> out.load(result(node), node.width, address(node));
            case STORE -> store(node.width, address(node), node.input(2));
            case SWAP_NUMBER -> {
                Emitter.Address slot = address(node);
                int value = use(node.input(2));
                int old = use(node.input(3));
                out.begin();
                int expected = out.unary(LowOp.MOVE, out.newRegister(), old);
                Instruction swap = out.access(LowOp.COMPARE_AND_SWAP, Long.BYTES, slot);
                swap.b = value;
                swap.d = expected;
                out.end();
            }
            case UNOBSERVE -> {
                int depth = out.load(out.newRegister(), out.inContext(Context.UNOBSERVED));
                out.store(
                        out.inContext(Context.UNOBSERVED),
                        out.immediate(LowOp.ADD, out.newRegister(), depth, node.immediate));
            }
            case CALL -> {
                passArguments(node, 2);
                FrameCode.initCallee(
                        this,
                        node.input(1),
                        Objects.requireNonNull(node.snapshot).depth());
                int entry = out.load(out.newRegister(), Emitter.at(use(node.input(0)), ChunkObjects.ENTRY));
                FrameCode.call(out, entry, site(Site.Reason.CALL, node, NONE));
                takeResult(node);
            }
            case RUNTIME, APPEND -> {
                passArguments(node, 0);
                Site site = site(node.op == NodeKind.APPEND ? Site.Reason.APPEND : Site.Reason.RUNTIME, node, NONE);
                site.detail = node.inputCount();
                FrameCode.waitForJava(out, site, node.shortcut, node.immediate);
                takeResult(node);
            }
            case KEEP -> {}
            case FORGET_LAST -> new ObserverLowering(this).forgetLast(node);
            case HISTORY_OFF -> new ObserverLowering(this).requireHistoryOff(node);
            case RECORD -> new ObserverLowering(this).record(node);
            case UNTAG, REPLACE, BARRIER, ALLOCATE, RESERVE, RETAIN, RELEASE -> heap.lower(node);
            case STRING_EQUAL, FIND_KEY, SIGNATURE, RANK, TYPE_INDEX -> strings.lower(node);
            case SWITCH -> select(node, low);
            default -> numbers.lower(node);
        }
    }

    private void select(Node node, LowBlock low) {
        int subject = use(node.input(0));
        out.begin();
        search(node, low, subject, 0, node.inputCount() - 1);
        out.end();
    }

    /** Halves a run of a switch's cases until trying each costs less than another jump that may be mispredicted. */
    private void search(Node node, LowBlock low, int subject, int from, int to) {
        if (to - from > MAX_TRIED_CASES) {
            int middle = (from + to) / 2;
            int upper = out.newLabel();
            out.jumpIfImmediate(subject, Condition.GREATER_EQUAL, node.input(1 + middle).immediate, upper);
            search(node, low, subject, from, middle);
            out.label(upper);
            search(node, low, subject, middle, to);
            return;
        }
        for (int i = from; i < to; i++) {
            out.jumpIfImmediate(subject, Condition.EQUAL, node.input(1 + i).immediate, low.successors.get(i).label);
        }
        out.jump(low.successors.getLast().label);
    }

    private void pass(Block block, LowBlock low) {
        Block target = block.successors.getFirst();

        low.passed = new int[target.phis.size()];
        low.passedConstants = new long[low.passed.length];
        for (int i = 0; i < low.passed.length; i++) {
            Node input = target.phis.get(i).input(block.way);
            low.passed[i] = registerOrNone(input);
            low.passedConstants[i] = input.immediate;
        }
    }

    private void passArguments(Node call, int first) {
        for (int i = first; i < call.inputCount(); i++) {
            FrameCode.storeOutgoing(store(Long.BYTES, out.inFrame(Operand.register(i - first)), call.input(i)));
        }
    }

    void takeResult(Node call) {
        if (call.rep != Rep.NONE) {
            out.unary(LowOp.MOVE, result(call), out.registers.result());
        }
    }

    private Instruction compare(Node node, LowOp op, Condition condition) {
        boolean swaps = node.input(0).isConstant();
        Node left = node.input(swaps ? 1 : 0);
        Node right = node.input(swaps ? 0 : 1);
        Instruction compare = out.compute(op, NONE, use(left), registerOrNone(right), right.immediate);
        compare.condition = swaps ? condition.swapped() : condition;
        return compare;
    }

    /** The offset of the first slot that is free for spilled values. */
    int firstSpill() {
        return handler != null
                ? NativeContext.SPILLS
                : Operand.register(graph.entryPc == Graph.FUNCTION_ENTRY ? graph.root.arity : graph.root.registers);
    }

    /** The register that a node defines. */
    int result(Node node) {
        int register = Registers.COUNT + node.id;
        out.floats.set(register, node.rep == Rep.DOUBLE);
        return register;
    }

    /** A register that holds a node's value; a constant is loaded anew for each use. */
    int use(Node node) {
        return node.isConstant()
                ? out.constant(node.rep == Rep.DOUBLE ? out.newFloat() : out.newRegister(), node.immediate)
                : result(node);
    }

    int registerOrNone(Node node) {
        return node.isConstant() ? NONE : result(node);
    }

    Emitter.Address address(Node access) {
        Node index = access.input(1);
        long scaled = index.immediate * access.width;
        if (index.isConstant() && scaled >= 0 && scaled < 1 << 24) {
            return Emitter.at(use(access.input(0)), (int) (access.immediate + scaled));
        }
        return new Emitter.Address(use(access.input(0)), use(index), (int) access.immediate);
    }

    Instruction store(int width, Emitter.Address address, Node value) {
        return value.isConstant()
                ? out.storeImmediate(width, address, value.immediate)
                : out.store(width, address, result(value));
    }

    /** Makes a jump leave through a site, and come back to the next instruction. Both must be in one group. */
    void resumeHere(Instruction jump, Site site) {
        jump.site = site;
        site.resumeLabel = out.newLabel();
        out.label(site.resumeLabel);
    }

    Site guardSite(Node node) {
        return site(Site.Reason.GUARD, node, NONE);
    }

    /** A site with a node's snapshot, and an optional register for its argument. */
    Site site(Site.Reason reason, Node node, int argument) {
        if (handler != null) {
            return handler.miss(node);
        }
        Snapshot snapshot = Objects.requireNonNull(node.snapshot);
        List<Node> values = new ArrayList<>();
        snapshot.collect(values);
        List<Node> virtuals = new ArrayList<>(0);
        int firstField = values.size();
        for (int i = 0; i < firstField; i++) {
            Node value = values.get(i);
            if (value.isVirtual && !virtuals.contains(value)) {
                virtuals.add(value);
                value.collectUses(values);
            }
        }
        int firstOwned = values.size();
        values.addAll(Arrays.asList(node.owned));
        Site site = newSite(reason, frameOf(snapshot), values, argument);
        site.firstField = firstField;
        for (int i = 0; i < firstField && !virtuals.isEmpty(); i++) {
            if (values.get(i).isVirtual) {
                site.places[i] = Site.Place.VIRTUAL;
                site.details[i] = virtuals.indexOf(values.get(i));
            }
        }
        site.virtuals = virtuals.isEmpty() ? List.of() : new ArrayList<>();
        for (Node virtual : virtuals) {
            site.virtuals.add(Objects.requireNonNull(virtual.template));
        }
        site.firstOwned = firstOwned;
        site.origin = node.origin;
        site.blame = node.blame;
        site.cause = node.op;
        site.causeDetail = node.immediate;
        return site;
    }

    /** A site for a service that cannot fail. */
    Site service(Site.Reason reason, int argument) {
        return newSite(reason, null, List.of(), argument);
    }

    private Site newSite(Site.Reason reason, Site.@Nullable Frame frame, List<Node> values, int argument) {
        Site site = new Site(reason, frame, values.size() + (argument == NONE ? 0 : 1));
        site.endOwned = values.size();
        for (int i = 0; i < values.size(); i++) {
            Node value = values.get(i);
            site.places[i] = value.isConstant() ? Site.Place.CONSTANT : Site.Place.REGISTER;
            site.details[i] = value.isConstant() ? value.immediate : result(value);
            site.integers.set(i, value.rep == Rep.INT);
            site.bools.set(i, value.rep == Rep.INT && value.isBool());
        }
        if (argument != NONE) {
            site.places[values.size()] = Site.Place.REGISTER;
            site.details[values.size()] = argument;
        }
        return site;
    }

    private Site.Frame frameOf(Snapshot snapshot) {
        Site.Frame frame = frames.get(snapshot);
        if (frame == null) {
            frame = new Site.Frame(
                    snapshot.parent == null ? null : frameOf(snapshot.parent),
                    snapshot.chunk,
                    snapshot.pc,
                    snapshot.registers);
            frames.put(snapshot, frame);
        }
        return frame;
    }
}
