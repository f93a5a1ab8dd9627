package org.eigenscript.heap;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.jspecify.annotations.Nullable;

/**
 * The tables that make equal things identical: interned strings and shared shapes. Each table owns its entries, and a
 * full collection drops those that nothing else holds.
 */
public final class InternTables {
    private static final int CHARACTERS = 256;

    /** Once the shared shapes have this many keys in all, data gets a new one only by asking for it twice. */
    private static final int FREE_KEYS = 20_000;

    private static final int REFUSALS = 1024;

    /** A shape and the interned key that extends it. */
    private static final class Transition {
        final long shape;
        final long key;

        Transition(long shape, long key) {
            this.shape = shape;
            this.key = key;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Transition that && shape == that.shape && key == that.key;
        }

        @Override
        public int hashCode() {
            return Long.hashCode((shape * 31 + key) * 0x9E37_79B9_7F4A_7C15L);
        }
    }

    private final Map<String, Long> strings = new HashMap<>();
    private final LinkedHashMap<Transition, Long> transitions = new LinkedHashMap<>();
    private long sharedKeys;

    /** The hashes of some transitions that were refused lately. */
    private int[] refused = {};

    private long emptyShape = Value.NULL;

    /** See {@link Strings#shortStrings}. */
    private long shortStrings = Value.NULL;

    /** Borrowed from the table. */
    synchronized long intern(Heap heap, String text) {
        Long known = strings.get(text);
        if (known != null) {
            return known;
        }
        long string = Strings.allocate(heap, Kind.STRING, text.length(), text.length());
        Memory.write(text.getBytes(StandardCharsets.ISO_8859_1), 0, Strings.data(string), text.length());
        Strings.hash(string);
        Header.set(string, Header.INTERNED);
        heap.shareIfThreaded(string);
        strings.put(text, string);
        return string;
    }

    /** Borrowed. */
    long shortStrings(Heap heap) {
        return shortStrings != Value.NULL ? shortStrings : makeShortStrings(heap);
    }

    private synchronized long makeShortStrings(Heap heap) {
        long list = Lists.create(heap, Strings.TYPE_LABELS + 3L + Kind.values().length);
        for (int code = 0; code <= CHARACTERS; code++) {
            Lists.add(heap, list, heap.retain(intern(heap, code < CHARACTERS ? String.valueOf((char) code) : "")));
        }
        for (long sample : new long[] {Value.ZERO, Value.TRUE, Value.NULL}) {
            Lists.add(heap, list, heap.retain(intern(heap, Value.typeLabel(sample))));
        }
        for (Kind kind : Kind.values()) {
            String label = kind == Kind.FREE ? Value.typeLabel(Value.builtin(0)) : kind.label();
            Lists.add(heap, list, heap.retain(intern(heap, label)));
        }
        shortStrings = list;
        return list;
    }

    /** Borrowed. */
    long emptyShape(Heap heap) {
        if (emptyShape == Value.NULL) {
            emptyShape = Shapes.create(heap, 0);
        }
        return emptyShape;
    }

    /**
     * The shared shape that has one more key; borrowed from the table.
     *
     * @param mayRefuse whether to give null instead of a new one that is unlikely to be shared
     */
    synchronized long extend(Heap heap, long shape, long key, boolean mayRefuse) {
        long interned = Header.has(key, Header.INTERNED) ? key : intern(heap, Strings.text(key));
        Transition transition = new Transition(shape, interned);
        Long known = transitions.get(transition);
        if (known != null) {
            return known;
        }
        if (mayRefuse && sharedKeys > FREE_KEYS && isFirstRefusal(transition.hashCode())) {
            return Value.NULL;
        }
        long extended = Shapes.createChild(heap, shape, interned);
        sharedKeys += Shapes.count(extended);
        heap.shareIfThreaded(extended);
        transitions.put(transition, extended);
        return extended;
    }

    private boolean isFirstRefusal(int hash) {
        if (refused.length == 0) {
            refused = new int[REFUSALS];
        }
        boolean isFirst = refused[hash & (REFUSALS - 1)] != hash;
        refused[hash & (REFUSALS - 1)] = hash;
        return isFirst;
    }

    /** Makes the tables whole before there is a second thread, so that nothing in them is set up by a race. */
    synchronized void shareAll(Heap heap) {
        heap.share(emptyShape(heap));
        heap.share(shortStrings(heap));
        for (long shape : transitions.values()) {
            heap.share(shape);
        }
        for (long string : strings.values()) {
            heap.share(string);
        }
    }

    public synchronized void sweep(Heap heap) {
        // Newest first: a shape holds its parent, which is older.
        for (Iterator<Long> shapes = transitions.reversed().values().iterator(); shapes.hasNext(); ) {
            long shape = shapes.next();
            if (Header.references(shape) == 1) {
                shapes.remove();
                sharedKeys -= Shapes.count(shape);
                Shapes.forgetSuccessor(shape);
                heap.release(shape);
            }
        }
        for (Iterator<Long> interned = strings.values().iterator(); interned.hasNext(); ) {
            long string = interned.next();
            if (Header.references(string) == 1) {
                interned.remove();
                heap.release(string);
            }
        }
    }

    synchronized void releaseAll(Heap heap) {
        for (long shape : transitions.values()) {
            heap.release(shape);
        }
        for (long string : strings.values()) {
            heap.release(string);
        }
        transitions.clear();
        sharedKeys = 0;
        strings.clear();
        heap.release(emptyShape);
        heap.release(shortStrings);
        emptyShape = Value.NULL;
        shortStrings = Value.NULL;
    }
}
