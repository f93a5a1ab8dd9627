package org.eigenscript.net.messages;

import io.netty.handler.codec.DateFormatter;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import java.util.Date;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sends less than a whole body where a GET asks for less: nothing if the client's copy is current, or one range of a file. */
public final class Conditions {
    private static final Pattern RANGE = Pattern.compile("bytes=([0-9]{0,18})-([0-9]{0,18})");

    private Conditions() {}

    /** A time as headers have it. */
    @SuppressWarnings("JavaUtilDate") // Netty's formatter loads no locale data.
    public static String date(long millis) {
        return DateFormatter.format(new Date(millis));
    }

    public static Response apply(HttpRequest request, Response response) {
        boolean isGet = request.method().equals(HttpMethod.GET);
        if (response.status() != 200 || !(isGet || request.method().equals(HttpMethod.HEAD))) {
            return response;
        }
        String tag = response.header("ETag");
        String modified = response.header("Last-Modified");
        if (tag == null && modified == null) {
            return response;
        }
        HttpHeaders asked = request.headers();
        String known = asked.get(HttpHeaderNames.IF_NONE_MATCH);
        boolean isCurrent = known == null
                ? modified != null && modified.equals(asked.get(HttpHeaderNames.IF_MODIFIED_SINCE))
                : tag != null && matches(known, tag);
        if (isCurrent) {
            return response.with(304, response.headers());
        }
        String range = asked.get(HttpHeaderNames.RANGE);
        String version = asked.get(HttpHeaderNames.IF_RANGE);
        boolean isSame = version == null || version.equals(tag) || version.equals(modified);
        return isGet && range != null && isSame && response.file() != null ? part(response, range) : response;
    }

    private static boolean matches(String list, String tag) {
        return list.equals("*") || list.contains(tag.startsWith("W/") ? tag.substring(2) : tag);
    }

    /** Several ranges, and a malformed one, get the whole. */
    private static Response part(Response whole, String range) {
        Matcher ends = RANGE.matcher(range);
        if (!ends.matches() || (ends.group(1).isEmpty() && ends.group(2).isEmpty())) {
            return whole;
        }
        long size = whole.length();
        boolean isSuffix = ends.group(1).isEmpty();
        long first = isSuffix ? Math.max(0, size - Long.parseLong(ends.group(2))) : Long.parseLong(ends.group(1));
        long end = isSuffix || ends.group(2).isEmpty() ? size : Math.min(size, Long.parseLong(ends.group(2)) + 1);
        if (first >= end) {
            whole.discard();
            return Response.bare(416, "").with("Content-Range", "bytes */" + size);
        }
        return new Response(206, whole.headers(), "", whole.file(), first, end - first)
                .with("Content-Range", "bytes " + first + "-" + (end - 1) + "/" + size);
    }
}
