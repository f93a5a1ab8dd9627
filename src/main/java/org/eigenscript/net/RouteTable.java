package org.eigenscript.net;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.eigenscript.net.messages.Header;
import org.eigenscript.net.messages.HeaderText;
import org.eigenscript.net.messages.ResponseHeaders;
import org.eigenscript.net.messages.StaticFiles;
import org.eigenscript.net.messages.Url;
import org.jspecify.annotations.Nullable;

/** What a program has asked its server to serve. */
public final class RouteTable {
    /**
     * @param label its name in the log
     * @param text the source of a code route, or else the body
     */
    record Route(String label, String text, boolean isCode, boolean isAuthenticated) {}

    private final Map<String, Map<String, Route>> byMethod = new ConcurrentHashMap<>();
    private final ResponseHeaders headers = new ResponseHeaders();
    private volatile @Nullable StaticFiles files;
    private volatile @Nullable String origin;

    /** The first route for a method and a path stands. */
    public void add(String method, String path, String text, boolean isCode, boolean isAuthenticated) {
        Route route = new Route("<" + method + " " + path + ">", text, isCode, isAuthenticated);
        byMethod.computeIfAbsent(method, _ -> new ConcurrentHashMap<>()).putIfAbsent(Url.normalPath(path), route);
    }

    /** The path is {@linkplain Url#normalPath normal}. */
    @Nullable
    Route find(String method, String path) {
        Map<String, Route> routes = byMethod.get(method);
        return routes == null ? null : routes.get(path);
    }

    /** The value of {@code Allow} for a path. */
    String allowed(String path) {
        StringBuilder methods = new StringBuilder("GET, HEAD, ");
        for (String method : new TreeSet<>(byMethod.keySet())) {
            if (!List.of("GET", "HEAD", "OPTIONS").contains(method)
                    && HeaderText.isName(method)
                    && find(method, path) != null) {
                methods.append(method).append(", ");
            }
        }
        return methods + "OPTIONS";
    }

    public void setFiles(String prefix, Path folder) {
        files = new StaticFiles(prefix, folder);
    }

    @Nullable
    StaticFiles files() {
        return files;
    }

    public ResponseHeaders headers() {
        return headers;
    }

    /** Turns CORS on, and returns the origin as it will be sent. */
    public String allowOrigin(String text) {
        String safe = HeaderText.value(text);
        origin = safe;
        return safe;
    }

    public void allowNoOrigin() {
        origin = null;
    }

    boolean allowsAnOrigin() {
        return origin != null;
    }

    /** The headers of every response. */
    List<Header> commonHeaders() {
        String allowed = origin;
        if (allowed == null) {
            return headers.all();
        }
        List<Header> all = new ArrayList<>(headers.all());
        all.add(new Header("Access-Control-Allow-Origin", allowed));
        all.add(new Header("Access-Control-Allow-Methods", "GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS"));
        all.add(new Header("Access-Control-Allow-Headers", "Content-Type, Authorization"));
        return all;
    }
}
