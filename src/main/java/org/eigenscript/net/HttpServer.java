package org.eigenscript.net;

import io.netty.channel.Channel;
import io.netty.channel.socket.SocketChannel;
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
import org.eigenscript.net.messages.Conditions;
import org.eigenscript.net.messages.Request;
import org.eigenscript.net.messages.Response;
import org.eigenscript.net.messages.Url;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.NumberText;
import org.jspecify.annotations.Nullable;

/** A listening HTTP socket: it admits connections, and keeps their budgets and time limits. One loop owns all its state. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close shows as the end of its channel.
final class HttpServer {
    private static final long CHECK_MILLIS = 50;

    /** How many refused connections may linger at once. Any more are closed without an answer. */
    private static final int MAX_REFUSED = 1024;

    final Limits limits;
    final RouteTable site;

    final IoThread loop;
    private final Channel listener;
    private final InetSocketAddress address;
    private final Set<Connection> connections = new HashSet<>();
    private final Map<InetAddress, Integer> admittedFrom = new HashMap<>();
    private final CountDownLatch drained = new CountDownLatch(1);
    private int admitted;
    private long bodyBytes;
    private boolean isDraining;
    private @Nullable Termination termination;
    private long dateSecond;
    private String date = "";

    /** The target that gets 200 before serving starts. */
    private volatile @Nullable String healthTarget;

    /** Null while it only answers health checks. */
    private volatile @Nullable Dispatcher dispatcher;

    HttpServer(String builtin, Host host, RouteTable site, String askedHost, double port) {

        this.site = site;
        limits = Limits.of(host);
        if (port < 0 || port > Url.MAX_PORT) {
            throw ScriptError.value(builtin + ": the port must be from 0 to 65535 (got " + NumberText.of(port) + ")");
        }
        InetAddress where = IoThread.bindAddress(host, "EIGS_HTTP_BIND", askedHost);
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

    /** The present, for a header. */
    String date() {
        long millis = System.currentTimeMillis();
        if (millis / 1000 != dateSecond) {
            dateSecond = millis / 1000;
            date = Conditions.date(millis);
        }
        return date;
    }

    void answerHealthChecks(@Nullable String target) {
        healthTarget = target;
        listener.config().setAutoRead(true);
    }

    /** Starts to serve the site, for the calling thread. */
    void open(Dispatcher served) {
        dispatcher = served;
        termination = new Termination(this::finish, drained);
        listener.config().setAutoRead(true);
    }

    /** Takes no more requests. Any thread may ask. */
    void finish() {
        loop.thread.execute(this::drain);
    }

    /** Returns when it has been asked to finish, and every request that was under way has been answered. */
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
        int most = limits.maxConnectionsFrom(from);
        boolean hasRoom =
                admitted < limits.maxConnections() && (most == 0 || admittedFrom.getOrDefault(from, 0) < most);
        Connection connection = new Connection(this, channel, NetUtil.toAddressString(from));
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
        Dispatcher served = dispatcher;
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
    void dispatch(Connection connection, Request request) {
        Dispatcher served = dispatcher;
        if (served != null) {
            served.dispatch(connection, request);
            return;
        }
        boolean isCheck =
                request.target().equals(healthTarget) && List.of("GET", "HEAD").contains(request.method());
        connection.refuse(isCheck ? Response.HEALTHY : Response.STARTING);
    }
}
