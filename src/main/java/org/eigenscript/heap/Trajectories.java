package org.eigenscript.heap;

import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;

/**
 * Trajectories: what the observer remembers about one binding. Numbers are kept as they are, and their entropies join
 * the entropy ring only when someone asks, so that recording a number is {@link #addNumber} and a store to
 * {@link #CURRENT}. Every field is one word, and a ring's place for entry {@code n} is {@code n & RING_MASK}.
 */
public final class Trajectories {
    /** How many entries a ring holds: the first power of two above the observer's window. */
    public static final int RING = 16;

    public static final int RING_MASK = RING - 1;

    /** The binding's value, owned, so that a bare predicate can read it without knowing the binding. Unbound if it was not kept. */
    public static final int CURRENT = Header.SIZE;

    /** How many numbers were observed. */
    public static final int NUMBER_COUNT = CURRENT + Long.BYTES;

    /** What must be added to {@link #NUMBER_COUNT} to give the number of assignments. It may be negative. */
    public static final int OTHER_ASSIGNMENTS = NUMBER_COUNT + Long.BYTES;

    /** {@link #NUMBER_COUNT} as it was at the latest observation of anything but a number. */
    public static final int NUMBERS_BEFORE_OTHER = OTHER_ASSIGNMENTS + Long.BYTES;

    /** How many of the numbers the entropy ring accounts for. */
    public static final int NUMBERS_MEASURED = NUMBERS_BEFORE_OTHER + Long.BYTES;

    public static final int ENTROPY_COUNT = NUMBERS_MEASURED + Long.BYTES;

    /** The ordinal of the latest assignment that was counted and not observed. */
    public static final int LAST_UNOBSERVED = ENTROPY_COUNT + Long.BYTES;

    /** What a write may leave out for as long as nobody asks, and {@link #PARTIAL}. */
    public static final int LEEWAY = LAST_UNOBSERVED + Long.BYTES;

    /** How much measuring has been done that nobody had asked for. */
    private static final int SPENT = LEEWAY + Long.BYTES;

    /** The ring of numbers. In a new trajectory the words between {@link #CURRENT} and this are zero. */
    public static final int NUMBERS = SPENT + Long.BYTES;

    public static final int ENTROPIES = NUMBERS + RING * Long.BYTES;
    public static final int SIZE = ENTROPIES + RING * Long.BYTES;

    /** The bits of {@link #LEEWAY}: a write need not reach the history; a value need not be measured; the first writes are missing. */
    public static final int UNREMEMBERED = 1;

    public static final int UNMEASURED = 2;
    public static final int PARTIAL = 4;

    /** Only in a thread's context: its history records nothing at all. */
    public static final int HISTORY_OFF = 8;

    /** In place of a trajectory: the binding was assigned, and that was not recorded. */
    public static final long MISSED = Value.TRUE;

    private Trajectories() {}

    public static long create(Heap heap) {
        long object = heap.allocate(Kind.TRAJECTORY, SIZE);
        Memory.putLong(object + CURRENT, Value.NULL);
        for (int field = NUMBER_COUNT; field < NUMBERS; field += Long.BYTES) {
            Memory.putLong(object + field, 0);
        }
        return Value.pointer(Kind.TRAJECTORY, object);
    }

    /** Borrowed. */
    public static long current(long trajectory) {
        return get(trajectory, CURRENT);
    }

    /** Takes an owned value, which the trajectory keeps. */
    public static void setCurrent(Heap heap, long trajectory, long value) {
        heap.store(trajectory, Value.address(trajectory) + CURRENT, value);
    }

    /** Observes a number, and so counts one assignment. */
    public static void addNumber(long trajectory, long number) {
        long count = numberCount(trajectory);
        Memory.putLong(place(trajectory, NUMBERS, count), number);
        set(trajectory, NUMBER_COUNT, count + 1);
    }

    /** Observes something that is not a number, and counts one assignment. No number may be waiting to be measured. */
    public static void addOther(long trajectory, double entropy) {
        addEntropy(trajectory, entropy);
        set(trajectory, NUMBERS_BEFORE_OTHER, numberCount(trajectory));
        countAssignments(trajectory, 1);
    }

    /** The same without an entropy. The numbers that are waiting are dropped, since no window can reach past this one. */
    public static void addUnmeasured(long trajectory) {
        set(trajectory, NUMBERS_MEASURED, numberCount(trajectory));
        addOther(trajectory, Double.NaN);
    }

    public static boolean has(long trajectory, int leeway) {
        return (get(trajectory, LEEWAY) & leeway) != 0;
    }

    public static void allow(long trajectory, int leeway) {
        set(trajectory, LEEWAY, get(trajectory, LEEWAY) | leeway);
    }

    public static long spent(long trajectory) {
        return get(trajectory, SPENT);
    }

    public static void spend(long trajectory, long work) {
        set(trajectory, SPENT, spent(trajectory) + work);
    }

    /** How many assignments have been counted since the last that was not observed. */
    public static long observedInARow(long trajectory) {
        return assignments(trajectory) - get(trajectory, LAST_UNOBSERVED);
    }

    /** Counts one assignment that is not observed. */
    public static void addUnobserved(long trajectory) {
        countAssignments(trajectory, 1);
        set(trajectory, LAST_UNOBSERVED, assignments(trajectory));
    }

    public static void countAssignments(long trajectory, int change) {
        set(trajectory, OTHER_ASSIGNMENTS, get(trajectory, OTHER_ASSIGNMENTS) + change);
    }

    public static long assignments(long trajectory) {
        return numberCount(trajectory) + get(trajectory, OTHER_ASSIGNMENTS);
    }

    /** Whether the latest counted assignment was observed. */
    public static boolean endsObserved(long trajectory) {
        return observedInARow(trajectory) != 0;
    }

    /** Whether anything was ever observed. The trajectory may be null. */
    public static boolean isObserved(long trajectory) {
        return trajectory != Value.NULL && (numberCount(trajectory) | entropyCount(trajectory)) != 0;
    }

    /** Whether the latest observation was of a number. */
    public static boolean isNumeric(long trajectory) {
        return trailingNumbers(trajectory) > 0;
    }

    /** How many numbers were observed since anything else was. */
    public static long trailingNumbers(long trajectory) {
        return numberCount(trajectory) - get(trajectory, NUMBERS_BEFORE_OTHER);
    }

    public static long numberCount(long trajectory) {
        return get(trajectory, NUMBER_COUNT);
    }

    /** One of the latest {@link #RING} numbers, by its index among all that were observed. */
    public static double number(long trajectory, long index) {
        return Memory.getDouble(place(trajectory, NUMBERS, index));
    }

    public static long numbersMeasured(long trajectory) {
        return get(trajectory, NUMBERS_MEASURED);
    }

    /** Adds the entropy of the number at an index. Numbers too old to matter may be skipped. */
    public static void addMeasured(long trajectory, long index, double entropy) {
        addEntropy(trajectory, entropy);
        set(trajectory, NUMBERS_MEASURED, index + 1);
    }

    public static long entropyCount(long trajectory) {
        return get(trajectory, ENTROPY_COUNT);
    }

    /** One of the latest {@link #RING} entropies, by its index among all that were added. */
    public static double entropy(long trajectory, long index) {
        return Memory.getDouble(place(trajectory, ENTROPIES, index));
    }

    private static void addEntropy(long trajectory, double entropy) {
        long count = entropyCount(trajectory);
        Memory.putDouble(place(trajectory, ENTROPIES, count), entropy);
        set(trajectory, ENTROPY_COUNT, count + 1);
    }

    private static long place(long trajectory, int ring, long index) {
        return Value.address(trajectory) + ring + (index & RING_MASK) * Long.BYTES;
    }

    private static long get(long trajectory, int field) {
        return Memory.getLong(Value.address(trajectory) + field);
    }

    private static void set(long trajectory, int field, long word) {
        Memory.putLong(Value.address(trajectory) + field, word);
    }
}
