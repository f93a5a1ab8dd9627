package org.eigenscript.builtins.store;

import org.eigenscript.builtins.json.JsonReader;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.store.Quoting;
import org.eigenscript.store.Store;
import org.eigenscript.vm.ops.NestedWriter;
import org.eigenscript.vm.ops.TextBuffer;

/** Writes a record as the JSON that a store keeps. */
final class RecordWriter extends NestedWriter {
    static final String BUFFER_ITEMS = "_eigs_buffer";
    static final String BUFFER_SHAPE = "_eigs_shape";

    /** A longer text cannot fit even if it is all six-byte escapes, which the store keeps as one byte each. */
    private static final int HOPELESS_LENGTH = 6 * Store.MAX_RECORD_BYTES;

    private final String builtin;

    private RecordWriter(TextBuffer out, String builtin) {
        super(out, false);
        this.builtin = builtin;
    }

    /** Raises {@code limit} for a record that is too large or too deep. */
    static String encode(Heap heap, String builtin, String key, long record) {
        RecordWriter writer = new RecordWriter(new TextBuffer(heap), builtin);
        writer.write(record);
        String json = Quoting.withRawControls(writer.out.text());
        writer.requireRoom((long) key.length() + json.length(), Store.MAX_RECORD_BYTES);
        return json;
    }

    private void requireRoom(long length, int room) {
        if (length > room) {
            throw ScriptError.limit(builtin + ": record exceeds page size");
        }
    }

    @Override
    protected boolean intercept(long value, int depth) {
        requireRoom(out.length(), HOPELESS_LENGTH);
        int levels = Value.isBuffer(value) ? 2 : Value.isList(value) || Value.isDict(value) ? 1 : 0;
        if (depth + levels > JsonReader.MAX_DEPTH) {
            throw ScriptError.limit(
                    builtin + ": record nests deeper than " + JsonReader.MAX_DEPTH + " levels, or contains itself");
        }
        return false;
    }

    @Override
    protected void writeLeaf(long value) {
        if (Value.isBool(value)) {
 out.add(Value.text(value));
 } else if (Value.isNumber(value)) {
            writeNumber(Value.number(value));
        } else if (Value.isString(value)) {
            requireRoom(Strings.length(value), Store.MAX_RECORD_BYTES);
            out.addQuoted(value);
        } else if (Value.isBuffer(value)) {
            writeBuffer(value);
        } else {
            out.add("null");
        }
    }

    private void writeNumber(double number) {
        out.add(Double.compare(number, -0.0) == 0 ? "-0" : NumberText.of(number));
    }

    private void writeBuffer(long buffer) {
        requireRoom(Buffers.length(buffer), Store.MAX_RECORD_BYTES);
        out.add("{\"" + BUFFER_ITEMS + "\":[");
        for (int i = 0; i < Buffers.length(buffer); i++) {
            out.add(i == 0 ? "" : ",");
            writeNumber(Buffers.get(buffer, i));
        }
        out.add("],\"" + BUFFER_SHAPE + "\":[" + Buffers.rows(buffer) + "," + Buffers.columns(buffer) + "]}");
    }
}
