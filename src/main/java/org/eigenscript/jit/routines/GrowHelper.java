package org.eigenscript.jit.routines;

import org.eigenscript.heap.Lists;
import org.eigenscript.heap.alloc.SizeClasses;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.NativeContext;
import org.eigenscript.jit.lir.Stub;

/** The helper that gives a list more room in a small block, as {@link Lists#reserve} would. If it cannot, it leaves the list full. */
final class GrowHelper {
    private GrowHelper() {}

    static void write(Emitter out) {
        BorrowedRegisters helper = new BorrowedRegisters(out);
        int list = out.load(helper.borrow(), out.inContext(NativeContext.FIRST_ARGUMENT));
        int count = out.load(helper.borrow(), Integer.BYTES, Emitter.at(list, Lists.COUNT));
        int block = helper.borrow();
        int old = helper.borrow();
        int a = helper.borrow();
        int done = out.newLabel();
        int bytes = out.immediate(LowOp.MULTIPLY, old, count, 2 * Long.BYTES);
        out.immediate(LowOp.ADD, bytes, bytes, Header.SIZE + Lists.GROWTH * Long.BYTES);
        int allocated = out.newLabel();
        int larger = out.newLabel();
        out.jumpIfImmediate(bytes, Condition.GREATER, SizeClasses.MAX_LINEAR, larger);
        ShortcutCode.allocate(out, block, Kind.STORAGE, bytes, bytes, a, done);
        out.immediate(LowOp.MULTIPLY, a, bytes, SizeClasses.GRAIN / Long.BYTES);
        out.label(allocated);
        out.store(
                Integer.BYTES,
                Emitter.at(list, Lists.CAPACITY),
                out.immediate(LowOp.SUBTRACT, a, a, Header.SIZE / Long.BYTES));
        out.load(old, Emitter.at(list, Lists.ITEMS));
        out.store(Emitter.at(list, Lists.ITEMS), out.immediate(LowOp.ADD, block, block, Header.SIZE));

        int loop = out.newLabel();
        int test = out.newLabel();
        out.jump(test);
        out.label(loop);
        out.store(new Emitter.Address(block, count, 0), out.load(a, new Emitter.Address(old, count, 0)));
        out.label(test);
        out.jumpIfImmediate(out.immediate(LowOp.SUBTRACT, count, count, 1), Condition.GREATER_EQUAL, 0, loop);

        out.jumpIf(old, Condition.EQUAL, out.immediate(LowOp.ADD, a, list, Lists.TAIL), done);
        out.immediate(LowOp.ADD, old, old, Value.pointer(Kind.STORAGE, 0) - Header.SIZE);
        out.store(out.inContext(NativeContext.FIRST_ARGUMENT), old);
        helper.giveBack();
        out.jumpToStub(Stub.FREE);

        out.label(larger);
        for (int sizeClass = SizeClasses.of(SizeClasses.MAX_LINEAR) + 1; sizeClass < SizeClasses.COUNT; sizeClass++) {
            int tooSmall = out.newLabel();
            out.jumpIfImmediate(bytes, Condition.GREATER, SizeClasses.bytes(sizeClass), tooSmall);
            ShortcutCode.takeBlock(out, block, Kind.STORAGE, out.constant(bytes, sizeClass), a, done);
            out.constant(a, SizeClasses.bytes(sizeClass) / Long.BYTES);
            out.jump(allocated);
            out.label(tooSmall);
        }
        out.label(done);
        helper.leave();
    }
}
