package org.eigenscript.audio;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntToDoubleFunction;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioFormat.Encoding;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.UnsupportedAudioFileException;

/** The sound in a WAV file. Java reads and writes the header, and {@link SampleCoding} the samples. */
public final class Wav {
    /** The most that a header can state with 255 channels of 32 bits. */
    public static final int MAX_RATE = 2_000_000;

    /** A program that writes to a pipe cannot know the size of its data, and claims this much or more. */
    private static final long UNKNOWN_SIZE = 0x7FFF_0000;

    /** Where a file states its own size. */
    private static final int TOTAL_SIZE = 4;

    private final SoundFormat format;
    private final SampleCoding coding;
    private final ByteBuffer data;

    private Wav(SoundFormat format, SampleCoding coding, ByteBuffer data) {
        this.format = format;
        this.coding = coding;
        this.data = data.order(ByteOrder.LITTLE_ENDIAN);
    }

    public SoundFormat format() {
        return format;
    }

    /** The number of samples, in all channels together. */
    public int length() {
        return data.limit() / coding.bytes;
    }

    /** From -1 to 1, unless the file holds floats, which may be anything. */
    public double sample(int index) {
        return coding.get(data, index);
    }

    /**
     * Finds the sound in the bytes of a file.
     *
     * @param file given up by the caller
     * @throws IOException with a message that says what the file is, or what is wrong with it
     */
    public static Wav read(byte[] file) throws IOException {
        // Java would also accept other formats, and would synthesize a MIDI file.
        WavFaults.requireWav(file);
        ByteBuffer words = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        long statedTotal = Integer.toUnsignedLong(words.getInt(TOTAL_SIZE));
        // Many programs get that size wrong, and some of Java's readers would stop there.
        words.putInt(TOTAL_SIZE, -1);
        ByteArrayInputStream rest = new ByteArrayInputStream(file);
        AudioFormat stored;
        try {
            stored = AudioSystem.getAudioInputStream(rest).getFormat();
        } catch (UnsupportedAudioFileException | IOException | RuntimeException unreadable) {
            // Java's readers divide by fields of the header that they have not checked.
            throw WavFaults.ofHeader(file);
        }
        SoundFormat format = new SoundFormat((int) stored.getSampleRate(), stored.getChannels());
        SampleCoding coding = SampleCoding.of(stored);
        if (coding == null
                || format.rate() < 1
                || format.channels() < 1
                || format.channels() > SoundFormat.MAX_CHANNELS
                || stored.getFrameSize() != coding.bytes * format.channels()) {
            throw WavFaults.ofHeader(file);
        }
        WavFaults.requireFrameSize(file, stored.getFrameSize());
        int start = file.length - rest.available();
        int size = dataSize(words, start, statedTotal);
        size -= size % stored.getFrameSize();
        if (stored.getEncoding().equals(Encoding.ULAW) || stored.getEncoding().equals(Encoding.ALAW)) {
            if (stored.getSampleSizeInBits() != Byte.SIZE) {
                throw WavFaults.ofHeader(file);
            }
            byte[] expanded = AudioSystem.getAudioInputStream(
                            SampleCoding.PCM16.describe(format),
                            new AudioInputStream(rest, stored, size / stored.getFrameSize()))
                    .readAllBytes();
            return new Wav(format, SampleCoding.PCM16, ByteBuffer.wrap(expanded));
        }
        return new Wav(format, coding, words.slice(start, size));
    }

    /** Java takes the stated size on trust, and says nothing when the file ends sooner. */
    private static int dataSize(ByteBuffer words, int start, long statedTotal) throws IOException {
        long stated = Integer.toUnsignedLong(words.getInt(start - Integer.BYTES));
        int present = words.limit() - start;
        // A recorder that was killed leaves the sizes of a file that ends with its header.
        boolean isUnfinished = stated == 0 && statedTotal < start;
        if (isUnfinished || stated >= UNKNOWN_SIZE) {
            return present;
        }
        if (stated > present) {
            throw new IOException("it is cut short, with " + present + " of its " + stated + " bytes of sound");
        }
        return (int) stated;
    }

    /** The bytes of sound that some samples make. */
    public static long size(SampleCoding coding, int length) {
        return (long) coding.bytes * length;
    }

    /** The bytes of a file. The samples must be whole frames, whose {@link #size} fits an array. */
    public static byte[] write(SoundFormat format, SampleCoding coding, int length, IntToDoubleFunction samples) {
        ByteBuffer data = ByteBuffer.allocate(length * coding.bytes).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < length; i++) {
            coding.put(data, samples.applyAsDouble(i));
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try {
            AudioSystem.write(
                    new AudioInputStream(
                            new ByteArrayInputStream(data.array()),
                            coding.describe(format),
                            length / format.channels()),
                    AudioFileFormat.Type.WAVE,
                    file);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return file.toByteArray();
    }
}
