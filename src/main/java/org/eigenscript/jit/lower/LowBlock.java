package org.eigenscript.jit.lower;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.jit.lir.Instruction;

/** A block of low-level instructions. One with a single successor ends without its jump, which follows the moves into phis. */
final class LowBlock {
    final int index;
    final int label;

    /** For the head of a loop, the index of its last block; otherwise -1. */
    final int loopEnd;

    final List<Instruction> code = new ArrayList<>();
    final List<LowBlock> successors = new ArrayList<>();
    int[] phis = new int[0];

    /** What the successor's phis receive: a register, or where there is none, a constant. */
    int[] passed = new int[0];

    long[] passedConstants = new long[0];

    LowBlock(int index, int label, int loopEnd) {
        this.index = index;
        this.label = label;
        this.loopEnd = loopEnd;
    }
}
