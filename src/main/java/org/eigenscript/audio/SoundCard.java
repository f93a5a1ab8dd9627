package org.eigenscript.audio;

import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.DataLine;
import javax.sound.sampled.LineUnavailableException;
import javax.sound.sampled.Mixer.Info;
import javax.sound.sampled.SourceDataLine;
import javax.sound.sampled.TargetDataLine;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.jspecify.annotations.Nullable;

/** Opens the machine's devices, for 16-bit samples. Each method may wait, and gives null if no device will do. */
public final class SoundCard {
    private static final String SWITCH = "EIGS_AUDIO_DEVICE";
    private static final String NO_DEVICE = "none";

    private SoundCard() {}

    public static <S extends Source> @Nullable Playback<S> play(Host host, SoundFormat format, S source) {
        try {
            SourceDataLine line = find(host, SourceDataLine.class, format);
            line.open(pcm(format), Playback.BLOCKS_AHEAD * Device.blockBytes(format));
            Playback<S> playback = new Playback<>(line, format, source);
            playback.start();
            return playback;
        } catch (LineUnavailableException | IllegalArgumentException noDevice) {
            return null;
        }
    }

    public static @Nullable Recording record(Host host, SoundFormat format) {
        try {
            TargetDataLine line = find(host, TargetDataLine.class, format);
            line.open(pcm(format), Recording.BLOCKS_BEHIND * Device.blockBytes(format));
            Recording recording = new Recording(line, format);
            recording.start();
            return recording;
        } catch (LineUnavailableException | IllegalArgumentException noDevice) {
            return null;
        }
    }

    private static <L extends DataLine> L find(Host host, Class<L> type, SoundFormat format)
            throws LineUnavailableException {
        DataLine.Info wanted = new DataLine.Info(type, pcm(format));
        String name = host.env(SWITCH);
        if (name == null || name.isEmpty()) {
            return type.cast(AudioSystem.getLine(wanted));
        }
        if (name.equals(NO_DEVICE)) {
            throw new LineUnavailableException();
        }
        StringBuilder names = new StringBuilder();
        for (Info device : AudioSystem.getMixerInfo()) {
            if (AudioSystem.getMixer(device).isLineSupported(wanted)) {
                String own = Bytes.fromPlatform(device.getName());
                if (own.contains(name)) {
                    return type.cast(AudioSystem.getMixer(device).getLine(wanted));
                }
                names.append(names.isEmpty() ? "; these fit: '" : ", '")
                        .append(own)
                        .append('\'');
            }
        }
        host.console().err("Warning: " + SWITCH + " is '" + name + "', but no such device fits" + names + "\n");
        throw new LineUnavailableException();
    }

    private static AudioFormat pcm(SoundFormat format) {
        return new AudioFormat(
                (float) format.rate(), Short.SIZE, format.channels(), /* signed= */ true, /* bigEndian= */ false);
    }
}
