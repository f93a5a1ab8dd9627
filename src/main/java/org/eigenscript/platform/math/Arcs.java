package org.eigenscript.platform.math;

/**
 * The inverse trigonometric functions, each as the angle of a point.
 *
 * <p>With c the grid point nearest to a slope y / x of at most 1, atan(y / x) = atan(c) + atan(t), where t = (y - c * x)
 * / (x + c * y) is tiny.
 */
final class Arcs {
    private static final int GRID = 64;

    /** Within these bounds no product overflows and no low part underflows. */
    private static final double SMALLEST = 0x1p-400;

    private static final double LARGEST = 0x1p400;

    /** atan(row / 64). */
    private static final double[] TABLE = table();

    private Arcs() {}

    static double asin(double x) {
        return isOrdinarySide(x)
                ? Math.copySign(angle(Wide.of(Math.abs(x)), otherSide(x), false), x)
                : StrictMath.asin(x);
    }

    static double acos(double x) {
        return isOrdinarySide(x) ? angle(otherSide(x), Wide.of(Math.abs(x)), x < 0) : StrictMath.acos(x);
    }

    static double atan2(double y, double x) {
        double up = Math.abs(y);
        double across = Math.abs(x);
        if (!isOrdinary(up) || !isOrdinary(across)) {
            // A power of two changes no digit and no angle.
            int scale = -Math.getExponent(Math.max(up, across));
            up = Math.scalb(up, scale);
            across = Math.scalb(across, scale);
        }
        if (isOrdinary(up) && isOrdinary(across)) {
            return Math.copySign(angle(Wide.of(up), Wide.of(across), x < 0), y);
        }
        // One side is nothing beside the other. The JDK misrounds a right angle that leans to the left.
        return up > across ? Math.copySign(Math.PI / 2, y) : StrictMath.atan2(y, x);
    }

    private static boolean isOrdinary(double x) {
        return Math.abs(x) > SMALLEST && Math.abs(x) < LARGEST;
    }

    private static boolean isOrdinarySide(double x) {
        return Math.abs(x) > SMALLEST && Math.abs(x) < 1;
    }

    /** sqrt(1 - x^2). */
    private static Wide otherSide(double x) {
        double square = x * x;
        double rest = 1 - square;
        double restLow = (1 - rest) - square - Math.fma(x, x, -square);
        double root = Math.sqrt(rest + restLow);
        return new Wide(root, (Math.fma(-root, root, rest) + restLow) / (2 * root));
    }

    /** The angle of a point with positive coordinates, or of its mirror image to the left of the y axis. */
    private static double angle(Wide y, Wide x, boolean isLeft) {
        boolean isSteep = y.high() > x.high();
        Wide arc = isSteep ? arc(x.high(), x.low(), y.high(), y.low()) : arc(y.high(), y.low(), x.high(), x.low());
        double halfTurns = isSteep ? 0.5 : isLeft ? 1 : 0;
        double sign = isSteep == isLeft ? 1 : -1;
        double high = halfTurns * Math.PI + sign * arc.high();
        return high
                + ((halfTurns * Math.PI - high) + sign * arc.high() + (halfTurns * Sines.PI_LOW + sign * arc.low()));
    }

    /** atan(y / x), for y up to x. */
    private static Wide arc(double y, double yLow, double x, double xLow) {
        int row = (int) (y / x * GRID + 0.5);
        double c = row * (1.0 / GRID);
        double cx = c * x;
        double above = y - cx;
        double aboveLow = yLow - c * xLow - Math.fma(c, x, -cx);
        double below = Math.fma(c, y, x);
        double belowLow = Math.fma(c, y, x - below) + (xLow + c * yLow);
        double inverse = 1 / below;
        double t = (above + aboveLow) * inverse;
        double tLow = (Math.fma(-t, below, above) + aboveLow - t * belowLow) * inverse;
        double high = TABLE[2 * row] + t;
        return Wide.sum(high, (TABLE[2 * row] - high) + t + TABLE[2 * row + 1] + tLow + fromCube(t));
    }

    /** The series of atan(t) from its second term on. */
    private static double fromCube(double t) {
        double square = t * t;
        return -t * square * (1.0 / 3 - square * (0.2 - square * (1.0 / 7 - square * (1.0 / 9))));
    }

    /** Adds up the angles between neighbouring points, whose tangents are small enough for a short series. */
    private static double[] table() {
        double[] table = new double[2 * (GRID + 1)];
        for (int row = 1; row <= GRID; row++) {
            Wide t = Wide.of(GRID).over(Wide.of(GRID * GRID + row * (row - 1.0)));
            Wide ratio = t.times(t).negated();
            Wide sum = Wide.read(table, row - 1);
            for (int odd = 1; odd < 15; odd += 2) {
                sum = sum.plus(t.over(Wide.of(odd)));
                t = t.times(ratio);
            }
            sum.write(table, row);
        }
        return table;
    }
}
