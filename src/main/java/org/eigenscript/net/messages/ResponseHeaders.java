package org.eigenscript.net.messages;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.eigenscript.heap.values.ScriptError;
import org.jspecify.annotations.Nullable;

/** The headers that a program adds to every response. */
public final class ResponseHeaders {
    private static final int MAX_COUNT = 16;
    private static final int MAX_NAME = 64;
    private static final int MAX_VALUE = 1024;
    private static final Set<String> SERVERS_OWN = Set.of(
            "content-length",
            "content-type",
            "transfer-encoding",
            "connection",
            "cache-control",
            "retry-after",
            "allow",
            "access-control-allow-origin",
            "access-control-allow-methods",
            "access-control-allow-headers");

    private final Map<String, Header> byName = new LinkedHashMap<>();
    private volatile List<Header> all = List.of();
    private @Nullable String refusal;

    /** Replaces a header of the same name, in any case. */
    public synchronized void set(String name, String value) {
        String key = name.toLowerCase(Locale.ROOT);
        String fault = fault(name, key, value);
        if (fault != null) {
            refusal = fault;
            throw ScriptError.value("http_response_header: " + fault);
        }
        byName.put(key, new Header(name, value));
        all = List.copyOf(byName.values());
    }

    private @Nullable String fault(String name, String key, String value) {
        if (name.length() > MAX_NAME || !HeaderText.isName(name)) {
            return "a name must be an HTTP token of 1 to " + MAX_NAME + " bytes";
        }
        if (SERVERS_OWN.contains(key)) {
            return "the server sets " + name + " itself";
        }
        if (value.length() > MAX_VALUE || !HeaderText.isValue(value)) {
            return "the value of " + name + " must be at most " + MAX_VALUE + " printable bytes";
        }
        if (byName.size() == MAX_COUNT && !byName.containsKey(key)) {
            return "there are " + MAX_COUNT + " headers already";
        }
        return null;
    }

    /** A refused header may have been a protection, so a server does not start without it. */
    public synchronized void requireNoRefusal(String builtin) {
        if (refusal != null) {
            throw ScriptError.value(builtin + ": a response header was refused: " + refusal);
        }
    }

    public List<Header> all() {
        return all;
    }
}
