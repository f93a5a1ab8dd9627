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
                new int[] {1},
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
