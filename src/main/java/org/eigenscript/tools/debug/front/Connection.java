package org.eigenscript.tools.debug.front;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.eclipse.lsp4j.debug.launch.DSPLauncher;
import org.eclipse.lsp4j.debug.services.IDebugProtocolClient;
import org.eclipse.lsp4j.jsonrpc.MessageConsumer;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eigenscript.platform.Console;
import org.eigenscript.platform.Host;
import org.eigenscript.tools.debug.Launcher;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/**
 * The adapter's line to an editor, over the standard streams. Requests are done one at a time, in order. An event that arises
 * during one follows its response, as the protocol asks.
 */
final class Connection {
    private final List<Consumer<IDebugProtocolClient>> waiting = new ArrayList<>();
    private final CountDownLatch closed = new CountDownLatch(1);
    private @Nullable IDebugProtocolClient client;
    private boolean isAnswering;

    private Connection() {}

    static int serve(Host host, Launcher launcher) {
        // LSP4J answers a bad message by itself, and would log a stack trace besides.
        Logger log = Logger.getLogger("org.eclipse.lsp4j");
        log.setLevel(Level.OFF);
        Connection connection = new Connection();
        Adapter adapter = new Adapter(host, launcher, connection);
        // Requests parse and compile, so their thread needs a script's stack.
        ExecutorService reader = Executors.newSingleThreadExecutor(work -> {
            Thread thread = new Thread(null, work, "eigenscript adapter", VmThread.JAVA_STACK_BYTES);
            thread.setDaemon(true);
            return thread;
        });
        Console console = host.console();
        var protocol =
                DSPLauncher.createServerLauncher(adapter, input(console), output(console), reader, connection::ordered);
        connection.client = protocol.getRemoteProxy();
        var _ = protocol.startListening();
        reader.execute(() -> {
            adapter.end();
            connection.close();
        });
        try {
            connection.closed.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            reader.shutdown();
            // A logger that is collected forgets its level.
            Reference.reachabilityFence(log);
        }
        return 0;
    }

    private MessageConsumer ordered(MessageConsumer next) {
        return message -> {
            boolean isRequest = message instanceof RequestMessage;
            if (isRequest) {
                setAnswering(true);
            }
            try {
                next.consume(message);
            } finally {
                if (isRequest) {
                    setAnswering(false);
                }
            }
        };
    }

    private synchronized void setAnswering(boolean answering) {
        isAnswering = answering;
        if (!answering) {
            List<Consumer<IDebugProtocolClient>> due = List.copyOf(waiting);
            waiting.clear();
            due.forEach(this::send);
        }
    }

    /** Any thread may send. */
    synchronized void send(Consumer<IDebugProtocolClient> event) {
        if (isAnswering) {
            waiting.add(event);
        } else {
            event.accept(Objects.requireNonNull(client));
        }
    }

    /** Ends the command, once all that is due has been sent. */
    void close() {
        send(_ -> closed.countDown());
    }

    private static InputStream input(Console console) {
        return new BufferedInputStream(new InputStream() {
            @Override
            public int read() {
                byte[] one = console.read(1);
                return one.length == 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public int read(byte[] into, int offset, int length) {
                byte[] piece = console.read(length);
                System.arraycopy(piece, 0, into, offset, piece.length);
                return piece.length == 0 ? -1 : piece.length;
            }
        });
    }

    private static OutputStream output(Console console) {
        return new ByteArrayOutputStream() {
            @Override
            public synchronized void flush() throws IOException {
                try {
                    console.out(toByteArray(), 0, count);
                    console.flush();
                } catch (Console.Closed e) {
                    throw new IOException(e);
                } finally {
                    reset();
                }
            }
        };
    }
}
