package org.eigenscript.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.eigenscript.jit.Targets;
import org.eigenscript.jit.emulation.Emulator;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * The JMH benchmark that counts. One operation is one run of a workload. Counts need no fork of their own and no
 * repetition.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@Fork(0)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
public class Counting {
    /** What each workload printed when it first ran. Doing less by going wrong must not pass for a gain. */
    private static final Map<String, String> OUTPUTS = new ConcurrentHashMap<>();

    /** The tiers and the workloads that have run in this JVM. */
    private static final Set<String> WARM = ConcurrentHashMap.newKeySet();

    /** The fields are named as in {@link Counts#COUNTERS}. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Counters {
        public long interpreted;
        public long machine;
        public long exits;
        public long allocations;
        public long javaBytes;
    }

    @Param("fib")
    public String workload;

    @Param(Run.PORTABLE)
    public String tier;

    private Workload loaded;

    /** Java code allocates as it is first loaded and linked. One run on the real processor does that for every back end. */
    @Setup
    public void warmUp() {
        loaded = Workload.named(workload);
        if (WARM.add(tier) || tier.equals(Run.PORTABLE)) {
            Run.of(loaded, tier);
        } else if (WARM.add(workload)) {
            Run.of(loaded, Run.SYNCHRONOUS);
        }
        FixedMemory.reset();
    }

    @Benchmark
    public void run(Counters counters) {
        Run run = Run.of(loaded, tier);
        if (!OUTPUTS.computeIfAbsent(workload, _ -> run.output()).equals(run.output())) {
            throw new IllegalStateException(workload + " prints something else in tier " + tier);
        }
        counters.interpreted = run.counter("interpreted_instructions");
        counters.machine = run.counter("native_exits") == 0 ? 0 : run.counter("machine_instructions");
        counters.exits = run.counter("native_exits");
        counters.allocations = run.counter("allocations");
        counters.javaBytes = run.javaBytes();
    }

    /** Takes from the product what makes its counts differ between machines. It must come before any use of the product. */
    static void prepare() {
        FixedMemory.install();
        FoundBackends.install();
    }

    /** The emulator counts instructions with code that the host's own back end writes. */
    static boolean canEmulate() {
        return Emulator.isInstalled() && Targets.all().stream().anyMatch(Targets::isHost);
    }

    /** Java alone, and every back end with and without the optimiser; a missing emulator is said aloud, and is an error where tools are required. */
    static List<String> tiers() {
        List<String> tiers = new ArrayList<>(List.of(Run.PORTABLE));
        if (canEmulate()) {
            Targets.all().forEach(backend -> tiers.addAll(List.of(backend.name(), backend.name() + Run.INTERPRETING)));
            return tiers;
        }
        String problem = "machine code cannot be counted without libunicorn2 and a back end for this machine";
        if (System.getenv("EIGS_REQUIRE_TOOLS") != null) {
            throw new IllegalStateException(problem);
        }
        System.out.println("SKIPPED: " + problem);
        return tiers;
    }

    static Counts measure(List<String> workloads, List<String> tiers) throws RunnerException {
        Runner runner = new Runner(new OptionsBuilder()
                .include(Counting.class.getName())
                .param("workload", workloads.toArray(String[]::new))
                .param("tier", tiers.toArray(String[]::new))
                .verbosity(VerboseMode.SILENT)
                .shouldFailOnError(true)
                .build());
        Counts counts = new Counts();
        for (RunResult result : runner.run()) {
            counts.put(
                    result.getParams().getParam("workload"),
                    result.getParams().getParam("tier"),
                    Counts.COUNTERS.stream()
                            .map(name -> (long)
                                    result.getSecondaryResults().get(name).getScore())
                            .toList());
        }
        return counts;
    }
}
