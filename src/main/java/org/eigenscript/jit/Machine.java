package org.eigenscript.jit;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.eigenscript.heap.memory.Kernels;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.handlers.Image;
import org.eigenscript.jit.lir.Stub;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.frames.FrameStack;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/** A VM's way to run machine code, which is set up when the program first looks as if it will need it. */
final class Machine implements AutoCloseable, Supplier<@Nullable Kernels> {
    private final Vm vm;

    /** The chunks that have images. */
    private final Set<Profile> imaged = new HashSet<>();

    private volatile @Nullable Linkage linkage;

    /** Found when it is first needed, unless a test has supplied one. */
    @Nullable
    Backend backend;

    /** Why there is no linkage, once that is settled. */
    volatile @Nullable String refusal;

    Machine(Vm vm) {
        this.vm = vm;
    }

    @Override
    public @Nullable Kernels get() {
        return Targets.kernels();
    }

    /** Starts the slow part of linking on a thread of its own. A failure there shows again when the VM links. */
    static void prepare() {
        Thread thread = new Thread(new Preparation(), "eigenscript-linker");
        thread.setDaemon(true);
        try {
            thread.start();
        } catch (OutOfMemoryError refused) {
            // The VM links by itself.
        }
    }

    private static final class Preparation implements Runnable {
        @Override
        public void run() {
            Backend host = Targets.find(null);
            try {
                if (host != null) {
                    Linkage.prepare(host);
                }
            } catch (Linkage.Refused | OutOfMemoryError e) {
                // The VM finds the same.
            }
        }
    }

    boolean isLinked() {
        return linkage != null;
    }

    /** There is one whenever there is machine code. */
    Linkage linkage() {
        return Objects.requireNonNull(linkage);
    }

    /** Null if this machine runs no code of ours. */
    @Nullable
    Linkage link() {
        Linkage linked = linkage;
        return linked != null || refusal != null ? linked : linkNow();
    }

    private synchronized @Nullable Linkage linkNow() {
        if (linkage == null && refusal == null) {
            if (backend == null) {
                backend = Targets.find(vm.options.jitTarget());
            }
            try {
                if (backend == null) {
                    refusal = "there is no back end for this machine";
                } else {
                    linkage = new Linkage(backend, Targets.processorFor(backend, vm.options), vm.space());
                }
            } catch (Linkage.Refused e) {
                refusal = JitLog.fault(e);
            }
        }
        return linkage;
    }

    /** The handler of an instruction; 0 if Java must run it. One that its feedback has outgrown is replaced when it misses. */
    long handler(Profile profile, int pc) {
        Image image = profile.image;
        if (image == null && (image = addImage(profile)) == null) {
            return 0;
        }
        long handler = image.handler(pc);
        return handler != 0 ? handler : refresh(image, pc);
    }

    /** The same, brought up to date with its feedback. */
    long refresh(Image image, int pc) {
        if (image.isStale(pc)) {
            // Under the emulator it is machine instructions that are counted, and counting would add to those.
            boolean counts = vm.sampler != null
                    || (vm.options.stats() && linkage().processor.instructions() < 0);
            image.update(vm, linkage().handlers(), counts, pc);
        }
        return image.handler(pc);
    }

    private synchronized @Nullable Image addImage(Profile profile) {
        if (profile.image == null) {
            profile.image = Image.create(profile.chunk, linkage().address(Stub.MISS));
            imaged.add(profile);
        }
        return profile.image;
    }

    synchronized void freeImage(Profile profile) {
        Image image = profile.image;
        if (imaged.remove(profile) && image != null) {
            profile.image = null;
            image.free();
        }
    }

    /** Has every handler chosen again. All other threads are stopped. */
    synchronized void resetImages() {
        for (Profile profile : imaged) {
            if (profile.image != null) {
                profile.image.reset();
            }
        }
    }

    /** Called before a second thread starts, once all code has been discarded. No frame may return into an old handler. */
    synchronized void expectThreads() {
        Linkage linked = linkage;
        if (linked == null || !linked.useThreadedHandlers()) {
            return;
        }

        for (VmThread thread : vm.threads()) {
            for (FrameStack stack : thread.stacks()) {
                for (long frame = stack.top; frame != stack.base(); frame = CallFrame.caller(frame)) {
                    CallFrame.setReturnAddress(frame, linked.address(Stub.RETURNED));
                }
            }
        }
    }

    /** How many machine instructions have run, or -1. */
    long instructions() {
        Linkage linked = linkage;
        return linked == null ? -1 : linked.processor.instructions();
    }

    @Override
    public synchronized void close() {
        for (Profile profile : List.copyOf(imaged)) {
            freeImage(profile);
        }
        if (linkage != null) {
            linkage.close();
        }
    }
}
