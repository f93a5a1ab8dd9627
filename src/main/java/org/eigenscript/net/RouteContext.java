package org.eigenscript.net;

import org.eigenscript.vm.Caller;
import org.eigenscript.vm.Rerun;
import org.jspecify.annotations.Nullable;

/** What a VM knows of the server that runs it. In a program's own VM it is empty. */
public final class RouteContext implements Caller.Lasting {
    @Nullable
    Network network;

    @Nullable
    Request request;

    private RouteContext() {}

    public static RouteContext of(Caller caller) {
        return caller.state(RouteContext.class, RouteContext::new);
    }

    /** The request that is being answered. */
    public @Nullable Request request() {
        return request;
    }
}
