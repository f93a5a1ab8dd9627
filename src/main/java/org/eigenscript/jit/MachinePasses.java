package org.eigenscript.jit;

import org.eigenscript.heap.Collector;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.memory.WorkList;
import org.eigenscript.jit.lir.CollectorArguments;
import org.eigenscript.jit.lir.Stub;

/** Has machine code make the collector's passes. */
final class MachinePasses implements Collector.Passes {
    private final Linkage linkage;

    MachinePasses(Linkage linkage) {
        this.linkage = linkage;
    }

    @Override
    public boolean run(Heap heap, WorkList seen, WorkList work, int stopAt, long maxObjects) {
        long context = heap.context();
        long room = Math.min(maxObjects, heap.space().pool.bytes() / Collector.SMALLEST_CYCLIC_OBJECT);
        long first = seen.reserve(room);
        Memory.putLong(context + CollectorArguments.SEEN, first);
        Memory.putLong(context + CollectorArguments.SEEN_END, first + seen.size() * Long.BYTES);
        Memory.putLong(context + CollectorArguments.SEEN_LIMIT, first + room * Long.BYTES);
        Memory.putLong(context + CollectorArguments.MAX_OBJECTS, maxObjects);
        Memory.putLong(context + CollectorArguments.WORK, work.reserve(room));
        Memory.putLong(context + CollectorArguments.STOP_AT, stopAt);
        Memory.putLong(context + CollectorArguments.UNBALANCED, 0);
        boolean testsCounts =
                heap.space().isThreaded() || heap.space().options().checked();
        int balanced =
                linkage.processor.call(linkage.address(testsCounts ? Stub.COLLECT_TESTED : Stub.COLLECT), context);
        seen.setSize((Memory.getLong(context + CollectorArguments.SEEN_END) - first) / Long.BYTES);
        heap.destroyDoomed();
        return balanced != 0;
    }
}
