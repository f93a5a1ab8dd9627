package org.eigenscript.heap;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class HeapTest {
    private static final int MEGABYTE = 1 << 20;

    private final Space space = new Space(new HeapOptions(128 * MEGABYTE, false, false), CycleCollector::new);
    private final Heap heap = new Heap(space);

    HeapTest() {
        heap.attach();
    }

    @AfterEach
    void close() {
        space.close();
    }

    private long filledWith(int count, int bufferLength) {
        long list = Lists.create(heap, count);
        for (int i = 0; i < count; i++) {
            Lists.addToFresh(heap, list, Buffers.create(heap, bufferLength));
        }
        return list;
    }

    @Test
    void freedMemoryGoesBackToTheSystem() {
        long list = filledWith(500_000, 8);
        assertTrue(space.pool.reservedBytes() > 40 * MEGABYTE);
        heap.release(list);
        // No collection is needed, only that the program goes on allocating.
        heap.release(filledWith(1000, 8));
        assertTrue(space.pool.reservedBytes() < 8 * MEGABYTE, () -> space.pool.reservedBytes() + " bytes are still reserved");
    }

    @Test
    void emptyPagesServeOtherSizes() {
        for (int length = 4; length < 24; length += 2) {
            heap.release(filledWith(8 * MEGABYTE / (Buffers.DATA + length * Double.BYTES), length));
        }
        assertTrue(space.pool.peakBytes() < 14 * MEGABYTE, () -> "the peak was " + space.pool.peakBytes());
    }

    @Test
    void aFullCollectionPrecedesRunningOutOfMemory() {
        for (int i = 0; i < 8; i++) {
            long cycle = filledWith(1, 6 * MEGABYTE);
            Lists.add(heap, cycle, cycle);
        }
        assertThrows(OutOfMemory.class, () -> Buffers.create(heap, 17 * MEGABYTE));
    }

    @Test
    void aYoungCollectionLeavesAloneWhatIsTooWideToLookAt() {
        long wide = filledWith(100_000, 0);
        Lists.add(heap, wide, wide);
        ((CycleCollector) heap.collector()).collectYoung(heap);
        assertEquals(100_000, Census.of(heap).blocks(Kind.BUFFER));
        heap.collector().collectAll(heap);
        assertEquals(0, Census.of(heap).blocks(Kind.BUFFER));
    }

    @Test
    void aYoungCollectionFreesANewCycle() {
        long cycle = filledWith(1, 0);
        Lists.add(heap, cycle, cycle);
        ((CycleCollector) heap.collector()).collectYoung(heap);
        assertEquals("", Census.of(heap).toString());
    }

    @Test
    void unusedShapesAndInternedKeysAreReclaimed() {
        for (int i = 0; i < 1000; i++) {
            long dict = Dicts.create(heap);
            Dicts.putField(heap, dict, "first" + i, Value.ONE);
            Dicts.putField(heap, dict, "second" + i, Value.ONE);
            heap.release(dict);
        }
        heap.collector().collectAll(heap);
        assertEquals("1 storage, 1 shape", Census.of(heap).toString());
    }

    @Test
    void aDictAgreesWithAnInsertionOrderedMap() {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 200; round++) {
            Map<String, Long> model = new LinkedHashMap<>();
            long dict = Dicts.create(heap);
            for (int step = 0; step < 600; step++) {
                String text = "key" + random.nextInt(1 + round * 2);
                long key = random.nextBoolean() ? Strings.intern(heap, text) : Strings.of(heap, text);
                if (round % 4 != 0 && random.nextInt(3) == 0) {
                    assertEquals(model.remove(text) != null, Dicts.remove(heap, dict, key));
                } else {
                    model.put(text, Value.of(step));
                    Dicts.putField(heap, dict, key, Value.of(step));
                }
                heap.release(key);
            }
            List<Map.Entry<String, Long>> entries = new ArrayList<>();
            for (int position = 0; position < Dicts.end(dict); position++) {
                if (Dicts.keyAt(dict, position) != Value.UNBOUND) {
                    entries.add(Map.entry(Strings.text(Dicts.keyAt(dict, position)), Dicts.valueAt(dict, position)));
                }
            }
            assertEquals(List.copyOf(model.entrySet()), entries);
            assertEquals(model.size(), Dicts.size(dict));
            heap.release(dict);
        }
    }
}
