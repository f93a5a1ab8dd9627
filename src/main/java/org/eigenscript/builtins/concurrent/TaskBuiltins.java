package org.eigenscript.builtins.concurrent;

import static org.eigenscript.vm.library.Builtin.Effect.CALLS_BACK;
import static org.eigenscript.vm.library.Builtin.Effect.READS;

import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.platform.math.Libm;
import org.eigenscript.tasks.TaskScheduler;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.Intrinsic;
import org.eigenscript.vm.library.Builtin.Special;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Window;

/** Cooperative tasks, which take turns on one thread. */
final class TaskBuiltins {
    private TaskBuiltins() {}

    @Builtin(
            name = "task_spawn",
            special = Special.SPAWN_TASK,
            doc = "Makes a task that will call `fn` with copies of the arguments, and returns its id.",
            effect = READS)
    static double spawn(Caller caller, @Window("[fn, arg1, ...]") long arguments, int count) {
        SpawnArguments launch = SpawnArguments.read(caller, "task_spawn", arguments, count);
        return (double) TaskScheduler.of(caller).spawn(launch.function(), launch.arguments());
    }

    @Builtin(
            name = "task_alive",
            doc = "Whether the task with this `id` has yet to end.",
            effect = READS,
            usage = "task_alive: expected a task id (number)")
    static boolean alive(Caller caller, double id) {
        return TaskScheduler.of(caller).isAlive(whole("task_alive", id));
    }

    @Builtin(name = "task_self", doc = "The id of the running task. A thread's own task is 0.", effect = READS)
    static double self(Caller caller) {
        return (double) TaskScheduler.of(caller).self();
    }

    @Builtin(
            name = "task_yield",
            intrinsic = Intrinsic.YIELD,
            doc = "Lets the other ready tasks have a turn.",
            effect = CALLS_BACK)
    static long yieldTurn(Caller caller) {
        return TaskScheduler.of(caller).yieldTurn();
    }

    @Builtin(
            name = "must_not_yield",
            doc =
                    "Calls `fn` and returns its result. Anything inside that would suspend the task raises `value` instead.",
            effect = CALLS_BACK)
    static long atomically(Caller caller, long fn) {
        if (!Value.isCallable(fn)) {
            throw ScriptError.type("must_not_yield requires a function");
        }
        return TaskScheduler.of(caller).runAtomically(fn);
    }

    @Builtin(
            name = "task_join",
            doc = "Waits for a task, and returns a copy of its result or raises its error. An unknown `id` gives null.",
            effect = CALLS_BACK)
    static long join(Caller caller, double id) {
        return TaskScheduler.of(caller).join(whole("task_join", id));
    }

    @Builtin(
            name = "task_send",
            doc = "Puts a copy of `value` in a task's mailbox. Returns false if the task is unknown or has ended.",
            effect = READS)
    static boolean send(Caller caller, double id, long value) {
        return TaskScheduler.of(caller).send(whole("task_send", id), value);
    }

    @Builtin(
            name = "task_recv",
            doc = "Takes the next message from the task's own mailbox, waiting for one if need be.",
            effect = CALLS_BACK)
    static long receive(Caller caller) {
        return TaskScheduler.of(caller).receive();
    }

    @Builtin(
            name = "task_try_recv",
            doc = "Takes the next message from the task's own mailbox, or gives null.",
            effect = READS)
    static long tryReceive(Caller caller) {
        return TaskScheduler.of(caller).tryReceive();
    }

    @Builtin(
            name = "task_kill",
            doc =
                    "Ends another task at once, after running its `finally` blocks; joining it raises `interrupt`. Returns whether it was alive.",
            effect = CALLS_BACK)
    static boolean kill(Caller caller, double id) {
        return TaskScheduler.of(caller).kill(whole("task_kill", id));
    }

    @Builtin(
            name = "task_detach",
            doc =
                    "Has a task forgotten as soon as it ends. If it fails, or has failed unjoined, the program ends with status 1. Returns 1, or 0 for an unknown `id`.",
            usage = "task_detach requires a task id (a number)")
    static int detach(Caller caller, double id) {
        return TaskScheduler.of(caller).detach(whole("task_detach", id)) ? 1 : 0;
    }

    @Builtin(
            name = "task_sleep",
            doc = "Suspends the task until the virtual clock has moved on by `ticks`. It takes no real time.",
            effect = CALLS_BACK,
            usage = "task_sleep requires a number of ticks")
    static long sleep(Caller caller, double ticks) {
        return TaskScheduler.of(caller).sleep(ticks);
    }

    @Builtin(
            name = "task_now",
            doc = "The virtual clock, which moves only when every task is asleep or blocked.",
            effect = READS)
    static double now(Caller caller) {
        return TaskScheduler.of(caller).now();
    }

    @Builtin(
            name = "task_sched_seed",
            doc = "Makes the order in which ready tasks run depend on a `seed`, the same way on every run.",
            effect = READS,
            usage = "task_sched_seed requires a number (the seed)")
    static void seed(Caller caller, double seed) {
        TaskScheduler.of(caller).seed(Libm.toInt64(seed));
    }

    private static double whole(String builtin, double id) {
        if (id != Math.rint(id)) {
            throw ScriptError.value(builtin + ": a task id is a whole number (got " + NumberText.inMessage(id) + ")");
        }
        return id;
    }
}
