package org.eigenscript.api;

import static org.eigenscript.api.Vms.assertFails;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.CharBuffer;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Period;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eigenscript.api.EigenScriptException.Kind;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Values crossing between Java and scripts. */
class ValuesTest {
    @AutoClose
    private final EigenScript vm = Vms.checked().build();

    private Object roundTrip(Object value) {
        vm.set("value", value);
        return vm.get("value");
    }

    private record Box(Object content) {}

    private record Order(long id, DayOfWeek day, Box box, Object counts) {}

    record Faulty(int part) {
        @Override
        public int part() {
            throw new IllegalStateException("no part " + part);
        }
    }

    @Test
    void aRecordIsADictInTheOrderOfItsComponents() {
        vm.set("order", new Order(7, DayOfWeek.MONDAY, new Box(null), new int[] {1, 2}));
        assertEquals(List.of("id", "day", "box", "counts"), vm.eval("keys of order"));
        assertEquals(List.of(7.0, "MONDAY", 3.0), vm.eval("[order.id, order.day, sum of order.counts]"));
        assertNull(vm.eval("order.box.content"));

        List<Object> loop = new ArrayList<>();
        loop.add(new Box(loop));
        List<?> copy = (List<?>) roundTrip(loop);
        assertSame(copy, ((Map<?, ?>) copy.getFirst()).get("content"));
    }

    @Test
    void enumsAndPrimitiveArrays() {
        assertEquals(Map.of("FRIDAY", "MAY"), roundTrip(Map.of(DayOfWeek.FRIDAY, Month.MAY)));
        for (Object array : List.of(new float[] {-1, 2}, new long[] {-1, 2}, new int[] {-1, 2}, new short[] {-1, 2})) {
            assertArrayEquals(new double[] {-1, 2}, (double[]) roundTrip(array));
        }
        assertEquals(List.of(true, false), roundTrip(new boolean[] {true, false}));
        assertEquals("caf\u00e9", roundTrip("caf\u00e9".toCharArray()));
    }

    @Test
    void timesAreSecondsOrText() {
        vm.set("moment", Instant.parse("2024-03-01T09:30:05Z"));
        assertEquals(
                "[2024, 3, 1, 9, 30, 5]", vm.eval("import datetime\nstr of (datetime.civil_from_epoch of moment)"));
        assertEquals(-0.001, roundTrip(Duration.ofMillis(-1)));
        LocalDateTime time = LocalDateTime.of(2024, 3, 1, 9, 30);
        assertEquals(
                List.of(
                        "2024-03-01",
                        "09:30:00",
                        "2024-03-01T09:30:00",
                        "2024-03-01T09:30:00+01:00[Europe/Paris]",
                        "P2D"),
                roundTrip(List.of(
                        time.toLocalDate(),
                        time.toLocalTime(),
                        time,
                        time.atZone(ZoneId.of("Europe/Paris")),
                        Period.ofDays(2))));
    }

    @Test
    void scalars() {
        assertNull(roundTrip(null));
        assertEquals(3.0, roundTrip(3));
        assertEquals(0x1p62, roundTrip(1L << 62));
        assertEquals(0.1, roundTrip(new BigDecimal("0.1")));
        assertEquals(true, roundTrip(true));
        assertEquals(-0.0, roundTrip(-0.0));
        assertEquals("c", roundTrip('c'));
        assertEquals("built", roundTrip(CharBuffer.wrap("built")));
    }

    @Test
    void textIsUtf8InTheScript() {
        assertEquals("caf\u00e9 \ud83d\ude00", roundTrip("caf\u00e9 \ud83d\ude00"));
        assertEquals(10.0, vm.eval("len of value"));
        assertEquals(true, vm.eval("value == \"caf\u00e9 \ud83d\ude00\""));
        assertEquals("a\ufffd", roundTrip(new byte[] {'a', (byte) 0xFF}));
        assertEquals(2.0, vm.eval("len of value"));
    }

    @Test
    void containersKeepTheirOrder() {
        Map<String, Object> wide = new LinkedHashMap<>();
        for (int i = 100; i > 0; i--) {
            wide.put("key " + i, Arrays.asList((double) i, null, Map.of("s", "t")));
        }
        Map<?, ?> copy = (Map<?, ?>) roundTrip(wide);
        assertEquals(List.copyOf(wide.entrySet()), List.copyOf(copy.entrySet()));
        assertEquals(List.of(List.of("a"), List.of(1.0)), roundTrip(new Object[] {Set.of("a"), new Integer[] {1}}));
        assertEquals(Map.of("b", 2.0), vm.eval("d is {\"a\": 1, \"b\": 2}\ndict_remove of [d, \"a\"]\nd"));
    }

    @Test
    void buffersAndTextBuilders() {
        assertArrayEquals(new double[] {1.5, -2}, (double[]) roundTrip(new double[] {1.5, -2}));
        assertEquals("buffer", vm.eval("type of value"));
        assertEquals("ab", vm.eval("b is text_builder_new of null\ntext_builder_append of [b, \"ab\"]\nb"));
    }

    @Test
    void valuesAreCopies() {
        List<Object> list = new ArrayList<>(List.of(1));
        vm.set("xs", list);
        list.add(2);
        assertEquals(List.of(1.0, 3.0), vm.eval("append of [xs, 3]"));
        assertEquals(List.of(1, 2), list);
    }

    @Test
    void cyclesAndSharingSurviveBothWays() {
        List<Object> ring = new ArrayList<>();
        double[] shared = {1};
        ring.addAll(List.of(Map.of("back", ring), shared, shared));
        vm.set("ring", ring);
        assertEquals(7.0, vm.eval("ring[1][0] is 7\nring[0].back[2][0]"));
        List<?> copy = (List<?>) vm.get("ring");
        assertSame(copy, ((Map<?, ?>) copy.get(0)).get("back"));
        assertSame(copy.get(1), copy.get(2));
    }

    @Test
    void aLongStringIsCopiedOnceHoweverOftenItIsHeld() {
        List<?> copy = (List<?>) vm.eval("s is \"a string of more than a few bytes\"\n[s, s]");
        assertSame(copy.get(0), copy.get(1));
    }

    @Test
    void depthNeedsNoStack() {
        Object nest = 1;
        for (int i = 0; i < 100_000; i++) {
            nest = List.of(nest);
        }
        int depth = 0;
        for (Object copy = roundTrip(nest); copy instanceof List<?> list; copy = list.get(0)) {
            depth++;
        }
        assertEquals(100_000, depth);
    }

    @Test
    void whatDoesNotConvertIsRefusedAndAssignsNothing() {
        HostFunction lambda = _ -> null;
        for (Object bad : List.of(
                Double.NaN,
                Double.NEGATIVE_INFINITY,
                Double.MAX_VALUE,
                (1L << 53) + 1,
                Long.MAX_VALUE,
                BigInteger.TEN.pow(30),
                new double[] {0, Double.NaN},
                new long[] {1, Long.MAX_VALUE - 1},
                new float[] {Float.POSITIVE_INFINITY},
                new Box(new Object()),
                new Faulty(1),
                Map.of(1, 2),
                List.of(List.of(new Object())),
                lambda)) {
            assertThrows(IllegalArgumentException.class, () -> vm.set("x", bad), bad::toString);
        }
        assertFails(Kind.UNDEFINED_NAME, () -> vm.get("x"));
    }

    @Test
    void namesMustBeOnesThatAScriptCanUse() {
        for (String bad : List.of("", "1st", "a-b", "if", "caf\u00e9", "converged")) {
            assertThrows(IllegalArgumentException.class, () -> vm.set(bad, 1), bad);
        }
        vm.set("_x1", 1);
        assertEquals(1.0, vm.eval("_x1"));
    }

    @Test
    void aGlobalOutranksTheBuiltinOfItsName() {
        vm.set("keys", 5);
        assertEquals(5.0, vm.eval("keys"));
    }

    @Test
    void functionsComeBackAsThemselves() {
        ScriptFunction twice = (ScriptFunction) vm.eval("(x) => 2 * x");
        assertEquals(8.0, twice.call(4));
        vm.set("table", Map.of("f", twice));
        assertEquals(10.0, vm.eval("table.f of 5"));
        assertEquals(2.0, vm.function("len").call(List.of(1, 2)));
        try (EigenScript other = Vms.checked().build()) {
            assertThrows(IllegalArgumentException.class, () -> other.set("f", twice));
        }
    }
}
