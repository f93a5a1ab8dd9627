package org.eigenscript.builtins.audio;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.BUFFER;
import static org.eigenscript.vm.library.Param.Type.LIST;
import static org.eigenscript.vm.library.Param.Type.NULL;
import static org.eigenscript.vm.library.Param.Type.NUMBER;

import org.eigenscript.audio.Mixer;
import org.eigenscript.audio.Playback;
import org.eigenscript.audio.SoundCard;
import org.eigenscript.audio.SoundFormat;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;
import org.jspecify.annotations.Nullable;

/** The mixer plays up to 16 [sounds](../guide/sound.md) at once; while it is not open, these give 0 or do nothing. */
final class MixerBuiltins {
    private static final int MAX_LOOPS = 10_000;

    private MixerBuiltins() {}

    @Builtin(
            name = "audio_open",
            tape = TapeRole.MIXER_EFFECT,
            doc =
                    "Opens the mixer afresh, for `[rate, channels]`; `null` is `[44100, 1]`. Gives 2 or more, or 0 if there is no device.",
            effect = READS)
    static int open(Caller caller, long format) {
        SoundFormat wanted = SoundArguments.format("audio_open", format);
        int id = Devices.of(caller).mixer.open(caller, host -> SoundCard.play(host, wanted, new Mixer()));
        if (id != 0) {
            MixerFormat.set(caller, wanted);
        }
        return id;
    }

    @Builtin(name = "audio_close", doc = "Closes the mixer, and drops what it has not played.", effect = READS)
    static void close(Caller caller) {
        Devices.of(caller).mixer.close(caller);
    }

    @Builtin(
            name = "audio_play",
            tape = TapeRole.EFFECT,
            doc =
                    "Starts a sound and gives its channel, from 1 to 16; or 0 if it is empty. If all are busy, it replaces the oldest that is not endless.",
            effect = READS)
    static int play(Caller caller, @Param({LIST, BUFFER, NULL}) long samples) {
        return start(caller, "audio_play", samples, 1);
    }

    @Builtin(
            name = "audio_play_loop",
            tape = TapeRole.EFFECT,
            doc = "The same, `loops` times over: from 1 to 10,000, or -1 for ever.",
            effect = READS)
    static int playLoop(Caller caller, @Param({LIST, BUFFER, NULL}) long samples, double loops) {
        int passes = loops == Mixer.FOREVER
                ? Mixer.FOREVER
                : SoundArguments.whole("audio_play_loop", "loops, unless it is -1,", loops, 1, MAX_LOOPS);
        return start(caller, "audio_play_loop", samples, passes);
    }

    private static int start(Caller caller, String builtin, long samples, int passes) {
        short[] pcm = samples == Value.NULL
                ? new short[0]
                : Samples.of(builtin, samples).toPcm(caller.heap());
        Mixer mixer = mixer(caller);
        return mixer == null || pcm.length == 0 ? 0 : mixer.play(pcm, passes, 1);
    }

    @Builtin(
            name = "audio_volume",
            tape = TapeRole.EFFECT,
            doc =
                    "Sets the volume of a channel, from 0 to 4, until its sound ends. Gives 1, or 0 if it is not playing.",
            effect = READS)
    static int volume(Caller caller, double channel, double volume) {
        int number = SoundArguments.whole("audio_volume", "channel", channel);
        Mixer mixer = mixer(caller);
        return mixer != null && mixer.setVolume(number, volume) ? 1 : 0;
    }

    @Builtin(
            name = "audio_stop",
            tape = TapeRole.EFFECT,
            doc = "Stops a channel. Gives 1, or 0 if it is not playing.",
            effect = READS)
    static int stop(Caller caller, double channel) {
        int number = SoundArguments.whole("audio_stop", "channel", channel);
        Mixer mixer = mixer(caller);
        return mixer != null && mixer.stop(number) ? 1 : 0;
    }

    @Builtin(name = "audio_clear", doc = "Stops every channel.", effect = READS)
    static void clear(Caller caller) {
        Mixer mixer = mixer(caller);
        if (mixer != null) {
            mixer.clear();
        }
    }

    @Builtin(
            name = "audio_pause",
            doc = "Holds every channel where it is, or lets them go on if `flag` is 0.",
            effect = READS)
    static void pause(Caller caller, @Param({NUMBER, NULL}) long flag) {
        boolean paused = flag == Value.NULL || SoundArguments.whole("audio_pause", "flag", Value.number(flag)) != 0;
        Mixer mixer = mixer(caller);
        if (mixer != null) {
            mixer.setPaused(paused);
        }
    }

    @Builtin(
            name = "audio_queue_size",
            tape = TapeRole.EFFECT,
            doc = "The bytes yet to be played, at two a sample, on all channels that are not endless.",
            effect = READS)
    static double queueSize(Caller caller) {
        Mixer mixer = mixer(caller);
        return mixer == null ? 0 : (double) (mixer.remaining() * Short.BYTES);
    }

    @Builtin(name = "_audio_format", doc = "The mixer's `[rate, channels]`.", effect = READS)
    static long format(Caller caller) {
        SoundFormat format = MixerFormat.of(caller);
        return Numbers.list(caller.heap(), format.rate(), format.channels());
    }

    private static @Nullable Mixer mixer(Caller caller) {
        Playback<Mixer> device = Devices.of(caller).mixer.get();
        return device == null ? null : device.source();
    }
}
