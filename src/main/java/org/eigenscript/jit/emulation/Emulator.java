package org.eigenscript.jit.emulation;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.backend.EmulatedCpu;
import org.eigenscript.jit.backend.Processor;
import org.jspecify.annotations.Nullable;

/** An emulated processor, with a core for each thread's context. Its code lies in ordinary memory. */
public final class Emulator implements Processor {
    /** The host's own back end, and the processor that runs its code. */
    public record Host(Backend backend, Processor processor) {}

    /** Unicorn watches each page that it has run code from, so code shares its pages with no data. */
    private static final int PAGE_BYTES = 4096;

    private final Unicorn unicorn = new Unicorn();
    private final EmulatedCpu cpu;
    private final @Nullable Host counting;
    private final Map<Long, Core> cores = new ConcurrentHashMap<>();
    private final Map<Long, Long> allocations = new ConcurrentHashMap<>();

    /** Without a host, instructions go uncounted. */
    public Emulator(EmulatedCpu cpu, @Nullable Host counting) {
        this.cpu = cpu;
        this.counting = counting;
    }

    public static boolean isInstalled() {
        return Unicorn.isInstalled();
    }

    static long allocate(long bytes) {
        long address = Memory.allocate(bytes);
        if (address == 0) {
            throw new OutOfMemoryError("no memory for the emulator");
        }
        return address;
    }

    @Override
    public long seal(byte[] code) {
        long allocation = Memory.allocate(code.length + 2L * PAGE_BYTES);
        if (allocation == 0) {
            return 0;
        }
        long address = (allocation + PAGE_BYTES - 1) & -PAGE_BYTES;
        allocations.put(address, allocation);
        Memory.write(code, 0, address, code.length);
        for (Core core : cores.values()) {
            core.noteNewCode(address, address + code.length);
        }
        return address;
    }

    @Override
    public int pageBytes() {
        return PAGE_BYTES;
    }

    @Override
    public void free(long address, int bytes) {
        Memory.free(Objects.requireNonNull(allocations.remove(address)));
    }

    @Override
    public int call(long address, long context) {
        Core core = cores.get(context);
        if (core == null) {
            core = new Core(
                    unicorn, cpu, counting == null ? null : new Counter(counting.backend(), counting.processor()));
            cores.put(context, core);
        }
        return core.call(address, context);
    }

    @Override
    public long instructions() {
        long sum = 0;
        for (Core core : cores.values()) {
            sum += core.instructions();
        }
        return counting == null ? -1 : sum;
    }

    @Override
    public void close() {
        for (Core core : cores.values()) {
            core.close();
        }
        cores.clear();
    }
}
