package org.eigenscript.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.profile.LinuxPerfNormProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** The JMH benchmark that publishes wall time and, where the processor counts events, those. Neither is gated. */
@State(Scope.Benchmark)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class Timing {
    private static final String EVENTS = "instructions,cycles,branch-misses,cache-misses";

    @Param("fib")
    public String workload;

    @Param({Run.PORTABLE, Run.NATIVE})
    public String tier;

    private Workload loaded;

    @Setup
    public void load() {
        loaded = Workload.named(workload);
    }

    @Benchmark
    public String run() {
        return Run.of(loaded, tier).output();
    }

    public static void main(String[] arguments) throws RunnerException, InterruptedException {
        printTimes();
        if (hasHardwareCounters()) {
            printEvents();
        } else {
            System.out.println("No perfnorm: perf is missing, or this machine gives it no hardware counters.\n");
        }
    }

    private static ChainedOptionsBuilder options(String resultFile) {
        return new OptionsBuilder()
                .include(Timing.class.getName())
                .param("workload", Workload.names().toArray(String[]::new))
                .verbosity(VerboseMode.SILENT)
                .shouldFailOnError(true)
                .resultFormat(ResultFormatType.JSON)
                .result("target/bench/" + resultFile);
    }

    private static void printTimes() throws RunnerException {
        ChainedOptionsBuilder options = options("times.json")
                .mode(Mode.SingleShotTime)
                .forks(0)
                .warmupIterations(1)
                .measurementIterations(3);
        Map<String, String> rows = new TreeMap<>();
        for (RunResult result : new Runner(options.build()).run()) {
            double best = result.getPrimaryResult().getStatistics().getMin();
            String cell =
                    String.format(Locale.ROOT, "  %s %7.1f", result.getParams().getParam("tier"), best);
            rows.merge(result.getParams().getParam("workload"), cell, String::concat);
        }
        print("Wall time in ms, the best of three runs on a fresh VM in a running JVM", rows);
    }

    /** perf watches a whole process, so each workload needs a fork, and a run long enough for several readings. */
    private static void printEvents() throws RunnerException {
        ChainedOptionsBuilder options = options("perfnorm.json")
                .param("tier", Run.NATIVE)
                .mode(Mode.AverageTime)
                .forks(1)
                .warmupIterations(1)
                .warmupTime(TimeValue.milliseconds(500))
                .measurementIterations(1)
                .measurementTime(TimeValue.milliseconds(1500))
                .addProfiler(LinuxPerfNormProfiler.class, "events=" + EVENTS);
        Map<String, String> rows = new TreeMap<>();
        for (RunResult result : new Runner(options.build()).run()) {
            for (Result<?> event : result.getSecondaryResults().values()) {
                String cell = String.format(Locale.ROOT, "  %s %.4g", event.getLabel(), event.getScore());
                rows.merge(result.getParams().getParam("workload"), cell, String::concat);
            }
        }
        print("perfnorm, for each run in the native tier", rows);
    }

    private static void print(String title, Map<String, String> rows) {
        System.out.println(title + " (not gated):");
        rows.forEach((name, cells) -> System.out.printf(Locale.ROOT, "%-16s%s%n", name, cells));
        System.out.println();
    }

    /** In most virtual machines perf runs, but prints "not supported" in place of the count. */
    private static boolean hasHardwareCounters() throws InterruptedException {
        try {
            Process perf = new ProcessBuilder("perf", "stat", "-x,", "-e", EVENTS, "true")
                    .redirectErrorStream(true)
                    .start();
            String output = new String(perf.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1);
            return perf.waitFor() == 0
                    && Pattern.compile("^[1-9]", Pattern.MULTILINE)
                            .matcher(output)
                            .find();
        } catch (IOException missing) {
            return false;
        }
    }
}
