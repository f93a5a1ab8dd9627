package org.eigenscript.builtins.store;

import org.eigenscript.builtins.json.JsonReader;
import org.eigenscript.builtins.json.LongIntegers;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.memory.LongList;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Bytes;
import org.eigenscript.store.StoreException;
import org.eigenscript.vm.library.Caller;

/** Builds a record from the JSON that a store keeps. */
final class RecordReader {
    private RecordReader() {}

    /** The record, which the caller holds. */
    static long decode(Caller caller, byte[] json) throws StoreException {
        long record;
        try {
            record = caller.hold(JsonReader.decode(caller, "json_decode", json, LongIntegers.ROUND));
        } catch (ScriptError e) {
            if (e.kind() != ErrorKind.VALUE) {
                throw e;
            }
            throw StoreException.damaged("a record is unreadable: " + e.text());
        }
        if (!Value.isDict(record)) {
            throw StoreException.damaged("a record is not a JSON object");
        }
        if (Bytes.decode(json).contains(RecordWriter.BUFFER_ITEMS)) {
            restoreBuffers(caller.heap(), record);
        }
        return record;
    }

    private static void restoreBuffers(Heap heap, long record) {
        LongList containers = new LongList();
        containers.add(record);
        while (!containers.isEmpty()) {
            long container = containers.pop();
            boolean isList = Value.isList(container);
            for (int i = 0, end = isList ? Lists.size(container) : Dicts.end(container); i < end; i++) {
                long item = isList ? Lists.get(container, i) : Dicts.valueAt(container, i);
                long meant = RecordWriter.hasKeysOfBuffer(item) ? meaning(heap, item) : Value.NULL;
                if (meant != Value.NULL && isList) {
                    Lists.set(heap, container, i, meant);
                } else if (meant != Value.NULL) {
                    Dicts.setAt(heap, container, i, meant);
                }
                long kept = meant == Value.NULL ? item : meant;
                if (Value.isList(kept) || Value.isDict(kept)) {
                    containers.add(kept);
                }
            }
        }
    }

    /** The owned buffer or dict that a dict with a buffer's keys stands for, or null if it stands for itself. */
    private static long meaning(Heap heap, long dict) {
        long items = Dicts.get(heap, dict, RecordWriter.BUFFER_ITEMS);
        long shape = Dicts.get(heap, dict, RecordWriter.BUFFER_SHAPE);
        if (Value.isString(items)
                && Strings.text(items).equals(RecordWriter.PLAIN_DICT)
                && RecordWriter.hasKeysOfBuffer(shape)) {
            return heap.retain(shape);
        }
        if (!Value.isList(items) || !Value.isList(shape) || Lists.size(shape) != 2) {
            return Value.NULL;
        }
        int length = Lists.size(items);
        int rows = dimension(Lists.get(shape, 0));
        int columns = dimension(Lists.get(shape, 1));
        if (rows < 0 || columns < 0 || ((rows != 0 || columns != 0) && (long) rows * columns != length)) {
            return Value.NULL;
        }
        long buffer = Buffers.create(heap, length);
        Buffers.setShape(buffer, rows, columns);
        for (int i = 0; i < length; i++) {
            double number = element(Lists.get(items, i));
            if (Double.isNaN(number)) {
                heap.release(buffer);
                return Value.NULL;
            }
            Buffers.set(buffer, i, number);
        }
        return buffer;
    }

    /** Negative for a value that is no count. */
    private static int dimension(long value) {
        int count = Value.isNumber(value) ? (int) Value.number(value) : -1;
        return count >= 0 && count == Value.number(value) ? count : -1;
    }

    /** The C implementation's buffers can hold numbers that are not finite, which it spells out. NaN for no number. */
    private static double element(long value) {
        if (Value.isNumber(value)) {
            return Value.number(value);
        }
        return switch (Value.isString(value) ? Strings.text(value) : "") {
            case "inf" -> Value.CEILING;
            case "-inf" -> -Value.CEILING;
            case "nan" -> 0;
            default -> Double.NaN;
        };
    }
}
