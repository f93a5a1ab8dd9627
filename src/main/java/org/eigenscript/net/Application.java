package org.eigenscript.net;

import java.util.concurrent.Executor;
import org.eigenscript.net.messages.Request;
import org.eigenscript.net.messages.Response;
import org.jspecify.annotations.Nullable;

/** What answers the requests that no route takes, on threads of its own. */
public interface Application extends Executor {
    /** Lets the server stop an answer that takes too long. */
    interface Watch {
        /** Says what stops the script from now on; null for nothing. Returns false if the request has been stopped. */
        boolean watch(@Nullable Runnable stop);
    }

    /** How many requests it can have begun at once. */
    int capacity();

    /** Only work that was given to {@link #execute} calls this. */
    Response respond(Request request, Watch watch);
}
