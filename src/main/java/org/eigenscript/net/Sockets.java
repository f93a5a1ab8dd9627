package org.eigenscript.net;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.eigenscript.platform.Host;
import org.eigenscript.vm.library.Caller;
import org.jspecify.annotations.Nullable;

/** A VM's TCP listeners and connections, under the numbers that its script knows them by. None is used twice. */
public final class Sockets implements AutoCloseable {
    private final Network network;
    private final Map<Double, ReceiveBuffer<?>> open = new HashMap<>();
    private double handles;

    private Sockets(Network network) {
        this.network = network;
    }

    public static Sockets of(Caller caller) {
        Network network = Network.of(caller);
        return caller.state(Sockets.class, () -> new Sockets(network));
    }

    public @Nullable Double listen(Host host, double port) {
        try {
            return add(new TcpListener(network.loop(), IoThread.bindAddress(host, "EIGS_NET_BIND", ""), (int) port));
        } catch (IOException refused) {
            return null;
        }
    }

    public @Nullable Double port(double handle) {
        return find(handle) instanceof TcpListener listener ? Double.valueOf(listener.port) : null;
    }

    public @Nullable Double accept(double handle, Deadline deadline) {
        TcpConnection connection = find(handle) instanceof TcpListener listener ? listener.accept(deadline) : null;
        return connection == null ? null : add(connection);
    }

    public @Nullable Double dial(String host, double port, Deadline deadline) {
        try {
            return add(TcpConnection.dial(network.loop(), host, (int) port, deadline));
        } catch (IOException | TimeoutException unreachable) {
            return null;
        }
    }

    /** No bytes once the peer has finished; null if the time runs out, or there is no such connection. */
    public byte @Nullable [] receive(double handle, int most, Deadline deadline) {
        return find(handle) instanceof TcpConnection connection ? connection.receive(most, deadline) : null;
    }

    /** Returns whether the system has taken all the bytes. */
    public boolean send(double handle, byte[] bytes) {
        return find(handle) instanceof TcpConnection connection && connection.send(bytes);
    }

    public void close(double handle) {
        ReceiveBuffer<?> socket;
        synchronized (this) {
            socket = open.remove(handle);
        }
        if (socket != null) {
            socket.close();
        }
    }

    @Override
    public void close() {
        List<Double> all;
        synchronized (this) {
            all = List.copyOf(open.keySet());
        }
        for (double handle : all) {
            close(handle);
        }
    }

    private synchronized Double add(ReceiveBuffer<?> socket) {
        open.put(++handles, socket);
        return handles;
    }

    private synchronized @Nullable ReceiveBuffer<?> find(double handle) {
        return open.get(handle);
    }
}
