package org.eigenscript.heap;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** A checked heap finds, at a full collection, each way in which the rules of sharing can be broken. */
class SharingTest {
    private static String complaint(Consumer<Heap> breach) {
        try (Space space = new Space(new HeapOptions(64 << 20, true, false), CycleCollector::new)) {
            Heap heap = new Heap(space);
            heap.attach();
            heap.startThreads();
            heap.collector().collectAll(heap);
            breach.accept(heap);
            return assertThrows(HeapFault.class, () -> heap.collector().collectAll(heap))
                    .getMessage();
        }
    }

    @Test
    void aStoreThatPassesNoBarrier() {
        assertEquals("a shared list holds a buffer that is not shared", complaint(heap -> {
            long list = Lists.create(heap, 1);
            heap.share(list);
            Lists.addToFresh(heap, list, Buffers.create(heap, 1));
        }));
    }

    @Test
    void aPrivateShapeThatIsSharedWithoutItsDict() {
        assertEquals("a dict that is not shared has a private shape that is", complaint(heap -> {
            long dict = Dicts.create(heap);
            Dicts.put(heap, dict, Strings.of(heap, "computed"), Value.ONE);
            heap.share(Dicts.shape(dict));
        }));
    }
}
