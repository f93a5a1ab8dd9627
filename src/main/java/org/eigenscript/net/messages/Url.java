package org.eigenscript.net.messages;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An http or https URL, in byte strings.
 *
 * @param user the name and the password before an {@code @}, still encoded
 * @param authority the host and the port, as written
 * @param target the path and the query, fit for a request line
 */
public record Url(boolean isSecure, @Nullable String user, String authority, String host, int port, String target) {
    private static final Pattern FORM = Pattern.compile(
            "(?i)http(s?)://(?:([^/?#@]*)@)?((?:\\[([0-9a-f:.]+)]|([a-z0-9._-]+))(?::([0-9]{1,5}))?)([/?][^#]*)?(?:#.*)?");
    private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:");

    public static final int MAX_PORT = 65535;

    private static final int HTTP_PORT = 80;
    private static final int HTTPS_PORT = 443;

    public static boolean hasKnownScheme(String text) {
        return text.startsWith("http://") || text.startsWith("https://");
    }

    /** Null if the text is no such URL. */
    public static @Nullable Url parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (text.chars().anyMatch(c -> c <= ' ' || c == 0x7F) || !parts.matches()) {
            return null;
        }
        boolean isSecure = !parts.group(1).isEmpty();
        int port = parts.group(6) != null ? Integer.parseInt(parts.group(6)) : isSecure ? HTTPS_PORT : HTTP_PORT;
        String rest = parts.group(7) == null ? "" : parts.group(7);
        StringBuilder target = new StringBuilder(rest.startsWith("/") ? "" : "/");
        rest.chars()
                .forEach(c -> target.append(
                        c < 0x80
                                ? Character.toString(c)
                                : "%" + HexFormat.of().withUpperCase().toHexDigits((byte) c)));
        String host = parts.group(4) != null ? parts.group(4) : parts.group(5);
        return port > MAX_PORT
                ? null
                : new Url(isSecure, parts.group(2), parts.group(3), host, port, target.toString());
    }

    /** Where a redirect leads; null if that is no such URL. */
    public @Nullable Url resolve(String written) {
        // Servers send spaces, and browsers take them.
        String location = written.replace(" ", "%20");
        if (SCHEME.matcher(location).lookingAt()) {
            return parse(location);
        }
        String scheme = isSecure ? "https:" : "http:";
        if (location.startsWith("//")) {
            return parse(scheme + location);
        }
        String path = withoutQuery(target);
        String base = location.startsWith("/")
                ? ""
                : location.startsWith("?") ? path : path.substring(0, path.lastIndexOf('/') + 1);
        Url next = parse(scheme + "//" + (user == null ? "" : user + "@") + authority + base + location);
        return next == null ? null : next.withoutDots();
    }

    private Url withoutDots() {
        String path = withoutQuery(target);
        Deque<String> kept = new ArrayDeque<>();
        for (String segment : path.substring(1).split("/", -1)) {
            if (segment.equals("..")) {
                kept.pollLast();
            } else if (!segment.equals(".")) {
                kept.add(segment);
            }
        }
        if (path.endsWith("/.") || path.endsWith("/..")) {
            kept.add("");
        }
        return new Url(
                isSecure, user, authority, host, port, "/" + String.join("/", kept) + target.substring(path.length()));
    }

    public static String withoutQuery(String target) {
        int query = target.indexOf('?');
        return query < 0 ? target : target.substring(0, query);
    }

    /** One spelling for all the ways to encode a path: only a {@code %}, and a slash that divides nothing, stay encoded. */
    public static String normalPath(String path) {
        if (path.indexOf('%') < 0) {
            return path;
        }
        List<String> segments = new ArrayList<>();
        for (String segment : path.split("/", -1)) {
            segments.add(decode(segment).replace("%", "%25").replace("/", "%2F"));
        }
        return String.join("/", segments);
    }

    /** Turns each {@code %XX} into its byte. Any other {@code %} stands for itself. */
    public static String decode(String text) {
        if (text.indexOf('%') < 0) {
            return text;
        }
        StringBuilder bytes = new StringBuilder();
        int at = 0;
        while (at < text.length()) {
            boolean isEscape = text.charAt(at) == '%'
                    && at + 2 < text.length()
                    && HexFormat.isHexDigit(text.charAt(at + 1))
                    && HexFormat.isHexDigit(text.charAt(at + 2));
            bytes.append(isEscape ? (char) HexFormat.fromHexDigits(text, at + 1, at + 3) : text.charAt(at));
            at += isEscape ? 3 : 1;
        }
        return bytes.toString();
    }
}
