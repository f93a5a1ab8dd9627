package org.eigenscript.audio;

import java.util.Arrays;
import javax.sound.sampled.SourceDataLine;

/** A device that plays a source. It plays silence when the source has nothing, so that the line never runs dry. */
public final class Playback<S extends Source> extends Device {
    /** The blocks in the line's buffer. More would delay every sound; fewer would not outlast a pause of the JVM. */
    static final int BLOCKS_AHEAD = 4;

    private final SourceDataLine line;
    private final S source;
    private final short[] block;

    /** The bytes of silence that would push the last sound out of the line's buffer. */
    private int unheard;

    Playback(SourceDataLine line, SoundFormat format, S source) {
        super(line, format);
        this.line = line;
        this.source = source;
        block = new short[view().capacity()];
    }

    public S source() {
        return source;
    }

    @Override
    boolean moveBlock() {
        Arrays.fill(block, (short) 0);
        unheard = source.fill(block) ? line.getBufferSize() + bytes.length : Math.max(0, unheard - bytes.length);
        view().put(0, block);
        return write();
    }

    /** A script counts as played whatever has left the source, so closing must not cut that off. */
    @Override
    void finish() {
        Arrays.fill(bytes, (byte) 0);
        while (unheard > 0 && write()) {
            unheard -= bytes.length;
        }
    }

    private boolean write() {
        return line.write(bytes, 0, bytes.length) == bytes.length;
    }
}
