package org.eigenscript.tasks;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Messages;
import org.eigenscript.heap.Queues;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Bytes;
import org.eigenscript.vm.errors.Exit;
import org.eigenscript.vm.errors.Raised;
import org.eigenscript.vm.frames.FrameStack;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.runtime.RootKind;
import org.eigenscript.vm.runtime.Scheduler;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/**
 * The cooperative tasks of one thread.
 *
 * <p>Every frame lies in its task's own stack, native ones too, so a switch only changes which stack the thread runs. A
 * method that suspends makes another task the running one and returns what <em>that</em> task was waiting for, or throws
 * what it must raise; the VM hands either to whichever frame is then on top.
 */
public final class TaskScheduler implements Scheduler {
    /** A task can be joined again until this many others have been joined or killed since. */
    private static final int REMEMBERED = 1024;

    /** A task whose id the script threw away keeps its result until this many more have ended, for a script that counts ids. */
    private static final int RECENTLY_ENDED = 64;

    /** The exit status for the failure of a detached task. */
    private static final int FAILURE = 1;

    private final VmThread thread;
    private final Heap heap;
    private final Task main;
    private final Map<Long, Task> tasks = new LinkedHashMap<>();
    private final Rotation rotation;
    private final ReadyQueue ready;
    private final TreeSet<Task> sleepers = new TreeSet<>(
            Comparator.<Task>comparingDouble(task -> task.wakeTime).thenComparingLong(task -> task.id));
    private final Deque<Task> remembered = new ArrayDeque<>();
    private final Deque<Task> recentlyEnded = new ArrayDeque<>();

    /** The ids of tasks that ended and were never joined, and of which nothing else is kept. */
    private final BitSet returnedNull = new BitSet();

    private final BitSet droppedResult = new BitSet();

    private Task running;
    private double now;
    private int unnoticedFailures;
    private int atomicDepth;

    /** How many killed tasks are running their {@code finally} blocks, each while its killer waits. */
    private int dying;

    /** Until a task is spawned or a seed is set, nothing suspends. */
    private boolean isActive;

    private TaskScheduler(VmThread thread) {
        this.thread = thread;
        heap = thread.heap();
        rotation = new Rotation(thread);
        ready = new ReadyQueue(rotation);
        main = new Task(0, thread.stack(), Task.State.RUNNING);
        running = main;
    }

    public static TaskScheduler of(Caller caller) {
        VmThread thread = VmThread.of(caller);
        if (thread.scheduler == null) {
            thread.scheduler = new TaskScheduler(thread);
        }
        return (TaskScheduler) thread.scheduler;
    }

    public long self() {
        running.idSite = null;
        return running.id;
    }

    public double now() {
        return now;
    }

    public void seed(long seed) {
        isActive = true;
        ready.seed(seed);
    }

    /** Starts a task on a copy of a list of arguments, and returns its id. */
    public long spawn(long function, long arguments) {
        FrameStack stack = thread.newTaskStack(function, Messages.copyForTask(heap, arguments));
        Task task = new Task(thread.vm().newHandle(), stack, Task.State.READY);
        task.idSite = thread.callSite();
        isActive = true;
        tasks.put(task.id, task);
        ready.add(task);
        return task.id;
    }

    private @Nullable Task find(double id) {
        return id == 0 && isActive ? main : tasks.get((long) id);
    }

    public boolean isAlive(double id) {
        Task task = tasks.get((long) id);
        return task != null && !task.hasEnded();
    }

    public long yieldTurn() {
        if (!maySuspend("task_yield")) {
            return Value.NULL;
        }
        int yields = rotation.yields + 1;
        wake(running);
        long awaited = runNext();
        rotation.yields = yields;
        // Only Java can tell that a task is inside an eval.
        List<Task> waiting = yields > ready.size() && !thread.vm().needs().hasUnknownCode() ? ready.inOrder() : null;
        if (waiting != null) {
            rotation.start(running, waiting);
        }
        return awaited;
    }

    @Override
    public void catchUp() {
        for (int moved = rotation.catchUp(); moved > 0; moved--) {
            running.wokenFrom = Task.State.RUNNING;
            running.state = Task.State.READY;
            running = ready.rotate(running);
            running.state = Task.State.RUNNING;
        }
        thread.switchTo(running.stack, Memory.getLong(heap.context() + Context.UNOBSERVED));
    }

    @Override
    public void expectNesting() {
        rotation.stop();
    }

    public long sleep(double ticks) {
        if (!maySuspend("task_sleep")) {
            return Value.NULL;
        }
        running.state = Task.State.SLEEPING;
        running.wakeTime = Math.min(Value.CEILING, now + Math.max(0, ticks));
        sleepers.add(running);
        return runNext();
    }

    /** Returns whether the task was there to receive it. */
    public boolean send(double id, long message) {
        Task task = find(id);
        if (task == null || task.hasEnded()) {
            return false;
        }
        if (task.mailbox == Value.NULL) {
            task.mailbox = thread.roots.put(heap, RootKind.MAILBOX, task.id, Queues.create(heap, null));
        }
        Queues.add(heap, task.mailbox, Messages.copyForTask(heap, message));
        if (task.state == Task.State.RECEIVING) {
            wake(task);
        }
        return true;
    }

    public long tryReceive() {
        return running.hasMessage() ? Queues.remove(running.mailbox) : Value.NULL;
    }

    public long receive() {
        if (running.hasMessage()) {
            return tryReceive();
        }
        if (!maySuspend("blocking task_recv")) {
            throw new ScriptError(ErrorKind.DEADLOCK, "task_recv: there is no other task to send a message");
        }
        running.state = Task.State.RECEIVING;
        return runNext();
    }

    public long join(double id) {
        Task task = tasks.get((long) id);
        if (task == null && has(droppedResult, id)) {
            throw ScriptError.value("task_join: the result of task " + (long) id
                    + " is gone, because the id that task_spawn gave was not kept");
        }
        if (task == null || task == running) {
            return Value.NULL;
        }
        if (task.hasEnded()) {
            return collect(task);
        }
        maySuspend("blocking task_join");
        running.state = Task.State.JOINING;
        running.awaited = task;
        task.joiners.add(running);
        task.collectors++;
        return runNext();
    }

    public boolean kill(double id) {
        Task task = tasks.get((long) id);
        if (task == null || task.state == Task.State.RUNNING || task.hasEnded()) {
            return false;
        }
        stopWaiting(task);
        rotation.stop();
        Task killer = running;
        task.state = Task.State.RUNNING;
        killer.unobservedDepth = thread.switchTo(task.stack, task.unobservedDepth);
        running = task;
        dying++;
        try {
            thread.runFinallyBlocks();
        } finally {
            dying--;
            running = killer;
            thread.switchTo(killer.stack, killer.unobservedDepth);
            end(task, Task.State.KILLED);
            remember(task);
        }
        return true;
    }

    public boolean detach(double id) {
        Task task = tasks.get((long) id);
        if (task != null) {
            if (task.state == Task.State.FAILED && !task.isJoined) {
                throw thread.exit(FAILURE);
            }
            task.isDetached = true;
            if (task.hasEnded()) {
                forget(task);
            }
        }
        boolean isMarked = has(returnedNull, id) || has(droppedResult, id);
        if (isMarked) {
            returnedNull.clear((int) id);
            droppedResult.clear((int) id);
        }
        return task != null || isMarked;
    }

    private static boolean has(BitSet ids, double id) {
        return id > 0 && id < Integer.MAX_VALUE && ids.get((int) id);
    }

    /** Calls a function, and makes any attempt to suspend inside it an error. */
    public long runAtomically(long function) {
        atomicDepth++;
        try {
            return thread.call(function, Value.NULL);
        } finally {
            atomicDepth--;
        }
    }

    /** Raises where suspending is forbidden, and returns false where there is nothing to switch to. */
    private boolean maySuspend(String action) {
        if (dying > 0) {
            throw ScriptError.value(action + " in the 'finally' of a killed task, which cannot suspend");
        }
        if (isActive && atomicDepth > 0) {
            throw ScriptError.value(Bytes.fromPlatform(action
                    + " inside a must_not_yield region — the critical section would suspend, breaking its atomicity"));
        }
        if (isActive && thread.isInNestedEvaluation()) {
            throw ScriptError.value("cannot suspend (task_yield/task_join) inside a nested evaluation");
        }
        return isActive;
    }

    private void wake(Task task) {
        task.wokenFrom = task.state;
        task.state = Task.State.READY;
        ready.add(task);
    }

    private void stopWaiting(Task task) {
        if (task.state == Task.State.SLEEPING) {
            sleepers.remove(task);
        } else if (task.state == Task.State.READY) {
            ready.noteKilled();
        }
        Task awaited = task.awaited;
        if (awaited != null) {
            awaited.joiners.remove(task);
            doneWith(task, awaited);
        }
    }

    private void doneWith(Task joiner, Task awaited) {
        joiner.awaited = null;
        awaited.collectors--;
        if (awaited.isForgotten) {
            forget(awaited);
        }
    }

    private long runNext() {
        return resume(switchToNext());
    }

    /** Returns false if every task is blocked or an interrupt is due; the thread's own task is then the running one. */
    private boolean switchToNext() {
        if (thread.interruption.isPending()) {
            ready.remove(main);
            returnToOwnStack();
            return false;
        }
        Task next = ready.take();
        if (next == null && !sleepers.isEmpty()) {
            now = sleepers.first().wakeTime;
            while (!sleepers.isEmpty() && sleepers.first().wakeTime == now) {
                wake(sleepers.removeFirst());
            }
            next = ready.take();
        }
        switchTo(next == null ? main : next);
        return next != null;
    }

    /** A task's depth of {@code unobserved} blocks is noted only as it is left, so that of the running one is out of date. */
    private void switchTo(Task task) {
        if (task != running) {
            running.unobservedDepth = thread.switchTo(task.stack, task.unobservedDepth);
            running = task;
        }
    }

    private long resume(boolean wasReady) {
        Task task = running;
        if (!wasReady) {
            stopWaiting(task);
            task.state = Task.State.RUNNING;
            thread.interruption.check();
            throw new ScriptError(ErrorKind.DEADLOCK, Bytes.fromPlatform("all tasks are blocked — deadlock"));
        }
        task.state = Task.State.RUNNING;
        Task awaited = task.awaited;
        if (awaited == null) {
            return task.wokenFrom == Task.State.RECEIVING ? Queues.remove(task.mailbox) : Value.NULL;
        }
        try {
            // A detached task is forgotten as it ends, even by those who were waiting for it.
            return awaited.isDetached ? Value.NULL : collect(awaited);
        } finally {
            doneWith(task, awaited);
        }
    }

    /** Gives a joiner a copy of a task's result, or raises its error there. */
    private long collect(Task task) {
        long outcome = Messages.copyForTask(heap, task.outcome);
        if (!task.isJoined && task.state != Task.State.KILLED) {
            task.isJoined = true;
            unnoticedFailures -= task.state == Task.State.FAILED ? 1 : 0;
            remember(task);
        }
        if (task.state == Task.State.RETURNED) {
            return outcome;
        }
        ScriptError error = task.state == Task.State.KILLED
                ? Raised.withoutPlace(ErrorKind.INTERRUPT, "task was killed")
                : thread.thrown(outcome);
        heap.release(outcome);
        throw error;
    }

    @Override
    public long endTask(long outcome, @Nullable Raised failure) {
        Task task = running;
        task.outcome = Value.isHeap(outcome)
                ? thread.roots.put(heap, RootKind.TASK_RESULT, task.id, heap.retain(outcome))
                : outcome;
        if (failure != null) {
            thread.host().console().err(thread.describe(failure, outcome));
            unnoticedFailures++;
            thread.interruption.passOn(failure);
            // No join can see this failure. An interrupt is the thread's own task's to deal with.
            if (task.isDetached && !thread.interruption.isPending()) {
                throw thread.exit(FAILURE);
            }
        }
        wakeJoiners(task);
        boolean wasReady = switchToNext();
        end(task, failure == null ? Task.State.RETURNED : Task.State.FAILED);
        return resume(wasReady);
    }

    /** They wake in the order of their spawning, and the thread's own task last. */
    private void wakeJoiners(Task task) {
        task.joiners.sort(Comparator.comparingLong(joiner -> joiner == main ? Long.MAX_VALUE : joiner.id));
        for (Task joiner : task.joiners) {
            wake(joiner);
        }
        task.joiners.clear();
    }

    /** Releases the frames and the messages of a task that is not the running one. */
    private void end(Task task, Task.State how) {
        task.state = how;
        wakeJoiners(task);
        thread.discard(task.stack);
        if (task.mailbox != Value.NULL) {
            thread.roots.release(heap, RootKind.MAILBOX, task.id);
            task.mailbox = Value.NULL;
        }
        if (task.isDetached) {
            forget(task);
        } else if (how != Task.State.KILLED && task.collectors == 0) {
            recentlyEnded.add(task);
            if (recentlyEnded.size() > RECENTLY_ENDED) {
                shrink(recentlyEnded.remove());
            }
        }
    }

    /** Keeps only a bit of an ended task that has no result, or whose id nothing holds. Any other id may yet be joined. */
    private void shrink(Task task) {
        if (task.isJoined || task.isForgotten || task.id >= Integer.MAX_VALUE) {
            return;
        }
        if (task.state == Task.State.RETURNED && task.outcome == Value.NULL) {
            returnedNull.set((int) task.id);
            forget(task);
        } else if (task.idSite != null && task.idSite.discardsResult()) {
            droppedResult.set((int) task.id);
            forget(task);
        }
    }

    private void remember(Task task) {
        remembered.add(task);
        if (remembered.size() > REMEMBERED) {
            forget(remembered.remove());
        }
    }

    /** Makes an ended task's id unknown. Its outcome stays until those who were already waiting have collected it. */
    private void forget(Task task) {
        tasks.remove(task.id);
        task.isForgotten = true;
        if (task.collectors == 0 && Value.isHeap(task.outcome)) {
            thread.roots.release(heap, RootKind.TASK_RESULT, task.id);
            task.outcome = Value.NULL;
        }
    }

    @Override
    public List<FrameStack> suspendedStacks() {
        rotation.stop();
        List<FrameStack> stacks = new ArrayList<>();
        if (running != main) {
            stacks.add(main.stack);
        }
        for (Task task : tasks.values()) {
            if (task != running && !task.hasEnded()) {
                stacks.add(task.stack);
            }
        }
        return stacks;
    }

    @Override
    public boolean isInSpawnedTask() {
        return running != main;
    }

    @Override
    public void returnToOwnStack() {
        rotation.stop();
        switchTo(main);
    }

    @Override
    public void killOwnTask() {
        Task exiting = running;
        stopWaiting(main);
        ready.remove(main);
        main.state = Task.State.RUNNING;
        returnToOwnStack();
        end(exiting, Task.State.KILLED);
        dying++;
        try {
            thread.runFinallyBlocks();
        } finally {
            dying--;
        }
    }

    @Override
    public boolean shutDown() {
        rotation.stop();
        stopWaiting(main);
        for (Task task : List.copyOf(tasks.values())) {
            if (!thread.interruption.isPending()) {
                killAtEnd(task);
            }
        }
        // These have no time to clean up, or were spawned by that.
        for (Task task : List.copyOf(tasks.values())) {
            if (!task.hasEnded()) {
                stopWaiting(task);
                end(task, Task.State.KILLED);
            }
        }

        return unnoticedFailures > 0;
    }

    /** There is no code left to tell of an exit or a stop in a {@code finally}. */
    private void killAtEnd(Task task) {
        try {
            kill((double) task.id);
        } catch (Exit e) {
            thread.vm().exit(e.status());
        } catch (ScriptError stopped) {
            unnoticedFailures++;
        }
    }

    @Override
    public Map<FrameStack, Long> taskIds() {
        Map<FrameStack, Long> ids = new LinkedHashMap<>();
        for (Task task : tasks.values()) {
            if (!task.hasEnded()) {
                ids.put(task.stack, task.id);
            }
        }
        return ids;
    }
}
