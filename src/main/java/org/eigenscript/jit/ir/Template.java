package org.eigenscript.jit.ir;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;

/**
 * The layout of an object that machine code allocates.
 *
 * @param offsets where each input goes; each fills a word
 * @param storageField the field that gets the address of the object's own tail, which follows it, or 0
 */
@SuppressWarnings("ArrayRecordComponent")
public record Template(Kind kind, int bytes, int[] offsets, int storageField) {
    /** Makes the object in Java, from borrowed inputs that start at an index. */
    public long instantiate(Heap heap, long[] inputs, int first) {
        long object = heap.allocate(kind, bytes);
        if (storageField != 0) {
            Memory.putLong(object + storageField, object + storageField + Long.BYTES);
        }
        for (int i = 0; i < offsets.length; i++) {
            Memory.putLong(object + offsets[i], heap.retain(inputs[first + i]));
        }
        return Value.pointer(kind, object);
    }
}
