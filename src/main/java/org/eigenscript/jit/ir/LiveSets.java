package org.eigenscript.jit.ir;

import java.util.Arrays;
import java.util.List;
import org.eigenscript.heap.memory.LongList;

/**
 * Which values are live at the start of each block. Each value is followed back from its uses to its one definition, so the
 * cost is the size of the answer, however large the function.
 */
public final class LiveSets {
    private static final int[] EMPTY = {};

    /** For each value, one more than the block that defines it, and than the block of its latest use. */
    private final int[] homes;

    private final int[] latest;
    private final LongList uses = new LongList();

    public LiveSets(int values) {
        homes = new int[values];
        latest = new int[values];
    }

    /** A value that is never defined is live from the entry. */
    public void define(int value, int block) {
        homes[value] = block + 1;
    }

    /** A definition in the same block must have been noted already. */
    public void use(int value, int block) {
        if (homes[value] != block + 1 && latest[value] != block + 1) {
            latest[value] = block + 1;
            uses.add((long) value << Integer.SIZE | block);
        }
    }

    /** Returns each block's values in ascending order. */
    public int[][] solve(List<Block> blocks) {
        int[][] live = new int[blocks.size()][];
        Arrays.fill(live, EMPTY);
        int[] sizes = new int[live.length];
        int[] work = new int[live.length];
        long[] sorted = uses.toArray();
        Arrays.sort(sorted);
        for (long use : sorted) {
            int value = (int) (use >> Integer.SIZE);
            int pending = 0;
            if (add(live, sizes, (int) use, value)) {
                work[pending++] = (int) use;
            }
            while (pending > 0) {
                List<Block> predecessors = blocks.get(work[--pending]).predecessors;
                for (int i = 0; i < predecessors.size(); i++) {
                    if (add(live, sizes, predecessors.get(i).index, value)) {
                        work[pending++] = predecessors.get(i).index;
                    }
                }
            }
        }
        for (int block = 0; block < live.length; block++) {
            live[block] = sizes[block] == live[block].length ? live[block] : Arrays.copyOf(live[block], sizes[block]);
        }
        return live;
    }

    private boolean add(int[][] live, int[] sizes, int block, int value) {
        int size = sizes[block];
        if (homes[value] == block + 1 || (size > 0 && live[block][size - 1] == value)) {
            return false;
        }
        if (size == live[block].length) {
            live[block] = Arrays.copyOf(live[block], 2 * size + 8);
        }
        live[block][sizes[block]++] = value;
        return true;
    }

    public static boolean contains(int[] live, int value) {
        return Arrays.binarySearch(live, value) >= 0;
    }
}
