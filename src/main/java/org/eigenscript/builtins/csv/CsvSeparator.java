package org.eigenscript.builtins.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.HashMap;
import java.util.Map;

/** Finds the separator of a file from its first records. */
final class CsvSeparator {
    /** On a tie the earlier wins: the commas beside a semicolon or a tab are decimal marks. */
    static final String CANDIDATES = ";\t,|";

    static final int SAMPLE = 50;

    private static final String DECLARATION = "sep=";

    private CsvSeparator() {}

    /** A scanner from the same place with the file's separator, and past a line such as {@code sep=;} that names it. */
    static CsvScanner choose(CsvScanner start, String given) {
        byte[] text = start.text;
        int length = DECLARATION.length() + 1;
        boolean isDeclared = text.length >= length
                && new String(text, 0, length, ISO_8859_1).startsWith(DECLARATION)
                && (text.length == length || text[length] == '\n' || text[length] == '\r');
        if (isDeclared) {
            start.skipTo(2);
        }
        if (!given.isEmpty() || isDeclared) {
            return start.fork(given.isEmpty() ? text[length - 1] : (byte) given.charAt(0));
        }
        char best = ',';
        int bestFit = 0;
        for (int i = 0; i < CANDIDATES.length(); i++) {
            char candidate = CANDIDATES.charAt(i);
            int fit = fit(start.fork(candidate));
            if (fit > bestFit) {
                best = candidate;
                bestFit = fit;
            }
        }
        return start.fork(best);
    }

    /** How well a separator explains the first records: mostly, how many it splits alike. */
    private static int fit(CsvScanner records) {
        Map<Integer, Integer> counts = new HashMap<>();
        int seen = 0;
        int firstWidth = 0;
        int alike = 0;
        try {
            for (; seen < SAMPLE && records.next(); seen++) {
                int width = cutsQuotedField(records) ? 1 : records.width();
                firstWidth = seen == 0 ? width : firstWidth;
                if (width > 1) {
                    counts.put(width, counts.getOrDefault(width, 0) + 1);
                    alike = Math.max(alike, counts.getOrDefault(width, 0));
                }
            }
        } catch (CsvFault wrongSeparator) {
            // The records before the fault still count.
        }
        if (firstWidth > 1) {
            return 2 * alike + (counts.getOrDefault(firstWidth, 0) == alike ? 1 : 0);
        }
        // The first record is a title, or the heading of a lone column of free text.
        return 2 * alike > seen ? 2 * alike : 0;
    }

    /** Whether a quote follows another candidate inside an unquoted field, as it does if that is the real separator. */
    private static boolean cutsQuotedField(CsvScanner record) {
        for (int field = 0; field < record.width(); field++) {
            for (int at = record.start(field) + 1; at < record.end(field) && !record.isQuoted(field); at++) {
                if (record.text[at] == '"' && CANDIDATES.indexOf(record.text[at - 1]) >= 0) {
                    return true;
                }
            }
        }
        return false;
    }
}
