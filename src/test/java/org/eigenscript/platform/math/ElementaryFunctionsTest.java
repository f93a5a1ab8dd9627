package org.eigenscript.platform.math;

import static java.math.BigDecimal.ONE;
import static java.math.BigDecimal.TWO;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Compares {@link Libm} with series summed to 60 digits. */
class ElementaryFunctionsTest {
    private static final MathContext DIGITS = new MathContext(60);
    private static final BigDecimal NEGLIGIBLE = new BigDecimal("1e-62");
    private static final BigDecimal PI = atan(ONE).multiply(BigDecimal.valueOf(4));
    private static final int SAMPLES = 1000;

    /** Correct rounding allows half a unit of the last place. */
    private static final BigDecimal ALLOWED_UNITS = new BigDecimal("0.501");

    private final SplittableRandom random = new SplittableRandom(1);

    private static BigDecimal exact(double x) {
        return new BigDecimal(x);
    }

    /** Each term is the last one times {@code ratio}, over the next {@code stride} integers after {@code start}. */
    private static BigDecimal taylor(BigDecimal first, BigDecimal ratio, int start, int stride) {
        BigDecimal sum = BigDecimal.ZERO;
        BigDecimal term = first;
        for (int n = start; term.abs().compareTo(NEGLIGIBLE) > 0; n += stride) {
            sum = sum.add(term, DIGITS);
            term = term.multiply(ratio).divide(BigDecimal.valueOf((n + 1L) * (stride == 2 ? n + 2 : 1)), DIGITS);
        }
        return sum;
    }

    private static BigDecimal exp(BigDecimal x) {
        return taylor(ONE, x.divide(BigDecimal.valueOf(1024)), 0, 1).pow(1024, DIGITS);
    }

    /** One step of Halley's method triples the digits of a double. */
    private static BigDecimal log(double x) {
        BigDecimal guess = exact(StrictMath.log(x));
        BigDecimal power = exp(guess);
        return guess.add(TWO.multiply(exact(x).subtract(power)).divide(exact(x).add(power), DIGITS));
    }

    private static BigDecimal sin(BigDecimal x) {
        BigDecimal angle = x.remainder(PI.multiply(TWO));
        return taylor(angle, angle.multiply(angle, DIGITS).negate(), 1, 2);
    }

    private static BigDecimal cos(double x) {
        return sin(exact(x).add(PI.divide(TWO)));
    }

    /** Halves the angle until the series is short. */
    private static BigDecimal atan(BigDecimal x) {
        BigDecimal square = x.multiply(x, DIGITS);
        if (Math.abs(x.doubleValue()) > 0.1) {
            return TWO.multiply(atan(x.divide(ONE.add(ONE.add(square).sqrt(DIGITS)), DIGITS)));
        }
        BigDecimal sum = BigDecimal.ZERO;
        for (int odd = 61; odd > 0; odd -= 2) {
            sum = ONE.divide(BigDecimal.valueOf(odd), DIGITS).subtract(sum.multiply(square), DIGITS);
        }
        return sum.multiply(x, DIGITS);
    }

    private static void assertRounded(BigDecimal expected, double actual, String call) {
        BigDecimal allowed = ALLOWED_UNITS.multiply(exact(Math.ulp(actual)));
        assertTrue(expected.subtract(exact(actual)).abs().compareTo(allowed) <= 0, call + " gave " + actual);
    }

    private double anySize(int lowestPower, int highestPower) {
        return Math.scalb(random.nextDouble(-1, 1), random.nextInt(lowestPower, highestPower));
    }

    @Test
    void expIsRoundedOnceEvenWhenSubnormal() {
        for (int i = 0; i < SAMPLES; i++) {
            for (double x : new double[] {anySize(-30, 10), random.nextDouble(-746, -700), 709.78 - i / 1000.0}) {
                assertRounded(exp(exact(x)), Libm.exp(x), "exp " + x);
            }
        }
    }

    @Test
    void logKeepsItsDigitsNearOneAndAtEverySize() {
        for (int i = 0; i < SAMPLES; i++) {
            for (double x : new double[] {i + 2, 1 + anySize(-40, 0), Math.abs(anySize(-1060, 1024))}) {
                assertRounded(log(x), Libm.log(x), "log " + x);
            }
        }
    }

    @Test
    void powOfFractions() {
        for (int i = 0; i < SAMPLES; i++) {
            double x = random.nextDouble(0.01, 100);
            double y = anySize(-3, 7);
            assertRounded(exp(log(x).multiply(exact(y))), Libm.pow(x, y), "pow " + x + ", " + y);
        }
    }

    /** These include ties, such as 10^23, which go to the even neighbour as literals do. */
    @Test
    void wholePowersAreTheNearestNumbers() {
        for (int base = -20; base <= 20; base++) {
            for (int exponent = base == 0 ? 1 : -70; exponent <= 70; exponent++) {
                BigDecimal power = BigDecimal.valueOf(base).pow(exponent, new MathContext(100));
                assertEquals(power.doubleValue(), Libm.pow(base, exponent), base + "^" + exponent);
            }
        }
    }

    @Test
    void sinesKeepTheirDigitsNearZerosAndFarOut() {
        for (int i = 1; i <= SAMPLES; i++) {
            for (double x : new double[] {random.nextDouble(-7, 7), anySize(-30, 43), i * Math.PI / 2}) {
                BigDecimal sine = sin(exact(x));
                BigDecimal cosine = cos(x);
                assertRounded(sine, Libm.sin(x), "sin " + x);
                assertRounded(cosine, Libm.cos(x), "cos " + x);
                assertRounded(sine.divide(cosine, DIGITS), Libm.tan(x), "tan " + x);
            }
        }
    }

    @Test
    void anglesInEveryQuadrant() {
        for (int i = 0; i < SAMPLES; i++) {
            double y = anySize(-5, 5);
            double x = anySize(-5, 5);
            BigDecimal turn = x > 0 ? BigDecimal.ZERO : y > 0 ? PI : PI.negate();
            BigDecimal angle = atan(exact(y).divide(exact(x), DIGITS)).add(turn);
            assertRounded(angle, Libm.atan2(y, x), "atan2 " + y + ", " + x);
            assertRounded(atan(exact(y)), Libm.atan(y), "atan " + y);
        }
    }

    @Test
    void anAngleDoesNotDependOnTheSizeOfItsSides() {
        for (int i = 0; i < SAMPLES; i++) {
            double y = anySize(-5, 5);
            double x = anySize(-5, 5);
            for (double scale : new double[] {0x1p-900, 0x1p900}) {
                assertEquals(Libm.atan2(y, x), Libm.atan2(y * scale, x * scale), "atan2 " + y + ", " + x);
            }
        }
    }

    @Test
    void arcsKeepTheirDigitsNearTheEnds() {
        for (int i = 0; i < SAMPLES; i++) {
            double gap = anySize(-35, 0);
            for (double x : new double[] {random.nextDouble(-1, 1), Math.signum(gap) - gap}) {
                BigDecimal arc =
                        atan(exact(x).divide(ONE.subtract(exact(x).pow(2)).sqrt(DIGITS), DIGITS));
                assertRounded(arc, Libm.asin(x), "asin " + x);
                assertRounded(PI.divide(TWO).subtract(arc), Libm.acos(x), "acos " + x);
            }
        }
    }

    @Test
    void edgesAgreeWithTheJdk() {
        double[] sizes = {0, Double.MIN_VALUE, 1, 1e308, Double.POSITIVE_INFINITY, Double.NaN};
        for (int i = 0; i < 2 * sizes.length; i++) {
            double x = i % 2 == 0 ? sizes[i / 2] : -sizes[i / 2];
            assertEquals(StrictMath.sin(x), Libm.sin(x), "sin " + x);
            assertEquals(StrictMath.cos(x), Libm.cos(x), "cos " + x);
            assertEquals(StrictMath.tan(x), Libm.tan(x), "tan " + x);
            assertEquals(StrictMath.asin(x), Libm.asin(x), "asin " + x);
            assertEquals(StrictMath.acos(x), Libm.acos(x), "acos " + x);
            assertEquals(StrictMath.log(x), Libm.log(x), "log " + x);
            assertEquals(x == 1 ? Math.E : StrictMath.exp(x), Libm.exp(x), "exp " + x);
            for (double y : new double[] {0, -0.0, 1, -1, 2, 3, -3, 1e308, -1e308}) {
                assertEquals(StrictMath.pow(x, y), Libm.pow(x, y), "pow " + x + ", " + y);
                // The JDK is one unit out on a right angle that leans to the left.
                double angle = Math.abs(x / y) > 0x1p60 ? Math.copySign(Math.PI / 2, x) : StrictMath.atan2(x, y);
                assertEquals(angle, Libm.atan2(x, y), "atan2 " + x + ", " + y);
            }
        }
    }
}
