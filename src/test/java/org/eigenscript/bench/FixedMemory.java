package org.eigenscript.bench;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.classfile.MethodModel;
import java.lang.constant.ClassDesc;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import org.eigenscript.heap.memory.LongList;

/**
 * Takes the place of the C allocator, so that every run of a workload sees the same addresses. They end up in hash tables
 * and, as constants, in machine code, so the counts would otherwise follow the system's random layout.
 */
public final class FixedMemory {
    /** As wide as the addresses that the C library gives, and far from them. A system may decline it and pick its own. */
    private static final long WANTED = 0x5eed_1234_0000L;

    private static final long BYTES = 1L << 30;
    private static final int READ_WRITE = 3;
    private static final int PRIVATE_ANONYMOUS = System.getProperty("os.name").equals("Linux") ? 0x22 : 0x1002;
    private static final long BASE = map();

    private static long used;

    private FixedMemory() {}

    private static long map() {
        Linker linker = Linker.nativeLinker();
        MethodHandle mmap = linker.downcallHandle(
                linker.defaultLookup().findOrThrow("mmap"),
                FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_LONG));
        long base;
        try {
            base = (long) mmap.invokeExact(WANTED, BYTES, READ_WRITE, PRIVATE_ANONYMOUS, -1, 0L);
        } catch (Throwable impossible) {
            throw new IllegalStateException(impossible);
        }
        if (base == -1) {
            throw new IllegalStateException("the system refuses " + BYTES + " bytes of address space");
        }
        return base;
    }

    /** Must come before the first VM is made. */
    static void install() {
        ClassDesc self = ClassDesc.of(FixedMemory.class.getName());
        Patch.apply(LongList.class, "Memory", (builder, element) -> {
            if (element instanceof MethodModel method && method.methodName().equalsString("allocate")) {
                builder.withMethodBody(
                        method.methodName(),
                        method.methodType(),
                        method.flags().flagsMask(),
                        code -> code.lload(0)
                                .invokestatic(self, "allocate", method.methodTypeSymbol())
                                .lreturn());
            } else if (element instanceof MethodModel method
                    && method.methodName().equalsString("free")) {
                builder.withMethodBody(
                        method.methodName(), method.methodType(), method.flags().flagsMask(), code -> code.return_());
            } else {
                builder.with(element);
            }
        });
    }

    /** Frees everything at once. No VM may be open. */
    static synchronized void reset() {
        used = 0;
    }

    public static synchronized long allocate(long bytes) {
        if (bytes > BYTES - used) {
            return 0;
        }
        long address = BASE + used;
        used += (bytes + 15) & -16;
        return address;
    }
}
