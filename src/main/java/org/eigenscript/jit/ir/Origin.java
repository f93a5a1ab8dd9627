package org.eigenscript.jit.ir;

import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.jspecify.annotations.Nullable;

/** The instruction that an assumption came from, and what its feedback looked like at the time. */
public final class Origin {
    public final Chunk chunk;
    public final int pc;

    /** The call that this instruction's function is inlined at. */
    public final @Nullable Origin caller;

    private final int feedback;

    public Origin(Chunk chunk, int pc) {
        this(chunk, pc, null);
    }

    public Origin(Chunk chunk, int pc, @Nullable Origin caller) {
        this.caller = caller;
        this.chunk = chunk;
        this.pc = pc;
        feedback = digest();
    }

    private int digest() {
        return chunk.feedback.digest(pc, pc + Op.at(chunk.code, pc).length(chunk.code, pc));
    }

    /** Whether both belong to one source line of one copy of a function. */
    public boolean sharesLineWith(Origin other) {
        return chunk == other.chunk && caller == other.caller && chunk.line(pc) == chunk.line(other.pc);
    }

    public boolean has(int flags) {
        return (chunk.feedback.seen[pc] & flags) != 0;
    }

    /**
     * An assumption keeps failing. If the interpreter has learnt nothing from that, this sets a flag that keeps the next
     * compilation from making it again.
     */
    public void blame(int flag) {
        if (digest() == feedback) {
            chunk.feedback.seen[pc] |= has(flag) ? Feedback.GENERIC : flag;
        }
    }
}
