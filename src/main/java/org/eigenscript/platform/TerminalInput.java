package org.eigenscript.platform;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;

/**
 * Waits for standard input without taking any. The REPL's editor reads the terminal by itself, so a read that a stopped
 * entry left behind would take its keys.
 */
final class TerminalInput implements Runnable {
    private static final short POLLIN = 1;
    private static final int FOR_EVER = -1;

    /** A class of its own, since linking takes time that only a wait should pay. */
    private static final class Libc {
        @SuppressWarnings("restricted")
        static final MethodHandle POLL = Linker.nativeLinker()
                .downcallHandle(
                        Linker.nativeLinker().defaultLookup().findOrThrow("poll"),
                        FunctionDescriptor.of(
                                ValueLayout.JAVA_INT,
                                ValueLayout.ADDRESS,
                                ValueLayout.JAVA_LONG,
                                ValueLayout.JAVA_INT));
    }

    @Override
    public void run() {
        try (Arena arena = Arena.ofConfined()) {
            // A pollfd: an int for the descriptor, which is 0, then a short for the events wanted and one for those
            // seen.
            MemorySegment request = arena.allocate(ValueLayout.JAVA_INT, 2);
            request.set(ValueLayout.JAVA_SHORT, Integer.BYTES, POLLIN);
            int ready;
            do {
                // It fails only when a signal cuts it short.
                ready = (int) Libc.POLL.invokeExact(request, 1L, FOR_EVER);
            } while (ready < 0);
        } catch (Throwable impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
