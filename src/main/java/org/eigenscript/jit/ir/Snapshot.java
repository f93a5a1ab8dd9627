package org.eigenscript.jit.ir;

import java.util.List;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.vm.CallFrame;
import org.jspecify.annotations.Nullable;

/**
 * What an interpreted frame would hold just before an instruction. It is how machine code gives up (deoptimises).
 *
 * <p>Machine code is built on guesses, such as "this operand is a number", and a guard checks each one. When a guard
 * fails, the interpreter must carry on as if it had run the function all along. But the code has not kept the
 * interpreter's frame up to date: its values are in machine registers, an integer is not in a value's encoding, an
 * inlined call has no frame, and a short-lived list may never have been made. So every node that can leave carries a
 * snapshot, which names a pc and the node that stands for each live register. (The outermost frame's parameters stay
 * where the caller put them, and are not listed.) The code does no work for a snapshot until it leaves.
 *
 * <pre>{@code
 * In the graph                  Beside the machine code        On the stack, after leaving
 *
 * Snapshot of g, pc 4           Site 7                         +-----------------------+
 *   r0 = v9 ------------------>   in rsi, as an integer -----> | g, inlined     pc 4   |
 *   r1 = v8, a virtual list -->   to be made from fields ----> |   r0, r1              |
 *      | parent                                                +-----------------------+
 * Snapshot of f, pc 12                                         | f, in its call pc 12  |
 *   r1 = v3 ------------------>   spilled at frame + 40 -----> |   r1, r2              |
 *   r2 = the constant 1 ------>   in the site itself --------> +-----------------------+
 * }</pre>
 *
 * <p>{@link FrameBuilder} takes the snapshots. The passes count their values as uses, so those stay available. Lowering
 * and register allocation turn a snapshot into a {@code Site}, which says where each value ended up. To leave, the code
 * jumps to a stub that saves the machine registers and returns to Java. {@code Materializer} then reads the values, makes
 * the {@linkplain Node#isVirtual virtual} objects, and writes interpreted frames over the native one.
 *
 * <p>Three rules make that safe:
 *
 * <ul>
 *   <li>The interpreter runs the whole instruction again, so all of an instruction's guards come before its first effect.
 *       A guard that moves out of a loop takes the snapshot of the loop's entry.
 *   <li>A snapshot borrows its values. The new frames retain what they own, and only then is what the code
 *       {@linkplain Node#owned owned} released.
 *   <li>Calls and safepoints have snapshots too. A frame that waits in one is rebuilt in the same way when its code is
 *       discarded, or when an error unwinds it.
 * </ul>
 */
public final class Snapshot {
    /** The frame that waits for this one, if this one is inlined. */
    public final @Nullable Snapshot parent;

    public final Chunk chunk;
    public final int pc;
    public final Node function;

    /** The live registers that hold something other than null, and their values. */
    public final int[] registers;

    public final Node[] values;

    Snapshot(@Nullable Snapshot parent, Chunk chunk, int pc, Node function, int[] registers, Node[] values) {
        this.parent = parent;
        this.chunk = chunk;
        this.pc = pc;
        this.function = function;
        this.registers = registers;
        this.values = values;
    }

    /** How many frames lie below this one, within the compiled function. */
    public int depth() {
        return parent == null ? 0 : parent.depth() + 1;
    }

    /** The distance from the outermost frame to whatever comes after this one. */
    public int stride() {
        return CallFrame.stride(chunk) + (parent == null ? 0 : parent.stride());
    }

    /** Adds every node that it names, outermost frame first: an inlined frame's function, then the registers. */
    public void collect(List<Node> nodes) {
        if (parent != null) {
            parent.collect(nodes);
            nodes.add(function.current());
        }
        for (Node value : values) {
            nodes.add(value.current());
        }
    }
}
