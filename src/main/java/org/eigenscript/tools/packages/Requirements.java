package org.eigenscript.tools.packages;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.eigenscript.tools.project.ToolFailure;
import org.jspecify.annotations.Nullable;

/**
 * Goes through the packages that a project needs: its own, and then those that they need. There is one version of each. The
 * project's choice holds for all; packages that disagree are an error.
 */
final class Requirements {
    /** @param by null for the project */
    private record Request(Dependency dependency, @Nullable Dependency by) {
        String describe() {
            return (by == null ? "the project" : by.name()) + " needs " + dependency.name() + " from "
                    + dependency.describe();
        }
    }

    private final Map<String, Request> byPlace = new HashMap<>();
    private final Deque<Dependency> waiting = new ArrayDeque<>();

    Requirements(Manifest project) throws ToolFailure {
        for (Dependency dependency : project.dependencies) {
            add(new Request(dependency, null));
        }
    }

    @Nullable
    Dependency next() {
        return waiting.poll();
    }

    /** Adds what a package's own manifest asks for. */
    void follow(Dependency from, Checkout checkout) throws IOException {
        String label = "the " + Manifest.FILE + " of " + from.name();
        for (Dependency dependency : Manifest.in(checkout.folder, from.leaf(), label).dependencies) {
            add(new Request(dependency, from));
        }
    }

    private void add(Request request) throws ToolFailure {
        Dependency wanted = request.dependency;
        Request earlier = byPlace.putIfAbsent(wanted.place(), request);
        String choose = "; choose for the project with --pkg add " + wanted.name() + " URL [TAG]";
        if (earlier == null) {
            // Or a stranger could have one of the user's own repositories copied into what the user ships.
            if (request.by != null && request.by.isRemote() && !wanted.isRemote()) {
                throw new ToolFailure(request.describe() + ", which is a path on this machine" + choose);
            }
            waiting.add(wanted);
        } else if (!earlier.dependency.name().equals(wanted.name())) {
            throw new ToolFailure(earlier.describe() + ", and " + request.describe()
                    + "; two packages cannot share the name '" + wanted.leaf() + "'");
        } else if (earlier.by != null && !earlier.dependency.equals(wanted)) {
            throw new ToolFailure(earlier.describe() + ", but " + request.describe() + choose);
        }
    }
}
