package org.eigenscript.audio;

/** Samples that wait between a script and a device, first in, first out. Any thread may use it. */
public final class SampleQueue implements Source {
    /** Over 12 minutes of stereo at 44,100 Hz. */
    public static final int CAPACITY = 1 << 26;

    private short[] ring = new short[0];
    private int head;
    private int size;

    /** Adds all the samples, or none if there is no room for them. Returns which. */
    public synchronized boolean offer(short[] samples) {
        if (samples.length > CAPACITY - size || (size + samples.length > ring.length && !grow(size + samples.length))) {
            return false;
        }
        int tail = head + size - (head + size >= ring.length ? ring.length : 0);
        int first = Math.min(samples.length, ring.length - tail);
        System.arraycopy(samples, 0, ring, tail, first);
        System.arraycopy(samples, first, ring, 0, samples.length - first);
        size += samples.length;
        return true;
    }

    private boolean grow(int needed) {
        short[] larger;
        try {
            larger = new short[Math.clamp(2L * ring.length, needed, CAPACITY)];
        } catch (OutOfMemoryError tooLarge) {
            return false;
        }
        size = moveTo(larger);
        head = 0;
        ring = larger;
        return true;
    }

    /** Removes the oldest samples, up to some number. */
    public synchronized short[] take(int most) {
        short[] samples = new short[Math.min(most, size)];
        moveTo(samples);
        return samples;
    }

    @Override
    public synchronized boolean fill(short[] block) {
        return moveTo(block) > 0;
    }

    private int moveTo(short[] target) {
        int count = Math.min(target.length, size);
        int first = Math.min(count, ring.length - head);
        System.arraycopy(ring, head, target, 0, first);
        System.arraycopy(ring, 0, target, first, count - first);
        head = head + count >= ring.length ? count - first : head + count;
        size -= count;
        return count;
    }

    public synchronized int size() {
        return size;
    }

    public synchronized void clear() {
        ring = new short[0];
        head = 0;
        size = 0;
    }
}
