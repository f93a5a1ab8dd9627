package org.eigenscript.net;

import org.eigenscript.vm.VmThread;

import org.eigenscript.heap.ScriptError;
import org.eigenscript.platform.Host;
import org.eigenscript.vm.Caller;
import org.eigenscript.vm.Vm;
import org.jspecify.annotations.Nullable;

/**
 * What a program shares with its code routes: the routes, the store and the threads that do its I/O. Netty is loaded
 * only when one of those threads is needed.
 */
public final class Network implements AutoCloseable {
    public static final int DEFAULT_PORT = 5000;

    private final Host host;
    private final Site site = new Site();
    private @Nullable SharedStore store;
    private @Nullable Loop loop;
    private @Nullable HttpClient client;
    private @Nullable HttpServer server;
    private boolean isServing;

    private Network(Host host) {
        this.host = host;
    }

    public static Network of(Caller caller) {
        RouteContext route = RouteContext.of(caller);
        return route.network != null ? route.network : caller.state(Network.class, () -> new Network(caller.host()));
    }

    /** For a builtin that sets the server up. A request may not, since the next one would see it. */
    public static Network toConfigure(Caller caller, String builtin) {
        if (RouteContext.of(caller).network != null) {
            throw ScriptError.value(builtin + ": not allowed in a code route");
        }
        return of(caller);
    }

    public Site site() {
        return site;
    }

    public synchronized SharedStore store() {
        if (store == null) {
            store = new SharedStore(Setting.SHARED_MAX_BYTES.count(host));
        }
        return store;
    }

    /** The loop of the client and of TCP sockets. A server has its own. */
    synchronized Loop loop() {
        if (loop == null) {
            loop = new Loop("eigenscript-net");
        }
        return loop;
    }

    public synchronized HttpClient client() {
        if (client == null) {
            client = new HttpClient(host, loop());
        }
        return client;
    }

    /** Listens, and answers every request as a health check until {@link #serve}. */
    public synchronized void bindEarly(double port) {
        if (server == null) {
            server = new HttpServer("http_early_bind", host, site, port(port));
            server.answerHealthChecks();
            announce("Port " + server.port() + " bound (early bind for health check)");
        }
    }

    /** Serves until the process is asked to end, or Java interrupts this thread. It touches nothing of the VM's heap. */
    public void serve(Caller caller, double port) {
 Vm program = VmThread.of(caller).vm();
        HttpServer running;
        CodeRoutes routes;
        String how;
        synchronized (this) {
            if (isServing) {
                throw ScriptError.io("http_serve: this program is serving already");
            }
            routes = new CodeRoutes(program, this);
            how = server == null ? "listening on " : "accepting on pre-bound ";
            running = server != null ? server : new HttpServer("http_serve", host, site, port(port));
            server = running;
            isServing = true;
        }
        try {
            running.open(routes);
            announce("Starting HTTP server on port " + running.port() + "...");
            announce("EigenScript HTTP server " + how + running.address());
            running.awaitEnd();
        } finally {
            synchronized (this) {
                server = null;
                isServing = false;
            }
            running.close();
            routes.close();
        }
    }

    private void announce(String text) {
        host.console().out(text + "\n");
        host.console().flush();
    }

    /** {@code PORT} outranks the script, because hosting platforms set it. */
    private double port(double asked) {
        String text = host.env("PORT");
        if (text == null || text.isEmpty()) {
            return asked;
        }
        if (!text.matches("[0-9]{1,5}")) {
            throw ScriptError.value("PORT must be a port number (got '" + text + "')");
        }
        return Integer.parseInt(text);
    }

    @Override
    public synchronized void close() {
        if (server != null) {
            server.close();
        }
        if (loop != null) {
            loop.close();
        }
    }
}
