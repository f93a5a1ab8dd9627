package org.eigenscript.jit.routines;

import org.eigenscript.heap.Trajectories;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.observer.Observer;
import org.eigenscript.observer.ValueSignal;
import org.eigenscript.syntax.tree.PredicateWord;

/**
 * The fast path of the six predicates on a number. A loop asks on every pass, and mostly hears no. So this looks only for what
 * rules a word out, and leaves the rest to {@link ValueSignal}. No other thread may be running.
 */
final class PredicateShortcut {
    /** How far past the tolerance one step can be, while the mean and the standard deviation of all are within it. */
    private static final double CENTRED_REACH = 1.01 + Math.sqrt(Observer.WINDOW);

    /** Covers the difference that rounding makes between a sum of steps and the distance that they span. */
    private static final double MARGIN = 1e-6;

    private final ShortcutCode code;
    private final Emitter out;
    private final ObserverShortcuts rings;
    private final int no;
    private final int trajectory;
    private final int count;

    /** How many steps the window has. */
    private final int steps;

    private final int place;
    private final int x;
    private final int y;
    private final int z;

    PredicateShortcut(ShortcutCode code) {
        this.code = code;
        out = code.out;
        rings = new ObserverShortcuts(code);
        no = out.newLabel();
        trajectory = code.register();
        count = code.register();
        steps = code.register();
        place = code.register();
        x = code.floatRegister();
        y = code.floatRegister();
        z = code.floatRegister();
    }

    @SuppressWarnings("EnumOrdinal")
    void write(boolean ofLastObserved) {
        code.declineIf(out.load(code.a, out.inContext(Context.UNOBSERVED)), Condition.NOT_EQUAL, 0);
        if (ofLastObserved) {
            rings.lastObserved(trajectory, no);
        } else {
            code.object(trajectory, 0, Kind.TRAJECTORY);
        }
        out.load(count, Emitter.at(trajectory, Trajectories.NUMBER_COUNT));
        code.declineIf(rings.trailingNumbers(trajectory, count), Condition.LESS_EQUAL, 0);
        out.load(code.a, Emitter.at(trajectory, Trajectories.LEEWAY));
        code.declineIf(out.immediate(LowOp.AND, code.a, code.a, Trajectories.PARTIAL), Condition.NOT_EQUAL, 0);
        int counted = out.newLabel();
        out.jumpIfImmediate(out.immediate(LowOp.SUBTRACT, steps, count, 1), Condition.LESS, Observer.WINDOW, counted);
        out.constant(steps, Observer.WINDOW);
        out.label(counted);
        for (PredicateWord word : PredicateWord.values()) {
            int other = out.newLabel();
            out.jumpIfImmediate(code.parameter, Condition.NOT_EQUAL, word.ordinal(), other);
            ruleOut(word);
            out.jump(code.decline);
            out.label(other);
        }
        out.label(no);
        code.finishWith(Value.FALSE);
    }

    private void ruleOut(PredicateWord word) {
        switch (word) {
            case CONVERGED -> needsRest(Context.NO_MOTION, 1);
            case STABLE -> needsRest(Context.SMALL_MOTION, 1);
            case EQUILIBRIUM -> needsRest(Context.NO_MOTION, CENTRED_REACH);
            case IMPROVING -> needsTrend(Condition.GREATER, ValueSignal.CONTRACTION + MARGIN);
            case DIVERGING -> {
                // A value at the ceiling diverges, whatever its steps.
                code.declineIf(
                        out.unary(LowOp.FLOAT_ABS, x, number(x, count, 1)),
                        Condition.GREATER_EQUAL,
                        Value.of(Value.CEILING));
                needsTrend(Condition.LESS, ValueSignal.UNDIMINISHED - MARGIN);
            }
            case OSCILLATING -> needsReversals();
        }
    }

    /** The number that was observed some steps before the one with an index. */
    private int number(int d, int index, int back) {
        return out.load(d, rings.ringEntry(trajectory, index, back));
    }

    /** The step to that number, which is left in {@code y}. */
    private int step(int d, int index, int back) {
        return out.binary(LowOp.FLOAT_SUBTRACT, d, number(y, index, back), number(d, index, back + 1));
    }

    /** A full window, with no large step. The oldest is the largest of a sequence that is settling. */
    private void needsRest(int tolerance, double reach) {
        out.jumpIfImmediate(steps, Condition.LESS, Observer.WINDOW, no);
        out.immediate(LowOp.FLOAT_MULTIPLY, z, out.load(z, out.inContext(tolerance)), Value.of(reach));
        for (int back : new int[] {Observer.WINDOW, 1}) {
            step(x, count, back);
            out.immediate(LowOp.FLOAT_ADD, y, out.unary(LowOp.FLOAT_ABS, y, y), Value.ONE);
            out.unary(LowOp.FLOAT_ABS, x, out.binary(LowOp.FLOAT_DIVIDE, x, x, y));
            out.jumpIf(x, Condition.GREATER_EQUAL, z, no);
        }
    }

    /** Steps that all go one way, so that those of each half add up to the distance that it spans, with a ratio of their means. */
    private void needsTrend(Condition rulesOut, double ratio) {
        out.jumpIfImmediate(steps, Condition.LESS, ValueSignal.MIN_STEPS, no);
        out.binary(LowOp.FLOAT_MULTIPLY, x, step(x, count, 1), step(z, count, 2));
        out.jumpIfImmediate(x, Condition.LESS_EQUAL, Value.ZERO, no);
        int half = out.immediate(LowOp.SHIFT_RIGHT, code.b, steps, 1);
        out.binary(LowOp.SUBTRACT, place, count, half);
        meanStep(x, count, half);
        meanStep(z, place, out.binary(LowOp.SUBTRACT, half, steps, half));
        out.jumpIf(x, rulesOut, out.immediate(LowOp.FLOAT_MULTIPLY, z, z, Value.of(ratio)), no);
    }

    /** Of the last steps before an index. */
    private void meanStep(int d, int index, int many) {
        number(d, index, 1);
        number(y, out.binary(LowOp.SUBTRACT, code.a, index, many), 1);
        out.unary(LowOp.FLOAT_ABS, d, out.binary(LowOp.FLOAT_SUBTRACT, d, d, y));
        out.binary(LowOp.FLOAT_DIVIDE, d, d, out.unary(LowOp.INT_TO_FLOAT, y, many));
    }

    private void needsReversals() {
        int next = out.newLabel();
        int turns = out.constant(code.b, 0);
        int direction = out.constant(code.parameter, -1);
        out.label(next);
        out.jumpIfImmediate(out.immediate(LowOp.SUBTRACT, steps, steps, 1), Condition.LESS, 0, no);
        step(x, out.binary(LowOp.SUBTRACT, place, count, steps), 1);
        out.jumpIfImmediate(x, Condition.EQUAL, Value.ZERO, next);
        int sign = out.immediate(LowOp.SHIFT_RIGHT_UNSIGNED, place, out.unary(LowOp.MOVE, place, x), Long.SIZE - 1);
        out.jumpIf(sign, Condition.EQUAL, direction, next);
        out.unary(LowOp.MOVE, direction, sign);
        // The first step counts as a turn too.
        out.jumpIfImmediate(
                out.immediate(LowOp.ADD, turns, turns, 1), Condition.LESS_EQUAL, ValueSignal.FOLD_REVERSALS, next);
    }
}
