package org.eigenscript.builtins.bytes;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.BUFFER;
import static org.eigenscript.vm.library.Param.Type.LIST;
import static org.eigenscript.vm.library.Param.Type.NUMBER;

import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.builtins.support.Sizes;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.Intrinsic;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.MathFlags;
import org.eigenscript.vm.library.Param;
import org.eigenscript.vm.ops.Indexing;

/** A buffer is a fixed number of numbers, packed together. An offset and a count that reach outside it raise. */
public final class BufferBuiltins {
    private BufferBuiltins() {}

    @Builtin(
            name = "buffer",
            effect = READS,
            pure = true,
            doc = "A buffer of zeros. `size` is a count, or `[rows, cols]` for a matrix.")
    static long buffer(Heap heap, @Param({NUMBER, LIST}) long size) {
        if (!Value.isList(size)) {
            return Buffers.create(heap, Sizes.count("buffer", Value.number(size)));
        }
        if (Lists.size(size) != 2) {
            throw ScriptError.type(
                    "buffer: size must be a count or [rows, cols] (got a list of " + Lists.size(size) + ")");
        }
        int rows = Sizes.count("buffer", Numbers.require("buffer: [rows, cols]", size, 0));
        int columns = Sizes.count("buffer", Numbers.require("buffer: [rows, cols]", size, 1));
        long buffer = Buffers.create(heap, (long) rows * columns);
        Buffers.setShape(buffer, rows, columns);
        return buffer;
    }

    @Builtin(
            name = "reshape",
            effect = READS,
            pure = true,
            doc = "A copy of `buffer` as a matrix. Raises `value` unless `rows * cols` is its length.")
    static long reshape(Heap heap, @Param(BUFFER) long buffer, double rows, double cols) {
        if (rows <= -1 || cols <= -1 || (long) (int) rows * (int) cols != Buffers.length(buffer)) {
            throw ScriptError.value("reshape: a buffer of " + Buffers.length(buffer) + " numbers cannot be "
                    + NumberText.of(rows) + " by " + NumberText.of(cols));
        }
        long matrix = Buffers.slice(heap, buffer, 0, Buffers.length(buffer));
        Buffers.setShape(matrix, (int) rows, (int) cols);
        return matrix;
    }

    @Builtin(
            name = "buf_len",
            usage = "buf_len: expected a buffer",
            intrinsic = Intrinsic.BUF_LEN,
            doc = "The length of `buffer`.",
            effect = READS,
            pure = true)
    static int length(@Param(BUFFER) long buffer) {
        return Buffers.length(buffer);
    }

    @Builtin(
            name = "buf_get",
            intrinsic = Intrinsic.BUF_GET,
            doc = "The number at `index`, which is whole and not negative.",
            effect = READS,
            pure = true)
    static double get(
            @Param(value = BUFFER, error = "buf_get: first argument must be a buffer") long buffer,
            @Param(NUMBER) long index) {
        return Buffers.get(buffer, position(buffer, index));
    }

    @Builtin(
            name = "buf_set",
            intrinsic = Intrinsic.BUF_SET,
            doc = "Stores the number `value` at `index`, which is whole and not negative.",
            pure = true)
    static void set(
            @Param(value = BUFFER, error = "buf_set: first argument must be a buffer") long buffer,
            @Param(NUMBER) long index,
            long value) {
        Buffers.set(buffer, position(buffer, index), Indexing.bufferItem(value));
    }

    private static int position(long buffer, long index) {
        double number = Indexing.integer(index, "buffer index must be an integer, got ");
        int length = Buffers.length(buffer);
        if (number < 0 || number >= length) {
            throw ScriptError.range("buffer index " + NumberText.of(number) + " out of range (length " + length + ")");
        }
        return (int) number;
    }

    @Builtin(
            name = "buf_from_list",
            doc = "A buffer of the items of `list`, which must all be numbers.",
            effect = READS,
            pure = true)
    static long fromList(Caller caller, @Param(LIST) long list) {
        int count = Lists.size(list);
        Heap heap = caller.heap();
        long buffer = Numbers.heldBuffer(caller, count);
        for (int i = 0; i < count; ) {
            for (int stretch = heap.nextStretch(i, count); i < stretch; i++) {
                Buffers.set(buffer, i, Numbers.require("buf_from_list: list", list, i));
            }
        }
        return heap.retain(buffer);
    }

    @Builtin(
            name = "buf_copy",
            doc = "Copies `count` numbers from `src` to `dst`. The two ranges may overlap.",
            pure = true,
            usage = "buf_copy requires [src, src_off, dst, dst_off, count]")
    static void copy(Heap heap, long src, long srcOff, long dst, long dstOff, long count) {
        long length = BufferRanges.count("buf_copy", count);
        int from = BufferRanges.start("buf_copy", src, srcOff, length);
        int to = BufferRanges.start("buf_copy", dst, dstOff, length);
        Buffers.copy(heap, src, from, dst, to, (int) length);
    }

    @Builtin(
            name = "buf_mix",
            doc = "Adds `count` numbers of `src`, each times `gain`, to those of `dst`, from first to last.",
            pure = true,
            usage = "buf_mix requires [dst, src, dst_off, src_off, count, gain]")
    static void mix(Caller caller, long dst, long src, long dstOff, long srcOff, long count, long gain) {
        long length = BufferRanges.count("buf_mix", count);
        int to = BufferRanges.start("buf_mix", dst, dstOff, length);
        int from = BufferRanges.start("buf_mix", src, srcOff, length);
        double factor = BufferRanges.number("buf_mix", "gain", gain);
        MathFlags flags = caller.mathFlags();
        Heap heap = caller.heap();
        for (int i = 0, end = (int) length; i < end; ) {
            for (int stretch = heap.nextStretch(i, end); i < stretch; i++) {
                double added = flags.clamp(Buffers.get(src, from + i) * factor);
                Buffers.set(dst, to + i, flags.clamp(Buffers.get(dst, to + i) + added));
            }
        }
    }

    @Builtin(
            name = "buf_scale_range",
            doc = "Multiplies `count` numbers by `gain`, in place.",
            pure = true,
            usage = "buf_scale_range requires [buffer, off, count, gain]")
    static void scale(Caller caller, long buffer, long off, long count, long gain) {
        long length = BufferRanges.count("buf_scale_range", count);
        int start = BufferRanges.start("buf_scale_range", buffer, off, length);
        double factor = BufferRanges.number("buf_scale_range", "gain", gain);
        MathFlags flags = caller.mathFlags();
        Heap heap = caller.heap();
        for (int i = start, end = start + (int) length; i < end; ) {
            for (int stretch = heap.nextStretch(i, end); i < stretch; i++) {
                Buffers.set(buffer, i, flags.clamp(Buffers.get(buffer, i) * factor));
            }
        }
    }

    @Builtin(
            name = "buf_fill",
            doc = "Sets `count` numbers to `value`.",
            pure = true,
            usage = "buf_fill requires [buffer, off, count, value]")
    static void fill(Heap heap, long buffer, long off, long count, long value) {
        long length = BufferRanges.count("buf_fill", count);
        int start = BufferRanges.start("buf_fill", buffer, off, length);
        double number = BufferRanges.number("buf_fill", "value", value);
        for (int i = start, end = start + (int) length; i < end; ) {
            for (int stretch = heap.nextStretch(i, end); i < stretch; i++) {
                Buffers.set(buffer, i, number);
            }
        }
    }

    @Builtin(
            name = "buf_peak",
            doc = "The largest magnitude among `count` numbers; 0 when there are none.",
            effect = READS,
            pure = true,
            usage = "buf_peak requires [buffer, off, count]")
    static double peak(Heap heap, long buffer, long off, long count) {
        long length = BufferRanges.count("buf_peak", count);
        int start = BufferRanges.start("buf_peak", buffer, off, length);
        double peak = 0;
        for (int i = start, end = start + (int) length; i < end; ) {
            for (int stretch = heap.nextStretch(i, end); i < stretch; i++) {
                peak = Math.max(peak, Math.abs(Buffers.get(buffer, i)));
            }
        }
        return peak;
    }

    @Builtin(
            name = "buf_dot",
            doc = "The dot product of `count` numbers of `a` and of `b`.",
            effect = READS,
            pure = true,
            usage = "buf_dot requires [a, b, a_off, b_off, count]")
    static double dot(Caller caller, long a, long b, long aOff, long bOff, long count) {
        long length = BufferRanges.count("buf_dot", count);
        int aStart = BufferRanges.start("buf_dot", a, aOff, length);
        int bStart = BufferRanges.start("buf_dot", b, bOff, length);
        return dot(caller, a, aStart, b, bStart, (int) length);
    }

    /** Saturates at each step, as a script's own loop would. */
    public static double dot(Caller caller, long a, int aStart, long b, int bStart, int count) {
        MathFlags flags = caller.mathFlags();
        Heap heap = caller.heap();
        double sum = 0;
        for (int i = 0; i < count; ) {
            for (int stretch = heap.nextStretch(i, count); i < stretch; i++) {
                sum = flags.clamp(sum + flags.clamp(Buffers.get(a, aStart + i) * Buffers.get(b, bStart + i)));
            }
        }
        return sum;
    }
}
