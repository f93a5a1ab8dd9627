package org.eigenscript.vm.interpreter;

import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.ChunkObjects;
import org.eigenscript.heap.Functions;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Scopes;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.OutOfMemory;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.errors.Exit;
import org.eigenscript.vm.errors.Interruption;
import org.eigenscript.vm.errors.Raised;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.library.BuiltinLibrary;
import org.eigenscript.vm.ops.Indexing;
import org.eigenscript.vm.ops.Truth;
import org.eigenscript.vm.runtime.Calls;
import org.eigenscript.vm.runtime.Evaluator;
import org.eigenscript.vm.runtime.NativeTier;
import org.eigenscript.vm.runtime.Sampler;
import org.eigenscript.vm.runtime.SandboxLimits;
import org.eigenscript.vm.runtime.SystemFrames;
import org.eigenscript.vm.runtime.Unwinder;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/**
 * Runs one thread's interpreted frames in Java: the control flow here, and all else in {@link SlowPaths}. Script calls use no Java
 * stack: a call pushes a frame and the loop carries on.
 *
 * <p>Where there is a native tier, Java runs an instruction only the first time, and whenever its handler in machine code does not
 * cover the case. Those are just the runs that add to its feedback.
 */
public final class Interpreter implements Evaluator {
    /** In place of a pc: another frame may be on top now, so start from whatever it says. */
    private static final int SWITCH_FRAME = -1;

    private static final int CALL_ARGUMENTS = 5;

    private final VmThread thread;
    private final Heap heap;

    private final BuiltinLibrary builtins;
    private final @Nullable NativeTier tier;

    // The running frame. A nested run overwrites these, so they are reloaded after anything that can run script code.
    private long frame;
    private Chunk chunk;
    private int[] code;
    private int[] seen;

    private long executed;

    /** Machine code has stopped at the next instruction, so that one is Java's. */
    private boolean isHandedOver;

    public Interpreter(VmThread thread) {
        this.thread = thread;
        heap = thread.heap();
        Memory.putLong(heap.context() + Context.DISPATCHES, 0);

        builtins = thread.vm().builtins;
        tier = thread.vm().tier();

        chunk = thread.vm().systemFrames.boundaryChunk;
        code = chunk.code;
        seen = chunk.feedback.seen;
    }

    @Override
    public long executed() {
        return executed + Memory.getLong(heap.context() + Context.DISPATCHES);
    }

    @Override
    public long run(long function, long[] arguments) {
        SystemFrames systemFrames = thread.vm().systemFrames;
        long top = thread.stack().top;
        int inlinedFrames = !thread.stack().isEmpty() && CallFrame.isNative(top)
                ? thread.vm().requireTier().inlinedFrames(top)
                : 0;
        Calls.pushFrame(thread, systemFrames.boundary, systemFrames.boundaryChunk, thread.window(), 0, inlinedFrames);
        for (boolean started = false; ; started = true) {
            try {
                if (!started) {
                    enter(Calls.push(thread, function, thread.window(arguments), arguments.length, 0));
                }
                return dispatch();
            } catch (Interruption.Ending e) {
                Unwinder.abandonToBoundary(thread);
                throw e.reason();
            } catch (ScriptError e) {
                Raised error = raised(e);
                if (!Unwinder.unwind(thread, error)) {
                    Unwinder.abandonToBoundary(thread);
                    throw error;
                }
            } catch (Exit e) {
                if (!e.runsFinally() || !Unwinder.unwindToFinally(thread, Raised.ending(e))) {
                    Unwinder.exitToBoundary(thread, e);
                    throw e;
                }
            }
        }
    }

    private Raised raised(ScriptError error) {
        if (error instanceof OutOfMemory) {
            thread.vm().reportHeapOnce(thread);
        }
        SandboxLimits sandboxLimits = thread.vm().sandboxLimits;
        return Raised.of(sandboxLimits == null ? error : sandboxLimits.review(error));
    }

    /** Every way out of such a block raises the ending again, so the dispatch never returns. */
    @Override
    public void runFinallyBlocks() {
        Raised ending = Raised.ending(null);
        Exit exit = null;
        for (boolean goesOn = Unwinder.unwindToFinally(thread, ending); goesOn; ) {
            try {
                dispatch();
            } catch (Interruption.Ending e) {
                throw e.reason();
            } catch (ScriptError e) {
                Raised error = raised(e);
                goesOn = error.isFinal() ? Unwinder.unwindToFinally(thread, ending) : unwindInCleanup(error);
            } catch (Exit e) {
                exit = e;
                goesOn = e.runsFinally() && Unwinder.unwindToFinally(thread, Raised.ending(e));
            }
        }
        if (exit != null) {
            throw exit;
        }
    }

    /** Only a stop that passes every handler gets out of the block, and as far as the task's first frame. It stops the killer too. */
    private boolean unwindInCleanup(Raised error) {
        if (!Unwinder.unwind(thread, error) || thread.chunkOf(thread.stack().top).source == null) {
            throw error;
        }
        return true;
    }

    private long dispatch() {
        Sampler.Probe probe = Sampler.probeFor(thread);
        int pc = SWITCH_FRAME;
        while (true) {
            if (pc == SWITCH_FRAME) {
                pc = loadFrame(thread.chunkOf(thread.stack().top));
            }
            if (probe != null) {
                probe.step(chunk, pc, isHandedOver);
            }
            if (!isHandedOver && (seen[pc] & Feedback.RAN) != 0 && tier != null && tier.interpret(thread, chunk, pc)) {
                isHandedOver = true;
                pc = SWITCH_FRAME;
                continue;
            }
            isHandedOver = false;
            executed++;
            Op op = Op.at(code, pc);
            if (op == Op.HALT) {
                return leave(pc);
            }
            seen[pc] |= Feedback.RAN;
            pc = step(op, pc);
        }
    }

    /** Runs an instruction, and returns the next pc. */
    private int step(Op op, int pc) {
        return switch (op) {
            case MOVE -> {
                setResult(pc, take(code[pc + 2]));
                yield pc + op.length(code, pc);
            }
            case JUMP -> code[pc + 1];
            case JUMP_IF, JUMP_UNLESS -> branch(op, pc, Truth.of(noted(pc + 1)) == (op == Op.JUMP_IF));
            case JUMP_IF_SAME, JUMP_UNLESS_SAME ->
                branch(op, pc, (noted(pc + 1) == noted(pc + 2)) == (op == Op.JUMP_IF_SAME));
            case LOOP -> loop(pc);
            case NEXT -> next(pc);
            case ENCLOSING -> finish(op, pc, heap.retain(Scopes.ancestor(CallFrame.function(frame), 1)));
            case CALL -> call(pc);
            case RETURN -> deliver(leave(pc));
            case APPLY -> apply(pc);
            case ADD -> add(pc);
            default -> slow(op, pc);
        };
    }

    private int branch(Op op, int pc, boolean jumps) {
        seen[pc] |= jumps ? Feedback.JUMPED : Feedback.FELL_THROUGH;
        int next = finish(op, pc, Value.NULL);
        return jumps ? code[next - 1] : next;
    }

    /** Advances a {@code for}. */
    private int next(int pc) {
        long source = noted(pc + 2);
        long counter = frame + code[pc + 3];
        double index = Memory.getDouble(counter);
        double limit = Value.number(noted(pc + 4));
        double step = Value.isNumber(source) ? Value.number(source) : 1;
        seen[pc] |= Feedback.width(Value.of(index))
                | Feedback.width(Value.of(limit))
                | (step == 1 ? 0 : Feedback.IRREGULAR);
        // A list may have shrunk.
        if (!(step > 0 ? index < limit : index > limit) || (Value.isList(source) && index >= Lists.size(source))) {
            return code[pc + 5];
        }
        long item = Value.isNumber(source) ? Value.of(index) : Indexing.get(heap, source, Value.of(index));
        Memory.putDouble(counter, index + step);
        return finish(Op.NEXT, pc, item);
    }

    private int loadFrame(Chunk running) {
        frame = thread.stack().top;
        if (running != chunk) {
            chunk = running;
            code = running.code;
            seen = running.feedback.seen;
        }
        return CallFrame.pc(frame);
    }

    /** Borrowed. */
    private long value(int operand) {
        return Operand.isConstant(operand)
                ? chunk.constants[Operand.constantIndex(operand)]
                : Memory.getLong(frame + Operand.offset(operand));
    }

    /** The same, noting its type at the operand's place. */
    private long noted(int place) {
        long value = value(code[place]);
        if (tier != null) {
            seen[place] |= Types.of(value);
        }
        return value;
    }

    /** Owned: a consumed register hands over its reference. */
    private long take(int operand) {
        long value = value(operand);
        if (!Operand.isConsumed(operand)) {
            return heap.retain(value);
        }
        Memory.putLong(frame + Operand.offset(operand), Value.NULL);
        return value;
    }

    /** The result is owned. */
    private void setResult(int pc, long result) {
        heap.replace(frame + code[pc + 1], result);
    }

    private int add(int pc) {
        int operand = code[pc + 2];
        long left = value(operand);
        long right = value(code[pc + 3]);
        if (!Value.isString(left)
                || !Value.isString(right)
                || !(Operand.isConsumed(operand) || operand == code[pc + 1])) {
            return slow(Op.ADD, pc);
        }
        CallFrame.setPc(frame, pc);
        return finish(Op.ADD, pc, SlowPaths.append(thread, noted(pc + 2), noted(pc + 3)));
    }

    private int loop(int pc) {
        poll(pc);
        if (tier != null && !ChunkObjects.spendHeat(chunk.value)) {
            CallFrame.setPc(frame, pc);
            if (tier.enterLoop(thread, chunk)) {
                isHandedOver = true;
                return SWITCH_FRAME;
            }
            frame = thread.stack().top;
        }
        return pc + 2;
    }

    private void poll(int pc) {
        if (heap.isSafepointRequested()) {
            CallFrame.setPc(frame, pc);
            thread.safepoint();
        }
    }

    private int call(int pc) {
        poll(pc);
        CallFrame.setPc(frame, pc);
        long callee = noted(pc + 2);
        int count = code[pc + 4];
        long window = frame + CallFrame.stride(chunk);
        for (int i = 0; i < count; i++) {
            long argument = noted(pc + CALL_ARGUMENTS + i);
            Memory.putLong(CallFrame.register(window, i), argument);
        }
        if (Value.isFunction(callee)) {
            if (tier != null) {
                chunk.noteTarget(heap, pc, code[pc + 3], Functions.chunk(callee), Functions.chunk(callee));
                chunk.feedback.calls[code[pc + 3]]++;
            }
            Chunk entered = Calls.push(thread, callee, window, count, 0);
            if (entered.arity != count) {
                seen[pc] |= Feedback.IRREGULAR;
            }
            return enter(entered) ? SWITCH_FRAME : loadFrame(entered);
        }
        if (tier != null && Value.isBuiltin(callee)) {
            chunk.noteTarget(heap, pc, code[pc + 3], callee, callee);
        }
        long result = Calls.callBuiltin(thread, callee, window, count);
        if (builtins.callsBack(Value.builtinId(callee))) {
            return deliver(result);
        }
        if (tier != null) {
            seen[pc] |= Value.isDouble(result) ? Feedback.width(result) : 0;
        }
        return finish(Op.CALL, pc, result);
    }

    private int apply(int pc) {
        CallFrame.setPc(frame, pc);
        long callee = value(code[pc + 2]);
        long[] arguments = Lists.toArray(value(code[pc + 3]));
        long window = thread.window(arguments);
        if (!Value.isFunction(callee)) {
            return deliver(Calls.callBuiltin(thread, callee, window, arguments.length));
        }
        enter(Calls.push(thread, callee, window, arguments.length, 0));
        return SWITCH_FRAME;
    }

    /** Offers a frame that has just been pushed to the native tier if it is hot, and returns whether that ran it. */
    private boolean enter(Chunk callee) {
        isHandedOver = tier != null && ChunkObjects.countCall(callee.value) && tier.enterFunction(thread, callee);
        return isHandedOver;
    }

    private long leave(int pc) {
        long result = take(code[pc + 1]);
        CallFrame.release(heap, thread.stack(), chunk);
        return result;
    }

    /** Hands an owned result to whichever frame is now on top. */
    private int deliver(long result) {
        if (CallFrame.isNative(thread.stack().top)) {
            thread.vm().requireTier().resume(thread, result);
            isHandedOver = true;
            return SWITCH_FRAME;
        }
        int pc = loadFrame(thread.chunkOf(thread.stack().top));
        return finish(Op.at(code, pc), pc, result);
    }

    @Override
    public void complete(long result) {
        int next = deliver(result);
        CallFrame.setPc(frame, next);
    }

    /** Ends an instruction: drops the operands that it consumes and stores its owned result. */
    private int finish(Op op, int pc, long result) {
        int length = op.length(code, pc);
        for (int operand = 1; operand < length; operand++) {
            int word = code[pc + operand];
            if (Operand.isConsumed(word) && op.isValue(operand)) {
                heap.replace(frame + Operand.offset(word), Value.NULL);
            }
        }
        if (op.hasResult()) {
            if (tier != null) {
                seen[pc + 1] |= Types.of(result);
            }
            setResult(pc, result);
        }
        return pc + length;
    }

    private int slow(Op op, int pc) {
        CallFrame.setPc(frame, pc);
        long window = frame + CallFrame.stride(chunk);
        int count = 0;
        for (int operand = 1, length = op.length(code, pc); operand < length; operand++) {
            if (op.isValue(operand)) {
                Memory.putLong(CallFrame.register(window, count++), noted(pc + operand));
            }
        }
        boolean notesWidths = tier != null && op.isArithmetic();
        if (notesWidths) {
            seen[pc] |= Recorder.ofOperands(window, count);
        }
        if (tier != null) {
            Recorder.before(op, code, seen, pc, window);
        }
        long result = SlowPaths.run(thread, chunk, pc, window);
        if (notesWidths) {
            seen[pc] |= Recorder.ofResult(result);
        }
        return op.effect() == Op.Effect.ANY ? deliver(result) : finish(op, pc, result);
    }
}
