package org.eigenscript.jit.backend.x64;

import org.eigenscript.heap.memory.Kernels;
import org.eigenscript.jit.backend.Processor;
import org.eigenscript.platform.CFunctions;
import org.jspecify.annotations.Nullable;

/** The kernels in AVX2: their code in executable memory, and the calls into it. */
@SuppressWarnings("EnumOrdinal")
final class X64Kernels implements Kernels {
    private final int[] maps = new int[Formula.values().length];
    private final int probe;
    private final int skipNumbers;
    private final int copyNumbers;
    private final int skipToNeedle;
    private final int skipToSet;
    private final int addRow;
    private final int addTiles;
    private final int packColumns;
    private final int transpose;
    private final long base;

    private X64Kernels(Processor host) {
        KernelAssembler asm = new KernelAssembler();
        RunKernels runs = new RunKernels(asm);
        probe = runs.probe();
        for (Formula formula : Formula.values()) {
            maps[formula.ordinal()] = runs.map(formula);
        }
        skipNumbers = runs.passNumbers(false);
        copyNumbers = runs.passNumbers(true);
        skipToNeedle = runs.skipToNeedle();
        skipToSet = runs.skipToSet();
        MatrixKernels matrices = new MatrixKernels(asm);
        addRow = matrices.addProduct(1);
        addTiles = matrices.addProduct(TILE_ROWS);
        packColumns = matrices.packColumns();
        transpose = matrices.transpose();
        base = host.seal(asm.raw.finish());
    }

    /** Null if the processor lacks AVX2, or the system refuses the memory. */
    static @Nullable Kernels load(Processor host) {
        X64Kernels kernels = new X64Kernels(host);
        return kernels.base != 0 && host.call(kernels.base + kernels.probe, 0) != 0 ? kernels : null;
    }

    @Override
    public int map(Formula formula, long x, long y, long to, int count, int fixed, double factor) {
        return (int) CFunctions.callBriefly(
                base + maps[formula.ordinal()], x, y, to, count, fixed, Double.doubleToRawLongBits(factor));
    }

    @Override
    public int skipNumbers(long values, int count) {
        return (int) CFunctions.callBriefly(base + skipNumbers, values, count, 0, 0, 0, 0);
    }

    @Override
    public int copyNumbers(long from, int count, long to) {
        return (int) CFunctions.callBriefly(base + copyNumbers, from, count, to, 0, 0, 0);
    }

    @Override
    public int skipToNeedle(long text, int places, long needle, int length) {
        return (int) CFunctions.callBriefly(base + skipToNeedle, text, places, needle, length, 0, 0);
    }

    @Override
    public int skipToSet(long text, int count, long[] set) {
        return (int) CFunctions.callBriefly(base + skipToSet, text, count, set[0], set[1], set[2], set[3]);
    }

    @Override
    public void addProduct(
            long a,
            int strideA,
            long b,
            int strideB,
            int tileStep,
            long c,
            int strideC,
            int rows,
            int depth,
            int columns) {
        if (depth > 0) {
            long function = base + (rows == 1 ? addRow : addTiles);
            CFunctions.callBriefly(
                    function, a, b, c, pair(strideA, strideC), pair(strideB, tileStep), pair(depth, columns));
        }
    }

    private static long pair(int lower, int upper) {
        return (long) upper << Integer.SIZE | lower;
    }

    @Override
    public void packColumns(long from, int stride, long to, int rows) {
        if (rows > 0) {
            CFunctions.callBriefly(base + packColumns, from, stride, to, rows, 0, 0);
        }
    }

    @Override
    public int transpose(long from, int stride, long to, int strideTo, int columns) {
        int squares = columns / TILE_ROWS;
        if (squares > 0) {
            CFunctions.callBriefly(base + transpose, from, stride, to, strideTo, squares, 0);
        }
        return squares * TILE_ROWS;
    }
}
