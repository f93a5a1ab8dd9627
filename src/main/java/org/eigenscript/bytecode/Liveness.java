package org.eigenscript.bytecode;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Which registers of a chunk may still be read at each instruction, by it, by a later one or by a {@code catch}. */
public final class Liveness {
    private final Chunk chunk;
    private final @Nullable BitSet[] liveIn;
    private final BitSet none = new BitSet();

    Liveness(Chunk chunk) {
        this.chunk = chunk;
        int[] code = chunk.code;
        liveIn = new BitSet[code.length + 1];
        int[] starts = new int[code.length];
        int count = 0;
        for (int pc = 0; pc < code.length; pc += Op.at(code, pc).length(code, pc)) {
            starts[count++] = pc;
        }
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int i = count - 1; i >= 0; i--) {
                BitSet live = compute(starts[i]);
                // Only a loop's head is read before it is computed, so only its change calls for another round.
                changed |= Op.at(code, starts[i]) == Op.LOOP && !live.equals(liveIn[starts[i]]);
                liveIn[starts[i]] = live;
            }
        }
    }

    /** The registers that are live just before an instruction. The caller must not change the set. */
    public BitSet before(int pc) {
        BitSet live = pc < liveIn.length ? liveIn[pc] : null;
        return live == null ? none : live;
    }

    /** The registers that a {@code catch} or a {@code finally} around an instruction needs. */
    public BitSet onError(int pc) {
        BitSet live = new BitSet();
        addNeeds(live, chunk.handler(pc));
        // An exit, and the end of a killed task, pass every catch.
        addNeeds(live, chunk.finallyHandler(pc));
        return live;
    }

    private void addNeeds(BitSet live, @Nullable Handler handler) {
        if (handler != null) {
            live.or(before(handler.target()).get(0, handler.register()));
        }
    }

    private BitSet compute(int pc) {
        int[] code = chunk.code;
        Op op = Op.at(code, pc);
        int length = op.length(code, pc);
        BitSet live = new BitSet();
        if (op.fallsThrough()) {
            live.or(before(pc + length));
        }
        if (op.hasResult()) {
            live.clear(Operand.registerIndex(code[pc + 1]));
        }
        for (int operand = 1; operand < length; operand++) {
            char letter = op.letter(operand);
            int word = code[pc + operand];
            if (letter == 'J') {
                live.or(before(word));
            } else if ((letter == 'V' || letter == 'U') && !Operand.isConstant(word)) {
                live.set(Operand.registerIndex(word));
            }
        }
        live.or(onError(pc));
        live.or(chunk.heldRegisters);
        return live;
    }

    /** The registers that the instructions between two pcs write. */
    public BitSet written(int start, int end) {
        int[] code = chunk.code;
        BitSet written = new BitSet();
        for (int pc = start; pc < end; ) {
            Op op = Op.at(code, pc);
            int length = op.length(code, pc);
            for (int operand = 1; operand < length; operand++) {
                char letter = op.letter(operand);
                if (letter == 'D' || letter == 'U' || (letter == 'V' && Operand.isConsumed(code[pc + operand]))) {
                    written.set(Operand.registerIndex(code[pc + operand]));
                }
            }
            pc += length;
        }
        return written;
    }
}
