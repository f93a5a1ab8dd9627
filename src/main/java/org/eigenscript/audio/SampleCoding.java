package org.eigenscript.audio;

import java.nio.ByteBuffer;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioFormat.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which a WAV file stores one sample, low byte first. Java's own converters pass through 32-bit floats, and
 * scale the two signs differently, so a file would not survive being read and written.
 */
public enum SampleCoding {
    PCM8(1),
    PCM16(2),
    PCM24(3),
    PCM32(4),
    FLOAT32(4),
    FLOAT64(8);

    final int bytes;

    SampleCoding(int bytes) {
        this.bytes = bytes;
    }

    static @Nullable SampleCoding of(AudioFormat format) {
        for (SampleCoding coding : values()) {
            // A sample of 12 or 20 bits fills the top of its bytes.
            if (coding.bytes == Math.ceilDiv(format.getSampleSizeInBits(), Byte.SIZE)
                    && coding.isFloat() == format.getEncoding().equals(Encoding.PCM_FLOAT)) {
                return coding;
            }
        }
        return null;
    }

    private boolean isFloat() {
        return this == FLOAT32 || this == FLOAT64;
    }

    AudioFormat describe(SoundFormat format) {
        Encoding encoding = isFloat() ? Encoding.PCM_FLOAT : this == PCM8 ? Encoding.PCM_UNSIGNED : Encoding.PCM_SIGNED;
        float rate = (float) format.rate();
        return new AudioFormat(
                encoding, rate, bytes * Byte.SIZE, format.channels(), bytes * format.channels(), rate, false);
    }

    double get(ByteBuffer data, int index) {
        int at = index * bytes;
        return switch (this) {
            case PCM8 -> (Byte.toUnsignedInt(data.get(at)) - 0x80) / 0x1p7;
            case PCM16 -> data.getShort(at) / 0x1p15;
            case PCM24 -> (data.getShort(at + 1) << Byte.SIZE | Byte.toUnsignedInt(data.get(at))) / 0x1p23;
            case PCM32 -> data.getInt(at) / 0x1p31;
            case FLOAT32 -> data.getFloat(at);
            case FLOAT64 -> data.getDouble(at);
        };
    }

    /** A whole number is rounded, and clipped to its range. */
    void put(ByteBuffer data, double sample) {
        switch (this) {
            case FLOAT32 -> data.putFloat((float) Math.clamp(sample, -Float.MAX_VALUE, Float.MAX_VALUE));
            case FLOAT64 -> data.putDouble(sample);
            case PCM8, PCM16, PCM24, PCM32 -> {
                long half = 1L << (bytes * Byte.SIZE - 1);
                long word = Math.clamp(Math.round(sample * (double) half), -half, half - 1) + (this == PCM8 ? half : 0);
                for (int i = 0; i < bytes; i++) {
                    data.put((byte) (word >> (i * Byte.SIZE)));
                }
            }
        }
    }
}
