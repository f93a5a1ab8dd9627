package org.eigenscript.net;

import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.PrematureChannelClosureException;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpStatusClass;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import org.eigenscript.net.headers.HeaderText;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.jspecify.annotations.Nullable;

/** Makes HTTP requests, each on a connection of its own. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close shows as the end of its channel.
public final class HttpClient {
    /** How a request ended. The numbers are curl's, which programs compare with. */
    public enum Outcome {
        NOT_HTTP(-1),
        ANSWERED(0),
        BAD_REDIRECT(1),
        MALFORMED_URL(3),
        UNKNOWN_HOST(6),
        NO_CONNECTION(7),
        MALFORMED_REPLY(8),
        CUT_SHORT(18),
        TIMED_OUT(28),
        TLS_FAILED(35),
        TOO_MANY_REDIRECTS(47),
        NO_REPLY(52),
        UNTRUSTED(60),
        TOO_LARGE(63);

        public final int code;

        Outcome(int code) {
            this.code = code;
        }
    }

    /** The body is empty unless the request was answered, with whatever status. */
    public record Reply(
            Outcome outcome, String body, @Nullable String redirect) {
        Reply(Outcome outcome) {
            this(outcome, "", null);
        }
    }

    private static final int MAX_REDIRECTS = 20;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    private final Host host;
    private final IoThread loop;
    private final long timeoutNanos;
    private final int maxBody;
    private @Nullable Tls tls;

    HttpClient(Host host, IoThread loop) {
        this.host = host;
        this.loop = loop;
        timeoutNanos = NumericSwitch.CLIENT_TIMEOUT.nanos(host);
        maxBody = NumericSwitch.CLIENT_MAX_BODY.size(host);
    }

    /**
     * Blocks until there is a reply.
     *
     * @param body null for a GET, and otherwise what to POST
     * @param follows whether a redirect has the same request sent to the new place
     */
    public Reply send(String address, List<Map.Entry<String, String>> headers, @Nullable String body, boolean follows) {
        if (!Url.hasKnownScheme(address)) {
            return new Reply(Outcome.NOT_HTTP);
        }
        Deadline deadline = new Deadline(timeoutNanos);
        Url url = Url.parse(address);
        for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
            if (url == null) {
                return new Reply(redirects == 0 ? Outcome.MALFORMED_URL : Outcome.BAD_REDIRECT);
            }
            Reply reply = exchange(url, headers, body, deadline);
            if (!follows || reply.redirect == null) {
                return reply;
            }
            url = url.resolve(reply.redirect);
        }
        return new Reply(Outcome.TOO_MANY_REDIRECTS);
    }

    private Reply exchange(Url url, List<Map.Entry<String, String>> headers, @Nullable String body, Deadline deadline) {
        Tls secure = url.isSecure() ? tls() : null;
        Reader reader = new Reader();
        Channel channel = null;
        try {
            channel = loop.connect(url.host(), url.port(), deadline, opened -> {
                if (secure != null) {
                    opened.pipeline().addLast(secure.handler(url.host(), url.port()));
                }
                int most = Connection.MAX_HEADER_BYTES;
                opened.pipeline().addLast(new HttpClientCodec(most, most, most), reader.handler());
            });
            channel.writeAndFlush(request(url, headers, body));
            return IoThread.await(reader.reply, deadline);
        } catch (UnknownHostException e) {
            return new Reply(Outcome.UNKNOWN_HOST);
        } catch (IOException e) {
            return new Reply(Outcome.NO_CONNECTION);
        } catch (TimeoutException e) {
            return new Reply(Outcome.TIMED_OUT);
        } finally {
            if (channel != null) {
                channel.close();
            }
        }
    }

    private synchronized Tls tls() {
        if (tls == null) {
            tls = new Tls(host);
        }
        return tls;
    }

    private static FullHttpRequest request(Url url, List<Map.Entry<String, String>> given, @Nullable String body) {
        FullHttpRequest request = new DefaultFullHttpRequest(
                HttpVersion.HTTP_1_1,
                body == null ? HttpMethod.GET : HttpMethod.POST,
                url.target(),
                Unpooled.wrappedBuffer(Bytes.encode(body == null ? "" : body)));
        HttpHeaders headers = request.headers();
        headers.add("Host", url.authority()).add("User-Agent", "EigenScript").add("Accept", "*/*");
        if (url.user() != null) {
            String user = Url.decode(url.user()) + (url.user().contains(":") ? "" : ":");
            headers.add("Authorization", "Basic " + Base64.getEncoder().encodeToString(Bytes.encode(user)));
        }
        if (body != null) {
            headers.add("Content-Type", "application/x-www-form-urlencoded");
        }
        for (Map.Entry<String, String> header : given) {
            headers.remove(HeaderText.name(header.getKey()));
        }
        for (Map.Entry<String, String> header : given) {
            String name = HeaderText.name(header.getKey());
            String value = HeaderText.value(header.getValue());
            if (!name.isEmpty() && !value.isEmpty()) {
                headers.add(name, value);
            }
        }
        // Where the body ends is not the script's to say.
        headers.remove(HttpHeaderNames.TRANSFER_ENCODING).remove(HttpHeaderNames.CONTENT_LENGTH);
        if (body != null) {
            headers.add("Content-Length", body.length());
        }
        return request;
    }

    /** Gathers one reply, on the loop. */
    private final class Reader {
        final CompletableFuture<Reply> reply = new CompletableFuture<>();

        private final ByteArrayOutputStream body = new ByteArrayOutputStream();

        /** Null until the final status has come. */
        private @Nullable HttpResponse head;

        SimpleChannelInboundHandler<HttpObject> handler() {
            return new SimpleChannelInboundHandler<>() {
                @Override
                protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
                    if (!reply.isDone()) {
                        read(part);
                    }
                }

                @Override
                public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                    fail(outcomeOf(cause));
                }

                @Override
                public void channelInactive(ChannelHandlerContext context) {
                    fail(closed());
                }
            };
        }

        private void read(HttpObject part) {
            if (part.decoderResult().isFailure()) {
                boolean isCut = part.decoderResult().cause() instanceof PrematureChannelClosureException;
                fail(isCut ? Outcome.CUT_SHORT : Outcome.MALFORMED_REPLY);
            } else if (part instanceof HttpResponse response) {
                head = response.status().codeClass() == HttpStatusClass.INFORMATIONAL ? null : response;
                if (HttpUtil.getContentLength(response, 0L) > maxBody) {
                    fail(Outcome.TOO_LARGE);
                }
            } else if (part instanceof HttpContent content && head != null) {
                if (content.content().readableBytes() > maxBody - body.size()) {
                    fail(Outcome.TOO_LARGE);
                    return;
                }
                body.writeBytes(ByteBufUtil.getBytes(content.content()));
                if (part instanceof LastHttpContent) {
                    String redirect = REDIRECTS.contains(head.status().code())
                            ? head.headers().get(HttpHeaderNames.LOCATION)
                            : null;
                    reply.complete(new Reply(Outcome.ANSWERED, Bytes.decode(body.toByteArray()), redirect));
                }
            }
        }

        private Outcome outcomeOf(Throwable failure) {
            Outcome outcome = closed();
            for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                if (cause instanceof CertificateException) {
                    return Outcome.UNTRUSTED;
                }
                outcome = cause instanceof SSLException ? Outcome.TLS_FAILED : outcome;
            }
            return outcome;
        }

        private Outcome closed() {
            return head == null ? Outcome.NO_REPLY : Outcome.CUT_SHORT;
        }

        private void fail(Outcome outcome) {
            reply.complete(new Reply(outcome));
        }
    }
}
