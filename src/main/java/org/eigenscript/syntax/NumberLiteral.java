package org.eigenscript.syntax;

import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Span;

/** Gives the text of a number token its value. */
final class NumberLiteral {
    /** The largest number of the language. */
    private static final double CEILING = 1e308;

    /** Every integer of this many decimal digits is exact in a double. */
    private static final int EXACT_DIGITS = 15;

    private NumberLiteral() {}

    static Expr.Num parse(String text, Span span) {
        double value = value(text);
        return new Expr.Num(Math.min(value, CEILING), value > CEILING, span);
    }

    private static double value(String text) {
        if (isShortInteger(text)) {
            return (double) Long.parseLong(text);
        }
        if (!text.startsWith("0x") && !text.startsWith("0X")) {
            return Double.parseDouble(text);
        }
        double value = 0;
        for (int i = 2; i < text.length(); i++) {
            value = value * 16 + Character.digit(text.charAt(i), 16);
        }
        return value;
    }

    private static boolean isShortInteger(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return text.length() <= EXACT_DIGITS;
    }
}
