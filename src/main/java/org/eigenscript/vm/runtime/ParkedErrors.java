package org.eigenscript.vm.runtime;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Queues;
import org.eigenscript.heap.Space;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.errors.Raised;

/**
 * Errors that wait in a register while a {@code finally} runs. Each is a queue, which holds the thrown value if there is one, and
 * whose peer has the error's place and trace. So the frame owns it like any other value, and the block may catch other errors, suspend
 * or be left for good.
 */
public final class ParkedErrors {
    private static final int BYTES = 256;

    private record Parked(Raised error) implements Space.Peer {
        @Override
        public long bytes() {
            return BYTES;
        }

        @Override
        public void dispose() {}
    }

    private ParkedErrors() {}

    /** Returns the value for the register, owned. */
    static long park(VmThread thread, Raised error) {
        Heap heap = thread.heap();
        long queue = Queues.create(heap, new Parked(error));
        if (error.carriesValue()) {
            Queues.add(heap, queue, thread.caughtValue(error));
        }
        return queue;
    }

    /** See {@code Op.RETHROW}. */
    public static void rethrow(VmThread thread, long first, long second) {
        boolean ends = Value.is(first, Kind.QUEUE) && errorIn(thread, first).isFinal();
        if (second == Value.NULL) {
            if (ends) {
                throw errorIn(thread, first).resumed();
            }
            return;
        }
        Raised error = errorIn(thread, second);
        if (ends && !error.isFinal()) {
            // No handler will ever see it.
            long thrown = error.carriesValue() ? Queues.remove(second) : Value.NULL;
            try {
                thread.host().console().err(thread.describe(error, thrown));
            } finally {
                thread.heap().release(thrown);
            }
            thread.interruption.passOn(error);
            throw errorIn(thread, first).resumed();
        }
        if (error.carriesValue()) {
            thread.roots.put(thread.heap(), RootKind.THROWN, RootTable.ONLY, Queues.remove(second));
        }
        throw error.resumed();
    }

    private static Raised errorIn(VmThread thread, long queue) {
        return ((Parked) Queues.peer(thread.heap().space(), queue)).error();
    }
}
