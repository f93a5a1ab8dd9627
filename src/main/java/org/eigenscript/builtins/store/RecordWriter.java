package org.eigenscript.builtins.store;

import org.eigenscript.builtins.json.JsonReader;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.NumberText;
import org.eigenscript.platform.json.JsonQuoting;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.ops.NestedWriter;
import org.eigenscript.vm.ops.TextBuffer;

/** Writes a record as the JSON that a store keeps. */
final class RecordWriter extends NestedWriter {
    static final String BUFFER_ITEMS = "_eigs_buffer";
    static final String BUFFER_SHAPE = "_eigs_shape";

    /** In place of the items, it says that the place of the shape holds a dict which only looks like a buffer. */
    static final String PLAIN_DICT = "dict";

    private static final int MAX_MEGABYTES = 16;
    private static final int MAX_BYTES = MAX_MEGABYTES << 20;

    /** A record's JSON, with an empty string as its `_id` if the store is yet to choose the key. */
    record Text(String json, int keyPosition) {
        byte[] bytes() {
            return Bytes.encode(json);
        }

        /** @param digits a key that needs no escape */
        byte[] withKey(String digits) {
            return Bytes.encode(json.substring(0, keyPosition) + digits + json.substring(keyPosition));
        }
    }

    private final String builtin;

    /** How many containers lie around what this writer starts from. */
    private final int outerDepth;

    /** How many of the record's own fields come before the next `_id`; negative once that is written. */
    private int fieldsBeforeKey = -1;

    private int keyPosition;

    private RecordWriter(TextBuffer out, String builtin, int outerDepth) {
        super(out, false);
        this.outerDepth = outerDepth;
        this.builtin = builtin;
    }

    /**
     * Raises {@code limit} for a record that is too large or too deep. It works on a copy, so a refused record does not keep a
     * key that it never got.
     */
    static Text encode(Caller caller, String builtin, String key, long record) {
        Heap heap = caller.heap();
        long copy = caller.hold(Dicts.create(heap));
        int keyField = -1;
        for (int i = 0; i < Dicts.end(record); i++) {
            long field = Dicts.keyAt(record, i);
            if (field != Value.UNBOUND) {
                keyField = Strings.text(field).equals(RecordKeys.FIELD) ? Dicts.size(copy) : keyField;
                Dicts.put(heap, copy, field, heap.retain(Dicts.valueAt(record, i)));
            }
        }
        RecordWriter writer = new RecordWriter(new TextBuffer(heap), builtin, 0);
        writer.fieldsBeforeKey = keyField < 0 ? Dicts.size(copy) : keyField;
        RecordKeys.set(heap, copy, key);
        writer.write(copy);
        writer.requireRoom(0);
        return new Text(writer.out.text(), writer.keyPosition);
    }

    private void requireRoom(long more) {
        if (out.length() + more > MAX_BYTES) {
            throw ScriptError.limit(builtin + ": record exceeds " + MAX_MEGABYTES + " MiB");
        }
    }

    @Override
    protected boolean intercept(long value, int depth) {
        requireRoom(0);
        if (depth == 1 && fieldsBeforeKey-- == 0) {
            keyPosition = out.length() + 1;
        }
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
            requireRoom(Strings.length(value));
            // Escapes would make binary data several times its size.
            out.add(JsonQuoting.RAW_CONTROLS.quote(Strings.text(value)));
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
        out.add("{\"" + BUFFER_ITEMS + "\":[");
        for (int i = 0; i < Buffers.length(buffer); i++) {
            requireRoom(0);
            out.add(i == 0 ? "" : ",");
            writeNumber(Buffers.get(buffer, i));
        }
        out.add("],\"" + BUFFER_SHAPE + "\":[" + Buffers.rows(buffer) + "," + Buffers.columns(buffer) + "]}");
    }
}
