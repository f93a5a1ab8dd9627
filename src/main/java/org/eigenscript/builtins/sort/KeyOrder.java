package org.eigenscript.builtins.sort;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;

/**
 * The order of some keys: numbers, strings, or lists of any of those.
 *
 * <p>Each key is first abbreviated to a word that orders as the key does, as far as it tells keys apart. Sorting the words
 * compares nothing and follows no pointer. Only keys with equal words are then compared in full.
 */
final class KeyOrder extends MergeSort {
    /** How deep the lists in a key may nest. */
    private static final int MAX_DEPTH = 1000;

    private final Heap heap;
    private final String builtin;
    private final long[] keys;

    /** No other thread may change the list of keys, and none of them may be a {@linkplain #firstMisfit misfit}. */
    KeyOrder(Heap heap, String builtin, long keys) {
        this.heap = heap;
        this.builtin = builtin;
        this.keys = Lists.toArray(keys);
    }

    /** The position of the first key that has no order, or is of another type than those before it; or -1. */
    static int firstMisfit(Heap heap, long keys) {
        int type = typeOf(Lists.get(keys, 0));
        for (int i = 0, size = Lists.size(keys); i < size; i++) {
            heap.checkStop(i);
            if (type == 0 || typeOf(Lists.get(keys, i)) != type) {
                return i;
            }
        }
        return -1;
    }

    static boolean hasOrder(long key) {
        return typeOf(key) != 0;
    }

    /** A number that is the same for values that have an order among them, or 0. */
    private static int typeOf(long key) {
        return Value.isNumber(key) ? 1 : Value.isString(key) || Value.isList(key) ? Value.tag(key) : 0;
    }

    /** Where the keys stand now, from the least to the greatest. */
    int[] positions() {
        int size = keys.length;
        long[] words = new long[size];
        int[] positions = new int[size];
        int firstType = size > 0 && Value.isList(keys[0]) ? typeOf(Lists.get(keys[0], 0)) : 0;
        for (int i = 0; i < size; i++) {
            heap.checkStop(i);
            positions[i] = i;
            words[i] = abbreviate(Value.isList(keys[i]) ? firstItem(keys[i], firstType) : keys[i]);
        }
        RadixSort.sort(heap, words, positions);
        if (size > 0 && !Value.isNumber(keys[0])) {
            sortTies(words, positions);
        }
        return positions;
    }

    /** The first item of a list, if it can be abbreviated beside others of a type; null if the list is empty. */
    private long firstItem(long list, int type) {
        long item = Lists.get(list, 0);
        if (type != 0 && Lists.size(list) > 0 && typeOf(item) != type) {
            throw incomparable(Lists.get(keys[0], 0), item);
        }
        return type == 0 ? Value.NULL : item;
    }

    /** The words order without their sign. */
    private static long abbreviate(long key) {
        if (Value.isNumber(key)) {
            // The sum makes the two zeros one.
            long bits = Value.of(Value.number(key) + 0.0);
            return bits ^ (bits >> (Long.SIZE - 1) | Long.MIN_VALUE);
        }
        long word = 0;
        for (int i = 0; Value.isString(key) && i < Math.min(Long.BYTES, Strings.length(key)); i++) {
            word |= (long) Strings.byteAt(key, i) << ((Long.BYTES - 1 - i) * Byte.SIZE);
        }
        return word;
    }

    private void sortTies(long[] words, int[] positions) {
        int[] spare = new int[positions.length];
        for (int from = 0, to = 1; to <= words.length; to++) {
            heap.checkStop(to);
            if (to == words.length || words[to] != words[from]) {
                sort(positions, spare, from, to);
                from = to;
            }
        }
    }

    @Override
    boolean precedes(int a, int b) {
        return compare(keys[a], keys[b], 0) < 0;
    }

    /** The items are borrowed from their lists, so no other thread may collect meanwhile. */
    private int compare(long a, long b, int depth) {
        heap.checkStop();
        if (Value.isString(a) && Value.isString(b)) {
            return Strings.compare(a, b);
        }
        if (Value.isNumber(a) && Value.isNumber(b)) {
            return Double.compare(Value.number(a) + 0.0, Value.number(b) + 0.0);
        }
        if (a == b) {
            return 0;
        }
        if (!Value.isList(a) || !Value.isList(b)) {
            throw incomparable(a, b);
        }
        if (depth == MAX_DEPTH) {
            throw ScriptError.limit(builtin + ": the lists in a key nest more than " + MAX_DEPTH + " deep");
        }
        for (int i = 0, common = Math.min(Lists.size(a), Lists.size(b)); i < common; i++) {
            int order = compare(Lists.get(a, i), Lists.get(b, i), depth + 1);
            if (order != 0) {
                return order;
            }
        }
        return Lists.size(a) - Lists.size(b);
    }

    private ScriptError incomparable(long a, long b) {
        return ScriptError.type(builtin + ": cannot compare " + Value.typeName(a) + " and " + Value.typeName(b)
                + ", which stand at the same place in two lists");
    }
}
