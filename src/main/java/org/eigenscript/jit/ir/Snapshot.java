package org.eigenscript.jit.ir;

import java.util.List;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.vm.CallFrame;
import org.jspecify.annotations.Nullable;

/** What an interpreted frame would hold just before an instruction: enough to build that frame, and those inlined around it. */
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
