package org.eigenscript.jit.lower;

import org.eigenscript.bytecode.Event;
import org.eigenscript.bytecode.Recording;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Trajectories;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.LowOp;

/** The writes that keep the observer's records. No other thread may be running, except beside {@link NodeKind#FORGET_LAST}. */
final class ObserverLowering {
    private static final int NONE = Emitter.NONE;

    private final Lowering lowering;
    private final Emitter out;

    ObserverLowering(Lowering lowering) {
        this.lowering = lowering;
        out = lowering.out;
    }

    void forgetLast(Node node) {
        Node assigned = node.input(0);
        int value = (assigned.types & Types.NULL) == 0 ? NONE : lowering.use(assigned);
        Emitter.Address place = out.inContext(Context.LAST_OBSERVED);
        int done = out.newLabel();
        out.begin();
        int last = out.load(out.newRegister(), place);
        out.jumpIfImmediate(last, Condition.EQUAL, node.immediate, done);
        if (value != NONE) {
            out.jumpIfImmediate(value, Condition.EQUAL, Value.NULL, done);
        }
        jumpIfUnobserved(out.newRegister(), done);
        out.storeImmediate(Long.BYTES, place, node.immediate);
        lowering.heap.release(last, Types.ANY);
        out.label(done);
        out.end();
    }

    private void jumpIfUnobserved(int temporary, int label) {
        out.jumpIfImmediate(out.load(temporary, out.inContext(Context.UNOBSERVED)), Condition.NOT_EQUAL, 0, label);
    }

    /** As {@code CellVariables.observe}, for a number, and for any value that need be neither kept nor measured. */
    void record(Node node) {
        int recording = (int) node.immediate;
        Event event = Recording.event(recording);
        Node written = node.input(1);
        int pointer = out.load(out.newRegister(), Emitter.at(lowering.use(node.input(0)), Cells.TRAJECTORY));
        failIf(node, pointer, Condition.BELOW, Value.FIRST_HEAP);
        int trajectory = out.address(out.newRegister(), pointer);
        Emitter.Address current = Emitter.at(trajectory, Trajectories.CURRENT);
        failIf(node, out.load(out.newRegister(), current), Condition.ABOVE_EQUAL, Value.FIRST_HEAP);
        if ((recording & Recording.REMEMBERED) != 0) {
            requireLeeway(node, trajectory, Trajectories.UNREMEMBERED, out.newRegister(), out.newRegister());
        }
        int value = lowering.use(written);
        int a = out.newRegister();
        int count = out.newRegister();
        int other = out.newLabel();
        int counted = out.newLabel();
        int observed = out.newLabel();
        int done = out.newLabel();
        out.begin();
        out.load(count, Emitter.at(trajectory, Trajectories.NUMBER_COUNT));
        if (!written.isNumber()) {
            out.jumpIfImmediate(out.tag(a, value), Condition.ABOVE_EQUAL, Value.FIRST_TAG, other);
        }
        out.store(current, value);
        jumpUnlessSampled(event, a, counted);
        out.store(inRing(trajectory, Trajectories.NUMBERS, a, count), value);
        out.store(Emitter.at(trajectory, Trajectories.NUMBER_COUNT), out.immediate(LowOp.ADD, a, count, 1));
        out.label(observed);
        out.load(a, out.inContext(Context.LAST_OBSERVED));
        out.store(out.inContext(Context.LAST_OBSERVED), trajectory);
        lowering.heap.release(a, Types.ANY, /* isRare= */ true);
        if (!written.isNumber()) {
            int nothing = out.newLabel();
            out.cold(other);
            out.jumpIfImmediate(value, Condition.EQUAL, Value.NULL, nothing);
            if ((recording & Recording.UNASKED) == 0) {
                out.emit(LowOp.JUMP).site = lowering.guardSite(node);
            } else {
                failIf(node, value, Condition.EQUAL, Value.UNBOUND);
                requireLeeway(node, trajectory, Trajectories.UNMEASURED, a, out.newRegister());
                out.storeImmediate(Long.BYTES, current, Value.UNBOUND);
                jumpUnlessSampled(event, a, counted);
                addUnmeasured(trajectory, a, count);
                out.jump(observed);
            }
            out.label(nothing);
            out.store(current, value);
            out.jump(counted);
        }
        out.cold(counted);
        out.store(
                Emitter.at(trajectory, Trajectories.LAST_UNOBSERVED),
                out.binary(LowOp.ADD, a, add(trajectory, Trajectories.OTHER_ASSIGNMENTS, a, 1), count));
        out.jump(done);
        out.hot();
        out.label(done);
        if (event == Event.REASSIGN_PARAMETER) {
            add(trajectory, Trajectories.OTHER_ASSIGNMENTS, a, -1);
        }
        out.end();
    }

    void requireHistoryOff(Node node) {
        int leeway = out.load(out.newRegister(), out.inContext(Context.LEEWAY));
        failIf(node, out.immediate(LowOp.AND, out.newRegister(), leeway, Trajectories.HISTORY_OFF), Condition.EQUAL, 0);
    }

    private void failIf(Node node, int a, Condition condition, long immediate) {
        out.jumpIfImmediate(a, condition, immediate, NONE).site = lowering.guardSite(node);
    }

    private void requireLeeway(Node node, int trajectory, int bit, int a, int b) {
        out.load(a, Emitter.at(trajectory, Trajectories.LEEWAY));
        out.binary(LowOp.AND, a, a, out.load(b, out.inContext(Context.LEEWAY)));
        failIf(node, out.immediate(LowOp.AND, a, a, bit), Condition.EQUAL, 0);
    }

    private void jumpUnlessSampled(Event event, int temporary, int counted) {
        if (event == Event.BIND) {
            out.jump(counted);
        } else {
            jumpIfUnobserved(temporary, counted);
        }
    }

    private Emitter.Address inRing(int trajectory, int ring, int place, int index) {
        return new Emitter.Address(trajectory, out.immediate(LowOp.AND, place, index, Trajectories.RING_MASK), ring);
    }

    /** Returns the sum. */
    private int add(int trajectory, int field, int d, int change) {
        Emitter.Address place = Emitter.at(trajectory, field);
        out.store(place, out.immediate(LowOp.ADD, d, out.load(d, place), change));
        return d;
    }

    /** As {@link Trajectories#addUnmeasured}. */
    private void addUnmeasured(int trajectory, int a, int count) {
        out.store(Emitter.at(trajectory, Trajectories.NUMBERS_MEASURED), count);
        out.store(Emitter.at(trajectory, Trajectories.NUMBERS_BEFORE_OTHER), count);
        add(trajectory, Trajectories.OTHER_ASSIGNMENTS, a, 1);
        out.immediate(LowOp.SUBTRACT, a, add(trajectory, Trajectories.ENTROPY_COUNT, a, 1), 1);
        out.storeImmediate(
                Long.BYTES, inRing(trajectory, Trajectories.ENTROPIES, a, a), Double.doubleToRawLongBits(Double.NaN));
    }
}
