package org.eigenscript.jit;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Space;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.backend.Processor;
import org.eigenscript.jit.handlers.Blob;
import org.eigenscript.jit.handlers.Handlers;
import org.eigenscript.jit.lir.NativeContext;
import org.eigenscript.jit.lir.Stub;

/** A VM's back end, with the stubs, the shortcuts and the handlers in executable memory. */
final class Linkage implements AutoCloseable {
    /** The system will not give executable memory, so the program stays in Java. */
    static final class Refused extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Sealed(int[] table, long base, int bytes) {}

    /** What the host's own processor runs is sealed once, for every VM of the process. */
    private static final Map<Blob.Part, Sealed> ON_HOST = new EnumMap<>(Blob.Part.class);

    private static final Map<String, Blob> EMULATED = new ConcurrentHashMap<>();

    final Backend backend;
    final Processor processor;
    private final Space space;
    private final List<Sealed> own = new ArrayList<>();
    private final Sealed routines;
    private final long enter;
    private final long reenter;
    private volatile Handlers handlers;
    private boolean isThreaded;

    Linkage(Backend backend, Processor processor, Space space) {
        this.processor = processor;
        this.backend = backend;
        this.space = space;
        routines = load(space.options().checked() ? Blob.Part.CHECKED_ROUTINES : Blob.Part.ROUTINES);
        enter = address(Stub.ENTER);
        reenter = address(Stub.REENTER);
        isThreaded = space.isThreaded();
        handlers = loadHandlers();
        space.machinePasses = new MachinePasses(this);
    }

    private Handlers loadHandlers() {
        Sealed sealed = load(isThreaded ? Blob.Part.THREADED_HANDLERS : Blob.Part.HANDLERS);
        return new Handlers(sealed.table, sealed.base);
    }

    private Sealed load(Blob.Part part) {
        if (processor instanceof HostProcessor host) {
            return onHost(backend, host, part);
        }
        own.add(seal(processor, EMULATED.computeIfAbsent(backend.name() + part, _ -> Blob.of(backend, part))));
        return own.getLast();
    }

    /** Does ahead of time all that the first linkage on the host would wait for. */
    static void prepare(Backend backend) {
        HostProcessor host = new HostProcessor(backend);
        onHost(backend, host, Blob.Part.ROUTINES);
        onHost(backend, host, Blob.Part.HANDLERS);
    }

    private static synchronized Sealed onHost(Backend backend, HostProcessor host, Blob.Part part) {
        Sealed sealed = ON_HOST.get(part);
        if (sealed == null) {
            sealed = seal(host, Blob.of(backend, part));
            ON_HOST.put(part, sealed);
        }
        return sealed;
    }

    private static Sealed seal(Processor processor, Blob blob) {
        return new Sealed(blob.table(), seal(processor, blob.code()), blob.code().length);
    }

    private static long seal(Processor processor, byte[] code) {
        long address = processor.seal(code);
        if (address == 0) {
            throw new Refused();
        }
        return address;
    }

    Handlers handlers() {
        return handlers;
    }

    /** Changes for good to the handlers that can run beside other threads. Returns false if they were in use already. */
    boolean useThreadedHandlers() {
        if (isThreaded) {
            return false;
        }
        isThreaded = true;
        handlers = loadHandlers();
        return true;
    }

    @SuppressWarnings("EnumOrdinal")
    long address(Stub stub) {
        return routines.base + routines.table[stub.ordinal()];
    }

    long seal(byte[] code) {
        long address = seal(processor, code);
        space.pool.charge(Math.max(processor.pageBytes(), code.length));
        return address;
    }

    void free(long address, int length) {
        processor.free(address, length);
        space.pool.charge(-Math.max(processor.pageBytes(), length));
    }

    /** Tells a thread where the routines are, the first time that it runs machine code. */
    void introduce(long context, long shortStrings) {
        Memory.putLong(context + NativeContext.SHORT_STRINGS, Lists.items(shortStrings));
        for (int i = 0; i < routines.table.length; i++) {
            Memory.putLong(context + NativeContext.ROUTINES + (long) i * Long.BYTES, routines.base + routines.table[i]);
        }
    }

    static boolean isIntroduced(long context) {
        return Memory.getLong(context + NativeContext.ROUTINES) != 0;
    }

    /** Runs machine code until it exits, and returns the exit's code. */
    int run(long context, boolean restoresRegisters) {
        return processor.call(restoresRegisters ? reenter : enter, context);
    }

    @Override
    public void close() {
        space.machinePasses = null;
        for (Sealed sealed : own) {
            processor.free(sealed.base, sealed.bytes);
        }
        processor.close();
    }
}
