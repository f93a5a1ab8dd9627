package org.eigenscript.audio;

/**
 * How a run of samples is laid out in time.
 *
 * @param rate frames a second
 * @param channels the samples of one frame, which lie side by side
 */
public record SoundFormat(int rate, int channels) {
    public static final SoundFormat DEFAULT = new SoundFormat(44_100, 1);
    public static final int MAX_CHANNELS = 255;
}
