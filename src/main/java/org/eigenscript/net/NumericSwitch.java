package org.eigenscript.net;

import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.NumberText;

/** The numeric switches. Each is read from the variable {@code EIGS_HTTP_} and its name. */
public enum NumericSwitch {
    MAX_BODY(16 << 20, 1),
    MAX_BODY_TOTAL(128 << 20, 1),
    MAX_CONN(4096, 1),
    MAX_CONN_PER_IP(48, 0),
    HEADER_TIMEOUT(10, 0.001),
    HEADER_MIN_RATE(256, 0),
    REQUEST_TIMEOUT(30, 0.001),
    ROUTE_TIMEOUT(30, 0.001),
    ROUTE_MAX_HEAP(256 << 20, 4 << 20),
    WORKERS(32, 1),
    HANDLERS(256, 1),
    QUEUE(1024, 0),
    SHARED_MAX_BYTES(64 << 20, 1),
    CLIENT_TIMEOUT(30, 0.001),
    CLIENT_MAX_BODY(64 << 20, 1),
    FETCH_MAX_BODY(16 << 20, 1);

    /** Keeps the sum of two times in nanoseconds from overflowing. */
    private static final double MAX_SECONDS = 1e9;

    private final double fallback;
    private final double least;

    NumericSwitch(double fallback, double least) {
        this.fallback = fallback;
        this.least = least;
    }

    String variable() {
        return "EIGS_HTTP_" + name();
    }

    boolean isSet(Host host) {
        String text = host.env(variable());
        return text != null && !text.isEmpty();
    }

    long count(Host host) {
        return (long) read(host);
    }

    /** A count that must fit an array. */
    public int size(Host host) {
        return (int) Math.min(read(host), 1 << 30);
    }

    long nanos(Host host) {
        return (long) (Math.min(read(host), MAX_SECONDS) * 1e9);
    }

    private double read(Host host) {
        String text = host.env(variable());
        if (text == null || text.isEmpty()) {
            return fallback;
        }
        double value = -1;
        if (text.matches("[0-9]+(\\.[0-9]+)?[kKmMgG]?")) {
            int unit = "kmg".indexOf(Character.toLowerCase(text.charAt(text.length() - 1))) + 1;
            value = Double.parseDouble(unit == 0 ? text : text.substring(0, text.length() - 1)) * (1L << (10 * unit));
        }
        if (value < least) {
            throw ScriptError.value(
                    variable() + " must be a number of at least " + NumberText.of(least) + " (got '" + text + "')");
        }
        return value;
    }
}
