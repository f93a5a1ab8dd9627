package org.eigenscript.observer;

import static org.eigenscript.heap.Trajectories.isObserved;

import org.eigenscript.bytecode.Event;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.Trajectories;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.tree.PredicateWord;
import org.eigenscript.syntax.tree.Question;

/**
 * One thread's observer: it records assignments in trajectories and answers questions about them. The caller decides
 * which binding is meant, and passes its trajectory, which is null while nothing is recorded, and its present value.
 * Parameters are borrowed and results are owned.
 */
public final class Observer {
    /** How many steps a predicate looks at. */
    public static final int WINDOW = StepWindow.SIZE;

    /** The items and bytes of one variable that are measured although nobody has asked. No value counts for less than a step. */
    private static final int ALLOWANCE = 200_000;

    private static final int ALLOWANCE_STEP = 200;

    private static final String OPAQUE = "opaque";

    private final Heap heap;
    private final long context;
    private final Thresholds thresholds;
    private final Leeway leeway;
    private final EntropyTrail trail;
    private final ValueSignal numbers;
    private final EntropySignal entropies;

    public Observer(Heap heap, Thresholds shared) {
        this.heap = heap;
        context = heap.context();
        thresholds = shared;
        shared.copyTo(context);
        leeway = new Leeway(heap);
        leeway.set(Trajectories.UNMEASURED, true);
        trail = new EntropyTrail(heap);
        numbers = new ValueSignal(shared);
        entropies = new EntropySignal(shared);
    }

    public Thresholds thresholds() {
        return thresholds;
    }

    /** Notes that a binding got a value. Returns its trajectory, owned: the one given, or a new one in place of null. */
    public long record(long trajectory, long value, Event event) {
        return record(trajectory, value, event, /* isAsked= */ true);
    }

    /** The same, for a binding that perhaps only unknown code can ask about. Its trajectory may be {@link Trajectories#MISSED}. */
    public long record(long trajectory, long value, Event event, boolean isAsked) {
        long recorded = Value.isHeap(trajectory) ? heap.retain(trajectory) : Trajectories.create(heap);
        if (trajectory == Trajectories.MISSED) {
            Trajectories.allow(recorded, Trajectories.PARTIAL);
            Trajectories.addUnmeasured(recorded);
        }
        try {
            update(recorded, value, event, isAsked || affords(recorded, value));
        } catch (ScriptError e) {
            heap.release(recorded);
            throw e;
        }
        return recorded;
    }

    /** Like {@link #record}, for a trajectory that exists, so that no reference changes hands. */
    void update(long trajectory, long value, Event event) {
        update(trajectory, value, event, /* measures= */ true);
    }

    /** Whether a value is to be kept and measured in case some code should ask. A loop soon uses up the allowance. */
    private boolean affords(long trajectory, long value) {
        if (Value.isDouble(value) || value == Value.NULL || !leeway.allows(Trajectories.UNMEASURED)) {
            return true;
        }
        long left = ALLOWANCE - Trajectories.spent(trajectory);
        long work = Math.max(ALLOWANCE_STEP, Entropy.work(value));
        if (left < ALLOWANCE_STEP) {
            Trajectories.allow(trajectory, Trajectories.UNMEASURED);
        } else {
            Trajectories.spend(trajectory, work <= left ? work : ALLOWANCE_STEP);
        }
        return work <= left;
    }

    /** Code has arrived that asks questions, so from now on every recorded value is measured. */
    public void expectQuestions() {
        leeway.set(Trajectories.UNMEASURED, false);
    }

    private void update(long trajectory, long value, Event event, boolean measures) {
        if (event == Event.BIND || value == Value.NULL || isOff()) {
            Trajectories.addUnobserved(trajectory);
        } else {
            sample(trajectory, value, measures);
        }
        if (event == Event.REASSIGN_PARAMETER) {
            Trajectories.countAssignments(trajectory, -1);
        }
        Trajectories.setCurrent(heap, trajectory, measures ? heap.retain(value) : Value.UNBOUND);
    }

    private void sample(long trajectory, long value, boolean measures) {
        if (Value.isDouble(value)) {
            Trajectories.addNumber(trajectory, value);
        } else if (measures) {
            trail.add(trajectory, value);
        } else {
            Trajectories.addUnmeasured(trajectory);
        }
        if (Memory.getLong(context + Context.LAST_OBSERVED) != trajectory) {
            heap.replace(context + Context.LAST_OBSERVED, heap.retain(trajectory));
        }
    }

    /**
     * Notes an assignment that is not recorded.
     *
     * @param last null if the binding will have died before any known code can ask; otherwise {@link Trajectories#MISSED}
     */
    public void forgetLast(long value, long last) {
        if (value != Value.NULL && !isOff()) {
            heap.replace(context + Context.LAST_OBSERVED, last);
        }
    }

    /** Takes a reference to the last observed trajectory, if machine code has left only its address. */
    public static void ownLast(Heap heap) {
        long place = heap.context() + Context.LAST_OBSERVED;
        long last = Memory.getLong(place);
        if (last == Value.address(last)) {
            Memory.putLong(place, heap.retain(Value.pointer(Kind.TRAJECTORY, last)));
        }
    }

    private boolean isOff() {
        return Memory.getLong(context + Context.UNOBSERVED) != 0;
    }

    /** Borrowed, or null. When the context alone still holds the trajectory, its binding has died. */
    private long lastObserved() {
        long trajectory = Memory.getLong(context + Context.LAST_OBSERVED);
        if (trajectory == Trajectories.MISSED) {
            throw Leeway.unrecorded();
        }
        return trajectory == Value.NULL || Header.count(trajectory) == 1 ? Value.NULL : trajectory;
    }

    /** Raises under {@code unobserved}, where no predicate has an answer. */
    public void requireOn(PredicateWord word) {
        if (isOff()) {
            throw offError(word);
        }
    }

    private static ScriptError offError(PredicateWord word) {
        // The three escapes are the UTF-8 bytes of a dash.
        return ScriptError.value(Signal.label(word)
                + ": the observer is off inside an 'unobserved:' block, so this predicate has no trajectory to"
                + " classify \342\200\224 the block's depth is dynamic, so it also covers functions called from"
                + " inside it");
    }

    /** {@code converged of x} and its kin. */
    public boolean predicate(PredicateWord word, long trajectory, long value) {
        return holds(word, trajectory, value, thresholds.tolerance(word));
    }

    /** {@code converged of [x, tolerance]} and its kin. */
    public boolean predicateWithin(PredicateWord word, long trajectory, long value, long tolerance) {
        if (!Value.isNumber(tolerance)) {
            throw ScriptError.type(
                    Signal.label(word) + ": tolerance must be a number (got " + Value.typeName(tolerance) + ")");
        }
        double limit = Value.number(tolerance);
        if (limit <= 0) {
            throw ScriptError.value(Signal.label(word) + ": tolerance must be above 0 (got "
                    + (limit == 0 ? "0" : "a negative number") + ")");
        }
        return holds(word, trajectory, value, limit);
    }

    private boolean holds(PredicateWord word, long trajectory, long value, double tolerance) {
        requireOn(word);
        if (!isObserved(trajectory) || Value.isCallable(value)) {
            return false;
        }
        return Trajectories.isNumeric(trajectory)
                ? numbers.load(trajectory).holds(word, tolerance)
                : loadEntropies(trajectory, value).holds(word, tolerance);
    }

    /** A predicate with no subject, which is about the last observed binding. */
    public boolean barePredicate(PredicateWord word) {
        requireOn(word);
        long trajectory = lastObserved();
        long value = trajectory == Value.NULL ? Value.NULL : Trajectories.current(trajectory);
        if (value == Value.UNBOUND
                || (trajectory != Value.NULL
                        && Trajectories.has(trajectory, Trajectories.PARTIAL)
                        && Trajectories.isNumeric(trajectory)
                        && Trajectories.numberCount(trajectory) <= WINDOW)) {
            throw Leeway.unrecorded();
        }
        return predicate(word, trajectory, value);
    }

    /** Whether a pass of a loop counts toward a stall: the last observed binding's entropy barely moved. */
    public boolean isQuiet() {
        long trajectory = lastObserved();
        return trajectory != Value.NULL && Math.abs(lastChange(trajectory)) < thresholds.zero();
    }

    /** {@code report of x}. */
    public long report(long trajectory, long value) {
        return Strings.intern(heap, band(trajectory, value));
    }

    /** The same, as text. */
    public String band(long trajectory, long value) {
        if (Value.isCallable(value)) {
            return OPAQUE;
        }
        if (!isObserved(trajectory)) {
            return Signal.EQUILIBRIUM;
        }
        return Trajectories.isNumeric(trajectory)
                ? numbers.load(trajectory).report()
                : loadEntropies(trajectory, value).report();
    }

    /** {@code report_value of x}. */
    public long reportValue(long trajectory, long value) {
        return Strings.intern(
                heap,
                Value.isCallable(value) ? OPAQUE : numbers.load(trajectory).report());
    }

    /** {@code observe of x}: the band, the entropy and its latest two changes. */
    public long observe(long trajectory, long value) {
        long list = heap.hold(Lists.create(heap, 4));
        Lists.addToFresh(heap, list, report(trajectory, isObserved(trajectory) ? value : Value.NULL));
        Lists.addToFresh(heap, list, Value.of(trail.now(trajectory, value)));
        Lists.addToFresh(heap, list, Value.of(trail.change(trajectory, 0)));
        Lists.addToFresh(heap, list, Value.of(trail.change(trajectory, 1)));
        return heap.retain(list);
    }

    /** {@code trajectory of x}. */
    public long snapshot(long trajectory, long value) {
        boolean isObserved = isObserved(trajectory);
        return TrajectoryDicts.write(
                heap,
                numbers.load(trajectory),
                loadEntropies(trajectory, value),
                trail.latest(trajectory),
                isObserved,
                isObserved && Trajectories.numberCount(trajectory) > 0);
    }

    /** The band of a {@linkplain #snapshot snapshot}, by its entropy or by its value. Anything else raises. */
    public long classify(long snapshot, boolean byEntropy) {
        TrajectoryDicts.read(heap, snapshot, numbers, entropies);
        return Strings.intern(heap, byEntropy ? entropies.report() : numbers.report());
    }

    public static boolean isSnapshot(Heap heap, long value) {
        return TrajectoryDicts.isSnapshot(heap, value);
    }

    /** The numbers that the steps of a snapshot lead through, oldest first. */
    public double[] recentNumbers(long snapshot) {
        TrajectoryDicts.read(heap, snapshot, numbers, entropies);
        return TrajectoryDicts.hasNumbers(heap, snapshot) ? numbers.retrace() : new double[0];
    }

    /** A question about a named binding. {@code prev of} belongs to {@link History}. */
    public long ask(Question question, long name, long trajectory, long value) {
        return switch (question) {
            case WHAT -> magnitude(value);
            case WHO -> heap.retain(name);
            // A binding with no record, such as a builtin, was set once.
            case WHEN -> trajectory == Value.NULL ? Value.ONE : Value.of((double) Trajectories.assignments(trajectory));
            case WHERE -> Value.of(trail.now(trajectory, value));
            case WHY -> Value.of(lastChange(trajectory));
            case HOW -> Value.of(settledness(lastChange(trajectory)));
            case PREV -> throw new IllegalArgumentException("only the history knows previous values");
        };
    }

    /** A question about a value that is not a binding, and so has no past. */
    public long askValue(Question question, long value) {
        return switch (question) {
            case WHAT -> magnitude(value);
            case WHO -> Strings.intern(heap, describe(value));
            case WHERE -> Value.of(trail.entropyOf(value));
            case WHEN, WHY -> Value.ZERO;
            case HOW -> Value.ONE;
            case PREV -> Value.NULL;
        };
    }

    private static long magnitude(long value) {
        if (Value.isNumber(value)) {
            return value;
        }
        if (Value.isString(value)) {
            return Value.of(Strings.length(value));
        }
        if (Value.isList(value)) {
            return Value.of(Lists.size(value));
        }
        return Value.isBuffer(value) ? Value.of(Buffers.length(value)) : Value.ZERO;
    }

    private static String describe(long value) {
        if (!Value.isHeap(value)) {
            return Value.isDouble(value) ? "number" : Value.typeLabel(value);
        }
        return switch (Value.kind(value)) {
            case STRING -> "string";
            case FUNCTION -> "function";
            case LIST, DICT, BUFFER -> Value.typeName(value);
            default -> "unknown";
        };
    }

    /** The entropy at the latest observation, and its change. Each is a NaN if it was not measured. */
    double lastEntropy(long trajectory) {
        return trail.latestOrNan(trajectory);
    }

    double lastChangeOrNan(long trajectory) {
        return trail.changeOrNan(trajectory, 0);
    }

    private double lastChange(long trajectory) {
        return trail.change(trajectory, 0);
    }

    /** From 1 for no change down to 0 for one of {@code dh_zero} or more. */
    double settledness(double change) {
        return 1 - Math.min(1, Math.abs(change) / thresholds.zero());
    }

    private EntropySignal loadEntropies(long trajectory, long value) {
        trail.load(trajectory, entropies.changes);
        entropies.entropy = trail.now(trajectory, value);
        entropies.lastChange = lastChange(trajectory);
        return entropies;
    }
}
