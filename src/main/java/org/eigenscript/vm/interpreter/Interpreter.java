package org.eigenscript.vm.interpreter;

import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Functions;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Scopes;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.OutOfMemory;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.errors.Exit;
import org.eigenscript.vm.errors.Interruption;
import org.eigenscript.vm.errors.Raised;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.library.BuiltinLibrary;
import org.eigenscript.vm.ops.Fields;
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
 * Runs one thread's interpreted frames. Script calls use no Java stack: a call pushes a frame and the loop carries on.
 * Calls, returns and stores of objects are here. {@link InnerLoop} has the other common cases, and {@link SlowPaths} all else.
 */
public final class Interpreter implements Evaluator {
    /** In place of a pc: another frame may be on top now, so start from whatever it says. */
    private static final int SWITCH_FRAME = -1;

    private static final int CALL_ARGUMENTS = 5;

    private final VmThread thread;
    private final Heap heap;
    private final InnerLoop inner;
    private final BuiltinLibrary builtins;
    private final @Nullable NativeTier tier;

    // The running frame. A nested run overwrites these, so they are reloaded after anything that can run script code.
    private long frame;
    private Chunk chunk;
    private int[] code;
    private int[] seen;

    private long executed;

    public Interpreter(VmThread thread) {
        this.thread = thread;
        heap = thread.heap();

        builtins = thread.vm().builtins;
        tier = thread.vm().tier();
        inner = new InnerLoop(heap, tier != null);
        chunk = thread.vm().systemFrames.boundaryChunk;
        code = chunk.code;
        seen = chunk.feedback.seen;
    }

    @Override
    public long executed() {
        return executed + inner.executed();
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
                if (e instanceof OutOfMemory) {
                    thread.vm().reportHeapOnce(thread);
                }
                SandboxLimits sandboxLimits = thread.vm().sandboxLimits;
                Raised error = Raised.of(sandboxLimits == null ? e : sandboxLimits.review(e));
                if (!Unwinder.unwind(thread, error)) {
                    throw error;
                }
            } catch (Exit e) {
                Unwinder.abandonToBoundary(thread);
                throw e;
            }
        }
    }

    private long dispatch() {
        Sampler.Probe probe = Sampler.probeFor(thread);
        int pc = SWITCH_FRAME;
        while (true) {
            if (pc == SWITCH_FRAME) {
                pc = loadFrame(thread.chunkOf(thread.stack().top));
            }
            if (probe != null) {
                probe.step(chunk, pc);
            }
            pc = inner.run(chunk, frame, pc, probe == null ? InnerLoop.STRETCH : 1);
            if (pc < 0) {
                pc = ~pc;
            } else if (Op.at(code, pc) == Op.HALT) {
                executed++;
                return leave(pc);
            } else {
                pc = step(pc);
            }
        }
    }

    /** Runs an instruction that the inner loop has stopped at, and returns the next pc. */
    private int step(int pc) {
        executed++;
        Op op = Op.at(code, pc);
        return switch (op) {
            case CALL -> call(pc);
            case RETURN -> deliver(leave(pc));
            case APPLY -> apply(pc);
            case LOOP -> loop(pc);
            case ADD -> add(pc);
            case ASSIGN_CELL -> assignCell(pc);
            case GET_INDEX -> slowIndexing(op, pc, pc + 2);
            case MODULO -> modulo(pc);
            case SET_INDEX -> setIndex(pc);
            case SET_FIELD -> setField(pc);
            case SET_CELL -> slowStore(op, pc, Cells.value(value(code[pc + 1])));
            case SET_SLOT -> slowStore(op, pc, Scopes.get(value(code[pc + 1]), code[pc + 3]));
            default -> slow(op, pc);
        };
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
        return InnerLoop.value(frame, chunk.constants, operand);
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

    private void consume(int operand) {
        if (Operand.isConsumed(operand)) {
            heap.replace(frame + Operand.offset(operand), Value.NULL);
        }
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
        if (--chunk.heat < 0) {
            CallFrame.setPc(frame, pc);
            if (tier == null) {
                chunk.heat = Integer.MAX_VALUE;
            } else if (tier.enterLoop(thread, chunk)) {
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
        long result = Calls.callBuiltin(thread, callee, window, count);
        if (builtins.callsBack(Value.builtinId(callee))) {
            return deliver(result);
        }
        if (tier != null) {
            chunk.noteTarget(heap, pc, code[pc + 3], callee, callee);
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

    /** Offers a frame that has just been pushed to the native tier if it is hot, and returns whether it did. */
    private boolean enter(Chunk callee) {
        callee.feedback.entries++;
        if (tier == null || --callee.heat >= 0) {
            return false;
        }
        tier.enterFunction(thread, callee);
        return true;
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
        long next = window;
        int width = 0;
        boolean onlyNumbers = true;
 boolean allStandForNumbers = true;
        for (int operand = 1, length = op.length(code, pc); operand < length; operand++) {
            if (op.isValue(operand)) {
                long value = noted(pc + operand);
                Memory.putLong(next, value);
                next += Long.BYTES;
                onlyNumbers &= Value.isDouble(value);
 allStandForNumbers &= Value.isNumber(value);
 width |= tier != null && Value.isDouble(value) ? Feedback.width(value) : 0;
            }
        }
        seen[pc] |= onlyNumbers ? width : width & ~Feedback.NUMBERS;
        long result = SlowPaths.run(thread, chunk, pc, window);
        if (op.hasResult() && Value.isDouble(result) && tier != null && op.effect() == Op.Effect.NONE && allStandForNumbers) {
            seen[pc] |= Feedback.width(result) & (onlyNumbers ? -1 : ~Feedback.NUMBERS);
        }
        return op.effect() == Op.Effect.ANY ? deliver(result) : finish(op, pc, result);
    }

    private int slowStore(Op op, int pc, long replaced) {
        noteReplaced(pc, replaced);
        return slow(op, pc);
    }

    private void noteReplaced(int pc, long replaced) {
        if (Value.isHeap(replaced)) {
            seen[pc] |= Feedback.REPLACED_OBJECT;
        }
    }

    private int assignCell(int pc) {
        long cell = Cells.resolve(value(code[pc + 1]));
        if (!Cells.isMutable(cell) || !Operand.isConstant(code[pc + 1])) {
            return slowStore(Op.ASSIGN_CELL, pc, Cells.value(cell));
        }
        noteReplaced(pc, Cells.value(cell));
        Cells.set(heap, cell, take(code[pc + 3]));
        return pc + 4;
    }

    private int slowIndexing(Op op, int pc, int first) {
        long target = value(code[first]);
        long index = value(code[first + 1]);
        if (tier != null && Value.isDict(target) && Value.isString(index)) {
            long found = Dicts.find(target, index);
            seen[pc] |= found == Value.UNBOUND ? Feedback.IRREGULAR : 0;
            noteReplaced(pc, found);
        } else {
            seen[pc] |= Feedback.REPLACED_OBJECT | (Value.number(index) < 0 ? Feedback.IRREGULAR : 0);
        }
        return slow(op, pc);
    }

    private int modulo(int pc) {
        if (value(code[pc + 2]) < 0) {
            seen[pc] |= Feedback.IRREGULAR;
        }
        return slow(Op.MODULO, pc);
    }

    private int setIndex(int pc) {
        long target = noted(pc + 1);
        long index = noted(pc + 2);
        long stored = noted(pc + 3);
        long place = InnerLoop.itemPlace(target, index);
        if (place != 0 && Value.isList(target)) {
            noteReplaced(pc, Memory.getLong(place));
            Lists.set(heap, target, (int) Value.number(index), take(code[pc + 3]));
        } else if (place != 0 && Value.isNumber(stored)) {
            Memory.putDouble(place, Value.number(stored));
        } else {
            return slowIndexing(Op.SET_INDEX, pc, pc + 1);
        }
        consume(code[pc + 1]);
        return pc + 4;
    }

    private int setField(int pc) {
        long target = value(code[pc + 1]);
        int position = Value.isDict(target)
                ? Fields.cachedPosition(chunk.feedback.targets, code[pc + Fields.SITE], target)
                : Feedback.ABSENT;
        if (position == Feedback.ABSENT) {
            return slow(Op.SET_FIELD, pc);
        }
        noteReplaced(pc, Dicts.valueAt(target, position));
        noted(pc + 3);
        Dicts.setAt(heap, target, position, take(code[pc + 3]));
        consume(code[pc + 1]);
        return pc + 6;
    }
}
