package org.eigenscript.jit.emulation;

import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.jit.backend.EmulatedCpu;
import org.jspecify.annotations.Nullable;

/** One Unicorn engine with its machine stack, which serves one thread at a time. */
final class Core {
    /** The guest sees every address that a value can hold, but for the lowest, so that null pointers still fault. */
    private static final long FIRST_SHARED = 1 << 16;

    private static final long END_SHARED = (1L << 48) - FIRST_SHARED;

    /** A call returns here, where there is no memory, and so stops the engine. */
    private static final long RETURN_ADDRESS = FIRST_SHARED / 2;

    private static final int STACK_BYTES = 4096;

    /** Unicorn keeps the translations of freed code until it has a gigabyte, so an engine is replaced after this many pieces. */
    private static final int MAX_PIECES = 500;

    /** Each call leaves a little behind as well. */
    private static final int MAX_CALLS = 50_000;

    private record Range(long from, long to) {}

    private final Unicorn unicorn;
    private final EmulatedCpu cpu;

    /** Carries each register's value to and from the library. The stack lies above it. */
    private final long word;

    private final @Nullable Counter counter;
    private final Queue<Range> rewritten = new ConcurrentLinkedQueue<>();
    private long engine;
    private int pieces;
    private int calls;

    Core(Unicorn unicorn, EmulatedCpu cpu, @Nullable Counter counter) {
        this.unicorn = unicorn;
        this.cpu = cpu;
        this.counter = counter;
        word = Emulator.allocate(STACK_BYTES);
        open();
    }

    private void open() {
        check(unicorn.open(cpu.architecture(), cpu.mode(), word));
        engine = Memory.getLong(word);
        check(unicorn.share(engine, FIRST_SHARED, END_SHARED));
        check(unicorn.neverStopAtAnAddress(engine));
        for (Map.Entry<Integer, Long> register : cpu.setup().entrySet()) {
            write(register.getKey(), register.getValue());
        }
        if (counter != null) {
            check(unicorn.beforeEachInstruction(engine, counter.function, word));
        }
    }

    private static void check(int error) {
        if (error != 0) {
            throw new IllegalStateException("Unicorn reports error " + error);
        }
    }

    private void write(int register, long value) {
        Memory.putLong(word, value);
        check(unicorn.writeRegister(engine, register, word));
    }

    private long read(int register) {
        check(unicorn.readRegister(engine, register, word));
        return Memory.getLong(word);
    }

    /** Notes that new code lies where the engine may have translated older code. Any thread may call this. */
    void noteNewCode(long from, long to) {
        rewritten.add(new Range(from, to));
    }

    int call(long address, long argument) {
        for (Range range = rewritten.poll(); range != null; range = rewritten.poll()) {
            check(unicorn.forgetTranslations(engine, range.from(), range.to()));
            pieces++;
        }
        if (pieces > MAX_PIECES || ++calls > MAX_CALLS) {
            pieces = 0;
            calls = 0;
            check(unicorn.close(engine));
            open();
        }
        long top = word + STACK_BYTES;
        if (cpu.link() == EmulatedCpu.ON_STACK) {
            Memory.putLong(top - Long.BYTES, RETURN_ADDRESS);
            write(cpu.stackPointer(), top - Long.BYTES);
        } else {
            write(cpu.link(), RETURN_ADDRESS);
            write(cpu.stackPointer(), top);
        }
        write(cpu.argument(), argument);
        int stop = unicorn.start(engine, address);
        // A stray jump can stop the engine in the same way as a return, but leaves the stack in use.
        if (stop != Unicorn.FETCH_UNMAPPED || read(cpu.stackPointer()) != top) {
            throw new IllegalStateException("emulated code did not return: Unicorn reports " + stop);
        }
        return (int) read(cpu.result());
    }

    long instructions() {
        return counter == null ? 0 : counter.count();
    }

    void close() {
        check(unicorn.close(engine));
        Memory.free(word);
        if (counter != null) {
            counter.close();
        }
    }
}
