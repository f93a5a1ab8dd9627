package org.eigenscript.audio;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds up the clips on its channels, which are numbered from 1. Any thread may use it. */
public final class Mixer implements Source {
    public static final int CHANNELS = 16;
    public static final int FOREVER = -1;
    public static final double MAX_VOLUME = 4;

    private static final class Clip {
        final int channel;
        final short[] samples;

        /** Counting the one under way; or {@link #FOREVER}. */
        long passes;

        int position;
        double volume;

        Clip(int channel, short[] samples, long passes, double volume) {
            this.channel = channel;
            this.samples = samples;
            this.passes = passes;
            this.volume = volume;
        }

        void addTo(int[] sums) {
            for (int i = 0; i < sums.length && passes != 0; i++) {
                sums[i] += (int) (samples[position] * volume);
                if (++position == samples.length) {
                    position = 0;
                    passes -= passes == FOREVER ? 0 : 1;
                }
            }
        }
    }

    /** The oldest first. */
    private final List<Clip> clips = new ArrayList<>();

    private int[] sums = new int[0];
    private boolean isPaused;

    /**
     * Starts a clip, and returns its channel.
     *
     * @param samples at least one; the mixer keeps the array
     * @param passes at least one, or {@link #FOREVER}
     */
    public synchronized int play(short[] samples, long passes, double volume) {
        if (clips.size() == CHANNELS) {
            clips.remove(leastMissed());
        }
        int channel = 1;
        while (on(channel) != null) {
            channel++;
        }
        clips.add(new Clip(channel, samples, passes, volume));
        return channel;
    }

    /** An endless loop is usually the background, so it outlasts the effects. */
    private Clip leastMissed() {
        for (Clip clip : clips) {
            if (clip.passes != FOREVER) {
                return clip;
            }
        }
        return clips.getFirst();
    }

    private @Nullable Clip on(int channel) {
        for (Clip clip : clips) {
            if (clip.channel == channel) {
                return clip;
            }
        }
        return null;
    }

    /** Returns whether the channel is playing. */
    public synchronized boolean setVolume(int channel, double volume) {
        Clip clip = on(channel);
        if (clip != null) {
            clip.volume = Math.clamp(volume, 0, MAX_VOLUME);
        }
        return clip != null;
    }

    /** Returns whether the channel was playing. */
    public synchronized boolean stop(int channel) {
        return clips.remove(on(channel));
    }

    public synchronized void clear() {
        clips.clear();
    }

    public synchronized void setPaused(boolean paused) {
        isPaused = paused;
    }

    /** The samples yet to be played, on the channels that will end. */
    public synchronized long remaining() {
        long total = 0;
        for (Clip clip : clips) {
            total += clip.passes == FOREVER ? 0 : clip.passes * clip.samples.length - clip.position;
        }
        return total;
    }

    @Override
    public synchronized boolean fill(short[] block) {
        if (isPaused || clips.isEmpty()) {
            return false;
        }
        if (sums.length != block.length) {
            sums = new int[block.length];
        }
        Arrays.fill(sums, 0);
        for (Clip clip : clips) {
            clip.addTo(sums);
        }
        clips.removeIf(clip -> clip.passes == 0);
        for (int i = 0; i < block.length; i++) {
            block[i] = (short) Math.clamp(sums[i], Short.MIN_VALUE, Short.MAX_VALUE);
        }
        return true;
    }
}
