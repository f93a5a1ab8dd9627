package org.eigenscript.builtins.store;

import org.eigenscript.builtins.json.JsonReader;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Dicts;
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

    /** In place of the items, it says that the place of the shape holds a dict which only looks like a buffer. */
    static final String PLAIN_DICT = "dict";

    /** A longer text cannot fit even if it is all six-byte escapes, which the store keeps as one byte each. */
    private static final int HOPELESS_LENGTH = 6 * Store.MAX_RECORD_BYTES;

    private final String builtin;

    /** How many containers lie around what this writer starts from. */
    private final int outerDepth;

    private RecordWriter(TextBuffer out, String builtin, int outerDepth) {
        super(out, false);
        this.outerDepth = outerDepth;
        this.builtin = builtin;
    }

    /** Raises {@code limit} for a record that is too large or too deep. */
    static String encode(Heap heap, String builtin, String key, long record) {
        RecordWriter writer = new RecordWriter(new TextBuffer(heap), builtin, 0);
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
        if (outerDepth + depth + levels > JsonReader.MAX_DEPTH) {
            throw ScriptError.limit(
                    builtin + ": record nests deeper than " + JsonReader.MAX_DEPTH + " levels, or contains itself");
        }
        if (depth == 0 || !hasKeysOfBuffer(value)) {
            return false;
        }
        out.add("{\"" + BUFFER_ITEMS + "\":\"" + PLAIN_DICT + "\",\"" + BUFFER_SHAPE + "\":");
        new RecordWriter(out, builtin, outerDepth + depth + 1).write(value);
        out.add("}");
        return true;
    }

    static boolean hasKeysOfBuffer(long value) {
        if (!Value.isDict(value) || Dicts.size(value) != 2) {
            return false;
        }
        int found = 0;
        for (int i = 0; i < Dicts.end(value); i++) {
            long key = Dicts.keyAt(value, i);
            String name = Value.isString(key) ? Strings.text(key) : "";
            found += name.equals(BUFFER_ITEMS) || name.equals(BUFFER_SHAPE) ? 1 : 0;
        }
        return found == 2;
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
        } else if (value == Value.NULL) {
            out.add("null");
        } else {
            throw ScriptError.type(builtin + ": a record cannot hold a " + Value.typeName(value));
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
