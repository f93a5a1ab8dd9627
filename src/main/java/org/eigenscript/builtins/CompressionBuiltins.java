package org.eigenscript.builtins;

import static org.eigenscript.vm.Builtin.Effect.READS;
import static org.eigenscript.vm.Param.Type.BUFFER;
import static org.eigenscript.vm.Param.Type.LIST;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.eigenscript.heap.ScriptError;
import org.eigenscript.vm.Builtin;
import org.eigenscript.vm.Caller;
import org.eigenscript.vm.Param;

/**
 * Each takes a list or a buffer of bytes and gives a list; damaged data raises {@code value}, and data that expands past
 * 256 MiB raises {@code limit}.
 */
final class CompressionBuiltins {
    private static final int MAX_EXPANDED_BYTES = 256 << 20;
    private static final int PIECE_BYTES = 1 << 16;
    private static final String NEEDS_BYTES = " requires a list of byte values or a buffer";

    private CompressionBuiltins() {}

    @Builtin(
            name = "deflate",
            doc = "Compresses to raw DEFLATE, as inside a ZIP file.",
            effect = READS,
            pure = true,
            usage = "deflate" + NEEDS_BYTES)
    static long deflate(Caller caller, @Param({LIST, BUFFER}) long bytes) {
        return compress(caller, bytes, true);
    }

    @Builtin(
            name = "zlib_deflate",
            doc = "Compresses to the zlib format.",
            effect = READS,
            pure = true,
            usage = "zlib_deflate" + NEEDS_BYTES)
    static long zlibDeflate(Caller caller, @Param({LIST, BUFFER}) long bytes) {
        return compress(caller, bytes, false);
    }

    private static long compress(Caller caller, long bytes, boolean raw) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        byte[] piece = new byte[PIECE_BYTES];
        try (Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, raw)) {
            byte[] input = Numbers.bytes(caller.heap(), bytes);
            // Input goes in by pieces, since any amount of it may come out as one piece.
            for (int at = 0, count; at < input.length; at += count) {
                count = Math.min(PIECE_BYTES, input.length - at);
                deflater.setInput(input, at, count);
                while (!deflater.needsInput()) {
                    caller.heap().checkStopAndYield();
                    output.write(piece, 0, deflater.deflate(piece));
                }
            }
            deflater.finish();
            while (!deflater.finished()) {
                output.write(piece, 0, deflater.deflate(piece));
            }
        }
        return Numbers.listOfBytes(caller, output.toByteArray());
    }

    @Builtin(
            name = "inflate",
            doc = "Expands raw DEFLATE.",
            effect = READS,
            pure = true,
            usage = "inflate" + NEEDS_BYTES)
    static long inflate(Caller caller, @Param({LIST, BUFFER}) long bytes) {
        return expand(caller, "inflate", Numbers.bytes(caller.heap(), bytes), true);
    }

    @Builtin(
            name = "zlib_inflate",
            doc = "Expands the zlib or the gzip format, whichever it is given.",
            effect = READS,
            pure = true,
            usage = "zlib_inflate" + NEEDS_BYTES)
    static long zlibInflate(Caller caller, @Param({LIST, BUFFER}) long bytes) {
        return expand(caller, "zlib_inflate", Numbers.bytes(caller.heap(), bytes), false);
    }

    private static long expand(Caller caller, String builtin, byte[] input, boolean raw) {
        boolean isGzip = !raw && input.length >= 2 && input[0] == 0x1F && input[1] == (byte) 0x8B;
        ByteArrayInputStream source = new ByteArrayInputStream(input) {
            @Override
            public synchronized int read(byte[] piece, int offset, int length) {
                caller.heap().checkStopAndYield();
                return super.read(piece, offset, length);
            }
        };
        byte[] output;
        try (Inflater inflater = new Inflater(raw)) {
            try (InputStream in = isGzip ? new GZIPInputStream(source) : new InflaterInputStream(source, inflater)) {
                output = in.readNBytes(Inputs.room(caller.heap(), Long.BYTES, MAX_EXPANDED_BYTES) + 1);
            } catch (IOException failure) {
                // The gzip reader keeps its place to itself, apart from how much it has taken.
                long place = isGzip ? input.length - source.available() : inflater.getBytesRead();
                throw damaged(
                        builtin,
                        failure instanceof EOFException ? "the data ends early" : String.valueOf(failure.getMessage()),
                        place);
            }
            if (inflater.needsDictionary()) {
                throw damaged(builtin, "it needs a preset dictionary", inflater.getBytesRead());
            }
        } catch (OutOfMemoryError tooLarge) {
            throw ScriptError.limit(builtin + ": not enough memory for the expanded data");
        }
        Inputs.requireRoom(
                caller.heap(), builtin + ": the expanded data", output.length, Long.BYTES, MAX_EXPANDED_BYTES);
        return Numbers.listOfBytes(caller, output);
    }

    private static ScriptError damaged(String builtin, String cause, long place) {
        return ScriptError.value(
                builtin + ": invalid or truncated stream (" + cause + ", within the first " + place + " bytes)");
    }
}
