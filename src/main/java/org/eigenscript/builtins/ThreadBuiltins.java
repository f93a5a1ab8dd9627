package org.eigenscript.builtins;

import static org.eigenscript.vm.Builtin.Effect.CALLS_BACK;
import static org.eigenscript.vm.Builtin.Effect.READS;

import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.ScriptError;
import org.eigenscript.heap.Value;
import org.eigenscript.tasks.Channels;
import org.eigenscript.tasks.Threads;
import org.eigenscript.vm.Builtin;
import org.eigenscript.vm.Caller;
import org.eigenscript.vm.Window;

/** Threads, which run in parallel, and the channels between them. */
final class ThreadBuiltins {
    private static final String THREAD_KEY = "_handle_id";
    private static final String CHANNEL_KEY = "_channel_id";
    private static final double NANOS_PER_MILLI = 1e6;

    private ThreadBuiltins() {}

    @Builtin(
            name = "spawn",
            doc = "Calls `fn` on a new thread, sharing the arguments with it, and returns a handle.",
            effect = CALLS_BACK)
    static long spawn(Caller caller, @Window("[fn, arg1, ...]") long arguments, int count) {
        Launch launch = Launch.read(caller, "spawn", arguments, count);
        long handle = handle(
                caller.heap(),
                THREAD_KEY,
                Threads.of(caller).spawn(caller.thread(), launch.function(), launch.arguments()));
        Dicts.putField(caller.heap(), handle, "done", Value.ZERO);
        return handle;
    }

    @Builtin(
            name = "thread_join",
            doc = "Waits for a thread, and returns a copy of its result or raises its error. A second join gives null.",
            effect = CALLS_BACK)
    static long join(Caller caller, long handle) {
        if (!Value.isDict(handle)) {
            throw ScriptError.type("thread_join requires a thread handle");
        }
        return Threads.of(caller).join(caller.thread(), idOf(caller, handle, THREAD_KEY));
    }

    @Builtin(name = "channel", doc = "A new channel, which holds up to 64 messages.", effect = READS)
    static long channel(Caller caller) {
        long id = caller.thread().vm().newHandle();
        if (id > Integer.MAX_VALUE) {
            throw ScriptError.limit("channel: no handles are left");
        }
        Threads.of(caller).channels.create((int) id);
        return handle(caller.heap(), CHANNEL_KEY, id);
    }

    @Builtin(
            name = "send",
            doc = "Puts a copy of `value` in a channel, waiting while it is full. A closed channel raises `value`.",
            effect = CALLS_BACK,
            usage = "send requires [channel, value]")
    static void send(Caller caller, long channel, long value) {
        Threads threads = Threads.of(caller);
        if (!threads.channels.send(caller.thread(), require(caller, "send", channel), value)) {
            if (threads.channels.areAllClosed()) {
                threads.excuse(caller.thread());
            }
            throw ScriptError.value("send: channel is closed");
        }
    }

    @Builtin(
            name = "recv",
            doc = "Takes the next message, waiting for one. Gives null once the channel is closed and empty.",
            effect = CALLS_BACK)
    static long receive(Caller caller, long channel) {
        return Threads.of(caller).channels.receive(caller.thread(), require(caller, "recv", channel), Channels.FOREVER);
    }

    @Builtin(name = "try_recv", doc = "Takes the next message, or gives null.", effect = READS)
    static long tryReceive(Caller caller, long channel) {
        return Threads.of(caller).channels.receive(caller.thread(), require(caller, "try_recv", channel), 0);
    }

    @Builtin(
            name = "recv_timeout",
            doc = "Like `recv`, but gives null after `ms` milliseconds.",
            effect = CALLS_BACK,
            usage = "recv_timeout requires [channel, ms]")
    static long receiveWithin(Caller caller, long channel, long ms) {
        int id = require(caller, "recv_timeout", channel);
        if (!Value.isNumber(ms)) {
            throw ScriptError.type("recv_timeout: ms must be a number");
        }
        return Threads.of(caller).channels.receive(caller.thread(), id, (long) (Value.number(ms) * NANOS_PER_MILLI));
    }

    @Builtin(
            name = "close_channel",
            doc = "Closes a channel and wakes whoever waits on it. Its messages can still be received.",
            effect = READS)
    static void close(Caller caller, long channel) {
        Threads.of(caller).channels.close(require(caller, "close_channel", channel));
    }

    @Builtin(
            name = "channel_closed",
            doc = "Whether a channel is closed. Anything that is not a channel counts as closed.",
            effect = READS)
    static boolean isClosed(Caller caller, long channel) {
        Channels channels = Threads.of(caller).channels;
        int id = (int) idOf(caller, channel, CHANNEL_KEY);
        return !channels.exists(id) || channels.isClosed(id);
    }

    private static long handle(Heap heap, String key, long id) {
        long handle = Dicts.create(heap);
        Dicts.putField(heap, handle, key, Value.of((double) id));
        return handle;
    }

    /** The number in a handle, or 0, which names nothing. */
    private static long idOf(Caller caller, long handle, String key) {
        long id = Value.isDict(handle) ? Dicts.get(caller.heap(), handle, key) : Value.NULL;
        return Value.isNumber(id) ? (long) Value.number(id) : 0;
    }

    private static int require(Caller caller, String builtin, long channel) {
        long id = idOf(caller, channel, CHANNEL_KEY);
        if (id != (int) id || !Threads.of(caller).channels.exists((int) id)) {
            throw ScriptError.value(builtin + ": invalid channel");
        }
        return (int) id;
    }
}
