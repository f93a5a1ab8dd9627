package org.eigenscript.tools.lsp;

import java.io.BufferedInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.LogManager;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethod;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageConsumer;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageProducer;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.services.ServiceEndpoints;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eigenscript.platform.Console;
import org.eigenscript.platform.Host;
import org.jspecify.annotations.Nullable;

/**
 * {@code eigenscript --lsp}. One thread reads a message and answers it, so answers come in order and no state is shared.
 * Diagnostics are worked out whenever that thread would otherwise wait, so a burst of edits is linted once.
 */
public final class LspCommand {
    /** Clients add it to say which transport they want, and there is no other. */
    private static final String STDIO = "--stdio";

    private static final int USAGE = 2;

    private LspCommand() {}

    /**
     * Serves until the client says {@code exit} or closes the input, and returns the exit status.
     *
     * @param cache a folder for copies of the standard modules, or null
     */
    public static int run(Host host, List<String> arguments, @Nullable String cache) {
        Console console = host.console();
        if (!arguments.stream().allMatch(STDIO::equals)) {
            console.err("Error: --lsp takes no arguments; an editor starts it, and talks to it on standard input\n");
            return USAGE;
        }
        // LSP4J would log stack traces. Whatever goes wrong is told to the client instead.
        LogManager.getLogManager().reset();

        Server server = new Server(host, cache);
        Map<String, JsonRpcMethod> methods = new HashMap<>(ServiceEndpoints.getSupportedMethods(LanguageClient.class));
        methods.putAll(ServiceEndpoints.getSupportedMethods(LanguageServer.class));
        MessageJsonHandler json = new MessageJsonHandler(methods);
        RemoteEndpoint endpoint = new RemoteEndpoint(
                new StreamMessageConsumer(new Output(console), json),
                ServiceEndpoints.toEndpoint(server),
                LspCommand::error);
        json.setMethodProvider(endpoint);
        server.connect(ServiceEndpoints.toServiceObject(endpoint, LanguageClient.class));

        new StreamMessageProducer(new BufferedInputStream(new Input(console, server)), json, endpoint)
                .listen(message -> {
                    if (!server.hasExited()) {
                        endpoint.consume(message);
                    }
                });
        server.finishWork();
        return server.exitStatus();
    }

    private static ResponseError error(Throwable thrown) {
        Throwable cause = thrown;
        while (!(cause instanceof ResponseErrorException) && cause.getCause() != null) {
            cause = cause.getCause();
        }
        return cause instanceof ResponseErrorException refusal
                ? refusal.getResponseError()
                : new ResponseError(ResponseErrorCode.InternalError, Server.internalError(cause), null);
    }

    private static final class Input extends InputStream {
        private final Console console;
        private final Server server;

        Input(Console console, Server server) {
            this.console = console;
            this.server = server;
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            while (server.hasWork() && !console.hasInput()) {
                server.work();
            }
            byte[] piece = server.hasExited() ? new byte[0] : console.read(length);
            System.arraycopy(piece, 0, into, offset, piece.length);
            return piece.length == 0 ? -1 : piece.length;
        }
    }

    private static final class Output extends OutputStream {
        private final Console console;

        Output(Console console) {
            this.console = console;
        }

        @Override
        public void write(int value) {
            console.out(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            console.out(Arrays.copyOfRange(bytes, offset, offset + length), 0, length);
        }

        @Override
        public void flush() {
            console.flush();
        }
    }
}
