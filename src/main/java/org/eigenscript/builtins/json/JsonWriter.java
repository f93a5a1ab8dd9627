package org.eigenscript.builtins.json;

import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.TextBuilders;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.ops.TextBuffer;

/** Writes a value as compact JSON. */
public final class JsonWriter {
    private final TextBuffer out;

    private JsonWriter(TextBuffer out) {
        this.out = out;
    }

    /** The JSON of a value, in a new buffer. What JSON cannot express raises. */
    public static TextBuffer encode(Heap heap, long value) {
        TextBuffer out = new TextBuffer(heap);
        new JsonWriter(out).write(value, 0);
        return out;
    }

    /** @param depth the number of containers around the value */
    private void write(long value, int depth) {
        if (Value.isDouble(value)) {
            out.addNumber(Double.longBitsToDouble(value));
        } else if (Value.isString(value)) {
            out.addQuoted(value);
        } else {
            writeOther(value, depth);
        }
    }

    private void writeList(long list, int depth) {
        out.addByte('[');
        for (int i = 0, size = Lists.size(list); i < size; i++) {
            out.checkStop();
            if (i > 0) {
                out.addByte(',');
            }
            write(Lists.get(list, i), depth);
        }
        out.addByte(']');
    }

    private void writeDict(long dict, int depth) {
        int before = '{';
        for (int position = 0, end = Dicts.end(dict); position < end; position++) {
            out.checkStop();
            long key = Dicts.keyAt(dict, position);
            if (key != Value.UNBOUND) {
                out.addByte(before);
                before = ',';
                out.addQuoted(key);
                out.addByte(':');
                write(Dicts.valueAt(dict, position), depth);
            }
        }
        if (before == '{') {
            out.addByte('{');
        }
        out.addByte('}');
    }

    private static int deeper(int depth) {
        if (depth >= JsonReader.MAX_DEPTH) {
            throw tooDeep();
        }
        return depth + 1;
    }

    private static ScriptError tooDeep() {
        return ScriptError.value("json_encode: value nests deeper than " + JsonReader.MAX_DEPTH
                + " levels (a self-referential value will always exceed this)");
    }

    private void writeOther(long value, int depth) {
        if (Value.isDict(value)) {
            writeDict(value, deeper(depth));
        } else if (Value.isList(value)) {
            writeList(value, deeper(depth));
        } else if (Value.isBool(value)) {
            out.add(Value.text(value));
        } else if (Value.is(value, Kind.TEXT_BUILDER)) {
            out.addQuoted(TextBuilders.peek(value));
        } else if (Value.is(value, Kind.JSON_RAW)) {
            out.addString(value);
        } else if (value == Value.NULL) {
            out.add("null");
        } else if (Value.isBuffer(value)) {
            writeBuffer(value);
        } else {
            throw ScriptError.type("json_encode: JSON cannot hold a " + Value.typeName(value));
        }
    }

    private void writeBuffer(long buffer) {
        int rows = Buffers.rows(buffer);
        if (rows == 0) {
            writeNumbers(buffer, 0, Buffers.length(buffer));
            return;
        }
        int columns = Buffers.columns(buffer);
        for (int row = 0; row < rows; row++) {
            out.checkStop();
            out.addByte(row == 0 ? '[' : ',');
            writeNumbers(buffer, row * columns, columns);
        }
        out.addByte(']');
    }

    private void writeNumbers(long buffer, int start, int count) {
        out.addByte('[');
        for (int i = 0; i < count; i++) {
            out.checkStop();
            out.add(i == 0 ? "" : ",");
            out.addNumber(Buffers.get(buffer, start + i));
        }
        out.addByte(']');
    }
}
