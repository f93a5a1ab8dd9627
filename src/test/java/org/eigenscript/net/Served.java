package org.eigenscript.net;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.jit.Jit;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.syntax.Source;
import org.eigenscript.testing.Scripts;
import org.eigenscript.vm.hosting.Session;
import org.eigenscript.vm.hosting.VmFactory;
import org.eigenscript.vm.runtime.Options;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;

/** A script that runs in this process, on loopback and with its heaps checked, until it is interrupted as by Ctrl-C. */
final class Served implements AutoCloseable {
    static final String LOOPBACK = "127.0.0.1";
    static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final Pattern ADDRESS = Pattern.compile("[ /]127\\.0\\.0\\.1:(\\d+)\n");

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final CompletableFuture<Session> session = new CompletableFuture<>();
    private final FutureTask<Long> leakedBytes;

    /** The variables are names and values in turn. */
    Served(Path folder, String script, String... variables) {
        this(UnaryOperator.identity(), folder, script, variables);
    }

    /** The same, on a host that the test has altered. */
    Served(UnaryOperator<Host> altering, Path folder, String script, String... variables) {
        Host host =
                altering.apply(new SystemHost(environment(variables), folder, InputStream.nullInputStream(), out, err));
        leakedBytes = new FutureTask<>(() -> {
            Options options = Options.of(host);
            try (Vm vm = VmFactory.create(
                    host, options, new BuiltinTable(), List.of(), options.portable() ? null : Jit::new)) {
                Session running = new Session(vm);
                session.complete(running);
                running.thread().heap().release(running.runScript(Source.of("server.eigs", script)));
                running.end();
                host.console().flush();
                return vm.tearDown().totalBytes();
            }
        });
        Thread thread = new Thread(null, leakedBytes, "served", VmThread.JAVA_STACK_BYTES);
        thread.setDaemon(true);
        thread.start();
    }

    static Map<String, String> environment(String... variables) {
        Map<String, String> all = new HashMap<>(Scripts.COMPILED);
        all.put("EIGS_HTTP_BIND", LOOPBACK);
        all.put("EIGS_NET_BIND", LOOPBACK);
        for (int i = 0; i < variables.length; i += 2) {
            all.put(variables[i], variables[i + 1]);
        }
        return all;
    }

    /** The statement that adds a code route. */
    static String code(String method, String path, String source) {
        return "http_route of [\"" + method + "\", \"" + path + "\", \"code\", " + quoted(source) + "]\n";
    }

    static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }

    static void eventually(Callable<Boolean> condition) {
        long start = System.nanoTime();
        try {
            while (!condition.call()) {
                assertTrue(System.nanoTime() - start < PATIENCE.toNanos(), "it never came to pass");
                Thread.sleep(5);
            }
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    /** Waits for the script to print something. */
    Matcher await(Pattern printed) {
        eventually(() -> leakedBytes.isDone() || printed.matcher(stdout()).find());
        Matcher found = printed.matcher(stdout());
        assertTrue(found.find(), stdout() + stderr());
        return found;
    }

    int port() {
        return Integer.parseInt(await(ADDRESS).group(1));
    }

    Wire connect() throws IOException {
        return new Wire(port());
    }

    Wire.Answer get(String target, String... headers) throws IOException {
        return ask("GET", target, "", headers);
    }

    Wire.Answer ask(String method, String target, String body, String... headers) throws IOException {
        try (Wire wire = connect()) {
            return wire.ask(method, target, body, headers);
        }
    }

    String stdout() {
        return Bytes.decode(out.toByteArray());
    }

    String stderr() {
        return Bytes.decode(err.toByteArray());
    }

    @Override
    public void close() {
        try {
            if (!leakedBytes.isDone()) {
                session.get().interrupt();
            }
            assertEquals(0, leakedBytes.get(PATIENCE.toSeconds(), TimeUnit.SECONDS));
        } catch (Exception e) {
            throw new AssertionError(stderr(), e);
        }
        assertFalse(stderr().contains("internal error"), stderr());
    }
}
