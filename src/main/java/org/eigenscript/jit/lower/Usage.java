package org.eigenscript.jit.lower;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.eigenscript.jit.ir.LiveSets;
import org.eigenscript.jit.lir.Instruction;
import org.eigenscript.jit.lir.Registers;
import org.eigenscript.jit.lir.Site;
import org.jspecify.annotations.Nullable;

/** Where each virtual register is live, and where it must be in a machine register. Positions count instructions. */
final class Usage {
    private static final int FAR = Integer.MAX_VALUE;

    final int[] blockStart;

    private final List<LowBlock> blocks;
    private final int[][] liveIn;
    private final int[][] uses;
    private final int[] useCounts;
    private final BitSet calls = new BitSet();

    Usage(Lowering lowered, int registerCount) {
        blocks = lowered.blocks;
        blockStart = new int[blocks.size() + 1];
        uses = new int[registerCount][];
        useCounts = new int[registerCount];
        LiveSets sets = new LiveSets(registerCount);
        for (LowBlock block : blocks) {
            scan(block, sets);
        }
        liveIn = sets.solve(lowered.graph.blocks);
    }

    private void scan(LowBlock block, LiveSets sets) {
        for (int phi : block.phis) {
            sets.define(phi, block.index);
        }
        int position = blockStart[block.index];
        for (Instruction instruction : block.code) {
            if (isVirtual(instruction.d)) {
                sets.define(instruction.d, block.index);
            }
            addUse(instruction.a, position, block, sets);
            addUse(instruction.b, position, block, sets);
            addUse(instruction.index, position, block, sets);
            Site site = instruction.site;
            for (int i = 0; site != null && i < site.places.length; i++) {
                if (site.places[i] == Site.Place.REGISTER) {
                    sets.use((int) site.details[i], block.index);
                }
            }
            if (instruction.isCall) {
                calls.set(position);
            }
            position++;
        }
        for (int passed : block.passed) {
            addUse(passed, position, block, sets);
        }
        blockStart[block.index + 1] = position + 1;
    }

    static boolean isVirtual(int register) {
        return register >= Registers.COUNT;
    }

    private void addUse(int register, int position, LowBlock block, LiveSets sets) {
        if (!isVirtual(register)) {
            return;
        }
        sets.use(register, block.index);
        int count = useCounts[register]++;
        if (count == 0) {
            uses[register] = new int[2];
        } else if (count == uses[register].length) {
            uses[register] = Arrays.copyOf(uses[register], 2 * count);
        }
        uses[register][count] = position;
    }

    /** What is live at the start of a block, its phis apart, in ascending order. */
    int[] liveIn(LowBlock block) {
        return liveIn[block.index];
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
