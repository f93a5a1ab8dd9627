package org.eigenscript.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.DefaultFileRegion;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ByteProcessor;
import io.netty.util.ReferenceCountUtil;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eigenscript.net.messages.Conditions;
import org.eigenscript.net.messages.Request;
import org.eigenscript.net.messages.Response;
import org.jspecify.annotations.Nullable;

/** One client of the server: it reads requests and writes their answers, one at a time. It lives on the server's loop. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close shows as the end of its channel.
final class Connection extends ChannelInboundHandlerAdapter {
    /** For the request line, and again for the headers. */
    static final int MAX_HEADER_BYTES = 64 << 10;

    /** How long headers may be slow before their rate counts. */
    private static final long RATE_GRACE_NANOS = 2_000_000_000L;

    private static final long LINGER_NANOS = 2_000_000_000L;
    private static final byte[] NO_BODY = {};
    private static final String BAD_LENGTH = "Invalid Content-Length";
    private static final String BAD_VERSION = "Invalid HTTP version";

    private static final Pattern HOST = Pattern.compile("[A-Za-z0-9._~!$&'()*+,;=%:\\[\\]-]*");
    private static final Pattern ABSOLUTE_TARGET = Pattern.compile("(?is)https?://([^/?#@]+)([/?].*)?");

    private enum Phase {
        /** Between requests. */
        IDLE,
        HEADERS,
        BODY,
        /** A worker has the request. */
        WAITING,
        WRITING,
        /** All is said. Input is dropped for a while, since closing with some unread would destroy the answer. */
        LINGERING,
        CLOSED
    }

    private final HttpServer server;
    private final Limits limits;
    private final SocketChannel channel;
    private final String address;

    /** What has been read and must wait for the answer to an earlier request. */
    private final Deque<Object> backlog = new ArrayDeque<>(2);

    private Phase phase = Phase.HEADERS;

    /** When the request began; while writing, when a byte last went out. */
    private long since = System.nanoTime();

    private long headerBytes;
    private long progress;
    private @Nullable HttpRequest head;
    private @Nullable ByteArrayOutputStream body;

    /** This connection's part of the server's budget for bodies. */
    private int heldBytes;

    /** The last {@code Host} that was found sound. */
    private String host = "";

    private boolean isLast;
    private boolean isAdvancing;

    Connection(HttpServer server, SocketChannel channel, String address) {
        this.address = address;
        this.server = server;
        this.channel = channel;
        limits = server.limits;
        channel.pipeline().addLast(new Decoder(), this);
    }

    private final class Decoder extends HttpRequestDecoder {
        Decoder() {
            super(new HttpDecoderConfig()
                    .setMaxInitialLineLength(MAX_HEADER_BYTES)
                    .setMaxHeaderSize(MAX_HEADER_BYTES));
        }

        @Override
        protected HttpMessage createMessage(String[] firstLine) throws Exception {
            String version = firstLine[2];
            if (!version.isEmpty() && !version.equals("HTTP/1.1") && !version.matches("HTTP/[0-9]\\.[0-9]")) {
                throw new IllegalArgumentException(BAD_VERSION);
            }
            return super.createMessage(firstLine);
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object bytes) throws Exception {
            if (phase == Phase.LINGERING) {
                ReferenceCountUtil.release(bytes);
                return;
            }
            // Some clients follow a body with a line break, which starts no request.
            if (phase == Phase.IDLE && ((ByteBuf) bytes).forEachByte(ByteProcessor.FIND_NON_CRLF) >= 0) {
                enter(Phase.HEADERS);
            }
            headerBytes += ((ByteBuf) bytes).readableBytes();
            super.channelRead(context, bytes);
        }
    }

    private void enter(Phase next) {
        phase = next;
        since = System.nanoTime();
        headerBytes = 0;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object part) {
        backlog.add(part);
        advance();
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof ChannelInputShutdownEvent) {
            channelRead(context, event);
        }
    }

    private void advance() {
        if (isAdvancing) {
            return;
        }
        isAdvancing = true;
        try {
            while (!backlog.isEmpty() && phase != Phase.WAITING && phase != Phase.WRITING) {
                Object part = backlog.remove();
                try {
                    if (!(part instanceof HttpObject message)) {
                        // The client has finished, and has been answered.
                        close();
                    } else if (phase != Phase.LINGERING && phase != Phase.CLOSED) {
                        take(message);
                    }
                } finally {
                    ReferenceCountUtil.release(part);
                }
            }
        } finally {
            isAdvancing = false;
        }
        if (channel.config().isAutoRead() != backlog.isEmpty()) {
            channel.config().setAutoRead(backlog.isEmpty());
        }
    }

    private void take(HttpObject part) {
        if (part.decoderResult().isFailure()) {
            refuse(explain(part, part.decoderResult().cause()));
        } else if (part instanceof HttpRequest request) {
            begin(request);
        } else if (part instanceof HttpContent content
                && gather(content.content())
                && part instanceof LastHttpContent) {
            phase = Phase.WAITING;
            byte[] bytes = body == null ? NO_BODY : body.toByteArray();
            body = null;
            server.dispatch(this, new Request(Objects.requireNonNull(head), bytes, address));
        }
    }

    /** The decoder tells what is wrong only in the words of its message. */
    private static Response explain(HttpObject part, Throwable cause) {
        if (!(part instanceof HttpRequest)) {
            return Response.malformed("Invalid request body");
        }
        if (cause instanceof TooLongFrameException) {
            return Response.HEADERS_TOO_LARGE;
        }
        if (BAD_VERSION.equals(cause.getMessage())) {
            return Response.malformed(BAD_VERSION);
        }
        String message = String.valueOf(cause.getMessage()).toLowerCase(Locale.ROOT);
        if (message.contains("content-length")) {
            return Response.malformed(BAD_LENGTH);
        }
        // A request whose first line the decoder could not read is whole at once.
        return Response.malformed(part instanceof LastHttpContent ? "Invalid request line" : "Invalid header");
    }

    private void begin(HttpRequest request) {
        if (phase == Phase.IDLE) {
            enter(Phase.HEADERS);
        }
        phase = Phase.BODY;
        head = request;
        isLast |= !HttpUtil.isKeepAlive(request);
        if (request.headers().contains(HttpHeaderNames.TRANSFER_ENCODING) && !isPlainlyChunked(request)) {
            refuse(Response.malformed("Invalid Transfer-Encoding"));
        } else if (HttpUtil.getContentLength(request, 0L) > limits.maxBody()) {
            refuse(Response.BODY_TOO_LARGE);
        } else if (!hasSoundHost(request)) {
            refuse(Response.malformed("Invalid Host"));
        } else if (!makeTargetLocal(request)) {
            refuse(Response.malformed("Invalid request target"));
        } else if (HttpUtil.is100ContinueExpected(request)) {
            channel.writeAndFlush(buffer("HTTP/1.1 100 Continue\r\n\r\n", ""));
        }
    }

    private boolean hasSoundHost(HttpRequest request) {
        Iterator<? extends CharSequence> hosts = request.headers().valueCharSequenceIterator(HttpHeaderNames.HOST);
        if (!hosts.hasNext()) {
            return request.protocolVersion().compareTo(HttpVersion.HTTP_1_1) < 0;
        }
        String given = hosts.next().toString();
        if (hosts.hasNext() || !(given.equals(host) || HOST.matcher(given).matches())) {
            return false;
        }
        host = given;
        return true;
    }

    /** Cuts a whole URL down to its path and query, and puts its host in the header. Returns false for a target of no known form. */
    private static boolean makeTargetLocal(HttpRequest request) {
        String target = request.uri();
        if (target.startsWith("/") || (target.equals("*") && request.method().equals(HttpMethod.OPTIONS))) {
            return true;
        }
        Matcher parts = ABSOLUTE_TARGET.matcher(target);
        if (!parts.matches() || !HOST.matcher(parts.group(1)).matches()) {
            return false;
        }
        String rest = Objects.requireNonNullElse(parts.group(2), "");
        request.setUri(rest.startsWith("/") ? rest : "/" + rest).headers().set("Host", parts.group(1));
        return true;
    }

    private static boolean isPlainlyChunked(HttpRequest request) {
        List<String> codings = request.headers().getAll(HttpHeaderNames.TRANSFER_ENCODING);
        return codings.size() == 1 && codings.getFirst().equalsIgnoreCase("chunked");
    }

    /** Returns false if the request has been refused. */
    private boolean gather(ByteBuf piece) {
        int count = piece.readableBytes();
        if (count == 0) {
            return true;
        }
        if (count > limits.maxBody() - heldBytes) {
            refuse(Response.BODY_TOO_LARGE);
            return false;
        }
        if (!server.reserve(count)) {
            refuse(Response.OVERLOADED);
            return false;
        }
        heldBytes += count;
        if (body == null) {
            body = new ByteArrayOutputStream(count);
        }
        body.writeBytes(ByteBufUtil.getBytes(piece));
        return true;
    }

    private void dropRequest() {
        server.release(heldBytes);
        heldBytes = 0;
        head = null;
        body = null;
    }

    /** Answers for the last time, whatever is still to come of the request. */
    void refuse(Response response) {
        isLast = true;
        answer(response);
    }

    void answer(Response whole) {
        Response response = head == null ? whole : Conditions.apply(head, whole);
        boolean sendsBody =
                response.hasBody() && (head == null || !head.method().equals(HttpMethod.HEAD));
        dropRequest();
        if (phase == Phase.CLOSED) {
            response.discard();
            return;
        }
        enter(Phase.WRITING);
        String headers = response.head(server.date(), server.site.commonHeaders(), !isLast);
        ChannelFuture written = channel.write(buffer(headers, sendsBody ? response.text() : ""));
        if (response.file() != null && sendsBody) {
            written = channel.write(new DefaultFileRegion(response.file(), response.offset(), response.length()));
        } else {
            response.discard();
        }
        channel.flush();
        if (written.isDone()) {
            afterWriting(written.isSuccess());
        } else {
            written.addListener(done -> afterWriting(done.isSuccess()));
        }
    }

    private ByteBuf buffer(String first, String second) {
        ByteBuf bytes = channel.alloc().ioBuffer(first.length() + second.length());
        return bytes.writeBytes(first.getBytes(StandardCharsets.ISO_8859_1))
                .writeBytes(second.getBytes(StandardCharsets.ISO_8859_1));
    }

    private void afterWriting(boolean succeeded) {
        if (!succeeded || phase == Phase.CLOSED) {
            close();
        } else if (isLast) {
            enter(Phase.LINGERING);
            channel.shutdownOutput();
        } else {
            enter(Phase.IDLE);
        }
        advance();
    }

    /** Enforces the limits on time. The server calls it several times a second. */
    void check(long now) {
        long elapsed = now - since;
        switch (phase) {
            case IDLE -> closeIf(elapsed > limits.headerNanos());
            case LINGERING -> closeIf(elapsed > LINGER_NANOS);
            case HEADERS -> {
                boolean trickles = elapsed > RATE_GRACE_NANOS
                        && headerBytes > 0
                        && headerBytes * 1e9 / elapsed < limits.headerMinRate();
                if (trickles || elapsed > limits.headerNanos()) {
                    refuse(Response.TIMED_OUT);
                }
            }
            case BODY -> {
                if (elapsed > limits.requestNanos()) {
                    refuse(Response.TIMED_OUT);
                }
            }
            case WRITING -> {
                ChannelOutboundBuffer output = channel.unsafe().outboundBuffer();
                long written = output == null ? progress : output.currentProgress();
                since = written == progress ? since : now;
                progress = written;
                closeIf(now - since > limits.requestNanos());
            }
            case WAITING, CLOSED -> {}
        }
    }

    /** Takes no request but the one that is under way. */
    void finish() {
        isLast = true;
        closeIf(phase == Phase.IDLE || (phase == Phase.HEADERS && headerBytes == 0));
    }

    private void closeIf(boolean isDue) {
        if (isDue) {
            close();
        }
    }

    private void close() {
        // A request that a worker has stays in the budget until it is answered.
        if (phase != Phase.WAITING && phase != Phase.CLOSED) {
            dropRequest();
        }
        phase = Phase.CLOSED;
        channel.close();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        close();
        advance();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        close();
    }
}
