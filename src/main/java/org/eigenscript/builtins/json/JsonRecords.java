package org.eigenscript.builtins.json;

import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Shapes;
import org.eigenscript.heap.memory.LongList;
import org.eigenscript.heap.values.Value;

/**
 * Remembers the shapes of a document's objects, so that the next object with the same keys is made in one step. The scanner
 * gives a repeated key as the same string, so keys are compared by address. An object's keys and values alternate in a run
 * of items.
 */
final class JsonRecords {
    private static final int SLOTS = 64;

    private final Heap heap;

    /** Each is a record's keys and then its shape, all owned. */
    private final long[][] entries = new long[SLOTS][];

    JsonRecords(Heap heap) {
        this.heap = heap;
    }

    private static int slot(LongList items, int first, int size) {
        long hash = size;
        for (int i = 0; i < size; i++) {
            hash = (hash + items.get(first + 2 * i)) * JsonScanner.MIXER;
        }
        return (int) (hash >>> Integer.SIZE) & (SLOTS - 1);
    }

    /** The shape for these keys, borrowed, or null. */
    long shapeOf(LongList items, int first, int size) {
        long[] entry = entries[slot(items, first, size)];
        if (entry == null || entry.length != size + 1) {
            return Value.NULL;
        }
        for (int i = 0; i < size; i++) {
            if (entry[i] != items.get(first + 2 * i)) {
                return Value.NULL;
            }
        }
        return entry[size];
    }

    /** Notes the dict that these keys made, unless one of them was repeated. */
    void remember(LongList items, int first, int size, long dict) {
        if (Dicts.size(dict) != size || !Shapes.isShared(Dicts.shape(dict))) {
            return;
        }
        long[] entry = new long[size + 1];
        for (int i = 0; i < size; i++) {
            entry[i] = heap.retain(items.get(first + 2 * i));
        }
        entry[size] = heap.retain(Dicts.shape(dict));
        int slot = slot(items, first, size);
        forget(slot);
        entries[slot] = entry;
    }

    private void forget(int slot) {
        if (entries[slot] != null) {
            for (long value : entries[slot]) {
                heap.release(value);
            }
            entries[slot] = null;
        }
    }

    void release() {
        for (int slot = 0; slot < SLOTS; slot++) {
            forget(slot);
        }
    }
}
