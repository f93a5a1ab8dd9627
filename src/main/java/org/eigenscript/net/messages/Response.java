package org.eigenscript.net.messages;

import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An answer to a request. Its body is a byte string, or else a part of an open file, which whoever has the response must close.
 *
 * @param offset where in the file the body starts
 * @param length of the body, in bytes
 */
public record Response(
        int status,
        List<Header> headers,
        String text,
        @Nullable FileChannel file,
        long offset,
        long length) {
    private static final String TYPE = "Content-Type";
    private static final String PLAIN = "text/plain; charset=utf-8";
    private static final String JSON = "application/json; charset=utf-8";

    public static final Response HEALTHY = of("OK");
    public static final Response STARTING = plain(503, "Starting\n").with("Retry-After", "1");
    public static final Response NOT_FOUND = error(404, "not_found");
    public static final Response ONLY_READS = error(405, "method_not_allowed").with("Allow", "GET, HEAD, OPTIONS");
    public static final Response FORBIDDEN = plain(403, "Forbidden");
    public static final Response TIMED_OUT = plain(408, "Request timeout");
    public static final Response BODY_TOO_LARGE = plain(413, "Request body too large");
    public static final Response HEADERS_TOO_LARGE = plain(431, "Request headers too large");
    public static final Response TOO_MANY_CONNECTIONS = plain(503, "Too many connections\n");
    public static final Response OVERLOADED = plain(503, "Server busy\n");
    public static final Response FAILED = error(500, "internal_error");
    public static final Response UNAUTHORIZED = error(401, "unauthorized");
    public static final Response NO_AUTHENTICATOR = error(500, "require_auth not defined or not callable");

    /** A route's text, which is JSON if it starts like JSON. */
    public static Response of(String text) {
        return typed(200, text.startsWith("{") || text.startsWith("[") ? JSON : PLAIN, text);
    }

    public static Response denied(String text) {
        return typed(401, JSON, text);
    }

    public static Response malformed(String why) {
        return plain(400, why);
    }

    /** One with no headers. */
    public static Response bare(int status, String text) {
        return new Response(status, List.of(), text, null, 0, text.length());
    }

    private static Response plain(int status, String text) {
        return typed(status, PLAIN, text);
    }

    private static Response error(int status, String name) {
        return typed(status, JSON, "{\"error\": \"" + name + "\"}");
    }

    private static Response typed(int status, String type, String text) {
        return new Response(status, List.of(new Header(TYPE, type)), text, null, 0, text.length());
    }

    Response with(int other, List<Header> others) {
        return new Response(other, others, text, file, offset, length);
    }

    /** The same with one more header. */
    public Response with(String name, String value) {
        List<Header> more = new ArrayList<>(headers);
        more.add(new Header(name, value));
        return with(status, more);
    }

    @Nullable
    String header(String name) {
        for (int i = 0; i < headers.size(); i++) {
            if (headers.get(i).is(name)) {
                return headers.get(i).value();
            }
        }
        return null;
    }

    public boolean hasBody() {
        return status != 204 && status != 304;
    }

    /**
     * The status line and the headers.
     *
     * @param common what every response has, unless it has its own of that name
     */
    public String head(String date, List<Header> common, boolean keepsAlive) {
        StringBuilder head = new StringBuilder(256);
        head.append("HTTP/1.1 ")
                .append(status)
                .append(' ')
                .append(HttpResponseStatus.valueOf(status).reasonPhrase());
        for (Header header : headers) {
            add(head, header.name(), header.value());
        }
        if (hasBody()) {
            head.append("\r\nContent-Length: ").append(length);
        }
        addUnlessGiven(head, "Date", date);
        addUnlessGiven(head, "Cache-Control", "no-cache");
        for (Header header : common) {
            addUnlessGiven(head, header.name(), header.value());
        }
        if (status == 401 && common.stream().noneMatch(header -> header.is("WWW-Authenticate"))) {
            addUnlessGiven(head, "WWW-Authenticate", "Bearer");
        }
        return head.append(keepsAlive ? "\r\nConnection: keep-alive\r\n\r\n" : "\r\nConnection: close\r\n\r\n")
                .toString();
    }

    private void addUnlessGiven(StringBuilder head, String name, String value) {
        if (header(name) == null) {
            add(head, name, value);
        }
    }

    private static void add(StringBuilder head, String name, String value) {
        head.append("\r\n").append(name).append(": ").append(value);
    }

    /** For a response whose body will not be sent. */
    public void discard() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException ignored) {
            // It was only open for reading.
        }
    }
}
