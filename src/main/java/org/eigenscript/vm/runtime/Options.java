package org.eigenscript.vm.runtime;

import org.eigenscript.heap.alloc.HeapOptions;
import org.eigenscript.observer.History;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.SeedSwitch;
import org.jspecify.annotations.Nullable;

/**
 * The run-time switches.
 *
 * @param portable run no machine code
 * @param jitOff run no optimised code
 * @param jitEager compile synchronously after the first few executions
 * @param jitTarget the back end to use, or null for the host's
 * @param jitEmulated run machine code under the emulator even if it is the host's; with {@code stats}, that counts it
 * @param deoptStress the seed for failing guards at random, or null
 * @param occurrenceWindow how many assignments of a name {@code when N} can address
 */
public record Options(
        HeapOptions heap,
        boolean portable,
        boolean jitOff,
        boolean jitEager,
        @Nullable String jitTarget,
        boolean jitEmulated,
        @Nullable String deoptStress,
        boolean stats,
        int occurrenceWindow) {
    public static final long MIN_HEAP = 4 << 20;

    /** Throws {@link IllegalArgumentException}, with a message for the user, if a switch has a value that makes no sense. */
    public static Options of(Host host) {
        return of(host, 0);
    }

    /** The same, with a cap on the heap that outranks the switch unless it is 0. */
    public static Options of(Host host, long maxHeap) {
        // A bad seed is refused before the program starts, and not at its first draw.
        SeedSwitch.read(host);
        String cap = host.env("EIGS_MAX_HEAP");
        long maxBytes =
                maxHeap != 0 ? maxHeap : cap == null || cap.isEmpty() ? host.physicalMemory() / 2 : parseSize(cap);
        String target = host.env("EIGS_JIT_TARGET");
        return new Options(
                new HeapOptions(
                        maxBytes, isOn(host, "EIGS_HEAP_CHECK"), isOn(host, "EIGS_GC_STRESS"), failingAllocation(host)),
                isOn(host, "EIGS_PORTABLE"),
                isOn(host, "EIGS_JIT_OFF"),
                isOn(host, "EIGS_JIT_EAGER"),
                target == null || target.isEmpty() ? null : target,
                isOn(host, "EIGS_JIT_EMULATE"),
                isOn(host, "EIGS_DEOPT_STRESS") ? host.env("EIGS_DEOPT_STRESS") : null,
                isOn(host, "EIGS_STATS"),
                History.occurrenceWindow(host.env("EIGS_OCC_WINDOW")));
    }

    public Options withHeap(HeapOptions other) {
        return new Options(
                other, portable, jitOff, jitEager, jitTarget, jitEmulated, deoptStress, stats, occurrenceWindow);
    }

    public static boolean isOn(Host host, String name) {
        String value = host.env(name);
        return value != null && !value.isEmpty() && !value.equals("0");
    }

    private static long failingAllocation(Host host) {
        String number = host.env("EIGS_FAIL_ALLOCATION");
        try {
            return number == null || number.isEmpty() ? 0 : Long.parseUnsignedLong(number);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("EIGS_FAIL_ALLOCATION must be a whole number (got '" + number + "')", e);
        }
    }

    private static long parseSize(String text) {
        int unit = "kmgt".indexOf(Character.toLowerCase(text.charAt(text.length() - 1))) + 1;
        long bytes;
        try {
            bytes = Math.multiplyExact(
                    Long.parseLong(unit == 0 ? text : text.substring(0, text.length() - 1)), 1L << (10 * unit));
        } catch (NumberFormatException | ArithmeticException e) {
            bytes = 0;
        }
        if (bytes < MIN_HEAP) {
            throw new IllegalArgumentException(
                    "EIGS_MAX_HEAP must be a size of at least 4m, such as 256m or 2g (got '" + text + "')");
        }
        return bytes;
    }
}
