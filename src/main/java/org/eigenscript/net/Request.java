package org.eigenscript.net;

import io.netty.handler.codec.http.HttpRequest;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.Map;
import org.eigenscript.platform.Host;
import org.jspecify.annotations.Nullable;

/** A request that has arrived whole, as a code route sees it. */
public final class Request {
    private static final int SESSION_BYTES = 16;

    private final HttpRequest head;
    private final byte[] body;
    private @Nullable String sessionId;

    Request(HttpRequest head, byte[] body) {
        this.head = head;
        this.body = body;
    }

    public byte[] body() {
        return body;
    }

    /** The request line, the headers and the empty line after them. */
    public String headerText() {
        StringBuilder text = new StringBuilder();
        text.append(head.method().name()).append(' ').append(head.uri()).append(' ');
        text.append(head.protocolVersion().text()).append("\r\n");
        for (Iterator<Map.Entry<CharSequence, CharSequence>> all =
                        head.headers().iteratorCharSequence();
                all.hasNext(); ) {
            Map.Entry<CharSequence, CharSequence> header = all.next();
            text.append(header.getKey()).append(": ").append(header.getValue()).append("\r\n");
        }
        return text.append("\r\n").toString();
    }

    public synchronized String sessionId(Host host) {
        if (sessionId == null) {
            sessionId = "sess_" + HexFormat.of().formatHex(host.secureRandomBytes(SESSION_BYTES));
        }
        return sessionId;
    }
}
