package org.eigenscript.platform;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;

@EnabledOnOs(architectures = {"amd64", "x86_64", "aarch64", "riscv64"})
class CFunctionsTest {
    static long digits(long a, long b, long c, long d, long e, long f) {
        System.gc();
        return ((((a * 10 + b) * 10 + c) * 10 + d) * 10 + e) * 10 + f;
    }

    /** The callee is Java again and collects, which it can only if the caller has left Java properly. */
    private static void assertPassesEveryArgument(MethodHandle call) throws Throwable {
        ValueLayout word = ValueLayout.JAVA_LONG;
        FunctionDescriptor signature = FunctionDescriptor.of(word, word, word, word, word, word, word);
        MethodHandle digits =
                MethodHandles.lookup().findStatic(CFunctionsTest.class, "digits", signature.toMethodType());
        try (Arena arena = Arena.ofConfined()) {
            long function =
                    Linker.nativeLinker().upcallStub(digits, signature, arena).address();
            assertEquals(
                    10_000_000_000_023_456L, (long) call.invokeExact(function, 100_000_000_000L, 2L, 3L, 4L, 5L, 6L));
        }
    }

    @Test
    void theDirectLinkerServesItsRelease() throws Throwable {
        assumeTrue(DirectLinker.RELEASE.equals(String.valueOf(Runtime.version().feature())));
        MethodHandle call = CFunctions.linkDirectly();
        assertNotNull(call);
        assertPassesEveryArgument(call);
    }

    @Test
    void thePublicLinkerServesAnyRelease() throws Throwable {
        assertPassesEveryArgument(CFunctions.linkPublicly());
    }

    @Test
    void bothWaysFindTheSameFunction() {
        long labs = CFunctions.find(null, "labs");
        assertNotEquals(0, labs);
        assertEquals(labs, CFunctions.findPublicly(null, "labs"));
        assertEquals(1L << 40, CFunctions.call(labs, -(1L << 40), 0, 0, 0, 0));
    }

    @Test
    void whatIsNotThereHasNoAddress() {
        assertEquals(0, CFunctions.find(null, "no_such_function"));
        assertEquals(0, CFunctions.find("libno_such_library.so", "labs"));
    }
}
