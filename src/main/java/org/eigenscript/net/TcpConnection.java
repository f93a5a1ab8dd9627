package org.eigenscript.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.SocketChannel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One end of a TCP connection, with the bytes that no script has received yet. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close shows as the end of its channel.
final class TcpConnection extends ReceiveBuffer<ByteBuffer> {
    TcpConnection(IoThread loop) {
        super(loop);
    }

    static TcpConnection dial(IoThread loop, String host, int port, Deadline deadline)
            throws IOException, TimeoutException {
        TcpConnection connection = new TcpConnection(loop);
        loop.connect(host, port, deadline, connection::setUp);
        return connection;
    }

    void setUp(SocketChannel channel) {
        attach(channel);
        channel.config().setAllowHalfClosure(true);
        channel.pipeline().addLast(new SimpleChannelInboundHandler<ByteBuf>() {
            @Override
            protected void channelRead0(ChannelHandlerContext context, ByteBuf bytes) {
                add(ByteBuffer.wrap(ByteBufUtil.getBytes(bytes)));
            }

            @Override
            public void userEventTriggered(ChannelHandlerContext context, Object event) {
                if (event instanceof ChannelInputShutdownEvent) {
                    end();
                }
            }

            @Override
            public void channelInactive(ChannelHandlerContext context) {
                end();
            }

            @Override
            public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                context.close();
            }
        });
    }

    byte @Nullable [] receive(int most, Deadline deadline) {
        await(deadline);
        synchronized (this) {
            if (!isReady()) {
                return null;
            }
            byte[] bytes = new byte[most];
            int count = 0;
            while (count < most && !items.isEmpty()) {
                ByteBuffer first = items.element();
                int taken = Math.min(most - count, first.remaining());
                first.get(bytes, count, taken);
                count += taken;
                if (!first.hasRemaining()) {
                    remove();
                }
            }
            return Arrays.copyOf(bytes, count);
        }
    }

    boolean send(byte[] bytes) {
        try {
            return channel()
                    .writeAndFlush(Unpooled.wrappedBuffer(bytes))
                    .await()
                    .isSuccess();
        } catch (InterruptedException e) {
            throw IoThread.interrupted();
        }
    }
}
