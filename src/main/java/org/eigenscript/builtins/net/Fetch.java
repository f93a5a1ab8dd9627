package org.eigenscript.builtins.net;

import java.util.List;
import org.eigenscript.builtins.support.Blocking;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.net.HttpClient;
import org.eigenscript.net.Network;
import org.eigenscript.net.messages.Header;
import org.eigenscript.net.messages.Url;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.library.Caller;

/** One call of {@code http_fetch}, with its arguments checked. */
record Fetch(Url url, HttpClient.Call call, double seconds) {
    private static final String NAME = "http_fetch";
    private static final List<String> METHODS = List.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE");
    private static final double DEFAULT_SECONDS = 15;

    static Fetch of(Heap heap, long request) {
        HttpValues.requireKeys(NAME, request, List.of("url", "method", "headers", "body", "timeout"));
        Url url = Url.parse(HttpValues.text(NAME, "url", Dicts.get(heap, request, "url")));
        if (url == null) {
            throw ScriptError.value(NAME + ": url must be a well-formed http or https URL");
        }
        String method = text(heap, request, "method", "GET");
        if (!METHODS.contains(method)) {
            throw ScriptError.value(
                    NAME + ": method must be one of " + String.join(", ", METHODS) + " (got '" + method + "')");
        }
        long timeout = Dicts.get(heap, request, "timeout");
        double seconds = timeout == Value.NULL ? DEFAULT_SECONDS : HttpValues.number(NAME, "timeout", timeout);
        if (seconds < 0.001 || seconds > 300) {
            throw ScriptError.value(
                    NAME + ": timeout must be from 0.001 to 300 seconds (got " + NumberText.of(seconds) + ")");
        }
        String body = text(heap, request, "body", "");
        boolean sendsBody = !body.isEmpty() || List.of("POST", "PUT", "PATCH").contains(method);
        List<Header> headers = HttpValues.requestHeaders(NAME, Dicts.get(heap, request, "headers"));
        return new Fetch(url, new HttpClient.Call(method, headers, sendsBody ? body : null), seconds);
    }

    private static String text(Heap heap, long request, String key, String fallback) {
        long value = Dicts.get(heap, request, key);
        return value == Value.NULL ? fallback : HttpValues.text(NAME, key, value);
    }

    /** The reply, which the caller holds. */
    long send(Caller caller) {
        Network network = Network.of(caller);
        HttpClient.Reply reply = Blocking.result(caller, () -> network.client().fetch(url, call, seconds));
        if (reply.outcome() != HttpClient.Outcome.ANSWERED) {
            // The rest of the URL may hold secrets.
            String message = NAME + ": the request to " + url.authority() + " failed: " + reply.outcome().words;
            throw reply.outcome() == HttpClient.Outcome.TOO_LARGE
                    ? ScriptError.limit(message)
                    : ScriptError.io(message);
        }
        Heap heap = caller.heap();
        long result = caller.hold(Dicts.create(heap));
        Dicts.putField(heap, result, "status", Value.of(reply.status()));
        Dicts.putField(heap, result, "headers", heap.retain(HttpValues.heldDict(caller, reply.headers())));
        Dicts.putField(heap, result, "body", Strings.of(heap, reply.body()));
        return result;
    }
}
