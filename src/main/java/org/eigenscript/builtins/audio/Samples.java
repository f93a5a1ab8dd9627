package org.eigenscript.builtins.audio;

import java.util.function.IntToDoubleFunction;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.MathFlags;

/**
 * A script's list or buffer of samples, borrowed.
 *
 * @param subject what a message calls them
 */
record Samples(String subject, long values, int length) {
    static Samples of(String builtin, long values) {
        return new Samples(
                builtin + ": samples", values, Value.isList(values) ? Lists.size(values) : Buffers.length(values));
    }

    /** An item that is no number raises {@code type_mismatch}. */
    double get(int index) {
        return Value.isList(values) ? Numbers.require(subject, values, index) : Buffers.get(values, index);
    }

    /** What a device plays. */
    short[] toPcm(Heap heap) {
        return toPcm(heap, length, this::get);
    }

    static short[] toPcm(Heap heap, int length, IntToDoubleFunction samples) {
        short[] pcm = new short[length];
        for (int i = 0; i < length; i++) {
            heap.checkStop(i);
            pcm[i] = (short) (Math.clamp(samples.applyAsDouble(i), -1.0, 1.0) * Short.MAX_VALUE);
        }
        return pcm;
    }

    /** A new list. The function is asked for each index in turn. */
    static long list(Caller caller, int length, IntToDoubleFunction samples) {
        Heap heap = caller.heap();
        MathFlags flags = caller.mathFlags();
        long list = Numbers.heldList(caller, length);
        for (int i = 0; i < length; i++) {
            heap.checkStop(i);
            Lists.addToFresh(heap, list, Value.of(flags.clamp(samples.applyAsDouble(i))));
        }
        return heap.retain(list);
    }

    /** The same, as a buffer. */
    static long buffer(Caller caller, int length, IntToDoubleFunction samples) {
        Heap heap = caller.heap();
        MathFlags flags = caller.mathFlags();
        long buffer = Numbers.heldBuffer(caller, length);
        for (int i = 0; i < length; i++) {
            heap.checkStop(i);
            Buffers.set(buffer, i, flags.clamp(samples.applyAsDouble(i)));
        }
        return heap.retain(buffer);
    }

    /** A new list or buffer, whichever these are. */
    long alike(Caller caller, int count, IntToDoubleFunction samples) {
        return Value.isList(values) ? list(caller, count, samples) : buffer(caller, count, samples);
    }
}
