package org.eigenscript.builtins.net;

import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.eigenscript.builtins.io.FileCall;
import org.eigenscript.builtins.support.Blocking;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Value;
import org.eigenscript.net.messages.Request;
import org.eigenscript.net.messages.Response;
import org.eigenscript.net.messages.ResponseHead;
import org.eigenscript.net.messages.StaticFiles;
import org.eigenscript.net.messages.Url;
import org.eigenscript.platform.Bytes;
import org.eigenscript.vm.library.Caller;

/** A request and a response as the module {@code web} has them. */
final class WebValues {
    private static final String NAME = "web";

    private WebValues() {}

    /** The parts from which the module makes a request, held by the caller; or null if its path or its query is not UTF-8. */
    static long parts(Caller caller, Request request) {
        String encoded = Url.withoutQuery(request.target());
        String queryText = request.target().substring(Math.min(request.target().length(), encoded.length() + 1));
        String path = Url.decode(encoded);
        if (!isUtf8(path) || !isUtf8(Url.decode(queryText))) {
            return Value.NULL;
        }
        List<String> segments = new ArrayList<>();
        for (String segment : encoded.substring(1).split("/", -1)) {
            segments.add(Url.decode(segment));
        }
        Map<String, String> headers = new LinkedHashMap<>();
        request.forEachHeader((name, value) -> {
            String key = name.toLowerCase(Locale.ROOT);
            headers.merge(key, value, (first, next) -> first + (key.equals("cookie") ? "; " : ", ") + next);
        });
        Heap heap = caller.heap();
        long parts = Numbers.heldList(caller, 9);
        for (String text : List.of(request.method(), path, queryText, request.address())) {
            Lists.addToFresh(heap, parts, Strings.of(heap, text));
        }
        Lists.addToFresh(heap, parts, Strings.of(heap, request.body(), 0, request.body().length));
        Lists.addToFresh(heap, parts, heap.retain(HttpValues.heldList(caller, segments)));
        for (Map<String, String> fields :
                List.of(query(queryText), headers, cookies(headers.getOrDefault("cookie", "")))) {
            Lists.addToFresh(heap, parts, heap.retain(HttpValues.heldDict(caller, fields)));
        }
        return parts;
    }

    static boolean isUtf8(String bytes) {
        return Bytes.isAscii(bytes)
                || ByteBufUtil.isText(Unpooled.wrappedBuffer(Bytes.encode(bytes)), StandardCharsets.UTF_8);
    }

    /** The first value of a name stands. */
    private static Map<String, String> query(String text) {
        if (text.isEmpty()) {
            return Map.of();
        }
        Map<String, String> fields = new LinkedHashMap<>();
        for (String field : text.replace('+', ' ').split("&", -1)) {
            String[] halves = field.split("=", 2);
            if (!field.isEmpty()) {
                fields.putIfAbsent(Url.decode(halves[0]), halves.length == 1 ? "" : Url.decode(halves[1]));
            }
        }
        return fields;
    }

    /** Other programs on a host set cookies too, so one that makes no sense is left out, and fails no request. */
    private static Map<String, String> cookies(String header) {
        if (header.isEmpty()) {
            return Map.of();
        }
        Map<String, String> cookies = new LinkedHashMap<>();
        for (String cookie : header.split(";", -1)) {
            String[] halves = cookie.split("=", 2);
            if (halves.length == 2 && isUtf8(Url.decode(cookie))) {
                String value = halves[1].trim();
                boolean isQuoted = value.length() > 1 && value.startsWith("\"") && value.endsWith("\"");
                cookies.putIfAbsent(
                        halves[0].trim(), Url.decode(isQuoted ? value.substring(1, value.length() - 1) : value));
            }
        }
        return cookies;
    }

    /** Raises if the response cannot be sent. */
    static Response response(Caller caller, long dict) {
        Heap heap = caller.heap();
        ResponseHead head = HttpValues.responseHead(heap, NAME, dict);
        long body = Dicts.get(heap, dict, "body");
        long file = body == Value.NULL ? Dicts.get(heap, dict, "file") : Value.NULL;
        if (file == Value.NULL) {
            return head.applyTo(Response.bare(200, HttpValues.text(NAME, "the body of a response", body)));
        }
        String path = HttpValues.text(NAME, "the file of a response", file);
        try {
            return head.applyTo(Blocking.call(caller, host -> StaticFiles.open(host.resolve(path))));
        } catch (IOException e) {
            throw new FileCall(NAME, path).failure("read", e);
        }
    }
}
