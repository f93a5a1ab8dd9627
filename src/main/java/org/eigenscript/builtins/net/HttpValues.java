package org.eigenscript.builtins.net;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.net.messages.Header;
import org.eigenscript.net.messages.HeaderText;
import org.eigenscript.net.messages.ResponseHead;
import org.eigenscript.vm.library.Caller;

/** Turns the parts of requests and responses into a script's values, and back. */
final class HttpValues {
    private HttpValues() {}

    static long heldList(Caller caller, List<String> texts) {
        long list = Numbers.heldList(caller, texts.size());
        for (String text : texts) {
            Lists.addToFresh(caller.heap(), list, Strings.of(caller.heap(), text));
        }
        return list;
    }

    /** The keys come from outside, so they are not interned. */
    static long heldDict(Caller caller, Map<String, String> entries) {
        Heap heap = caller.heap();
        long dict = caller.hold(Dicts.create(heap, entries.size()));
        for (Map.Entry<String, String> entry : entries.entrySet()) {
            long key = caller.hold(Strings.of(heap, entry.getKey()));
            Dicts.put(heap, dict, key, Strings.of(heap, entry.getValue()));
        }
        return dict;
    }

    static void requireKeys(String builtin, long dict, List<String> known) {
        for (int position = 0; position < Dicts.end(dict); position++) {
            long key = Dicts.keyAt(dict, position);
            if (Value.isString(key) && !known.contains(Strings.text(key))) {
                throw ScriptError.value(builtin + ": there is no key '" + Strings.text(key) + "'; it takes "
                        + String.join(", ", known));
            }
        }
    }

    static String text(String builtin, String what, long value) {
        if (!Value.isString(value)) {
            throw mismatch(builtin, what, "string", value);
        }
        return Strings.text(value);
    }

    static double number(String builtin, String what, long value) {
        if (!Value.isNumber(value)) {
            throw mismatch(builtin, what, "number", value);
        }
        return Value.number(value);
    }

    private static ScriptError mismatch(String builtin, String what, String type, long value) {
        return ScriptError.type(builtin + ": " + what + " must be a " + type + " (got " + Value.typeName(value) + ")");
    }

    /** Visits a dict of strings. Null has none. */
    private static void forEachHeader(String builtin, long headers, BiConsumer<String, String> visitor) {
        if (headers == Value.NULL) {
            return;
        }
        if (!Value.isDict(headers)) {
            throw mismatch(builtin, "headers", "dict", headers);
        }
        for (int position = 0; position < Dicts.end(headers); position++) {
            long key = Dicts.keyAt(headers, position);
            long value = Dicts.valueAt(headers, position);
            if (Value.isString(key)) {
                String name = Strings.text(key);
                if (!Value.isString(value)) {
                    throw mismatch(builtin, "the header " + HeaderText.value(name), "string", value);
                }
                visitor.accept(name, Strings.text(value));
            }
        }
    }

    static List<Header> requestHeaders(String builtin, long headers) {
        List<Header> all = new ArrayList<>();
        forEachHeader(builtin, headers, (name, value) -> {
            Header header = Header.checked(builtin, name, value);
            if (header.isFraming()) {
                throw ScriptError.value(builtin + ": the client sets " + name + " itself");
            }
            all.add(header);
        });
        return all;
    }

    /** Reads the {@code status}, {@code headers} and {@code cookies} of a dict. Any may be missing. */
    static ResponseHead responseHead(Heap heap, String builtin, long dict) {
        ResponseHead head = new ResponseHead();
        long status = Dicts.get(heap, dict, "status");
        if (status != Value.NULL) {
            head.setStatus(builtin, number(builtin, "status", status));
        }
        forEachHeader(builtin, Dicts.get(heap, dict, "headers"), (name, value) -> head.setHeader(builtin, name, value));
        long cookies = Dicts.get(heap, dict, "cookies");
        if (cookies != Value.NULL && !Value.isList(cookies)) {
            throw mismatch(builtin, "cookies", "list", cookies);
        }
        for (int i = 0; cookies != Value.NULL && i < Lists.size(cookies); i++) {
            head.addCookie(builtin, text(builtin, "a cookie", Lists.get(cookies, i)));
        }
        return head;
    }
}
