package org.eigenscript.syntax;

/**
 * What follows the colon in a hole of an f-string: {@code [[fill]align][sign][z][#][0][width][grouping][.precision][type]}. A part
 * that is left out is {@link #ABSENT}, or -1 for the precision.
 *
 * @param fill one character, as its UTF-8 bytes; "" if it is left out
 * @param dropsZeroSign {@code z}: a number that rounds to zero has no minus
 * @param alternate {@code #}: a prefix such as {@code 0x}, or a point that is always there
 * @param zeroPadded {@code 0}: the fill is a zero, and goes after a number's sign, unless the spec says otherwise
 */
public record FormatSpec(
        String fill,
        char align,
        char sign,
        boolean dropsZeroSign,
        boolean alternate,
        boolean zeroPadded,
        int width,
        char grouping,
        int precision,
        char type) {
    public static final char ABSENT = '\0';

    /** The largest width, and the largest precision. */
    public static final int MAX_SIZE = 1_000_000;

    private static final String ALIGNMENTS = "<>^=";
    private static final String TYPES = "dfeg%xobsFEGX";

    /** A text that is no spec. */
    public static final class Invalid extends RuntimeException {
        private static final long serialVersionUID = 1;

        Invalid(String text, String reason) {
            super(
                    "invalid format spec '"
                            + Source.printable(text.substring(0, Math.min(text.length(), Source.MAX_EXCERPT))) + "'"
                            + SyntaxException.DASH + reason,
                    null,
                    false,
                    false);
        }

        @Override
        public String getMessage() {
            return String.valueOf(super.getMessage());
        }
    }

    /** Throws {@link Invalid} for a text that fits no value at all. */
    public static FormatSpec parse(String text) {
        Reader in = new Reader(text);
        String fill = in.fill();
        char align = in.oneOf(ALIGNMENTS);
        char sign = in.oneOf("+- ");
        boolean dropsZeroSign = in.accept('z');
        boolean alternate = in.accept('#');
        boolean zeroPadded = in.accept('0');
        int width = Math.max(0, in.number());
        char grouping = in.oneOf(",_");
        boolean hasPoint = in.accept('.');
        int precision = hasPoint ? in.number() : -1;
        if (hasPoint && precision < 0) {
            throw new Invalid(text, "a number of digits must follow the '.'");
        }
        char type = in.oneOf(TYPES);
        if (in.at < text.length()) {
            throw new Invalid(
                    text,
                    "the order is fill and alignment, sign, width, ',', '.precision', and one of d f e g x o b s or a percent sign, as in '>+10,.2f'");
        }
        FormatSpec spec = new FormatSpec(
                fill, align, sign, dropsZeroSign, alternate, zeroPadded, width, grouping, precision, type);
        spec.check(text);
        return spec;
    }

    private void check(String text) {
        if (isForWholeNumbers() && (precision >= 0 || dropsZeroSign)) {
            throw new Invalid(text, "'" + type + "' is for whole numbers, and takes no precision and no 'z'; use 'f'");
        }
        if (grouping == ',' && radix() != 10) {
            throw new Invalid(text, "the digits of '" + type + "' are grouped with '_', not ','");
        }
        if (type == 's' && needsNumber()) {
            throw new Invalid(text, "'s' takes only a fill, an alignment, a width and a precision");
        }
    }

    /** The fill, or its default. */
    public String padding() {
        return !fill.isEmpty() ? fill : zeroPadded ? "0" : " ";
    }

    /** The alignment, or its default. */
    public char alignment(boolean isNumber) {
        return align != ABSENT ? align : !isNumber ? '<' : zeroPadded ? '=' : '>';
    }

    /** How many halves of the padding come before the digits or the text. */
    public int halvesBefore(boolean isNumber) {
        char side = alignment(isNumber);
        return side == '<' ? 0 : side == '^' ? 1 : 2;
    }

    public boolean isForWholeNumbers() {
        return type == 'd' || radix() != 10;
    }

    public int radix() {
        return switch (type) {
            case 'x', 'X' -> 16;
            case 'o' -> 8;
            case 'b' -> 2;
            default -> 10;
        };
    }

    /** Whether some part of it means nothing for a text. */
    public boolean needsNumber() {
        return (type != ABSENT && type != 's')
                || sign != ABSENT
                || grouping != ABSENT
                || align == '='
                || alternate
                || dropsZeroSign;
    }

    private static final class Reader {
        private final String text;
        private int at;

        Reader(String text) {
            this.text = text;
        }

        private char peek(int position) {
            return position < text.length() ? text.charAt(position) : ABSENT;
        }

        /** The first character, if an alignment follows it. */
        String fill() {
            int end = 1;
            while (end < Lexer.LONGEST_UTF8 && Source.isContinuation(peek(end))) {
                end++;
            }
            if (ALIGNMENTS.indexOf(peek(end)) < 0) {
                return "";
            }
            at = end;
            return text.substring(0, end);
        }

        boolean accept(char wanted) {
            boolean found = peek(at) == wanted;
            at += found ? 1 : 0;
            return found;
        }

        char oneOf(String choices) {
            return choices.indexOf(peek(at)) < 0 ? ABSENT : text.charAt(at++);
        }

        /** -1 if there are no digits. */
        int number() {
            int number = -1;
            while (Lexer.isDigit(peek(at))) {
                number = Math.max(0, number) * 10 + text.charAt(at++) - '0';
                if (number > MAX_SIZE) {
                    throw new Invalid(text, "a width or a precision is at most " + MAX_SIZE);
                }
            }
            return number;
        }
    }
}
