package org.eigenscript.builtins.csv;

import java.util.BitSet;
import java.util.Locale;
import org.eigenscript.heap.values.Value;
import org.jspecify.annotations.Nullable;

/**
 * One column of a table. It is shown all its cells, and from them settles on one type and one decimal mark; then it reads them.
 * It holds numbers only if every cell is a number or missing, and nothing suggests that the cells are codes.
 */
final class CsvColumn {
    /** The type that the script has asked for. */
    enum Wanted {
        ANY,
        TEXT,
        NUMBER
    }

    /** What the cells look like with one decimal mark. */
    private static final class Reading {
        final NumberCell number;
        boolean fits;
        boolean mayBeCodes;
        boolean hasQuantity;

        Reading(char point, String given) {
            number = new NumberCell(point);
            fits = given.isEmpty() || given.charAt(0) == point;
        }

        boolean reads(CsvScanner record, int field) {
            return fits && number.read(record.text, record.start(field), record.end(field));
        }

        void note(boolean isNumber) {
            fits = isNumber;
            mayBeCodes |= isNumber && number.mayBeCode;
            hasQuantity |= isNumber && number.isQuantity;
        }
    }

    /** Versions go by small numbers or by years. */
    private static final int LARGEST_MAJOR_VERSION = 9999;

    final String name;
    final int field;
    private final Wanted wanted;
    private final Reading withPoint;
    private final Reading withComma;

    /** The whole parts of the cells that are like 1.10, and of those like 1.9. One in both sets suggests versions. */
    private final BitSet paddedMajors = new BitSet();

    private final BitSet shortMajors = new BitSet();

    private boolean hasNumber;
    private boolean hasQuotedNumber;
    private boolean hasUnmarkedNumber;
    private boolean hasTrailingZero;
    private boolean hasComma;

    /** The first cell with a point or a comma. */
    private String marked = "";

    private int markedLine;

    /** Null for text. */
    private @Nullable NumberCell reader;

    /** @param decimal the mark that the script has named, or "" */
    CsvColumn(String name, int field, Wanted wanted, String decimal) {
        this.name = name;
        this.field = field;
        this.wanted = wanted;
        withPoint = new Reading('.', decimal);
        withComma = new Reading(',', decimal);
    }

    void see(CsvScanner record) {
        if (wanted == Wanted.TEXT || !(withPoint.fits || withComma.fits) || record.isEmpty(field)) {
            return;
        }
        boolean fitsPoint = withPoint.reads(record, field);
        boolean fitsComma = withComma.reads(record, field);
        if (!fitsPoint && !fitsComma) {
            String cell = record.cell(field);
            if (NumberCell.isMissing(cell)) {
                return;
            }
            if (wanted == Wanted.NUMBER) {
                throw new CsvFault(
                        record.line(),
                        "'" + cell + "' in column '" + name + "' is not a number"
                                + (NumberCell.isNumber(cell) ? " with the column's decimal mark" : ""));
            }
        }
        withPoint.note(fitsPoint);
        withComma.note(fitsComma);
        if (fitsPoint || fitsComma) {
            noteSpelling(record, fitsPoint ? withPoint.number : withComma.number);
        }
    }

    private void noteSpelling(CsvScanner record, NumberCell number) {
        hasNumber = true;
        hasUnmarkedNumber |= !number.hasMark;
        hasComma |= number.hasMark && withComma.fits && withComma.number.decimals >= 0;
        hasQuotedNumber |= record.isQuoted(field) && !CsvWriter.needsQuotes(record.cell(field));
        if (number.hasMark && marked.isEmpty()) {
            marked = record.cell(field);
            markedLine = record.line();
        }
        if (number.mayBeVersion) {
            boolean endsInZero = record.text[record.end(field) - 1] == '0';
            hasTrailingZero |= endsInZero;
            if (number.value <= LARGEST_MAJOR_VERSION && number.decimals == 1 && !endsInZero) {
                shortMajors.set((int) number.value);
            } else if (number.value <= LARGEST_MAJOR_VERSION && number.decimals == 2 && endsInZero) {
                paddedMajors.set((int) number.value);
            }
        }
    }

    /** Decides between text and numbers, once every cell is seen. */
    void chooseType(boolean quotesMarkText) {
        Reading reading = withPoint.fits ? withPoint : withComma;
        boolean isText = !hasNumber
                || (hasQuotedNumber && quotesMarkText)
                || (reading.mayBeCodes && !reading.hasQuantity)
                || (withPoint.fits && holdsVersions());
        reader = reading.fits && (wanted == Wanted.NUMBER || !isText) ? reading.number : null;
    }

    private boolean holdsVersions() {
        String title = name.toLowerCase(Locale.ROOT);
        boolean isNamedSo = (title.contains("version") && !title.contains("conversion")) || title.equals("release");
        return (isNamedSo && hasTrailingZero) || paddedMajors.intersects(shortMajors);
    }

    /** Whether it holds numbers that can be read only with this decimal mark. */
    boolean proves(char point) {
        return reader != null
                && withPoint.fits != withComma.fits
                && !marked.isEmpty()
                && withPoint.fits == (point == '.');
    }

    /** Whether it holds numbers that the two marks read differently, as they do 1.200. */
    boolean isAmbiguous() {
        return reader != null && withPoint.fits && withComma.fits && !marked.isEmpty();
    }

    /** Whether an ambiguous column is as a program prints fractions: with a point, and with fixed decimals or none to spare. */
    boolean looksPrinted() {
        return !hasComma && (!hasUnmarkedNumber || !hasTrailingZero);
    }

    void useMark(char point) {
        reader = (point == '.' ? withPoint : withComma).number;
    }

    CsvFault ambiguity() {
        String digits = marked.replace(".", "").replace(",", "");
        return new CsvFault(
                markedLine,
                "'" + marked + "' in column '" + name + "' may be " + digits
                        + " or a fraction, and the file does not show which; pass its decimal mark, {\"decimal\": \".\"} or {\"decimal\": \",\"}");
    }

    /** The value of this column's cell in a record, owned. */
    long read(CsvScanner record) {
        if (reader == null) {
            return record.string(field);
        }
        return reader.read(record.text, record.start(field), record.end(field)) ? Value.of(reader.value) : Value.NULL;
    }
}
