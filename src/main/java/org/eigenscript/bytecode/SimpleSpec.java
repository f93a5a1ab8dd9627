package org.eigenscript.bytecode;

import org.eigenscript.syntax.FormatSpec;

/**
 * The usual format specs, each packed into an int for machine code to read: a fill of one byte, an alignment, a width, commas, and
 * {@code d}, {@code f} or {@code s}.
 */
public final class SimpleSpec {
    /** Stands for any other spec. */
    public static final int NONE = 0;

    // Where each field starts. The first two take a byte each.
    public static final int FILL = 0;
    public static final int WIDTH = 8;
    public static final int PLACES = 16;
    public static final int PLACES_MASK = 15;

    /** How many halves of the padding come first, for a text and for a number. */
    public static final int TEXT_ALIGN = 20;

    public static final int NUMBER_ALIGN = 22;
    public static final int ALIGN_MASK = 3;

    public static final int TAKES_TEXT = 1 << 24;
    public static final int TAKES_WHOLE = 1 << 25;
    public static final int TAKES_FRACTION = 1 << 26;

    /** Not set where the padding would go after the sign. */
    public static final int TAKES_NEGATIVE = 1 << 27;

    public static final int HAS_COMMAS = 1 << 28;

    private static final int MAX_WIDTH = 255;
    private static final int MAX_PLACES = 9;

    private SimpleSpec() {}

    public static int pack(FormatSpec spec) {
        boolean isFixed = spec.type() == 'f' && spec.precision() >= 0 && spec.precision() <= MAX_PLACES;
        boolean isPlain =
                spec.precision() < 0 && (spec.type() == FormatSpec.ABSENT || spec.type() == 'd' || spec.type() == 's');
        boolean padsAfterSign = spec.alignment(true) == '=';
        boolean hasCommas = spec.grouping() == ',' && !padsAfterSign;
        if (!(isFixed || isPlain)
                || spec.padding().length() > 1
                || spec.width() > MAX_WIDTH
                || spec.sign() != FormatSpec.ABSENT
                || spec.alternate()
                || spec.dropsZeroSign()
                || (spec.grouping() != FormatSpec.ABSENT && !hasCommas)) {
            return NONE;
        }
        return (spec.padding().charAt(0) << FILL)
                | (spec.width() << WIDTH)
                | (Math.max(0, spec.precision()) << PLACES)
                | (spec.halvesBefore(false) << TEXT_ALIGN)
                | (spec.halvesBefore(true) << NUMBER_ALIGN)
                | (spec.needsNumber() ? 0 : TAKES_TEXT)
                | (spec.type() == 's' ? 0 : TAKES_WHOLE)
                | (isFixed ? TAKES_FRACTION : 0)
                | (padsAfterSign ? 0 : TAKES_NEGATIVE)
                | (hasCommas ? HAS_COMMAS : 0);
    }
}
