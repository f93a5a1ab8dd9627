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
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpStatusClass;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.ssl.SslCloseCompletionEvent;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import org.eigenscript.net.messages.Header;
import org.eigenscript.net.messages.HeaderText;
import org.eigenscript.net.messages.Url;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.jspecify.annotations.Nullable;

/** Makes HTTP requests, each on a connection of its own. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close shows as the end of its channel.
public final class HttpClient {
    /** How a request ended. The numbers are curl's, which programs compare with. */
    public enum Outcome {
        NOT_HTTP(-1, "it is not an http or https URL"),
        ANSWERED(0, "it was answered"),
        BAD_REDIRECT(1, "a redirect led to no http or https URL"),
        MALFORMED_URL(3, "the URL is malformed"),
        UNKNOWN_HOST(6, "the host is unknown"),
        NO_CONNECTION(7, "there is no connection"),
        MALFORMED_REPLY(8, "the reply is malformed"),
        CUT_SHORT(18, "the reply was cut short"),
        TIMED_OUT(28, "it timed out"),
        TLS_FAILED(35, "TLS failed"),
        TOO_MANY_REDIRECTS(47, "there were too many redirects"),
        NO_REPLY(52, "there was no reply"),
        UNTRUSTED(60, "the certificate is not trusted, or is for another name"),
        TOO_LARGE(63, "the reply is too large (EIGS_HTTP_FETCH_MAX_BODY)");

        public final int code;

        /** For an error of {@code http_fetch}. */
        public final String words;

        Outcome(int code, String words) {
            this.code = code;
            this.words = words;
        }
    }

    /** What to ask for. With no body, the request has no length either. */
    public record Call(
            String method, List<Header> headers, @Nullable String body) {
        /** What a redirect asks for: only 307 and 308 have a body sent again. */
        Call after(int status) {
            return status == 307 || status == 308
                    ? this
                    : new Call(
                            "GET",
                            headers.stream()
                                    .filter(header -> !header.is("Content-Type"))
                                    .toList(),
                            null);
        }
    }

    /**
     * All but the outcome is empty unless the request was answered, with whatever status.
     *
     * @param headers by their names in lower case, with repeats joined
     */
    public record Reply(Outcome outcome, int status, Map<String, String> headers, String body) {
        Reply(Outcome outcome) {
            this(outcome, 0, Map.of(), "");
        }
    }

    private static final int MAX_REDIRECTS = 20;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    private final Host host;
    private final IoThread loop;
    private final long timeoutNanos;
    private final int maxBody;
    private final int maxFetchedBody;
    private @Nullable Tls tls;

    HttpClient(Host host, IoThread loop) {
        this.host = host;
        this.loop = loop;
        timeoutNanos = NumericSwitch.CLIENT_TIMEOUT.nanos(host);
        maxBody = NumericSwitch.CLIENT_MAX_BODY.size(host);
        maxFetchedBody = NumericSwitch.FETCH_MAX_BODY.size(host);
    }

    /** Blocks until there is a reply, and follows no redirect. */
    public Reply fetch(Url url, Call call, double seconds) {
        return exchange(url, call, Deadline.ofMillis(seconds * 1000), maxFetchedBody);
    }

    /** The same for a GET or a POST, within the limits that the variables set, and following redirects if asked to. */
    public Reply send(String address, Call first, boolean follows) {
        if (!Url.hasKnownScheme(address)) {
            return new Reply(Outcome.NOT_HTTP);
        }
        Deadline deadline = new Deadline(timeoutNanos);
        Url url = Url.parse(address);
        Call call = first;
        for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
            if (url == null) {
                return new Reply(redirects == 0 ? Outcome.MALFORMED_URL : Outcome.BAD_REDIRECT);
            }
            Reply reply = exchange(url, call, deadline, maxBody);
            String location = reply.headers.get("location");
            if (!follows || location == null || !REDIRECTS.contains(reply.status)) {
                return reply;
            }
            url = url.resolve(location);
            call = call.after(reply.status);
        }
        return new Reply(Outcome.TOO_MANY_REDIRECTS);
    }

    private Reply exchange(Url url, Call call, Deadline deadline, int mostBody) {
        Tls secure = url.isSecure() ? tls() : null;
        Reader reader = new Reader(mostBody, call.method.equals("HEAD"));
        Channel channel = null;
        try {
            channel = loop.connect(url.host(), url.port(), deadline, opened -> {
                if (secure != null) {
                    opened.pipeline().addLast(secure.handler(url.host(), url.port()));
                }
                int most = Connection.MAX_HEADER_BYTES;
                HttpDecoderConfig rules = new HttpDecoderConfig()
                        .setMaxInitialLineLength(most)
                        .setMaxHeaderSize(most)
                        .setMaxChunkSize(most)
                        .setAllowDuplicateContentLengths(true);
                opened.pipeline().addLast(new HttpClientCodec(rules, false, false), reader.handler());
            });
            channel.writeAndFlush(request(url, call));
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

    private static FullHttpRequest request(Url url, Call call) {
        String body = call.body;
        FullHttpRequest request = new DefaultFullHttpRequest(
                HttpVersion.HTTP_1_1,
                HttpMethod.valueOf(call.method),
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
        for (Header header : call.headers) {
            headers.remove(HeaderText.name(header.name()));
        }
        for (Header header : call.headers) {
            String name = HeaderText.name(header.name());
            String value = HeaderText.value(header.value());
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
    private static final class Reader {
        final CompletableFuture<Reply> reply = new CompletableFuture<>();

        private final ByteArrayOutputStream body = new ByteArrayOutputStream();

        /** Null until the final status has come. */
        private @Nullable HttpResponse head;

        private final int maxBody;
        private final boolean isForHead;

        Reader(int maxBody, boolean isForHead) {
            this.maxBody = maxBody;
            this.isForHead = isForHead;
        }

        SimpleChannelInboundHandler<HttpObject> handler() {
            return new SimpleChannelInboundHandler<>() {
                @Override
                protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
                    if (!reply.isDone()) {
                        read(part);
                    }
                }

                @Override
                public void userEventTriggered(ChannelHandlerContext context, Object event) {
                    // After close_notify a server may wait for us to close, and a body with no length has ended.
                    if (event instanceof SslCloseCompletionEvent) {
                        context.close();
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
                if (!isForHead && HttpUtil.getContentLength(response, 0L) > maxBody) {
                    fail(Outcome.TOO_LARGE);
                }
            } else if (part instanceof HttpContent content && head != null) {
                if (content.content().readableBytes() > maxBody - body.size()) {
                    fail(Outcome.TOO_LARGE);
                    return;
                }
                body.writeBytes(ByteBufUtil.getBytes(content.content()));
                if (part instanceof LastHttpContent) {
                    Map<String, String> headers = new LinkedHashMap<>();
                    head.headers()
                            .forEach(header -> headers.merge(
                                    header.getKey().toLowerCase(Locale.ROOT),
                                    header.getValue(),
                                    (first, next) -> first + ", " + next));
                    reply.complete(new Reply(
                            Outcome.ANSWERED, head.status().code(), headers, Bytes.decode(body.toByteArray())));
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
