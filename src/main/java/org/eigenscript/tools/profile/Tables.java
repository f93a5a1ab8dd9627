package org.eigenscript.tools.profile;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The text of a profile: the functions and the lines that took the most time. */
final class Tables {
    private static final int ROWS = 20;

    private Tables() {}

    static String of(Times times) {
        long all = times.root.total;
        if (all == 0) {
            return "Profile: the program ended before the first sample\n";
        }
        long compiled =
                times.functions.values().stream().mapToLong(row -> row.compiled).sum();
        StringBuilder text = new StringBuilder(format(
                "Profile: %.0f ms in %d samples, %.0f%% in compiled code\n",
                all / 1e6, times.samples, percent(compiled, all)));
        text.append("\n  self ms   self  compiled   total  function\n");
        for (Times.Row row : heaviest(times.functions.values())) {
            text.append(cells(row, all)).append(format("  %5.1f%%  %s\n", percent(row.total, all), row.label));
        }
        text.append("\n  self ms   self  compiled  line\n");
        for (Times.Row row : heaviest(times.lines.values())) {
            text.append(cells(row, all)).append("  ").append(row.label).append('\n');
        }
        return text.toString();
    }

    private static List<Times.Row> heaviest(Collection<Times.Row> rows) {
        return rows.stream()
                .filter(row -> row.self > 0)
                .sorted(Comparator.<Times.Row>comparingLong(row -> -row.self).thenComparing(row -> row.label))
                .limit(ROWS)
                .toList();
    }

    private static String cells(Times.Row row, long all) {
        return format("%9.1f %5.1f%% %8.0f%%", row.self / 1e6, percent(row.self, all), percent(row.compiled, row.self));
    }

    private static double percent(long part, long whole) {
        return 100.0 * part / whole;
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
