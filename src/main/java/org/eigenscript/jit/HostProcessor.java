package org.eigenscript.jit;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.NoSuchElementException;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.backend.CacheFlush;
import org.eigenscript.jit.backend.Processor;
import org.jspecify.annotations.Nullable;

/** Executable memory from the C library, and the jump into it. Loading this class takes tens of milliseconds. */
@SuppressWarnings("restricted")
final class HostProcessor implements Processor {
    private static final String SYSTEM = System.getProperty("os.name", "");
    private static final int PROT_READ = 1;
    private static final int PROT_WRITE = 2;
    private static final int PROT_EXEC = 4;
    private static final int MAP_PRIVATE = 2;
    private static final int MAP_ANONYMOUS = SYSTEM.equals("Linux") ? 0x20 : 0x1000;

    /** macOS lets a hardened process, as a signed JDK is, execute only the mappings that say what they are for. */
    private static final int MAP_JIT = SYSTEM.startsWith("Mac") ? 0x800 : 0;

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

    private final int pageBytes =
            (int) call(Linker.nativeLinker().defaultLookup().findOrThrow("getpagesize"), 0, 0, 0, 0, 0);

    private final @Nullable CacheFlush flush;
    private final MemorySegment flushFunction;

    HostProcessor(Backend backend) {
        flush = backend.cacheFlush(SYSTEM);
        flushFunction = flush == null ? MemorySegment.NULL : find(flush);
    }

    private static MemorySegment find(CacheFlush flush) {
        try {
            SymbolLookup library = flush.library() == null
                    ? Linker.nativeLinker().defaultLookup()
                    : SymbolLookup.libraryLookup(flush.library(), Arena.global());
            return library.findOrThrow(flush.function());
        } catch (IllegalArgumentException | NoSuchElementException absent) {
            throw new Linkage.Refused();
        }
    }

    private static long call(MemorySegment function, long a, long b, long c, long d, long e) {
        try {
            return (long) CALL.invokeExact(function, a, b, c, d, e, 0L);
        } catch (Throwable impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    @Override
    public long seal(byte[] code) {
        long address = call(MMAP, 0, code.length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_JIT, -1);
        if (address == MAP_FAILED) {
            return 0;
        }
        Memory.write(code, 0, address, code.length);
        if ((int) call(MPROTECT, address, code.length, PROT_READ | PROT_EXEC, 0, 0) != 0) {
            free(address, code.length);
            return 0;
        }
        if (flush != null) {
            call(flushFunction, address, flush.takesLength() ? code.length : address + code.length, 0, 0, 0);
        }
        return address;
    }

    @Override
    public int pageBytes() {
        return pageBytes;
    }

    @Override
    public void free(long address, int bytes) {
        call(MUNMAP, address, bytes, 0, 0, 0);
    }

    @Override
    public int call(long address, long context) {
        return (int) call(MemorySegment.ofAddress(address), context, 0, 0, 0, 0);
    }

    @Override
    public long instructions() {
        return -1;
    }

    @Override
    public void close() {}
}
