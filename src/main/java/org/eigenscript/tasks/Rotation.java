package org.eigenscript.tasks;

import java.util.List;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.frames.Turns;
import org.eigenscript.vm.runtime.VmThread;

/**
 * Hands the tasks over to machine code once each has had a turn that ended in a yield. As long as they only yield, their order
 * stays the same, so machine code can go round a ring of {@link Turns}, and Java work out afterwards who is running.
 *
 * <p>Setting a ring up takes a step for each task, as the round of yields before it did.
 */
final class Rotation {
    private static final Task[] NOBODY = {};

    private final VmThread thread;
    private final long context;

    /** The tasks in the order of their entries. */
    private Task[] tasks = NOBODY;

    private long entries;

    /** The place of the task that Java last knew to be running. */
    private int place;

    /** How many yields in a row there have been, with nothing else to change the order. */
    int yields;

    Rotation(VmThread thread) {
        this.thread = thread;
        context = thread.heap().context();
    }

    /** Does nothing unless every task that waits stands in optimised code. */
    void start(Task running, List<Task> waiting) {
        yields = 0;
        for (Task task : waiting) {
            if (task.wokenFrom != Task.State.RUNNING || task.hasEnded() || !CallFrame.isNative(task.stack.top)) {
                return;
            }
        }
        entries = Memory.allocate((waiting.size() + 1L) * Turns.SIZE);
        if (entries == 0) {
            return;
        }
        tasks = new Task[waiting.size() + 1];
        for (int i = 0; i < tasks.length; i++) {
            tasks[i] = i == 0 ? running : waiting.get(i - 1);
            Memory.putLong(entry(i) + Turns.NEXT, entry((i + 1) % tasks.length));
            if (i > 0) {
                describe(tasks[i], entry(i));
            }
        }
        place = 0;
        Memory.putLong(context + Context.TURN, entries);
    }

    private void describe(Task task, long entry) {
        Memory.putLong(entry + Turns.TOP, task.stack.top);
        Memory.putLong(entry + Turns.STACK_END, task.stack.end());
        Memory.putLong(entry + Turns.RESUME, thread.vm().requireTier().resumeAddress(task.stack.top));
        Memory.putLong(entry + Turns.UNOBSERVED, task.unobservedDepth);
    }

    private long entry(int index) {
        return entries + (long) index * Turns.SIZE;
    }

    /** Brings up to date the tasks that have had turns, and returns by how many places the order has moved on. */
    int catchUp() {
        long switches = Memory.getLong(context + Context.SWITCHES);
        Memory.putLong(context + Context.SWITCHES, 0);
        for (int i = 0; i < Math.min(switches, tasks.length); i++) {
            int index = (place + i) % tasks.length;
            tasks[index].stack.top = Memory.getLong(entry(index) + Turns.TOP);
            tasks[index].unobservedDepth = Memory.getLong(entry(index) + Turns.UNOBSERVED);
        }
        int moved = (int) (switches % tasks.length);
        place = (place + moved) % tasks.length;
        return moved;
    }

    /** The order is about to change, or the frames of a suspended task. */
    void stop() {
        yields = 0;
        if (entries != 0) {
            Memory.putLong(context + Context.TURN, 0);
            Memory.free(entries);
            entries = 0;
            tasks = NOBODY;
        }
    }
}
