package org.eigenscript.net;

import org.eigenscript.heap.memory.HeapFault;
import org.eigenscript.net.messages.Request;
import org.eigenscript.net.messages.Response;
import org.eigenscript.vm.runtime.Vm;
import org.jspecify.annotations.Nullable;

/** Runs code routes, authenticators and the look-ups of static files, on a bounded number of threads. */
final class CodeRoutes {
    private static final String AUTHENTICATOR = "require_auth";

    final WorkerPool workers;
    final int threads;

    private final SharedStore store;
    private final RouteVms vms;
    private volatile @Nullable HeapFault fault;

    CodeRoutes(Vm program, Network network) {
        store = network.store();
        threads = NumericSwitch.WORKERS.size(program.host);
        workers = new WorkerPool(threads);
        vms = new RouteVms(program, network, workers);
    }

    Response respond(Jobs.Job job, RouteTable.Route route, Request request) {
        if (route.isAuthenticated()) {
            if (!(store.get(AUTHENTICATOR) instanceof String source)) {
                return Response.NO_AUTHENTICATOR;
            }
            String objection = evaluate(job, "<" + AUTHENTICATOR + ">", source, request);
            if (objection == null || !objection.isEmpty()) {
                return objection == null
                        ? Response.UNAUTHORIZED
                        : request.chosen().applyTo(Response.denied(objection));
            }
        }
        String text = route.isCode() ? evaluate(job, route.label(), route.text(), request) : route.text();
        return text == null ? Response.FAILED : request.chosen().applyTo(Response.of(text));
    }

    /** A script's value as text, or null if it failed. */
    private @Nullable String evaluate(Jobs.Job job, String label, String source, Request request) {
        RouteVms.Lease lease = vms.take(label, source, request);
        boolean isSound = false;
        try {
            String text = job.watchVm(lease.script()) ? lease.script().run() : null;
            isSound = true;
            return text;
        } finally {
            vms.giveBack(lease, job.watch(null) && isSound);
        }
    }

    /** The loop calls this several times a second. */
    void check(long now) {
        workers.check(now);
        if (vms.isTrimDue(now)) {
            workers.execute(this::trim);
        }
    }

    private void trim() {
        try {
            vms.trim();
        } catch (HeapFault e) {
            fault = e;
        }
    }

    /** Its jobs must have been stopped. */
    void close() {
        workers.close();
        vms.close();
        if (fault != null) {
            throw fault;
        }
    }
}
