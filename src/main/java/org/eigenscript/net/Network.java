package org.eigenscript.net;

import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.platform.Host;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/**
 * What a program shares with its code routes: the routes, the store and the threads that do its I/O. Netty is loaded
 * only when one of those threads is needed.
 */
public final class Network implements AutoCloseable {
    public static final int DEFAULT_PORT = 5000;

    private final Host host;
    private final RouteTable site = new RouteTable();
    private @Nullable SharedStore store;
    private @Nullable IoThread loop;
    private @Nullable HttpClient client;
    private @Nullable HttpServer server;
    private boolean isServing;

    /** The token of the module {@code auth}. It is not in the store, where any route could list it. */
    private volatile String sessionToken = "";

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

    public String sessionToken() {
        return sessionToken;
    }

    public void setSessionToken(String token) {
        sessionToken = token;
    }

    public RouteTable site() {
        return site;
    }

    public synchronized SharedStore store() {
        if (store == null) {
            store = new SharedStore(NumericSwitch.SHARED_MAX_BYTES.count(host));
        }
        return store;
    }

    /** The loop of the client and of TCP sockets. A server has its own. */
    synchronized IoThread loop() {
        if (loop == null) {
            loop = new IoThread("eigenscript-net");
        }
        return loop;
    }

    public synchronized HttpClient client() {
        if (client == null) {
            client = new HttpClient(host, loop());
        }
        return client;
    }

    /** Listens until {@link #serve}, and answers 200 for one target, if any, and 503 for every other. */
    public synchronized void bindEarly(double port, @Nullable String healthTarget) {
        if (server == null) {
            server = new HttpServer("http_early_bind", host, site, "", port(port));
            server.answerHealthChecks(healthTarget);
            announce("Port " + server.port() + " bound (early bind for health check)");
        }
    }

    /**
     * Serves until {@link #finish}, until the process is asked to end, or until Java interrupts this thread. It touches nothing of the VM's heap.
     *
     * @param askedHost the address to listen on; empty for loopback
     */
    public void serve(Caller caller, String builtin, String askedHost, double port, @Nullable Application application) {
        site.headers().requireNoRefusal(builtin);
        HttpServer running;
        boolean wasBound;
        synchronized (this) {
            if (isServing) {
                throw ScriptError.io(builtin + ": this program is serving already");
            }
            wasBound = server != null;
            running = server != null ? server : new HttpServer(builtin, host, site, askedHost, port(port));
            server = running;
            isServing = true;
        }
        Dispatcher dispatcher = null;
        try {
            dispatcher = new Dispatcher(builtin, VmThread.of(caller).vm(), this, running.loop.thread, application);
            running.open(dispatcher);
            if (application == null) {
                announce("Starting HTTP server on port " + running.port() + "...");
                announce("EigenScript HTTP server " + (wasBound ? "accepting on pre-bound " : "listening on ")
                        + running.address());
            } else {
                announce("Listening on http://" + running.address());
            }
            running.awaitEnd();
        } finally {
            synchronized (this) {
                server = null;
                isServing = false;
            }
            running.close();
            if (dispatcher != null) {
                dispatcher.close();
            }
        }
    }

    /** Makes {@link #serve} return once the requests that are under way have their answers. */
    public synchronized void finish() {
        if (server != null && isServing) {
            server.finish();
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
