package org.eigenscript.plot;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.eigenscript.plot.axis.Extent;
import org.eigenscript.plot.axis.Scale;
import org.eigenscript.plot.axis.Ticks;

/** The edges of a histogram's bins. A bin has its lower edge, and the last has its upper edge too. */
final class Bins {
    private static final int MOST_CHOSEN = 60;
    private static final int FEWEST_CHOSEN = 6;

    /** Beyond this, a double has no halves. */
    private static final double LARGEST_WHOLE = 0x1p51;

    private final double[] edges;

    private Bins(double[] edges) {
        this.edges = edges;
    }

    /** Bins of one width, as the axis sees it. */
    static Bins even(Scale range, int count) {
        double[] edges = new double[count + 1];
        BigDecimal low = BigDecimal.valueOf(range.low());
        BigDecimal span = BigDecimal.valueOf(range.high()).subtract(low);
        for (int i = 1; i < count; i++) {
            // In decimal, so that 0.3 is in the bin that starts at 0.3.
            edges[i] = range.isLog()
                    ? range.valueAt((double) i / count)
                    : low.add(span.multiply(BigDecimal.valueOf(i))
                                    .divide(BigDecimal.valueOf(count), MathContext.DECIMAL128))
                            .doubleValue();
        }
        edges[0] = range.low();
        edges[count] = range.high();
        return new Bins(edges);
    }

    /** Bins of a round width, more of them for more values. Each holds equally many whole numbers, if the values are such. */
    static Bins chosen(Extent extent, Scale range, long values) {
        int count = Math.clamp(Math.round(4 * Math.cbrt((double) values)), FEWEST_CHOSEN, MOST_CHOSEN);
        if (range.isLog()) {
            return even(range, count * 2 / 3);
        }
        boolean isWhole = extent.isWhole() && Math.max(-extent.low(), extent.high()) < LARGEST_WHOLE;
        BigDecimal width = Ticks.roundStep(range.high() / count - range.low() / count);
        if (isWhole && (width.doubleValue() <= 1 || extent.high() - extent.low() < MOST_CHOSEN / 2.0)) {
            Scale centred = range.between(extent.low() - 0.5, extent.high() + 0.5);
            return even(centred, (int) (extent.high() - extent.low()) + 1);
        }
        BigDecimal first = BigDecimal.valueOf(extent.low()).divide(width, 0, RoundingMode.FLOOR);
        BigDecimal last = BigDecimal.valueOf(extent.high()).divide(width, 0, RoundingMode.FLOOR);
        double[] edges = new double[last.subtract(first).intValue() + 2];
        for (int i = 0; i < edges.length; i++) {
            edges[i] = first.add(BigDecimal.valueOf(i)).multiply(width).doubleValue();
        }
        return new Bins(edges);
    }

    int count() {
        return edges.length - 1;
    }

    double edge(int index) {
        return edges[index];
    }

    /** The bin of a value that lies between the outer edges. */
    int of(double value) {
        int bin = 0;
        for (int left = count(); left > 1; left -= left / 2) {
            bin = edges[bin + left / 2] <= value ? bin + left / 2 : bin;
        }
        return bin;
    }
}
