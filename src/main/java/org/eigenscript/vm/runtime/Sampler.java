package org.eigenscript.vm.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.frames.FrameStack;
import org.jspecify.annotations.Nullable;

/**
 * Asks every thread where it is, once a millisecond. A thread answers for itself, after its current instruction or line of
 * machine code, so no stack is read while it changes. A sample weighs all the time since the thread's last one.
 */
public final class Sampler implements AutoCloseable {
    /** A sample leaves out the outermost frames beyond this many, since walking them would take the whole interval. */
    public static final int MAX_FRAMES = 256;

    private static final long INTERVAL_NANOS = 1_000_000;

    public record Position(Chunk chunk, int pc) {}

    /** Receives the samples, on the threads that take them. */
    public interface Sink {
        /** The stack holds the frames of script code, innermost first. */
        void add(List<Position> stack, boolean isNative, long nanos);
    }

    /** Follows one run of the interpreter, which keeps its pc to itself. */
    public static final class Probe {
        private final Sampler sampler;
        private final VmThread thread;
        private @Nullable Chunk lastChunk;
        private long lastFrame;
        private int lastPc;

        private Probe(Sampler sampler, VmThread thread) {
            this.sampler = sampler;
            this.thread = thread;
        }

        /** Called before each instruction. The time belongs to the one before, if Java ran that in this frame. */
        public void step(Chunk chunk, int pc, boolean followsMachineCode) {
            long frame = thread.stack().top;
            if (Memory.getLong(dueFlag(thread)) != 0) {
                sampler.record(
                        thread,
                        new Position(
                                chunk, !followsMachineCode && frame == lastFrame && chunk == lastChunk ? lastPc : pc));
            }
            lastChunk = chunk;
            lastFrame = frame;
            lastPc = pc;
        }
    }

    private final Vm vm;
    private final Sink sink;
    private final Thread clock = new Thread(this::tick, "eigenscript-profiler");

    /** When each thread took its last sample, or else was first asked for one. */
    private final Map<VmThread, Long> sampled = new ConcurrentHashMap<>();

    private volatile boolean closed;

    private Sampler(Vm vm, Sink sink) {
        this.vm = vm;
        this.sink = sink;
    }

    /** Nothing may have been compiled yet. Close the sampler before the VM. */
    public static Sampler start(Vm vm, Sink sink) {
        Sampler sampler = new Sampler(vm, sink);
        vm.sampler = sampler;
        sampler.clock.setDaemon(true);
        sampler.clock.start();
        return sampler;
    }

    public static @Nullable Probe probeFor(VmThread thread) {
        Sampler sampler = thread.vm().sampler;
        return sampler == null ? null : new Probe(sampler, thread);
    }

    private static long dueFlag(VmThread thread) {
        return thread.heap().context() + Context.SAMPLE_DUE;
    }

    private void tick() {
        while (!closed) {
            sampled.keySet().retainAll(vm.threads());
            for (VmThread thread : vm.threads()) {
                sampled.putIfAbsent(thread, System.nanoTime());
                Memory.putLong(dueFlag(thread), 1);
            }
            LockSupport.parkNanos(INTERVAL_NANOS);
        }
    }

    /** Takes the sample that is due, in a thread whose top frame is native and stands at a site. */
    public void sample(VmThread thread) {
        record(thread, null);
    }

    /** @param interpreted the position of the top frame, unless that is native */
    private void record(VmThread thread, @Nullable Position interpreted) {
        List<Position> stack = new ArrayList<>();
        FrameStack frames = thread.stack();
        for (long frame = frames.top;
                frame != frames.base() && stack.size() < MAX_FRAMES;
                frame = CallFrame.caller(frame)) {
            if (frame == frames.top && interpreted != null) {
                stack.add(interpreted);
            } else if (CallFrame.isNative(frame)) {
                vm.requireTier().listPositions(frame, (chunk, pc) -> stack.add(new Position(chunk, pc)));
            } else {
                stack.add(new Position(thread.chunkOf(frame), CallFrame.pc(frame)));
            }
        }
        stack.removeIf(position -> position.chunk().source == null);
        if (!stack.isEmpty()) {
            long now = System.nanoTime();
            Long last = sampled.put(thread, now);
            sink.add(stack, interpreted == null, last == null ? 0 : now - last);
            Memory.putLong(dueFlag(thread), 0);
        }
    }

    /** Waits for the clock, which writes to memory that the VM is about to free. */
    @Override
    public void close() {
        closed = true;
        boolean interrupted = false;
        while (clock.isAlive()) {
            try {
                clock.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
