package org.eigenscript.audio;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.eigenscript.platform.Bytes;

/** Says why a file cannot be read as WAV. Java only says that it is unsupported. */
final class WavFaults {
    private static final int HEAD_BYTES = 12;

    /** A chunk starts with four letters and the size of the rest. */
    private static final int CHUNK_HEAD = 8;

    private static final int FORMAT_CHUNK = 'f' | 'm' << 8 | 't' << 16 | ' ' << 24;

    // Offsets in that chunk.
    private static final int TAG = 0;
    private static final int FRAME_SIZE = 12;
    private static final int EXTENDED_TAG = 24;

    private static final int EXTENSIBLE = 0xFFFE;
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

    private static boolean startsWith(byte[] file, String pattern) {
        String head = Bytes.decode(Arrays.copyOf(file, Math.min(file.length, HEAD_BYTES)));
        return Pattern.compile(pattern, Pattern.DOTALL).matcher(head).lookingAt();
    }

    static void requireWav(byte[] file) throws IOException {
        if (startsWith(file, "RIFF....WAVE")) {
            return;
        }
        for (Signature other : OTHER_FORMATS) {
            if (startsWith(file, other.start)) {
                throw new IOException("it is " + other.name + ADVICE);
            }
        }
        throw new IOException(file.length == 0 ? "it is empty" : "it is not a WAV file");
    }

    /** Java works the size of a plain frame out for itself, and so would misread one whose samples are padded. */
    static void requireFrameSize(byte[] file, int size) throws IOException {
        int stated = formatField(file, FRAME_SIZE);
        if (stated > size) {
            throw new IOException("its samples are padded to more bytes than they need" + ADVICE);
        }
    }

    /** The fault of a WAV file whose header Java refuses, or that makes no sense. */
    static IOException ofHeader(byte[] file) {
        int tag = formatField(file, TAG) == EXTENSIBLE ? formatField(file, EXTENDED_TAG) : formatField(file, TAG);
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

    /** The 16 bits at an offset in the chunk that describes the format; 0 if the file lacks them. */
    private static int formatField(byte[] file, int offset) {
        ByteBuffer words = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        long chunk = HEAD_BYTES;
        while (chunk + CHUNK_HEAD + offset + Short.BYTES <= file.length) {
            if (words.getInt((int) chunk) == FORMAT_CHUNK) {
                return words.getChar((int) chunk + CHUNK_HEAD + offset);
            }
            long size = Integer.toUnsignedLong(words.getInt((int) chunk + Integer.BYTES));
            chunk += CHUNK_HEAD + size + size % 2;
        }
        return 0;
    }
}
