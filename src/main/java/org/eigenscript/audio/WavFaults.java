package org.eigenscript.audio;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eigenscript.platform.Bytes;

/** Says why a file cannot be read as WAV. Java only says that it is unsupported. */
final class WavFaults {
    private static final int HEAD_BYTES = 1 << 16;
    private static final String ADVICE = "; convert it to a WAV file of PCM samples";

    private record Signature(String start, String name) {}

    private static final List<Signature> OTHER_FORMATS = List.of(
            new Signature("\\xFF[\\xF0\\xF1\\xF8\\xF9]", "an AAC file"),
            new Signature("ID3|\\xFF[\\xE2-\\xFF]", "an MP3 file"),
            new Signature("OggS", "an Ogg file"),
            new Signature("fLaC", "a FLAC file"),
            new Signature("....ftyp", "an MP4 or M4A file"),
            new Signature("\\x1A\\x45\\xDF\\xA3", "a WebM file"),
            new Signature("FORM....AIF", "an AIFF file"),
            new Signature("\\.snd", "an AU file"),
            new Signature("MThd", "a MIDI file"),
            new Signature("RF64|BW64", "an RF64 file"),
            new Signature("RIFX", "a big-endian RIFX file"));

    private WavFaults() {}

    private static Matcher head(byte[] file, String pattern) {
        String head = Bytes.decode(Arrays.copyOf(file, Math.min(file.length, HEAD_BYTES)));
        return Pattern.compile(pattern, Pattern.DOTALL).matcher(head);
    }

    static void requireWav(byte[] file) throws IOException {
        if (head(file, "RIFF....WAVE").lookingAt()) {
            return;
        }
        for (Signature other : OTHER_FORMATS) {
            if (head(file, other.start).lookingAt()) {
                throw new IOException("it is " + other.name + ADVICE);
            }
        }
        throw new IOException(file.length == 0 ? "it is empty" : "it is not a WAV file");
    }

    /** The fault of a WAV file whose header Java refuses, or that makes no sense. */
    static IOException ofHeader(byte[] file) {
        // The tag of an extensible header stands 24 bytes further on.
        Matcher format = head(file, "fmt ....(?:\\xFE\\xFF.{22})?+(.)(.)");
        int tag = format.find() ? format.group(1).charAt(0) | format.group(2).charAt(0) << Byte.SIZE : 0;
        String compression = switch (tag) {
            case 0, 1, 3, 6, 7 -> "";
            case 0x02, 0x11 -> "ADPCM";
            case 0x31 -> "GSM";
            case 0x50, 0x55 -> "MP3";
            default -> "format 0x" + Integer.toHexString(tag);
        };
        return new IOException(
                compression.isEmpty()
                        ? "its header is damaged or cut short"
                        : "its sound is compressed as " + compression + ADVICE);
    }
}
