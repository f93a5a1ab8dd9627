package org.eigenscript.jit.lir;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where each virtual register is live, and where it must be in a machine register. Positions count instructions. */
final class Usage {
    private static final int FAR = Integer.MAX_VALUE;

    final int[] blockStart;

    private final List<LowBlock> blocks;
    private final BitSet[] liveIn;
    private final int[][] uses;
    private final int[] useCounts;
    private final BitSet calls = new BitSet();

    Usage(List<LowBlock> blocks, int registerCount) {
        this.blocks = blocks;
        liveIn = new BitSet[blocks.size()];
        blockStart = new int[blocks.size() + 1];
        uses = new int[registerCount][];
        useCounts = new int[registerCount];
        BitSet[] read = new BitSet[blocks.size()];
        BitSet[] defined = new BitSet[blocks.size()];
        for (LowBlock block : blocks) {
            read[block.index] = new BitSet();
            defined[block.index] = new BitSet();
            liveIn[block.index] = new BitSet();
            scan(block, read[block.index], defined[block.index]);
        }
        for (boolean changed = true; changed; ) {
            changed = false;
            for (LowBlock block : blocks.reversed()) {
                BitSet live = liveOut(block);
                live.or(read[block.index]);
                live.andNot(defined[block.index]);
                changed |= block.loopEnd >= 0 && !live.equals(liveIn[block.index]);
                liveIn[block.index] = live;
            }
        }
    }

    private void scan(LowBlock block, BitSet read, BitSet defined) {
        for (int phi : block.phis) {
            defined.set(phi);
        }
        int position = blockStart[block.index];
        for (Instruction instruction : block.code) {
            addUse(instruction.a, position, read);
            addUse(instruction.b, position, read);
            addUse(instruction.index, position, read);
            if (isVirtual(instruction.d)) {
                defined.set(instruction.d);
            }
            Site site = instruction.site;
            for (int i = 0; site != null && i < site.places.length; i++) {
                if (site.places[i] == Site.Place.REGISTER) {
                    read.set((int) site.details[i]);
                }
            }
            calls.set(position++, instruction.isCall);
        }
        for (int passed : block.passed) {
            addUse(passed, position, read);
        }
        blockStart[block.index + 1] = position + 1;
    }

    static boolean isVirtual(int register) {
        return register >= Registers.COUNT;
    }

    private void addUse(int register, int position, BitSet read) {
        if (!isVirtual(register)) {
            return;
        }
        read.set(register);
        int count = useCounts[register]++;
        if (count == 0) {
            uses[register] = new int[2];
        } else if (count == uses[register].length) {
            uses[register] = Arrays.copyOf(uses[register], 2 * count);
        }
        uses[register][count] = position;
    }

    /** What is live at the start of a block, its phis apart. */
    BitSet liveIn(LowBlock block) {
        return liveIn[block.index];
    }

    /** A new set of what is live at the end of a block. */
    BitSet liveOut(LowBlock block) {
        BitSet live = new BitSet();
        for (LowBlock successor : block.successors) {
            live.or(liveIn[successor.index]);
        }
        for (int passed : block.passed) {
            if (isVirtual(passed)) {
                live.set(passed);
            }
        }
        return live;
    }

    private int firstUseFrom(int register, int position) {
        int count = useCounts[register];
        int found = count == 0 ? -1 : Arrays.binarySearch(uses[register], 0, count, position);
        int index = found >= 0 ? found : -found - 1;
        return index < count ? uses[register][index] : FAR;
    }

    private int endOf(LowBlock loop) {
        return blockStart[loop.loopEnd + 1];
    }

    /** The first use of a register in a loop, or a position past the loop's end. */
    int firstUseIn(int register, LowBlock loop) {
        return firstUseFrom(register, blockStart[loop.index]);
    }

    boolean isUsedIn(int register, LowBlock loop) {
        return firstUseIn(register, loop) < endOf(loop);
    }

    boolean hasCall(LowBlock loop) {
        int call = calls.nextSetBit(blockStart[loop.index]);
        return call >= 0 && call < endOf(loop);
    }

    /** How soon a register is needed. Within a loop, a use on the next pass comes before any use after the loop. */
    long distance(int register, int position, @Nullable LowBlock loop) {
        int next = firstUseFrom(register, position);
        if (loop == null || next < endOf(loop)) {
            return next;
        }
        return isUsedIn(register, loop)
                ? (long) endOf(loop) + firstUseIn(register, loop)
                : (long) next + 2L * blockStart[blocks.size()];
    }
}
