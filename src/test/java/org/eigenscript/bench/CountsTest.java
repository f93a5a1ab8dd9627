package org.eigenscript.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import org.junit.jupiter.api.Test;

/** The gate's rules. */
class CountsTest {
    private static final Counts BASELINE = Counts.parse("# a comment\nfib one 1000 1000 0 1000 1000\n");

    @Test
    void twoPercentPassesAndMoreFails() {
        assertEquals(List.of(), Counts.parse("fib one 1020 1020 0 1020 1020").risesOver(BASELINE));
        assertEquals(
                List.of("fib in one: javaBytes went from 1000 to 1021 (+2.1%)"),
                Counts.parse("fib one 1000 1000 0 1000 1021").risesOver(BASELINE));
        assertEquals(
                Counts.COUNTERS.size(),
                Counts.parse("fib one 1021 1021 1 1021 1021")
                        .risesOver(BASELINE)
                        .size());
    }

    @Test
    void aGainIsReportedAndPaysForNoRise() {
        Counts counts = Counts.parse("fib one 500 1030 0 990 1000");
        assertEquals(List.of("fib in one: interpreted went from 1000 to 500 (-50.0%)"), counts.fallsUnder(BASELINE));
        assertEquals(List.of("fib in one: machine went from 1000 to 1030 (+3.0%)"), counts.risesOver(BASELINE));
    }

    @Test
    void aNewBackEndNeedsABaseline() {
        assertEquals(
                List.of("fib in two has no baseline"),
                Counts.parse("fib two 1 1 1 1 1").risesOver(BASELINE));
    }

    @Test
    void aRowNeedsEveryCounter() {
        assertThrows(IllegalArgumentException.class, () -> Counts.parse("fib one 1 2"));
    }

    @Test
    void targetsAreHeldToTheirRatios() {
        Counts counts = Counts.parse("a one 0 100 0 0 0\na two 0 200 0 0 0\nb one 0 100 0 0 0\nb two 0 100 0 0 0");
        assertEquals(List.of(), Gate.excessiveRatios(counts, "two 2 one"));
        assertEquals(
                List.of("two takes 1.414 times the instructions of one (limit 1.99; most in a, 2.000)"),
                Gate.excessiveRatios(counts, "two 1.99 one"));
    }
}
