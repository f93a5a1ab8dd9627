package org.eigenscript.builtins.net;

import static org.eigenscript.vm.library.Builtin.Effect.CALLS_BACK;
import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.DICT;

import java.nio.file.Path;
import java.util.List;
import org.eigenscript.builtins.io.FileCall;
import org.eigenscript.builtins.support.Blocking;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.net.Network;
import org.eigenscript.net.RouteContext;
import org.eigenscript.net.messages.HeaderText;
import org.eigenscript.net.messages.Request;
import org.eigenscript.net.messages.StaticFiles;
import org.eigenscript.net.web.HandlerPool;
import org.eigenscript.platform.Bytes;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;

/** What the module {@code web} is built on. */
final class WebBuiltins {
    private WebBuiltins() {}

    @Builtin(
            name = "_web_serve",
            tape = TapeRole.REFUSED,
            doc = "Serves, with a function that takes the parts of a request and gives a response.",
            effect = CALLS_BACK)
    static void serve(Caller caller, long function, String host, double port, double turns) {
        Network network = Network.toConfigure(caller, "web.serve");
        HandlerPool handlers = new HandlerPool(
                caller,
                function,
                (int) turns,
                (thread, request) -> WebValues.response(
                        thread, thread.hold(thread.call(function, WebValues.parts(thread, request)))));
        try {
            Blocking.interruptibly(caller, _ -> {
                network.serve(caller, "web.serve", host, port, handlers);
                return Value.NULL;
            });
        } finally {
            Blocking.call(caller, _ -> {
                handlers.close();
                return true;
            });
        }
    }

    @Builtin(
            name = "_web_stop",
            doc = "Ends serving once the requests that are under way have their answers.",
            effect = READS)
    static void stop(Caller caller) {
        Network.of(caller).finish();
    }

    @Builtin(
            name = "_web_report",
            doc = "Writes the error that was caught last, whose value is given, to standard error with its trace.",
            effect = READS)
    static void report(Caller caller, long caught) {
        HandlerPool.reportCaught(caller, caught);
    }

    @Builtin(
            name = "_web_begin",
            doc = "Starts to answer a request that came over no socket, and gives its parts.",
            effect = READS)
    static long begin(Caller caller, String method, String target, long headers, String body) {
        if (!HeaderText.isName(method)
                || !target.startsWith("/")
                || target.chars().anyMatch(c -> c <= ' ')) {
            throw ScriptError.value(
                    "web.test: expected a method, and a target that starts with a slash and has no spaces");
        }
        Request request =
                Request.of(method, target, HttpValues.requestHeaders("web.test", headers), Bytes.encode(body));
        RouteContext.of(caller).setHandled(caller, request);
        return caller.heap().retain(WebValues.parts(caller, request));
    }

    @Builtin(
            name = "_web_end",
            doc = "Ends such a request. Raises if the head of the response could not be sent.",
            effect = READS)
    static void end(Caller caller, @Param(DICT) long response) {
        RouteContext.of(caller).setHandled(caller, null);
        HttpValues.responseHead(caller.heap(), "web", response);
    }

    @Builtin(
            name = "_web_find_file",
            tape = TapeRole.EXTRA,
            doc =
                    "The real path and the media type of a file that a folder may serve, or else the status that refuses it.",
            effect = READS)
    static long findFile(Caller caller, String folder, String name) {
        FileCall call = new FileCall("web.file", folder);
        StaticFiles.Found found =
                Blocking.call(caller, host -> StaticFiles.find(host, host.resolve(call.path()), name));
        Path file = found.file();
        return file == null
                ? Value.of(found.status())
                : caller.heap()
                        .retain(HttpValues.heldList(
                                caller, List.of(caller.host().scriptText(file), StaticFiles.typeOf(name))));
    }

    @Builtin(name = "_web_is_utf8", doc = "Whether a string is well-formed UTF-8.", effect = READS)
    static boolean isUtf8(String text) {
        return WebValues.isUtf8(text);
    }
}
