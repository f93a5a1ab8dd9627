package org.eigenscript.builtins.csv;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Finds the record that names a table's columns. Lines above it are skipped where they can only be a title or notes; where the
 * first record may be either a title or the header, the script has to say.
 */
final class CsvHeader {
    /** How many records may stand above the header. */
    private static final int MAX_TITLES = 20;

    /** The same, for records that are as wide as the table. */
    private static final int MAX_WIDE_TITLES = 3;

    /** A record, and a scanner that stands before it. */
    private record Sample(
            CsvScanner start, int line, List<String> cells, boolean isQuoted, Set<Integer> numbers, int blankName) {
        boolean followsBlankLine() {
            return line > start.lineAhead();
        }

        String cell(int field) {
            return field < cells.size() ? cells.get(field) : "";
        }

        int filled() {
            int count = 0;
            for (String cell : cells) {
                count += cell.isEmpty() ? 0 : 1;
            }
            return count;
        }
    }

    private final List<Sample> samples = new ArrayList<>();

    private CsvHeader(CsvScanner records) {
        for (CsvScanner start = records.fork();
                samples.size() < CsvSeparator.SAMPLE && records.next();
                start = records.fork()) {
            List<String> cells = new ArrayList<>();
            Set<Integer> numbers = new HashSet<>();
            boolean quotesAll = !samples.isEmpty() && samples.getFirst().isQuoted;
            for (int field = 0; field < records.width(); field++) {
                String cell = records.cell(field);
                cells.add(cell);
                if (NumberCell.isNumber(cell)
                        && (quotesAll || !records.isQuoted(field) || CsvWriter.needsQuotes(cell))) {
                    numbers.add(field);
                }
            }
            int blankName = samples.isEmpty() ? blankName(records) : -1;
            samples.add(new Sample(start, records.line(), cells, records.isQuoted(0), numbers, blankName));
        }
    }

    /** The field that names a column {@code ""} as the writer does, or -1. In a file that quotes everything, that is only padding. */
    static int blankName(CsvScanner header) {
        int found = -1;
        for (int field = 0; field < header.width(); field++) {
            if (header.isEmpty(field)) {
                if (found >= 0 || !header.isQuoted(field)) {
                    return -1;
                }
                found = field;
            }
        }
        if (found < 0 || CsvWriter.hasNeedlessQuotes(header, true)) {
            return -1;
        }
        CsvScanner below = header.fork();
        return below.next() && CsvWriter.hasNeedlessQuotes(below, false) ? -1 : found;
    }

    /** A scanner that stands before the header. */
    static CsvScanner find(CsvScanner start) {
        return new CsvHeader(start.fork()).choose(start.fork());
    }

    private CsvScanner choose(CsvScanner start) {
        int header = 0;
        for (int next = 1; next < samples.size() && next <= MAX_TITLES && header == 0; next++) {
            header = namesColumns(next) && followsTitles(next) ? next : 0;
        }
        for (int next = header + 1; next < samples.size() && next <= header + MAX_WIDE_TITLES; next++) {
            // A header of words gives way only to more than one number.
            int needed = next - header + (samples.get(header).numbers.isEmpty() ? 1 : 0);
            if (namesColumns(next)
                    && (numbersUnder(next) >= needed
                            || (next == header + 1 && hasFigure(header))
                            || wordsMarkHeader(header, next))) {
                int line = samples.get(next).line;
                int first = samples.get(header).line;
                throw new CsvFault(
                        first,
                        "this may be a title, since line " + line + " looks like the header; pass {\"first_line\": "
                                + line + "} if it is, or {\"first_line\": " + first + "} if not");
            }
        }
        return header == 0 ? start : samples.get(header).start;
    }

    /** Whether a record is more like a header than an earlier one, where no column of numbers shows it. */
    private boolean wordsMarkHeader(int first, int index) {
        if (index + 1 == samples.size()) {
            return false;
        }
        Sample title = samples.get(first);
        Sample record = samples.get(index);
        List<Sample> rows = samples.subList(index + 1, samples.size());
        int usualAbove = HeaderWords.countUsual(title.cells);
        int usual = HeaderWords.countUsual(record.cells);
        boolean usualBelow = false;
        boolean blankBelow = false;
        for (Sample row : rows) {
            usualBelow |= HeaderWords.countUsual(row.cells) >= usual;
            blankBelow |= row.followsBlankLine();
        }
        if (usual > usualAbove && usual >= Math.min(2, record.filled()) && !usualBelow) {
            return true;
        }
        if (usualAbove > 0) {
            return false;
        }
        boolean isLabel = title.cell(0).endsWith(":") && !title.cells.getLast().endsWith(":");
        int signs = usual > 0 && !usualBelow ? 1 : 0;
        for (int field = 0; field < record.cells.size(); field++) {
            List<String> column = new ArrayList<>();
            for (Sample row : rows) {
                column.add(row.cell(field));
            }
            signs += HeaderWords.contrast(record.cell(field), column);
        }
        int between = index - first - 1;
        return signs >= HeaderWords.ENOUGH + between
                || isLabel
                || (between == 0 && record.followsBlankLine() && !blankBelow);
    }

    /** Whether a record has a cell of digits and no letters, such as a year or a date. */
    private boolean hasFigure(int index) {
        for (String cell : samples.get(index).cells) {
            if (startsWithDigit(cell) && cell.toLowerCase(Locale.ROOT).equals(cell.toUpperCase(Locale.ROOT))) {
                return true;
            }
        }
        return false;
    }

    private static boolean startsWithDigit(String cell) {
        return !cell.isEmpty() && cell.charAt(0) >= '0' && cell.charAt(0) <= '9';
    }

    /** Whether a record has only words, and no two alike. */
    private boolean namesColumns(int index) {
        Sample record = samples.get(index);
        Set<String> names = new HashSet<>();
        for (String cell : record.cells) {
            if (!cell.isEmpty() && (NumberCell.isMissing(cell) || !names.add(cell) || startsWithDigit(cell))) {
                return false;
            }
        }
        for (int below = index + 1; below < samples.size(); below++) {
            if (hasCellWithoutName(samples.get(below), record)) {
                return false;
            }
        }
        return record.numbers.isEmpty() && !names.isEmpty();
    }

    /** A first column of row labels often has no name. */
    private static boolean hasCellWithoutName(Sample record, Sample header) {
        for (int field = 1; field < record.cells.size(); field++) {
            if (!record.cell(field).isEmpty() && header.cell(field).isEmpty() && field != header.blankName) {
                return true;
            }
        }
        return false;
    }

    /** Whether no record above one could be its header, and something shows that it is no mere row with a stray separator. */
    private boolean followsTitles(int index) {
        Sample record = samples.get(index);
        boolean areSingle = true;
        for (Sample above : samples.subList(0, index)) {
            if (!hasCellWithoutName(record, above)) {
                return false;
            }
            areSingle &= above.filled() == 1;
        }
        Sample last = samples.get(index - 1);
        boolean standsApart = record.line > last.line + 1 || last.cells.size() > 1 || record.filled() > 2;
        return numbersUnder(index) > 0 || (areSingle && standsApart);
    }

    /** How many numbers there are in those columns under a record's words that hold nothing else. */
    private int numbersUnder(int index) {
        Sample record = samples.get(index);
        int total = 0;
        for (int field = 0; field < record.cells.size(); field++) {
            int count = 0;
            boolean holdsNumbers = !record.cell(field).isEmpty();
            for (Sample below : samples.subList(index + 1, samples.size())) {
                count += below.numbers.contains(field) ? 1 : 0;
                holdsNumbers &= below.numbers.contains(field) || NumberCell.isMissing(below.cell(field));
            }
            total += holdsNumbers ? count : 0;
        }
        return total;
    }
}
