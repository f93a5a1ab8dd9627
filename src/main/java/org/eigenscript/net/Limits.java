package org.eigenscript.net;

import java.net.InetAddress;
import org.eigenscript.platform.Host;

/** What a server allows its clients, as the {@link NumericSwitch}s stood when it was bound. */
record Limits(
        int maxBody,
        long maxBodyTotal,
        int maxConnections,
        int maxConnectionsPerAddress,
        boolean limitsLoopback,
        long headerNanos,
        int headerMinRate,
        long requestNanos) {
    static Limits of(Host host) {
        return new Limits(
                NumericSwitch.MAX_BODY.size(host),
                NumericSwitch.MAX_BODY_TOTAL.count(host),
                NumericSwitch.MAX_CONN.size(host),
                NumericSwitch.MAX_CONN_PER_IP.size(host),
                NumericSwitch.MAX_CONN_PER_IP.isSet(host),
                NumericSwitch.HEADER_TIMEOUT.nanos(host),
                NumericSwitch.HEADER_MIN_RATE.size(host),
                NumericSwitch.REQUEST_TIMEOUT.nanos(host));
    }

    /** Zero for no limit. Behind a proxy every client comes from loopback, so by default that has none. */
    int maxConnectionsFrom(InetAddress address) {
        return address.isLoopbackAddress() && !limitsLoopback ? 0 : maxConnectionsPerAddress;
    }
}
