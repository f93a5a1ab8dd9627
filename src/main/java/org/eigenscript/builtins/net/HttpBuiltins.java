package org.eigenscript.builtins.net;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.DICT;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.builtins.io.FileCall;
import org.eigenscript.builtins.json.JsonReader;
import org.eigenscript.builtins.json.LongIntegers;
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
import org.eigenscript.net.RouteContext;
import org.eigenscript.net.RouteTable;
import org.eigenscript.net.messages.Header;
import org.eigenscript.net.messages.HeaderText;
import org.eigenscript.net.messages.Request;
import org.eigenscript.net.messages.ResponseHead;
import org.eigenscript.platform.Bytes;
import org.eigenscript.vm.library.Arguments;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;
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
            doc =
                    "Listens at once, and answers 503 until `http_serve` takes the socket over. Given `[port, \"/path\"]`, it answers GET and HEAD of that target with `OK`.",
            effect = READS)
    static String bindEarly(Caller caller, long port) {
        long[] given = Value.isList(port) ? Lists.toArray(port) : new long[] {port};
        if (given.length < 1 || given.length > 2 || (given.length == 2 && !Value.isString(given[1]))) {
            throw ScriptError.type("http_early_bind: expected a port, or [port, path]");
        }
        String target = given.length == 2 ? Strings.text(given[1]) : null;
        if (target != null && !target.startsWith("/")) {
            throw ScriptError.value("http_early_bind: the path must start with a slash (got '" + target + "')");
        }
        double number = portOf("http_early_bind", given[0]);
        Network network = Network.toConfigure(caller, "http_early_bind");
        return Blocking.result(caller, () -> {
            network.bindEarly(number, target);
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

        Blocking.interruptibly(caller, _ -> {
            network.serve(caller, "http_serve", "", number, null);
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
            doc = "The body of the request; `\"{}\"` where there is no request.",
            effect = READS)
    static long requestBody(Caller caller) {
        Request request = RouteContext.of(caller).request(caller);
        return request == null
                ? Strings.of(caller.heap(), "{}")
                : Strings.of(caller.heap(), request.body(), 0, request.body().length);
    }

    @Builtin(
            name = "http_request_headers",
            tape = TapeRole.RECORDED,
            doc = "The request line, with the query, and then the headers, as text; `\"\"` where there is no request.",
            effect = READS)
    static long requestHeaders(Caller caller) {
        Request request = RouteContext.of(caller).request(caller);
        return Strings.of(caller.heap(), request == null ? "" : request.headerText());
    }

    @Builtin(
            name = "http_request_header",
            tape = TapeRole.EXTRA,
            doc = "A list of the values that the request has for a header, whose `name` may be in any case.",
            effect = READS)
    static long requestHeader(Caller caller, String name) {
        if (!HeaderText.isName(name)) {
            throw ScriptError.value(
                    "http_request_header: '" + HeaderText.value(name) + "' cannot be the name of a header");
        }
        Request request = RouteContext.of(caller).request(caller);
        if (request == null) {
            throw ScriptError.value("http_request_header: there is no request here");
        }
        return caller.heap().retain(HttpValues.heldList(caller, request.headerValues(name)));
    }

    @Builtin(
            name = "http_respond",
            doc =
                    "Sets any of the `status`, the `headers` (a dict) and the `cookies` (a list of `Set-Cookie` values) of a code route's response. Calls add up.",
            effect = READS)
    static void respond(Caller caller, @Param(DICT) long head) {
        HttpValues.requireKeys("http_respond", head, List.of("status", "headers", "cookies"));
        ResponseHead chosen = HttpValues.responseHead(caller.heap(), "http_respond", head);
        Request request = RouteContext.of(caller).routeRequest();
        if (request == null) {
            throw ScriptError.value("http_respond: allowed only in a code route");
        }
        request.chosen().merge("http_respond", chosen);
    }

    @Builtin(
            name = "_http_session_token",
            doc = "The token that a program shares with its code routes. A string replaces it first.",
            effect = READS)
    static String sessionToken(Caller caller, long token) {
        Network network = Network.of(caller);
        if (Value.isString(token)) {
            network.setSessionToken(Strings.text(token));
        }
        return network.sessionToken();
    }

    @Builtin(
            name = "http_session_id",
            tape = TapeRole.RECORDED,
            doc = "A random id that is new for each request; `\"anonymous\"` where there is no request.",
            effect = READS)
    static String sessionId(Caller caller) {
        Request request = RouteContext.of(caller).request(caller);
        return request == null ? "anonymous" : request.sessionId(caller.host());
    }

    @Builtin(
            name = "http_post",
            tape = TapeRole.RECORDED,
            doc =
                    "Posts `body` and returns the body of the reply, whatever its status, or `\"\"` if there is none. `headers` is `\"\"`, or the JSON of an object or of a flat list of names and values.",
            effect = READS)
    static long post(Caller caller, String url, long headers, String body) {
        HttpClient.Call call = new HttpClient.Call("POST", headerPairs(caller, headers), body);
        Network network = Network.of(caller);
        return Strings.of(
                caller.heap(),
                Blocking.result(caller, () -> network.client().send(url, call, false))
                        .body());
    }

    private static List<Header> headerPairs(Caller caller, long headers) {
        if (Value.isString(headers) && Strings.length(headers) == 0) {
            return List.of();
        }
        long given = Value.isString(headers)
                ? caller.hold(JsonReader.decode(caller, "http_post", Strings.bytes(headers), LongIntegers.TEXT))
                : headers;
        List<Header> pairs = new ArrayList<>();
        if (Value.isList(given)) {
            long[] items = Lists.toArray(given);
            for (int i = 0; i + 1 < items.length; i += 2) {
                pairs.add(new Header(ValueText.of(caller, items[i]), ValueText.of(caller, items[i + 1])));
            }
        } else if (Value.isDict(given)) {
            for (int position = 0; position < Dicts.end(given); position++) {
                long key = Dicts.keyAt(given, position);
                if (Value.isString(key)) {
                    pairs.add(new Header(Strings.text(key), ValueText.of(caller, Dicts.valueAt(given, position))));
                }
            }
        } else if (given != Value.NULL) {
            throw ScriptError.type(Arguments.naming(
                    "http_post: headers must be a JSON object or a flat [key, value, ...] array (got {type})", given));
        }
        return pairs;
    }

    @Builtin(
            name = "http_fetch",
            tape = TapeRole.EXTRA,
            doc =
                    "Sends a request with a `url` and any of `method`, `headers`, `body` and `timeout`, and gives the reply's `status`, `headers` and `body`. With no reply it raises `io`.",
            effect = READS)
    static long fetch(Caller caller, @Param(DICT) long request) {
        return caller.heap().retain(Fetch.of(caller.heap(), request).send(caller));
    }

    @Builtin(
            name = "_http_fetch",
            tape = TapeRole.EXTRA,
            doc =
                    "Gets a URL, or posts JSON text to it, following redirects. Returns the outcome's number and the body.",
            effect = READS)
    static long follow(Caller caller, String url, long json) {
        HttpClient.Call call = Value.isString(json)
                ? new HttpClient.Call(
                        "POST", List.of(new Header("Content-Type", "application/json")), Strings.text(json))
                : new HttpClient.Call("GET", List.of(), null);
        Network network = Network.of(caller);
        HttpClient.Reply reply = Blocking.result(caller, () -> network.client().send(url, call, true));
        Heap heap = caller.heap();
        long result = caller.hold(Numbers.list(heap, reply.outcome().code));
        Lists.add(heap, result, Strings.of(heap, reply.body()));
        return heap.retain(result);
    }
}
