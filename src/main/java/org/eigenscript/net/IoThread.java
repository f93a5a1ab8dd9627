package org.eigenscript.net;

import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.SocketProtocolFamily;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.channels.spi.SelectorProvider;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;

/**
 * One thread that does network I/O, and the ways in which a script's thread waits for it. Java's interrupt ends a wait
 * with an {@code interrupt} error.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close shows as the end of its channel.
final class IoThread {

    private static final int BACKLOG = 1024;

    final EventLoop thread;

    private final EventLoopGroup group;

    IoThread(String name) {
        group = new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory(name, true), NioIoHandler.newFactory());
        thread = group.next();
    }

    /** The address that a variable names, or else the one that was asked for, or else loopback. */
    static InetAddress bindAddress(Host host, String variable, String asked) {
        String set = host.env(variable);
        boolean isSet = set != null && !set.isEmpty();
        String name = set != null && isSet ? set : asked;
        try {
            return InetAddress.getByName(name.isEmpty() ? "127.0.0.1" : name);
        } catch (UnknownHostException e) {
            throw ScriptError.value(
                    (isSet ? variable : "the host") + " must be an address of this machine (got '" + name + "')");
        }
    }

    /** The listener accepts nothing until it is set to read. */
    Channel listen(InetAddress address, int port, Consumer<SocketChannel> onConnection) throws IOException {
        SocketProtocolFamily family =
                address instanceof Inet4Address ? SocketProtocolFamily.INET : SocketProtocolFamily.INET6;
        ChannelFuture bound = new ServerBootstrap()
                .group(group)
                .channelFactory(() -> new NioServerSocketChannel(SelectorProvider.provider(), family))
                .option(ChannelOption.SO_BACKLOG, BACKLOG)
                .option(ChannelOption.AUTO_READ, false)
                .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
                .handler(new AcceptFailures())
                .childHandler(initializer(onConnection))
                .bind(address, port)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            throw new IOException(bound.cause().getMessage(), bound.cause());
        }
        return bound.channel();
    }

    /** Tries each address of a host in turn. */
    Channel connect(String host, int port, Deadline deadline, Consumer<SocketChannel> setUp)
            throws IOException, TimeoutException {
        IOException failure = new UnknownHostException(host);
        for (InetAddress address : resolve(host, deadline)) {
            ChannelFuture attempt = new Bootstrap()
                    .group(group)
                    .channel(NioSocketChannel.class)
                    .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 0)
                    .handler(initializer(setUp))
                    .connect(address, port);
            boolean isConnected = false;
            try {
                await(attempt, deadline);
                isConnected = true;
                return attempt.channel();
            } catch (IOException e) {
                failure = e;
            } finally {
                // Netty closes the channel of an attempt that fails or is cancelled.
                if (!isConnected && !attempt.cancel(false) && attempt.isSuccess()) {
                    attempt.channel().close();
                }
            }
        }
        throw failure;
    }

    /** The system's resolver can be neither timed nor interrupted, so it gets a thread that can be left behind. */
    private static InetAddress[] resolve(String host, Deadline deadline) throws IOException, TimeoutException {
        if (host.isEmpty()) {
            return new InetAddress[0];
        }
        try {
            return new InetAddress[] {InetAddress.ofLiteral(host)};
        } catch (IllegalArgumentException isName) {
            FutureTask<InetAddress[]> lookup = new FutureTask<>(() -> InetAddress.getAllByName(Bytes.toPlatform(host)));
            Thread.ofPlatform().daemon().name("eigenscript-resolver").start(lookup);
            return await(lookup, deadline);
        }
    }

    static <T> T await(Future<T> future, Deadline deadline) throws IOException, TimeoutException {
        try {
            return future.get(deadline.nanosLeft(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    static ScriptError interrupted() {
        return new ScriptError(ErrorKind.INTERRUPT, "interrupted");
    }

    /** Returns once the loop has taken whatever the system holds for it now. */
    void catchUp() {
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        // What the loop schedules for itself runs after its next look at the sockets.
        thread.execute(() -> thread.schedule(() -> done.complete(true), 0, TimeUnit.NANOSECONDS));
        done.join();
    }

    /** Closes every channel too. */
    void close() {
        group.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    private static ChannelInitializer<SocketChannel> initializer(Consumer<SocketChannel> setUp) {
        return new ChannelInitializer<>() {
            @Override
            protected void initChannel(SocketChannel channel) {
                setUp.accept(channel);
            }
        };
    }

    /** With no file descriptors left, accepting fails at once and for as long as that lasts, so it takes a pause. */
    private static final class AcceptFailures extends ChannelInboundHandlerAdapter {
        private static final long PAUSE_MILLIS = 100;

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            context.channel().config().setAutoRead(false);
            context.executor()
                    .schedule(() -> context.channel().config().setAutoRead(true), PAUSE_MILLIS, TimeUnit.MILLISECONDS);
        }
    }
}
