package org.eigenscript.vm.frames;

import java.util.BitSet;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Value;

/**
 * The layout of a call's frame, its one {@link #init} and its one {@link #release}.
 *
 * <p>Script calls use neither the Java stack nor the machine's. Each task has a {@link FrameStack}, and a frame is a window
 * in it: the {@linkplain Field fields}, then the registers, with the frame pointer between them. A caller writes its arguments
 * where the next frame's first registers will be, so a call copies nothing.
 *
 * <pre>
 *                                               frame pointer
 *                                                     v
 *  ... caller | RETURN FUNCTION POSITION CALLER DEPTH PC | parameters | variables, temporaries | next frame ...
 *             |&lt;-------------- 40 bytes ----------------&gt;|  borrowed  |         owned          |
 * </pre>
 *
 * <p>The function and the parameters are borrowed from the caller, which holds them until the call returns, so most calls
 * count no references. Every other register holds an owned value or null at every instruction. Releasing a frame therefore
 * needs no map of what is live, and is the same for a return, an error and a killed task.
 *
 * <p>A frame that machine code is running has the same fields, with a negative pc that names an exit site, and keeps its
 * values wherever it likes. The native tier turns it into ordinary frames before anyone looks at its registers.
 */
public final class CallFrame {
    /** The fields of a frame. Machine code's calls are emitted from this list too. */
    public enum Field {
        /** Where machine code goes when the frame returns. */
        RETURN(RETURN_OFFSET, Long.BYTES),
        FUNCTION(FUNCTION_OFFSET, Long.BYTES),
        /** The pc as an address in the chunk's image, while the machine-code interpreter waits for a callee. */
        POSITION(POSITION_OFFSET, Long.BYTES),
        /** The distance down to the caller's frame, so that a stack can move. */
        CALLER(CALLER_OFFSET, Integer.BYTES),
        DEPTH(DEPTH_OFFSET, Integer.BYTES),
        /** The instruction that is running or waiting for a result. */
        PC(PC_OFFSET, Integer.BYTES);

        public final int offset;
        public final int bytes;

        Field(int offset, int bytes) {
            this.offset = offset;
            this.bytes = bytes;
        }
    }

    public static final int HEADER_BYTES = 40;

    /** The most frames that one task may have. */
    public static final int MAX_DEPTH = 250_000;

    private static final int RETURN_OFFSET = -40;
    private static final int FUNCTION_OFFSET = -32;
    private static final int POSITION_OFFSET = -24;
    private static final int CALLER_OFFSET = -16;
    private static final int DEPTH_OFFSET = -12;
    private static final int PC_OFFSET = -8;

    private CallFrame() {}

    /**
     * Sets up a frame whose arguments are already in its first registers.
     *
     * @param caller the frame below, or the stack's base
     * @param depth how many frames there are with this one, counting those that a native caller has inlined
     */
    public static void init(long frame, long caller, int depth, long function, Chunk chunk, int arguments) {
        Memory.putLong(frame + RETURN_OFFSET, 0);
        Memory.putLong(frame + FUNCTION_OFFSET, function);
        Memory.putInt(frame + CALLER_OFFSET, (int) (frame - caller));
        Memory.putInt(frame + DEPTH_OFFSET, depth);
        Memory.putInt(frame + PC_OFFSET, 0);
        for (int index = arguments; index < chunk.arity; index++) {
            Memory.putLong(register(frame, index), chunk.signature.missing(index));
        }
        for (int index = chunk.arity; index < chunk.registers; index++) {
            Memory.putLong(register(frame, index), Value.NULL);
        }
    }

    /** Fills in a frame that has just been set up in place of a native one. Registers that are not listed hold null. */
    public static void restore(
            Heap heap, long frame, Chunk chunk, int pc, int[] registers, long[] values, int firstValue) {
        setPc(frame, pc);
        for (int i = 0; i < registers.length; i++) {
            long value = values[firstValue + i];
            Memory.putLong(
                    register(frame, registers[i]),
                    registers[i] < firstOwnedRegister(chunk) ? value : heap.retain(value));
        }
    }

    /** Drops what no later instruction reads, before machine code takes over only what one does. */
    public static void dropDeadRegisters(Heap heap, long frame, Chunk chunk) {
        BitSet live = chunk.liveness().before(pc(frame));
        for (int index = live.nextClearBit(firstOwnedRegister(chunk));
                index < chunk.registers;
                index = live.nextClearBit(index + 1)) {
            heap.replace(register(frame, index), Value.NULL);
        }
    }

    /** Tears down the top frame of a stack, which must not be a native one. */
    public static void release(Heap heap, FrameStack stack, Chunk chunk) {
        long frame = stack.top;
        dropRegisters(heap, frame, chunk, firstOwnedRegister(chunk));
        stack.top = caller(frame);
    }

    public static int firstOwnedRegister(Chunk chunk) {
        return chunk.arity;
    }

    /** Drops what the registers from one on hold; a {@code catch} does this to its temporaries. */
    public static void dropRegisters(Heap heap, long frame, Chunk chunk, int first) {
        for (long slot = register(frame, first), end = register(frame, chunk.registers);
                slot < end;
                slot += Long.BYTES) {
            if (Value.isHeap(Memory.getLong(slot))) {
                heap.replace(slot, Value.NULL);
            }
        }
    }

    /** Marks the bottom of a stack, so that the first frame has something to count its depth from. */
    static void initBase(long base) {
        Memory.putInt(base + DEPTH_OFFSET, 0);
    }

    /** The address of a register. */
    public static long register(long frame, int index) {
        return frame + (long) index * Long.BYTES;
    }

    /** The distance from an interpreted frame to the next, whose first registers double as the window of slow paths. */
    public static int stride(Chunk chunk) {
        return chunk.registers * Long.BYTES + HEADER_BYTES;
    }

    /** The stack that an interpreted frame needs above its pointer. */
    public static int extent(Chunk chunk) {
        return stride(chunk) + chunk.window * Long.BYTES;
    }

    /** Borrowed. */
    public static long function(long frame) {
        return Memory.getLong(frame + FUNCTION_OFFSET);
    }

    public static long caller(long frame) {
        return frame - Memory.getInt(frame + CALLER_OFFSET);
    }

    public static int depth(long frame) {
        return Memory.getInt(frame + DEPTH_OFFSET);
    }

    public static int pc(long frame) {
        return Memory.getInt(frame + PC_OFFSET);
    }

    public static boolean isNative(long frame) {
        return pc(frame) < 0;
    }

    public static void setPc(long frame, int pc) {
        Memory.putInt(frame + PC_OFFSET, pc);
    }

    public static long returnAddress(long frame) {
        return Memory.getLong(frame + RETURN_OFFSET);
    }

    public static void setReturnAddress(long frame, long address) {
        Memory.putLong(frame + RETURN_OFFSET, address);
    }

    /** Points a frame at the innermost of the frames that its native caller has just become. */
    public static void relink(long frame, long caller) {
        Memory.putInt(frame + CALLER_OFFSET, (int) (frame - caller));
    }
}
