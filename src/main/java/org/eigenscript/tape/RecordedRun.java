package org.eigenscript.tape;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eigenscript.compiler.Compiler;
import org.eigenscript.heap.memory.LongList;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Host;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.modules.Loader;
import org.eigenscript.vm.modules.ModuleFinder;
import org.jspecify.annotations.Nullable;

/**
 * A tape as a debugger reads it: a sequence of steps, each with the events that happened during it. A step is an {@code L}
 * record, and an event is an assignment or an input. Both are numbered from 0, and the state at a step includes its events.
 */
public final class RecordedRun {
    /** The line of the step that comes before the program's first. */
    public static final int START = 0;

    private static final int MAX_INPUT_BYTES = 200;

    /** One call of a function, or one run of a file. */
    public static final class Call {
        public final int id;
        public final String function;

        /** Empty if the tape does not say. */
        public final String file;

        public final int depth;
        public final @Nullable Call caller;

        /** The line on which its caller waits. */
        public final int calledAt;

        /** By name, and for those of a block by name and level, as their {@code D} record has them. */
        private final Map<String, Binding> bindings = new LinkedHashMap<>(2);

        /** Those of its blocks that have not ended, as far as the tape has been read. */
        private final List<Binding> declared = new ArrayList<>(0);

        private int latestLine;

        private Call(int id, String function, String file, int depth, @Nullable Call caller) {
            this.id = id;
            this.function = function;
            this.file = file;
            this.depth = depth;
            this.caller = caller;
            calledAt = caller == null ? START : caller.latestLine;
        }

        /**
         * The variables that its names mean at the end of a step, oldest first.
         *
         * @param isInside whether this call's own code asks; for a function that it has called, a block hides nothing
         */
        public Map<String, Binding> bindingsAt(int step, int end, boolean isInside) {
            Map<String, Binding> shown = new LinkedHashMap<>();
            for (Binding binding : bindings.values()) {
                if (binding.isThere(step) && binding.countBefore(end) > 0) {
                    shown.merge(
                            binding.name, binding, (one, other) -> (other.level > one.level) == isInside ? other : one);
                }
            }
            return shown;
        }

        public boolean isTopLevel() {
            return function.equals(Compiler.UNIT_NAME);
        }
    }

    /** One variable of one call. */
    public static final class Binding {
        public final int id;
        public final String name;
        public final Call owner;
        /** That of its block, or 0 for the call's own. */
        private final int level;

        /** The steps in which its block starts and ends, in turn. */
        private final LongList changes = new LongList();

        private int[] events = new int[1];
        private int count;

        private Binding(int id, String name, Call owner, int level) {
            this.level = level;
            this.id = id;
            this.name = name;
            this.owner = owner;
        }

        /** The event of one of its assignments, which are numbered from 0. */
        public int event(int assignment) {
            return events[assignment];
        }

        /** How many of its assignments come before an event. */
        public int countBefore(int event) {
            int found = Arrays.binarySearch(events, 0, count, event);
            return found >= 0 ? found : -found - 1;
        }

        private boolean isThere(int step) {
            int low = 0;
            for (int high = changes.size(); low < high; ) {
                int middle = (low + high) >>> 1;
                if (changes.get(middle) <= step) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return level == 0 || low % 2 == 1;
        }

        private void add(int event) {
            if (count == events.length) {
                events = Arrays.copyOf(events, 2 * count);
            }
            events[count++] = event;
        }
    }

    private final List<Call> calls = new ArrayList<>();
    private final List<Binding> bindings = new ArrayList<>();
    private final Map<Long, Call> callsBySerial = new HashMap<>();
    private final Map<String, Call> topLevels = new HashMap<>();
    private final Map<String, String> realPaths = new HashMap<>();

    private final LongList stepLines = new LongList();
    private final List<Call> stepCalls = new ArrayList<>();
    private final LongList firstEvents = new LongList();

    /** The events' records lie end to end in the text. */
    private final StringBuilder text = new StringBuilder();

    private final LongList eventStarts = new LongList();
    private final LongList eventLines = new LongList();
    private int assignments;

    private boolean namesEveryCall;
    private String file = "";
    private @Nullable Call current;

    /** The line of the latest step's call before that step, in case the step turns out to be another call's. */
    private int earlierLine;

    RecordedRun() {}

    /** Checks and reads a whole tape. */
    public static RecordedRun read(Host host, String path) throws Tape.Refused {
        return TapeReader.run(host, path);
    }

    /** A header has come. If the format does not name every call, only an assignment says whose its line was. */
    void begin(boolean namesEveryCall) {
        this.namesEveryCall = namesEveryCall;
        callsBySerial.clear();
        topLevels.clear();
        current = null;
    }

    /** Takes a record that has been checked. */
    void add(String record) {
        switch (record.charAt(0)) {
            case Format.LINE -> addStep(count(record.substring(2)));
            case Format.FILE -> file = ValueReader.string(record.substring(2)).intern();
            case Format.SCOPE -> enter(record.split(" ", -1));
            case Format.ASSIGNMENT, Format.OUTER_ASSIGNMENT -> addAssignment(record);
            case Format.DECLARATION -> declare(record);
            case Format.END_OF_BLOCKS -> endBlocks(count(record.substring(2)));
            case Format.MODULE -> noteRealPath(record);
            default ->
                addEvent(
                        record.length() <= MAX_INPUT_BYTES
                                ? record
                                : record.substring(0, MAX_INPUT_BYTES) + Format.ELLIPSIS);
        }
    }

    private static int count(String digits) {
        return (int) Math.min(Integer.MAX_VALUE, Long.parseLong(digits));
    }

    private void declare(String record) {
        int end = record.indexOf('=');
        Call call = current();
        Binding binding =
                binding(call, record.substring(2), record.substring(2, end), count(record.substring(end + 1)));
        if (!call.declared.contains(binding)) {
            call.declared.add(binding);
            binding.changes.add(steps() - 1);
        }
    }

    private void endBlocks(int level) {
        List<Binding> declared = current().declared;
        declared.stream().filter(binding -> binding.level > level).forEach(binding -> binding.changes.add(steps() - 1));
        declared.removeIf(binding -> binding.level > level);
    }

    private Binding binding(Call owner, String key, String name, int level) {
        return owner.bindings.computeIfAbsent(key, _ -> {
            bindings.add(new Binding(bindings.size(), name.intern(), owner, level));
            return bindings.getLast();
        });
    }

    private void noteRealPath(String record) {
        int end = record.indexOf('=');
        ModuleAnswers.Answer answer = ValueReader.answer(record.substring(2, end), record.substring(end + 1));
        String path = answer.text();
        if (answer.question().method().equals("realPath") && path != null) {
            realPaths.putIfAbsent(answer.question().argument(), path);
        }
    }

    private void enter(String[] fields) {
        long serial = Long.parseLong(fields[3]);
        int depth = count(fields[2]);
        if (!namesEveryCall && !stepCalls.isEmpty()) {
            stepCalls.getLast().latestLine = earlierLine;
        }
        Call call = callsBySerial.get(serial);
        if (call == null) {
            Call caller = namesEveryCall ? current : current();
            while (caller != null && caller.depth >= depth) {
                caller = caller.caller;
            }
            boolean isScript = !namesEveryCall && depth == 0 && fields[1].equals(Compiler.UNIT_NAME);
            call = isScript ? script() : newCall(fields[1].intern(), depth, caller);
            callsBySerial.put(serial, call);
        }
        current = call;
        if (!namesEveryCall && !stepCalls.isEmpty()) {
            stepCalls.set(stepCalls.size() - 1, call);
            earlierLine = call.latestLine;
            call.latestLine = line(steps() - 1);
        }
    }

    private Call newCall(String function, int depth, @Nullable Call caller) {
        Call call = new Call(calls.size() + 1, function, realPaths.getOrDefault(file, file), depth, caller);
        calls.add(call);
        if (call.isTopLevel()) {
            topLevels.put(call.file, call);
        }
        return call;
    }

    private Call current() {
        if (current == null) {
            current = script();
        }
        return current;
    }

    /** The lines of the standard modules and of {@code eval} are no steps: their events belong to the line that called. */
    private void addStep(int line) {
        Call call = current();
        earlierLine = call.latestLine;
        call.latestLine = line;
        if (stepCalls.isEmpty() && namesEveryCall) {
            addStep(START, call);
        }
        if (!isHidden(call)) {
            addStep(line, call);
        }
    }

    private static boolean isHidden(Call call) {
        return ModuleFinder.isBundled(call.file) || call.file.equals(Loader.EVAL_NAME);
    }

    private void addStep(int line, Call call) {
        stepLines.add(line);
        stepCalls.add(call);
        firstEvents.add(eventStarts.size());
    }

    private void addAssignment(String record) {
        String name = record.substring(2, record.indexOf('='));
        Call owner = current();
        if (record.charAt(0) == Format.OUTER_ASSIGNMENT) {
            Call top = topLevelOf(owner);
            owner = top.bindings.containsKey(name) ? top : script();
        }
        Binding binding = null;
        if (record.charAt(0) == Format.ASSIGNMENT) {
            for (Binding ofBlock : owner.declared) {
                if (ofBlock.name.equals(name) && (binding == null || ofBlock.level > binding.level)) {
                    binding = ofBlock;
                }
            }
        }
        if (binding == null) {
            binding = binding(owner, name, name, 0);
        }
        if (!isHidden(owner)) {
            binding.add(eventStarts.size());
            assignments++;
            addEvent(record);
        }
    }

    private void addEvent(String record) {
        eventStarts.add(text.length());
        eventLines.add(current().latestLine);
        text.append(record);
    }

    /** The top level of the main file. */
    public Call script() {
        return calls.isEmpty() ? newCall(Compiler.UNIT_NAME, 0, null) : calls.getFirst();
    }

    /** The top level of the file that a call's function stands in. */
    public Call topLevelOf(Call call) {
        return topLevels.getOrDefault(call.file, script());
    }

    public @Nullable Call call(int id) {
        return id >= 1 && id <= calls.size() ? calls.get(id - 1) : null;
    }

    public @Nullable Binding binding(int id) {
        return id >= 0 && id < bindings.size() ? bindings.get(id) : null;
    }

    public int calls() {
        return calls.size();
    }

    public int steps() {
        return stepCalls.size();
    }

    public int line(int step) {
        return (int) stepLines.get(step);
    }

    public Call callOf(int step) {
        return stepCalls.get(step);
    }

    /** The first event of a step, or the end of the events for the step after the last. */
    public int firstEvent(int step) {
        return step < steps() ? (int) firstEvents.get(step) : eventStarts.size();
    }

    /** An event as the tape has it. A long input is cut off. */
    public String record(int event) {
        int end = event + 1 < eventStarts.size() ? (int) eventStarts.get(event + 1) : text.length();
        return text.substring((int) eventStarts.get(event), end);
    }

    /** The summary of an assignment's value. */
    public String summary(int event) {
        String record = record(event);
        return record.substring(record.indexOf('=') + 1);
    }

    public int lineOfEvent(int event) {
        return (int) eventLines.get(event);
    }

    /** The value of an assignment, which the caller holds, or "unbound" if the tape has only a part of it. */
    public long heldValue(Caller caller, int event) {
        String summary = summary(event);
        try {
            return summary.endsWith(Format.ELLIPSIS + '"') ? Value.UNBOUND : ValueReader.held(caller, summary);
        } catch (ValueReader.Malformed onlyASummary) {
            return Value.UNBOUND;
        }
    }

    public String statistics() {
        long shown = bindings.stream().filter(binding -> binding.count > 0).count();
        return steps() + " steps, " + assignments + " assigns (" + shown + " bindings), "
                + (eventStarts.size() - assignments) + " nondet records";
    }
}
