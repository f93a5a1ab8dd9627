package org.eigenscript.builtins;

import static org.eigenscript.vm.Builtin.Effect.CALLS_BACK;
import static org.eigenscript.vm.Builtin.Effect.READS;

import org.eigenscript.heap.ScriptError;
import org.eigenscript.heap.Value;
import org.eigenscript.tasks.Channel;
import org.eigenscript.tasks.Threads;
import org.eigenscript.vm.Builtin;
import org.eigenscript.vm.Builtin.TapeRole;
import org.eigenscript.vm.Caller;
import org.eigenscript.vm.Window;

/** Threads, which run in parallel, and the channels between them. */
final class ThreadBuiltins {

    private static final double NANOS_PER_MILLI = 1e6;

    private ThreadBuiltins() {}

    @Builtin(
            name = "spawn",
            doc = "Calls `fn` on a new thread, sharing the arguments with it, and returns a handle.",
            effect = CALLS_BACK)
    static long spawn(Caller caller, @Window("[fn, arg1, ...]") long arguments, int count) {
        Launch launch = Launch.read(caller, "spawn", arguments, count);
        return Threads.of(caller).spawn(caller, launch.function(), launch.arguments());
    }

    @Builtin(
            name = "thread_join",
            doc = "Waits for a thread, and returns a copy of its result or raises its error. A second join gives null.",
            effect = CALLS_BACK)
    static long join(Caller caller, long handle) {
        if (!Value.isDict(handle)) {
            throw ScriptError.type("thread_join requires a thread handle");
        }
        return Threads.of(caller).join(caller, handle);
    }

    @Builtin(name = "channel", doc = "A new channel, which holds up to 64 messages.", effect = READS)
    static long channel(Caller caller) {
        return Threads.of(caller).openChannel(caller);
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

    @Builtin(
            name = "channel_closed",
            doc = "Whether a channel is closed. Anything that is not a channel counts as closed.",
            effect = READS)
    static boolean isClosed(Caller caller, long channel) {
        Channel found = Threads.of(caller).channel(caller, channel);
        return found == null || found.isClosed();
    }

    private static Channel require(Caller caller, String builtin, long handle) {
        Channel channel = Threads.of(caller).channel(caller, handle);
        if (channel == null) {
            throw ScriptError.value(builtin + ": invalid channel");
        }
        return channel;
    }
}
