package org.eigenscript.audio;

import java.util.concurrent.atomic.AtomicBoolean;
import javax.sound.sampled.TargetDataLine;

/** A device that records, and keeps the samples until they are taken. */
public final class Recording extends Device {
    /** The blocks in the line's buffer, which only has to outlast a pause of the JVM. */
    static final int BLOCKS_BEHIND = 32;

    private final TargetDataLine line;
    private final int channels;
    private final SampleQueue queue = new SampleQueue();
    private final AtomicBoolean hasOverflowed = new AtomicBoolean();

    Recording(TargetDataLine line, SoundFormat format) {
        super(line, format);
        this.line = line;
        channels = format.channels();
    }

    /** Removes the oldest whole frames, up to some number of samples. */
    public short[] take(int most) {
        return queue.take(most - most % channels);
    }

    /** Whether samples were lost for lack of room since this was last asked. */
    public boolean takeOverflow() {
        return hasOverflowed.getAndSet(false);
    }

    @Override
    boolean moveBlock() {
        int count = Math.max(0, line.read(bytes, 0, bytes.length));
        short[] samples = new short[count / Short.BYTES];
        view().get(0, samples);
        if (!queue.offer(samples)) {
            hasOverflowed.set(true);
        }
        return count == bytes.length;
    }
}
