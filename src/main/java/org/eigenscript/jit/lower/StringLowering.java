package org.eigenscript.jit.lower;

import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Shapes;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.StringPrefixes;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.NativeContext;
import org.eigenscript.jit.lir.Stub;

/** What compiled code reads of strings in line: their keys for comparison, and the first probe of a dict. */
final class StringLowering {
    private final Lowering lowering;

    StringLowering(Lowering lowering) {
        this.lowering = lowering;
    }

    void lower(Node node) {
        Emitter out = lowering.out;
        switch (node.op) {
            case STRING_EQUAL -> stringEqual(out, node);
            case FIND_KEY -> findKey(out, node);
            case SIGNATURE -> signature(out, node);
            case RANK -> rank(out, node);
            case TYPE_INDEX -> typeIndex(out, node);
            default -> throw new IllegalArgumentException(node.toString());
        }
    }

    private static void callHelper(Emitter out, Stub helper, int first, int second, int result) {
        out.store(out.inContext(NativeContext.FIRST_ARGUMENT), first);
        out.store(out.inContext(NativeContext.SECOND_ARGUMENT), second);
        out.callHelper(helper);
        out.load(result, out.inContext(NativeContext.FIRST_ARGUMENT));
    }

    private static void jumpUnlessString(Emitter out, Node value, int register, int temporary, int label) {
        if (value.types != Types.STRING) {
            out.jumpIfImmediate(out.tag(temporary, register), Condition.NOT_EQUAL, Value.tagOf(Kind.STRING), label);
        }
    }

    private void stringEqual(Emitter out, Node node) {
        int value = lowering.use(node.input(0));
        int string = lowering.use(node.input(1));
        int second = lowering.use(node.input(2));
        int result = lowering.result(node);
        int a = out.newRegister();
        int b = out.newRegister();
        int done = out.newLabel();
        out.begin();
        out.constant(result, 1);
        out.jumpIf(value, Condition.EQUAL, string, done);
        out.constant(result, 0);
        jumpUnlessString(out, node.input(0), value, a, done);
        int first = out.address(out.newRegister(), value);
        out.binary(
                LowOp.AND,
                a,
                out.load(a, 1, Emitter.at(first, Header.FLAGS)),
                out.load(b, 1, Emitter.at(second, Header.FLAGS)));
        out.jumpIfImmediate(out.immediate(LowOp.AND, a, a, Header.INTERNED), Condition.NOT_EQUAL, 0, done);
        out.load(a, Integer.BYTES, Emitter.at(first, Strings.LENGTH));
        out.jumpIf(a, Condition.NOT_EQUAL, out.load(b, Integer.BYTES, Emitter.at(second, Strings.LENGTH)), done);
        callHelper(out, Stub.SAME_BYTES, first, second, result);
        out.label(done);
        out.end();
    }

    /** An empty entry or the very same string settles it. The helper does the rest, and all of it beside other threads. */
    private void findKey(Emitter out, Node node) {
        Node key = node.input(1);
        int dict = lowering.use(node.input(0));
        int position = lowering.result(node);
        int shape = out.address(out.newRegister(), out.load(out.newRegister(), Emitter.at(dict, Dicts.SHAPE)));
        if (lowering.graph.assumptions.threaded()) {
            callHelper(out, Stub.FIND_KEY, shape, lowering.use(node.input(2)), position);
            return;
        }
        int string = key.isConstant() ? Emitter.NONE : lowering.use(node.input(2));
        int slow = out.newLabel();
        int done = out.newLabel();
        int a = out.newRegister();
        int keys = out.newRegister();
        out.begin();
        int capacity = out.load(position, Integer.BYTES, Emitter.at(shape, Shapes.CAPACITY));
        out.immediate(LowOp.SUBTRACT, a, out.binary(LowOp.ADD, a, capacity, capacity), 1);
        if (key.isConstant()) {
            out.immediate(LowOp.AND, a, a, node.immediate);
        } else {
            int hash = out.load(keys, Integer.BYTES, Emitter.at(string, Strings.HASH));
            out.jumpIfImmediate(hash, Condition.EQUAL, 0, slow);
            out.binary(LowOp.AND, a, a, hash);
        }
        // The index follows the keys, and its entries are half their size.
        out.binary(LowOp.ADD, a, out.binary(LowOp.ADD, a, a, capacity), capacity);
        out.load(keys, Emitter.at(shape, Shapes.KEYS));
        out.load(position, Integer.BYTES, new Emitter.Address(keys, a, 0));
        out.jumpIfImmediate(out.immediate(LowOp.SUBTRACT, position, position, 1), Condition.LESS, 0, done);
        int found = out.load(a, new Emitter.Address(keys, position, 0));
        if (key.isConstant()) {
            out.jumpIfImmediate(found, Condition.NOT_EQUAL, key.immediate, slow);
        } else {
            out.jumpIf(out.address(found, found), Condition.NOT_EQUAL, string, slow);
        }
        out.cold(slow);
        callHelper(
                out,
                Stub.FIND_KEY,
                shape,
                key.isConstant() ? out.constant(a, Value.address(key.immediate)) : string,
                position);
        out.jump(done);
        out.hot();
        out.label(done);
        out.end();
    }

    /** As {@link StringPrefixes#of}. A string of any length but zero has a whole word of room. */
    private void signature(Emitter out, Node node) {
        int value = lowering.use(node.input(0));
        int result = lowering.result(node);
        int length = out.newRegister();
        int a = out.newRegister();
        int done = out.newLabel();
        int isLong = out.newLabel();
        out.begin();
        if (node.input(0).types != Types.STRING) {
            out.constant(result, StringPrefixes.NO_STRING);
            jumpUnlessString(out, node.input(0), value, a, done);
        }
        out.load(result, Integer.BYTES, Emitter.at(out.address(a, value), Strings.LENGTH));
        out.jumpIfImmediate(result, Condition.EQUAL, 0, done);
        out.load(a, Emitter.at(a, Strings.DATA));
        out.jumpIfImmediate(result, Condition.GREATER, StringPrefixes.MAX_EXACT, isLong);
        out.binary(LowOp.SHIFT_LEFT, a, a, out.immediate(LowOp.MULTIPLY, length, result, -Byte.SIZE));
        out.binary(LowOp.OR, result, result, a);
        out.cold(isLong);
        out.immediate(LowOp.OR, result, out.immediate(LowOp.SHIFT_LEFT, a, a, Byte.SIZE), StringPrefixes.MAX_EXACT + 1);
        out.jump(done);
        out.hot();
        out.label(done);
        out.end();
    }

    private void rank(Emitter out, Node node) {
        int string = lowering.use(node.input(0));
        int result = lowering.result(node);
        int done = out.newLabel();
        out.begin();
        int length = out.load(out.newRegister(), Integer.BYTES, Emitter.at(string, Strings.LENGTH));
        out.constant(result, -1);
        out.jumpIfImmediate(length, Condition.EQUAL, 0, done);
        out.binary(LowOp.ADD, result, out.load(result, 1, Emitter.at(string, Strings.DATA)), result);
        out.jumpIfImmediate(length, Condition.EQUAL, 1, done);
        out.immediate(LowOp.ADD, result, result, 1);
        out.label(done);
        out.end();
    }

    private void typeIndex(Emitter out, Node node) {
        int value = lowering.use(node.input(0));
        int result = lowering.result(node);
        int done = out.newLabel();
        out.begin();
        int tag = out.tag(out.newRegister(), value);
        out.constant(result, Strings.TYPE_LABELS);
        out.jumpIfImmediate(tag, Condition.BELOW, Value.FIRST_TAG, done);
        out.constant(result, Strings.TYPE_LABELS + 1);
        out.jumpIfImmediate(value, Condition.BELOW, Value.NULL, done);
        out.constant(result, Strings.TYPE_LABELS + 2);
        out.jumpIfImmediate(value, Condition.EQUAL, Value.NULL, done);
        out.immediate(LowOp.ADD, result, tag, Strings.TYPE_LABELS + 3 - Value.FIRST_TAG);
        out.label(done);
        out.end();
    }
}
