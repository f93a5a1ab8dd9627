package org.eigenscript.builtins.audio;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.BUFFER;
import static org.eigenscript.vm.library.Param.Type.LIST;

import java.util.function.IntToDoubleFunction;
import org.eigenscript.builtins.math.RandomSequence;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.platform.NumberText;
import org.eigenscript.platform.math.Libm;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;

/**
 * A generator gives a list of at most 30 seconds of samples, at the rate of the last `audio_open` that found a device, or
 * else 44,100 a second.
 */
final class SynthesisBuiltins {
    private SynthesisBuiltins() {}

    @Builtin(name = "audio_sine", doc = "A sine wave of `freq` Hz.", effect = READS, pure = true)
    static long sine(Caller caller, double freq, double duration, double amplitude) {
        int rate = rate(caller, "audio_sine", duration);
        return Samples.list(caller, count(duration, rate), i -> amplitude * sineAt(freq, i, rate));
    }

    @Builtin(name = "audio_square", doc = "A square wave.", effect = READS, pure = true)
    static long square(Caller caller, double freq, double duration, double amplitude) {
        int rate = rate(caller, "audio_square", duration);
        return Samples.list(caller, count(duration, rate), i -> sineAt(freq, i, rate) >= 0 ? amplitude : -amplitude);
    }

    @Builtin(name = "audio_saw", doc = "A sawtooth wave, which rises from 0.", effect = READS, pure = true)
    static long saw(Caller caller, double freq, double duration, double amplitude) {
        int rate = rate(caller, "audio_saw", duration);
        return Samples.list(caller, count(duration, rate), i -> {
            double turns = freq * ((double) i / rate);
            return amplitude * (2 * (turns - Math.floor(turns + 0.5)));
        });
    }

    @Builtin(
            name = "audio_sweep",
            doc = "A wave that glides from one frequency to another: a sine if `waveform` is 0, or else a sawtooth.",
            effect = READS,
            pure = true)
    static long sweep(
            Caller caller, double freqStart, double freqEnd, double duration, double amplitude, double waveform) {
        boolean isSine = SoundArguments.whole("audio_sweep", "waveform", waveform) == 0;
        int rate = rate(caller, "audio_sweep", duration);
        int count = count(duration, rate);
        return Samples.list(caller, count, new IntToDoubleFunction() {
            private double phase;

            @Override
            public double applyAsDouble(int i) {
                phase += (freqStart + (freqEnd - freqStart) * ((double) i / count)) / rate;
                phase -= Math.floor(phase);
                return amplitude * (isSine ? Libm.sin(Math.TAU * phase) : 2 * phase - 1);
            }
        });
    }

    @Builtin(
            name = "audio_noise",
            tape = TapeRole.EFFECT,
            doc = "White noise, drawn from the sequence of `random`.",
            effect = READS)
    static long noise(Caller caller, double duration, double amplitude) {
        int rate = rate(caller, "audio_noise", duration);
        RandomSequence random = RandomSequence.of(caller);
        return Samples.list(caller, count(duration, rate), _ -> amplitude * (2 * random.nextFraction() - 1));
    }

    @Builtin(
            name = "audio_mix",
            doc =
                    "The sum of two sounds, as long as the longer and clipped to the range from -1 to 1. It is a buffer if `a` is.",
            effect = READS,
            pure = true)
    static long mix(Caller caller, @Param({LIST, BUFFER}) long a, @Param({LIST, BUFFER}) long b) {
        Samples first = Samples.of("audio_mix", a);
        Samples second = Samples.of("audio_mix", b);
        return first.alike(
                caller,
                Math.max(first.length(), second.length()),
                i -> clip((i < first.length() ? first.get(i) : 0) + (i < second.length() ? second.get(i) : 0)));
    }

    @Builtin(name = "audio_gain", doc = "The samples times `volume`, clipped likewise.", effect = READS, pure = true)
    static long gain(Caller caller, @Param({LIST, BUFFER}) long samples, double volume) {
        Samples sound = Samples.of("audio_gain", samples);
        return sound.alike(caller, sound.length(), i -> clip(sound.get(i) * volume));
    }

    @Builtin(
            name = "audio_envelope",
            doc =
                    "The samples, faded in over `attack` seconds, down to the level `sustain` over `decay`, and out over the last `release`.",
            effect = READS,
            pure = true)
    static long envelope(
            Caller caller,
            @Param({LIST, BUFFER}) long samples,
            double attack,
            double decay,
            double sustain,
            double release) {
        int rate = MixerFormat.of(caller).rate();
        long rising = stage("attack", attack, rate);
        long falling = stage("decay", decay, rate);
        long fading = stage("release", release, rate);
        Samples sound = Samples.of("audio_envelope", samples);
        long fadeStart = Math.max(rising + falling, sound.length() - fading);
        return sound.alike(caller, sound.length(), i -> {
            double level;
            if (i < rising) {
                level = (double) i / (double) rising;
            } else if (i < rising + falling) {
                level = 1 - (1 - sustain) * ((double) (i - rising) / (double) falling);
            } else {
                level = i < fadeStart ? sustain : sustain * (1 - (double) (i - fadeStart) / (double) fading);
            }
            return sound.get(i) * level;
        });
    }

    private static int stage(String name, double seconds, int rate) {
        if (Math.abs(seconds * rate) > Integer.MAX_VALUE) {
            throw ScriptError.value(
                    "audio_envelope: " + name + " is too long (got " + NumberText.inMessage(seconds) + " seconds)");
        }
        return (int) (seconds * rate);
    }

    /** The rate of a sound that is not too long. */
    private static int rate(Caller caller, String builtin, double duration) {
        if (duration > SoundArguments.MAX_SECONDS) {
            throw ScriptError.value(builtin + ": duration must be at most " + SoundArguments.MAX_SECONDS
                    + " seconds (got " + NumberText.inMessage(duration) + ")");
        }
        return MixerFormat.of(caller).rate();
    }

    private static int count(double duration, int rate) {
        return Math.max(0, (int) (duration * rate));
    }

    private static double sineAt(double freq, int index, int rate) {
        return Libm.sin(Math.TAU * freq * ((double) index / rate));
    }

    private static double clip(double sample) {
        return Math.clamp(sample, -1.0, 1.0);
    }
}
