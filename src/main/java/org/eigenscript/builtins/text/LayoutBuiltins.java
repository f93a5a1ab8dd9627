package org.eigenscript.builtins.text;

import static org.eigenscript.vm.library.Builtin.Effect.READS;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.eigenscript.builtins.support.Sizes;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.library.Builtin;

/** What the module {@code format} is built on. */
final class LayoutBuiltins {
    /** Each is exact in a double. */
    private static final double[] POWERS = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22
    };

    /** A larger product would have digits that the number lacks. */
    private static final double LARGEST_PRODUCT = 1e15;

    private static final int MAX_DECIMALS = 10_000;

    private LayoutBuiltins() {}

    @Builtin(name = "_text_width", doc = "The columns that a text takes in a terminal.", effect = READS, pure = true)
    static int width(String text) {
        return DisplayWidth.of(text);
    }

    @Builtin(name = "_format_digits", doc = "A number with a whole number of decimals.", effect = READS, pure = true)
    static String fixed(long number, double decimals) {
        if (!Value.isNumber(number)) {
            throw ScriptError.type("format: the value must be a number (got " + Value.typeName(number) + ")");
        }
        if (decimals > MAX_DECIMALS) {
            throw ScriptError.limit("format: too many decimals (the limit is " + MAX_DECIMALS + ")");
        }
        int places = Sizes.count("format", decimals);
        double value = Value.number(number);
        String digits = scaled(Math.abs(value), places);
        StringBuilder text = new StringBuilder(digits.length() + places + 3).append(value < 0 ? "-" : "");
        text.repeat('0', Math.max(0, places + 1 - digits.length())).append(digits);
        return (places == 0 ? text : text.insert(text.length() - places, '.')).toString();
    }

    /** The digits of a size times a power of ten, with a half rounded up. */
    private static String scaled(double size, int places) {
        if (places < POWERS.length && size * POWERS[places] < LARGEST_PRODUCT) {
            return Long.toString(Math.round(size * POWERS[places]));
        }
        return new BigDecimal(NumberText.of(size))
                .setScale(places, RoundingMode.HALF_UP)
                .unscaledValue()
                .toString();
    }
}
