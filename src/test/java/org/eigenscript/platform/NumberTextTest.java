package org.eigenscript.platform;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Random;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.eigenscript.platform.json.JsonStringLexer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumberTextTest {
    /** The definition, with no short cuts. */
    private static String slowly(double value) {
        BigDecimal exact = new BigDecimal(value);
        if (Math.abs(value) < 0x1p53 && value == Math.rint(value)) {
            return exact.toBigIntegerExact().toString();
        }
        for (int precision = 15; ; precision++) {
            BigDecimal rounded = exact.round(new MathContext(precision, RoundingMode.HALF_EVEN))
                    .stripTrailingZeros();
            if (Double.parseDouble(rounded.toString()) == value) {
                int exponent = rounded.precision() - rounded.scale() - 1;
                return exponent >= -4 && exponent < precision
                        ? rounded.toPlainString()
                        : rounded.scaleByPowerOfTen(-exponent).toPlainString()
                                + String.format(Locale.ROOT, "e%+03d", exponent);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "-0.0, 0",
        "-12, -12",
        "0.1, 0.1",
        "0.30000000000000004, 0.30000000000000004",
        "1e15, 1000000000000000",
        "1e16, 1e+16",
        "0.0001, 0.0001",
        "0.00001, 1e-05",
        "4.9e-324, 4.94065645841247e-324",
        "-1e308, -1e+308",
        "9007199254740992, 9007199254740992",
        "12345678901234567, 12345678901234568",
        "-Infinity, -inf",
        "NaN, nan",
        "123456789012345678, 1.2345678901234568e+17",
        "1000000000000000.5, 1000000000000000.5"
    })
    void writes(double value, String text) {
        assertEquals(text, NumberText.of(value));
    }

    @Test
    void writesEveryPowerOfTwoAndItsNeighbours() {
        for (int exponent = -1074; exponent <= 1023; exponent++) {
            double power = Math.scalb(1.0, exponent);
            for (double value : new double[] {Math.nextDown(power), power, -power, Math.nextUp(power)}) {
                assertEquals(slowly(value), NumberText.of(value));
            }
        }
    }

    @Property(tries = 20_000)
    void writesAnyDoubleAndReadsItBack(@ForAll long seed) {
        // jqwik favours small numbers; the multiplier spreads them over all bit patterns.
        double value = Double.longBitsToDouble(seed * 0x9E3779B97F4A7C15L);
        Assume.that(Double.isFinite(value) && value != 0);
        assertEquals(slowly(value), NumberText.of(value));
        assertEquals(value, NumberText.parse(NumberText.of(value)));
    }

    @Property(tries = 20_000)
    void writesEverydayDecimals(@ForAll long digits, @ForAll @IntRange(min = -25, max = 20) int exponent) {
        double value = Double.parseDouble(digits + "e" + exponent);
        assertEquals(slowly(value), NumberText.of(value));
    }

    @Test
    void writesAndReadsDecimalsOfEveryLengthAndSize() {
        Random random = new Random(1);
        for (int round = 0; round < 100_000; round++) {
            long digits = random.nextLong(1, (long) Math.pow(10, random.nextInt(1, 19)));
            String text = BigDecimal.valueOf(digits, random.nextInt(24)).toPlainString()
                    + (round % 3 == 0 ? "e" + random.nextInt(-290, 290) : "");
            double value = Double.parseDouble(text);
            assertEquals(value, NumberText.parse(text), text);
            assertEquals(-value, new JsonStringLexer(Bytes.encode("-" + text)).number(), text);
            // The others have few bits, which makes ties, or lie beside a power of ten.
            double few = Math.scalb((double) digits, -random.nextInt(60));
            double beside = Math.pow(10, round % 61 - 30) * (1 + random.nextInt(-500, 500) * 0x1p-53);
            for (double written : new double[] {value, -Math.nextUp(value), few, beside}) {
                assertEquals(slowly(written), NumberText.of(written));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "'', 0",
        "'\t 12 ', 12",
        "12abc, 12",
        "abc, 0",
        ".5, 0.5",
        "5., 5",
        "., 0",
        "-.5e1, -5",
        "+3, 3",
        "--3, 0",
        "'- 3', 0",
        "-, 0",
        "-0, -0.0",
        "1e, 1",
        "1e+, 1",
        "1E3x, 1000",
        "1d, 1",
        "1e99999999999999999999, Infinity",
        "2e-00000000001, 0.2",
        "010, 10",
        "1e999, Infinity",
        "1e-999, 0",
        "0x1F, 31",
        "-0X10, -16",
        "0x1f.8p1, 31",
        "0x, 0",
        "INF!, Infinity",
        "information, 0",
        "Nantes, 0",
        "-infinity, -Infinity",
        "nan, NaN"
    })
    void reads(String text, double value) {
        assertEquals(value, NumberText.parse(text));
    }
}
