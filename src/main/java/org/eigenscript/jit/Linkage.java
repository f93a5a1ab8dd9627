package org.eigenscript.jit;

import java.util.EnumMap;
import java.util.Map;
import org.eigenscript.heap.Memory;
import org.eigenscript.heap.Space;
import org.eigenscript.jit.lir.Backend;
import org.eigenscript.jit.lir.NativeContext;
import org.eigenscript.jit.lir.Processor;
import org.eigenscript.jit.lir.Stub;
import org.eigenscript.jit.lir.Stubs;

/** A VM's back end, and its stubs in executable memory. */
final class Linkage implements AutoCloseable {
    /** The system will not give executable memory, so the program stays interpreted. */
    static final class Refused extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    final Backend backend;
    final Processor processor;
    final ShortcutTable shortcuts;

    private final Space space;
    private final long[] addresses = new long[Stub.values().length];
    private final long base;
    private final int bytes;
    private final long enter;
    private final long reenter;

    Linkage(Backend backend, Processor processor, Space space) {
        this.processor = processor;
        this.backend = backend;
        this.space = space;
        Map<Stub, Integer> offsets = new EnumMap<>(Stub.class);
        byte[] code = Stubs.assemble(backend, space, offsets);
        bytes = code.length;
        base = seal(code);
        for (Map.Entry<Stub, Integer> offset : offsets.entrySet()) {
            addresses[index(offset.getKey())] = base + offset.getValue();
        }
        enter = address(Stub.ENTER);
        reenter = address(Stub.REENTER);
        shortcuts = new ShortcutTable(this, space);
    }

    @SuppressWarnings("EnumOrdinal")
    private static int index(Stub stub) {
        return stub.ordinal();
    }

    long address(Stub stub) {
        return addresses[index(stub)];
    }

    long seal(byte[] code) {
        long address = processor.seal(code);
        if (address == 0) {
            throw new Refused();
        }
        space.pool.charge(Math.max(processor.pageBytes(), code.length));
        return address;
    }

    void free(long address, int length) {
        processor.free(address, length);
        space.pool.charge(-Math.max(processor.pageBytes(), length));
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
        return processor.call(restoresRegisters ? reenter : enter, context);
    }

    @Override
    public void close() {
        shortcuts.free();
        free(base, bytes);
        processor.close();
    }
}
