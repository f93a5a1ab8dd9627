package org.eigenscript.vm;

import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Functions;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Memory;
import org.eigenscript.heap.OutOfMemory;
import org.eigenscript.heap.Scopes;
import org.eigenscript.heap.ScriptError;
import org.eigenscript.heap.Value;
import org.jspecify.annotations.Nullable;

/**
 * Runs one thread's interpreted frames. Script calls use no Java stack: a call pushes a frame and the loop carries on.
 * The common cases of the common instructions are here, with the feedback that they leave; all else is in
 * {@link SlowPaths}.
 */
final class Interpreter {
    /** In place of a pc: another frame may be on top now, so start from whatever it says. */
    private static final int SWITCH_FRAME = -1;

    private static final int CALL_ARGUMENTS = 5;

    private final VmThread thread;
    private final Heap heap;
    private final MathFlags flags;
    private final Builtins builtins;
    private final @Nullable NativeTier tier;

    // The running frame. A nested run overwrites these, so they are reloaded after anything that can run script code.
    private long frame;
    private Chunk chunk;
    private int[] code;
    private long[] constants;
    private int[] seen;

    private long executed;

    Interpreter(VmThread thread) {
        this.thread = thread;
        heap = thread.heap();
        flags = thread.mathFlags();
        builtins = thread.vm().builtins;
        tier = thread.vm().tier();
        chunk = thread.vm().plumbing.boundaryChunk;
        code = chunk.code;
        constants = chunk.constants;
        seen = chunk.feedback.seen;
    }

    long executed() {
        return executed;
    }

    /** Calls a script function from Java, which holds the function and the arguments meanwhile. */
    long run(long function, long[] arguments) {
        Plumbing plumbing = thread.vm().plumbing;
        long top = thread.stack().top;
        int inlinedFrames = !thread.stack().isEmpty() && CallFrame.isNative(top)
                ? thread.vm().requireTier().inlinedFrames(top)
                : 0;
        Calls.pushFrame(thread, plumbing.boundary, plumbing.boundaryChunk, thread.window(), 0, inlinedFrames);
        for (boolean started = false; ; started = true) {
            try {
                if (!started) {
                    enter(Calls.push(thread, function, thread.window(arguments), arguments.length, 0));
                }
                return dispatch();
            } catch (ScriptError e) {
                if (e instanceof OutOfMemory) {
                    thread.vm().reportHeapOnce(thread);
                }
                Confinement confinement = thread.vm().confinement;
                Raised error = Raised.of(confinement == null ? e : confinement.review(e));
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
        int pc = SWITCH_FRAME;
        // In a local, so that HotSpot tests it once, outside the loop.
        Sampler.Probe probe = Sampler.probeFor(thread);
        while (true) {
            if (pc == SWITCH_FRAME) {
                pc = loadFrame();
            }
            if (probe != null) {
                probe.step(chunk, pc);
            }
            executed++;
            Op op = Op.at(code, pc);
            switch (op) {
                case MOVE -> pc = move(pc);
                case ADD -> pc = add(pc);
                case SUBTRACT, MULTIPLY, DIVIDE, MODULO, BIT_AND, BIT_OR, BIT_XOR, SHIFT_LEFT, SHIFT_RIGHT ->
                    pc = arithmetic(op, pc);
                case EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL -> pc = compare(op, pc);
                case JUMP -> pc = code[pc + 1];
                case JUMP_IF -> pc = branch(pc, 3, test(pc));
                case JUMP_UNLESS -> pc = branch(pc, 3, !test(pc));
                case JUMP_IF_SAME -> pc = branch(pc, 4, same(pc));
                case JUMP_UNLESS_SAME -> pc = branch(pc, 4, !same(pc));
                case LOOP -> pc = loop(pc);
                case NEXT -> pc = branch(pc, 6, !next(pc));
                case CALL -> pc = call(pc);
                case APPLY -> pc = apply(pc);
                case RETURN -> pc = deliver(leave(pc));
                case HALT -> {
                    return leave(pc);
                }
                case GET_CELL -> pc = getCell(pc);
                case ASSIGN_CELL -> pc = assignCell(pc);
                case ENCLOSING -> pc = load(pc, 2, Scopes.ancestor(CallFrame.function(frame), 1));
                case GET_INDEX -> pc = getIndex(pc);
                case SET_INDEX -> pc = setIndex(pc);
                case GET_FIELD -> pc = getField(pc);
                case SET_FIELD -> pc = setField(pc);
                case SET_CELL -> pc = slowStore(op, pc, Cells.value(value(code[pc + 1])));
                case SET_SLOT -> pc = slowStore(op, pc, Scopes.get(value(code[pc + 1]), code[pc + 3]));
                default -> pc = slow(op, pc);
            }
        }
    }

    private int loadFrame() {
        frame = thread.stack().top;
        Chunk running = thread.chunkOf(frame);
        if (running != chunk) {
            chunk = running;
            code = running.code;
            constants = running.constants;
            seen = running.feedback.seen;
        }
        return CallFrame.pc(frame);
    }

    /** Borrowed. */
    private long value(int operand) {
        return Operand.isConstant(operand)
                ? constants[Operand.constantIndex(operand)]
                : Memory.getLong(frame + Operand.offset(operand));
    }

    /** The same, noting its type at the operand's place. */
    private long noted(int place) {
        long value = value(code[place]);
        seen[place] |= Types.of(value);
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

    private int move(int pc) {
        setResult(pc, take(code[pc + 2]));
        return pc + 3;
    }

    private int add(int pc) {
        int operand = code[pc + 2];
        long left = value(operand);
        long right = value(code[pc + 3]);
        if (!Value.isString(left)
                || !Value.isString(right)
                || !(Operand.isConsumed(operand) || operand == code[pc + 1])) {
            return arithmetic(Op.ADD, pc);
        }
        CallFrame.setPc(frame, pc);
        return finish(Op.ADD, pc, SlowPaths.append(thread, noted(pc + 2), noted(pc + 3)));
    }

    private int arithmetic(Op op, int pc) {
        long left = value(code[pc + 2]);
        long right = value(code[pc + 3]);
        if (!Value.isNumber(left) || !Value.isNumber(right) || right << 1 == 0) {
            return slow(op, pc);
        }
        long result = Arithmetic.onNumbers(flags, op, Value.number(left), Value.number(right));
        seen[pc] |= Feedback.width(left) | Feedback.width(right) | Feedback.width(result);
        setResult(pc, result);
        return pc + 4;
    }

    private int compare(Op op, int pc) {
        long left = value(code[pc + 2]);
        long right = value(code[pc + 3]);
        if (!Value.isNumber(left) || !Value.isNumber(right)) {
            return slow(op, pc);
        }
        seen[pc] |= Feedback.width(left) | Feedback.width(right);
        setResult(pc, Value.of(Arithmetic.holds(op, Value.number(left), Value.number(right))));
        return pc + 4;
    }

    private boolean test(int pc) {
        boolean truthy = Value.isTruthy(noted(pc + 1));
        consume(code[pc + 1]);
        return truthy;
    }

    private boolean same(int pc) {
        boolean same = value(code[pc + 1]) == value(code[pc + 2]);
        consume(code[pc + 1]);
        return same;
    }

    private int branch(int pc, int length, boolean jumps) {
        seen[pc] |= jumps ? Feedback.JUMPED : Feedback.FELL_THROUGH;
        return jumps ? code[pc + length - 1] : pc + length;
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

    /** Returns whether there was another item. */
    private boolean next(int pc) {
        long source = noted(pc + 2);
        long counter = frame + code[pc + 3];
        double index = Memory.getDouble(counter);
        long limit = value(code[pc + 4]);
        double step = Value.isNumber(source) ? Value.number(source) : 1;
        seen[pc] |= Feedback.width(Value.of(index)) | Feedback.width(limit) | (step == 1 ? 0 : Feedback.IRREGULAR);
        if (step > 0 ? index >= Value.number(limit) : index <= Value.number(limit)) {
            return false;
        }
        long item = Value.of(index);
        if (Value.isList(source)) {
            if (index >= Lists.size(source)) {
                return false;
            }
            item = Lists.get(source, (int) index);
        } else if (Value.isBuffer(source)) {
            item = Value.of(Buffers.get(source, (int) index));
        }
        Memory.putDouble(counter, index + step);
        load(pc, 0, item);
        return true;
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
            chunk.noteTarget(heap, pc, code[pc + 3], Functions.chunk(callee), Functions.chunk(callee));
            enter(Calls.push(thread, callee, window, count, 0));
            return SWITCH_FRAME;
        }
        long result = Calls.callBuiltin(thread, callee, window, count);
        if (builtins.callsBack(Value.builtinId(callee))) {
            return deliver(result);
        }
        chunk.noteTarget(heap, pc, code[pc + 3], callee, callee);
 if (Value.isNumber(result)) { seen[pc] |= Feedback.width(result); }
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

    private void enter(Chunk callee) {
        if (--callee.heat < 0) {
            if (tier == null) {
                callee.heat = Integer.MAX_VALUE;
            } else {
                tier.enterFunction(thread, callee);
            }
        }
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
        int pc = loadFrame();
        return finish(Op.at(code, pc), pc, result);
    }

    void complete(long result) {
        int next = deliver(result);
        CallFrame.setPc(frame, next);
    }

    /** Ends an instruction: drops the operands that it consumes and stores its owned result. */
    private int finish(Op op, int pc, long result) {
        int length = op.length(code, pc);
        for (int operand = 1; operand < length; operand++) {
            if (op.isValue(operand)) {
                consume(code[pc + operand]);
            }
        }
        if (op.hasResult()) {
            seen[pc + 1] |= Types.of(result);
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
        for (int operand = 1, length = op.length(code, pc); operand < length; operand++) {
            if (op.isValue(operand)) {
                long value = noted(pc + operand);
                Memory.putLong(next, value);
                next += Long.BYTES;
                onlyNumbers &= Value.isNumber(value);
                width |= Value.isNumber(value) ? Feedback.width(value) : 0;
            }
        }
        seen[pc] |= onlyNumbers ? width : width & ~Feedback.NUMBERS;
        long result = SlowPaths.run(thread, chunk, pc, window);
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

    /** Stores a borrowed result. */
    private int load(int pc, int length, long result) {
        seen[pc + 1] |= Types.of(result);
        setResult(pc, heap.retain(result));
        return pc + length;
    }

    /** Stores a result that is borrowed from the first operand, which may then go. */
    private int loadFrom(int pc, int length, long result) {
        seen[pc + 1] |= Types.of(result);
        long owned = heap.retain(result);
        consume(code[pc + 2]);
        setResult(pc, owned);
        return pc + length;
    }

    private int getCell(int pc) {
        long found = Cells.value(Cells.resolve(value(code[pc + 2])));
        return found == Value.UNBOUND ? slow(Op.GET_CELL, pc) : loadFrom(pc, 3, found);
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

    /** The position that an index names in a list or a buffer, if it is plain and in range; otherwise -1. */
    private int position(int pc, long target, long index) {
        int position = (int) Value.number(index);
        int length = Value.isList(target) ? Lists.size(target) : Value.isBuffer(target) ? Buffers.length(target) : 0;
        if (position < 0) {
            seen[pc] |= Feedback.IRREGULAR;
        }
        return Value.of(position) == index && position < length ? position : -1;
    }

    private int getIndex(int pc) {
        long target = noted(pc + 2);
        int position = position(pc, target, noted(pc + 3));
        if (position < 0) {
            return slow(Op.GET_INDEX, pc);
        }
        return loadFrom(
                pc, 4, Value.isList(target) ? Lists.get(target, position) : Value.of(Buffers.get(target, position)));
    }

    private int setIndex(int pc) {
        long target = noted(pc + 1);
        int position = position(pc, target, noted(pc + 2));
        long stored = noted(pc + 3);
        if (position >= 0 && Value.isList(target)) {
            noteReplaced(pc, Lists.get(target, position));
            Lists.set(heap, target, position, take(code[pc + 3]));
        } else if (position >= 0 && Value.isNumber(stored)) {
            Buffers.set(target, position, Value.number(stored));
        } else {
            seen[pc] |= Feedback.REPLACED_OBJECT;
            return slow(Op.SET_INDEX, pc);
        }
        consume(code[pc + 1]);
        return pc + 4;
    }

    private int fieldPosition(int pc, long target) {
        return Value.isDict(target)
                ? Fields.cachedPosition(chunk.feedback.targets, code[pc + Fields.SITE], target)
                : Feedback.ABSENT;
    }

    private int getField(int pc) {
        long target = value(code[pc + 2]);
        int position = fieldPosition(pc, target);
        return position == Feedback.ABSENT ? slow(Op.GET_FIELD, pc) : loadFrom(pc, 6, Dicts.valueAt(target, position));
    }

    private int setField(int pc) {
        long target = value(code[pc + 1]);
        int position = fieldPosition(pc, target);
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
