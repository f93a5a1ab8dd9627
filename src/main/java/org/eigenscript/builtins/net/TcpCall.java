package org.eigenscript.builtins.net;

import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.net.Deadline;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.library.Arguments;
import org.eigenscript.vm.library.Caller;

/** The checked arguments of a TCP builtin. */
final class TcpCall {
    static final String LISTEN = "net_listen";
    static final String PORT = "net_port";
    static final String CLOSE = "net_close";
    static final String ACCEPT = "net_accept";
    static final String DIAL = "net_dial";
    static final String RECV = "net_recv";
    static final String SEND = "net_send";

    private static final int HIGHEST_PORT = 65_535;

    private final String builtin;
    private final long[] given;

    /** The arguments are borrowed until the thread blocks. */
    static TcpCall of(Caller caller, String builtin, long arguments, int count) {
        return new TcpCall(caller, builtin, arguments, count);
    }

    private TcpCall(Caller caller, String builtin, long arguments, int count) {
        this.builtin = builtin;
        long packed = Arguments.packed(caller, arguments, count);
        given = Value.isList(packed) ? Lists.toArray(packed) : new long[] {packed};
        switch (builtin) {
            case LISTEN -> {
                expect(1, "port");
                requirePort(0);
            }
            case PORT -> expect(1, "listener");
            case CLOSE -> expect(1, "handle");
            case ACCEPT -> expect(1, "listener", "timeout_ms");
            case DIAL -> {
                expect(2, "", "port", "timeout_ms");
                require(Value.isString(given[0]), "host", "a string", 0);
                requirePort(1);
            }
            case RECV -> {
                expect(2, "connection", "max_bytes", "timeout_ms");
                if (number(1) < 1) {
                    throw ScriptError.value(builtin + ": max_bytes must be >= 1");
                }
            }
            case SEND -> {
                expect(2, "connection", "");
                boolean isData = Value.isString(given[1]) || Value.isList(given[1]) || Value.isBuffer(given[1]);
                require(isData, "data", "a string, buffer, or byte list", 1);
            }
            default -> throw new IllegalArgumentException(builtin);
        }
    }

    /** @param numbers the name of each parameter that takes a number, and "" for each other */
    private void expect(int least, String... numbers) {
        if (given.length < least || given.length > numbers.length) {
            String counts = least == numbers.length ? Integer.toString(least) : least + " or " + numbers.length;
            throw ScriptError.type(builtin + ": expected " + counts + (numbers.length == 1 ? " argument" : " arguments")
                    + " (got " + given.length + ")");
        }
        for (int i = 0; i < given.length; i++) {
            require(numbers[i].isEmpty() || Value.isNumber(given[i]), numbers[i], "a number", i);
        }
    }

    private void require(boolean holds, String parameter, String needed, int index) {
        if (!holds) {
            throw ScriptError.type(
                    builtin + ": " + parameter + " must be " + needed + " (got " + Value.typeName(given[index]) + ")");
        }
    }

    private void requirePort(int index) {
        double port = number(index);
        if (port < 0 || port > HIGHEST_PORT || port != Math.rint(port)) {
            throw ScriptError.value(builtin + ": port must be a whole number in 0.." + HIGHEST_PORT + " (got "
                    + NumberText.inMessage(port) + ")");
        }
    }

    long value(int index) {
        return given[index];
    }

    /** What is left out counts as -1, which is no limit on time. */
    double number(int index) {
        return index < given.length ? Value.number(given[index]) : -1;
    }

    Deadline deadline(int index) {
        return Deadline.ofMillis(number(index));
    }
}
