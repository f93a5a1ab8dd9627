package org.eigenscript.builtins.csv;

/**
 * The apostrophe that keeps a spreadsheet from running a text as a formula, or reading it as a number. A text that already
 * looks guarded gets one more, so taking one off always gives back what was written.
 */
final class TextGuard {
    static final char MARK = '\'';

    private static final String FORMULA_STARTS = "=+-@\t\r";

    private TextGuard() {}

    /** Whether a cell that is read starts with a guard. */
    static boolean isOn(String cell) {
        int marks = 0;
        while (marks < cell.length() && cell.charAt(marks) == MARK) {
            marks++;
        }
        return marks > 0 && (isFormula(cell.substring(marks)) || isNumberWithComma(cell.substring(marks)));
    }

    /** A negative number and a lone dash are harmless. */
    static boolean isFormula(String text) {
        return !text.isEmpty()
                && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0
                && !(text.charAt(0) == '-' && (text.length() == 1 || NumberCell.isNumber(text)));
    }

    /** Such a number is in quotes anyway, so they cannot mark it as text. */
    static boolean isNumberWithComma(String text) {
        return text.indexOf(',') >= 0 && NumberCell.isNumber(text);
    }
}
