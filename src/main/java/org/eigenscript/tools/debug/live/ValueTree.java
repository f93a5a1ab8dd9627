package org.eigenscript.tools.debug.live;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Trajectories;
import org.eigenscript.heap.values.Value;
import org.eigenscript.observer.Observer;
import org.eigenscript.observer.ValueSignal;
import org.eigenscript.platform.NumberText;
import org.eigenscript.tools.debug.Target.Assignment;
import org.eigenscript.tools.debug.Target.Refusal;
import org.eigenscript.tools.debug.Target.Variable;
import org.eigenscript.vm.diagnostics.FrameVariables.Found;
import org.eigenscript.vm.diagnostics.ValuePreview;
import org.eigenscript.vm.runtime.RootKind;
import org.eigenscript.vm.runtime.VmThread;

/** The values that a user can open during one stop. An evaluation could free any of them, so each is a root until the stop ends. */
final class ValueTree {
    /** How much of a value is shown in a list of variables, and when it alone was asked for. */
    private static final int SHORT_BYTES = 120;

    static final int LONG_BYTES = 10_000;

    private interface Node {
        List<Variable> children(int start, int count);
    }

    private final VmThread thread;
    private final List<Node> nodes = new ArrayList<>();

    ValueTree(VmThread thread) {
        this.thread = thread;
    }

    List<Variable> children(int reference, int start, int count) {
        if (reference < 1 || reference > nodes.size()) {
            throw new Refusal("that value is from an earlier stop");
        }
        return nodes.get(reference - 1).children(start, count);
    }

    /** @param hidden the names that mean something else in the frame */
    int ofScope(Supplier<List<Found>> variables, Set<String> hidden) {
        return add((start, count) -> variables.get().stream()
                .skip(start)
                .limit(count)
                .map(found -> describe(found, hidden.contains(found.name()) ? "" : found.name(), SHORT_BYTES))
                .toList());
    }

    Variable describe(Found found, String path, int room) {
        long value = found.value();
        long trajectory = found.trajectory();
        boolean hasVerdict = Value.isDouble(value) && trajectory != Value.NULL && Trajectories.isNumeric(trajectory);
        List<Assignment> past = hasVerdict ? latestNumbers(trajectory) : List.of();
        int children = past.size() > 1 ? past.size() : size(value);
        int reference = 0;
        if (past.size() > 1) {
            reference = add((start, count) -> past.stream()
                    .skip(start)
                    .limit(count)
                    .map(Assignment::asChild)
                    .toList());
        } else if (children > 0) {
            reference = add((start, count) -> items(value, path, start, count));
            Heap heap = thread.heap();
            thread.vm().roots.put(heap, RootKind.DEBUGGER, reference, heap.retain(value));
        }
        return new Variable(
                found.name(),
                ValuePreview.of(thread, value, room),
                hasVerdict ? thread.observer().band(trajectory, value) : "",
                trajectory == Value.NULL ? 0 : Trajectories.assignments(trajectory),
                path,
                reference,
                children);
    }

    /** A trajectory keeps only its latest numbers, and a verdict needs a window of those before it. */
    List<Assignment> latestNumbers(long trajectory) {
        long count = trajectory == Value.NULL ? 0 : Trajectories.numberCount(trajectory);
        long first = Math.max(0, count - Trajectories.RING);
        double[] numbers = new double[(int) (count - first)];
        List<Assignment> latest = new ArrayList<>();
        for (int index = 0; index < numbers.length; index++) {
            numbers[index] = Trajectories.number(trajectory, first + index);
            String verdict = first == 0 || index >= Observer.WINDOW
                    ? ValueSignal.report(thread.vm().thresholds, Arrays.copyOf(numbers, index + 1))
                    : "";
            latest.add(new Assignment(first + index + 1, 0, NumberText.of(numbers[index]), verdict));
        }
        return latest;
    }

    private static int size(long value) {
        if (Value.isList(value)) {
            return Lists.size(value);
        }
        return Value.isDict(value) ? Dicts.size(value) : Value.isBuffer(value) ? Buffers.length(value) : 0;
    }

    private List<Variable> items(long container, String path, int start, int count) {
        List<Variable> items = new ArrayList<>();
        if (!Value.isDict(container)) {
            for (int index = start; index < size(container) && items.size() < count; index++) {
                long item =
                        Value.isList(container) ? Lists.get(container, index) : Value.of(Buffers.get(container, index));
                items.add(item(path, Integer.toString(index), item));
            }
            return items;
        }
        for (int position = 0, passed = 0; position < Dicts.end(container) && items.size() < count; position++) {
            long key = Dicts.keyAt(container, position);
            if (key != Value.UNBOUND && passed++ >= start) {
                items.add(item(path, ValuePreview.of(thread, key, LONG_BYTES), Dicts.valueAt(container, position)));
            }
        }
        return items;
    }

    private Variable item(String path, String subscript, long value) {
        return describe(
                new Found(subscript, value, Value.NULL, Value.NULL, 0),
                path.isEmpty() ? "" : path + "[" + subscript + "]",
                SHORT_BYTES);
    }

    private int add(Node node) {
        nodes.add(node);
        return nodes.size();
    }

    void release() {
        for (int reference = 1; reference <= nodes.size(); reference++) {
            thread.vm().roots.release(thread.heap(), RootKind.DEBUGGER, reference);
        }
    }
}
