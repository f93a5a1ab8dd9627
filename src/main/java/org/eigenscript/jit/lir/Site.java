package org.eigenscript.jit.lir;

import java.util.BitSet;
import java.util.List;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Origin;
import org.eigenscript.jit.ir.Template;
import org.jspecify.annotations.Nullable;

/** A place where machine code leaves for Java, or waits for a callee, with the whereabouts of the values that Java needs. */
public final class Site {
    /** Why the code is here. */
    public enum Reason {
        /** An assumption failed. The argument, if any, is a number that may have been too large. */
        GUARD,
        POLL,
        /** The profiler wants to know where the thread is. The frames name no registers. */
        SAMPLE,
        /** The list that is the argument is full. */
        RESERVE,
        /** The free list of size class {@link #detail} is empty. */
        REFILL,
        RETAIN,
        RELEASE,
        /** Java runs the instruction, on {@link #detail} values in the window. */
        RUNTIME,
        APPEND,
        CALL
    }

    /** One interpreted frame of those that the native frame stands for. */
    public static final class Frame {
        public final @Nullable Frame parent;
        public final Chunk chunk;
        public final int pc;
        public final int[] registers;

        public Frame(@Nullable Frame parent, Chunk chunk, int pc, int[] registers) {
            this.parent = parent;
            this.chunk = chunk;
            this.pc = pc;
            this.registers = registers;
        }
    }

    /** Where a value is: in a register, at an offset in the frame, in the site itself, or yet to be made. */
    public enum Place {
        REGISTER,
        FRAME,
        CONSTANT,
        VIRTUAL
    }

    public final Reason reason;

    /** The innermost frame; null where Java cannot fail and runs no script code. */
    public final @Nullable Frame frame;

    public @Nullable Origin origin;
    public int blame;
    public int detail;

    /** The operation of the node that the site belongs to, and its immediate. */
    public @Nullable NodeKind cause;

    public long causeDetail;

    /** The values run: the frames', as {@link Snapshot#collect} orders them; the fields of the virtual ones; the owned ones; then the argument. */
    public int firstField;

    public int firstOwned;

    public int endOwned;

    /** The objects that the code has not made, in the order of their fields. */
    public List<Template> virtuals = List.of();

    /** Set when the code is installed. */
    public long resumeAddress;

    public int stride;
    public int failures;

    public int resumeLabel = Instruction.NONE;
    public int resumeOffset;
    public final Place[] places;
    public final long[] details;
    public final BitSet integers = new BitSet();

/** Those of the integers that are bools. */
public final BitSet bools = new BitSet(0);

    public Site(Reason reason, @Nullable Frame frame, int values) {
        this.reason = reason;
        this.frame = frame;
        places = new Place[values];
        details = new long[values];
    }

    /** How many frames it stands for, beyond its own. */
    public int inlinedFrames() {
        int count = 0;
        for (Frame inner = frame; inner != null && inner.parent != null; inner = inner.parent) {
            count++;
        }
        return count;
    }

    /** Whether a value is an object that has yet to be made. It then reads as its place among those. */
    public boolean isVirtual(int index) {
        return places[index] == Place.VIRTUAL;
    }

    public boolean hasArgument() {
        return places.length > endOwned;
    }

    public int resumeOffset() {
        return resumeOffset;
    }

    /** Reads a value, borrowed, from a stopped frame and the registers that its thread saved. */
    public long value(int index, long nativeFrame, long context) {
        long bits = switch (places[index]) {
            case REGISTER -> Memory.getLong(context + NativeContext.register((int) details[index]));
            case FRAME -> Memory.getLong(nativeFrame + details[index]);
            case CONSTANT, VIRTUAL -> details[index];
        };
        return bools.get(index) ? Value.of(bits != 0) : integers.get(index) ? Value.of((double) bits) : bits;
    }
}
