package org.eigenscript.audio;

/** What a {@link Playback} plays. */
public interface Source {
    /** Writes the next samples over a block of silence, without waiting. Returns whether there were any. */
    boolean fill(short[] block);
}
