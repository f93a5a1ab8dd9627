package org.eigenscript.plot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.eigenscript.plot.axis.Axis;
import org.eigenscript.plot.axis.Extent;
import org.eigenscript.plot.axis.Scale;
import org.eigenscript.plot.axis.Tick;
import org.eigenscript.plot.axis.Ticks;
import org.junit.jupiter.api.Test;

/** Ticks and layouts, over ranges of every size and at every offset. */
class LayoutTest {
    private static final Axis LOG = new Axis("", true, Double.NaN, Double.NaN);

    private final Random random = new Random(1);

    /** Two values that are far apart, close or equal. */
    private double[] range(int digitsApart) {
        double low = (random.nextBoolean() ? 1 : -1) * Math.pow(10, random.nextDouble(-290, 290));
        return new double[] {low, low + Math.abs(low) * Math.pow(10, random.nextDouble(-digitsApart, 8))};
    }

    private static byte[] draw(double[] x, double[] y, Axis axis, Surface surface) {
        Content content = new Curves(List.of(new Series("", x, y, true)), axis, axis, null, () -> {});
        return new Chart("", content).draw(surface, () -> {}).finish();
    }

    /** What a reader takes some labels to mean. */
    private static List<BigDecimal> read(List<String> labels) {
        List<BigDecimal> values = new ArrayList<>();
        for (String label : labels) {
            values.add(label.startsWith("+") ? values.getFirst().add(new BigDecimal(label)) : new BigDecimal(label));
        }
        return values;
    }

    @Test
    void aLabelSaysWhereItsTickIs() {
        for (int trial = 0; trial < 1000; trial++) {
            double[] ends = range(18);
            Extent extent = new Extent(ends[0] > 0 && random.nextBoolean() ? LOG : Axis.PLAIN);
            extent.add(ends[0]);
            extent.add(ends[1]);
            Scale scale = extent.scale(Content.MARGIN);
            assertTrue(scale.fraction(ends[0]) >= 0 && scale.fraction(ends[1]) <= 1);
            for (List<Tick> offered : Ticks.choices(scale)) {
                List<Tick> ticks =
                        offered.stream().filter(tick -> !tick.isMinor()).toList();
                List<BigDecimal> values = read(ticks.stream().map(Tick::label).toList());
                for (int i = 0; i < ticks.size(); i++) {
                    double fraction = ticks.get(i).fraction();
                    assertEquals(fraction, scale.fraction(values.get(i).doubleValue()), ticks::toString);
                    assertTrue(fraction >= 0 && fraction <= 1, ticks::toString);
                    assertTrue(i == 0 || fraction > ticks.get(i - 1).fraction(), ticks::toString);
                }
            }
        }
    }

    @Test
    void labelsAreRoundAndApartAndFitTheWidth() {
        for (int trial = 0; trial < 1000; trial++) {
            int columns = random.nextInt(70, 140);
            Surface surface = new TerminalSurface(columns, 16, TerminalSurface.Palette.NONE, false);
            String text = new String(draw(range(18), range(4), Axis.PLAIN, surface), UTF_8);
            List<String> lines = text.lines().toList();
            assertTrue(lines.stream().allMatch(line -> line.length() <= columns), text);
            assertTrue(text.chars().filter(c -> c == '┤').count() >= 2, text);
            List<BigDecimal> values = read(List.of(lines.getLast().strip().split(" +", -1)));
            assertEquals(text.chars().filter(c -> c == '┬').count(), values.size(), text);
            assertTrue(values.size() >= 2, text);
            BigDecimal step = values.get(1).subtract(values.get(0)).stripTrailingZeros();
            assertTrue(List.of(1, 2, 5).contains(step.unscaledValue().intValueExact()), text);
        }
    }

    @Test
    void theEndsOfTheNumbersCanBeDrawn() {
        double[] extremes = {-1e308, -1, -Double.MIN_VALUE, 0, Double.MIN_VALUE, 1e-308, 1, 1e15, 1e308};
        for (double low : extremes) {
            for (double high : extremes) {
                double[] values = {low, high};
                Axis axis = low > 0 && high > 0 ? LOG : Axis.PLAIN;
                for (Axis each : List.of(axis, Axis.PLAIN)) {
                    String svg = new String(draw(values, values, each, new SvgPicture(720, 450, 1)), UTF_8);
                    assertTrue(svg.contains("<path"), svg);
                    List<Series> series = List.of(new Series("", null, values, false));
                    Surface surface = new TerminalSurface(80, 10, TerminalSurface.Palette.NONE, false);
                    Chart chart = new Chart("", new Histogram(series, 0, each, Axis.PLAIN, () -> {}));
                    assertTrue(
                            new String(chart.draw(surface, () -> {}).finish(), UTF_8).contains("█"), low + " " + high);
                }
            }
        }
    }
}
