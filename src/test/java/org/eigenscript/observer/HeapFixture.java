package org.eigenscript.observer;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.eigenscript.bytecode.Event;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Space;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.heap.alloc.HeapOptions;
import org.eigenscript.heap.gc.Census;
import org.eigenscript.heap.gc.CycleCollector;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Value;
import org.junit.jupiter.api.AfterEach;

/** A checked heap with an observer. Every test that extends it fails if it leaks. */
abstract class HeapFixture {
    final Space space = new Space(new HeapOptions(1L << 28, true, false), CycleCollector::new);
    final Heap heap = new Heap(space);
    final Thresholds thresholds = new Thresholds();
    final Observer observer = new Observer(heap, thresholds);

    /** Takes an owned value until the test ends. */
    final long hold(long value) {
        return heap.hold(value);
    }

    final long string(String text) {
        return hold(Strings.intern(heap, text));
    }

    /** The text of an owned string. */
    final String text(long string) {
        return Strings.text(hold(string));
    }

    final long list(double... numbers) {
        long list = hold(Lists.create(heap, numbers.length));
        for (double number : numbers) {
            Lists.add(heap, list, Value.of(number));
        }
        return list;
    }

    /** The trajectory of a new binding that is assigned each of some values. */
    final long assigned(long... values) {
        long trajectory = hold(observer.record(Value.NULL, values[0], Event.ASSIGN));
        for (int i = 1; i < values.length; i++) {
            observer.update(trajectory, values[i], Event.ASSIGN);
        }
        return trajectory;
    }

    final void setUnobserved(int depth) {
        Memory.putLong(heap.context() + Context.UNOBSERVED, depth);
    }

    @AfterEach
    final void nothingLeaks() {
        heap.releaseHeld(0);
        heap.replace(heap.context() + Context.LAST_OBSERVED, Value.NULL);
        heap.tearDown();
        String left = Census.of(heap).toString();
        space.close();
        assertEquals("", left);
    }
}
