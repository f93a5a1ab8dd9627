package org.eigenscript.net;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eigenscript.net.messages.Request;
import org.eigenscript.vm.library.Caller;
import org.jspecify.annotations.Nullable;

/** What a VM knows of the server that runs it, and of the requests that it is answering. */
public final class RouteContext implements Caller.Lasting {
    /** This and the request are set in the VM of a code route. */
    @Nullable
    Network network;

    @Nullable
    Request request;

    /** What each thread that runs handlers is answering. */
    private final Map<Caller, Request> handled = new ConcurrentHashMap<>();

    private RouteContext() {}

    public static RouteContext of(Caller caller) {
        return caller.state(RouteContext.class, RouteContext::new);
    }

    /** The request that a thread is answering, in a handler or a code route. */
    public @Nullable Request request(Caller thread) {
        Request own = handled.get(thread);
        return own != null ? own : request;
    }

    /** The request of the code route that this VM runs. */
    public @Nullable Request routeRequest() {
        return request;
    }

    /** Notes what a thread's handler answers from now on; null for nothing. */
    public void setHandled(Caller thread, @Nullable Request answered) {
        if (answered == null) {
            handled.remove(thread);
        } else {
            handled.put(thread, answered);
        }
    }
}
