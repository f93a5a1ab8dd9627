package org.eigenscript.vm.runtime;

import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Label;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Signature;
import org.eigenscript.heap.ChunkObjects;
import org.eigenscript.heap.Functions;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.Value;

/**
 * Calls a function for each item of a list, for a builtin. The loop is bytecode, so Java enters the script once, and each call
 * costs what a script's own does.
 */
final class Callbacks {
    /** The most arguments that the loop passes. */
    private static final int MAX_WIDTH = 8;

    private Callbacks() {}

    /** See {@link Caller#callForEach}. */
    static long forEach(VmThread thread, long callee, long items) {
        Heap heap = thread.heap();
        int size = Lists.size(items);
        long results = heap.hold(Lists.create(heap, size));
        int arity = Value.isFunction(callee) ? thread.arity(callee) : 0;
        long arguments = arity == 1 ? items : arity > 1 && arity <= MAX_WIDTH ? spread(heap, items, arity) : Value.NULL;
        if (arguments != Value.NULL) {
            heap.release(thread.call(loop(thread, arity), callee, arguments, results));
            return heap.retain(results);
        }
        for (int i = 0; i < size; i++) {
            long item = Lists.get(items, i);
            Lists.addToFresh(
                    heap,
                    results,
                    arity > 1 && Value.isList(item)
                            ? thread.call(callee, Lists.toArray(item))
                            : thread.call(callee, item));
        }
        return heap.retain(results);
    }

    /** The items of all the items in one list, which is held; or null unless each is a list of a width. */
    private static long spread(Heap heap, long items, int width) {
        long all = heap.hold(Lists.create(heap, 0));
        for (int i = 0; i < Lists.size(items); i++) {
            heap.checkStop(i);
            long item = Lists.get(items, i);
            if (!Value.isList(item) || Lists.size(item) != width) {
                return Value.NULL;
            }
            for (int place = 0; place < width; place++) {
                Lists.addToFresh(heap, all, heap.retain(Lists.get(item, place)));
            }
        }
        return all;
    }

    /** Borrowed from the thread, so that no other thread has to share the loop or mixes its callees into the feedback. */
    private static long loop(VmThread thread, int width) {
        long function = thread.roots.find(RootKind.CALLBACK_LOOP, width);
        if (function != Value.UNBOUND) {
            return function;
        }
        Heap heap = thread.heap();
        long chunk = heap.hold(build(heap, width).value);
        ChunkObjects.setHeat(chunk, thread.vm().initialHeat());
        return thread.roots.put(heap, RootKind.CALLBACK_LOOP, width, Functions.create(heap, chunk, Value.NULL));
    }

    private static Chunk build(Heap heap, int width) {
        try (ChunkBuilder code = new ChunkBuilder(heap, new Signature("<vm>", 3, 3), null, Value.NULL)) {
            int callee = Operand.register(0);
            int arguments = Operand.register(1);
            int results = Operand.register(2);
            int length = code.newRegister();
            int index = code.newRegister();
            int result = code.newRegister();
            Label head = new Label();
            Label end = new Label();
            code.emit(Op.LOOP_LENGTH, length, arguments, 0);
            code.emit(Op.MOVE, index, code.constant(Value.ZERO));
            code.place(head);
            code.jump(Op.LOOP, end);
            int[] passed = new int[width];
            for (int i = 0; i < width; i++) {
                int argument = code.newRegister();
                code.jump(Op.NEXT, end, argument, arguments, index, length);
                passed[i] = Operand.consumed(argument);
            }
            code.emitVariadic(Op.CALL, passed, result, callee, code.newSite());
            code.emit(Op.PUSH, results, Operand.consumed(result));
            code.jump(Op.JUMP, head);
            code.place(end);
            code.emit(Op.RETURN, code.constant(Value.NULL));
            return code.build();
        }
    }
}
