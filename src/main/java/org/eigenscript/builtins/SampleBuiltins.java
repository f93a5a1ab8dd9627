package org.eigenscript.builtins;

import static org.eigenscript.vm.Builtin.Effect.READS;

import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.ScriptError;
import org.eigenscript.heap.Value;
import org.eigenscript.platform.Libm;
import org.eigenscript.vm.Builtin;
import org.eigenscript.vm.Caller;
import org.eigenscript.vm.MathFlags;
import org.eigenscript.vm.Param;

/** Sound is a buffer of samples from -1 to 1. Each of these returns a new buffer. */
final class SampleBuiltins {
    private static final double FULL_SCALE = Short.MAX_VALUE;
    private static final double SIGN = 1 << 15;
    private static final double WRAP = 1 << 16;

    private SampleBuiltins() {}

    @Builtin(
            name = "buf_from_pcm16le",
            doc = "Decodes `count` signed 16-bit samples, low byte first, from a buffer of bytes.",
            effect = READS,
            pure = true,
            usage = "buf_from_pcm16le requires [bytes, byte_off, count]")
    static long decode(Caller caller, long bytes, long byteOff, long count) {
        long length = Ranges.count("buf_from_pcm16le", count);
        int start = Ranges.start("buf_from_pcm16le", bytes, byteOff, 2 * length);
        MathFlags flags = caller.mathFlags();
        Heap heap = caller.heap();
        long samples = Numbers.heldBuffer(caller, length);
        for (int i = 0, end = (int) length; i < end; ) {
            for (int stretch = heap.nextStretch(i, end); i < stretch; i++) {
                double word =
                        flags.clamp(Buffers.get(bytes, start + 2 * i) + 256 * Buffers.get(bytes, start + 2 * i + 1));
                Buffers.set(samples, i, (word >= SIGN ? word - WRAP : word) / FULL_SCALE);
            }
        }
        return heap.retain(samples);
    }

    @Builtin(
            name = "buf_to_pcm16le",
            doc = "Encodes `count` samples, clipped to the range from -1 to 1, as two bytes each.",
            effect = READS,
            pure = true,
            usage = "buf_to_pcm16le requires [floats, off, count]")
    static long encode(Caller caller, long floats, long off, long count) {
        long length = Ranges.count("buf_to_pcm16le", count);
        int start = Ranges.start("buf_to_pcm16le", floats, off, length);
        Heap heap = caller.heap();
        long bytes = Numbers.heldBuffer(caller, 2 * length);
        for (int i = 0, end = (int) length; i < end; ) {
            for (int stretch = heap.nextStretch(i, end); i < stretch; i++) {
                int word = (int) Libm.round(Math.clamp(Buffers.get(floats, start + i), -1.0, 1.0) * FULL_SCALE);
                Buffers.set(bytes, 2 * i, word & 0xFF);
                Buffers.set(bytes, 2 * i + 1, (word >> 8) & 0xFF);
            }
        }
        return heap.retain(bytes);
    }

    @Builtin(
            name = "buf_deinterleave",
            effect = READS,
            pure = true,
            doc = "One of `nch` interleaved channels: its first `count` samples, or all of them.",
            usage = "buf_deinterleave requires [src, channel, nch, count?]")
    static long deinterleave(Caller caller, long src, long channel, long nch, @Param(optional = true) long count) {
        Ranges.requireBuffer("buf_deinterleave", src);
        if (!Value.isNumber(channel) || !Value.isNumber(nch)) {
            throw ScriptError.value("buf_deinterleave: channel and nch must be numbers");
        }
        long first = (long) Value.number(channel);
        long step = (long) Value.number(nch);
        if (step < 1) {
            throw ScriptError.value("buf_deinterleave: nch must be >= 1 (got " + step + ")");
        }
        if (first < 0 || first >= step) {
            throw ScriptError.value("buf_deinterleave: channel " + first + " out of range for " + step + " channels");
        }
        int length = Buffers.length(src);
        long available = first < length ? (length - first - 1) / step + 1 : 0;
        long wanted =
                count == Value.UNBOUND || count == Value.NULL ? available : Ranges.count("buf_deinterleave", count);
        if (wanted > available) {
            throw ScriptError.range("buf_deinterleave: count " + wanted + " over the " + available
                    + " samples available (length " + length + ", channel " + first + " of " + step + ")");
        }
        Heap heap = caller.heap();
        long samples = Numbers.heldBuffer(caller, wanted);
        for (int i = 0, end = (int) wanted; i < end; ) {
            for (int stretch = heap.nextStretch(i, end); i < stretch; i++) {
                Buffers.set(samples, i, Buffers.get(src, (int) (first + i * step)));
            }
        }
        return heap.retain(samples);
    }

    @Builtin(
            name = "buf_resample_linear",
            effect = READS,
            pure = true,
            doc =
                    "Stretches `src` to `dst_len` samples by linear interpolation, keeping both ends. It does not filter.",
            usage = "buf_resample_linear requires [src, dst_len]")
    static long resample(Caller caller, long src, long dstLen) {
        Ranges.requireBuffer("buf_resample_linear", src);
        long length = Ranges.count("buf_resample_linear", dstLen);
        int last = Buffers.length(src) - 1;
        if (last < 0 && length > 0) {
            throw ScriptError.value("buf_resample_linear: cannot resample an empty buffer to length " + length);
        }
        MathFlags flags = caller.mathFlags();
        Heap heap = caller.heap();
        long samples = Numbers.heldBuffer(caller, length);
        for (int i = 0, end = (int) length; i < end; ) {
            for (int stretch = heap.nextStretch(i, end); i < stretch; i++) {
                double position = end == 1 ? 0 : (double) i * last / (end - 1);
                int below = Math.min((int) position, last);
                double fraction = position - below;
                double mixed = Buffers.get(src, below) * (1 - fraction)
                        + Buffers.get(src, Math.min(below + 1, last)) * fraction;
                Buffers.set(samples, i, flags.clamp(mixed));
            }
        }
        return heap.retain(samples);
    }
}
