package org.eigenscript.net.messages;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.platform.NumberText;

/** The status, the headers and the cookies that a script has chosen for one response. All that it holds can be sent. */
public final class ResponseHead {
    private static final int MAX_BYTES = 64 << 10;
    private static final String COOKIE = "Set-Cookie";

    private final List<Header> headers = new ArrayList<>(2);

    /** Zero until one is chosen. */
    private int status;

    public void setStatus(String builtin, double number) {
        if (number < 200 || number > 599 || number != Math.rint(number)) {
            throw ScriptError.value(builtin + ": the status must be a whole number from 200 to 599 (got "
                    + NumberText.of(number) + ")");
        }
        status = (int) number;
    }

    /** Replaces a header of the same name, in any case. */
    public void setHeader(String builtin, String name, String value) {
        Header header = Header.checked(builtin, name, value);
        if (header.isFraming() || header.is(COOKIE)) {
            throw ScriptError.value(builtin + ": "
                    + (header.is(COOKIE)
                            ? "give a cookie among the cookies, not as a header"
                            : "the server sets " + name + " itself"));
        }
        headers.removeIf(earlier -> earlier.is(name));
        headers.add(header);
        requireRoom(builtin, headers);
    }

    public void addCookie(String builtin, String text) {
        headers.add(Header.checked(builtin, COOKIE, text));
        requireRoom(builtin, headers);
    }

    private static void requireRoom(String builtin, List<Header> all) {
        long bytes = 0;
        for (Header header : all) {
            bytes += header.name().length() + header.value().length() + ": \r\n".length();
        }
        if (bytes > MAX_BYTES) {
            throw ScriptError.limit(builtin + ": the headers of a response may have " + MAX_BYTES + " bytes in all");
        }
    }

    /** Adds later choices, or raises and changes nothing. */
    public synchronized void merge(String builtin, ResponseHead later) {
        List<Header> merged = later.over(headers);
        requireRoom(builtin, merged);
        headers.clear();
        headers.addAll(merged);
        status = later.status == 0 ? status : later.status;
    }

    /** A response with these choices in place of its own. */
    public synchronized Response applyTo(Response response) {
        return status == 0 && headers.isEmpty()
                ? response
                : response.with(status == 0 ? response.status() : status, over(response.headers()));
    }

    private List<Header> over(List<Header> earlier) {
        List<Header> all = new ArrayList<>(earlier);
        for (Header header : headers) {
            if (!header.is(COOKIE)) {
                all.removeIf(other -> other.is(header.name()));
            }
            all.add(header);
        }
        return all;
    }
}
