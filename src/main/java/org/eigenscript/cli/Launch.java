package org.eigenscript.cli;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.heap.gc.Census;
import org.eigenscript.heap.memory.HeapFault;
import org.eigenscript.jit.Jit;
import org.eigenscript.jit.JitLog;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.repl.Repl;
import org.eigenscript.syntax.Source;
import org.eigenscript.tools.Timeout;
import org.eigenscript.tools.profile.Profiler;
import org.eigenscript.vm.hosting.MainScript;
import org.eigenscript.vm.hosting.VmFactory;
import org.eigenscript.vm.library.BuiltinLibrary;
import org.eigenscript.vm.modules.CodeCache;
import org.eigenscript.vm.modules.Loader;
import org.eigenscript.vm.runtime.Options;
import org.eigenscript.vm.runtime.Vm;
import org.jspecify.annotations.Nullable;

/** One VM's life: it is set up from the switches, runs a program or the REPL, and is checked at the end. */
final class Launch {
    boolean reportsHeap;
    boolean watchesEverything;
    boolean disassembles;
    boolean staysInteractive;
    boolean logsJit;
    boolean dumpsAsm;

    /** Where a profile's picture goes; null for no profile. */
    @Nullable
    String flameGraph;

    /** The file that {@code --trace} names. */
    @Nullable
    String tape;

    /** In seconds. */
    @Nullable
    String timeout;

    /** Sees the VM before it has compiled anything. */
    @Nullable
    Consumer<Vm> preparation;

    private volatile @Nullable Vm running;

    private final Host host;
    private final @Nullable Consumer<Vm> inspector;

    Launch(Host host, @Nullable Consumer<Vm> inspector) {
        this.host = host;
        this.inspector = inspector;
    }

    int runFile(String path, List<String> arguments) {
        Source source;
        try {
            source = Source.of(path, Bytes.decode(host.readFile(path)));
        } catch (IOException e) {
            return Main.fail(host, Main.FAILURE, "cannot read file '" + path + "'");
        }
        return run(source, arguments);
    }

    /** Without a source, there is only the REPL. */
    int run(@Nullable Source source, List<String> arguments) {
        Options options;
        try {
            options = Options.of(host);
            Jit.requireTarget(options);
        } catch (IllegalArgumentException e) {
            return Main.fail(host, Main.USAGE, String.valueOf(e.getMessage()));
        }
        if (tape != null || host.env("EIGS_TRACE") != null || host.env("EIGS_REPLAY") != null) {
            return Taped.run(host, tape, source, (builtins, script) -> run(options, builtins, null, script, arguments));
        }
        return run(options, new BuiltinTable(), UserCache.of(host), source, arguments);
    }

    private int run(
            Options options,
            BuiltinLibrary builtins,
            @Nullable CodeCache cache,
            @Nullable Source source,
            List<String> arguments) {
        if (source != null) {
            Jit.prepareFor(options, source);
        }
        try (Vm vm = VmFactory.create(host, options, builtins, arguments, options.portable() ? null : Jit::new)) {
            if (reportsHeap) {
                vm.requestHeapReport();
            }
            Loader.of(vm).cache = cache;
            if (watchesEverything) {
                vm.watchEverything();
            }
            if (preparation != null) {
                preparation.accept(vm);
            }
            running = vm;
            int status = watched(vm, source);
            if (cache != null) {
                host.console().flush();
                cache.save();
            }
            if (inspector != null) {
                inspector.accept(vm);
            }
            String statistics = options.stats() ? vm.statistics() : "";
            if (options.heap().checked()) {
                Census leaked = vm.tearDown();
                if (leaked.totalBytes() > 0) {
                    throw new HeapFault("leaked " + leaked);
                }
            }
            if (options.stats()) {
                host.console().err(statistics + "\n");
            }
            return status;
        }
    }

    /** Any thread may ask. */
    void requestObserverDump() {
        Vm vm = running;
        if (vm != null) {
            vm.requestObserverDump();
        }
    }

    private int watched(Vm vm, @Nullable Source source) {
        JitLog log = logsJit || dumpsAsm ? JitLog.attach(vm, logsJit, dumpsAsm) : null;
        int status = flameGraph == null ? limited(vm, source) : Profiler.run(vm, flameGraph, () -> limited(vm, source));
        if (log != null) {
            log.finish();
        }
        return status;
    }

    private int limited(Vm vm, @Nullable Source source) {
        return timeout == null ? work(vm, source) : Timeout.run(vm, timeout, () -> work(vm, source));
    }

    private int work(Vm vm, @Nullable Source source) {
        if (source == null) {
            return Repl.run(vm);
        }
        if (disassembles) {
            return MainScript.disassemble(vm, source);
        }
        return staysInteractive ? Repl.run(vm, source) : MainScript.run(vm, source);
    }
}
