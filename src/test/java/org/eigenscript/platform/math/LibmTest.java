package org.eigenscript.platform.math;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LibmTest {
    private static final MathContext DIGITS = new MathContext(50);
    private static final BigDecimal LN_2 = ln(BigDecimal.TWO);

    /** By the series of atanh, for an argument between 1 and 2. */
    private static BigDecimal ln(BigDecimal x) {
        BigDecimal s = x.subtract(BigDecimal.ONE).divide(x.add(BigDecimal.ONE), DIGITS);
        BigDecimal square = s.multiply(s, DIGITS);
        BigDecimal sum = BigDecimal.ZERO;
        for (int odd = 101; odd > 0; odd -= 2) {
            sum = sum.multiply(square, DIGITS).add(BigDecimal.TWO.divide(BigDecimal.valueOf(odd), DIGITS));
        }
        return sum.multiply(s);
    }

    private static double exactLog2(double x) {
        int exponent = Math.getExponent(x);
        BigDecimal fraction = ln(new BigDecimal(Math.scalb(x, -exponent))).divide(LN_2, DIGITS);
        return fraction.add(BigDecimal.valueOf(exponent)).doubleValue();
    }

    @Test
    void log2IsCorrectlyRounded() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 1; i <= 2000; i++) {
            double nearOne = 1 + Math.scalb(random.nextDouble() - 0.5, -random.nextInt(50));
            double anySize = Math.scalb(1 + random.nextDouble(), random.nextInt(-1022, 1023));
            for (double x : new double[] {i, 1.0 / i, nearOne, anySize}) {
                assertEquals(exactLog2(x), Libm.log2(x), Double.toHexString(x));
            }
        }
    }

    /** Enough arguments near 1 that some lie too close to a tie for the fast path to decide. */
    @Test
    void bothPathsOfLog2Agree() {
        SplittableRandom random = new SplittableRandom(2);
        for (int i = 0; i < 50_000; i++) {
            double x = random.nextDouble(0.98, 1.02);
            assertEquals(Log2.bitByBit(0, x), Libm.log2(x));
        }
    }

    @Test
    void log2IsExactAtPowersOfTwoAndFollowsCAtTheEdges() {
        for (int exponent = -1074; exponent <= 1023; exponent++) {
            assertEquals(exponent, Libm.log2(Math.scalb(1.0, exponent)));
        }
        assertEquals(1024, Libm.log2(Double.MAX_VALUE));
        assertEquals(Double.NEGATIVE_INFINITY, Libm.log2(0));
        assertEquals(Double.NaN, Libm.log2(-1));
    }

    @Test
    void fmodsShortCutChangesNoResult() {
        double[] sizes = {0, 1, 3, 6, 2.5, 0x1p53, 0x1p62, 0x1p63, 1e19, 1e308};
        for (double x : sizes) {
            for (double y : sizes) {
                assertEquals(x % y, Libm.fmod(x, y));
                assertEquals(-x % y, Libm.fmod(-x, y));
                assertEquals(x % -y, Libm.fmod(x, -y));
                assertEquals(-x % -y, Libm.fmod(-x, -y));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "0.5, 1",
        "2.5, 3",
        "-2.5, -3",
        "2.4, 2",
        "-0.2, -0.0",
        "0.49999999999999994, 0",
        "1e300, 1e300",
        "4503599627370497, 4503599627370497"
    })
    void roundTakesHalvesAwayFromZero(double x, double rounded) {
        assertEquals(rounded, Libm.round(x));
    }

    @Test
    void toInt64GivesTheSmallestLongOutOfRange() {
        assertEquals(-2, Libm.toInt64(-2.9));
        assertEquals(Long.MAX_VALUE - 1023, Libm.toInt64(Math.nextDown(0x1p63)));
        for (double x : new double[] {0x1p63, 1e308, -1e308, Double.NaN}) {
            assertEquals(Long.MIN_VALUE, Libm.toInt64(x));
        }
    }
}
