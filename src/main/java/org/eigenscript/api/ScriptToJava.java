package org.eigenscript.api;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.TextBuilders;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Copies script values to Java, at any depth. Cycles and sharing are kept, so the copy is no larger than a small
 * multiple of the original. It reaches no safepoint, so what it borrows from other threads stays valid.
 */
final class ScriptToJava {
    /** A string up to this long costs less to copy again than to remember. */
    private static final int SHORT_STRING = 16;

    private final LongFunction<ScriptFunction> handles;
    private final Map<Long, Object> copies = new HashMap<>();
    private final Deque<Runnable> unfinished = new ArrayDeque<>(0);

    private ScriptToJava(LongFunction<ScriptFunction> handles) {
        this.handles = handles;
    }

    static List<@Nullable Object> copy(long[] values, LongFunction<ScriptFunction> handles) {
        try {
            return new ScriptToJava(handles).copyAll(values);
        } catch (OutOfMemoryError e) {
            throw ScriptError.limit("the value does not fit in the Java heap");
        }
    }

    private List<@Nullable Object> copyAll(long[] values) {
        List<@Nullable Object> copied = new ArrayList<>(values.length);
        for (long value : values) {
            copied.add(begin(value));
        }
        while (!unfinished.isEmpty()) {
            unfinished.pop().run();
        }
        return copied;
    }

    private @Nullable Object begin(long value) {
        if (Value.isBool(value)) {
 return value == Value.TRUE;
 }
 if (Value.isNumber(value)) {
            return Value.number(value);
        }
        if (!Value.isHeap(value) && !Value.isBuiltin(value)) {
            return null;
        }
        if (Value.isString(value) && Strings.length(value) <= SHORT_STRING) {
            return text(value);
        }
        return copies.computeIfAbsent(value, this::create);
    }

    private Object create(long value) {
        if (Value.isList(value)) {
            int size = Lists.size(value);
            List<@Nullable Object> list = new ArrayList<>(size);
            unfinished.push(() -> {
                for (int i = 0; i < size; i++) {
                    list.add(begin(Lists.get(value, i)));
                }
            });
            return list;
        }
        if (Value.isDict(value)) {
            Map<String, @Nullable Object> map = new LinkedHashMap<>();
            unfinished.push(() -> {
                for (int position = 0, end = Dicts.end(value); position < end; position++) {
                    if (begin(Dicts.keyAt(value, position)) instanceof String key) {
                        map.put(key, begin(Dicts.valueAt(value, position)));
                    }
                }
            });
            return map;
        }
        if (Value.isBuffer(value)) {
            double[] numbers = new double[Buffers.length(value)];
            for (int i = 0; i < numbers.length; i++) {
                numbers[i] = Buffers.get(value, i);
            }
            return numbers;
        }
        if (Value.isCallable(value)) {
            return handles.apply(value);
        }
        return text(Value.is(value, Kind.TEXT_BUILDER) ? TextBuilders.peek(value) : value);
    }

    private static String text(long string) {
        return Bytes.toPlatform(Strings.text(string));
    }
}
