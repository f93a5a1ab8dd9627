package org.eigenscript.builtins.audio;

import java.util.function.IntToDoubleFunction;
import org.eigenscript.audio.SoundFormat;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Arguments;
import org.eigenscript.vm.library.Caller;

/** A sound as the module {@code audio} has it: whole frames of borrowed samples, and their format. */
record Sound(Samples samples, SoundFormat format) {
    private static final String SAMPLES = "samples";
    private static final String RATE = "rate";
    private static final String CHANNELS = "channels";

    /** @param sound a dict, or bare samples, which are one channel at the generators' rate */
    static Sound of(Caller caller, String name, long sound) {
        if (Value.isList(sound) || Value.isBuffer(sound)) {
            return new Sound(
                    Samples.of(name, sound),
                    new SoundFormat(MixerFormat.of(caller).rate(), 1));
        }
        if (!Value.isDict(sound)) {
            throw ScriptError.type(
                    name + ": a sound must be a list, a buffer or a dict (got " + Value.typeName(sound) + ")");
        }
        Heap heap = caller.heap();
        long values = Dicts.get(heap, sound, SAMPLES);
        long rate = Dicts.get(heap, sound, RATE);
        long channels = Dicts.get(heap, sound, CHANNELS);
        if (!(Value.isList(values) || Value.isBuffer(values)) || !Value.isNumber(rate) || !Value.isNumber(channels)) {
            throw ScriptError.type(
                    name + ": a sound needs a list or a buffer of 'samples', and the numbers 'rate' and 'channels'");
        }
        SoundFormat format = SoundArguments.format(name, Value.number(rate), Value.number(channels));
        Samples samples = Samples.of(name, Arguments.keep(caller, values));
        if (samples.length() % format.channels() != 0) {
            throw ScriptError.value(name + ": " + samples.length() + " samples cannot be shared evenly by "
                    + format.channels() + " channels");
        }
        return new Sound(samples, format);
    }

    /** A new dict, with a buffer of samples. */
    static long dict(Caller caller, SoundFormat format, int length, IntToDoubleFunction samples) {
        Heap heap = caller.heap();
        long sound = caller.hold(Dicts.create(heap));
        Dicts.putField(heap, sound, SAMPLES, Samples.buffer(caller, length, samples));
        Dicts.putField(heap, sound, RATE, Value.of(format.rate()));
        Dicts.putField(heap, sound, CHANNELS, Value.of(format.channels()));
        return heap.retain(sound);
    }

    int frames() {
        return samples.length() / format.channels();
    }

    /** What a channel of another format holds in one of its frames. The formats have as many channels, or one has one. */
    double resampled(SoundFormat target, int frame, int channel) {
        double position = (double) frame * format.rate() / target.rate();
        int before = Math.min((int) position, frames() - 1);
        double first = remixed(target, before, channel);
        return position == before
                ? first
                : first + (remixed(target, Math.min(before + 1, frames() - 1), channel) - first) * (position - before);
    }

    private double remixed(SoundFormat target, int frame, int channel) {
        int channels = format.channels();
        if (channels == target.channels()) {
            return samples.get(frame * channels + channel);
        }
        double sum = 0;
        for (int i = 0; i < channels; i++) {
            sum += samples.get(frame * channels + i);
        }
        return sum / channels;
    }
}
