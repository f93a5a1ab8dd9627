package org.eigenscript.jit;

import org.eigenscript.heap.memory.Memory;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.backend.CacheFlush;
import org.eigenscript.jit.backend.Processor;
import org.eigenscript.platform.CFunctions;
import org.jspecify.annotations.Nullable;

/** Executable memory from the C library, and the jump into it. */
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

    private static final long MMAP = find(null, "mmap");
    private static final long MPROTECT = find(null, "mprotect");
    private static final long MUNMAP = find(null, "munmap");

    private final int pageBytes = (int) CFunctions.call(find(null, "getpagesize"), 0, 0, 0, 0, 0);
    private final @Nullable CacheFlush flush;
    private final long flushFunction;

    HostProcessor(Backend backend) {
        flush = backend.cacheFlush(SYSTEM);
        flushFunction = flush == null ? 0 : find(flush.library(), flush.function());
    }

    private static long find(@Nullable String library, String function) {
        long address = CFunctions.find(library, function);
        if (address == 0) {
            throw new Linkage.Refused();
        }
        return address;
    }

    @Override
    public long seal(byte[] code) {
        long address = CFunctions.call(
                MMAP, 0, code.length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_JIT, -1);
        if (address == MAP_FAILED) {
            return 0;
        }
        Memory.write(code, 0, address, code.length);
        if ((int) CFunctions.call(MPROTECT, address, code.length, PROT_READ | PROT_EXEC, 0, 0) != 0) {
            free(address, code.length);
            return 0;
        }
        if (flush != null) {
            CFunctions.call(flushFunction, address, flush.takesLength() ? code.length : address + code.length, 0, 0, 0);
        }
        return address;
    }

    @Override
    public int pageBytes() {
        return pageBytes;
    }

    @Override
    public void free(long address, int bytes) {
        CFunctions.call(MUNMAP, address, bytes, 0, 0, 0);
    }

    @Override
    public int call(long address, long context) {
        return (int) CFunctions.call(address, context, 0, 0, 0, 0);
    }

    @Override
    public long instructions() {
        return -1;
    }

    @Override
    public void close() {}
}
