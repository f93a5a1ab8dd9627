package org.eigenscript.builtins.io;

import org.eigenscript.heap.memory.Memory;
import org.eigenscript.platform.text.ByteWords;

/** Searches of a block of text that take eight bytes at a step. */
final class ByteScans {
    private static final long TOP_BITS = ByteWords.spread(0x80);

    private ByteScans() {}

    /** Whether every byte in a range is ASCII, and none is zero. */
    static boolean isPlain(byte[] bytes, int from, int to) {
        long seen = 0;
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            long word = Memory.getLong(bytes, at);
            seen |= word | ByteWords.markZeros(word);
        }
        for (; at < to; at++) {
            seen |= bytes[at] | (bytes[at] - 1);
        }
        return (seen & TOP_BITS) == 0;
    }

    /** The place of the first LF or CR from a place on, or else the length. */
    static int lineBreak(byte[] bytes, int from) {
        int at = from;
        while (at < bytes.length) {
            if (at <= bytes.length - Long.BYTES) {
                long controls = ByteWords.markBelow(Memory.getLong(bytes, at), '\r' + 1);
                if (controls == 0) {
                    at += Long.BYTES;
                    continue;
                }
                at += ByteWords.firstMarked(controls);
            }
            if (bytes[at] == '\n' || bytes[at] == '\r') {
                break;
            }
            at++;
        }
        return at;
    }
}
