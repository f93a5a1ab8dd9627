package org.eigenscript.platform;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds and calls functions in the C convention of a 64-bit host. Initialising this class links the call, which takes a few
 * milliseconds if {@link DirectLinker} can do it, and tens if the JDK's public linker must.
 */
@SuppressWarnings("restricted")
public final class CFunctions {
    /**
     * One shape serves every call, since each shape is linked separately: the function's address, then six integers. A
     * function ignores surplus integer arguments and the upper half of a narrower one.
     */
    static final MethodType SHAPE = MethodType.methodType(
            long.class, long.class, long.class, long.class, long.class, long.class, long.class, long.class);

    private static final @Nullable MethodHandle DIRECT = linkDirectly();
    private static final MethodHandle CALL = DIRECT != null ? DIRECT : linkPublicly();

    private CFunctions() {}

    static @Nullable MethodHandle linkDirectly() {
        if (!DirectLinker.RELEASE.equals(System.getProperty("java.specification.version"))
                || !Object.class.getModule().isExported(DirectLinker.ACCESS, CFunctions.class.getModule())) {
            return null;
        }
        try {
            return DirectLinker.link(SHAPE, false);
        } catch (LinkageError anotherJdk) {
            return null;
        }
    }

    static MethodHandle linkPublicly() {
        ValueLayout word = ValueLayout.JAVA_LONG;
        MethodHandle call =
                Linker.nativeLinker().downcallHandle(FunctionDescriptor.of(word, word, word, word, word, word, word));
        try {
            MethodType ofAddress = MethodType.methodType(MemorySegment.class, long.class);
            return MethodHandles.filterArguments(
                    call, 0, MethodHandles.lookup().findStatic(MemorySegment.class, "ofAddress", ofAddress));
        } catch (ReflectiveOperationException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /**
     * The address of a function, or 0 if there is none.
     *
     * @param library null for the C library
     */
    public static long find(@Nullable String library, String function) {
        long address = library == null && DIRECT != null ? DirectLinker.find(function) : 0;
        return address != 0 ? address : findPublicly(library, function);
    }

    static long findPublicly(@Nullable String library, String function) {
        try {
            SymbolLookup symbols = library == null
                    ? Linker.nativeLinker().defaultLookup()
                    : SymbolLookup.libraryLookup(library, Arena.global());
            Optional<MemorySegment> found = symbols.find(function);
            return found.isPresent() ? found.get().address() : 0;
        } catch (IllegalArgumentException noSuchLibrary) {
            return 0;
        }
    }

    /** Calls a function of at most five integers or pointers, with a sixth that is zero. */
    public static long call(long function, long a, long b, long c, long d, long e) {
        try {
            return (long) CALL.invokeExact(function, a, b, c, d, e, 0L);
        } catch (Throwable impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** Linked at its first use. */
    private static final class Brief {
        static final MethodHandle HANDLE =
                DIRECT == null ? CALL : Objects.requireNonNull(DirectLinker.link(SHAPE, true));
    }

    /** Calls a function of at most six that returns within microseconds, and never blocks. */
    public static long callBriefly(long function, long a, long b, long c, long d, long e, long f) {
        try {
            return (long) Brief.HANDLE.invokeExact(function, a, b, c, d, e, f);
        } catch (Throwable impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
