package org.eigenscript.net;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A listening socket, with the connections that no script has accepted yet. */
final class TcpListener extends ReceiveBuffer<TcpConnection> {
    final int port;

    TcpListener(IoThread loop, InetAddress address, int askedPort) throws IOException {
        super(loop);
        attach(loop.listen(address, askedPort, channel -> {
            TcpConnection connection = new TcpConnection(loop);
            // It reads nothing until it is accepted.
            channel.config().setAutoRead(false);
            connection.setUp(channel);
            add(connection);
        }));
        port = ((InetSocketAddress) channel().localAddress()).getPort();
        channel().config().setAutoRead(true);
    }

    @Nullable
    TcpConnection accept(Deadline deadline) {
        await(deadline);
        synchronized (this) {
            if (!isReady()) {
                return null;
            }
            TcpConnection connection = remove();
            connection.channel().config().setAutoRead(true);
            return connection;
        }
    }

    @Override
    void close() {
        super.close();
        List<TcpConnection> unaccepted;
        synchronized (this) {
            unaccepted = List.copyOf(items);
        }
        unaccepted.forEach(ReceiveBuffer::close);
    }
}
