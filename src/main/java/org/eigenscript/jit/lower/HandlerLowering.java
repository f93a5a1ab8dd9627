package org.eigenscript.jit.lower;

import java.util.List;
import java.util.Objects;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.ChunkObjects;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Functions;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.heap.alloc.SizeClasses;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Block;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.HandlerShape;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.ImageLayout;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.NativeContext;
import org.eigenscript.jit.lir.Site;
import org.eigenscript.jit.lir.Stub;
import org.eigenscript.vm.library.Builtin;

/** What is particular to a handler of the interpreter: how it reads its operands, leaves a case to Java, calls and dispatches. */
final class HandlerLowering {
    private static final int NONE = Emitter.NONE;

    private final Lowering lowering;
    private final Emitter out;
    private final List<HandlerShape.Mode> modes;
    private final int position;
    private final int[] code;
    private final Op op;
    private final boolean callsOut;
    private final boolean notesShapes;

    HandlerLowering(Lowering lowering, HandlerShape shape, int position) {
        this.lowering = lowering;
        this.position = position;
        out = lowering.out;
        out.spillBase = out.registers.context();
        modes = shape.modes();
        code = lowering.graph.root.code;
        op = Op.at(code, 0);
        callsOut = op == Op.CALL && shape.intrinsic() == Builtin.Intrinsic.NONE;
        notesShapes = (op == Op.GET_FIELD || op == Op.SET_FIELD)
                && shape.cache() == HandlerShape.Cache.NONE
                && !lowering.graph.assumptions.threaded();
    }

    void begin() {
        if (lowering.graph.assumptions.threaded()) {
            // Another thread may have just written the instruction.
            out.emit(LowOp.ORDER_LOADS);
        }
        if (notesShapes) {
            requireKnownShape();
        }
        for (Block block : lowering.graph.blocks) {
            for (Node node : block.nodes) {
                if (node.template != null) {
                    int list = Context.freeList(SizeClasses.of(node.template.bytes()));
                    missIf(out.load(out.newRegister(), out.inContext(list)), Condition.EQUAL, NONE, 0);
                }
            }
        }
    }

    /** A field's handler that has no cache could serve any dict, but Java is to note each new shape. */
    private void requireKnownShape() {
        int dict = read(out.newRegister(), op == Op.GET_FIELD ? 2 : 1);
        missIf(out.tag(out.newRegister(), dict), Condition.NOT_EQUAL, NONE, Value.DICT_TAG);
        int shape = out.load(out.newRegister(), Emitter.at(out.address(out.newRegister(), dict), Dicts.SHAPE));
        int hash = out.immediate(LowOp.MULTIPLY, out.newRegister(), shape, ImageLayout.SHAPE_MULTIPLIER);
        requireKnown(out.immediate(LowOp.SHIFT_RIGHT_UNSIGNED, out.newRegister(), hash, ImageLayout.SHAPE_SHIFT));
    }

    /** Tests a bit of the site's mask. */
    private void requireKnown(int bit) {
        int known =
                out.binary(LowOp.SHIFT_RIGHT_UNSIGNED, out.newRegister(), read(out.newRegister(), op.find('S')), bit);
        missIf(out.immediate(LowOp.AND, out.newRegister(), known, 1), Condition.EQUAL, NONE, 0);
    }

    /** The site of a node that can leave. Java finds the frame as it was, so the handler must own nothing but what that holds. */
    Site miss(Node node) {
        boolean isClean = Objects.requireNonNull(node.snapshot).pc == 0;
        for (Node owned : node.owned) {
            isClean &= owned.op == NodeKind.INCOMING;
        }
        if (!isClean) {
            throw new IllegalStateException(node + " leaves a handler of " + op + " after an effect");
        }
        return miss();
    }

    private static Site miss() {
        return new Site(Site.Reason.GUARD, null, 0);
    }

    private void missIf(int a, Condition condition, int b, long immediate) {
        out.branch(condition, a, b, immediate, NONE).site = miss();
    }

    /** Returns false for a node that is lowered as it is in optimised code. */
    boolean lower(Node node) {
        switch (node.op) {
            case PARAMETER, INCOMING -> read(lowering.result(node), (int) node.immediate);
            case RUNTIME, APPEND -> tryShortcut(node);
            case RETURN -> {
                emptyConsumed();
                FrameCode.leaveInterpreted(lowering, lowering.use(node.input(0)));
            }
            case DISPATCH -> dispatch(node);
            default -> {
                return false;
            }
        }
        return true;
    }

    private Emitter.Address word(int word, int offset) {
        return Emitter.at(position, ImageLayout.offset(word) + offset);
    }

    private int half(int word, int offset) {
        return out.load(out.newRegister(), Integer.BYTES, word(word, offset));
    }

    private Emitter.Address register(int word) {
        return new Emitter.Address(out.registers.frame(), half(word, 0), 0);
    }

    private int read(int d, int word) {
        if (word < 0) {
            return out.load(d, out.inFrame(word));
        }
        if (word == HandlerShape.SHORT_STRINGS) {
            return out.load(d, out.inContext(NativeContext.SHORT_STRINGS));
        }
        if (modes.get(word) != HandlerShape.Mode.ANY) {
            return out.load(d, modes.get(word) == HandlerShape.Mode.CONSTANT ? word(word, 0) : register(word));
        }
        int done = out.newLabel();
        out.begin();
        out.load(d, word(word, 0));
        int masks = half(op.find('*'), 0);
        out.jumpIfImmediate(
                out.immediate(LowOp.AND, masks, masks, 1L << variadicIndex(word)), Condition.NOT_EQUAL, 0, done);
        out.load(d, new Emitter.Address(out.registers.frame(), d, 0));
        out.label(done);
        out.end();
        return d;
    }

    private int variadicIndex(int word) {
        return word - op.find('*') - 1;
    }

    private void tryShortcut(Node node) {
        Site miss = miss(node);
        if (node.shortcut == null) {
            out.emit(LowOp.JUMP).site = miss;
        } else {
            for (int i = 0; i < node.inputCount(); i++) {
                lowering.store(Long.BYTES, out.inContext(NativeContext.WINDOW + Operand.register(i)), node.input(i));
            }
            int window = out.registers.shortcutWindow();
            out.begin();
            out.compute(LowOp.ADD, window, out.registers.context(), NONE, NativeContext.WINDOW).isCall = true;
            out.constant(out.registers.shortcutParameter(), node.immediate);
            out.access(LowOp.CALL_HELPER, Long.BYTES, out.inContext(NativeContext.shortcut(node.shortcut)));
            out.jumpIfImmediate(window, Condition.EQUAL, Value.UNBOUND, NONE).site = miss;
            out.end();
        }
        lowering.takeResult(node);
    }

    private void dispatch(Node node) {
        if (op == Op.JUMP) {
            jump();
        } else if (op == Op.LOOP) {
            passLoopHead();
        } else if (callsOut) {
            call();
        } else {
            emptyConsumed();
            releaseVariadic();
            if (node.inputCount() > 1) {
                lowering.store(Long.BYTES, register(op.find('U')), node.input(1));
            }
            if (node.inputCount() > 0) {
                setResult(lowering.use(node.input(0)));
            }
            leave(node.immediate != 0);
        }
    }

    /** The graph has dealt with their references. */
    private void emptyConsumed() {
        for (int word = 1; word < modes.size(); word++) {
            if (modes.get(word) == HandlerShape.Mode.CONSUMED) {
                out.storeImmediate(Long.BYTES, register(word), Value.NULL);
            }
        }
    }

    private void releaseVariadic() {
        for (int word = 1; word < modes.size(); word++) {
            if (modes.get(word) == HandlerShape.Mode.ANY) {
                releaseIfConsumed(word, variadicIndex(word));
            }
        }
    }

    private void releaseIfConsumed(int word, int bit) {
        int done = out.newLabel();
        out.begin();
        int masks = half(op.find('*'), 0);
        out.immediate(LowOp.AND, masks, masks, 1 << (ImageLayout.CONSUMED_SHIFT + bit));
        out.jumpIfImmediate(masks, Condition.EQUAL, 0, done);
        Emitter.Address register = register(word);
        int value = out.load(masks, register);
        out.jumpIfImmediate(value, Condition.BELOW, Value.FIRST_HEAP, done);
        out.storeImmediate(Long.BYTES, register, Value.NULL);
        lowering.heap.release(value, Types.HEAP);
        out.label(done);
        out.end();
    }

    private void setResult(int result) {
        Emitter.Address register = register(1);
        int old = out.load(out.newRegister(), register);
        out.store(register, result);
        // Most results go to a temporary, which is empty.
        lowering.heap.release(old, Types.ANY, /* isRare= */ true);
    }

    /** A conditional jump is the last word of the handler's instructions. */
    private void leave(boolean jumps) {
        int last = code.length - 1;
        int start = op.length(code, 0) == code.length ? 0 : op.length(code, 0);
        Op ending = Op.at(code, start);
        if (ending.find('J') != 0 && ending != Op.NEXT) {
            out.storeImmediate(1, word(last, jumps ? ImageLayout.JUMPED : ImageLayout.FELL_THROUGH), 1);
        }
        if (jumps) {
            out.binary(LowOp.ADD, position, position, half(last, 0));
        }
        goOn(jumps ? start : code.length);
    }

    private void goOn(int words) {
        if (words != 0) {
            out.immediate(LowOp.ADD, position, position, ImageLayout.offset(words));
        }
        out.access(LowOp.JUMP_INDIRECT, Long.BYTES, word(0, 0));
    }

    /** A jump back takes in the head of its loop. */
    private void jump() {
        out.binary(LowOp.ADD, position, position, half(1, 0));
        if (code[1] == 0) {
            passLoopHead();
        } else {
            goOn(0);
        }
    }

    private void passLoopHead() {
        missIf(out.load(out.newRegister(), out.inContext(Context.STACK_LIMIT)), Condition.EQUAL, NONE, 0);
        int chunk = out.load(out.newRegister(), word(1, 0));
        out.begin();
        FrameCode.spendHeat(out, chunk, out.newRegister(), NONE).site = miss();
        out.end();
        goOn(2);
    }

    private void call() {
        int countWord = op.find('*');
        int count = op.variadicCount(code, 0);
        int function = read(out.newRegister(), 2);
        boolean isBuiltin = lowering.graph.root.feedback.seen[2] == Types.BUILTIN;
        int target = isBuiltin ? requireBuiltin(function) : requireFunction(function, count);
        int stride = half(2, ImageLayout.HIGH_HALF);
        int next = out.binary(LowOp.ADD, out.newRegister(), out.registers.frame(), stride);
        for (int i = 0; i < count; i++) {
            out.store(Emitter.at(next, Operand.register(i)), read(out.newRegister(), countWord + 1 + i));
        }
        if (isBuiltin) {
            FrameCode.passCount(out, next, count);
        } else {
            out.access(LowOp.INCREMENT, Integer.BYTES, word(countWord, ImageLayout.HIGH_HALF));
        }
        FrameCode.initCallee(out, next, stride, function, position, half(1, ImageLayout.HIGH_HALF));
        FrameCode.callFromHandler(out, target, next, position);
        int result = out.unary(LowOp.MOVE, out.newRegister(), out.registers.result());
        if (!isBuiltin) {
            releaseIfConsumed(2, ImageLayout.CALLEE_BIT);
        }
        releaseVariadic();
        setResult(result);
        goOn(code.length);
    }

    private int requireBuiltin(int function) {
        missIf(function, Condition.NOT_EQUAL, read(out.newRegister(), op.find('S')), 0);
        return out.load(out.newRegister(), out.inContext(NativeContext.stub(Stub.BUILTIN)));
    }

    /** Returns the code to call. It checks for the callees that the site has met, so that Java notes any other. */
    private int requireFunction(int function, int count) {
        missIf(out.tag(out.newRegister(), function), Condition.NOT_EQUAL, NONE, Value.tagOf(Kind.FUNCTION));
        int callee = out.load(out.newRegister(), Emitter.at(out.address(out.newRegister(), function), Functions.CHUNK));
        int chunk = out.address(out.newRegister(), callee);
        if ((lowering.graph.root.feedback.seen[0] & Feedback.MANY_TARGETS) == 0) {
            missIf(callee, Condition.NOT_EQUAL, read(out.newRegister(), op.find('S')), 0);
        } else {
            int arity = out.load(out.newRegister(), Integer.BYTES, Emitter.at(chunk, ChunkObjects.ARITY));
            missIf(arity, Condition.NOT_EQUAL, NONE, count);
            requireKnown(out.load(out.newRegister(), Integer.BYTES, Emitter.at(chunk, ChunkObjects.PEER)));
        }
        return FrameCode.entryOf(out, chunk);
    }
}
