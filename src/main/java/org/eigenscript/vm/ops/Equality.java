package org.eigenscript.vm.ops;

import java.util.HashMap;
import java.util.Map;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.TextBuilders;
import org.eigenscript.heap.memory.LongList;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.jspecify.annotations.Nullable;

/**
 * The {@code ==} of scripts: structural, at any depth. Two cyclic values are equal when no path through them leads to
 * a difference.
 */
public final class Equality {
    /** Small comparisons end before remembering anything would pay. */
    private static final int PAIRS_BEFORE_REMEMBERING = 1000;

    /** Pairs of containers that are still to be compared. */
    private @Nullable LongList pending;

    private final Heap heap;

    private Equality(Heap heap) {
        this.heap = heap;
    }

    public static boolean equal(Heap heap, long a, long b) {
        return needsWalk(a, b) ? new Equality(heap).walk(a, b) : leavesEqual(heap, a, b);
    }

    private static boolean needsWalk(long a, long b) {
        return a != b && Value.tag(a) == Value.tag(b) && (Value.isList(a) || Value.isDict(a));
    }

    private static boolean leavesEqual(Heap heap, long a, long b) {
        if (a == b) {
            return true;
        }
        if (Value.isNumber(a)) {
            // A value that stands for no number reads as a NaN, which equals nothing.
            return Value.number(a) == Value.number(b);
        }
        if (Value.tag(a) != Value.tag(b)) {
            return false;
        }
        if (Value.isString(a)) {
            return Strings.equal(a, b);
        }
        if (Value.isBuffer(a)) {
            return buffersEqual(heap, a, b);
        }
        return Value.is(a, Kind.TEXT_BUILDER) && Strings.equal(TextBuilders.peek(a), TextBuilders.peek(b));
    }

    private static boolean buffersEqual(Heap heap, long a, long b) {
        int length = Buffers.length(a);
        if (length != Buffers.length(b)) {
            return false;
        }
        for (int i = 0; i < length; i++) {
            heap.checkStop(i);
            if (Buffers.get(a, i) != Buffers.get(b, i)) {
                return false;
            }
        }
        return true;
    }

    private boolean walk(long first, long second) {
        if (!itemsMatch(first, second)) {
            return false;
        }
        LongList pairs = pending;
        if (pairs == null) {
            return true;
        }
        Map<Long, Long> leaders = new HashMap<>();
        for (long visited = 0; !pairs.isEmpty(); visited++) {
            heap.checkStop();
            long b = pairs.pop();
            long a = pairs.pop();
            // Paths can only meet again, or go round, at an object that has more than one owner.
            boolean mayRepeat = visited > PAIRS_BEFORE_REMEMBERING && (Header.count(a) > 1 || Header.count(b) > 1);
            if ((!mayRepeat || unite(leaders, a, b)) && !itemsMatch(a, b)) {
                return false;
            }
        }
        return true;
    }

    /** Records that two containers are taken to be equal, and returns whether that is news. */
    private static boolean unite(Map<Long, Long> leaders, long a, long b) {
        long left = leader(leaders, a);
        long right = leader(leaders, b);
        if (left != right) {
            leaders.put(left, right);
        }
        return left != right;
    }

    private static long leader(Map<Long, Long> leaders, long container) {
        long current = container;
        for (Long parent = leaders.get(current); parent != null; parent = leaders.get(current)) {
            Long grandparent = leaders.getOrDefault(parent, parent);
            leaders.put(current, grandparent);
            current = grandparent;
        }
        return current;
    }

    /** Compares one level of two containers of the same kind, and queues the containers in them. */
    private boolean itemsMatch(long a, long b) {
        return Value.isList(a) ? listsMatch(a, b) : dictsMatch(a, b);
    }

    private boolean listsMatch(long a, long b) {
        int size = Lists.size(a);
        if (size != Lists.size(b)) {
            return false;
        }
        for (int i = 0; i < size; i++) {
            if (!matchOrQueue(Lists.get(a, i), Lists.get(b, i))) {
                return false;
            }
        }
        return true;
    }

    private boolean dictsMatch(long a, long b) {
        if (Dicts.size(a) != Dicts.size(b)) {
            return false;
        }
        boolean sameShape = Dicts.shape(a) == Dicts.shape(b);
        for (int position = 0, end = Dicts.end(a); position < end; position++) {
            long key = Dicts.keyAt(a, position);
            if (key != Value.UNBOUND
                    && !matchOrQueue(
                            Dicts.valueAt(a, position), sameShape ? Dicts.valueAt(b, position) : Dicts.find(b, key))) {
                return false;
            }
        }
        return true;
    }

    private boolean matchOrQueue(long a, long b) {
        heap.checkStop();
        if (!needsWalk(a, b)) {
            return leavesEqual(heap, a, b);
        }
        if (pending == null) {
            pending = new LongList();
        }
        pending.add(a);
        pending.add(b);
        return true;
    }
}
