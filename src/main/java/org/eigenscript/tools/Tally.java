package org.eigenscript.tools;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.diagnostics.TopLevel;
import org.eigenscript.vm.runtime.Vm;
import org.jspecify.annotations.Nullable;

/** How many of a test file's assertions passed and failed. */
record Tally(long passed, long failed) {
    private static final Pattern SUMMARY = Pattern.compile("Tests: \\d+ \\| Pass: (\\d{1,15}) \\| Fail: (\\d{1,15})");

    /**
     * Reads the counters of the {@code test} and {@code harness} modules in a program that has ended, so that a failure
     * counts whether or not a summary was printed. Null if the program used neither.
     */
    static @Nullable Tally inVm(Vm vm) {
        List<Long> failures = TopLevel.valuesOf(vm, "_test_fail");
        List<Long> runs = TopLevel.valuesOf(vm, "_harness_run");
        if (failures.isEmpty() && runs.isEmpty()) {
            return null;
        }
        long passed = sum(TopLevel.valuesOf(vm, "_test_pass"));
        long failed = sum(failures);
        for (long run : runs) {
            long failedChecks = count(TopLevel.field(run, "failed"));
            passed += count(TopLevel.field(run, "total")) - failedChecks;
            failed += failedChecks;
        }
        return new Tally(passed, failed);
    }

    /** Reads the line of totals that a program with assertions of its own may print. Null if there is none. */
    static @Nullable Tally inOutput(String output) {
        Matcher line = SUMMARY.matcher(output);
        return line.find() ? new Tally(Long.parseLong(line.group(1)), Long.parseLong(line.group(2))) : null;
    }

    static Tally total(List<TestResult> results) {
        long passed = 0;
        long failed = 0;
        for (TestResult result : results) {
            Tally tally = result.tally();
            if (tally != null) {
                passed += tally.passed;
                failed += tally.failed;
            }
        }
        return new Tally(passed, failed);
    }

    private static long sum(List<Long> values) {
        return values.stream().mapToLong(Tally::count).sum();
    }

    private static long count(long value) {
        return Value.isNumber(value) ? (long) Value.number(value) : 0;
    }
}
