package org.eigenscript.jit.routines;

import org.eigenscript.heap.Strings;
import org.eigenscript.heap.TextBuilders;
import org.eigenscript.heap.alloc.Page;
import org.eigenscript.heap.alloc.PagePool;
import org.eigenscript.heap.alloc.SizeClasses;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.LowOp;

/** The shortcuts that build strings. */
final class JoinShortcuts {
    /** A number of 32 bits times this, shifted right, is a tenth of it. */
    static final long TENTH = 0xCCCC_CCCDL;

    static final int TENTH_SHIFT = 35;

    private final ShortcutCode code;
    private final Emitter out;

    JoinShortcuts(ShortcutCode code) {
        this.code = code;
        out = code.out;
    }

    void format() {
        int end = out.immediate(LowOp.SHIFT_LEFT, code.parameter, code.parameter, 3);
        out.binary(LowOp.ADD, end, end, code.window);
        int slot = code.register();
        int part = code.register();
        int length = code.register();
        int at = code.register();
        int text = code.register();
        out.constant(at, 0);
        eachPart(
                slot,
                end,
                part,
                length,
                () -> out.binary(LowOp.ADD, at, at, length),
                () -> out.binary(LowOp.ADD, at, at, length));
        out.unary(LowOp.MOVE, at, code.allocateString(text, at, at));
        eachPart(
                slot,
                end,
                part,
                length,
                () -> code.copy(at, part, length, Strings.DATA),
                () -> writeDigits(at, part, length));
        code.finish(code.pointer(text, Kind.STRING));
    }

    /** Emits a loop that finds each part, a string's address or an integer, and the length of its text. */
    private void eachPart(int slot, int end, int part, int length, Runnable onString, Runnable onInteger) {
        int number = out.newLabel();
        int body = out.newLabel();
        int next = out.newLabel();
        out.unary(LowOp.MOVE, slot, code.window);
        out.jump(next);
        out.label(number);
        countDigits(code.integer(part), length);
        onInteger.run();
        out.jump(next);
        out.label(body);
        out.load(part, Emitter.at(slot, 0));
        out.immediate(LowOp.ADD, slot, slot, Long.BYTES);
        code.jumpUnlessKind(part, Kind.STRING, number);
        code.field(length, out.address(part, part), Strings.LENGTH);
        onString.run();
        out.label(next);
        out.jumpIf(slot, Condition.NOT_EQUAL, end, body);
    }

    /** The sign counts as one. */
    private void countDigits(int integer, int length) {
        int loop = out.newLabel();
        out.immediate(LowOp.SHIFT_RIGHT_UNSIGNED, length, integer, Long.SIZE - 1);
        magnitude(code.b, integer);
        out.constant(code.a, 1);
        out.label(loop);
        out.immediate(LowOp.ADD, length, length, 1);
        out.jumpIf(out.immediate(LowOp.MULTIPLY, code.a, code.a, 10), Condition.LESS_EQUAL, code.b, loop);
    }

    private void magnitude(int d, int integer) {
        out.immediate(LowOp.SHIFT_RIGHT, code.a, integer, Long.SIZE - 1);
        out.binary(LowOp.SUBTRACT, d, out.binary(LowOp.XOR, d, integer, code.a), code.a);
    }

    private void writeDigits(int at, int integer, int place) {
        int loop = out.newLabel();
        // Unless there is a sign, the first digit overwrites it.
        out.storeImmediate(1, Emitter.at(at, Strings.DATA), '-');
        out.unary(LowOp.MOVE, place, out.binary(LowOp.ADD, at, at, place));
        magnitude(integer, integer);
        out.label(loop);
        int tenth = out.immediate(LowOp.MULTIPLY, code.b, integer, TENTH);
        out.immediate(LowOp.SHIFT_RIGHT_UNSIGNED, tenth, tenth, TENTH_SHIFT);
        out.binary(LowOp.SUBTRACT, integer, integer, out.immediate(LowOp.MULTIPLY, code.a, tenth, 10));
        out.immediate(LowOp.SUBTRACT, place, place, 1);
        out.store(1, Emitter.at(place, Strings.DATA), out.immediate(LowOp.ADD, integer, integer, '0'));
        out.jumpIfImmediate(out.unary(LowOp.MOVE, integer, tenth), Condition.NOT_EQUAL, 0, loop);
    }

    void concat(boolean takesLeft) {
        int left = code.object(code.register(), 0, Kind.STRING);
        int right = code.object(code.register(), 1, Kind.STRING);
        int length = code.field(code.register(), left, Strings.LENGTH);
        int added = code.field(code.register(), right, Strings.LENGTH);
        int total = out.binary(LowOp.ADD, code.register(), length, added);
        int room = out.unary(LowOp.MOVE, code.parameter, total);
        if (takesLeft) {
            int full = out.newLabel();
            int copy = out.newLabel();
            out.jumpIfImmediate(code.plainCount(code.a, left), Condition.NOT_EQUAL, 1, copy);
            jumpUnlessRoom(left, total, full);
            extend(left, length, right, added, total);
            code.finish(code.operand(left, 0));
            out.label(full);
            out.binary(LowOp.ADD, room, room, out.immediate(LowOp.SHIFT_RIGHT, code.a, length, 1));
            out.label(copy);
        }
        int joined = code.allocateString(code.register(), total, room);
        int at = out.unary(LowOp.MOVE, total, joined);
        code.copy(at, left, length, Strings.DATA);
        code.copy(at, right, added, Strings.DATA);
        code.pointer(joined, Kind.STRING);
        if (takesLeft) {
            code.finishReleasing(joined, code.operand(left, 0));
        } else {
            code.finish(joined);
        }
    }

    /** As {@link Strings#hasRoom}. */
    private void jumpUnlessRoom(int string, int total, int full) {
        int large = out.newLabel();
        int known = out.newLabel();
        int bytes = code.a;
        out.jumpIfImmediate(code.flag(code.a, string, Header.INTERNED), Condition.NOT_EQUAL, 0, full);
        out.load(code.a, 1, Emitter.at(string, Header.SIZE_CLASS));
        out.jumpIfImmediate(code.a, Condition.EQUAL, SizeClasses.LARGE, large);
        code.field(bytes, out.immediate(LowOp.AND, bytes, string, Page.MASK), Page.BLOCK_BYTES);
        out.jump(known);
        out.label(large);
        out.load(bytes, Emitter.at(string, PagePool.LARGE_SIZE));
        out.label(known);
        out.jumpIf(out.immediate(LowOp.SUBTRACT, bytes, bytes, Strings.DATA), Condition.LESS, total, full);
    }

    private void extend(int string, int length, int right, int added, int total) {
        out.store(Emitter.at(string, Strings.LENGTH), total);
        code.copy(out.binary(LowOp.ADD, length, length, string), right, added, Strings.DATA);
    }

    void hasRoom() {
        int no = out.newLabel();
        int left = code.operand(code.register(), 0);
        code.jumpUnlessKind(left, Kind.STRING, no);
        int total = code.field(code.register(), out.address(left, left), Strings.LENGTH);
        out.jumpIfImmediate(total, Condition.LESS, Strings.BUILDING_LENGTH, no);
        out.jumpIfImmediate(code.plainCount(code.a, left), Condition.GREATER, 2, no);
        int right = code.object(code.register(), 1, Kind.STRING);
        jumpUnlessRoom(left, out.binary(LowOp.ADD, total, total, code.field(right, right, Strings.LENGTH)), no);
        code.finishWith(Value.TRUE);
        out.label(no);
        code.finishWith(Value.FALSE);
    }

    void addPart() {
        int builder = code.object(code.register(), 0, Kind.TEXT_BUILDER);
        code.plainCount(code.a, builder);
        int right = code.object(code.register(), 1, Kind.STRING);
        int text = out.load(code.register(), Emitter.at(builder, TextBuilders.TEXT));
        int length = code.field(code.register(), out.address(text, text), Strings.LENGTH);
        int added = code.field(code.register(), right, Strings.LENGTH);
        int total = out.binary(LowOp.ADD, code.register(), length, added);
        jumpUnlessRoom(text, total, code.decline);
        extend(text, length, right, added, total);
        Emitter.Address parts = Emitter.at(builder, TextBuilders.PARTS);
        out.store(parts, out.immediate(LowOp.ADD, code.a, out.load(code.a, parts), 1));
        code.retain(builder);
        code.finish(code.pointer(builder, Kind.TEXT_BUILDER));
    }
}
