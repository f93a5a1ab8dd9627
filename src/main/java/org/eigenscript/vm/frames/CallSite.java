package org.eigenscript.vm.frames;

import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;

/** An instruction that waits for a result. */
public record CallSite(Chunk chunk, int pc) {
    /** Whether no later instruction can read the result. */
    public boolean discardsResult() {
        int next = pc + Op.at(chunk.code, pc).length(chunk.code, pc);
        return !chunk.liveness().before(next).get(Operand.registerIndex(chunk.code[pc + 1]));
    }
}
