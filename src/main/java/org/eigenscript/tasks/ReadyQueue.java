package org.eigenscript.tasks;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The tasks that can run: taken in turn or, once there is a seed, in an order that the seed decides. */
final class ReadyQueue {
    private final List<Task> tasks = new ArrayList<>();
    private int head;
    private boolean holdsKilled;
    private boolean isSeeded;
    private final Rotation rotation;
    private long state;

    /** Every change but {@link #rotate} stops the rotation. */
    ReadyQueue(Rotation rotation) {
        this.rotation = rotation;
    }

    /** The tasks in the order of their turns, or null if a seed decides that. */
    @Nullable
    List<Task> inOrder() {
        return isSeeded ? null : tasks.subList(head, tasks.size());
    }

    int size() {
        return tasks.size() - head;
    }

    /** Puts a task at the end, and takes the first. */
    Task rotate(Task last) {
        tasks.add(last);
        return Objects.requireNonNull(takeNext());
    }

    void seed(long seed) {
        rotation.stop();
        isSeeded = true;
        state = seed;
    }

    void add(Task task) {
        rotation.stop();
        tasks.add(task);
    }

    void remove(Task task) {
        rotation.stop();
        tasks.subList(head, tasks.size()).remove(task);
    }

    /** A task in the queue has been killed. It is passed over later, so that killing many is not quadratic. */
    void noteKilled() {
        rotation.stop();
        holdsKilled = true;
    }

    @Nullable
    Task take() {
        rotation.stop();
        return takeNext();
    }

    private @Nullable Task takeNext() {
        if (head > tasks.size() / 2 || (isSeeded && holdsKilled)) {
            tasks.subList(0, head).clear();
            head = 0;
            if (holdsKilled) {
                tasks.removeIf(Task::hasEnded);
                holdsKilled = false;
            }
        }
        int count = size();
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
