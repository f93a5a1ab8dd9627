package org.eigenscript.net;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eigenscript.jit.Jit;
import org.eigenscript.net.messages.Request;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.Source;
import org.eigenscript.vm.errors.Turn;
import org.eigenscript.vm.hosting.ReusableVm;
import org.eigenscript.vm.hosting.VmFactory;
import org.eigenscript.vm.runtime.Options;
import org.eigenscript.vm.runtime.Vm;
import org.jspecify.annotations.Nullable;

/**
 * The VMs in which routes run. Each runs one route, for one request at a time, so a route has as many as it has had
 * requests at once. The one that was used last is used next, since its code is the hottest.
 */
final class RouteVms {
    /** How long a VM that is not its route's last may stay idle. */
    private static final long SPARE_NANOS = 30_000_000_000L;

    /** A VM, on loan or idle. */
    static final class Lease {
        private final Source source;
        private final ReusableVm script;
        private final RouteContext context;
        private long idleSince;

        private Lease(Source source, ReusableVm script, RouteContext context) {
            this.source = source;
            this.script = script;
            this.context = context;
        }

        ReusableVm script() {
            return script;
        }
    }

    private final Vm program;
    private final Network network;
    private final Options options;
    private final Turn turn;

    /** Where every request's working directory starts. */
    private final Host host;

    /** By label, with the longest idle first. */
    private final Map<String, Deque<Lease>> idle = new HashMap<>();

    private long lastTrim = System.nanoTime();
    private boolean isClosed;

    RouteVms(Vm program, Network network, Turn turn) {
        this.turn = turn;
        this.program = program;
        this.network = network;
        host = program.host.fork(program.host.console());
        options = Options.of(
                host,
                Math.min(
                        NumericSwitch.ROUTE_MAX_HEAP.count(host),
                        program.options.heap().maxBytes()));
    }

    Lease take(String label, String text, Request request) {
        Lease lease = poll(label);
        // The source of the authenticator can change.
        while (lease != null && !lease.source.text().equals(text)) {
            lease.script.close();
            lease = poll(label);
        }
        if (lease == null) {
            Source source = Source.of(label, text);
            Vm vm = VmFactory.create(
                    host.fork(host.console()),
                    options,
                    program.builtins,
                    List.of(),
                    options.portable() ? null : Jit::new);
            vm.mainThread().interruption.takeTurns(turn);
            RouteContext context = RouteContext.of(vm.mainThread());
            context.network = network;
            lease = new Lease(source, new ReusableVm(vm, source, program, this::log), context);
        }
        lease.context.request = request;
        return lease;
    }

    /** Here it is the routes' own switch that sets the heap's cap, unless the program's is lower. */
    private void log(String report) {
        boolean hasOwnCap = options.heap().maxBytes() < program.options.heap().maxBytes();
        String variable = "; " + NumericSwitch.ROUTE_MAX_HEAP.variable();
        host.console().err(hasOwnCap ? report.replace("; EIGS_MAX_HEAP", variable) : report);
    }

    private synchronized @Nullable Lease poll(String label) {
        Deque<Lease> spare = idle.get(label);
        return spare == null ? null : spare.pollLast();
    }

    /** A VM that was stopped, or that met a fault, is not sound. */
    void giveBack(Lease lease, boolean isSound) {
        lease.context.request = null;
        lease.idleSince = System.nanoTime();
        synchronized (this) {
            if (isSound && !isClosed && lease.script.isReusable()) {
                idle.computeIfAbsent(lease.source.name(), _ -> new ArrayDeque<>())
                        .add(lease);
                return;
            }
        }
        lease.script.close();
    }

    /** Only the loop asks. */
    boolean isTrimDue(long now) {
        boolean isDue = now - lastTrim > SPARE_NANOS;
        lastTrim = isDue ? now : lastTrim;
        return isDue;
    }

    /** Closes the VMs that a burst of requests has left behind. */
    void trim() {
        long now = System.nanoTime();
        List<Lease> stale = new ArrayList<>();
        synchronized (this) {
            for (Deque<Lease> spare : idle.values()) {
                while (spare.size() > 1 && now - spare.element().idleSince > SPARE_NANOS) {
                    stale.add(spare.remove());
                }
            }
        }
        stale.forEach(lease -> lease.script.close());
    }

    void close() {
        List<Lease> all = new ArrayList<>();
        synchronized (this) {
            isClosed = true;
            idle.values().forEach(all::addAll);
            idle.clear();
        }
        all.forEach(lease -> lease.script.close());
    }
}
