package org.eigenscript.platform.math;

/**
 * The sine, cosine and tangent.
 *
 * <p>With x = a + r, where a is a multiple of pi / 128, sin(x) = sin(a) * cos(r) + cos(a) * sin(r). A table gives the
 * terms in a, and short series those in the tiny r.
 */
final class Sines {
    static final double PI_LOW = 0x1.1a62633145c07p-53;
    private static final double PI_LOWEST = -0x1.f1976b7ed8fbcp-109;

    private static final int HALF_TURN = 128;
    private static final int QUARTER_TURN = HALF_TURN / 2;
    private static final int TURN = HALF_TURN * 2;
    private static final double STEP_HIGH = Math.PI / HALF_TURN;
    private static final double STEP_LOW = PI_LOW / HALF_TURN;
    private static final double STEP_LOWEST = PI_LOWEST / HALF_TURN;

    /** From here on three parts of pi are too few. StrictMath, which takes over, is within one unit of the last place. */
    private static final double HUGE = 0x1p42;

    /** sin(row * pi / 128), for a whole turn. */
    private static final double[] TABLE = table();

    private Sines() {}

    static double sin(double x) {
        return isOrdinary(x) ? turnedSine(x, 0).high() : StrictMath.sin(x);
    }

    static double cos(double x) {
        return isOrdinary(x) ? turnedSine(x, QUARTER_TURN).high() : StrictMath.cos(x);
    }

    static double tan(double x) {
        return isOrdinary(x)
                ? turnedSine(x, 0).over(turnedSine(x, QUARTER_TURN)).high()
                : StrictMath.tan(x);
    }

    /** A zero is not, because its sign has to be kept. */
    private static boolean isOrdinary(double x) {
        return x != 0 && Math.abs(x) < HUGE;
    }

    /** sin(x + steps * pi / 128). */
    private static Wide turnedSine(double x, int steps) {
        double k = Wide.nearestWhole(x * (1 / STEP_HIGH));
        double near = Math.fma(-k, STEP_HIGH, x);
        double correction = -k * STEP_LOW;
        double r = near + correction;
        double rLow = Wide.roundedOff(near, correction, r) + (Math.fma(-k, STEP_LOW, -correction) - k * STEP_LOWEST);
        return fromTable((int) (long) k + steps, r, rLow);
    }

    private static Wide fromTable(int row, double r, double rLow) {
        int sineAt = 2 * (row & (TURN - 1));
        int cosineAt = 2 * ((row + QUARTER_TURN) & (TURN - 1));
        double sine = TABLE[sineAt];
        double cosine = TABLE[cosineAt];
        double square = r * r;
        double sinRest = rLow - r * square * (1.0 / 6 - square * (1.0 / 120 - square * (1.0 / 5040)));
        double cosRest =
                -r * rLow - square * (0.5 - square * (1.0 / 24 - square * (1.0 / 720 - square * (1.0 / 40320))));
        double step = cosine * r;
        double high = sine + step;
        double low = (sine - high) + step + Math.fma(cosine, r, -step) + (TABLE[sineAt + 1] + TABLE[cosineAt + 1] * r);
        return Wide.sum(high, low + cosine * sinRest + sine * cosRest);
    }

    /** Turns a unit vector step by step through a quarter of the circle, and mirrors that into the other three. */
    private static double[] table() {
        Wide step = new Wide(STEP_HIGH, STEP_LOW);
        Wide stepSine = step.times(series(step, 1));
        Wide stepCosine = series(step, 0);
        double[] table = new double[2 * TURN];
        Wide sine = stepSine;
        Wide cosine = stepCosine;
        for (int row = 1; row <= QUARTER_TURN; row++) {
            sine.write(table, row);
            sine.write(table, HALF_TURN - row);
            sine.negated().write(table, HALF_TURN + row);
            sine.negated().write(table, TURN - row);
            Wide next = sine.times(stepCosine).plus(cosine.times(stepSine));
            cosine = cosine.times(stepCosine).plus(sine.times(stepSine).negated());
            sine = next;
        }
        return table;
    }

    /** The sum of (-x^2)^n / (2n + offset)!, which is cos(x) for an offset of 0 and sin(x) / x for 1. */
    private static Wide series(Wide x, int offset) {
        Wide sum = Wide.of(1);
        for (int n = 14 + offset; n > 1; n -= 2) {
            sum = Wide.of(1).plus(sum.times(x).times(x).over(Wide.of(n * (1.0 - n))));
        }
        return sum;
    }
}
