package org.eigenscript.plot.axis;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/**
 * Offers sets of round ticks for a scale, densest first, so that a layout can take the first whose labels fit. Ticks are exact
 * decimals. There is no offset or factor to look for in a corner: of long labels that differ only in their last digits, the
 * first is whole and the others say what to add to it.
 */
public final class Ticks {
    private static final int[] ROUND = {1, 2, 5};
    private static final int[] DECADE_STRIDES = {1, 2, 3, 5, 10, 20, 50, 100, 200, 500};
    private static final int MOST = 12;

    /** Labels up to this long have no exponent. */
    private static final int PLAIN_LENGTH = 6;

    /** A label this long is given as a distance from the first, if that saves some characters. */
    private static final int LONG_LABEL = 10;

    private static final int WORTH_SAVING = 3;

    /** Below this ratio of its ends, a log axis has the ticks of a linear one. */
    private static final double NEARLY_LINEAR = 8;

    private static final double MOST_DECADES_WITH_MINORS = 8;

    private Ticks() {}

    public static List<List<Tick>> choices(Scale scale) {
        return scale.isLog() && scale.high() / scale.low() >= NEARLY_LINEAR ? logarithmic(scale) : linear(scale);
    }

    /** The least of 1, 2 and 5 times a power of ten that is at least some size. */
    public static BigDecimal roundStep(double atLeast) {
        for (int power = (int) Math.floor(Math.log10(atLeast)) - 1; ; power++) {
            for (int digit : ROUND) {
                BigDecimal step = BigDecimal.valueOf(digit, -power);
                if (step.doubleValue() >= atLeast) {
                    return step;
                }
            }
        }
    }

    private static List<List<Tick>> linear(Scale scale) {
        double least = Math.max(scale.high() / MOST - scale.low() / MOST, Double.MIN_VALUE);
        boolean isWhole = scale.isWhole() && Math.floor(scale.high()) >= scale.low();
        BigDecimal step = roundStep(isWhole ? Math.max(1, least) : least);
        BigDecimal low = BigDecimal.valueOf(scale.low());
        BigDecimal high = BigDecimal.valueOf(scale.high());
        List<List<Tick>> choices = new ArrayList<>();
        while (true) {
            List<BigDecimal> values = new ArrayList<>();
            BigDecimal value = low.divide(step, 0, RoundingMode.CEILING).multiply(step);
            for (; value.compareTo(high) <= 0; value = value.add(step)) {
                values.add(value);
            }
            choices.add(shortened(labelled(scale, values, true), values));
            if (values.size() <= 1 || Double.isInfinite(step.doubleValue() * 2)) {
                return choices;
            }
            step = roundStep(Math.nextUp(step.doubleValue()));
        }
    }

    private static List<List<Tick>> logarithmic(Scale scale) {
        List<List<Tick>> choices = new ArrayList<>();
        List<BigDecimal> subdivided = multiples(scale, 1, ROUND);
        if (multiples(scale, 1, 1).size() < ROUND.length) {
            choices.add(labelled(scale, subdivided, false));
        }
        for (int stride : DECADE_STRIDES) {
            List<BigDecimal> decades = multiples(scale, stride, 1);
            if (decades.size() <= MOST) {
                choices.add(labelled(scale, decades, false));
            }
        }
        if (Math.log10(scale.high()) - Math.log10(scale.low()) <= MOST_DECADES_WITH_MINORS) {
            for (BigDecimal minor : multiples(scale, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9)) {
                for (List<Tick> ticks : choices) {
                    ticks.add(new Tick(scale.fraction(minor.doubleValue()), ""));
                }
            }
        }
        return choices;
    }

    /** The values on a scale that are one of some digits times a power of ten, whose exponent is a multiple of a stride. */
    private static List<BigDecimal> multiples(Scale scale, int stride, int... digits) {
        List<BigDecimal> values = new ArrayList<>();
        int first = Math.floorDiv((int) Math.floor(Math.log10(scale.low())), stride) * stride;
        for (int power = first; power <= Math.log10(scale.high()) + 1; power += stride) {
            for (int digit : digits) {
                BigDecimal value = BigDecimal.valueOf(digit, -power);
                if (value.doubleValue() >= scale.low() && value.doubleValue() <= scale.high()) {
                    values.add(value);
                }
            }
        }
        return values;
    }

    private static List<Tick> labelled(Scale scale, List<BigDecimal> values, boolean alignsDecimals) {
        List<String> labels = labels(values, alignsDecimals);
        List<Tick> ticks = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            ticks.add(new Tick(scale.fraction(values.get(i).doubleValue()), labels.get(i)));
        }
        return ticks;
    }

    private static List<Tick> shortened(List<Tick> ticks, List<BigDecimal> values) {
        List<BigDecimal> distances = new ArrayList<>();
        int longest = 0;
        for (int i = 0; i < values.size(); i++) {
            distances.add(values.get(i).subtract(values.getFirst()));
            longest = Math.max(longest, ticks.get(i).label().length());
        }
        List<String> labels = labels(distances, true);
        if (longest < LONG_LABEL || labels.getLast().length() + 1 > longest - WORTH_SAVING) {
            return ticks;
        }
        List<Tick> shortened = new ArrayList<>(ticks.subList(0, 1));
        for (int i = 1; i < values.size(); i++) {
            shortened.add(new Tick(ticks.get(i).fraction(), "+" + labels.get(i)));
        }
        return shortened;
    }

    /** Either all have an exponent or none has. */
    private static List<String> labels(List<BigDecimal> values, boolean alignsDecimals) {
        int plainLength = 0;
        int exponentLength = 0;
        for (BigDecimal value : values) {
            plainLength =
                    Math.max(plainLength, plain(value.abs(), alignsDecimals).length());
            exponentLength = Math.max(exponentLength, withExponent(value.abs()).length());
        }
        // A round million is 7 digits, and is read more easily than 2e5 beside 1e6.
        boolean isPlain = plainLength <= Math.max(PLAIN_LENGTH + (alignsDecimals ? 1 : 0), exponentLength);
        List<String> labels = new ArrayList<>();
        for (BigDecimal value : values) {
            labels.add(isPlain ? plain(value, alignsDecimals) : withExponent(value));
        }
        return labels;
    }

    private static String plain(BigDecimal value, boolean keepsZeros) {
        return (keepsZeros ? value : value.stripTrailingZeros()).toPlainString();
    }

    private static String withExponent(BigDecimal value) {
        BigDecimal digits = value.stripTrailingZeros();
        int exponent = digits.precision() - digits.scale() - 1;
        return digits.movePointLeft(exponent).toPlainString() + (exponent == 0 ? "" : "e" + exponent);
    }

    /** A value to three digits, or a whole number of a few digits as it is. */
    public static String brief(double value) {
        BigDecimal exact = BigDecimal.valueOf(value);
        BigDecimal shown = value == Math.rint(value) && Math.abs(value) < 1e6 ? exact : exact.round(new MathContext(3));
        String plain = plain(shown, false);
        return plain.length() <= PLAIN_LENGTH + 1 ? plain : withExponent(shown);
    }
}
