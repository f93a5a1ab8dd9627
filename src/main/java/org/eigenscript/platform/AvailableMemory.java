package org.eigenscript.platform;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/**
 * The JVM's figure for the memory that this process may use: the machine's, or its container's share when that is less.
 *
 * <p>Asking for it takes as long as a short script runs. So the launcher has the JVM size its heap as a known share of
 * the figure, which can then be worked back from that size. That gives at most about 120 GB, where the Java
 * heap stops growing.
 */
final class AvailableMemory {
    /** The share, from {@code jvm.options}. It is missing or 0 when something else has sized the Java heap. */
    private static final String JAVA_HEAP_PERCENT = "eigenscript.javaHeapPercent";

    static final long BYTES = find();

    private AvailableMemory() {}

    private static long find() {
        int percent = Integer.getInteger(JAVA_HEAP_PERCENT, 0);
        return percent > 0
                ? Runtime.getRuntime().maxMemory() * 100 / percent
                : ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize();
    }
}
