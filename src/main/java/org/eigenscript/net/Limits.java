package org.eigenscript.net;

import org.eigenscript.platform.Host;

/** What a server allows its clients, as the {@link Setting}s stood when it was bound. */
record Limits(
        int maxBody,
        long maxBodyTotal,
        int maxConnections,
        int maxConnectionsPerAddress,
        long headerNanos,
        int headerMinRate,
        long requestNanos) {
    static Limits of(Host host) {
        return new Limits(
                Setting.MAX_BODY.size(host),
                Setting.MAX_BODY_TOTAL.count(host),
                Setting.MAX_CONN.size(host),
                Setting.MAX_CONN_PER_IP.size(host),
                Setting.HEADER_TIMEOUT.nanos(host),
                Setting.HEADER_MIN_RATE.size(host),
                Setting.REQUEST_TIMEOUT.nanos(host));
    }
}
