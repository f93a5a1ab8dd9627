package org.eigenscript.net;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eigenscript.net.headers.HeaderText;
import org.eigenscript.net.headers.ResponseHeaders;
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
        byMethod.computeIfAbsent(method, _ -> new ConcurrentHashMap<>()).putIfAbsent(path, route);
    }

    @Nullable
    Route find(String method, String path) {
        Map<String, Route> routes = byMethod.get(method);
        return routes == null ? null : routes.get(path);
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

    @Nullable
    String origin() {
        return origin;
    }
}
