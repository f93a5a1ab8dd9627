package org.eigenscript.builtins.audio;

import static org.eigenscript.vm.library.Builtin.Effect.READS;

import java.io.IOException;
import org.eigenscript.audio.Mixer;
import org.eigenscript.audio.Playback;
import org.eigenscript.audio.SoundCard;
import org.eigenscript.audio.Wav;
import org.eigenscript.builtins.io.FileCall;
import org.eigenscript.builtins.support.Inputs;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;

/** One WAV file at a time plays in the background, on a device of its own. */
final class MusicBuiltins {
    private static final double FULL_VOLUME = 128;

    /** A piece has a mixer to itself. */
    private static final int CHANNEL = 1;

    private MusicBuiltins() {}

    @Builtin(
            name = "audio_music_play",
            tape = TapeRole.EFFECT,
            doc =
                    "Plays a file `loops` times, and at least once; for ever if that is negative or left out. Gives 1; or 0 if there is no device, or with a warning if the file cannot be played.",
            effect = READS)
    static int play(Caller caller, String path, @Param(optional = true, fallback = Mixer.FOREVER) double loops) {
        FileCall file = new FileCall("audio_music_play", path);
        int passes = SoundArguments.whole("audio_music_play", "loops", loops);
        Devices devices = Devices.of(caller);
        Wav wav;
        try {
            wav = Wav.read(Inputs.file(caller, file.builtin(), path, 1));
        } catch (IOException e) {
            // A game goes on without its music.
            caller.host().console().err("Warning: " + file.failure("play", e).text() + "\n");
            return 0;
        }
        Mixer mixer = new Mixer();
        if (wav.length() > 0) {
            short[] pcm = Samples.toPcm(caller.heap(), wav.length(), wav::sample);
            mixer.play(pcm, passes < 0 ? Mixer.FOREVER : Math.max(1, passes), devices.musicVolume);
        }
        return devices.music.open(caller, host -> SoundCard.play(host, wav.format(), mixer)) == 0 ? 0 : 1;
    }

    @Builtin(
            name = "audio_music_volume",
            doc = "Sets the volume of this piece and later ones, from 0 to 128.",
            effect = READS)
    static void volume(Caller caller, double volume) {
        Devices devices = Devices.of(caller);
        devices.musicVolume = Math.clamp(volume / FULL_VOLUME, 0.0, 1.0);
        Playback<Mixer> device = devices.music.get();
        if (device != null) {
            device.source().setVolume(CHANNEL, devices.musicVolume);
        }
    }

    @Builtin(name = "audio_music_stop", doc = "Stops the music.", effect = READS)
    static void stop(Caller caller) {
        Devices.of(caller).music.close(caller);
    }
}
