package org.eigenscript.builtins.concurrent;

import static org.eigenscript.vm.library.Builtin.Effect.CALLS_BACK;
import static org.eigenscript.vm.library.Builtin.Effect.READS;

import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.tasks.Channel;
import org.eigenscript.tasks.Threads;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Window;

/** Threads, which run in parallel, and the channels between them. */
final class ThreadBuiltins {
    private static final int USUAL_CAPACITY = 64;
    private static final double NANOS_PER_MILLI = 1e6;

    private ThreadBuiltins() {}

    @Builtin(
            name = "spawn",
            doc = "Calls `fn` on a new thread, sharing the arguments with it, and returns a handle.",
            effect = CALLS_BACK)
    static long spawn(Caller caller, @Window("[fn, arg1, ...]") long arguments, int count) {
        SpawnArguments launch = SpawnArguments.read(caller, "spawn", arguments, count);
        return Threads.of(caller).spawn(caller, launch.function(), launch.arguments());
    }

    @Builtin(
            name = "thread_join",
            doc =
                    "Waits for a thread, and returns a copy of its result or raises its error. A second join raises `value`.",
            effect = CALLS_BACK)
    static long join(Caller caller, long handle) {
        if (!Value.isDict(handle)) {
            throw ScriptError.type("thread_join requires a thread handle (got " + Value.typeName(handle) + ")");
        }
        return Threads.of(caller).join(caller, handle);
    }

    @Builtin(
            name = "channel",
            doc =
                    "A new channel, which holds up to `capacity` messages, or 64 for null. With 0, each `send` waits until its message is received.",
            effect = READS)
    static long channel(Caller caller, long capacity) {
        return Threads.of(caller).openChannel(caller, checkedCapacity(capacity));
    }

    private static int checkedCapacity(long capacity) {
        // A call with no arguments passes an empty list.
        if (capacity == Value.NULL || (Value.isList(capacity) && Lists.size(capacity) == 0)) {
            return USUAL_CAPACITY;
        }
        if (!Value.isNumber(capacity)) {
            throw ScriptError.type("channel: capacity must be a number or null (got " + Value.typeName(capacity) + ")");
        }
        double number = Value.number(capacity);
        if (number < 0 || number != (int) number) {
            throw ScriptError.value("channel: capacity must be a whole number in 0.." + Integer.MAX_VALUE + " (got "
                    + NumberText.inMessage(number) + ")");
        }
        return (int) number;
    }

    @Builtin(
            name = "send",
            doc = "Puts a copy of `value` in a channel, waiting while it is full. A closed channel raises `value`.",
            effect = CALLS_BACK,
            usage = "send requires [channel, value]")
    static void send(Caller caller, long channel, long value) {
        if (!require(caller, "send", channel).send(caller, value)) {
            Threads.of(caller).excuseIfEnding(caller);
            throw ScriptError.value("send: channel is closed");
        }
    }

    @Builtin(
            name = "recv",
            tape = TapeRole.REFUSED,
            doc = "Takes the next message, waiting for one. Gives null once the channel is closed and empty.",
            effect = CALLS_BACK)
    static long receive(Caller caller, long channel) {
        return require(caller, "recv", channel).receive(caller, Channel.FOREVER);
    }

    @Builtin(name = "try_recv", tape = TapeRole.REFUSED, doc = "Takes the next message, or gives null.", effect = READS)
    static long tryReceive(Caller caller, long channel) {
        return require(caller, "try_recv", channel).receive(caller, 0);
    }

    @Builtin(
            name = "recv_timeout",
            tape = TapeRole.REFUSED,
            doc = "Like `recv`, but gives null after `ms` milliseconds.",
            effect = CALLS_BACK,
            usage = "recv_timeout requires [channel, ms]")
    static long receiveWithin(Caller caller, long channel, long ms) {
        Channel source = require(caller, "recv_timeout", channel);
        if (!Value.isNumber(ms)) {
            throw ScriptError.type("recv_timeout: ms must be a number");
        }
        return source.receive(caller, (long) (Value.number(ms) * NANOS_PER_MILLI));
    }

    @Builtin(
            name = "close_channel",
            doc = "Closes a channel and wakes whoever waits on it. Its messages can still be received.",
            effect = READS)
    static void close(Caller caller, long channel) {
        require(caller, "close_channel", channel).close();
    }

    @Builtin(name = "channel_closed", doc = "Whether a channel is closed.", effect = READS)
    static boolean isClosed(Caller caller, long channel) {
        if (!Value.isDict(channel)) {
            throw ScriptError.type("channel_closed: expected a channel (got " + Value.typeName(channel) + ")");
        }
        return require(caller, "channel_closed", channel).isClosed();
    }

    private static Channel require(Caller caller, String builtin, long handle) {
        Channel channel = Threads.channel(caller, handle);
        if (channel == null) {
            throw ScriptError.value(builtin + ": invalid channel");
        }
        return channel;
    }
}
