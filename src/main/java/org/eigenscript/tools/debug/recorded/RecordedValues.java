package org.eigenscript.tools.debug.recorded;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.bytecode.Event;
import org.eigenscript.heap.Trajectories;
import org.eigenscript.heap.values.Value;
import org.eigenscript.observer.Thresholds;
import org.eigenscript.observer.ValueSignal;
import org.eigenscript.platform.Host;
import org.eigenscript.tape.RecordedRun;
import org.eigenscript.tape.RecordedRun.Binding;
import org.eigenscript.tools.debug.Evaluation;
import org.eigenscript.tools.debug.Target.Assignment;
import org.eigenscript.tools.debug.Target.Refusal;
import org.eigenscript.vm.diagnostics.FrameVariables.Found;
import org.eigenscript.vm.diagnostics.ValuePreview;
import org.eigenscript.vm.errors.Exit;
import org.eigenscript.vm.hosting.VmFactory;
import org.eigenscript.vm.runtime.Options;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/** What the observer and a user's expressions make of recorded variables. Expressions run in a VM that is made for them. */
final class RecordedValues implements AutoCloseable {
    /** How far back the numbers of a trajectory are looked for, among assignments of other values. */
    private static final int MAX_LOOK_BACK = 1000;

    private static final int RESULT_BYTES = 10_000;

    private final RecordedRun run;
    private final Host host;
    private final Thresholds thresholds = new Thresholds();
    private @Nullable Vm vm;

    RecordedValues(RecordedRun run, Host host) {
        this.run = run;
        this.host = host;
    }

    /** @param number from 1 */
    Assignment assignment(Binding binding, int number) {
        int event = binding.event(number - 1);
        String summary = run.summary(event);
        String verdict = Double.isNaN(number(summary)) ? "" : ValueSignal.report(thresholds, numbers(binding, number));
        return new Assignment(number, run.lineOfEvent(event), summary, verdict);
    }

    /** The latest numbers among a variable's first assignments, as many as a trajectory keeps. */
    private double[] numbers(Binding binding, int count) {
        double[] numbers = new double[Trajectories.RING];
        int first = numbers.length;
        for (int index = count - 1; index >= Math.max(0, count - MAX_LOOK_BACK) && first > 0; index--) {
            double number = number(run.summary(binding.event(index)));
            if (!Double.isNaN(number)) {
                numbers[--first] = number;
            }
        }
        return Arrays.copyOfRange(numbers, first, numbers.length);
    }

    /** A NaN for any other value. */
    private static double number(String summary) {
        if (summary.isEmpty() || !Character.isDigit(summary.charAt(summary.length() - 1))) {
            return Double.NaN;
        }
        try {
            return Double.parseDouble(summary);
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    /** The names that a text mentions. */
    Set<String> names(String text) {
        return Evaluation.parse(vm(), text).mentionedNames();
    }

    /** @param end the event before which the variables are taken */
    String evaluate(String text, List<Binding> visible, int end) {
        return with(
                text,
                visible,
                end,
                (thread, evaluation) -> ValuePreview.of(
                        thread,
                        thread.hold(evaluation.value((_, _) -> {
                            throw new Refusal("a tape cannot be changed");
                        })),
                        RESULT_BYTES));
    }

    boolean holds(String condition, List<Binding> visible, int end) {
        return with(condition, visible, end, (_, evaluation) -> evaluation.holds());
    }

    private <T> T with(String text, List<Binding> visible, int end, BiFunction<VmThread, Evaluation, T> work) {
        VmThread thread = vm().mainThread();
        int mark = thread.heldCount();
        try {
            List<Found> variables = new ArrayList<>();
            for (Binding binding : visible) {
                int count = binding.countBefore(end);
                long value = run.heldValue(thread, binding.event(count - 1));
                if (value == Value.UNBOUND) {
                    throw new Refusal("the tape has only a summary of '" + binding.name + "'");
                }
                variables.add(new Found(binding.name, value, trajectory(thread, binding, count), Value.NULL, 0));
            }
            return work.apply(thread, new Evaluation(thread, text, thread.vm().globals, variables));
        } catch (Exit e) {
            throw new Refusal("an evaluation cannot end the program");
        } finally {
            thread.releaseHeld(mark);
            host.console().flush();
        }
    }

    /** Held by the thread. A value that the tape has only a summary of is counted, and not measured. */
    private long trajectory(VmThread thread, Binding binding, int count) {
        long trajectory = thread.hold(Trajectories.create(thread.heap()));
        int first = Math.max(0, count - Trajectories.RING);
        Trajectories.countAssignments(trajectory, first);
        for (int index = first; index < count; index++) {
            long value = run.heldValue(thread, binding.event(index));
            thread.hold(
                    thread.observer().record(trajectory, value == Value.UNBOUND ? Value.NULL : value, Event.ASSIGN));
        }
        return trajectory;
    }

    private Vm vm() {
        if (vm == null) {
            try {
                vm = VmFactory.create(host, Options.of(host), new BuiltinTable(), List.of(), null);
            } catch (IllegalArgumentException badSwitch) {
                throw new Refusal(String.valueOf(badSwitch.getMessage()));
            }
            vm.watchEverything();
        }
        return vm;
    }

    @Override
    public void close() {
        if (vm != null) {
            vm.close();
            vm = null;
        }
    }
}
