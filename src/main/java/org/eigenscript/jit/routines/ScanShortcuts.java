package org.eigenscript.jit.routines;

import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Shortcut;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.NativeContext;

/** The shortcuts that cut, compare and search strings. */
final class ScanShortcuts {
    /** Java searches a word at a time, which repays the way there past this many bytes. */
    private static final int MAX_HAYSTACK = 96;

    private final ShortcutCode code;
    private final Emitter out;

    ScanShortcuts(ShortcutCode code) {
        this.code = code;
        out = code.out;
    }

    void slice() {
        int text = code.object(code.register(), 0, Kind.STRING);
        int length = code.field(code.register(), text, Strings.LENGTH);
        int from = bound(out.constant(code.register(), 0), 1);
        int to = bound(out.unary(LowOp.MOVE, code.register(), length), 2);
        out.jumpIf(to, Condition.GREATER, length, code.decline);
        out.jumpIf(from, Condition.GREATER, to, code.decline);
        cut(text, from, out.binary(LowOp.SUBTRACT, to, to, from), length);
    }

    /** Reads a bound over its default. */
    private int bound(int d, int index) {
        int omitted = out.newLabel();
        out.jumpIfImmediate(code.operand(code.a, index), Condition.EQUAL, Value.NULL, omitted);
        code.natural(d, index);
        out.label(omitted);
        return d;
    }

    void substring() {
        int text = code.object(code.register(), 0, Kind.STRING);
        int from = code.natural(code.register(), 1);
        int bytes = code.natural(code.register(), 2);
        int rest = code.field(code.register(), text, Strings.LENGTH);
        code.declineIf(out.binary(LowOp.SUBTRACT, rest, rest, from), Condition.LESS, 0);
        keepLeast(bytes, rest);
        cut(text, from, bytes, rest);
    }

    private void keepLeast(int d, int other) {
        int done = out.newLabel();
        out.jumpIf(d, Condition.LESS_EQUAL, other, done);
        out.unary(LowOp.MOVE, d, other);
        out.label(done);
    }

    /** As {@link Strings#slice}. */
    private void cut(int text, int from, int bytes, int result) {
        int several = out.newLabel();
        int known = out.newLabel();
        out.binary(LowOp.ADD, text, text, from);
        out.jumpIfImmediate(bytes, Condition.GREATER, 1, several);
        out.constant(from, Strings.EMPTY_INDEX);
        out.jumpIfImmediate(bytes, Condition.EQUAL, 0, known);
        out.load(from, 1, Emitter.at(text, Strings.DATA));
        out.label(known);
        out.load(result, new Emitter.Address(out.load(code.a, out.inContext(NativeContext.SHORT_STRINGS)), from, 0));
        code.plainCount(code.a, out.address(text, result));
        code.retain(text);
        code.finish(result);

        out.label(several);
        code.copy(out.unary(LowOp.MOVE, from, code.allocateString(result, bytes, bytes)), text, bytes, Strings.DATA);
        code.finish(code.pointer(result, Kind.STRING));
    }

    /** Values that differ and have no order count as less. */
    void compare(boolean isEquality) {
        int less = out.newLabel();
        int equal = out.newLabel();
        int greater = out.newLabel();
        int left = code.operand(code.register(), 0);
        int right = code.operand(code.register(), 1);
        if (isEquality) {
            out.jumpIf(left, Condition.EQUAL, right, equal);
            int object = out.newLabel();
            out.jumpIfImmediate(left, Condition.ABOVE_EQUAL, Value.FIRST_HEAP, object);
            out.jumpIf(asNumber(left), Condition.EQUAL, asNumber(right), equal);
            out.binary(LowOp.OR, code.a, left, right);
            out.jumpIfImmediate(out.binary(LowOp.ADD, code.a, code.a, code.a), Condition.EQUAL, 0, equal);
            out.jump(less);
            out.label(object);
            out.jumpIf(out.tag(code.a, left), Condition.NOT_EQUAL, out.tag(code.b, right), less);
        }
        code.jumpUnlessKind(left, Kind.STRING, code.decline);
        code.jumpUnlessKind(right, Kind.STRING, code.decline);
        int leftLength = code.field(code.register(), out.address(left, left), Strings.LENGTH);
        int rightLength = code.field(code.register(), out.address(right, right), Strings.LENGTH);
        if (isEquality) {
            out.jumpIf(leftLength, Condition.NOT_EQUAL, rightLength, less);
        }
        int common = out.unary(LowOp.MOVE, code.register(), leftLength);
        keepLeast(common, rightLength);
        code.declineIf(common, Condition.GREATER, MAX_HAYSTACK);
        int differ = out.newLabel();
        jumpUnlessSame(left, right, common, code.register(), differ);
        out.unary(LowOp.MOVE, code.a, leftLength);
        out.jumpIf(code.a, Condition.EQUAL, out.unary(LowOp.MOVE, code.b, rightLength), equal);
        out.label(differ);
        out.jumpIf(code.a, Condition.GREATER, code.b, greater);
        answer(less, Shortcut.IF_LESS);
        answer(equal, Shortcut.IF_EQUAL);
        answer(greater, Shortcut.IF_GREATER);
    }

    /** Replaces a bool with its number. */
    private int asNumber(int value) {
        int done = out.newLabel();
        out.jumpIfImmediate(out.immediate(LowOp.XOR, code.a, value, Value.FALSE), Condition.ABOVE, 1, done);
        out.immediate(LowOp.MULTIPLY, value, code.a, Value.ONE);
        out.label(done);
        return value;
    }

    private void answer(int label, int bit) {
        out.label(label);
        out.immediate(LowOp.SHIFT_RIGHT, code.a, code.parameter, Integer.numberOfTrailingZeros(bit));
        code.finish(out.immediate(LowOp.OR, code.a, out.immediate(LowOp.AND, code.a, code.a, 1), Value.FALSE));
    }

    /** Compares the first bytes of two strings. At a difference, the two temporaries hold the bytes. */
    private void jumpUnlessSame(int left, int right, int bytes, int at, int differ) {
        int loop = out.newLabel();
        int same = out.newLabel();
        out.constant(at, -1);
        out.label(loop);
        out.jumpIf(out.immediate(LowOp.ADD, at, at, 1), Condition.EQUAL, bytes, same);
        out.load(code.a, 1, new Emitter.Address(left, at, Strings.DATA));
        out.jumpIf(code.a, Condition.EQUAL, out.load(code.b, 1, new Emitter.Address(right, at, Strings.DATA)), loop);
        out.jump(differ);
        out.label(same);
    }

    void startsWith() {
        int no = out.newLabel();
        int text = code.object(code.register(), 0, Kind.STRING);
        int prefix = code.object(code.register(), 1, Kind.STRING);
        int bytes = code.field(code.register(), prefix, Strings.LENGTH);
        out.jumpIf(bytes, Condition.GREATER, code.field(code.a, text, Strings.LENGTH), no);
        jumpUnlessSame(text, prefix, bytes, code.register(), no);
        code.finishWith(Value.TRUE);
        out.label(no);
        code.finishWith(Value.FALSE);
    }

    void indexOf() {
        int text = code.object(code.register(), 0, Kind.STRING);
        int needle = code.object(code.register(), 1, Kind.STRING);
        int bytes = code.field(code.register(), needle, Strings.LENGTH);
        int last = code.field(code.register(), text, Strings.LENGTH);
        code.declineIf(last, Condition.GREATER, MAX_HAYSTACK);
        out.binary(LowOp.SUBTRACT, last, last, bytes);
        int position = out.constant(code.register(), 0);
        int loop = out.newLabel();
        int test = out.newLabel();
        int missing = out.newLabel();
        int answer = out.newLabel();
        out.jump(test);
        out.label(loop);
        out.immediate(LowOp.ADD, position, position, 1);
        out.immediate(LowOp.ADD, text, text, 1);
        out.label(test);
        out.jumpIf(position, Condition.GREATER, last, missing);
        jumpUnlessSame(text, needle, bytes, code.register(), loop);
        out.jumpIfImmediate(code.parameter, Condition.EQUAL, 0, answer);
        code.finishWith(Value.TRUE);
        out.label(missing);
        out.constant(position, -1);
        out.jumpIfImmediate(code.parameter, Condition.EQUAL, 0, answer);
        code.finishWith(Value.FALSE);

        out.label(answer);
        code.finishWithInteger(position);
    }

    void ifAscii() {
        int text = code.object(code.register(), 0, Kind.STRING);
        requireShortAscii(text, code.register());
        code.plainCount(code.a, text);
        code.retain(text);
        code.finish(code.pointer(text, Kind.STRING));
    }

    /** Gives up on any other string. */
    void requireShortAscii(int text, int at) {
        int loop = out.newLabel();
        int test = out.newLabel();
        code.declineIf(code.field(at, text, Strings.LENGTH), Condition.GREATER, MAX_HAYSTACK);
        out.jump(test);
        out.label(loop);
        code.declineIf(
                out.load(code.a, 1, new Emitter.Address(text, at, Strings.DATA)), Condition.GREATER, Byte.MAX_VALUE);
        out.label(test);
        out.jumpIfImmediate(out.immediate(LowOp.ADD, at, at, -1), Condition.GREATER_EQUAL, 0, loop);
    }
}
