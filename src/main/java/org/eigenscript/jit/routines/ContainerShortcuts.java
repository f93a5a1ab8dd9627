package org.eigenscript.jit.routines;

import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Shapes;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.LowOp;

/** The shortcuts that change how many items a list or a dict has. No other thread may be running. */
final class ContainerShortcuts {
    /** Java moves more items than this faster. */
    private static final int MAX_MOVED = 32;

    private final ShortcutCode code;
    private final Emitter out;

    ContainerShortcuts(ShortcutCode code) {
        this.code = code;
        out = code.out;
    }

    /** It may give up after dropping some items: Java then drops the rest. */
    void truncate() {
        int list = code.object(code.register(), 0, Kind.LIST);
        code.plainCount(code.a, list);
        int wanted = code.natural(code.register(), 1);
        int count = code.field(code.register(), list, Lists.COUNT);
        int items = out.load(code.register(), Emitter.at(list, Lists.ITEMS));
        int item = code.register();
        int loop = out.newLabel();
        int dropped = out.newLabel();
        int done = out.newLabel();
        out.label(loop);
        out.constant(item, Value.NULL);
        out.jumpIf(count, Condition.LESS_EQUAL, wanted, done);
        out.immediate(LowOp.SUBTRACT, count, count, 1);
        code.requirePlain(out.load(item, new Emitter.Address(items, count, 0)));
        int earlier = out.newLabel();
        out.jumpIf(count, Condition.NOT_EQUAL, wanted, earlier);
        out.store(Integer.BYTES, Emitter.at(list, Lists.COUNT), count);
        out.label(done);
        code.retain(list);
        code.finishReleasing(code.pointer(list, Kind.LIST), item);

        out.label(earlier);
        out.jumpIfImmediate(item, Condition.BELOW, Value.FIRST_HEAP, dropped);
        code.declineIf(code.field(code.a, out.address(item, item), Header.COUNT), Condition.EQUAL, 1);
        out.store(Integer.BYTES, Emitter.at(item, Header.COUNT), out.immediate(LowOp.SUBTRACT, code.a, code.a, 1));
        out.label(dropped);
        out.store(Integer.BYTES, Emitter.at(list, Lists.COUNT), count);
        out.jump(loop);
    }

    void removeItem() {
        int list = code.object(code.register(), 0, Kind.LIST);
        code.plainCount(code.a, list);
        int at = code.natural(code.register(), 1);
        int last = code.field(code.register(), list, Lists.COUNT);
        out.immediate(LowOp.SUBTRACT, last, last, 1);
        code.declineIf(out.binary(LowOp.SUBTRACT, code.a, last, at), Condition.ABOVE, MAX_MOVED);
        int items = out.load(code.register(), Emitter.at(list, Lists.ITEMS));
        int item = out.load(code.register(), new Emitter.Address(items, at, 0));
        code.requirePlain(item);
        int loop = out.newLabel();
        int test = out.newLabel();
        out.jump(test);
        out.label(loop);
        out.store(new Emitter.Address(items, at, 0), out.load(code.a, new Emitter.Address(items, at, Long.BYTES)));
        out.immediate(LowOp.ADD, at, at, 1);
        out.label(test);
        out.jumpIf(at, Condition.NOT_EQUAL, last, loop);
        out.store(Integer.BYTES, Emitter.at(list, Lists.COUNT), last);
        code.retain(list);
        code.finishReleasing(code.pointer(list, Kind.LIST), item);
    }

    /** For a dict with a private shape that has room, and a key that a probe has just missed and so hashed. */
    void addKey() {
        int dict = code.object(code.register(), 0, Kind.DICT);
        code.plainCount(code.a, dict);
        int shape = out.load(code.register(), Emitter.at(dict, Dicts.SHAPE));
        code.declineIf(
                code.flag(code.a, out.address(shape, shape), Header.PRIVATE | Header.MODULE),
                Condition.NOT_EQUAL,
                Header.PRIVATE);
        int position = code.field(code.register(), dict, Dicts.COUNT);
        out.jumpIf(position, Condition.EQUAL, code.field(code.a, dict, Dicts.CAPACITY), code.decline);
        int capacity = code.field(code.register(), shape, Shapes.CAPACITY);
        out.jumpIf(position, Condition.EQUAL, capacity, code.decline);
        int key = code.operand(code.register(), 1);
        code.requirePlain(key);
        int value = code.operand(code.register(), 2);
        code.requirePlain(value);
        code.requireNoBarrier(dict, value);

        code.retainValue(value);
        out.store(new Emitter.Address(out.load(code.a, Emitter.at(dict, Dicts.VALUES)), position, 0), value);
        int keys = out.load(value, Emitter.at(shape, Shapes.KEYS));
        out.store(new Emitter.Address(keys, position, 0), key);
        code.retain(out.address(key, key));
        out.immediate(LowOp.ADD, position, position, 1);
        out.store(Integer.BYTES, Emitter.at(dict, Dicts.COUNT), position);
        out.store(Integer.BYTES, Emitter.at(shape, Shapes.COUNT), position);

        int index = out.binary(LowOp.ADD, keys, keys, out.immediate(LowOp.SHIFT_LEFT, code.a, capacity, 3));
        int mask = out.immediate(LowOp.SUBTRACT, capacity, out.binary(LowOp.ADD, capacity, capacity, capacity), 1);
        int probe = out.immediate(LowOp.SUBTRACT, key, code.field(key, key, Strings.HASH), 1);
        Emitter.Address entry = new Emitter.Address(index, probe, 0);
        int loop = out.newLabel();
        out.label(loop);
        out.binary(LowOp.AND, probe, out.immediate(LowOp.ADD, probe, probe, 1), mask);
        int free = out.newLabel();
        out.jumpIfImmediate(out.load(code.a, Integer.BYTES, entry), Condition.EQUAL, 0, free);
        // As in Java, the entry of a hole is used again.
        out.load(code.b, Emitter.at(shape, Shapes.KEYS));
        out.jumpIfImmediate(
                out.load(code.a, new Emitter.Address(code.b, code.a, -Long.BYTES)),
                Condition.NOT_EQUAL,
                Value.UNBOUND,
                loop);
        out.label(free);
        out.store(Integer.BYTES, entry, position);

        int wantsDict = out.newLabel();
        out.jumpIfImmediate(code.parameter, Condition.NOT_EQUAL, 0, wantsDict);
        code.finishWith(Value.NULL);
        out.label(wantsDict);
        code.retain(dict);
        code.finish(code.pointer(dict, Kind.DICT));
    }
}
