package org.eigenscript.net;

import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/**
 * An answer to a request. Its body is a byte string, or else an open file, which whoever has the response must close.
 *
 * @param length of the body, in bytes
 */
record Response(
        HttpResponseStatus status,
        String type,
        String text,
        @Nullable FileChannel file,
        long length) {
    private static final String PLAIN = "text/plain";
    private static final String JSON = "application/json";

    static final Response HEALTHY = of("OK");
    static final Response PREFLIGHT = plain(HttpResponseStatus.NO_CONTENT, "");
    static final Response NOT_FOUND = error(HttpResponseStatus.NOT_FOUND, "not_found");
    static final Response FORBIDDEN = plain(HttpResponseStatus.FORBIDDEN, "Forbidden");
    static final Response TIMED_OUT = plain(HttpResponseStatus.REQUEST_TIMEOUT, "Request timeout");
    static final Response HEADERS_TOO_LARGE =
            plain(HttpResponseStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "Request headers too large");
    static final Response TOO_MANY_CONNECTIONS =
            plain(HttpResponseStatus.SERVICE_UNAVAILABLE, "Too many connections\n");
    static final Response OVERLOADED = plain(HttpResponseStatus.SERVICE_UNAVAILABLE, "Server busy\n");
    static final Response FAILED = error(HttpResponseStatus.INTERNAL_SERVER_ERROR, "internal_error");
    static final Response UNAUTHORIZED = error(HttpResponseStatus.UNAUTHORIZED, "unauthorized");
    static final Response NO_AUTHENTICATOR =
            error(HttpResponseStatus.INTERNAL_SERVER_ERROR, "require_auth not defined or not callable");

    /** A route's text, which is JSON if it starts like JSON. */
    static Response of(String text) {
        return of(HttpResponseStatus.OK, text.startsWith("{") || text.startsWith("[") ? JSON : PLAIN, text);
    }

    static Response denied(String text) {
        return of(HttpResponseStatus.UNAUTHORIZED, JSON, text);
    }

    static Response malformed(String why) {
        return plain(HttpResponseStatus.BAD_REQUEST, why);
    }

    private static Response plain(HttpResponseStatus status, String text) {
        return of(status, PLAIN, text);
    }

    private static Response error(HttpResponseStatus status, String name) {
        return of(status, JSON, "{\"error\": \"" + name + "\"}");
    }

    private static Response of(HttpResponseStatus status, String type, String text) {
        return new Response(status, type, text, null, text.length());
    }

    /** The status line and the headers. What a script has chosen in them comes from the site. */
    String head(RouteTable site, boolean keepsAlive) {
        String origin = site.origin();
        StringBuilder head = new StringBuilder(160);
        head.append("HTTP/1.1 ").append(status.code()).append(' ').append(status.reasonPhrase());
        boolean isPreflight = status.equals(HttpResponseStatus.NO_CONTENT);
        if (isPreflight) {
            head.append("\r\nAllow: GET, HEAD, OPTIONS");
        } else {
            head.append("\r\nContent-Type: ")
                    .append(type)
                    .append("\r\nContent-Length: ")
                    .append(length);
        }
        head.append("\r\nCache-Control: no-cache").append(site.headers().lines());
        if (origin != null) {
            head.append("\r\nAccess-Control-Allow-Origin: ").append(origin);
            head.append("\r\nAccess-Control-Allow-Methods: GET, ").append(isPreflight ? "HEAD" : "POST");
            head.append(", OPTIONS\r\nAccess-Control-Allow-Headers: Content-Type");
        }
        return head.append(keepsAlive ? "\r\nConnection: keep-alive\r\n\r\n" : "\r\nConnection: close\r\n\r\n")
                .toString();
    }

    /** For a response whose body will not be sent. */
    void discard() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException ignored) {
            // It was only open for reading.
        }
    }
}
