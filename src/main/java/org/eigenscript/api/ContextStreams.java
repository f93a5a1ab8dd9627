package org.eigenscript.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A VM's streams of UTF-8, on whichever reader and writers an engine's context has at the moment. Null stands for none. */
final class ContextStreams {
    private ContextStreams() {}

    /** Reads no further than a line, so that the rest stays with its context. */
    static final class Input extends InputStream {
        private final Supplier<@Nullable Reader> source;
        private ByteArrayInputStream line = new ByteArrayInputStream(new byte[0]);

        Input(Supplier<@Nullable Reader> source) {
            this.source = source;
        }

        private InputStream line() throws IOException {
            Reader reader = source.get();
            if (line.available() == 0 && reader != null) {
                StringBuilder text = new StringBuilder();
                for (int next = reader.read(); next >= 0; next = next == '\n' ? -1 : reader.read()) {
                    text.append((char) next);
                }
                line = new ByteArrayInputStream(text.toString().getBytes(UTF_8));
            }
            return line;
        }

        @Override
        public int read() throws IOException {
            return line().read();
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            return line().read(bytes, offset, length);
        }
    }

    static final class Output extends OutputStream {
        private final Supplier<@Nullable Writer> target;
        private final CharsetDecoder decoder = UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);

        /** The start of a character that the last write cut in two. */
        private ByteBuffer rest = ByteBuffer.allocate(0);

        Output(Supplier<@Nullable Writer> target) {
            this.target = target;
        }

        @Override
        public void write(int code) throws IOException {
            write(new byte[] {(byte) code}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            rest = ByteBuffer.allocate(rest.remaining() + length)
                    .put(rest)
                    .put(bytes, offset, length)
                    .flip();
            CharBuffer text = CharBuffer.allocate(rest.remaining());
            decoder.decode(rest, text, false);
            Writer writer = target.get();
            if (writer != null) {
                writer.write(text.flip().toString());
            }
        }

        @Override
        public void flush() throws IOException {
            Writer writer = target.get();
            if (writer != null) {
                writer.flush();
            }
        }
    }
}
