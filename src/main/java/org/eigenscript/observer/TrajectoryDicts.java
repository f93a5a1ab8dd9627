package org.eigenscript.observer;

import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;

/** The dict that carries a trajectory across a call: {@code trajectory of x} writes it and {@code classify} reads it. */
final class TrajectoryDicts {
    private static final String KIND = "kind";
    private static final String TRAJECTORY = "trajectory";
    private static final String RELATIVE_STEPS = "rel";
    private static final String RAW_STEPS = "raw";
    private static final String CHANGES = "dh";
    private static final String ENTROPY = "entropy";
    private static final String LAST_CHANGE = "dH";
    private static final String LAST_ENTROPY = "last_entropy";
    private static final String LAST_VALUE = "last_value";
    private static final String OBSERVED = "observed";
    private static final String NUMERIC = "numeric";
    private static final int FIELDS = 10;

    private TrajectoryDicts() {}

    static long write(
            Heap heap,
            ValueSignal numbers,
            EntropySignal entropies,
            double lastEntropy,
            boolean isObserved,
            boolean hasNumbers) {
        long snapshot = heap.hold(Dicts.create(heap, FIELDS));
        Dicts.putField(heap, snapshot, KIND, Strings.intern(heap, TRAJECTORY));
        Dicts.putField(heap, snapshot, RELATIVE_STEPS, list(heap, numbers.relative));
        Dicts.putField(heap, snapshot, RAW_STEPS, list(heap, numbers.raw));
        Dicts.putField(heap, snapshot, CHANGES, list(heap, entropies.changes));
        Dicts.putField(heap, snapshot, ENTROPY, Value.of(entropies.entropy));
        Dicts.putField(heap, snapshot, LAST_CHANGE, Value.of(entropies.lastChange));
        Dicts.putField(heap, snapshot, LAST_ENTROPY, Value.of(lastEntropy));
        Dicts.putField(heap, snapshot, LAST_VALUE, Value.of(numbers.last));
        Dicts.putField(heap, snapshot, OBSERVED, Value.of(isObserved));
        Dicts.putField(heap, snapshot, NUMERIC, Value.of(hasNumbers));
        return heap.retain(snapshot);
    }

    private static long list(Heap heap, StepWindow window) {
        long list = Lists.create(heap, window.count());
        for (int i = 0; i < window.count(); i++) {
            // A step from one side of zero to the other can be twice the ceiling.
            Lists.addToFresh(heap, list, Value.of(Math.clamp(window.get(i), -Value.CEILING, Value.CEILING)));
        }
        return list;
    }

    /** Loads both signals from a snapshot, which a script may have edited or made itself. */
    static void read(Heap heap, long snapshot, ValueSignal numbers, EntropySignal entropies) {
        if (!isSnapshot(heap, snapshot)) {
            throw ScriptError.type("classify: expected a trajectory snapshot (from `trajectory of x`), got "
                    + Value.typeName(snapshot));
        }
        fill(numbers.relative, Dicts.get(heap, snapshot, RELATIVE_STEPS));
        fill(numbers.raw, Dicts.get(heap, snapshot, RAW_STEPS));
        if (!hasNumbers(heap, snapshot)) {
            numbers.relative.clear();
        }
        numbers.last = numberOrZero(Dicts.get(heap, snapshot, LAST_VALUE));
        fill(entropies.changes, Dicts.get(heap, snapshot, CHANGES));
        entropies.entropy = numberOrZero(Dicts.get(heap, snapshot, ENTROPY));
        entropies.lastChange = numberOrZero(Dicts.get(heap, snapshot, LAST_CHANGE));
    }

    static boolean hasNumbers(Heap heap, long snapshot) {
        return Value.number(Dicts.get(heap, snapshot, NUMERIC)) != 0;
    }

    static boolean isSnapshot(Heap heap, long value) {
        if (!Value.isDict(value)) {
            return false;
        }
        long kind = Dicts.get(heap, value, KIND);
        return Value.isString(kind)
                && Strings.text(kind).equals(TRAJECTORY)
                && isListOfNumbers(Dicts.get(heap, value, RELATIVE_STEPS))
                && isListOfNumbers(Dicts.get(heap, value, RAW_STEPS))
                && isListOfNumbers(Dicts.get(heap, value, CHANGES));
    }

    private static boolean isListOfNumbers(long value) {
        if (!Value.isList(value)) {
            return false;
        }
        for (int i = 0; i < Lists.size(value); i++) {
            if (!Value.isNumber(Lists.get(value, i))) {
                return false;
            }
        }
        return true;
    }

    private static void fill(StepWindow window, long list) {
        window.clear();
        int size = Lists.size(list);
        for (int i = Math.max(0, size - StepWindow.SIZE); i < size; i++) {
            window.add(Value.number(Lists.get(list, i)));
        }
    }

    private static double numberOrZero(long value) {
        return Value.isNumber(value) ? Value.number(value) : 0;
    }
}
