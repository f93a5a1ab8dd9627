package org.eigenscript.audio;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import javax.sound.sampled.DataLine;

/**
 * An open line, and the thread that moves its samples a block at a time. That thread touches no script value and waits
 * for no script, so sound goes on through a long call or a collection of the script's heap.
 */
public abstract sealed class Device implements AutoCloseable permits Playback, Recording {
    private static final int BLOCKS_A_SECOND = 64;
    private static final int MAX_BLOCK_FRAMES = 4096;

    /** How long closing waits for a line that has stopped moving. */
    private static final Duration PATIENCE = Duration.ofMillis(500);

    /** One block, as the line has it. */
    final byte[] bytes;

    private final ShortBuffer view;
    private final DataLine line;
    private final long blockNanos;
    private final Thread pump = new Thread(this::pump, "eigenscript-audio");
    private volatile boolean isClosing;

    Device(DataLine line, SoundFormat format) {
        this.line = line;
        bytes = new byte[blockBytes(format)];
        view = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asShortBuffer();
        blockNanos = Duration.ofSeconds(blockFrames(format)).toNanos() / format.rate();
    }

    private static int blockFrames(SoundFormat format) {
        return Math.clamp(format.rate() / BLOCKS_A_SECOND, 1, MAX_BLOCK_FRAMES);
    }

    static int blockBytes(SoundFormat format) {
        return blockFrames(format) * format.channels() * Short.BYTES;
    }

    /** {@link #bytes} as samples. */
    final ShortBuffer view() {
        return view;
    }

    /** Moves one block, and may wait for the line. Returns false if the line took or gave less. */
    abstract boolean moveBlock();

    /** The thread's last work. */
    void finish() {}

    final void start() {
        line.start();
        pump.setDaemon(true);
        pump.start();
    }

    private void pump() {
        while (!isClosing) {
            long start = System.nanoTime();
            // The line sets the pace. One that never waits, or was unplugged, must not make this loop spin.
            long least = moveBlock() ? blockNanos / 2 : blockNanos;
            LockSupport.parkNanos(start + least - System.nanoTime());
        }
        finish();
    }

    /** Ends the thread and frees the line. It may wait a little. */
    @Override
    public final void close() {
        isClosing = true;
        LockSupport.unpark(pump);
        boolean wasInterrupted = awaitPump();
        // This also ends a read or a write that is stuck.
        line.close();
        if (awaitPump() || wasInterrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns whether Java's interrupt cut the wait short. */
    private boolean awaitPump() {
        try {
            pump.join(PATIENCE);
            return false;
        } catch (InterruptedException e) {
            return true;
        }
    }
}
