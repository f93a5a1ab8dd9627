package org.eigenscript.bench;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The counters of each workload in each tier, and the rules that they are held to. */
final class Counts {
    static final List<String> COUNTERS = List.of("interpreted", "machine", "exits", "allocations", "javaBytes");
    static final int TOLERANCE_PERCENT = 2;

    private record Leg(String workload, String tier) {
        @Override
        public String toString() {
            return workload + " in " + tier;
        }
    }

    private final Map<Leg, List<Long>> legs =
            new TreeMap<>(Comparator.comparing(Leg::workload).thenComparing(Leg::tier));

    private final List<String> counters;

    Counts() {
        this(COUNTERS);
    }

    Counts(List<String> counters) {
        this.counters = counters;
    }

    void put(String workload, String tier, List<Long> values) {
        if (values.size() != counters.size()) {
            throw new IllegalArgumentException(workload + " in " + tier + " needs the counters " + counters);
        }
        legs.put(new Leg(workload, tier), values);
    }

    void putAll(Counts other) {
        legs.putAll(other.legs);
    }

    long get(String workload, String tier, String counter) {
        return legs.get(new Leg(workload, tier)).get(counters.indexOf(counter));
    }

    static Counts parse(String table) {
        return parse(COUNTERS, table);
    }

    static Counts parse(List<String> counters, String table) {
        Counts counts = new Counts(counters);
        for (List<String> row : Workload.rows(table)) {
            counts.put(
                    row.get(0),
                    row.get(1),
                    row.stream().skip(2).map(Long::valueOf).toList());
        }
        return counts;
    }

    String table() {
        StringBuilder table = new StringBuilder(row("# workload", "tier", counters));
        legs.forEach((leg, values) -> table.append(row(leg.workload(), leg.tier(), values)));
        return table.toString();
    }

    private static String row(String workload, String tier, List<?> values) {
        StringBuilder row = new StringBuilder(String.format(Locale.ROOT, "%-16s %-19s", workload, tier));
        values.forEach(value -> row.append(String.format(Locale.ROOT, " %12s", value)));
        return row.append('\n').toString();
    }

    /** Each count that is too far above the baseline's, and each leg that the baseline lacks. */
    List<String> risesOver(Counts baseline) {
        List<String> rises = changes(baseline, 1);
        legs.keySet().stream()
                .filter(leg -> !baseline.legs.containsKey(leg))
                .forEach(leg -> rises.add(leg + " has no baseline"));
        return rises;
    }

    /** Each count that is so far below the baseline's that a later rise could hide there. */
    List<String> fallsUnder(Counts baseline) {
        return changes(baseline, -1);
    }

    private List<String> changes(Counts baseline, int direction) {
        List<String> changes = new ArrayList<>();
        legs.forEach((leg, values) -> {
            List<Long> earlier = baseline.legs.getOrDefault(leg, values);
            for (int i = 0; i < counters.size(); i++) {
                long before = earlier.get(i);
                long now = values.get(i);
                if (100L * direction * (now - before) > TOLERANCE_PERCENT * before) {
                    changes.add(leg + ": " + counters.get(i) + " went from " + before + " to " + now
                            + (before == 0 ? "" : String.format(Locale.ROOT, " (%+.1f%%)", percent(before, now))));
                }
            }
        });
        return changes;
    }

    static double percent(long before, long now) {
        return 100.0 * (now - before) / before;
    }

    /** For each workload that both targets ran machine code for, how many instructions one took for each of the other's. */
    Map<String, Double> ratios(String target, String standard) {
        Map<String, Double> ratios = new TreeMap<>();
        for (Leg leg : legs.keySet()) {
            String workload = leg.workload();
            if (leg.tier().equals(target) && legs.containsKey(new Leg(workload, standard))) {
                long base = get(workload, standard, "machine");
                if (base > 0) {
                    ratios.put(workload, (double) get(workload, target, "machine") / base);
                }
            }
        }
        return ratios;
    }
}
