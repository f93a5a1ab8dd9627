package org.eigenscript.jit.routines;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.eigenscript.heap.Edge;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.lir.CollectorArguments;
import org.eigenscript.jit.lir.CommonConstants;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.LowOp;

/**
 * The passes of {@code TrialDeletion} in machine code, with the walker and the clearer generated from the edge table. It is a
 * C function of the context, where it finds its arguments, and it returns 1, or 0 if the counts do not add up. Both lists have
 * room for every object that it may see.
 */
final class CollectorRoutine {
    private static final long FIRST_CYCLIC = Value.pointer(Kind.FIRST_CYCLIC, 0);

    private final Emitter out;
    private final FreeHelper destructor;
    private final int child;
    private final int a;
    private final int b;
    private final int object;
    private final int value;

    /** The next place in the list of those seen, and its end; and the end of the room for it, or the top of the work list. */
    private final int place;

    private final int end;
    private final int limit;

    CollectorRoutine(Emitter out, boolean poisons, boolean testsCounts) {
        this.out = out;
        destructor = new FreeHelper(out, poisons, testsCounts);
        child = destructor.child;
        a = destructor.a;
        b = destructor.b;
        object = destructor.object;
        value = destructor.value;
        place = out.registers.general().get(FreeHelper.REGISTERS);
        end = out.registers.general().get(FreeHelper.REGISTERS + 1);
        limit = out.registers.general().get(FreeHelper.REGISTERS + 2);
    }

    void write() {
        int balanced = out.newLabel();
        out.emit(LowOp.ENTER_FROM_C);
        CommonConstants.load(out);
        out.load(end, out.inContext(CollectorArguments.SEEN_END));
        subtractInternalReferences();
        out.store(out.inContext(CollectorArguments.SEEN_END), end);
        out.jumpIfImmediate(out.load(a, out.inContext(CollectorArguments.UNBALANCED)), Condition.EQUAL, 0, balanced);
        out.emit(LowOp.RETURN_TO_C).immediate = 0;
        out.label(balanced);
        markLive();
        clearGarbage();
        listGarbage();
        destructor.destroyPending();
        out.emit(LowOp.RETURN_TO_C).immediate = 1;
    }

    /** Emits a loop over those seen. The body gets the label that goes on to the next. */
    private void eachSeen(IntConsumer body) {
        int next = out.newLabel();
        int done = out.newLabel();
        out.load(place, out.inContext(CollectorArguments.SEEN));
        out.label(next);
        out.jumpIf(place, Condition.EQUAL, end, done);
        out.address(object, out.load(value, Emitter.at(place, 0)));
        out.immediate(LowOp.ADD, place, place, Long.BYTES);
        body.accept(next);
        out.jump(next);
        out.label(done);
    }

    /** What is done for a child that can lie on a cycle. Its address is in {@code a}, and its mark in {@code b}. */
    private interface Visitor {
        void visit(Emitter.Address slot, int done);
    }

    /** The walker. It may first leave an object by its rows, and ends at a label. */
    private void walk(Consumer<List<Edge>> first, Visitor visitor, int next) {
        destructor.rows.eachKind(value, kind -> kind.compareTo(Kind.FIRST_CYCLIC) >= 0, rows -> {
            first.accept(rows);
            destructor.rows.eachSlot(rows, slot -> {
                int done = out.newLabel();
                out.jumpIfImmediate(out.load(child, slot), Condition.BELOW, FIRST_CYCLIC, done);
                out.load(b, 1, mark(out.address(a, child)));
                visitor.visit(slot, done);
                out.label(done);
            });
            out.jump(next);
        });
    }

    private void subtractInternalReferences() {
        int stopAt = out.load(destructor.pending, out.inContext(CollectorArguments.STOP_AT));
        out.load(limit, out.inContext(CollectorArguments.SEEN_LIMIT));
        eachSeen(next -> {
            int tooWide = out.newLabel();
            walk(rows -> jumpIfTooWide(rows, tooWide), (_, done) -> subtract(stopAt, done), next);
            out.label(tooWide);
            out.storeImmediate(1, mark(object), Header.LIVE);
        });
    }

    private void jumpIfTooWide(List<Edge> rows, int label) {
        for (Edge edge : rows) {
            if (edge.place() != Edge.Place.FIELD) {
                out.load(a, out.inContext(CollectorArguments.MAX_OBJECTS));
                out.jumpIf(destructor.rows.length(edge), Condition.GREATER, a, label);
            }
        }
    }

    private void subtract(int stopAt, int done) {
        int isSeen = out.newLabel();
        out.jumpIfImmediate(b, Condition.NOT_EQUAL, Header.UNSEEN, isSeen);
        out.binary(LowOp.AND, b, out.load(b, 1, Emitter.at(a, Header.FLAGS)), stopAt);
        out.jumpIfImmediate(b, Condition.NOT_EQUAL, 0, done);
        out.jumpIf(end, Condition.ABOVE_EQUAL, limit, done);
        out.storeImmediate(1, mark(a), Header.SEEN);
        out.store(Emitter.at(end, 0), child);
        out.immediate(LowOp.ADD, end, end, Long.BYTES);
        out.label(isSeen);
        out.immediate(LowOp.SUBTRACT, b, out.load(b, Integer.BYTES, count(a)), 1);
        out.store(Integer.BYTES, count(a), b);
        out.jumpIfImmediate(b, Condition.GREATER_EQUAL, 0, done);
        out.store(out.inContext(CollectorArguments.UNBALANCED), b);
    }

    private void markLive() {
        int bottom = out.load(destructor.pending, out.inContext(CollectorArguments.WORK));
        int top = out.unary(LowOp.MOVE, limit, bottom);
        eachSeen(next -> {
            int visit = out.newLabel();
            int visited = out.newLabel();
            out.jumpIfImmediate(out.load(b, Integer.BYTES, count(object)), Condition.EQUAL, 0, next);
            out.jumpIfImmediate(out.load(b, 1, mark(object)), Condition.NOT_EQUAL, Header.SEEN, next);
            out.storeImmediate(1, mark(object), Header.LIVE);
            out.label(visit);
            walk(_ -> {}, (_, done) -> restore(top, done), visited);
            out.label(visited);
            out.jumpIf(top, Condition.EQUAL, bottom, next);
            out.immediate(LowOp.SUBTRACT, top, top, Long.BYTES);
            out.address(object, out.load(value, Emitter.at(top, 0)));
            out.jump(visit);
        });
    }

    private void restore(int top, int done) {
        out.jumpIfImmediate(b, Condition.EQUAL, Header.UNSEEN, done);
        out.access(LowOp.INCREMENT, Integer.BYTES, count(a));
        out.jumpIfImmediate(b, Condition.NOT_EQUAL, Header.SEEN, done);
        out.storeImmediate(1, mark(a), Header.LIVE);
        out.store(Emitter.at(top, 0), child);
        out.immediate(LowOp.ADD, top, top, Long.BYTES);
    }

    /** The clearer. */
    private void clearGarbage() {
        int nothing = out.constant(limit, Value.NULL);
        eachSeen(next -> {
            out.jumpIfImmediate(out.load(b, 1, mark(object)), Condition.NOT_EQUAL, Header.SEEN, next);
            walk(
                    _ -> {},
                    (slot, done) -> {
                        out.jumpIfImmediate(b, Condition.EQUAL, Header.UNSEEN, done);
                        out.store(slot, nothing);
                    },
                    next);
        });
    }

    private void listGarbage() {
        out.constant(destructor.pending, Value.NULL);
        eachSeen(next -> {
            int survives = out.newLabel();
            out.jumpIfImmediate(out.load(b, Integer.BYTES, count(object)), Condition.NOT_EQUAL, 0, survives);
            out.store(Emitter.at(object, 0), destructor.pending);
            out.unary(LowOp.MOVE, destructor.pending, value);
            out.jump(next);
            out.label(survives);
            Emitter.Address flags = Emitter.at(object, Header.FLAGS);
            out.store(1, flags, out.immediate(LowOp.OR, b, out.load(b, 1, flags), Header.OLD));
            out.storeImmediate(1, mark(object), Header.UNSEEN);
        });
    }

    private static Emitter.Address mark(int address) {
        return Emitter.at(address, Header.MARK);
    }

    private static Emitter.Address count(int address) {
        return Emitter.at(address, Header.COUNT);
    }
}
