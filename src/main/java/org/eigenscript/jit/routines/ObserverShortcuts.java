package org.eigenscript.jit.routines;

import org.eigenscript.bytecode.Event;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Trajectories;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.heap.alloc.SizeClasses;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.observer.Observer;

/** The shortcuts that record a step, and the one that tells whether a loop has stalled. No other thread may be running. */
final class ObserverShortcuts {
    private static final int FRACTION_BITS = 52;

    /** No less than the steepest slope of a number's entropy against the logarithm of its magnitude, 0.3231. */
    private static final double STEEPEST_SLOPE = 0.324;

    /** The terms of a logarithm's series, and a bound on the error that they leave in the difference of two entropies. */
    private static final int SERIES_TERMS = 5;

    private static final double ESTIMATE_ERROR = 1e-5;

    /** Between these magnitudes the estimate holds. */
    private static final double LEAST_ESTIMATED = 1e-100;

    private static final double MOST_ESTIMATED = 1e100;

    private final ShortcutCode code;
    private final Emitter out;

    ObserverShortcuts(ShortcutCode code) {
        this.code = code;
        out = code.out;
    }

    /** As {@link Observer#record}, unless a value needs measuring. */
    void observe(boolean ofCell) {
        int trajectory = code.register();
        int value = code.register();
        int exists = out.newLabel();
        if (ofCell) {
            int cell = code.object(trajectory, 0, Kind.CELL);
            code.declineIf(out.load(value, Emitter.at(cell, Cells.VALUE)), Condition.EQUAL, Value.UNBOUND);
            out.load(trajectory, Emitter.at(cell, Cells.TRAJECTORY));
        } else {
            code.operand(trajectory, 0);
            code.operand(value, 1);
            code.declineIf(trajectory, Condition.EQUAL, Trajectories.MISSED);
        }
        int isSampled = isSampled(code.register(), value);
        code.requirePlain(value);
        int replaced = code.register();
        int earlier = earlierObserved(code.register(), trajectory, isSampled);
        out.jumpIfImmediate(trajectory, Condition.ABOVE_EQUAL, Value.FIRST_HEAP, exists);
        int record = out.newLabel();
        if (ofCell) {
            out.jump(code.decline);
        } else {
            create(trajectory, value);
            out.constant(replaced, Value.NULL);
            out.jump(record);
        }

        out.label(exists);
        code.plainCount(code.a, out.address(trajectory, trajectory));
        code.requireNoBarrier(trajectory, value);
        code.requirePlain(out.load(replaced, Emitter.at(trajectory, Trajectories.CURRENT)));
        // Only one value can be released on the way out.
        int single = out.newLabel();
        out.jumpIfImmediate(replaced, Condition.BELOW, Value.FIRST_HEAP, single);
        code.declineIf(earlier, Condition.NOT_EQUAL, Value.NULL);
        out.label(single);
        if (!ofCell) {
            code.retain(trajectory);
        }

        out.label(record);
        code.retainValue(value);
        out.store(Emitter.at(trajectory, Trajectories.CURRENT), value);
        count(trajectory, value, isSampled);
        int release = out.newLabel();
        out.jumpIfImmediate(earlier, Condition.EQUAL, Value.NULL, release);
        out.unary(LowOp.MOVE, replaced, earlier);
        out.label(release);
        code.finishReleasing(
                ofCell ? out.constant(value, Value.NULL) : code.pointer(trajectory, Kind.TRAJECTORY), replaced);
    }

    /** 1 for a number that joins the ring, or 0 for an assignment that is only counted. */
    private int isSampled(int d, int value) {
        int known = out.newLabel();
        out.constant(d, 0);
        out.jumpIfImmediate(code.parameter, Condition.EQUAL, number(Event.BIND), known);
        out.jumpIfImmediate(out.load(code.a, out.inContext(Context.UNOBSERVED)), Condition.NOT_EQUAL, 0, known);
        out.jumpIfImmediate(value, Condition.EQUAL, Value.NULL, known);
        code.declineIf(out.tag(code.a, value), Condition.ABOVE_EQUAL, Value.FIRST_TAG);
        out.constant(d, 1);
        out.label(known);
        return d;
    }

    @SuppressWarnings("EnumOrdinal")
    private static int number(Event event) {
        return event.ordinal();
    }

    /** The trajectory that stops being the last observed one, or null. */
    private int earlierObserved(int d, int trajectory, int isSampled) {
        int none = out.newLabel();
        int known = out.newLabel();
        out.jumpIfImmediate(isSampled, Condition.EQUAL, 0, none);
        out.jumpIf(out.load(d, out.inContext(Context.LAST_OBSERVED)), Condition.NOT_EQUAL, trajectory, known);
        out.label(none);
        out.constant(d, Value.NULL);
        out.label(known);
        return d;
    }

    private void create(int trajectory, int value) {
        code.declineIf(value, Condition.ABOVE_EQUAL, Value.pointer(Kind.FIRST_CYCLIC, 0));
        int sizeClass = SizeClasses.of(Trajectories.SIZE);
        Emitter.Address list = out.inContext(Context.freeList(sizeClass));
        code.declineIf(out.load(trajectory, list), Condition.EQUAL, 0);
        out.store(list, out.load(code.a, Emitter.at(trajectory, Header.NEXT_FREE)));
        out.storeImmediate(Long.BYTES, Emitter.at(trajectory, 0), Header.word(Kind.TRAJECTORY, sizeClass));
        for (int field = Trajectories.NUMBER_COUNT; field < Trajectories.NUMBERS; field += Long.BYTES) {
            out.storeImmediate(Long.BYTES, Emitter.at(trajectory, field), 0);
        }
    }

    private void count(int trajectory, int value, int isSampled) {
        int unobserved = out.newLabel();
        int counted = out.newLabel();
        int done = out.newLabel();
        Emitter.Address numbers = Emitter.at(trajectory, Trajectories.NUMBER_COUNT);
        Emitter.Address others = Emitter.at(trajectory, Trajectories.OTHER_ASSIGNMENTS);
        int count = out.load(code.b, numbers);
        out.jumpIfImmediate(isSampled, Condition.EQUAL, 0, unobserved);
        out.store(ringEntry(trajectory, count, 0), value);
        out.store(numbers, out.immediate(LowOp.ADD, count, count, 1));
        int pointer = out.immediate(LowOp.OR, code.a, trajectory, Value.pointer(Kind.TRAJECTORY, 0));
        out.jumpIf(pointer, Condition.EQUAL, out.load(code.b, out.inContext(Context.LAST_OBSERVED)), counted);
        out.store(out.inContext(Context.LAST_OBSERVED), pointer);
        code.retain(trajectory);
        out.jump(counted);

        out.label(unobserved);
        out.store(others, out.immediate(LowOp.ADD, code.a, out.load(code.a, others), 1));
        out.store(Emitter.at(trajectory, Trajectories.LAST_UNOBSERVED), out.binary(LowOp.ADD, count, count, code.a));

        out.label(counted);
        out.jumpIfImmediate(code.parameter, Condition.NOT_EQUAL, number(Event.REASSIGN_PARAMETER), done);
        out.store(others, out.immediate(LowOp.SUBTRACT, code.a, out.load(code.a, others), 1));
        out.label(done);
    }

    /** The place of the number that was observed some steps before the one that has an index. */
    Emitter.Address ringEntry(int trajectory, int index, int back) {
        int entry = back == 0 ? index : out.immediate(LowOp.SUBTRACT, code.a, index, back);
        return new Emitter.Address(
                trajectory, out.immediate(LowOp.AND, code.a, entry, Trajectories.RING_MASK), Trajectories.NUMBERS);
    }

    /** The address of the last observed trajectory. When the context alone holds it, its binding has died. */
    int lastObserved(int d, int none) {
        out.jumpIfImmediate(out.load(d, out.inContext(Context.LAST_OBSERVED)), Condition.EQUAL, Value.NULL, none);
        code.declineIf(d, Condition.EQUAL, Trajectories.MISSED);
        int borrowed = out.newLabel();
        out.jumpIfImmediate(d, Condition.BELOW, Value.FIRST_HEAP, borrowed);
        out.jumpIfImmediate(code.field(code.a, out.address(d, d), Header.COUNT), Condition.EQUAL, 1, none);
        out.label(borrowed);
        return d;
    }

    /** How many numbers were observed since anything else was. */
    int trailingNumbers(int trajectory, int count) {
        out.load(code.a, Emitter.at(trajectory, Trajectories.NUMBERS_BEFORE_OTHER));
        return out.binary(LowOp.SUBTRACT, code.a, count, code.a);
    }

    /** Decides between two numbers by a bound or an estimate, and leaves to Java a change that is too close to call. */
    void isQuiet() {
        int yes = out.newLabel();
        int no = out.newLabel();
        int trajectory = lastObserved(code.register(), no);
        int count = out.load(code.register(), Emitter.at(trajectory, Trajectories.NUMBER_COUNT));
        code.declineIf(trailingNumbers(trajectory, count), Condition.LESS, 2);
        int from = magnitude(trajectory, count, 2);
        int to = magnitude(trajectory, count, 1);
        out.jumpIf(from, Condition.EQUAL, to, yes);
        int limit = out.load(code.floatRegister(), out.inContext(Context.NO_MOTION));
        int[] spare = {code.floatRegister(), code.floatRegister(), code.floatRegister(), code.floatRegister()};

        int steep = out.newLabel();
        int distance = out.unary(LowOp.FLOAT_ABS, spare[0], out.binary(LowOp.FLOAT_SUBTRACT, spare[0], to, from));
        out.immediate(LowOp.FLOAT_MULTIPLY, distance, distance, Value.of(STEEPEST_SLOPE));
        int allowed = out.immediate(LowOp.FLOAT_SUBTRACT, spare[1], limit, Value.of(ESTIMATE_ERROR));
        out.jumpIf(distance, Condition.GREATER_EQUAL, out.binary(LowOp.FLOAT_MULTIPLY, spare[2], allowed, from), steep);
        out.jumpIf(distance, Condition.LESS, out.binary(LowOp.FLOAT_MULTIPLY, spare[2], allowed, to), yes);

        out.label(steep);
        estimateEntropy(from, spare);
        estimateEntropy(to, spare);
        out.unary(LowOp.FLOAT_ABS, to, out.binary(LowOp.FLOAT_SUBTRACT, to, to, from));
        int excess = out.binary(LowOp.FLOAT_SUBTRACT, to, to, limit);
        out.jumpIfImmediate(excess, Condition.GREATER, Value.of(ESTIMATE_ERROR), no);
        code.declineIf(excess, Condition.GREATER_EQUAL, Value.of(-ESTIMATE_ERROR));
        out.label(yes);
        code.finishWith(Value.TRUE);
        out.label(no);
        code.finishWith(Value.FALSE);
    }

    private int magnitude(int trajectory, int count, int back) {
        int number = out.load(code.floatRegister(), ringEntry(trajectory, count, back));
        return out.unary(LowOp.FLOAT_ABS, number, number);
    }

    /** Replaces a magnitude m with log2(1 + m) - log2(m) * m / (1 + m). */
    private void estimateEntropy(int magnitude, int[] spare) {
        code.declineIf(magnitude, Condition.LESS, Value.of(LEAST_ESTIMATED));
        code.declineIf(magnitude, Condition.GREATER, Value.of(MOST_ESTIMATED));
        int more = out.immediate(LowOp.FLOAT_ADD, spare[2], magnitude, Value.ONE);
        int share = out.binary(LowOp.FLOAT_DIVIDE, spare[3], magnitude, more);
        estimateLogarithm(more, spare[0], spare[1]);
        estimateLogarithm(magnitude, spare[0], spare[1]);
        out.binary(LowOp.FLOAT_SUBTRACT, magnitude, more, out.binary(LowOp.FLOAT_MULTIPLY, share, share, magnitude));
    }

    /** With x = 2^e * f and s = (f - 1) / (f + 1), which is below 1/3, log2(x) is e plus an odd series in s. */
    private void estimateLogarithm(int x, int s, int square) {
        int bits = out.unary(LowOp.MOVE, code.b, x);
        out.immediate(LowOp.AND, code.a, bits, (1L << FRACTION_BITS) - 1);
        out.unary(LowOp.MOVE, s, out.immediate(LowOp.OR, code.a, code.a, Value.ONE));
        out.immediate(LowOp.FLOAT_ADD, square, s, Value.ONE);
        out.binary(LowOp.FLOAT_DIVIDE, s, out.immediate(LowOp.FLOAT_SUBTRACT, s, s, Value.ONE), square);
        out.binary(LowOp.FLOAT_MULTIPLY, square, s, s);
        out.constant(x, coefficient(SERIES_TERMS - 1));
        for (int term = SERIES_TERMS - 2; term >= 0; term--) {
            out.immediate(LowOp.FLOAT_ADD, x, out.binary(LowOp.FLOAT_MULTIPLY, x, x, square), coefficient(term));
        }
        out.binary(LowOp.FLOAT_MULTIPLY, x, x, s);
        out.immediate(LowOp.SHIFT_RIGHT, bits, bits, FRACTION_BITS);
        out.unary(LowOp.INT_TO_FLOAT, s, out.immediate(LowOp.SUBTRACT, bits, bits, Double.MAX_EXPONENT));
        out.binary(LowOp.FLOAT_ADD, x, x, s);
    }

    private static long coefficient(int term) {
        return Value.of(2 / Math.log(2) / (2 * term + 1));
    }
}
