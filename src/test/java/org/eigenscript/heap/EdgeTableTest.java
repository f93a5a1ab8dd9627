package org.eigenscript.heap;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.eigenscript.heap.alloc.HeapOptions;
import org.eigenscript.heap.gc.Census;
import org.eigenscript.heap.gc.CycleCollector;
import org.eigenscript.heap.memory.HeapFault;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.Linked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Shows what each row is for: a cycle through it, or hanging from it, is freed with the row and leaks without it. */
class EdgeTableTest {
    private static final HeapOptions OPTIONS = new HeapOptions(64 << 20, true, false);

    @ParameterizedTest
    @EnumSource
    void aCycleIsFreedWithItsRowAndLeaksWithoutIt(Edge row) {
        assertEquals(0, referencesLeftToWitness(row, EdgeTable.complete()));
        assertTrue(referencesLeftToWitness(row, EdgeTable.without(row)) > 0);
    }

    @ParameterizedTest
    @MethodSource("org.eigenscript.testing.Legs#targets")
    void machineCodeFreesTheCycleOfEachRow(String target) {
        try (Space space = new Space(OPTIONS, CycleCollector::new);
                Linked _ = new Linked(space, target)) {
            Heap heap = attached(space);
            for (Edge row : Edge.values()) {
                assertEquals(0, referencesLeftToWitness(heap, row), row.name());
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aKindHasRowsOrIsDeclaredALeaf(Kind kind) {
        assertEquals(EdgeTable.isLeaf(kind), EdgeTable.complete().rowsOf(kind).isEmpty());
    }

    @Test
    void leavesComeFirstSoThatMachineCodeCanTellThemByOneComparison() {
        List<Kind> kinds = List.of(Kind.values());
        assertEquals(
                kinds.stream().filter(EdgeTable::isLeaf).toList(),
                kinds.stream().takeWhile(EdgeTable::isLeaf).toList());
    }

    @Test
    void countsThatDoNotAddUpFreeNothing() {
        try (Space space = new Space(OPTIONS, CycleCollector::new)) {
            assertFreesNothing(attached(space));
        }
    }

    @ParameterizedTest
    @MethodSource("org.eigenscript.testing.Legs#targets")
    void countsThatDoNotAddUpFreeNothingInMachineCode(String target) {
        try (Space space = new Space(OPTIONS, CycleCollector::new);
                Linked _ = new Linked(space, target)) {
            assertFreesNothing(attached(space));
        }
    }

    private static void assertFreesNothing(Heap heap) {
        long list = Lists.create(heap, 2);
        // Three references from inside, of which only the first is counted.
        for (int i = 0; i < 3; i++) {
            Lists.add(heap, list, list);
        }
        assertThrows(HeapFault.class, () -> heap.collector().collectAll(heap));
        assertEquals(1, Header.count(list));
        assertEquals(3, Lists.size(list));
    }

    @Test
    void aFreedObjectCannotBeCounted() {
        try (Space space = new Space(OPTIONS, CycleCollector::new)) {
            Heap heap = attached(space);
            long list = Lists.create(heap, 0);
            heap.release(list);
            assertEquals(
                    "release of a freed list",
                    assertThrows(HeapFault.class, () -> heap.release(list)).getMessage());
            assertEquals(
                    "retain of a freed list",
                    assertThrows(HeapFault.class, () -> heap.retain(list)).getMessage());
        }
    }

    @Test
    void aCensusNamesWhatLeaked() {
        try (Space space = new Space(OPTIONS, CycleCollector::new)) {
            Heap heap = attached(space);
            Buffers.create(heap, 3);
            Buffers.create(heap, 100_000);
            heap.tearDown();
            assertEquals("2 buffer", Census.of(heap).toString());
        }
    }

    private static Heap attached(Space space) {
        Heap heap = new Heap(space);
        heap.attach();
        return heap;
    }

    private static int referencesLeftToWitness(Edge row, EdgeTable table) {
        try (Space space = new Space(OPTIONS, CycleCollector::new, table)) {
            return referencesLeftToWitness(attached(space), row);
        }
    }

    private static int referencesLeftToWitness(Heap heap, Edge row) {
        long witness = witness(heap, row);
        int before = Header.count(witness);
        long ring = Lists.create(heap, 3);
        long owner = ownerThrough(heap, row, ring, witness);
        assertEquals(row.owner(), Value.kind(owner));
        Lists.add(heap, ring, owner);
        if (Value.isBuffer(witness)) {
            Lists.add(heap, ring, heap.retain(witness));
        } else {
            // This row can own only leaves, so it hangs from a cycle instead of closing one.
            Lists.add(heap, ring, heap.retain(ring));
        }
        heap.release(ring);
        assertTrue(Header.count(witness) > before, "counts alone must not free it");
        heap.collector().collectAll(heap);
        return Header.count(witness) - before;
    }

    /** What the garbage holds, and the test holds too. */
    private static long witness(Heap heap, Edge row) {
        return switch (row) {
            case SHAPE_PARENT, DICT_SHAPE -> Shapes.create(heap, 1);
            case SHAPE_KEYS, CELL_NAME, BUILDER_TEXT -> Strings.of(heap, "witness");
            default -> Buffers.create(heap, 1);
        };
    }

    /** An object that reaches the ring, or the witness, through a row. There is no default, so a new row needs a case. */
    private static long ownerThrough(Heap heap, Edge row, long ring, long witness) {
        Specimens make = new Specimens(heap);
        return switch (row) {
            case BUILDER_TEXT -> make.with(TextBuilders.create(heap), row, heap.retain(witness));
            case SHAPE_PARENT -> make.with(Shapes.create(heap, 1), row, heap.retain(witness));
            case SHAPE_KEYS -> {
                long shape = Shapes.create(heap, 1);
                Shapes.add(heap, shape, witness);
                yield shape;
            }
            case LIST_ITEMS -> make.list(heap.retain(ring));
            case DICT_SHAPE -> make.with(Dicts.create(heap), row, heap.retain(witness));
            case DICT_VALUES -> make.dict(heap.retain(ring));
            case FUNCTION_SCOPE -> make.with(make.function(), row, make.scope(heap.retain(ring)));
            case FUNCTION_CHUNK -> make.with(make.function(), row, make.chunk(heap.retain(ring)));
            case SCOPE_PARENT -> make.with(make.scope(Value.NULL), row, make.scope(heap.retain(ring)));
            case SCOPE_VARIABLES -> make.scope(heap.retain(ring));
            case NAMESPACE_PARENT -> make.with(make.namespace(Value.NULL), row, make.namespace(heap.retain(ring)));
            case NAMESPACE_CELLS -> make.namespace(heap.retain(ring));
            case CELL_PARENT -> make.with(make.cell(Value.NULL), row, make.cell(heap.retain(ring)));
            case CELL_VALUE -> make.cell(heap.retain(ring));
            case CELL_TRAJECTORY -> make.with(make.cell(Value.NULL), row, make.trajectory(heap.retain(ring)));
            case CELL_NAME -> make.with(make.cell(Value.NULL), row, heap.retain(witness));
            case CHUNK_CONSTANTS -> make.chunk(heap.retain(ring));
            case CHUNK_CACHED -> {
                long chunk = make.chunk(Value.NULL);
                ChunkObjects.cache(heap, chunk, ring);
                yield chunk;
            }
            case TRAJECTORY_VALUE -> make.trajectory(heap.retain(ring));
            case QUEUE_VALUES -> {
                long queue = Queues.create(heap, null);
                Queues.add(heap, queue, heap.retain(ring));
                yield queue;
            }
        };
    }
}
