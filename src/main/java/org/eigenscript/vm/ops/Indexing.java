package org.eigenscript.vm.ops;

import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;

/** Subscripts, slices and the checks of loops and destructuring, for any operands. */
public final class Indexing {
    private Indexing() {}

    public static long get(Heap heap, long target, long index) {
        if (Value.isNumber(index)) {
            if (Value.isList(target)) {
                return heap.retain(Lists.get(target, position(target, index)));
            }
            if (Value.isBuffer(target)) {
                return Value.of(Buffers.get(target, position(target, index)));
            }
            if (Value.isString(target)) {
                return Strings.character(heap, Strings.byteAt(target, position(target, index)));
            }
        } else if (Value.isDict(target) && Value.isString(index)) {
            return heap.retain(Dicts.get(target, index));
        }
        throw notIndexable(target, "");
    }

    public static void set(Heap heap, long target, long index, long value) {
        if (Value.isList(target) && Value.isNumber(index)) {
            Lists.set(heap, target, position(target, index), heap.retain(value));
        } else if (Value.isBuffer(target) && Value.isNumber(index)) {
            Buffers.set(target, position(target, index), bufferItem(value));
        } else if (Value.isDict(target) && Value.isString(index)) {
            Dicts.put(heap, target, index, heap.retain(value));
        } else {
            throw notIndexable(target, " for assignment");
        }
    }

    /** The number that a value stores in a buffer. */
    public static double bufferItem(long value) {
        if (!Value.isNumber(value)) {
            throw ScriptError.type("cannot store " + Value.typeName(value) + " in a buffer, which holds only numbers");
        }
        return Value.number(value);
    }

    static ScriptError notIndexable(long target, String purpose) {
        return ScriptError.type("cannot index " + Value.typeName(target) + purpose);
    }

    public static void put(Heap heap, long dict, long key, long value) {
        if (!Value.isString(key)) {
            throw ScriptError.type("dict key must be a string, got " + Value.typeName(key));
        }
        Dicts.put(heap, dict, key, heap.retain(value));
    }

    /** The length of a list, a buffer or a string. */
    private static int length(long sequence) {
        if (Value.isList(sequence)) {
            return Lists.size(sequence);
        }
        return Value.isBuffer(sequence) ? Buffers.length(sequence) : Strings.length(sequence);
    }

    private static int position(long sequence, long index) {
        double written = integer(index, "index must be an integer, got ");
        int length = length(sequence);
        double position = written < 0 ? written + length : written;
        if (position < 0 || position >= length) {
            String shown = NumberText.of(written);
            throw ScriptError.range(
                    Value.isList(sequence)
                            ? "index " + shown + " out of range (list length " + length + ")"
                            : (Value.isString(sequence) ? "string" : "buffer") + " index " + shown
                                    + " out of range (length " + length + ")");
        }
        return (int) position;
    }

    /** A number that must be whole, of any size. */
    public static double integer(long value, String complaint) {
        double number = Value.number(value);
        if (Math.rint(number) != number) {
            throw ScriptError.value(complaint + NumberText.inMessage(number));
        }
        // Adding zero drops the sign of -0, which a message would show.
        return number + 0.0;
    }

    public static long slice(Heap heap, long sequence, long fromBound, long toBound) {
        if (!Value.isList(sequence) && !Value.isBuffer(sequence) && !Value.isString(sequence)) {
            throw ScriptError.type("cannot slice " + longTypeName(sequence));
        }
        int length = length(sequence);
        double writtenFrom = bound(fromBound, 0);
        double writtenTo = bound(toBound, length);
        double from = writtenFrom < 0 ? writtenFrom + length : writtenFrom;
        double to = writtenTo < 0 ? writtenTo + length : writtenTo;
        if (from < 0 || from > to || to > length) {
            throw ScriptError.range("slice " + NumberText.of(writtenFrom) + ":" + NumberText.of(writtenTo)
                    + " out of range (length " + length + ")");
        }
        if (Value.isList(sequence)) {
            return Lists.slice(heap, sequence, (int) from, (int) to);
        }
        return Value.isBuffer(sequence)
                ? Buffers.slice(heap, sequence, (int) from, (int) to)
                : Strings.slice(heap, sequence, (int) from, (int) to);
    }

    private static double bound(long bound, int omitted) {
        if (bound == Value.NULL) {
            return omitted;
        }
        if (!Value.isNumber(bound)) {
            throw ScriptError.value("slice bound must be an integer or null, got " + Value.typeName(bound));
        }
        return integer(bound, "slice bound must be an integer, got ");
    }

    private static String longTypeName(long value) {
        return Value.isDouble(value) ? "number" : Value.typeName(value);
    }

    public static int loopLength(long source, boolean takesString) {
        if (!Value.isList(source) && !Value.isBuffer(source) && !(takesString && Value.isString(source))) {
            throw ScriptError.type("'for' requires a list or buffer, got " + Value.typeName(source));
        }
        return length(source);
    }

    public static void checkUnpack(long list, int names) {
        if (!Value.isList(list)) {
            throw ScriptError.type("destructuring requires a list, got " + longTypeName(list));
        }
        if (Lists.size(list) != names) {
            throw ScriptError.value("destructuring expected list of length " + names + ", got " + Lists.size(list));
        }
    }
}
