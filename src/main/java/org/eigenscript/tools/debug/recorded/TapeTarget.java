package org.eigenscript.tools.debug.recorded;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eigenscript.platform.Host;
import org.eigenscript.tape.RecordedRun;
import org.eigenscript.tape.RecordedRun.Binding;
import org.eigenscript.tape.RecordedRun.Call;
import org.eigenscript.tools.debug.Target;
import org.jspecify.annotations.Nullable;

/** A recorded run. Nothing executes: the position is the number of a step, so going back costs what going on does. */
public final class TapeTarget implements Target {
    private static final int STRAND = 1;

    /** A reference is a call's id plus this, or a binding's id plus {@link #firstBinding}. So it holds at every step. */
    private static final int FIRST_CALL = 1_000_000;

    private final RecordedRun run;
    private final Host host;
    private final Listener listener;
    private final RecordedValues values;
    private final int firstBinding;

    /** Where the main file is now. The other files are looked for at the same places relative to it. */
    private final String script;

    private final Map<String, String> files = new HashMap<>();
    private final Map<String, Map<Integer, Breakpoint>> breakpoints = new HashMap<>();
    private final Map<String, Set<String>> namesOfConditions = new HashMap<>();
    private int step;
    private volatile boolean isPaused;

    /**
     * @param source the main file, or empty to go by the tape
     * @param host gets what evaluations print
     */
    public TapeTarget(Host host, RecordedRun run, String source, Listener listener) {
        if (run.steps() == 0) {
            throw new Refusal("the tape has no steps");
        }
        this.run = run;
        this.host = host;
        this.listener = listener;
        values = new RecordedValues(run, host);
        firstBinding = FIRST_CALL + Math.max(FIRST_CALL, run.calls() + 1);
        script = source.isEmpty() ? run.script().file : host.realPath(source);
    }

    private String fileOf(Call call) {
        return files.computeIfAbsent(call.file, recorded -> {
            String main = run.script().file;
            String folder = main.substring(0, main.lastIndexOf('/') + 1);
            if (recorded.equals(main)) {
                return script;
            }
            return folder.isEmpty() || !recorded.startsWith(folder)
                    ? recorded
                    : host.realPath(
                            script.substring(0, script.lastIndexOf('/') + 1) + recorded.substring(folder.length()));
        });
    }

    /** Where neither the tape nor the user names the script, every file is taken for it. */
    private String key(String file) {
        return script.isEmpty() ? "" : file;
    }

    @Override
    public String script() {
        return script;
    }

    public String statistics() {
        return run.statistics();
    }

    /** Such as {@code step 3/48}. */
    public String position() {
        return "step " + (step + 1) + "/" + run.steps();
    }

    public boolean isBeforeFirstLine() {
        return run.line(step) == RecordedRun.START;
    }

    /** The records of what happened during this step. */
    public List<String> events() {
        int first = run.firstEvent(step);
        return new AbstractList<>() {
            @Override
            public String get(int index) {
                return run.record(first + index);
            }

            @Override
            public int size() {
                return end() - first;
            }
        };
    }

    /** The first event that has not happened yet. */
    private int end() {
        return run.firstEvent(step + 1);
    }

    @Override
    public List<Placed> setBreakpoints(String file, List<Breakpoint> wanted) {
        Map<Integer, Breakpoint> byLine = new HashMap<>();
        wanted.forEach(breakpoint -> byLine.put(breakpoint.line(), breakpoint));
        byLine.remove(RecordedRun.START);
        breakpoints.put(key(file), byLine);

        Set<Integer> reached = new HashSet<>();
        for (int at = 0; at < run.steps() && reached.size() < byLine.size(); at++) {
            if (byLine.containsKey(run.line(at)) && fileOf(run.callOf(at)).equals(key(file))) {
                reached.add(run.line(at));
            }
        }
        return wanted.stream()
                .map(Breakpoint::line)
                .map(line -> new Placed(line, reached.contains(line) ? "" : "the recorded run never reached this line"))
                .toList();
    }

    @Override
    public void setStopsAtErrors(boolean stops) {
        // A tape simply ends where an error ended its run.
    }

    @Override
    public void start(boolean stopsAtEntry) {
        if (stopsAtEntry) {
            stop(Reason.ENTRY, "");
        } else {
            resume(Motion.CONTINUE, STRAND);
        }
    }

    @Override
    public void resume(Motion motion, int strand) {
        int direction = motion.isBackward() ? -1 : 1;
        int depth = run.callOf(step).depth;
        int deepest = switch (motion) {
            case CONTINUE, CONTINUE_BACK -> -1;
            case STEP_IN, STEP_BACK -> Integer.MAX_VALUE;
            case STEP_OVER -> depth;
            case STEP_OUT -> depth - 1;
        };
        isPaused = false;
        while (step + direction >= 0 && step + direction < run.steps()) {
            step += direction;
            String note = testBreakpoint();
            if (note != null) {
                stop(Reason.BREAKPOINT, note);
                return;
            }
            if (isPaused || run.callOf(step).depth <= deepest) {
                stop(isPaused ? Reason.PAUSE : Reason.STEP, "");
                return;
            }
        }
        stop(Reason.END, direction > 0 ? "at end of tape" : "at start of tape");
    }

    /** Null if the step has no breakpoint whose condition holds. One that fails stops too, and this is then the reason. */
    private @Nullable String testBreakpoint() {
        Call call = run.callOf(step);
        Breakpoint breakpoint = breakpoints.getOrDefault(fileOf(call), Map.of()).get(run.line(step));
        if (breakpoint == null || breakpoint.condition().isEmpty()) {
            return breakpoint == null ? null : "";
        }
        String condition = breakpoint.condition();
        try {
            Set<String> names = namesOfConditions.computeIfAbsent(condition, values::names);
            return values.holds(condition, visible(call, names), end()) ? "" : null;
        } catch (Refusal e) {
            return "the condition '" + condition + "' failed: " + e.text();
        }
    }

    /** Goes to the nearest step on a line, whatever breakpoints lie between. */
    public void jump(String file, int line, boolean isBackward) {
        int direction = isBackward ? -1 : 1;
        for (int at = step + direction; at >= 0 && at < run.steps(); at += direction) {
            if (run.line(at) == line && fileOf(run.callOf(at)).equals(key(file))) {
                step = at;
                stop(Reason.STEP, "");
                return;
            }
        }
        throw new Refusal("no " + (isBackward ? "earlier" : "later") + " occurrence of line " + line);
    }

    private void stop(Reason reason, String note) {
        listener.stopped(new Stop(reason, STRAND, note));
    }

    @Override
    public void pause() {
        isPaused = true;
    }

    @Override
    public List<Strand> strands() {
        return List.of(new Strand(STRAND, "tape"));
    }

    @Override
    public List<Frame> frames(int strand) {
        List<Frame> frames = new ArrayList<>();
        int line = run.line(isBeforeFirstLine() ? Math.min(step + 1, run.steps() - 1) : step);
        for (Call call = run.callOf(step); call != null; line = call.calledAt, call = call.caller) {
            frames.add(new Frame(call.id, call.function, fileOf(call), Math.max(1, line)));
        }
        return frames;
    }

    private Call call(int frame) {
        Call call = run.call(frame);
        if (call == null) {
            throw new Refusal("there is no such frame");
        }
        return call;
    }

    /** The calls whose variables a call can see, innermost first. */
    private List<Call> around(Call call) {
        return Stream.of(call, run.topLevelOf(call), run.script()).distinct().toList();
    }

    @Override
    public List<Scope> scopes(int frame) {
        return around(call(frame)).stream()
                .map(call -> new Scope(
                        call.id == frame ? Scope.LOCALS : call == run.script() ? Scope.GLOBALS : Scope.MODULE,
                        FIRST_CALL + call.id))
                .toList();
    }

    @Override
    public List<Variable> variables(int reference, int start, int count) {
        if (reference < firstBinding) {
            return call(reference - FIRST_CALL).bindingsAt(step, end(), /* isInside= */ true).values().stream()
                    .skip(start)
                    .limit(count)
                    .map(this::describe)
                    .toList();
        }
        Binding binding = run.binding(reference - firstBinding);
        if (binding == null) {
            throw new Refusal("there is no such variable");
        }
        return IntStream.rangeClosed(start + 1, binding.countBefore(end()))
                .limit(count)
                .mapToObj(number -> values.assignment(binding, number).asChild())
                .toList();
    }

    private Variable describe(Binding binding) {
        int count = binding.countBefore(end());
        Assignment latest = values.assignment(binding, count);
        return new Variable(
                binding.name, latest.value(), latest.verdict(), count, "", firstBinding + binding.id, count);
    }

    private List<Binding> visible(Call call, Set<String> names) {
        List<Binding> visible = new ArrayList<>();
        Set<String> missing = new HashSet<>(names);
        for (Call scope : around(call)) {
            for (Binding binding : scope.bindingsAt(step, end(), scope == call).values()) {
                if (missing.remove(binding.name)) {
                    visible.add(binding);
                }
            }
        }
        return visible;
    }

    @Override
    public Variable evaluate(int frame, String text) {
        List<Binding> named = visible(call(frame), Set.of(text));
        if (!named.isEmpty()) {
            return describe(named.getFirst());
        }
        String result = values.evaluate(text, visible(call(frame), values.names(text)), end());
        return new Variable(text, result, "", 0, "", 0, 0);
    }

    @Override
    public List<Assignment> trajectory(int frame, String name, int most) {
        List<Binding> named = visible(call(frame), Set.of(name));
        if (named.isEmpty()) {
            throw new Refusal("no binding '" + name + "' at this point");
        }
        int count = named.getFirst().countBefore(end());
        return IntStream.rangeClosed(Math.max(0, count - most) + 1, count)
                .mapToObj(number -> values.assignment(named.getFirst(), number))
                .toList();
    }

    @Override
    public void close() {
        values.close();
    }
}
