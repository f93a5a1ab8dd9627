package org.eigenscript.builtins.json;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.STRING;

import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Arguments;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;
import org.eigenscript.vm.library.Window;
import org.eigenscript.vm.ops.TextBuffer;
import org.eigenscript.vm.ops.ValueText;

/** JSON may nest 200 levels deep. */
final class JsonBuiltins {
    private JsonBuiltins() {}

    @Builtin(
            name = "json_encode",
            doc =
                    "The compact JSON of `value`. A buffer becomes an array, of rows if it is a matrix. A function raises `type_mismatch`, and a value that is cyclic or too deep raises `value`.",
            effect = READS,
            pure = true)
    static long encode(Heap heap, long value) {
        return JsonWriter.encode(heap, value).string();
    }

    @Builtin(
            name = "json_decode",
            doc =
                    "The value of a JSON text, which may start with a byte order mark. A malformed text raises `value`, with the position and the cause. So does an integer that a number would round, which `json.json_decode_long` reads.",
            effect = READS,
            pure = true,
            usage = "json_decode requires a string, got {type}")
    static long decode(Caller caller, @Param(STRING) long text) {
        return JsonReader.decode(caller, "json_decode", Strings.bytes(text), LongIntegers.REFUSE);
    }

    @Builtin(
            name = "_json_decode_long",
            doc = "The same, with long integers as a constant of `LongIntegers` says.",
            effect = READS,
            pure = true)
    static long decodeLong(Caller caller, @Param(STRING) long text, String form) {
        for (LongIntegers longIntegers : LongIntegers.values()) {
            if (longIntegers.name().equals(form)) {
                return JsonReader.decode(caller, "json_decode", Strings.bytes(text), longIntegers);
            }
        }
        throw ScriptError.value("_json_decode_long: there is no form '" + form + "'");
    }

    @Builtin(
            name = "_json_indent",
            doc = "A well-formed text with a line for each member.",
            effect = READS,
            pure = true)
    static long indent(Heap heap, @Param(STRING) long text) {
        return JsonIndenter.indent(heap, Strings.bytes(text));
    }

    @Builtin(
            name = "json_raw",
            doc = "Marks `text` as finished JSON, which `json_encode` and `json_build` copy as it is.",
            effect = READS,
            pure = true)
    static long raw(Heap heap, @Param(STRING) long text) {
        return Strings.jsonRaw(heap, text);
    }

    @Builtin(
            name = "json_build",
            doc =
                    "The JSON of an object with these keys and values. Numbers, bools, null and `json_raw` values keep their form; anything else becomes a string of its text.",
            effect = READS,
            pure = true)
    static long build(Caller caller, @Window("[key1, value1, key2, value2, ...]") long arguments, int count) {
        int size = Arguments.spreadCount(arguments, count);
        if (size % 2 != 0) {
            throw ScriptError.type("json_build requires a value for each key (got " + size + " in all)");
        }
        long items = Arguments.spread(arguments, count);
        TextBuffer out = new TextBuffer(caller.heap());
        out.addByte('{');
        for (int i = 0; i < size; i += 2) {
            caller.heap().checkStop();
            out.add(i == 0 ? "" : ", ");
            out.addQuoted(caller.hold(ValueText.string(caller, Arguments.get(items, i))));
            out.add(": ");
            long value = Arguments.get(items, i + 1);
            if (Value.isNumber(value) || value == Value.NULL || Value.is(value, Kind.JSON_RAW)) {
                ValueText.add(caller, out, value);
            } else {
                out.addQuoted(caller.hold(ValueText.string(caller, value)));
            }
        }
        out.addByte('}');
        return out.string();
    }

    @Builtin(
            name = "json_path",
            doc =
                    "What a path of keys and indexes, such as `\"users.0.name\"`, leads to in a JSON text: a string as it is, `\"\"` for null or nothing, and otherwise its JSON. A malformed text raises `value`.",
            effect = READS,
            pure = true)
    static long path(Caller caller, @Param(STRING) long text, String path) {
        if (path.startsWith(".") || path.endsWith(".") || path.contains("..")) {
            throw ScriptError.value("json_path: empty path segment in '" + path + "'");
        }
        long value = caller.hold(JsonReader.decode(caller, "json_path", Strings.bytes(text), LongIntegers.RAW));
        for (int from = 0; from < path.length() && value != Value.NULL; ) {
            int dot = path.indexOf('.', from);
            int to = dot < 0 ? path.length() : dot;
            value = child(caller, value, path.substring(from, to));
            from = to + 1;
        }
        if (value == Value.NULL) {
            return Strings.empty(caller.heap());
        }
        return Value.isString(value) ? caller.heap().retain(value) : encode(caller.heap(), value);
    }

    /** Borrowed; null if there is none. */
    private static long child(Caller caller, long parent, String segment) {
        if (Value.isDict(parent)) {
            return Dicts.get(parent, caller.hold(Strings.of(caller.heap(), segment)));
        }
        try {
            int index = Integer.parseInt(segment.stripLeading());
            return Value.isList(parent) && index >= 0 && index < Lists.size(parent)
                    ? Lists.get(parent, index)
                    : Value.NULL;
        } catch (NumberFormatException e) {
            return Value.NULL;
        }
    }
}
