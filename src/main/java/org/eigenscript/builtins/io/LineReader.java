package org.eigenscript.builtins.io;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.eigenscript.builtins.support.Inputs;
import org.eigenscript.builtins.support.Sizes;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.jspecify.annotations.Nullable;

/** Cuts a text into lines, which LF, CRLF or CR ends. It keeps one block of the text, and the line that is under way. */
final class LineReader {
    private final String path;
    private final TextDecoder decoder;
    private final ByteArrayOutputStream unfinished = new ByteArrayOutputStream();

    /** Whether the last piece ended in CR, so that an LF may still belong to it. */
    private boolean isAfterReturn;

    private long lines;

    LineReader(String path, String encoding) {
        this.path = path;
        decoder = new TextDecoder(encoding);
    }

    /** Adds the lines that end in the next block to a fresh list. Returns false, having added none, once no block is left. */
    boolean addLines(Heap heap, InputStream source, long list) throws IOException {
        byte[] piece = decoder.next(source);
        if (piece == null) {
            return false;
        }
        Sizes.requireRoom(heap, piece.length);
        heap.checkStop();

        int start = isAfterReturn && piece[0] == '\n' ? 1 : 0;
        for (int end = ByteScans.lineBreak(piece, start); end < piece.length; end = ByteScans.lineBreak(piece, start)) {
            Lists.addToFresh(heap, list, line(heap, piece, start, end));
            lines++;
            start = end + (piece[end] == '\r' && end + 1 < piece.length && piece[end + 1] == '\n' ? 2 : 1);
        }
        isAfterReturn = piece[piece.length - 1] == '\r';
        keep(heap, piece, start, piece.length);
        return true;
    }

    private long line(Heap heap, byte[] piece, int start, int end) {
        if (unfinished.size() == 0) {
            return Strings.of(heap, piece, start, end - start);
        }
        keep(heap, piece, start, end);
        return takeRest(heap);
    }

    private void keep(Heap heap, byte[] piece, int start, int end) {
        String subject = path + ": line " + (lines + 1);
        Inputs.requireRoom(heap, subject, (long) unfinished.size() + end - start, 1, Inputs.MAX_FILE_BYTES);
        try {
            unfinished.write(piece, start, end - start);
        } catch (OutOfMemoryError tooLong) {
            throw ScriptError.limit(subject + " does not fit in memory");
        }
    }

    boolean hasRest() {
        return unfinished.size() > 0;
    }

    /** What follows the last line break. */
    long takeRest(Heap heap) {
        byte[] rest;
        try {
            rest = unfinished.toByteArray();
        } catch (OutOfMemoryError tooLong) {
            throw ScriptError.limit(path + ": line " + (lines + 1) + " does not fit in memory");
        }
        unfinished.reset();
        return Strings.of(heap, rest, 0, rest.length);
    }

    /** The message for a text that ended at bytes which its encoding does not have; otherwise null. */
    @Nullable
    String fault() {
        return decoder.fault() == null ? null : path + ": line " + (lines + 1) + ": " + decoder.fault();
    }
}
