package org.eigenscript.net;

import io.netty.channel.EventLoop;
import org.eigenscript.net.messages.HeaderText;
import org.eigenscript.net.messages.Request;
import org.eigenscript.net.messages.Response;
import org.eigenscript.net.messages.StaticFiles;
import org.eigenscript.net.messages.Url;
import org.eigenscript.platform.Host;
import org.eigenscript.vm.runtime.Vm;
import org.jspecify.annotations.Nullable;

/** Finds who answers each request: a route, the static files, or else the application. It lives on the server's loop. */
final class Dispatcher {
    private static final String ASKED_HEADERS = "Access-Control-Request-Headers";

    private final Host host;
    private final RouteTable site;
    private final CodeRoutes routes;
    private final @Nullable Application application;
    private final Jobs jobs;

    Dispatcher(String builtin, Vm program, Network network, EventLoop loop, @Nullable Application application) {
        this.application = application;
        host = program.host;
        site = network.site();
        routes = new CodeRoutes(program, network);
        jobs = new Jobs(builtin, host, loop, routes.threads + (application == null ? 0L : application.capacity()));
    }

    /** Answers on the connection, now or later. */
    void dispatch(Connection connection, Request request) {
        String method = request.method();
        String path = Url.normalPath(Url.withoutQuery(request.target()));
        boolean reads = method.equals("GET") || method.equals("HEAD");
        RouteTable.Route route = site.find(reads ? "GET" : method, path);
        StaticFiles files = site.files();
        Application rest = application;
        if (method.equals("OPTIONS") && (rest == null || path.equals("*") || isPreflight(request))) {
            connection.answer(options(request, path));
        } else if (route != null && !route.isCode() && !route.isAuthenticated()) {
            connection.answer(Response.of(route.text()));
        } else if (route != null) {
            jobs.submit(routes.workers, route.label(), connection, job -> routes.respond(job, route, request));
        } else if (files != null && files.covers(path) && reads) {
            jobs.submit(routes.workers, "<static file>", connection, _ -> files.open(host, path));
        } else if (rest != null) {
            jobs.submit(rest, request, connection, job -> rest.respond(request, job));
        } else {
            connection.answer(files != null && files.covers(path) ? Response.ONLY_READS : Response.NOT_FOUND);
        }
    }

    /** A browser sends no credentials with one, so it must not meet the application's checks. */
    private boolean isPreflight(Request request) {
        return site.allowsAnOrigin()
                && !request.headerValues("Access-Control-Request-Method").isEmpty();
    }

    private Response options(Request request, String path) {
        Response response = Response.bare(204, "").with("Allow", site.allowed(path));
        String asked = HeaderText.value(String.join(", ", request.headerValues(ASKED_HEADERS)));
        return site.allowsAnOrigin() && !asked.isEmpty()
                ? response.with("Access-Control-Allow-Headers", asked).with("Vary", ASKED_HEADERS)
                : response;
    }

    void check(long now) {
        jobs.check(now);
        routes.check(now);
    }

    /** Whether every request has its answer. */
    boolean isIdle() {
        return jobs.isIdle();
    }

    /** Stops what still runs. The loop must have ended. */
    void close() {
        jobs.stopAll();
        routes.close();
        jobs.raiseFault();
    }
}
