package org.eigenscript.vm;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.PriorityQueue;
import org.eigenscript.heap.Census;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Kind;
import org.eigenscript.heap.RetainerTree;
import org.eigenscript.heap.Value;

/** The text of {@code --heap-report}: live bytes by kind, and the objects that hold the most. */
final class HeapReport {
    private static final int RETAINERS = 10;

    /** An object whose largest child holds more than this share of it is only a step on the way to that child. */
    private static final double PASSED_ON = 0.8;

    private HeapReport() {}

    static String of(VmThread thread) {
        Heap heap = thread.heap();
        heap.stopOthers();
        try {
            thread.vm().discardCode(thread);
            heap.collector().collectAll(heap);
            StringBuilder text = new StringBuilder();
            byKind(Census.of(heap), text);
            try (HeapPaths paths = new HeapPaths(thread)) {
                retainers(paths, text);
            }
            return text.toString();
        } finally {
            heap.resumeOthers();
        }
    }

    private static void byKind(Census census, StringBuilder text) {
        text.append("Heap report: ").append(census.totalBytes()).append(" bytes are live\n");
        List<Kind> kinds = new ArrayList<>(List.of(Kind.values()));
        kinds.sort(Comparator.comparingLong(census::bytes).reversed());
        for (Kind kind : kinds) {
            if (census.blocks(kind) > 0) {
                text.append(String.format(
                        Locale.ROOT, "%14d  %s (%d)\n", census.bytes(kind), kind.label(), census.blocks(kind)));
            }
        }
    }

    /** Each object counts towards the owners on its shortest path. */
    private static void retainers(HeapPaths paths, StringBuilder text) {
        RetainerTree tree = paths.tree;
        long[] held = new long[tree.size()];
        long[] largestChild = new long[tree.size()];
        PriorityQueue<Integer> largest = new PriorityQueue<>(Comparator.comparingLong(node -> held[node]));
        for (int node = tree.size() - 1; node >= 0; node--) {
            held[node] += tree.ownBytes(node);
            int parent = tree.parent(node);
            if (parent != RetainerTree.NO_PARENT) {
                held[parent] += held[node];
                largestChild[parent] = Math.max(largestChild[parent], held[node]);
            }
            long holder = parent == RetainerTree.NO_PARENT ? Value.NULL : tree.value(parent);
            // What a variable holds is always listed, since every link of a long chain passes nearly all on.
            boolean isListed =
                    !Value.isHeap(holder) || !isScriptValue(holder) || largestChild[node] <= PASSED_ON * held[node];
            if (isListed
                    && isScriptValue(tree.value(node))
                    && !Value.is(holder, Kind.NAMESPACE)
                    && !Value.is(holder, Kind.CHUNK)) {
                largest.add(node);
                if (largest.size() > RETAINERS) {
                    largest.remove();
                }
            }
        }
        Deque<String> lines = new ArrayDeque<>();
        while (!largest.isEmpty()) {
            int node = largest.remove();
            lines.push(String.format(
                    Locale.ROOT, "%14d  %s (%s)\n", held[node], paths.path(node), Value.typeName(tree.value(node))));
        }
        text.append("Largest retainers:\n").append(String.join("", lines));
    }

    private static boolean isScriptValue(long value) {
        return switch (Value.kind(value)) {
            case STRING, JSON_RAW, BUFFER, TEXT_BUILDER, LIST, DICT, FUNCTION -> true;
            case FREE, STORAGE, SHAPE, SCOPE, NAMESPACE, CELL, CHUNK, TRAJECTORY, QUEUE -> false;
        };
    }
}
