package org.eigenscript.platform;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import jdk.internal.access.SharedSecrets;
import jdk.internal.foreign.abi.ABIDescriptor;
import jdk.internal.foreign.abi.NativeEntryPoint;
import jdk.internal.foreign.abi.VMStorage;
import jdk.internal.foreign.abi.aarch64.AArch64Architecture;
import jdk.internal.foreign.abi.riscv64.RISCV64Architecture;
import jdk.internal.foreign.abi.x64.X86_64Architecture;
import jdk.internal.loader.BootLoader;
import org.jspecify.annotations.Nullable;

/**
 * Asks HotSpot itself for the stub that calls C. The JDK's public linker ends in the same request, but first works out where
 * the arguments of any signature go, and generates a dozen classes to convert them, which no start-up cache can hold.
 * Integers in registers need none of that.
 *
 * <p>The classes used here are the JDK's own, so this one is loaded only on the release that it was written for.
 */
final class DirectLinker {
    static final String RELEASE = "25";

    /** The one package that the JVM must be told to export. It lets us reach the others. */
    static final String ACCESS = "jdk.internal.access";

    static {
        reach("jdk.internal.foreign.abi");
    }

    private static final int STACK_ALIGNMENT = 16;
    private static final VMStorage[] NONE = {};

    private DirectLinker() {}

    private static void reach(String jdkPackage) {
        SharedSecrets.getJavaLangAccess()
                .addExports(Object.class.getModule(), jdkPackage, DirectLinker.class.getModule());
    }

    /**
     * Null on a host whose convention is not stated here.
     *
     * @param isBrief whether the JVM may wait for the function before it collects, which makes the call cheaper
     */
    static @Nullable MethodHandle link(MethodType shape, boolean isBrief) {
        ABIDescriptor convention = System.getProperty("os.name", "").startsWith("Windows")
                ? null
                : switch (System.getProperty("os.arch", "")) {
                    case "amd64", "x86_64" -> x64();
                    case "aarch64" -> arm64();
                    case "riscv64" -> riscv64();
                    default -> null;
                };
        if (convention == null) {
            return null;
        }
        VMStorage[] arguments = new VMStorage[shape.parameterCount()];
        arguments[0] = convention.targetAddrStorage();
        System.arraycopy(convention.inputStorage[0], 0, arguments, 1, arguments.length - 1);
        NativeEntryPoint entry = NativeEntryPoint.make(
                convention,
                arguments,
                convention.outputStorage[0],
                shape,
                /* needsReturnBuffer= */ false,
                /* capturedStateMask= */ 0,
                /* needsTransition= */ !isBrief,
                /* usingAddressPairs= */ false);
        return SharedSecrets.getJavaLangInvokeAccess().nativeMethodHandle(entry);
    }

    // Of each convention, a call out of Java needs the integer arguments, the result and two scratch registers.

    private static ABIDescriptor x64() {
        reach("jdk.internal.foreign.abi.x64");
        VMStorage[] arguments = {
            X86_64Architecture.Regs.rdi, X86_64Architecture.Regs.rsi, X86_64Architecture.Regs.rdx,
            X86_64Architecture.Regs.rcx, X86_64Architecture.Regs.r8, X86_64Architecture.Regs.r9
        };
        VMStorage[] result = {X86_64Architecture.Regs.rax};
        VMStorage[] scratch = {X86_64Architecture.Regs.r10, X86_64Architecture.Regs.r11};
        return X86_64Architecture.abiFor(
                arguments, NONE, result, NONE, 0, scratch, NONE, STACK_ALIGNMENT, 0, scratch[0], scratch[1]);
    }

    private static ABIDescriptor arm64() {
        reach("jdk.internal.foreign.abi.aarch64");
        VMStorage[] arguments = {
            AArch64Architecture.Regs.r0, AArch64Architecture.Regs.r1, AArch64Architecture.Regs.r2,
            AArch64Architecture.Regs.r3, AArch64Architecture.Regs.r4, AArch64Architecture.Regs.r5
        };
        VMStorage[] result = {arguments[0]};
        VMStorage[] scratch = {AArch64Architecture.Regs.r9, AArch64Architecture.Regs.r10};
        return AArch64Architecture.abiFor(
                arguments, NONE, result, NONE, scratch, NONE, STACK_ALIGNMENT, 0, scratch[0], scratch[1]);
    }

    private static ABIDescriptor riscv64() {
        reach("jdk.internal.foreign.abi.riscv64");
        VMStorage[] arguments = {
            RISCV64Architecture.Regs.x10, RISCV64Architecture.Regs.x11, RISCV64Architecture.Regs.x12,
            RISCV64Architecture.Regs.x13, RISCV64Architecture.Regs.x14, RISCV64Architecture.Regs.x15
        };
        VMStorage[] result = {arguments[0]};
        VMStorage[] scratch = {RISCV64Architecture.Regs.x28, RISCV64Architecture.Regs.x29};
        return RISCV64Architecture.abiFor(
                arguments, NONE, result, NONE, scratch, NONE, STACK_ALIGNMENT, 0, scratch[0], scratch[1]);
    }

    /** Looks through the libraries that the JDK has loaded, and so through the C library that they use. 0 if it is not there. */
    static long find(String function) {
        reach("jdk.internal.loader");
        return BootLoader.getNativeLibraries().find(function);
    }
}
