package org.eigenscript.observer;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Namespaces;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.Trajectories;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.syntax.tree.Question;
import org.jspecify.annotations.Nullable;

/**
 * One thread's memory of past assignments, which {@code prev of}, {@code at}, {@code when} and {@code state_at} read.
 * It goes by spelling, across all scopes, and records a name only once a query has armed it. Its size depends on the
 * program's text and never on how long the program runs.
 *
 * <p>Names are interned strings. Parameters are borrowed and results are owned.
 */
public final class History {
    /** How many of a name's assignments {@code when N} reaches, unless {@code EIGS_OCC_WINDOW} says otherwise. */
    public static final int DEFAULT_OCCURRENCE_WINDOW = 256;

    private static final int MAX_OCCURRENCE_WINDOW = 1 << 20;

    private static final double MAX_ORDINAL = 0x1p63;

    /** How many of a global's assignments a session remembers before any query has arrived. */
    private static final int UNASKED_ASSIGNMENTS = 1000;

    /** All that is known about one spelling. */
    private static final class Entry {
        boolean isArmed;
        boolean wantsOccurrences;

        /** Some assignments were left out, so only the latest two are known. */
        boolean hasGap;

        /** Another variable of the name was assigned meanwhile, so not even those are. */
        boolean isMixed;

        @Nullable
        Timeline named;

        /** Writes to slots, which only {@code state_at} sees. */
        @Nullable
        Timeline slots;

        @Nullable
        Occurrences occurrences;
    }

    private final Heap heap;
    private final Observer observer;
    private final Leeway leeway;
    private final int occurrenceWindow;
    private final List<Entry> entries = new ArrayList<>();

    /** A dict whose keys are the names, in the order of {@link #entries}, and whose values are their places there. */
    private long places = Value.NULL;

    private boolean isRecording;
    private boolean isAllArmed;
    private boolean takesSnapshots;
    private long serial;

    public History(Heap heap, Observer observer, int occurrenceWindow) {
        this.heap = heap;
        this.observer = observer;
        leeway = new Leeway(heap);
        turn(false);
        leeway.set(Trajectories.UNREMEMBERED, true);
        this.occurrenceWindow = Math.clamp(occurrenceWindow, 1, MAX_OCCURRENCE_WINDOW);
    }

    /** The window that a setting of {@code EIGS_OCC_WINDOW} asks for. All but a positive integer gives the default. */
    public static int occurrenceWindow(@Nullable String setting) {
        if (setting == null) {
            return DEFAULT_OCCURRENCE_WINDOW;
        }
        try {
            long window = Long.parseLong(setting);
            return window > 0 ? (int) Math.min(window, MAX_OCCURRENCE_WINDOW) : DEFAULT_OCCURRENCE_WINDOW;
        } catch (NumberFormatException e) {
            return DEFAULT_OCCURRENCE_WINDOW;
        }
    }

    /** For a {@code prev of} or an {@code at} query. Like all arming, it turns recording on. */
    public void arm(long name) {
        entry(name).isArmed = true;
        leeway.set(Trajectories.UNREMEMBERED, false);
        turn(true);
    }

    /** For a {@code when N} query. It includes {@link #arm}. */
    public void armOccurrences(long name) {
        arm(name);
        entry(name).wantsOccurrences = true;
    }

    /** For a {@code where}, {@code why} or {@code how} query about the past. It applies to every armed name. */
    public void armSnapshots() {
        takesSnapshots = true;
    }

    /** For {@code state_at}. It arms no occurrences. */
    public void armAll() {
        armAllUnasked();
        leeway.set(Trajectories.UNREMEMBERED, false);
    }

    /** The same for a session, in which no query may ever come. Until one does, a global that a loop assigns is left out. */
    public void armAllUnasked() {
        isAllArmed = true;
        turn(true);
    }

    /** {@code record_history}: turning it on arms every name and the snapshots. Returns the earlier setting. */
    public boolean setRecording(boolean on) {
        boolean was = isRecording;
        turn(on);
        takesSnapshots = on;
        isAllArmed |= on;
        if (on) {
            leeway.set(Trajectories.UNREMEMBERED, false);
        }
        return was;
    }

    private void turn(boolean on) {
        isRecording = on;
        leeway.set(Trajectories.HISTORY_OFF, !on);
    }

    /** Whether {@link #record} does anything at all. */
    public boolean isRecording() {
        return isRecording;
    }

    /**
     * Notes an assignment that the observer has already seen.
     *
     * @param trajectory null if the binding has none
     * @param isSlot whether the binding is a private variable or a parameter
     */
    public void record(long name, long value, int line, long trajectory, boolean isSlot) {
        if (!isRecording) {
            return;
        }
        if (!isSlot) {
            recordNamed(entry(name), value, line, trajectory);
        } else if (isAllArmed) {
            Entry entry = entry(name);
            if (entry.slots == null) {
                entry.slots = new Timeline(heap);
            }
            entry.slots.add(value, line, serial++);
        }
    }

    /** Notes an assignment to a bound cell whose history no known code asks for. */
    public void recordUnasked(long cell, int line) {
        long trajectory = Cells.trajectory(cell);
        if (!leeway.allows(Trajectories.UNREMEMBERED)) {
            record(Cells.name(cell), Cells.value(cell), line, trajectory, false);
        } else if (!isRecording
                || (Cells.parent(cell) == Value.NULL && Trajectories.assignments(trajectory) > UNASKED_ASSIGNMENTS)) {
            Trajectories.allow(trajectory, Trajectories.UNREMEMBERED);
            if (isRecording) {
                entry(Cells.name(cell)).hasGap = true;
            }
        } else {
            record(Cells.name(cell), Cells.value(cell), line, trajectory, false);
        }
    }

    /** Called before the first query is armed. Takes from the globals' trajectories what those know of the assignments left out. */
    public void catchUp(long globals) {
        long cells = Namespaces.cells(globals);
        for (int position = 0;
                isRecording && leeway.allows(Trajectories.UNREMEMBERED) && position < Dicts.end(cells);
                position++) {
            long cell = Dicts.valueAt(cells, position);
            long trajectory = cell == Value.NULL ? cell : Cells.trajectory(cell);
            if (trajectory != Value.NULL && Trajectories.has(trajectory, Trajectories.UNREMEMBERED)) {
                boolean isKnown =
                        Math.min(Trajectories.trailingNumbers(trajectory), Trajectories.observedInARow(trajectory))
                                >= 2;
                long previous = isKnown
                        ? Value.of(Trajectories.number(trajectory, Trajectories.numberCount(trajectory) - 2))
                        : Value.UNBOUND;
                Entry entry = entry(Cells.name(cell));
                boolean isLatest = !entry.isMixed;
                entry.hasGap = true;
                recordNamed(entry, isLatest ? previous : Value.UNBOUND, 0, Value.NULL);
                recordNamed(entry, isLatest ? Cells.value(cell) : Value.UNBOUND, 0, Value.NULL);
            }
        }
        leeway.set(Trajectories.UNREMEMBERED, false);
    }

    private static void requireWhole(@Nullable Entry entry) {
        if (entry != null && entry.hasGap) {
            throw Leeway.unrecorded();
        }
    }

    private static long orUnbound(double measured) {
        return Double.isNaN(measured) ? Value.UNBOUND : Value.of(measured);
    }

    private void recordNamed(Entry entry, long value, int line, long trajectory) {
        entry.isMixed |= entry.hasGap;
        if (entry.named == null) {
            entry.named = new Timeline(heap);
        }
        if (!entry.isArmed && !isAllArmed) {
            return;
        }
        Moments moments = entry.named.moments;
        int row = entry.named.add(value, line, serial++);
        if (takesSnapshots && trajectory != Value.NULL && Trajectories.endsObserved(trajectory)) {
            moments.set(row, Moments.ENTROPY, orUnbound(observer.lastEntropy(trajectory)));
            moments.set(row, Moments.CHANGE, orUnbound(observer.lastChangeOrNan(trajectory)));
        }
        if (entry.wantsOccurrences) {
            if (entry.occurrences == null) {
                entry.occurrences = new Occurrences(heap, occurrenceWindow);
            }
            entry.occurrences.add(moments, row);
        }
    }

    /** {@code prev of x}. */
    public long previous(long name) {
        Timeline timeline = timeline(name);
        return timeline == null ? Value.NULL : answer(Question.PREV, timeline.moments, timeline.moments.size() - 1);
    }

    /** {@code what is x at line} and its kin. */
    public long atLine(Question question, long name, long line) {
        int limit = lineNumber("'at'", line);
        requireWhole(find(name));
        Timeline timeline = timeline(name);
        if (timeline == null) {
            return Value.NULL;
        }
        return switch (question) {
            case WHO -> heap.retain(name);
            case WHEN -> Value.of((double) timeline.countThrough(limit));
            case WHAT, WHERE, WHY, HOW, PREV -> answer(question, timeline.moments, timeline.find(limit));
        };
    }

    private static int lineNumber(String asker, long line) {
        if (!Value.isNumber(line)) {
            throw ScriptError.type(asker + " line must be a number (got " + Value.typeName(line) + ")");
        }
        return (int) Value.number(line);
    }

    /** {@code what is x when ordinal} and its kin. What has not happened is null; what was forgotten raises. */
    public long atOrdinal(Question question, long name, long ordinal) {
        long asked = wholeNumber(ordinal);
        long wanted = question == Question.PREV ? asked - 1 : asked;
        Entry entry = find(name);
        Occurrences ring = entry == null ? null : entry.occurrences;
        if (ring == null || wanted < 1 || wanted > ring.latest()) {
            return Value.NULL;
        }
        if (question == Question.WHO || question == Question.WHEN) {
            return heap.retain(question == Question.WHO ? name : ordinal);
        }
        if (wanted < ring.oldest()) {
            throw ScriptError.value("assignment " + asked + " of '" + Strings.text(name)
                    + "' is outside the retained window (retaining " + ring.oldest() + ".." + ring.latest()
                    + "; raise EIGS_OCC_WINDOW, currently " + occurrenceWindow + ")");
        }
        return answer(question == Question.PREV ? Question.WHAT : question, ring.moments, ring.row(wanted));
    }

    private static long wholeNumber(long ordinal) {
        if (!Value.isNumber(ordinal)) {
            throw ScriptError.type("'when' ordinal must be a number");
        }
        double number = Value.number(ordinal);
        if (number != Math.rint(number) || Math.abs(number) >= MAX_ORDINAL) {
            throw ScriptError.value("'when' ordinal must be a whole number, got " + NumberText.inMessage(number));
        }
        return (long) number;
    }

    /** What a row says, or null if the row is negative because there is no such assignment. */
    private long answer(Question question, Moments moments, int row) {
        if (row < 0) {
            return Value.NULL;
        }
        long change = moments.get(row, Moments.CHANGE);
        long answer = switch (question) {
            case WHAT -> heap.retain(moments.get(row, Moments.VALUE));
            case PREV -> heap.retain(moments.get(row, Moments.PREVIOUS));
            case WHERE -> moments.get(row, Moments.ENTROPY);
            case WHY -> change;
            case HOW -> !Value.isDouble(change) ? change : Value.of(observer.settledness(Value.number(change)));
            case WHO, WHEN -> throw new IllegalArgumentException(question + " is not about one assignment");
        };
        if (answer == Value.UNBOUND) {
            throw Leeway.unrecorded();
        }
        return answer;
    }

    /** {@code state_at}: each name's latest value at or above a line. */
    public long stateAt(long line) {
        int limit = lineNumber("state_at:", line);
        long state = Dicts.create(heap);
        try {
            for (int place = 0; place < entries.size(); place++) {
                long value = valueAt(entries.get(place), limit);
                if (value != Value.UNBOUND) {
                    Dicts.put(heap, state, Dicts.keyAt(places, place), heap.retain(value));
                }
            }
        } catch (ScriptError e) {
            heap.release(state);
            throw e;
        }
        return state;
    }

    /** Borrowed, or {@link Value#UNBOUND}. */
    private static long valueAt(Entry entry, int line) {
        requireWhole(entry);
        long value = Value.UNBOUND;
        double latest = -1;
        for (Timeline timeline : new Timeline[] {entry.named, entry.slots}) {
            if (timeline != null) {
                int row = timeline.find(line);
                if (row >= 0 && timeline.moments.number(row, Moments.SERIAL) > latest) {
                    latest = timeline.moments.number(row, Moments.SERIAL);
                    value = timeline.moments.get(row, Moments.VALUE);
                }
            }
        }
        return value;
    }

    /** Visits the lists that hold the remembered values; each is borrowed. */
    public void forEachValue(LongConsumer visitor) {
        for (Entry entry : entries) {
            if (entry.named != null) {
                visitor.accept(entry.named.moments.list());
            }
            if (entry.slots != null) {
                visitor.accept(entry.slots.moments.list());
            }
            if (entry.occurrences != null) {
                visitor.accept(entry.occurrences.moments.list());
            }
        }
    }

    /** Forgets everything, the arming too, and gives up every value that the history holds. */
    public void release() {
        forEachValue(heap::release);
        entries.clear();
        heap.release(places);
        places = Value.NULL;
        turn(false);
        isAllArmed = false;
        takesSnapshots = false;
        leeway.set(Trajectories.UNREMEMBERED, true);
    }

    private @Nullable Timeline timeline(long name) {
        Entry entry = find(name);
        return entry == null ? null : entry.named;
    }

    private @Nullable Entry find(long name) {
        long place = places == Value.NULL ? Value.UNBOUND : Dicts.find(places, name);
        return place == Value.UNBOUND ? null : entries.get((int) Value.number(place));
    }

    private Entry entry(long name) {
        Entry entry = find(name);
        if (entry == null) {
            if (places == Value.NULL) {
                places = Dicts.create(heap);
            }
            Dicts.put(heap, places, name, Value.of(entries.size()));
            entry = new Entry();
            entries.add(entry);
        }
        return entry;
    }
}
