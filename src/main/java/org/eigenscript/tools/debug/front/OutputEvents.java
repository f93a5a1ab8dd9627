package org.eigenscript.tools.debug.front;

import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import org.eclipse.lsp4j.debug.OutputEventArguments;

/** One of a program's output streams, as events for the editor. A character may be split between two writes. */
final class OutputEvents extends OutputStream {
    private final Connection connection;
    private final String category;
    private final CharsetDecoder decoder =
            StandardCharsets.UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
    private ByteBuffer rest = ByteBuffer.allocate(0);

    OutputEvents(Connection connection, String category) {
        this.connection = connection;
        this.category = category;
    }

    @Override
    public void write(int one) {
        write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        rest = ByteBuffer.allocate(rest.remaining() + length)
                .put(rest)
                .put(bytes, offset, length)
                .flip();
        CharBuffer text = CharBuffer.allocate(rest.remaining());
        decoder.decode(rest, text, false);
        OutputEventArguments event = new OutputEventArguments();
        event.setCategory(category);
        event.setOutput(text.flip().toString());
        connection.send(client -> client.output(event));
    }
}
