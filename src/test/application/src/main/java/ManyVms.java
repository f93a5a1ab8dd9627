import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.eigenscript.api.EigenScript;

/** Checks that closed VMs leave nothing behind, and that open ones do not meet. It reads Linux's /proc. */
final class ManyVms {
    private static final int VMS = 10_000;

    /** By then the JVM has compiled what it will. */
    private static final int WARM = 4_000;

    /** Under 3 KB for each later VM, which is less than one page of machine code. */
    private static final long MAX_GROWTH_KB = 16 << 10;

    /** Leaves cycles, a large block, machine code, a module, a regular expression, a task and a thread behind. */
    private static final String WORK = """
            import list
            define total(n) as:
                s is 0
                for i in range of n:
                    ring is [step]
                    append of [ring, ring]
                    s += ring[0]
                return s
            big is buffer of 100000
            regex_match of ["abc", "b+"]
            task_spawn of [total, 1]
            spawn of [recv, channel of null]
            echo of (total of rounds)
            """;

    private ManyVms() {}

    private static EigenScript open(int step, int rounds, Map<String, String> switches) {
        EigenScript vm = EigenScript.builder().environment(switches).build();
        vm.set("step", step);
        vm.set("rounds", rounds);
        vm.define("echo", List::getFirst);
        return vm;
    }

    private static void require(boolean holds, String claim) {
        if (!holds) {
            System.out.println("FAILED: " + claim);
            System.exit(1);
        }
    }

    private static long residentKb() throws IOException {
        String status = Files.readString(Path.of("/proc/self/status"));
        return Long.parseLong(status.replaceFirst("(?s).*VmRSS:\\s*(\\d+).*", "$1"));
    }

    private static long ownThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("eigenscript"))
                .count();
    }

    private static void oneAfterAnother() throws IOException {
        long warmKb = 0;
        long lastKb = 0;
        // The JVM's compiler takes and returns megabytes at a time, so each thousand is judged by its lowest point.
        long lowestKb = Long.MAX_VALUE;
        for (int count = 1; count <= VMS; count++) {
            // Half of them compile before they go on, and the rest are closed while their compiler may be at work.
            boolean isEager = count % 2 == 0;
            int rounds = isEager ? 50 : 3000;
            try (EigenScript vm = open(count, rounds, Map.of("EIGS_JIT_EAGER", isEager ? "1" : "0"))) {
                require(vm.eval(WORK).equals((double) rounds * count), "VM " + count + " gives its own result");
            }
            lowestKb = count % 50 == 0 ? Math.min(lowestKb, residentKb()) : lowestKb;
            if (count % 1000 == 0) {
                System.out.println(count + " VMs closed: " + lowestKb / 1024 + " MB resident, "
                        + ManagementFactory.getThreadMXBean().getThreadCount() + " threads");
                warmKb = count == WARM ? lowestKb : warmKb;
                lastKb = lowestKb;
                lowestKb = Long.MAX_VALUE;
            }
        }
        require(lastKb - warmKb < MAX_GROWTH_KB, "resident memory stays flat");
        require(ownThreads() == 0, "no thread of a VM is left");
    }

    private static void eightAtOnce() throws Exception {
        CyclicBarrier allOpen = new CyclicBarrier(8);
        try (ExecutorService pool = Executors.newFixedThreadPool(8)) {
            List<Future<Object>> results = new ArrayList<>();
            for (int i = 0; i < 8; i++) {
                int step = i;
                results.add(pool.submit(() -> {
                    try (EigenScript vm = open(step, 1_000_000, Map.of())) {
                        allOpen.await();
                        return vm.eval(WORK);
                    }
                }));
            }
            for (int i = 0; i < 8; i++) {
                require(results.get(i).get().equals(1e6 * i), "eight VMs at once give their own results");
            }
        }
        System.out.println("8 VMs at once: independent");
    }

    public static void main(String[] arguments) throws Exception {
        eightAtOnce();
        oneAfterAnother();
    }
}
