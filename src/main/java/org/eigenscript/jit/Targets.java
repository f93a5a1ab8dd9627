package org.eigenscript.jit;

import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import org.eigenscript.heap.memory.Kernels;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.backend.Processor;
import org.eigenscript.jit.emulation.Emulator;
import org.eigenscript.vm.runtime.Options;
import org.jspecify.annotations.Nullable;

/** Chooses the back end that the switches ask for, and the processor that runs its code. */
public final class Targets {
    private Targets() {}

    /** Looked for once, since that is slow. */
    private static final class OfHost {
        static final @Nullable Backend BACKEND = search(null);
    }

    /** Loaded once, for every VM of the process. */
    private static final class HostKernels {
        static final @Nullable Kernels LOADED = load(OfHost.BACKEND);

        private static @Nullable Kernels load(@Nullable Backend host) {
            try {
                return host == null ? null : host.loadKernels(new HostProcessor(host));
            } catch (Linkage.Refused e) {
                return null;
            }
        }
    }

    /** The host's kernels, or null. */
    public static @Nullable Kernels kernels() {
        return HostKernels.LOADED;
    }

    public static List<Backend> all() {
        List<Backend> all = new ArrayList<>();
        for (Backend backend : ServiceLoader.load(Backend.class, Backend.class.getClassLoader())) {
            all.add(backend);
        }
        return all;
    }

    public static boolean isHost(Backend backend) {
        return backend.runsOn(System.getProperty("os.name", ""), System.getProperty("os.arch", ""));
    }

    /** The back end of a name or, without one, the host's. */
    static @Nullable Backend find(@Nullable String name) {
        return name == null ? OfHost.BACKEND : search(name);
    }

    private static @Nullable Backend search(@Nullable String name) {
        for (Backend backend : ServiceLoader.load(Backend.class, Backend.class.getClassLoader())) {
            if (name == null ? isHost(backend) : backend.name().equals(name)) {
                return backend;
            }
        }
        return null;
    }

    /** Throws {@link IllegalArgumentException}, with a message for the user, if the switches ask for the impossible. */
    static void check(Options options) {
        if (options.jitTarget() == null && !options.jitEmulated()) {
            return;
        }
        Backend backend = find(options.jitTarget());
        if (backend == null) {
            List<String> names = new ArrayList<>();
            for (Backend known : all()) {
                names.add(known.name());
            }
            throw new IllegalArgumentException("EIGS_JIT_TARGET must be one of " + String.join(", ", names)
                    + (options.jitTarget() == null ? "" : " (got '" + options.jitTarget() + "')"));
        }
        if (isEmulated(backend, options) && !Emulator.isInstalled()) {
            throw new IllegalArgumentException("emulating " + backend.name()
                    + " needs the Unicorn 2 library (Debian's package libunicorn2), which is not installed");
        }
    }

    private static boolean isEmulated(Backend backend, Options options) {
        return options.jitEmulated() || !isHost(backend);
    }

    static Processor processorFor(Backend backend, Options options) {
        if (!isEmulated(backend, options)) {
            return new HostProcessor(backend);
        }
        Backend host = options.stats() ? find(null) : null;
        return new Emulator(
                backend.emulatedCpu(), host == null ? null : new Emulator.Host(host, new HostProcessor(host)));
    }
}
