package org.eigenscript.tasks;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tasks that can run: taken in turn or, once there is a seed, in an order that the seed decides. */
final class ReadyQueue {
    private final List<Task> tasks = new ArrayList<>();
    private int head;
    private boolean holdsKilled;
    private boolean isSeeded;
    private long state;

    void seed(long seed) {
        isSeeded = true;
        state = seed;
    }

    void add(Task task) {
        tasks.add(task);
    }

    void remove(Task task) {
        tasks.subList(head, tasks.size()).remove(task);
    }

    /** A task in the queue has been killed. It is passed over later, so that killing many is not quadratic. */
    void noteKilled() {
        holdsKilled = true;
    }

    @Nullable
    Task take() {
        if (head > tasks.size() / 2 || (isSeeded && holdsKilled)) {
            tasks.subList(0, head).clear();
            head = 0;
            if (holdsKilled) {
                tasks.removeIf(Task::hasEnded);
                holdsKilled = false;
            }
        }
        int count = tasks.size() - head;
        if (isSeeded && count > 1) {
            return tasks.remove(head + (int) Long.remainderUnsigned(nextRandom(), count));
        }
        while (head < tasks.size()) {
            Task task = tasks.get(head++);
            if (!task.hasEnded()) {
                return task;
            }
        }
        return null;
    }

    /** SplitMix64. */
    private long nextRandom() {
        state += 0x9E37_79B9_7F4A_7C15L;
        long mixed = (state ^ (state >>> 30)) * 0xBF58_476D_1CE4_E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D0_49BB_1331_11EBL;
        return mixed ^ (mixed >>> 31);
    }
}
