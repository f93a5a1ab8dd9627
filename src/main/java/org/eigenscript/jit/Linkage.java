package org.eigenscript.jit;

import java.lang.foreign.MemorySegment;
import java.util.EnumMap;
import java.util.Map;
import java.util.ServiceLoader;
import org.eigenscript.heap.Memory;
import org.eigenscript.heap.Space;
import org.eigenscript.jit.lir.Backend;
import org.eigenscript.jit.lir.NativeContext;
import org.eigenscript.jit.lir.Stub;
import org.eigenscript.jit.lir.Stubs;
import org.jspecify.annotations.Nullable;

/** A VM's back end, and its stubs in executable memory. */
final class Linkage implements AutoCloseable {
    /** The system will not give executable memory, so the program stays interpreted. */
    static final class Refused extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** What each piece of code is charged to the heap for, at the least. */
    private static final int PAGE_BYTES = 4096;

    final Backend backend;

    private final Space space;
    private final long[] addresses = new long[Stub.values().length];
    private final long base;
    private final int bytes;
    private final MemorySegment enter;
    private final MemorySegment reenter;

    Linkage(Backend backend, Space space) {
        this.backend = backend;
        this.space = space;
        Map<Stub, Integer> offsets = new EnumMap<>(Stub.class);
        byte[] code = Stubs.assemble(backend, space, offsets);
        bytes = code.length;
        base = seal(code);
        for (Map.Entry<Stub, Integer> offset : offsets.entrySet()) {
            addresses[index(offset.getKey())] = base + offset.getValue();
        }
        enter = MemorySegment.ofAddress(address(Stub.ENTER));
        reenter = MemorySegment.ofAddress(address(Stub.REENTER));
    }

    /** The back end that runs on this host and, if a name is given, has that name. */
    static @Nullable Backend findBackend(@Nullable String name) {
        for (Backend backend : ServiceLoader.load(Backend.class, Backend.class.getClassLoader())) {
            if (backend.runsOn(System.getProperty("os.name", ""), System.getProperty("os.arch", ""))
                    && (name == null || backend.name().equals(name))) {
                return backend;
            }
        }
        return null;
    }

    @SuppressWarnings("EnumOrdinal")
    private static int index(Stub stub) {
        return stub.ordinal();
    }

    long address(Stub stub) {
        return addresses[index(stub)];
    }

    long seal(byte[] code) {
        long address = SystemCalls.seal(code);
        if (address == 0) {
            throw new Refused();
        }
        space.charge(Math.max(PAGE_BYTES, code.length));
        return address;
    }

    void free(long address, int length) {
        SystemCalls.free(address, length);
        space.charge(-Math.max(PAGE_BYTES, length));
    }

    /** Tells a thread where the stubs are, the first time that it runs machine code. */
    void introduce(long context) {
        if (Memory.getLong(context + NativeContext.stub(Stub.INTERPRET)) == 0) {
            for (Stub stub : Stub.values()) {
                Memory.putLong(context + NativeContext.stub(stub), address(stub));
            }
        }
    }

    /** Runs machine code until it exits, and returns the exit's code. */
    int run(long context, boolean restoresRegisters) {
        return SystemCalls.enter(restoresRegisters ? reenter : enter, context);
    }

    @Override
    public void close() {
        free(base, bytes);
    }
}
