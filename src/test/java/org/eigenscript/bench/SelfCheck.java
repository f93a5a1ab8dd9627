package org.eigenscript.bench;

import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.runner.RunnerException;

/** Shows that the gate can fail: in each tier the counts repeat exactly, and a planted slowdown of 5% is caught. */
public final class SelfCheck {
    /** Its time is spread over many instructions, so padding can be dosed finely. */
    private static final String WORKLOAD = "scheduler";

    private static final double PLANTED_PERCENT = 5;
    private static final double SLACK_PERCENT = 0.5;
    private static final int HALVINGS = 7;
    private static final int PATTERNS = 20;

    private final String tier;
    private final String counter;

    private SelfCheck(String tier) {
        this.tier = tier;
        counter = tier.equals(Run.PORTABLE) ? "interpreted" : "machine";
    }

    public static void main(String[] arguments) throws RunnerException {
        Counting.prepare();
        Padding.install();
        boolean passed = true;
        for (String tier : Counting.tiers()) {
            passed &= new SelfCheck(tier).passes();
        }
        System.out.println(passed ? "The self-test passed." : "The self-test failed.");
        System.exit(passed ? 0 : 1);
    }

    private Counts measure(double share, int pattern) throws RunnerException {
        Padding.set(tier, share, pattern);
        return Counting.measure(List.of(WORKLOAD), List.of(tier));
    }

    private boolean passes() throws RunnerException {
        // The JDK sets some things up only at their second use.
        measure(0, 1);
        String first = measure(0, 1).table();
        Counts baseline = Counts.parse(first);
        Counts second = measure(0, 1);
        if (!second.table().equals(first) || !second.risesOver(baseline).isEmpty()) {
            return failed("two runs differ:\n" + first + second.table());
        }
        for (int pattern = 1; pattern <= PATTERNS; pattern++) {
            Counts planted = plant(baseline, pattern);
            if (planted != null) {
                return isCaught(planted.risesOver(baseline), rise(baseline, planted));
            }
        }
        return failed("no padding makes " + WORKLOAD + " " + PLANTED_PERCENT + "% slower");
    }

    /** Instructions do not run equally often, so the share that costs 5% is searched for. Null if one hot one overshoots. */
    private Counts plant(Counts baseline, int pattern) throws RunnerException {
        double low = 0;
        double high = 8 * PLANTED_PERCENT / 100;
        for (int i = 0; i < HALVINGS; i++) {
            double share = (low + high) / 2;
            Counts planted = measure(share, pattern);
            double excess = rise(baseline, planted) - PLANTED_PERCENT;
            if (Math.abs(excess) <= SLACK_PERCENT) {
                return planted;
            } else if (excess < 0) {
                low = share;
            } else {
                high = share;
            }
        }
        return null;
    }

    private double rise(Counts baseline, Counts planted) {
        return Counts.percent(baseline.get(WORKLOAD, tier, counter), planted.get(WORKLOAD, tier, counter));
    }

    private boolean isCaught(List<String> rises, double planted) {
        for (String rise : rises) {
            if (rise.contains(": " + counter + " ")) {
                System.out.println("caught: " + rise);
                return true;
            }
        }
        return failed(String.format(Locale.ROOT, "a slowdown of %.1f%% went unnoticed", planted));
    }

    private boolean failed(String why) {
        System.out.println("FAILED: " + tier + ": " + why);
        return false;
    }
}
