package org.eigenscript.jit.emulation;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The functions of libunicorn 2. Each returns the library's error code, which is 0 for success. */
@SuppressWarnings("restricted")
final class Unicorn {
    static final int FETCH_UNMAPPED = 8;

    private static final int READ_WRITE_EXECUTE = 7;
    private static final int HOOK_CODE = 4;

    /** A control is its number, its count of arguments, and a bit that says that it writes. */
    private static final int USE_EXITS = 4 | 1 << 26 | 1 << 30;

    private static final int REMOVE_CACHE = 9 | 2 << 26 | 1 << 30;

    private static final @Nullable SymbolLookup LIBRARY = load();

    /** Functions ignore surplus integer arguments, so one shape serves all but the variadic one. */
    private static final MethodHandle CALL = Linker.nativeLinker().downcallHandle(ofWords(7));

    private static final MethodHandle CALL_VARIADIC =
            Linker.nativeLinker().downcallHandle(ofWords(4), Linker.Option.firstVariadicArg(2));

    private final MemorySegment open = find("uc_open");
    private final MemorySegment close = find("uc_close");
    private final MemorySegment control = find("uc_ctl");
    private final MemorySegment map = find("uc_mem_map_ptr");
    private final MemorySegment addHook = find("uc_hook_add");
    private final MemorySegment write = find("uc_reg_write");
    private final MemorySegment read = find("uc_reg_read");
    private final MemorySegment start = find("uc_emu_start");

    private static @Nullable SymbolLookup load() {
        for (String name : List.of("libunicorn.so.2", "libunicorn.2.dylib", "unicorn.dll")) {
            try {
                return SymbolLookup.libraryLookup(name, Arena.global());
            } catch (IllegalArgumentException absent) {
                // The next name may be this system's.
            }
        }
        return null;
    }

    static boolean isInstalled() {
        return LIBRARY != null;
    }

    private static MemorySegment find(String name) {
        return Objects.requireNonNull(LIBRARY).findOrThrow(name);
    }

    private static FunctionDescriptor ofWords(int count) {
        MemoryLayout[] words = new MemoryLayout[count];
        Arrays.fill(words, JAVA_LONG);
        return FunctionDescriptor.of(JAVA_INT, words);
    }

    private static int call(MemorySegment function, long a, long b, long c, long d, long e, long f, long g) {
        try {
            return (int) CALL.invokeExact(function, a, b, c, d, e, f, g);
        } catch (Throwable impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private int control(long engine, long request, long first, long second) {
        try {
            return (int) CALL_VARIADIC.invokeExact(control, engine, request, first, second);
        } catch (Throwable impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** Leaves the engine's handle in a word. */
    int open(int architecture, int mode, long word) {
        return call(open, architecture, mode, word, 0, 0, 0, 0);
    }

    int close(long engine) {
        return call(close, engine, 0, 0, 0, 0, 0, 0);
    }

    /** Without this, each start names an address to stop at, whose translation is then thrown away. */
    int neverStopAtAnAddress(long engine) {
        return control(engine, USE_EXITS, 1, 0);
    }

    int forgetTranslations(long engine, long from, long to) {
        return control(engine, REMOVE_CACHE, from, to);
    }

    /** Gives the guest this process's memory, at the same addresses. */
    int share(long engine, long from, long to) {
        return call(map, engine, from, to - from, READ_WRITE_EXECUTE, from, 0, 0);
    }

    /** Has a C function called before each instruction. The hook's handle goes to a word. */
    int beforeEachInstruction(long engine, long function, long word) {
        return call(addHook, engine, word, HOOK_CODE, function, 0, 1, 0);
    }

    int writeRegister(long engine, int register, long word) {
        return call(write, engine, register, word, 0, 0, 0, 0);
    }

    int readRegister(long engine, int register, long word) {
        return call(read, engine, register, word, 0, 0, 0, 0);
    }

    int start(long engine, long address) {
        return call(start, engine, address, 0, 0, 0, 0, 0);
    }
}
