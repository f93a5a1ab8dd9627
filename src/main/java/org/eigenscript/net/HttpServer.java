package org.eigenscript.net;

import io.netty.channel.Channel;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.NumberText;
import org.jspecify.annotations.Nullable;

/** A listening HTTP socket: it admits connections, and finds the answer to each request. One loop owns all its state. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close shows as the end of its channel.
final class HttpServer {
    private static final long CHECK_MILLIS = 50;

    /** How many refused connections may linger at once. Any more are closed without an answer. */
    private static final int MAX_REFUSED = 1024;

    final Limits limits;
    final RouteTable site;

    private final Host host;
    private final IoThread loop;
    private final Channel listener;
    private final InetSocketAddress address;
    private final Set<Connection> connections = new HashSet<>();
    private final Map<InetAddress, Integer> admittedFrom = new HashMap<>();
    private final CountDownLatch drained = new CountDownLatch(1);
    private int admitted;
    private long bodyBytes;
    private boolean isDraining;
    private @Nullable Termination termination;

    /** Null while it only answers health checks. */
    private volatile @Nullable CodeRoutes routes;

    HttpServer(String builtin, Host host, RouteTable site, double port) {
        this.host = host;
        this.site = site;
        limits = Limits.of(host);
        if (port < 0 || port > IoThread.MAX_PORT) {
            throw ScriptError.value(builtin + ": the port must be from 0 to 65535 (got " + NumberText.of(port) + ")");
        }
        InetAddress where = IoThread.bindAddress(host, "EIGS_HTTP_BIND");
        loop = new IoThread("eigenscript-http");
        try {
            listener = loop.listen(where, (int) port, this::admit);
        } catch (IOException e) {
            loop.close();
            throw ScriptError.io(builtin + ": cannot listen on "
                    + NetUtil.toSocketAddressString(new InetSocketAddress(where, (int) port)) + ": "
                    + Bytes.fromPlatform(String.valueOf(e.getMessage())));
        }
        address = (InetSocketAddress) listener.localAddress();
        loop.thread.execute(this::check);
    }

    int port() {
        return address.getPort();
    }

    String address() {
        return NetUtil.toSocketAddressString(address);
    }

    void answerHealthChecks() {
        listener.config().setAutoRead(true);
    }

    /** Starts to serve the site, for the calling thread. */
    void open(CodeRoutes served) {
        routes = served;
        termination = new Termination(() -> loop.thread.execute(this::drain), drained);
        listener.config().setAutoRead(true);
    }

    /** Returns when the process has been asked to end, and every request that was under way has been answered. */
    void awaitEnd() {
        try {
            drained.await();
        } catch (InterruptedException e) {
            throw IoThread.interrupted();
        }
    }

    void close() {
        if (termination != null) {
            termination.cancel();
        }
        drained.countDown();
        loop.close();
    }

    private void drain() {
        isDraining = true;
        listener.close();
        List.copyOf(connections).forEach(Connection::finish);
    }

    private void admit(SocketChannel channel) {
        InetSocketAddress peer = channel.remoteAddress();
        if (peer == null || connections.size() - admitted >= MAX_REFUSED) {
            channel.close();
            return;
        }
        InetAddress from = peer.getAddress();
        int most = limits.maxConnectionsPerAddress();
        boolean hasRoom =
                admitted < limits.maxConnections() && (most == 0 || admittedFrom.getOrDefault(from, 0) < most);
        Connection connection = new Connection(this, channel);
        connections.add(connection);
        channel.closeFuture().addListener(_ -> connections.remove(connection));
        if (hasRoom) {
            count(from, 1);
            channel.closeFuture().addListener(_ -> count(from, -1));
        } else {
            connection.refuse(Response.TOO_MANY_CONNECTIONS);
        }
    }

    private void count(InetAddress from, int change) {
        admitted += change;
        admittedFrom.merge(from, change, (before, _) -> before + change == 0 ? null : before + change);
    }

    private void check() {
        // First, so that no failure below can end the checks.
        loop.thread.schedule(this::check, CHECK_MILLIS, TimeUnit.MILLISECONDS);
        long now = System.nanoTime();
        for (Connection connection : List.copyOf(connections)) {
            connection.check(now);
        }
        CodeRoutes served = routes;
        if (served != null) {
            served.check(now);
            if (isDraining && connections.isEmpty() && served.isIdle()) {
                drained.countDown();
            }
        }
    }

    /** Takes bytes from the budget for bodies, if it has them. */
    boolean reserve(int count) {
        boolean fits = bodyBytes + count <= limits.maxBodyTotal();
        bodyBytes += fits ? count : 0;
        return fits;
    }

    void release(int count) {
        bodyBytes -= count;
    }

    /** Answers on the connection, now or later. */
    void dispatch(Connection connection, HttpRequest head, byte[] body) {
        CodeRoutes served = routes;
        if (served == null) {
            connection.refuse(Response.HEALTHY);
            return;
        }
        String method = head.method().name();
        if (method.equals("OPTIONS")) {
            connection.answer(Response.PREFLIGHT);
            return;
        }
        String path = Url.withoutQuery(head.uri());
        RouteTable.Route route = site.find(method.equals("HEAD") ? "GET" : method, path);
        StaticFiles files = site.files();
        if (route != null && !route.isCode() && !route.isAuthenticated()) {
            connection.answer(Response.of(route.text()));
        } else if (route != null) {
            served.run(route, new Request(head, body), loop.thread, connection);
        } else if (files != null && files.covers(path)) {
            served.offload(() -> files.open(host, path), loop.thread, connection);
        } else {
            connection.answer(Response.NOT_FOUND);
        }
    }
}
