package org.eigenscript.heap.gc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Edge;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Scopes;
import org.eigenscript.heap.Space;
import org.eigenscript.heap.Specimens;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.TextBuilders;
import org.eigenscript.heap.alloc.HeapOptions;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.Linked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Builds random graphs of every kind, and compares what the collector keeps with reachability in a model of them. */
class CollectorPropertyTest {
    private static final int STEPS = 1500;

    /** An object, with the nodes that its slots hold. Its tag is a buffer that only it and the test hold. */
    private static final class Node {
        final long value;
        final long list;
        final long tag;
        final Map<Integer, Node> slots = new HashMap<>();

        Node(long value, long list, long tag) {
            this.list = list;
            this.value = value;
            this.tag = tag;
        }

        boolean isAlive() {
            return Header.references(tag) == 2;
        }
    }

    static IntStream seeds() {
        return IntStream.range(0, 150);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theCollectorKeepsExactlyWhatIsReachable(int seed) {
        try (Space space = newSpace()) {
            churn(space, seed);
        }
    }

    @ParameterizedTest
    @MethodSource("org.eigenscript.testing.Legs#targets")
    void soDoesItsMachineCode(String target) {
        for (int seed = 0; seed < 20; seed++) {
            try (Space space = newSpace();
                    Linked _ = new Linked(space, target)) {
                churn(space, seed);
            }
        }
    }

    @Test
    void aListTooWideToLookAtDiesWithTheCycleThatHoldsIt() {
        try (Space space = newSpace()) {
            dropWideList(space);
        }
    }

    @ParameterizedTest
    @MethodSource("org.eigenscript.testing.Legs#targets")
    void soItDoesInMachineCode(String target) {
        try (Space space = newSpace();
                Linked _ = new Linked(space, target)) {
            dropWideList(space);
        }
    }

    private static void dropWideList(Space space) {
        Heap heap = new Heap(space);
        heap.attach();
        long wide = Lists.create(heap, 0);
        for (int i = 0; i < 10_000; i++) {
            Lists.addToFresh(heap, wide, Lists.create(heap, 0));
        }
        long ring = Lists.create(heap, 2);
        Lists.add(heap, ring, wide);
        Lists.add(heap, ring, ring);
        ((CycleCollector) heap.collector()).collectYoung(heap);
        assertEquals("", Census.of(heap).toString());
    }

    private static Space newSpace() {
        return new Space(new HeapOptions(256 << 20, true, false), CycleCollector::new);
    }

    private static void churn(Space space, int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Heap heap = new Heap(space);
        heap.attach();
        boolean threaded = seed % 3 == 0;
        if (threaded) {
            heap.startThreads();
        }
        List<Node> all = new ArrayList<>();
        List<Node> roots = new ArrayList<>();
        for (int step = 0; step < STEPS; step++) {
            int action = roots.isEmpty() ? 0 : random.nextInt(100);
            Node node = roots.isEmpty() ? null : roots.get(random.nextInt(roots.size()));
            if (action < 25) {
                all.add(create(heap, random.nextInt(8)));
                roots.add(all.getLast());
            } else if (action < 70) {
                link(
                        heap,
                        node,
                        random.nextInt(3),
                        random.nextInt(8) == 0 ? null : roots.get(random.nextInt(roots.size())));
            } else if (action < 94) {
                roots.remove(node);
                heap.release(node.value);
            } else if (action < 95 && threaded) {
                heap.share(node.value);
            } else if (action < 98) {
                ((CycleCollector) heap.collector()).collectYoung(heap);
                Census.of(heap);
                assertTrue(reachable(roots).stream().allMatch(Node::isAlive), "a young collection freed a live object");
            } else {
                heap.collector().collectAll(heap);
                assertEquals(
                        reachable(roots),
                        new HashSet<>(all.stream().filter(Node::isAlive).toList()));
            }
        }
        roots.forEach(node -> heap.release(node.value));
        all.forEach(node -> heap.release(node.tag));
        heap.tearDown();
        assertEquals("", Census.of(heap).toString());
    }

    private static Node create(Heap heap, int kind) {
        Specimens make = new Specimens(heap);
        long tag = Buffers.create(heap, 1);
        // A list holds three slots and the tag; every other kind owns such a list, through its own rows.
        long slots = Lists.create(heap, 4);
        for (long item : new long[] {Value.NULL, Value.NULL, Value.NULL, heap.retain(tag)}) {
            Lists.addToFresh(heap, slots, item);
        }
        long value = switch (kind) {
            case 0 -> slots;
            case 1 -> make.dict(slots);
            case 2 -> make.scope(slots);
            case 3 -> make.with(make.function(), Edge.FUNCTION_SCOPE, make.scope(slots));
            case 4 -> make.with(make.function(), Edge.FUNCTION_CHUNK, make.chunk(slots));
            case 5 -> make.namespace(slots);
            case 6 -> make.with(make.cell(Value.NULL), Edge.CELL_TRAJECTORY, make.trajectory(slots));
            default -> {
                long builder = TextBuilders.create(heap);
                Lists.add(heap, slots, builder);
                Lists.add(heap, slots, Strings.of(heap, "text".repeat(2000)));
                yield make.cell(slots);
            }
        };
        return new Node(value, slots, tag);
    }

    private static void link(Heap heap, Node from, int slot, Node to) {
        long target = to == null ? Value.NULL : heap.retain(to.value);
        if (slot == 0 && Value.isDict(from.value)) {
            long key = Strings.of(heap, "computed key");
            Dicts.put(heap, from.value, key, target);
            heap.release(key);
        } else if (slot == 0 && Value.is(from.value, Kind.SCOPE)) {
            Scopes.set(heap, from.value, 0, target);
        } else {
            Lists.set(heap, from.list, slot, target);
        }
        from.slots.put(slot, to);
    }

    private static Set<Node> reachable(List<Node> roots) {
        Set<Node> found = new HashSet<>();
        List<Node> work = new ArrayList<>(roots);
        while (!work.isEmpty()) {
            Node node = work.removeLast();
            if (node != null && found.add(node)) {
                work.addAll(node.slots.values());
            }
        }
        return found;
    }
}
