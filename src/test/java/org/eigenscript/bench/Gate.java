package org.eigenscript.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.openjdk.jmh.runner.RunnerException;

/** Counts every benchmark in every tier, and holds the counts to the baseline or, given "update", makes them the baseline. */
public final class Gate {
    private static final Path BASELINE = Path.of("bench/gate/baseline.txt");
    private static final Path RATIOS = Path.of("bench/gate/ratios.txt");
    private static final Path MEASURED = Path.of("target/bench/counts.txt");

    /** Emulating an interpreter is slow, so it gets the shorter workloads. */
    private static final List<String> INTERPRETED = List.of(
            "binary_trees", "closures", "fannkuch", "observer", "scheduler", "spectral_norm", "tasks", "word_freq");

    private Gate() {}

    public static void main(String[] arguments) throws IOException, RunnerException {
        Counting.prepare();
        boolean updates = List.of(arguments).equals(List.of("update"));
        if (updates && !Counting.canEmulate()) {
            System.out.println("The baseline covers every back end, so it cannot be made without libunicorn2.");
            System.exit(1);
        }
        Map<Boolean, List<String>> tiers =
                Counting.tiers().stream().collect(Collectors.partitioningBy(tier -> tier.endsWith(Run.INTERPRETING)));
        Counts counts = Counting.measure(Workload.names(), tiers.get(false));
        if (!tiers.get(true).isEmpty()) {
            counts.putAll(Counting.measure(INTERPRETED, tiers.get(true)));
        }
        System.out.println(counts.table());
        Files.writeString(MEASURED, counts.table());
        if (updates) {
            Files.writeString(BASELINE, "# Written by scripts/bench_gate.sh --update.\n" + counts.table());
        }
        Counts baseline = Counts.parse(Workload.read(BASELINE));
        List<String> falls = counts.fallsUnder(baseline);
        falls.forEach(fall -> System.out.println("better: " + fall));
        List<String> failures = counts.risesOver(baseline);
        failures.addAll(excessiveRatios(counts, Workload.read(RATIOS)));
        failures.forEach(failure -> System.out.println("FAILED: " + failure));
        if (!failures.isEmpty()) {
            System.out.println("The gate failed. A rise that is meant goes in with scripts/bench_gate.sh --update.");
            System.exit(1);
        }
        System.out.println(
                updates
                        ? "Wrote " + BASELINE
                        : "The gate passed." + (falls.isEmpty() ? "" : " Keep the gains with --update."));
    }

    /** Prints each target's mean ratio, and returns those that are over their limits in any workload. */
    static List<String> excessiveRatios(Counts counts, String limits) {
        List<String> excessive = new ArrayList<>();
        for (List<String> limit : Workload.rows(limits)) {
            Map<String, Double> ratios = counts.ratios(limit.get(0), limit.get(2));
            if (ratios.isEmpty()) {
                continue;
            }
            double mean =
                    Math.exp(ratios.values().stream().mapToDouble(Math::log).sum() / ratios.size());
            Map.Entry<String, Double> worst = Collections.max(ratios.entrySet(), Map.Entry.comparingByValue());
            String text = String.format(
                    Locale.ROOT,
                    "%s takes %.3f times the instructions of %s (limit %s; most in %s, %.3f)",
                    limit.get(0),
                    mean,
                    limit.get(2),
                    limit.get(1),
                    worst.getKey(),
                    worst.getValue());
            System.out.println(text);
            if (worst.getValue() > Double.parseDouble(limit.get(1))) {
                excessive.add(text);
            }
        }
        return excessive;
    }
}
