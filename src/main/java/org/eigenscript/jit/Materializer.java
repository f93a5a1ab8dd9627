package org.eigenscript.jit;

import java.util.Objects;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.lir.Site;
import org.eigenscript.jit.lir.Stub;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.frames.FrameStack;

/** Turns a native frame into the interpreted frames that it stands for. */
final class Materializer {
    private final Heap heap;
    private final long[] values;
    private int next;

    private Materializer(Heap heap, long[] values) {
        this.heap = heap;
        this.values = values;
    }

    /**
     * Rebuilds a frame in place. The innermost new frame stands before the site's instruction, or waits in it.
     *
     * @param callee the frame above, or 0 if this one is on top
     */
    static void materialize(Heap heap, FrameStack stack, long frame, long callee, Site site, Linkage linkage) {
        // Everything is read first, because the new registers lie where the native frame keeps its values.
        long[] values = new long[site.endOwned];
        for (int i = 0; i < values.length; i++) {
            values[i] = site.value(i, frame, heap.context());
        }
        long[] made = new long[site.virtuals.size()];
        for (int i = 0, field = site.firstField; i < made.length; i++) {
            made[i] = site.virtuals.get(i).instantiate(heap, values, field);
            field += site.virtuals.get(i).offsets().length;
        }
        for (int i = 0; made.length > 0 && i < site.firstField; i++) {
            values[i] = site.isVirtual(i) ? made[(int) values[i]] : values[i];
        }
        long innermost = new Materializer(heap, values).build(Objects.requireNonNull(site.frame), frame);
        if (callee == 0) {
            stack.top = innermost;
        } else {
            CallFrame.relink(callee, innermost);
            CallFrame.setReturnAddress(callee, linkage.address(Stub.RETURNED));
        }
        for (int i = site.firstOwned; i < site.endOwned; i++) {
            heap.release(values[i]);
        }
        for (long object : made) {
            heap.release(object);
        }
    }

    private long build(Site.Frame shape, long outermost) {
        Chunk chunk = shape.chunk;
        long frame = outermost;
        if (shape.parent == null) {
            CallFrame.init(
                    frame,
                    CallFrame.caller(frame),
                    CallFrame.depth(frame),
                    CallFrame.function(frame),
                    chunk,
                    chunk.arity);
        } else {
            long caller = build(shape.parent, outermost);
            frame = caller + CallFrame.stride(shape.parent.chunk);
            for (int index = 0; index < chunk.arity; index++) {
                Memory.putLong(CallFrame.register(frame, index), Value.NULL);
            }
            CallFrame.init(frame, caller, CallFrame.depth(caller) + 1, values[next++], chunk, chunk.arity);
        }
        CallFrame.restore(heap, frame, chunk, shape.pc, shape.registers, values, next);
        next += shape.registers.length;
        return frame;
    }
}
