package org.eigenscript.vm.ops;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Space;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.alloc.HeapOptions;
import org.eigenscript.heap.gc.CycleCollector;
import org.eigenscript.jit.Targets;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Both searches find what Java's does, on texts so repetitive that the first soon hands over to the second. */
class SearchTest {
    private final Random random = new Random(1);

    private String repetitive(String unit, int length) {
        StringBuilder text = new StringBuilder(unit.repeat(length).substring(0, length));
        for (int flaws = random.nextInt(3); flaws > 0 && length > 0; flaws--) {
            text.setCharAt(random.nextInt(length), "ab\u00ff".charAt(random.nextInt(3)));
        }
        return text.toString();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onTextsWithAShortPeriodAndAFewFlaws(boolean hasKernels) {
        try (Space space = new Space(new HeapOptions(1 << 26, false, false), CycleCollector::new)) {
            space.offerKernels(() -> hasKernels ? Targets.kernels() : null, true);
            Heap heap = new Heap(space);
            int found = 0;
            for (int round = 0; round < 30_000; round++) {
                String unit = Integer.toBinaryString(random.nextInt(64))
                        .replace('0', 'a')
                        .replace('1', 'b');
                String text = repetitive(unit, random.nextInt(300));
                String wanted = repetitive(unit, 1 + random.nextInt(40));
                int from = random.nextInt(text.length() + 1);
                long haystack = heap.hold(Strings.of(heap, text));
                long needle = heap.hold(Strings.of(heap, wanted));
                int expected = text.indexOf(wanted, from);
                assertEquals(expected, ByteSearch.indexOf(heap, haystack, needle, from), wanted + " in " + text);
                assertEquals(expected, new TwoWaySearch(heap, needle).indexIn(haystack, from), wanted + " in " + text);
                found += expected < 0 ? 0 : 1;
                heap.releaseHeld(0);
            }
            assertTrue(found > 3000, "too few needles occur");
        }
    }
}
