package org.eigenscript.builtins.sql;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.json.JsonQuoting;
import org.eigenscript.sql.Answer;
import org.eigenscript.vm.ops.TextBuffer;
import org.jspecify.annotations.Nullable;

/** Turns what a database gave into a script's values. Each result is owned. */
record Rows(SqlCall call, Answer answer) {
    private static final long LARGEST_EXACT = 1L << 53;

    private Heap heap() {
        return call.caller().heap();
    }

    boolean isEmpty() {
        return answer.rows().isEmpty() || answer.columns().isEmpty();
    }

    long firstValue() {
        return value(answer.rows().getFirst(), 0);
    }

    /** A list with a dict for each row. */
    long dicts() {
        Heap heap = heap();
        Set<String> seen = new HashSet<>();
        long[] keys = new long[answer.columns().size()];
        for (int i = 0; i < keys.length; i++) {
            String name = answer.columns().get(i);
            if (!seen.add(name)) {
                throw ScriptError.value(call.name() + ": two columns are named '" + name + "'; rename one with AS");
            }
            keys[i] = call.caller().hold(Strings.intern(heap, name));
        }
        long list = call.caller().hold(Lists.create(heap, answer.rows().size()));
        for (List<@Nullable Object> row : answer.rows()) {
            heap.checkStop();
            long dict = Dicts.create(heap, keys.length);
            Lists.addToFresh(heap, list, dict);
            for (int i = 0; i < keys.length; i++) {
                Dicts.putField(heap, dict, keys[i], value(row, i));
            }
        }
        return heap.retain(list);
    }

    /** The same, as JSON. */
    long json() {
        List<String> keys =
                answer.columns().stream().map(JsonQuoting.USUAL::quote).toList();
        TextBuffer out = new TextBuffer(heap());
        out.add("[");
        for (List<@Nullable Object> row : answer.rows()) {
            out.checkStop();
            out.add(out.length() > 1 ? ",{" : "{");
            for (int i = 0; i < keys.size(); i++) {
                out.add((i > 0 ? "," : "") + keys.get(i) + ":");
                Object cell = row.get(i);
                out.add(
                        cell instanceof String text
                                ? JsonQuoting.USUAL.quote(text)
                                : cell == null ? "null" : Value.text(value(row, i)));
            }
            out.add("}");
        }
        out.add("]");
        return out.string();
    }

    private long value(List<@Nullable Object> row, int column) {
        return switch (row.get(column)) {
            case null -> Value.NULL;
            case Boolean truth -> Value.of(truth.booleanValue());
            case Long whole -> exact(whole, answer.columns().get(column));
            case Double real -> Value.of(Math.clamp(real, -Value.CEILING, Value.CEILING));
            case Object text -> Strings.of(heap(), text.toString());
        };
    }

    private long exact(long whole, String column) {
        if (whole > LARGEST_EXACT || whole < -LARGEST_EXACT) {
            throw ScriptError.value(call.name() + ": column '" + column + "' value " + whole
                    + " exceeds the exact-integer range of a number (2^53); select it as text (" + column
                    + "::text, or CAST in SQLite) to keep the digits");
        }
        return Value.of((double) whole);
    }
}
