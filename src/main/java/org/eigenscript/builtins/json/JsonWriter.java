package org.eigenscript.builtins.json;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.TextBuilders;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.ops.NestedWriter;
import org.eigenscript.vm.ops.TextBuffer;

/** Writes a value as compact JSON. */
public final class JsonWriter extends NestedWriter {
    private JsonWriter(TextBuffer out) {
        super(out, false);
    }

    /** The JSON of a value, in a new buffer. What JSON cannot express becomes null. */
    public static TextBuffer encode(Heap heap, long value) {
        TextBuffer out = new TextBuffer(heap);
        new JsonWriter(out).write(value);
        return out;
    }

    @Override
    protected void writeLeaf(long value) {
        if (Value.isBool(value)) {
 out.add(Value.text(value));
 } else if (Value.isNumber(value)) {
            out.addNumber(Value.number(value));
        } else if (Value.isString(value)) {
            out.addQuoted(value);
        } else if (Value.is(value, Kind.TEXT_BUILDER)) {
            out.addQuoted(TextBuilders.peek(value));
        } else if (Value.is(value, Kind.JSON_RAW)) {
            out.addString(value);
        } else {
            out.add("null");
        }
    }

    @Override
    protected boolean intercept(long value, int depth) {
        if (depth >= JsonReader.MAX_DEPTH && (Value.isList(value) || Value.isDict(value))) {
            throw ScriptError.value("json_encode: value nests deeper than " + JsonReader.MAX_DEPTH
                    + " levels (a self-referential value will always exceed this)");
        }
        return false;
    }
}
