package org.eigenscript.builtins.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Arrays;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.platform.Bytes;
import org.jspecify.annotations.Nullable;

/** Turns a stream in a named encoding into pieces of UTF-8, without a byte order mark. It stops where the stream is not such text. */
final class TextDecoder {
    /** The name that asks for the bytes as they are. */
    private static final String NO_ENCODING = "bytes";

    private static final int BLOCK_BYTES = 32 << 10;
    private static final char BYTE_ORDER_MARK = '\uFEFF';
    private static final int MARK_BYTES = 3;

    private final @Nullable CharsetDecoder decoder;
    private final ByteBuffer input = ByteBuffer.allocate(BLOCK_BYTES).flip();
    private final CharBuffer chars = CharBuffer.allocate(BLOCK_BYTES);
    private boolean isAtStart = true;
    private boolean isAtEnd;
    private @Nullable String fault;

    TextDecoder(String encoding) {
        decoder = encoding.equals(NO_ENCODING) ? null : charset(encoding).newDecoder();
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            throw ScriptError.value("there is no encoding '" + name
                    + "'; common ones are utf-8, windows-1252, iso-8859-1 and utf-16, and '" + NO_ENCODING
                    + "' checks nothing");
        }
    }

    /** Whether the pieces differ from the stream by more than its byte order mark. */
    boolean changesBytes() {
        return decoder != null && !decoder.charset().equals(UTF_8);
    }

    /** Why the pieces ended before the stream did, or null. */
    @Nullable
    String fault() {
        return fault;
    }

    /** The next piece, which is not empty; null at the end of the stream or at a {@link #fault}. */
    byte @Nullable [] next(InputStream source) throws IOException {
        while (fault == null) {
            // ASCII is UTF-8 already.
            byte[] piece = decoder == null
                            || (!changesBytes() && ByteScans.isPlain(input.array(), input.position(), input.limit()))
                    ? rest()
                    : decode(decoder);
            if (piece.length > 0) {
                return piece;
            }
            if (isAtEnd || fault != null) {
                break;
            }
            input.compact();
            int count = source.read(input.array(), input.position(), input.remaining());
            input.position(input.position() + Math.max(0, count)).flip();
            isAtEnd = count < 0;
        }
        return null;
    }

    private byte[] rest() {
        byte[] piece = new byte[input.remaining()];
        input.get(piece);
        isAtStart &= piece.length == 0;
        return piece;
    }

    private byte[] decode(CharsetDecoder coder) {
        int start = input.position();
        CoderResult result = coder.decode(input, chars.clear(), isAtEnd);
        byte[] piece = changesBytes()
                ? new String(chars.array(), 0, chars.position()).getBytes(UTF_8)
                : Arrays.copyOfRange(input.array(), start, input.position());
        if (isAtStart && piece.length > 0) {
            isAtStart = false;
            piece = chars.get(0) == BYTE_ORDER_MARK ? Arrays.copyOfRange(piece, MARK_BYTES, piece.length) : piece;
        }
        int zero = Bytes.decode(piece).indexOf('\0');
        if (zero >= 0) {
            fault = "there is a zero byte, so the file is UTF-16 or binary; save it as UTF-8,"
                    + " or pass {\"encoding\": \"utf-16le\"} or {\"encoding\": \"" + NO_ENCODING + "\"}";
            return Arrays.copyOf(piece, zero);
        }
        if (result.isError()) {
            fault = "the text is not " + coder.charset().name() + "; save the file as UTF-8, or pass its encoding,"
                    + " as in {\"encoding\": \"windows-1252\"} or {\"encoding\": \"UTF-16\"}";
        }
        return piece;
    }
}
