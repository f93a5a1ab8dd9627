package org.eigenscript.jit.routines;

import org.eigenscript.heap.Shapes;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.NativeContext;

/** The helpers that read strings: comparison, and the probe of a shape's index that {@link Shapes#find} does in Java. */
final class StringHelpers {
    private final Emitter out;
    private final BorrowedRegisters helper;

    StringHelpers(Emitter out) {
        this.out = out;
        helper = new BorrowedRegisters(out);
    }

    void sameBytes() {
        int first = out.load(helper.borrow(), out.inContext(NativeContext.FIRST_ARGUMENT));
        int second = out.load(helper.borrow(), out.inContext(NativeContext.SECOND_ARGUMENT));
        int left = out.load(helper.borrow(), Integer.BYTES, Emitter.at(first, Strings.LENGTH));
        int differ = out.newLabel();
        out.storeImmediate(Long.BYTES, out.inContext(NativeContext.FIRST_ARGUMENT), 0);
        compare(first, second, left, helper.borrow(), helper.borrow(), differ);
        out.storeImmediate(Long.BYTES, out.inContext(NativeContext.FIRST_ARGUMENT), 1);
        out.label(differ);
        helper.leave();
    }

    /** Falls through if the first {@code left} bytes of two strings agree. It uses up {@code left}. */
    private void compare(int first, int second, int left, int a, int b, int differ) {
        int loop = out.newLabel();
        int same = out.newLabel();
        out.label(loop);
        out.jumpIfImmediate(left, Condition.EQUAL, 0, same);
        out.immediate(LowOp.SUBTRACT, left, left, 1);
        out.load(a, 1, new Emitter.Address(first, left, Strings.DATA));
        out.jumpIf(a, Condition.EQUAL, out.load(b, 1, new Emitter.Address(second, left, Strings.DATA)), loop);
        out.jump(differ);
        out.label(same);
    }

    void findKey() {
        int shape = out.load(helper.borrow(), out.inContext(NativeContext.FIRST_ARGUMENT));
        int key = out.load(helper.borrow(), out.inContext(NativeContext.SECOND_ARGUMENT));
        int probe = helper.borrow();
        int position = helper.borrow();
        int found = helper.borrow();
        int a = helper.borrow();
        int b = helper.borrow();
        int c = helper.borrow();
        int loop = out.newLabel();
        int done = out.newLabel();
        hash(key, probe, a, b, c);

        out.label(loop);
        int capacity = out.load(a, Integer.BYTES, Emitter.at(shape, Shapes.CAPACITY));
        int keys = out.load(found, Emitter.at(shape, Shapes.KEYS));
        int mask = out.immediate(LowOp.SUBTRACT, b, out.binary(LowOp.ADD, b, capacity, capacity), 1);
        int entry = out.binary(LowOp.AND, b, mask, probe);
        int index = out.binary(LowOp.ADD, a, out.immediate(LowOp.SHIFT_LEFT, a, capacity, 3), keys);
        out.immediate(LowOp.ADD, probe, probe, 1);
        out.immediate(
                LowOp.SUBTRACT, position, out.load(position, Integer.BYTES, new Emitter.Address(index, entry, 0)), 1);
        out.jumpIfImmediate(position, Condition.LESS, 0, done);
        out.jumpIfImmediate(
                out.load(found, new Emitter.Address(keys, position, 0)), Condition.EQUAL, Value.UNBOUND, loop);
        out.jumpIf(out.address(found, found), Condition.EQUAL, key, done);
        // The length and the hash share a word.
        out.jumpIf(
                out.load(a, Emitter.at(found, Strings.LENGTH)),
                Condition.NOT_EQUAL,
                out.load(b, Emitter.at(key, Strings.LENGTH)),
                loop);
        compare(found, key, out.load(c, Integer.BYTES, Emitter.at(key, Strings.LENGTH)), a, b, loop);

        out.label(done);
        out.store(out.inContext(NativeContext.FIRST_ARGUMENT), position);
        helper.leave();
    }

    /** As {@link Strings#hash}. */
    private void hash(int string, int hash, int at, int length, int temporary) {
        int loop = out.newLabel();
        int mix = out.newLabel();
        int done = out.newLabel();
        out.jumpIfImmediate(
                out.load(hash, Integer.BYTES, Emitter.at(string, Strings.HASH)), Condition.NOT_EQUAL, 0, done);
        out.constant(hash, Strings.HASH_SEED);
        out.constant(at, 0);
        out.load(length, Integer.BYTES, Emitter.at(string, Strings.LENGTH));
        out.label(loop);
        out.jumpIf(at, Condition.EQUAL, length, mix);
        out.binary(LowOp.XOR, hash, hash, out.load(temporary, 1, new Emitter.Address(string, at, Strings.DATA)));
        out.immediate(LowOp.MULTIPLY, hash, hash, Strings.HASH_PRIME);
        out.immediate(LowOp.ADD, at, at, 1);
        out.jump(loop);
        out.label(mix);
        out.immediate(LowOp.AND, hash, hash, 0xFFFF_FFFFL);
        out.binary(LowOp.XOR, hash, hash, out.immediate(LowOp.SHIFT_RIGHT_UNSIGNED, temporary, hash, Strings.HASH_MIX));
        out.immediate(
                LowOp.OR, hash, out.immediate(LowOp.AND, hash, hash, Strings.HASH_PRESENT - 1), Strings.HASH_PRESENT);
        out.store(Integer.BYTES, Emitter.at(string, Strings.HASH), hash);
        out.label(done);
    }
}
