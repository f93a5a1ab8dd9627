package org.eigenscript.net.messages;

import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpVersion;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.eigenscript.platform.Host;
import org.jspecify.annotations.Nullable;

/** A request that has arrived whole, as a script sees it. */
public final class Request {
    private static final int SESSION_BYTES = 16;

    private final HttpRequest head;
    private final byte[] body;
    private final String address;
    private final ResponseHead chosen = new ResponseHead();
    private @Nullable String sessionId;

    /** The address is the client's. */
    public Request(HttpRequest head, byte[] body, String address) {
        this.head = head;
        this.body = body;
        this.address = address;
    }

    /** One that came over no socket. Its headers must be {@linkplain Header#checked checked}. */
    public static Request of(String method, String target, List<Header> headers, byte[] body) {
        HttpRequest head = new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.valueOf(method), target);
        headers.forEach(
                header -> head.headers().add(header.name(), header.value().trim()));
        return new Request(head, body, "127.0.0.1");
    }

    public String method() {
        return head.method().name();
    }

    /** The path and the query, still encoded. */
    public String target() {
        return head.uri();
    }

    public String address() {
        return address;
    }

    public void forEachHeader(BiConsumer<String, String> visitor) {
        for (Iterator<Map.Entry<CharSequence, CharSequence>> all =
                        head.headers().iteratorCharSequence();
                all.hasNext(); ) {
            Map.Entry<CharSequence, CharSequence> header = all.next();
            visitor.accept(header.getKey().toString(), header.getValue().toString());
        }
    }

    /** Each value of the header with a name, in any case. */
    public List<String> headerValues(String name) {
        return head.headers().getAll(name);
    }

    /** What a code route has asked of its response so far. */
    public ResponseHead chosen() {
        return chosen;
    }

    /** Its name in the log, which leaves out the query, since that may hold secrets. */
    @Override
    public String toString() {
        return "<" + method() + " " + HeaderText.value(Url.withoutQuery(target())) + ">";
    }

    public byte[] body() {
        return body;
    }

    /** The request line, the headers and the empty line after them. */
    public String headerText() {
        StringBuilder text = new StringBuilder();
        text.append(head.method().name()).append(' ').append(head.uri()).append(' ');
        text.append(head.protocolVersion().text()).append("\r\n");
        forEachHeader(
                (name, value) -> text.append(name).append(": ").append(value).append("\r\n"));
        return text.append("\r\n").toString();
    }

    public synchronized String sessionId(Host host) {
        if (sessionId == null) {
            sessionId = "sess_" + HexFormat.of().formatHex(host.secureRandomBytes(SESSION_BYTES));
        }
        return sessionId;
    }
}
