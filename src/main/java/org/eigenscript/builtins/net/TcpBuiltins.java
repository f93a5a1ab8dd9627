package org.eigenscript.builtins.net;

import static org.eigenscript.vm.library.Builtin.Effect.READS;

import java.util.function.Function;
import org.eigenscript.builtins.support.Blocking;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Value;
import org.eigenscript.net.Deadline;
import org.eigenscript.net.Sockets;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Window;
import org.jspecify.annotations.Nullable;

/** What goes wrong on the network is a result and never an error; see [networking.md](networking.md#tcp). */
final class TcpBuiltins {
    /** It keeps a record within what the reference's tapes allow. */
    private static final int MAX_RECEIVE = 8192;

    private TcpBuiltins() {}

    @Builtin(
            name = TcpCall.LISTEN,
            tape = TapeRole.RECORDED_IF_VALID,
            doc = "A listener, or null if the port cannot be had. Port 0 picks a free one.",
            effect = READS)
    static long listen(Caller caller, @Window("port") long arguments, int count) {
        double port = TcpCall.of(caller, TcpCall.LISTEN, arguments, count).number(0);
        return numberOrNull(caller, sockets -> sockets.listen(caller.host(), port));
    }

    @Builtin(
            name = TcpCall.PORT,
            tape = TapeRole.RECORDED_IF_VALID,
            doc = "The port of a listener, or null.",
            effect = READS)
    static long port(Caller caller, @Window("listener") long arguments, int count) {
        double listener = TcpCall.of(caller, TcpCall.PORT, arguments, count).number(0);
        return numberOrNull(caller, sockets -> sockets.port(listener));
    }

    @Builtin(
            name = TcpCall.ACCEPT,
            tape = TapeRole.RECORDED_IF_VALID,
            doc = "The next connection, or null if the time runs out.",
            effect = READS)
    static long accept(Caller caller, @Window("listener or [listener, timeout_ms]") long arguments, int count) {
        TcpCall call = TcpCall.of(caller, TcpCall.ACCEPT, arguments, count);
        double listener = call.number(0);
        Deadline deadline = call.deadline(1);
        return numberOrNull(caller, sockets -> sockets.accept(listener, deadline));
    }

    @Builtin(
            name = TcpCall.DIAL,
            tape = TapeRole.RECORDED_IF_VALID,
            doc = "A connection, or null if none can be made in time.",
            effect = READS)
    static long dial(Caller caller, @Window("[host, port, timeout_ms?]") long arguments, int count) {
        TcpCall call = TcpCall.of(caller, TcpCall.DIAL, arguments, count);
        String host = Strings.text(call.value(0));
        double port = call.number(1);
        Deadline deadline = call.deadline(2);
        return numberOrNull(caller, sockets -> sockets.dial(host, port, deadline));
    }

    @Builtin(
            name = TcpCall.RECV,
            tape = TapeRole.RECORDED_IF_VALID,
            doc =
                    "A buffer of the bytes that have arrived, at most 8,192. It is empty once the peer has finished; null if the time runs out or the handle is closed.",
            effect = READS)
    static long receive(Caller caller, @Window("[connection, max_bytes, timeout_ms?]") long arguments, int count) {
        TcpCall call = TcpCall.of(caller, TcpCall.RECV, arguments, count);
        double connection = call.number(0);
        int most = (int) Math.min(call.number(1), MAX_RECEIVE);
        Deadline deadline = call.deadline(2);
        Sockets sockets = Sockets.of(caller);
        byte[] bytes = Blocking.<byte @Nullable []>result(caller, () -> sockets.receive(connection, most, deadline));
        return bytes == null ? Value.NULL : Numbers.bufferOfBytes(caller, bytes);
    }

    @Builtin(
            name = TcpCall.SEND,
            tape = TapeRole.RECORDED_IF_VALID,
            doc =
                    "Sends all of a string, or of a list or buffer of bytes. Returns their number, or -1 if the connection is gone.",
            effect = READS)
    static int send(Caller caller, @Window("[connection, data]") long arguments, int count) {
        TcpCall call = TcpCall.of(caller, TcpCall.SEND, arguments, count);
        double connection = call.number(0);
        long data = call.value(1);
        byte[] bytes = Value.isString(data) ? Strings.bytes(data) : Numbers.bytes(caller.heap(), data);
        Sockets sockets = Sockets.of(caller);
        return Blocking.result(caller, () -> sockets.send(connection, bytes)) ? bytes.length : -1;
    }

    @Builtin(name = TcpCall.CLOSE, doc = "Closes a listener or a connection, if it is open.", effect = READS)
    static void close(Caller caller, @Window("handle") long arguments, int count) {
        double handle = TcpCall.of(caller, TcpCall.CLOSE, arguments, count).number(0);
        Sockets sockets = Sockets.of(caller);
        Blocking.call(caller, _ -> {
            sockets.close(handle);
            return handle;
        });
    }

    private static long numberOrNull(Caller caller, Function<Sockets, @Nullable Double> work) {
        Sockets sockets = Sockets.of(caller);
        Double number = Blocking.<@Nullable Double>result(caller, () -> work.apply(sockets));
        return number == null ? Value.NULL : Value.of(number);
    }
}
