package org.eigenscript.bench;

import com.sun.management.ThreadMXBean;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.jit.Jit;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.syntax.Source;
import org.eigenscript.vm.hosting.MainScript;
import org.eigenscript.vm.hosting.VmFactory;
import org.eigenscript.vm.runtime.Options;
import org.eigenscript.vm.runtime.Vm;

/**
 * One run of a workload on a fresh VM.
 *
 * @param statistics the line of {@code EIGS_STATS}
 * @param javaBytes what the thread allocated on the Java heap, from making the VM to the script's end
 */
record Run(String output, String statistics, long javaBytes) {
    static final String PORTABLE = "portable";

    /** After the name of a back end: its interpreter alone. */
    static final String INTERPRETING = "-interpreter";

    /** The workloads are small, so they are optimised sooner than a program is. */
    private static final int HOT = 125;

    /** The native tier as users get it: on this processor, compiling in the background. It cannot be counted. */
    static final String NATIVE = "native";

    /** The same, but compiling on the script's thread, as the emulated tiers do. */
    static final String SYNCHRONOUS = "synchronous";

    private static final String FOLDER = "/bench/";
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** Whether every instruction of the bytecode is run one by one. */
    static boolean interprets(String tier) {
        return tier.equals(PORTABLE) || tier.endsWith(INTERPRETING);
    }

    /** The tier is one of the constants above, or a back end to emulate and count. */
    static Run of(Workload workload, String tier) {
        // The cap sets when the collector runs, and would otherwise follow the machine's memory.
        Map<String, String> env = new HashMap<>(Map.of("EIGS_MAX_HEAP", "1g"));
        boolean isEmulated = !List.of(PORTABLE, NATIVE, SYNCHRONOUS).contains(tier);
        if (isEmulated) {
            env.putAll(Map.of(
                    "EIGS_JIT_TARGET",
                    tier.replace(INTERPRETING, ""),
                    "EIGS_JIT_OFF",
                    tier.endsWith(INTERPRETING) ? "1" : "0",
                    "EIGS_JIT_EMULATE",
                    "1",
                    "EIGS_STATS",
                    "1"));
        }
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        Host host = serving(workload, new SystemHost(env, Path.of("/"), InputStream.nullInputStream(), output, output));
        VmFactory.TierFactory tiers =
                tier.equals(PORTABLE) ? null : vm -> tier.equals(NATIVE) ? new Jit(vm) : new Jit(vm, true, HOT);
        Source main = Source.of(FOLDER + Workload.MAIN, workload.files().get(Workload.MAIN));
        long before = THREADS.getCurrentThreadAllocatedBytes();
        try (Vm vm = VmFactory.create(host, Options.of(host), new BuiltinTable(), List.of(), tiers)) {
            int status = MainScript.run(vm, main);
            long javaBytes = THREADS.getCurrentThreadAllocatedBytes() - before;
            host.console().flush();
            String text = Bytes.decode(output.toByteArray());
            if (status != 0) {
                throw new IllegalStateException("a benchmark failed in tier " + tier + ":\n" + text);
            }
            return new Run(text, vm.statistics(), javaBytes);
        }
    }

    /** A host in which every folder holds the workload's files and no others. */
    private static Host serving(Workload workload, Host real) {
        return (Host) Proxy.newProxyInstance(
                Host.class.getClassLoader(), new Class<?>[] {Host.class}, (_, method, arguments) -> {
                    return switch (method.getName()) {
                        case "isFile" -> workload.files().containsKey(fileName(arguments));
                        case "realPath" -> FOLDER + fileName(arguments);
                        case "readFile" -> Bytes.encode(workload.files().get(fileName(arguments)));
                        default -> method.invoke(real, arguments);
                    };
                });
    }

    private static String fileName(Object[] arguments) {
        String path = (String) arguments[0];
        return path.substring(path.lastIndexOf('/') + 1);
    }

    long counter(String name) {
        Matcher field = Pattern.compile('"' + name + "\": (\\d+)").matcher(statistics);
        if (!field.find()) {
            throw new IllegalStateException("no " + name + " in " + statistics);
        }
        return Long.parseLong(field.group(1));
    }
}
