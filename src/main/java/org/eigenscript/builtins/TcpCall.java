package org.eigenscript.builtins;

import org.eigenscript.heap.Lists;
import org.eigenscript.heap.ScriptError;
import org.eigenscript.heap.Value;
import org.eigenscript.net.Deadline;
import org.eigenscript.vm.Arguments;
import org.eigenscript.vm.Caller;

/** The checked arguments of a TCP builtin. A tape checks them too, since a call that they rule out has no record. */
public final class TcpCall {
    static final String LISTEN = "net_listen";
    static final String PORT = "net_port";
    static final String CLOSE = "net_close";
    static final String ACCEPT = "net_accept";
    static final String DIAL = "net_dial";
    static final String RECV = "net_recv";
    static final String SEND = "net_send";

    private final long[] given;

    /** The arguments are borrowed until the thread blocks. */
    public static TcpCall of(Caller caller, String builtin, long arguments, int count) {
        return new TcpCall(caller, builtin, arguments, count);
    }

    private TcpCall(Caller caller, String builtin, long arguments, int count) {
        long packed = Arguments.packed(caller, arguments, count);
        given = Value.isList(packed) ? Lists.toArray(packed) : new long[] {packed};
        switch (builtin) {
            case LISTEN -> requireNumber(builtin, "a port number");
            case PORT -> requireNumber(builtin, "a listener handle");
            case CLOSE -> requireNumber(builtin, "a socket handle");
            case ACCEPT -> {
                if (given.length != 1) {
                    requireCount(builtin, 2, 2);
                }
                require(Value.isNumber(given[0]), builtin + ": expected a listener handle");
            }
            case DIAL -> {
                requireCount(builtin, 2, 3);
                require(Value.isString(given[0]), builtin + ": expected [host, port] with a string host");
            }
            case RECV -> {
                requireCount(builtin, 2, 3);
                if (number(1) < 1) {
                    throw ScriptError.value(builtin + ": max_bytes must be >= 1");
                }
            }
            case SEND -> {
                requireCount(builtin, 2, 2);
                require(
                        Value.isString(given[1]) || Value.isList(given[1]) || Value.isBuffer(given[1]),
                        builtin + ": data must be a string, buffer, or byte list");
            }
            default -> throw new IllegalArgumentException(builtin);
        }
    }

    private void requireNumber(String builtin, String what) {
        require(given.length == 1 && Value.isNumber(given[0]), builtin + ": expected " + what);
    }

    private void requireCount(String builtin, int least, int most) {
        require(
                given.length >= least && given.length <= most,
                builtin + ": expected " + least + "-" + most + " arguments (see docs/BUILTINS.md)");
    }

    private static void require(boolean holds, String message) {
        if (!holds) {
            throw ScriptError.type(message);
        }
    }

    long value(int index) {
        return given[index];
    }

    /** What is left out or is no number counts as -1, which is no handle, no port and no limit on time. */
    double number(int index) {
        return index < given.length && Value.isNumber(given[index]) ? Value.number(given[index]) : -1;
    }

    Deadline deadline(int index) {
        return Deadline.ofMillis(number(index));
    }
}
