package org.eigenscript.jit.translate;

import java.util.List;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.alloc.SizeClasses;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Alias;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Rep;
import org.eigenscript.jit.ir.Template;

/** Writes of script values into objects, with the barrier and the release that they need. */
final class Stores {
    private final FrameBuilder frame;
    private final GraphBuilder out;

    Stores(FrameBuilder frame) {
        this.frame = frame;
        out = frame.out;
    }

    /** Whether the instruction has met an object that other threads can reach. Those are written under a lock, by Java. */
    boolean meetsShared() {
        return out.isThreaded() && frame.has(Feedback.SHARED);
    }

    /** Whether {@link #overwrite} can do the instruction's store. Only a number or a bool over another needs no lock. */
    boolean canOverwrite(int valueOperand) {
        return !meetsShared() || (isPlain(frame.expected(valueOperand)) && !frame.has(Feedback.REPLACED_OBJECT));
    }

    private static boolean isPlain(int types) {
 return types == Types.NUMBER || types == Types.BOOL;
 }

 void requireUnshared(Node object) {
        if (out.isThreaded()) {
            Node count = out.load(Rep.RAW, Integer.BYTES, out.field(object, Header.COUNT, Alias.ALL));
            frame.checks.guard(Comparison.ofWords(Condition.GREATER, count, frame.graph.word(0)), Feedback.SHARED);
        }
    }

    /** Stores an operand over whatever a slot of an object holds. */
    void overwrite(Node object, GraphBuilder.Place slot, int valueOperand) {
        Node value = frame.checks.plain(frame.operand(valueOperand), frame.expected(valueOperand));
        if (!meetsShared()) {
            requireUnshared(object);
        }
        if (frame.has(Feedback.REPLACED_OBJECT)) {
            out.add(NodeKind.BARRIER, Rep.NONE, object, value);
            out.store(NodeKind.REPLACE, Long.BYTES, slot, value);
            return;
        }
        Node old = out.loadValue(slot);
        frame.checks.guard(
                Comparison.ofWords(Condition.BELOW, old, frame.graph.value(Value.FIRST_HEAP)),
                Feedback.REPLACED_OBJECT);
        if (meetsShared()) {
            out.store(NodeKind.SWAP_NUMBER, Long.BYTES, slot, value, old);
        } else {
            out.add(NodeKind.BARRIER, Rep.NONE, object, value);
            out.store(NodeKind.STORE, Long.BYTES, slot, value);
        }
    }

    /** Adds to the end of a list; {@code fresh} if no object can hold the list yet. */
    void append(Node list, Node item, boolean fresh) {
        Node object = frame.checks.object(list, Kind.LIST);
        if (!fresh) {
            requireUnshared(object);
        }
        Node reserve = frame.failing(NodeKind.RESERVE, Rep.NONE, object, list);
        reserve.writes = Alias.LIST | out.safepointWrites();
        out.add(reserve);
        if (!fresh) {
            out.add(NodeKind.BARRIER, Rep.NONE, object, item);
        }
        Node count = out.loadCount(object, Lists.COUNT, Alias.LIST);
        Node items = out.loadWord(object, Lists.ITEMS, Alias.LIST);
        out.store(
                NodeKind.STORE,
                Long.BYTES,
                new GraphBuilder.Place(items, count, 0, Alias.ITEMS, frame.graph.none()),
                item);
        Node next = out.add(NodeKind.STEP, Rep.INT, count, frame.graph.value(Value.of(Integer.MAX_VALUE)));
        out.store(NodeKind.STORE, Integer.BYTES, out.field(object, Lists.COUNT, Alias.LIST), next);
    }

    /** A new object. Fields are given as offsets with their nodes, in step. */
    Node allocate(Kind kind, int bytes, int storageField, List<Integer> offsets, List<Node> fields) {
        Node object = out.make(NodeKind.ALLOCATE, Rep.VALUE, fields.toArray(new Node[0]));
        int[] places = new int[offsets.size()];
        for (int i = 0; i < places.length; i++) {
            places[i] = offsets.get(i);
        }
        object.template = new Template(kind, bytes, places, storageField);
        object.types = Types.of(kind);
        return out.add(object);
    }

    /** A new list or dict whose values lie in its own tail. The count and the capacity share the word before the storage field. */
    Node allocateWithTail(
            Kind kind, int storageField, int room, Node[] values, List<Integer> offsets, List<Node> fields) {
        int tail = storageField + Long.BYTES;
        int bytes = SizeClasses.bytes(SizeClasses.of(tail + room * Long.BYTES));
        long capacity = ((long) bytes - tail) / Long.BYTES;
        offsets.add(storageField - Long.BYTES);
        fields.add(frame.graph.word(values.length | capacity << Integer.SIZE));
        for (int i = 0; i < values.length; i++) {
            offsets.add(tail + i * Long.BYTES);
            fields.add(values[i]);
        }
        return allocate(kind, bytes, storageField, offsets, fields);
    }
}
