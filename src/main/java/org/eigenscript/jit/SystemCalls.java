package org.eigenscript.jit;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import org.eigenscript.heap.Memory;

/** The calls into C: memory that can be made executable, and the jump into it. Loading this class takes tens of milliseconds. */
@SuppressWarnings("restricted")
final class SystemCalls {
    private static final int PROT_READ = 1;
    private static final int PROT_WRITE = 2;
    private static final int PROT_EXEC = 4;
    private static final int MAP_PRIVATE = 2;
    private static final int MAP_ANONYMOUS = System.getProperty("os.name", "").equals("Linux") ? 0x20 : 0x1000;
    private static final long MAP_FAILED = -1;

    /**
     * One shape serves every call, since each shape is linked separately and slowly. On the 64-bit ABIs that we run on, a
     * function ignores surplus integer arguments and the upper half of a narrower one.
     */
    private static final MethodHandle CALL = Linker.nativeLinker()
            .downcallHandle(FunctionDescriptor.of(
                    ValueLayout.JAVA_LONG,
                    ValueLayout.JAVA_LONG,
                    ValueLayout.JAVA_LONG,
                    ValueLayout.JAVA_LONG,
                    ValueLayout.JAVA_LONG,
                    ValueLayout.JAVA_LONG,
                    ValueLayout.JAVA_LONG));

    private static final MemorySegment MMAP =
            Linker.nativeLinker().defaultLookup().findOrThrow("mmap");
    private static final MemorySegment MPROTECT =
            Linker.nativeLinker().defaultLookup().findOrThrow("mprotect");
    private static final MemorySegment MUNMAP =
            Linker.nativeLinker().defaultLookup().findOrThrow("munmap");

    private SystemCalls() {}

    private static long call(MemorySegment function, long a, long b, long c, long d, long e) {
        try {
            return (long) CALL.invokeExact(function, a, b, c, d, e, 0L);
        } catch (Throwable impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** Copies code to new pages and makes them executable and no longer writable. Returns 0 if the system refuses. */
    static long seal(byte[] code) {
        long address = call(MMAP, 0, code.length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1);
        if (address == MAP_FAILED) {
            return 0;
        }
        Memory.write(code, 0, address, code.length);
        if ((int) call(MPROTECT, address, code.length, PROT_READ | PROT_EXEC, 0, 0) != 0) {
            free(address, code.length);
            return 0;
        }
        return address;
    }

    static void free(long address, int bytes) {
        call(MUNMAP, address, bytes, 0, 0, 0);
    }

    /** Calls an entry stub, and returns its exit code. */
    static int enter(MemorySegment stub, long context) {
        return (int) call(stub, context, 0, 0, 0, 0);
    }
}
