package org.eigenscript.observer;

import java.util.Arrays;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.TextBuilders;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.math.Libm;

/**
 * Measures the information in a value, in bits. Scripts print these numbers, so the order of every sum is part of the
 * language.
 */
final class Entropy {
    private static final int MEMO_BITS = 10;
    private static final long MEMO_MULTIPLIER = 0x9E37_79B9_7F4A_7C15L;

    /** A container is measured at every assignment, mostly with the same items. The zeroed table is right for 0. */
    private final long[] memoNumbers = new long[1 << MEMO_BITS];

    private final double[] memoEntropies = new double[1 << MEMO_BITS];

    /** All zero between uses. */
    private final int[] byteCounts = new int[256];

    /** What a byte that occurs only so many times adds to the entropy of the string being measured; 0 if unknown. */
    private final double[] rareTerms = new double[16];

    private final Heap heap;

    Entropy(Heap heap) {
        this.heap = heap;
    }

    double of(long value) {
        if (Value.isList(value)) {
            return ofList(value);
        }
        return Value.isDict(value) ? ofDict(value) : ofItem(value);
    }

    /** How many items or bytes measuring a value reads, at the least. */
    static long work(long value) {
        if (Value.isList(value)) {
            return Lists.size(value);
        }
        return Value.isDict(value) ? Dicts.size(value) : Value.isString(value) ? Strings.length(value) : 0;
    }

    /** The binary entropy of 1 / (1 + |number|): 1 at a magnitude of one, falling toward 0 on either side. */
    double ofNumber(double number) {
        long bits = Value.of(number);
        int place = (int) ((bits * MEMO_MULTIPLIER) >>> (Long.SIZE - MEMO_BITS));
        if (memoNumbers[place] != bits) {
            double p = 1 / (1 + Math.abs(number));
            memoNumbers[place] = bits;
            memoEntropies[place] = p >= 1 ? 0 : -(p * Libm.log2(p) + (1 - p) * Libm.log2(1 - p));
        }
        return memoEntropies[place];
    }

    /** A nested container counts for its size alone, so measuring never follows a reference. */
    private double ofItem(long value) {
        if (Value.isNumber(value)) {
            return ofNumber(Value.number(value));
        }
        if (!Value.isHeap(value)) {
            return 0;
        }
        return switch (Value.kind(value)) {
            case STRING, JSON_RAW -> ofText(value);
            case LIST -> ofSize(Lists.size(value));
            case DICT -> ofSize(Dicts.size(value));
            case BUFFER -> ofSize(Buffers.length(value));
            case TEXT_BUILDER -> ofSize(TextBuilders.length(value));
            case FUNCTION -> 1;
            case FREE, STORAGE, SHAPE, SCOPE, NAMESPACE, CELL, CHUNK, TRAJECTORY, QUEUE ->
                throw new IllegalArgumentException("not a script value: " + Value.typeName(value));
        };
    }

    private static double ofSize(int size) {
        return Libm.log2(size + 1.0);
    }

    private double ofText(long string) {
        int length = Strings.length(string);
        if (length <= 1) {
            return 0;
        }
        int lowest = byteCounts.length;
        int highest = 0;
        try {
            for (int i = 0; i < length; i++) {
                heap.checkStop(i);
                int code = Strings.byteAt(string, i);
                byteCounts[code]++;
                lowest = Math.min(lowest, code);
                highest = Math.max(highest, code);
            }
        } catch (ScriptError stopped) {
            Arrays.fill(byteCounts, 0);
            throw stopped;
        }
        double entropy = 0;
        Arrays.fill(rareTerms, 0);
        for (int code = lowest; code <= highest; code++) {
            int count = byteCounts[code];
            if (count != 0) {
                byteCounts[code] = 0;
                double term = count < rareTerms.length ? rareTerms[count] : 0;
                if (term == 0) {
                    double p = (double) count / length;
                    term = p * Libm.log2(p);
                    rareTerms[count < rareTerms.length ? count : 0] = term;
                }
                entropy -= term;
            }
        }
        return entropy;
    }

    private double ofList(long list) {
        int size = Lists.size(list);
        double sum = 0;
        for (int i = 0; i < size; i++) {
            heap.checkStop(i);
            sum += ofItem(Lists.get(list, i));
        }
        return ofContainer(sum, size);
    }

    private double ofDict(long dict) {
        double sum = 0;
        for (int position = 0, end = Dicts.end(dict); position < end; position++) {
            heap.checkStop(position);
            if (Dicts.keyAt(dict, position) != Value.UNBOUND) {
                sum += ofItem(Dicts.valueAt(dict, position));
            }
        }
        return ofContainer(sum, Dicts.size(dict));
    }

    private static double ofContainer(double sumOfItems, int size) {
        return size == 0 ? 0 : sumOfItems / size + ofSize(size);
    }
}
