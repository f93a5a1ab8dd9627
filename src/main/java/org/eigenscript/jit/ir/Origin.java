package org.eigenscript.jit.ir;

import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;

/** The instruction that an assumption came from, and what its feedback looked like at the time. */
public final class Origin {
    private final Chunk chunk;
    private final int pc;
    private final int feedback;

    Origin(Chunk chunk, int pc) {
        this.chunk = chunk;
        this.pc = pc;
        feedback = digest();
    }

    private int digest() {
        int digest = 0;
        for (int i = pc, end = pc + Op.at(chunk.code, pc).length(chunk.code, pc); i < end; i++) {
            digest = digest * 0x0100_0193 + chunk.feedback.seen[i];
        }
        return digest;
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
