package org.eigenscript.jit.lower;

import java.util.Objects;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.heap.alloc.Page;
import org.eigenscript.heap.alloc.SharedCounts;
import org.eigenscript.heap.alloc.SizeClasses;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.Template;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.Instruction;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.NativeContext;
import org.eigenscript.jit.lir.Site;
import org.eigenscript.jit.lir.Stub;

/** Allocation, reference counts and the write barrier. */
public final class HeapLowering {
    private static final int NONE = Emitter.NONE;

    private final Lowering lowering;
    private final Emitter out;

    private final boolean testsCounts;

    HeapLowering(Lowering lowering) {
        this.lowering = lowering;
        out = lowering.out;
        testsCounts = lowering.graph.assumptions.testsCounts();
    }

    void lower(Node node) {
        switch (node.op) {
            case UNTAG -> untag(node);
            case RETAIN -> retain(node.input(0));
            case RELEASE -> release(lowering.use(node.input(0)), node.input(0).types);
            case REPLACE -> {
                Emitter.Address slot = lowering.address(node);
                int old = out.load(out.newRegister(), slot);
                lowering.store(Long.BYTES, slot, node.input(2));
                release(old, Types.ANY);
            }
            case BARRIER -> barrier(lowering.use(node.input(0)), node.input(1));
            case ALLOCATE -> allocate(node, Objects.requireNonNull(node.template));
            case RESERVE -> reserve(node);

            default -> throw new IllegalArgumentException(node.toString());
        }
    }

    private void untag(Node node) {
        int value = lowering.use(node.input(0));
        if (node.snapshot != null) {
            int tag = Value.tagOf(Kind.ofCode((int) node.immediate));
            out.jumpIfImmediate(out.tag(out.newRegister(), value), Condition.NOT_EQUAL, tag, NONE).site =
                    lowering.guardSite(node);
        }
        out.address(lowering.result(node), value);
    }

    private void skipUnlessHeap(int value, int types, int done) {
        if (!Types.within(types, Types.HEAP)) {
            out.jumpIfImmediate(value, Condition.BELOW, Value.FIRST_HEAP, done);
        }
    }

    private void retain(Node node) {
        if (node.isConstant() && !testsCounts) {
            out.access(
                    LowOp.INCREMENT,
                    Integer.BYTES,
                    Emitter.at(out.constant(out.newRegister(), Value.address(node.immediate)), Header.COUNT));
            return;
        }
        int value = lowering.use(node);
        int done = out.newLabel();
        out.begin();
        skipUnlessHeap(value, node.types, done);
        int object = out.address(out.newRegister(), value);
        Emitter.Address counter = Emitter.at(object, Header.COUNT);
        if (testsCounts) {
            int unusual = out.newLabel();
            int count = out.load(out.newRegister(), Integer.BYTES, counter);
            out.jumpIfImmediate(count, Condition.LESS_EQUAL, 0, unusual);
            out.store(Integer.BYTES, counter, out.immediate(LowOp.ADD, count, count, 1));
            out.cold(unusual);
            countElsewhere(value, object, count, 1, done);
            out.hot();
        } else {
            out.access(LowOp.INCREMENT, Integer.BYTES, counter);
        }
        out.label(done);
        out.end();
    }

    void release(int value, int types) {
        release(value, types, /* isRare= */ false);
    }

    /** @param isRare whether the value is seldom an object, so that any other should take no jump */
    void release(int value, int types, boolean isRare) {
        int done = out.newLabel();
        int last = out.newLabel();
        out.begin();
        if (isRare) {
            int isObject = out.newLabel();
            out.jumpIfImmediate(value, Condition.ABOVE_EQUAL, Value.FIRST_HEAP, isObject);
            out.cold(isObject);
        } else {
            skipUnlessHeap(value, types, done);
        }
        int object = out.address(out.newRegister(), value);
        Emitter.Address counter = Emitter.at(object, Header.COUNT);
        if (testsCounts) {
            int unusual = out.newLabel();
            int count = out.load(out.newRegister(), Integer.BYTES, counter);
            out.jumpIfImmediate(count, Condition.LESS_EQUAL, 1, unusual);
            out.store(Integer.BYTES, counter, out.immediate(LowOp.SUBTRACT, count, count, 1));
            if (isRare) {
                out.jump(done);
            }
            out.cold(unusual);
            out.jumpIfImmediate(count, Condition.EQUAL, 1, last);
            countElsewhere(value, object, count, -1, done);
        } else {
            out.access(LowOp.DECREMENT_JUMP_IF_ZERO, Integer.BYTES, counter).label = last;
            if (isRare) {
                out.jump(done);
            }
        }
        out.cold(last);
        out.store(out.inContext(NativeContext.FIRST_ARGUMENT), value);
        out.callHelper(testsCounts ? Stub.FREE_TESTED : Stub.FREE);
        out.jump(done);
        out.hot();
        out.label(done);
        out.end();
    }

    /** A shared object is counted in the thread's own table. Java makes room there, and reports a freed object. */
    private void countElsewhere(int value, int object, int temporary, int change, int done) {
        Site site = lowering.service(change > 0 ? Site.Reason.RETAIN : Site.Reason.RELEASE, value);
        site.resumeLabel = done;
        if (lowering.graph.assumptions.threaded()) {
            countShared(out, object, temporary, out.newRegister(), change, NONE).site = site;
            out.jump(done);
        } else {
            out.emit(LowOp.JUMP).site = site;
        }
    }

    /** Changes an object's entry in {@link SharedCounts}. Returns the jump that is taken if it has none. */
    public static Instruction countShared(Emitter out, int object, int entry, int temporary, int change, int missing) {
        out.immediate(LowOp.MULTIPLY, entry, object, SharedCounts.MULTIPLIER);
        out.immediate(LowOp.SHIFT_RIGHT_UNSIGNED, entry, entry, SharedCounts.SHIFT);
        out.load(temporary, new Emitter.Address(out.registers.context(), entry, Context.SHARED_OBJECTS));
        Instruction miss = out.jumpIf(temporary, Condition.NOT_EQUAL, object, missing);
        Emitter.Address pending = new Emitter.Address(out.registers.context(), entry, Context.SHARED_CHANGES);
        out.store(pending, out.immediate(LowOp.ADD, temporary, out.load(temporary, pending), change));
        return miss;
    }

    private void barrier(int object, Node stored) {
        int value = lowering.use(stored);
        int done = out.newLabel();
        int flag = out.newLabel();
        int temporary = out.newRegister();
        Emitter.Address flagsByte = Emitter.at(object, Header.FLAGS);
        out.begin();
        if (!Types.within(stored.types, Types.CYCLIC)) {
            out.jumpIfImmediate(value, Condition.BELOW, Value.pointer(Kind.FIRST_CYCLIC, 0), done);
        }
        int flags = out.load(out.newRegister(), 1, flagsByte);
        out.jumpIfImmediate(out.immediate(LowOp.AND, temporary, flags, Header.CANDIDATE), Condition.EQUAL, 0, flag);
        out.cold(flag);
        out.store(1, flagsByte, out.immediate(LowOp.OR, flags, flags, Header.CANDIDATE));
        out.jumpIfImmediate(out.immediate(LowOp.AND, temporary, flags, Header.OLD), Condition.NOT_EQUAL, 0, done);
        int page = out.immediate(LowOp.AND, flags, object, Page.MASK);
        out.jumpIfImmediate(
                out.load(temporary, Integer.BYTES, Emitter.at(page, Page.DIRTY)), Condition.NOT_EQUAL, 0, done);
        out.storeImmediate(Integer.BYTES, Emitter.at(page, Page.DIRTY), 1);
        out.store(Emitter.at(page, Page.NEXT_DIRTY), out.load(temporary, out.inContext(Context.DIRTY_PAGES)));
        out.store(out.inContext(Context.DIRTY_PAGES), page);
        out.jump(done);
        out.hot();
        out.label(done);
        out.end();
    }

    private void allocate(Node node, Template template) {
        int sizeClass = SizeClasses.of(template.bytes());
        Emitter.Address freeList = out.inContext(Context.freeList(sizeClass));
        int object = out.newRegister();
        if (lowering.graph.handler != null) {
            // A handler has made sure of a block before its first effect.
            out.load(object, freeList);
        } else {
            Site refill = lowering.service(Site.Reason.REFILL, NONE);
            refill.detail = sizeClass;
            refill.resumeLabel = out.newLabel();
            out.begin();
            out.label(refill.resumeLabel);
            out.jumpIfImmediate(out.load(object, freeList), Condition.EQUAL, 0, NONE).site = refill;
            out.end();
        }
        out.store(freeList, out.load(out.newRegister(), Emitter.at(object, Header.NEXT_FREE)));
        out.storeImmediate(Long.BYTES, Emitter.at(object, 0), Header.word(template.kind(), sizeClass));
        if (template.storageField() != 0) {
            out.store(
                    Emitter.at(object, template.storageField()),
                    out.immediate(LowOp.ADD, out.newRegister(), object, template.storageField() + Long.BYTES));
        }
        for (int i = 0; i < node.inputCount(); i++) {
            lowering.store(Long.BYTES, Emitter.at(object, template.offsets()[i]), node.input(i));
        }
        out.immediate(LowOp.OR, lowering.result(node), object, Value.pointer(template.kind(), 0));
    }

    private void reserve(Node node) {
        int object = lowering.use(node.input(0));
        int list = lowering.use(node.input(1));
        int count = out.load(out.newRegister(), Integer.BYTES, Emitter.at(object, Lists.COUNT));
        Emitter.Address capacity = Emitter.at(object, Lists.CAPACITY);
        Site site = lowering.site(Site.Reason.RESERVE, node, list);
        site.resumeLabel = out.newLabel();
        int full = out.newLabel();
        out.begin();
        int room = out.load(out.newRegister(), Integer.BYTES, capacity);
        out.jumpIf(count, Condition.EQUAL, room, full);
        out.cold(full);
        out.store(out.inContext(NativeContext.FIRST_ARGUMENT), object);
        out.callHelper(Stub.GROW);
        out.jumpIf(count, Condition.EQUAL, out.load(room, Integer.BYTES, capacity), NONE).site = site;
        out.jump(site.resumeLabel);
        out.hot();
        out.label(site.resumeLabel);
        out.end();
    }
}
