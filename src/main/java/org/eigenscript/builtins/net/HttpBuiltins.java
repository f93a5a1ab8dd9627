package org.eigenscript.builtins.net;

import static org.eigenscript.vm.library.Builtin.Effect.READS;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eigenscript.builtins.io.FileCall;
import org.eigenscript.builtins.json.JsonReader;
import org.eigenscript.builtins.support.Blocking;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.net.HttpClient;
import org.eigenscript.net.Network;
import org.eigenscript.net.Request;
import org.eigenscript.net.RouteContext;
import org.eigenscript.net.RouteTable;
import org.eigenscript.platform.Bytes;
import org.eigenscript.vm.library.Arguments;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Window;
import org.eigenscript.vm.ops.ValueText;

/** The HTTP server and client, which [networking.md](networking.md) describes. */
final class HttpBuiltins {
    private static final String ROUTE = "[method, path, body] or [method, path, \"code\", source]";

    private HttpBuiltins() {}

    @Builtin(
            name = "http_route",
            doc =
                    "Adds a route that answers with `body`, or with the value of `source`, which runs in fresh globals for each request.",
            effect = READS)
    static String route(Caller caller, @Window(ROUTE) long arguments, int count) {
        return addRoute(caller, Arguments.packed(caller, arguments, count), false);
    }

    @Builtin(
            name = "http_route_authed",
            doc =
                    "The same, for requests that the source stored under the shared key `require_auth` answers with `\"\"`.",
            effect = READS)
    static String authenticatedRoute(Caller caller, @Window(ROUTE) long arguments, int count) {
        return addRoute(caller, Arguments.packed(caller, arguments, count), true);
    }

    private static String addRoute(Caller caller, long list, boolean isAuthenticated) {
        long[] given = Value.isList(list) ? Lists.toArray(list) : new long[0];
        if (given.length < 3) {
            throw ScriptError.type("http_route requires [method, path, body...] (3+ elements)");
        }
        String method = text(caller, given[0], "method must be a string, not a function");
        String path = text(caller, given[1], "path must be a string, not a function");
        boolean isCode = given.length > 3
                && text(caller, given[2], "kind must be a string, not a function (expected \"code\" or \"static\")")
                        .equals("code");
        String text = text(
                caller,
                given[given.length > 3 ? 3 : 2],
                isCode
                        ? "the code form's source must be a string of EigenScript source, not a function — http_route of [method, path, \"code\", \"return 42\"]"
                        : "body must be a value, not a function — pass a literal body (\"pong\"), or use the code form: http_route of [method, path, \"code\", \"<source>\"]");
        Network.toConfigure(caller, "http_route").site().add(method, path, text, isCode, isAuthenticated);
        return "route registered";
    }

    private static String text(Caller caller, long value, String ifFunction) {
        if (Value.isCallable(value)) {
            throw ScriptError.type("http_route: " + Bytes.fromPlatform(ifFunction));
        }
        return ValueText.of(caller, value);
    }

    @Builtin(
            name = "http_static",
            doc = "Serves the files in `directory` under `prefix`, in place of any earlier directory.",
            effect = READS)
    static String serveFiles(Caller caller, String prefix, String directory) {
        if (directory.isEmpty()) {
            throw ScriptError.value("http_static: the directory has no name (write \".\" for the working directory)");
        }
        FileCall files = new FileCall("http_static", directory);
        Network.toConfigure(caller, "http_static")
                .site()
                .setFiles(prefix, caller.host().resolve(files.path()));
        return "static registered";
    }

    @Builtin(
            name = "http_cors",
            doc = "Lets pages from `origin`, or from anywhere for `\"*\"`, read the responses. Null turns that off.",
            effect = READS)
    static long cors(Caller caller, long origin) {
        RouteTable site = Network.toConfigure(caller, "http_cors").site();
        if (origin == Value.NULL) {
            site.allowNoOrigin();
            return Strings.of(caller.heap(), "cors disabled");
        }
        if (!Value.isString(origin)) {
            throw ScriptError.type("http_cors: origin must be a string or null (got " + Value.typeName(origin) + ")");
        }
        return Strings.of(caller.heap(), site.allowOrigin(Strings.text(origin)));
    }

    @Builtin(
            name = "http_response_header",
            doc = "Adds a header to every response, in place of any other of that name.",
            effect = READS)
    static String addResponseHeader(Caller caller, String name, String value) {
        Network.toConfigure(caller, "http_response_header").site().headers().set(name, value);
        return "response header registered";
    }

    @Builtin(
            name = "http_early_bind",
            tape = TapeRole.REFUSED,
            doc = "Listens at once, and answers every request with `OK` until `http_serve` takes the socket over.",
            effect = READS)
    static String bindEarly(Caller caller, long port) {
        Network network = Network.toConfigure(caller, "http_early_bind");
        double number = portOf("http_early_bind", port);
        return Blocking.result(caller, () -> {
            network.bindEarly(number);
            return "bound";
        });
    }

    @Builtin(
            name = "http_serve",
            tape = TapeRole.REFUSED,
            doc =
                    "Serves until the process gets SIGTERM or Ctrl-C. `PORT` outranks `port`; null means 5000, and 0 picks a free one.",
            effect = READS)
    static void serve(Caller caller, long port) {
        Network network = Network.toConfigure(caller, "http_serve");
        double number = portOf("http_serve", port);
        network.site().headers().requireNoRefusal();
        Blocking.interruptibly(caller, _ -> {
            network.serve(caller, number);
            return Value.NULL;
        });
    }

    private static double portOf(String builtin, long port) {
        if (port != Value.NULL && !Value.isNumber(port)) {
            throw ScriptError.type(builtin + ": port must be a number or null (got " + Value.typeName(port) + ")");
        }
        return port == Value.NULL ? Network.DEFAULT_PORT : Value.number(port);
    }

    @Builtin(
            name = "http_request_body",
            tape = TapeRole.RECORDED,
            doc = "The body of the request; `\"{}\"` outside a code route.",
            effect = READS)
    static long requestBody(Caller caller) {
        Request request = RouteContext.of(caller).request();
        return request == null
                ? Strings.of(caller.heap(), "{}")
                : Strings.of(caller.heap(), request.body(), 0, request.body().length);
    }

    @Builtin(
            name = "http_request_headers",
            tape = TapeRole.RECORDED,
            doc = "The request line, with the query, and then the headers, as text; `\"\"` outside a code route.",
            effect = READS)
    static long requestHeaders(Caller caller) {
        Request request = RouteContext.of(caller).request();
        return Strings.of(caller.heap(), request == null ? "" : request.headerText());
    }

    @Builtin(
            name = "http_session_id",
            tape = TapeRole.RECORDED,
            doc = "A random id that is new for each request; `\"anonymous\"` outside a code route.",
            effect = READS)
    static String sessionId(Caller caller) {
        Request request = RouteContext.of(caller).request();
        return request == null ? "anonymous" : request.sessionId(caller.host());
    }

    @Builtin(
            name = "http_post",
            tape = TapeRole.RECORDED,
            doc =
                    "Posts `body` and returns the body of the reply, whatever its status, or `\"\"` if there is none. `headers` is `\"\"`, or the JSON of an object or of a flat list of names and values.",
            effect = READS)
    static long post(Caller caller, String url, long headers, String body) {
        List<Map.Entry<String, String>> pairs = headerPairs(caller, headers);
        Network network = Network.of(caller);
        return Strings.of(
                caller.heap(),
                Blocking.result(caller, () -> network.client().send(url, pairs, body, false))
                        .body());
    }

    private static List<Map.Entry<String, String>> headerPairs(Caller caller, long headers) {
        if (Value.isString(headers) && Strings.length(headers) == 0) {
            return List.of();
        }
        long given = Value.isString(headers)
                ? caller.hold(JsonReader.decode(caller, "http_post", Strings.bytes(headers)))
                : headers;
        List<Map.Entry<String, String>> pairs = new ArrayList<>();
        if (Value.isList(given)) {
            long[] items = Lists.toArray(given);
            for (int i = 0; i + 1 < items.length; i += 2) {
                pairs.add(Map.entry(ValueText.of(caller, items[i]), ValueText.of(caller, items[i + 1])));
            }
        } else if (Value.isDict(given)) {
            for (int position = 0; position < Dicts.end(given); position++) {
                long key = Dicts.keyAt(given, position);
                if (Value.isString(key)) {
                    pairs.add(Map.entry(Strings.text(key), ValueText.of(caller, Dicts.valueAt(given, position))));
                }
            }
        } else if (given != Value.NULL) {
            throw ScriptError.type(Arguments.naming(
                    "http_post: headers must be a JSON object or a flat [key, value, ...] array (got {type})", given));
        }
        return pairs;
    }

    @Builtin(
            name = "_http_fetch",
            tape = TapeRole.EXTRA,
            doc =
                    "Gets a URL, or posts JSON text to it, following redirects. Returns the outcome's number and the body.",
            effect = READS)
    static long fetch(Caller caller, String url, long json) {
        String body = Value.isString(json) ? Strings.text(json) : null;
        List<Map.Entry<String, String>> headers =
                body == null ? List.of() : List.of(Map.entry("Content-Type", "application/json"));
        Network network = Network.of(caller);
        HttpClient.Reply reply = Blocking.result(caller, () -> network.client().send(url, headers, body, true));
        Heap heap = caller.heap();
        long result = caller.hold(Numbers.list(heap, reply.outcome().code));
        Lists.add(heap, result, Strings.of(heap, reply.body()));
        return heap.retain(result);
    }
}
