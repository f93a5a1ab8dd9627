package org.eigenscript.tools;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The results of {@code --test} as text, as JSON and as JUnit XML. */
final class TestReports {
    private static final String INDENT = " ".repeat(8);

    /** The count that JSON gives for a file without assertions. */
    private static final int NO_COUNT = -1;

    private TestReports() {}

    /** A file's verdict and, for a failure, its output. */
    static String verdict(TestResult result, String executable) {
        String remark = result.remark();
        StringBuilder text = new StringBuilder(result.passed() ? "  PASS  " : "  FAIL  ")
                .append(result.file())
                .append(remark.isEmpty() ? "\n" : "  (" + remark + ")\n");
        if (!result.passed()) {
            result.stdout().lines().filter(line -> !line.isEmpty()).forEach(line -> text.append(INDENT + line + "\n"));
        }
        String tape = result.tape();
        if (tape != null) {
            text.append(INDENT + "replay: EIGS_REPLAY=" + shellWord(tape) + " " + shellWord(executable) + " "
                    + shellWord(result.file()) + "\n");
        }
        return text.toString();
    }

    private static String shellWord(String word) {
        return word.matches("[\\w./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    static String totals(List<TestResult> results) {
        long failed = failures(results);
        Tally asserts = Tally.total(results);
        return "\nFiles: " + results.size() + " | Passed: " + (results.size() - failed) + " | Failed: " + failed + "\n"
                + "Asserts: " + asserts.passed() + " passed, " + asserts.failed() + " failed\n";
    }

    static long failures(List<TestResult> results) {
        return results.stream().filter(result -> !result.passed()).count();
    }

    static String json(List<TestResult> results) {
        long failed = failures(results);
        return "{\"files\":" + results.size() + ",\"passed\":" + (results.size() - failed) + ",\"failed\":" + failed
                + jsonCounts(Tally.total(results)) + ",\"results\":["
                + results.stream().map(TestReports::jsonEntry).collect(Collectors.joining(",")) + "]}\n";
    }

    private static String jsonEntry(TestResult result) {
        Tally tally = result.tally();
        String tape = result.tape();
        return "{\"file\":" + Quoted.json(result.file()) + ",\"status\":\"" + (result.passed() ? "pass" : "fail")
                + "\",\"exit_code\":" + result.exitCode()
                + jsonCounts(tally == null ? new Tally(NO_COUNT, NO_COUNT) : tally)
                + (tape == null ? "" : ",\"tape\":" + Quoted.json(tape)) + "}";
    }

    private static String jsonCounts(Tally tally) {
        return ",\"asserts_pass\":" + tally.passed() + ",\"asserts_fail\":" + tally.failed();
    }

    /** One suite, with a test case for each file. */
    static String junit(List<TestResult> results) {
        long nanos = results.stream().mapToLong(TestResult::nanos).sum();
        return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"eigenscript\" tests=\"" + results.size()
                + "\" failures=\"" + failures(results) + "\" errors=\"0\" skipped=\"0\"" + time(nanos) + ">\n"
                + results.stream().map(TestReports::testCase).collect(Collectors.joining()) + "</testsuite>\n";
    }

    private static String testCase(TestResult result) {
        String opening = "  <testcase classname=\"eigenscript\" name=\"" + Quoted.xml(result.file()) + "\""
                + time(result.nanos());
        return result.passed()
                ? opening + "/>\n"
                : opening + ">\n    <failure message=\"" + result.remark() + "\">"
                        + Quoted.xml(result.stdout() + result.stderr()) + "</failure>\n  </testcase>\n";
    }

    private static String time(long nanos) {
        return String.format(Locale.ROOT, " time=\"%.3f\"", nanos / 1e9);
    }
}
