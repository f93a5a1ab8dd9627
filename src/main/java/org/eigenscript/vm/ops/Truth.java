package org.eigenscript.vm.ops;

import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.TextBuilders;
import org.eigenscript.heap.values.Value;

/** Whether a value counts as true: all do but false, zero, null and what is empty. */
public final class Truth {
    private Truth() {}

    public static boolean of(long value) {
        return Value.isDouble(value) ? value << 1 != 0 : Value.isBool(value) ? value == Value.TRUE : ofObject(value);
    }

    private static boolean ofObject(long value) {
        if (!Value.isHeap(value)) {
            return Value.isBuiltin(value);
        }
        return switch (Value.kind(value)) {
            case STRING, JSON_RAW -> Strings.length(value) != 0;
            case LIST -> Lists.size(value) != 0;
            case DICT -> Dicts.size(value) != 0;
            case BUFFER -> Buffers.length(value) != 0;
            case TEXT_BUILDER -> TextBuilders.length(value) != 0;
            default -> true;
        };
    }
}
