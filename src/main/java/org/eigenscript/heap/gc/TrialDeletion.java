package org.eigenscript.heap.gc;

import org.eigenscript.heap.Collector;
import org.eigenscript.heap.EdgeTable;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.memory.WorkList;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;

/**
 * Finds and frees the garbage among some objects, and all that they reach. It subtracts each reference that it meets from its
 * target's count. An object with references left over is held from outside, so it and all that it reaches are live.
 *
 * <pre>
 *   a variable --&gt; A &lt;--&gt; B        C &lt;--&gt; D
 *
 *   counts         2      1        1      1
 *   subtracted     1      0        0      0     A is held from outside
 *   marked         live   live     -      -     counts are restored on the way
 *   then                           cleared, and destroyed
 * </pre>
 *
 * <p>The references from garbage are never restored. The clearer empties their slots, and leaves all else to the destructor.
 */
final class TrialDeletion implements Collector.Passes {
    private static final long FIRST_CYCLIC = Value.pointer(Kind.FIRST_CYCLIC, 0);

    private final EdgeTable edges;

    TrialDeletion(EdgeTable edges) {
        this.edges = edges;
    }

    @Override
    public boolean run(Heap heap, WorkList seen, WorkList work, int stopAt, long maxObjects) {
        boolean balanced = true;
        for (long next = 0; next < seen.size(); next++) {
            balanced &= subtractFrom(seen.get(next), seen, work, stopAt, maxObjects);
        }
        if (balanced) {
            markLive(seen, work);
            freeGarbage(heap, seen);
        }
        return balanced;
    }

    private boolean subtractFrom(long value, WorkList seen, WorkList work, int stopAt, long maxObjects) {
        if (edges.longestRun(value) > maxObjects) {
            Header.setMark(value, Header.LIVE);
            return true;
        }
        boolean balanced = true;
        edges.walk(value, FIRST_CYCLIC, work);
        while (!work.isEmpty()) {
            long child = work.pop();
            if (Header.mark(child) == Header.UNSEEN) {
                if (Header.has(child, stopAt) || seen.size() >= maxObjects) {
                    continue;
                }
                Header.setMark(child, Header.SEEN);
                seen.add(child);
            }
            balanced &= Header.references(child) > 0;
            Header.adjustCount(child, -1);
        }
        return balanced;
    }

    /** Marks what is held from outside and all that it reaches, and gives back the references between them. */
    private void markLive(WorkList seen, WorkList work) {
        for (long i = 0; i < seen.size(); i++) {
            long root = seen.get(i);
            if (Header.mark(root) != Header.SEEN || Header.references(root) == 0) {
                continue;
            }
            Header.setMark(root, Header.LIVE);
            edges.walk(root, FIRST_CYCLIC, work);
            while (!work.isEmpty()) {
                long child = work.pop();
                int mark = Header.mark(child);
                if (mark != Header.UNSEEN) {
                    Header.adjustCount(child, 1);
                }
                if (mark == Header.SEEN) {
                    Header.setMark(child, Header.LIVE);
                    edges.walk(child, FIRST_CYCLIC, work);
                }
            }
        }
    }

    /** An object that was too wide to look at may turn out to have been held only by garbage. */
    private void freeGarbage(Heap heap, WorkList seen) {
        for (long i = 0; i < seen.size(); i++) {
            if (Header.mark(seen.get(i)) == Header.SEEN) {
                edges.clear(seen.get(i));
            }
        }
        long garbage = 0;
        for (long i = 0; i < seen.size(); i++) {
            long value = seen.get(i);
            Header.setMark(value, Header.UNSEEN);
            if (Header.references(value) == 0) {
                seen.set(garbage++, value);
            } else {
                Header.set(value, Header.OLD);
            }
        }
        for (long i = 0; i < garbage; i++) {
            heap.destroy(seen.get(i));
        }
    }

    /** Takes back the subtractions and the marks of a run whose counts did not add up. */
    void undo(WorkList seen, WorkList work) {
        for (long i = 0; i < seen.size(); i++) {
            if (Header.mark(seen.get(i)) == Header.SEEN) {
                edges.walk(seen.get(i), FIRST_CYCLIC, work);
            }
            while (!work.isEmpty()) {
                long child = work.pop();
                Header.adjustCount(child, Header.mark(child) == Header.UNSEEN ? 0 : 1);
            }
        }
        for (long i = 0; i < seen.size(); i++) {
            Header.setMark(seen.get(i), Header.UNSEEN);
        }
    }
}
