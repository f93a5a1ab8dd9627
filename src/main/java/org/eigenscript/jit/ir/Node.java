package org.eigenscript.jit.ir;

import java.util.Arrays;
import java.util.List;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Types;
import org.jspecify.annotations.Nullable;

/** One operation of the graph, and the value that it defines. */
public final class Node {
    private static final Node[] NO_NODES = new Node[0];

    public final int id;
    public final NodeKind op;
    public Rep rep;
    public long immediate;

    /** The {@link Types} that a script value may have. */
    public int types;

    /** For a comparison; {@code numeric} says that the inputs are script numbers rather than words. */
    public Condition condition = Condition.EQUAL;

    public boolean numeric;

    /** For memory access: the width in bytes, and the {@link Alias} parts read and written. */
    public int width = Long.BYTES;

    public long reads;
    public long writes;

    /** Its safety rests on a branch, so it must not move. */
    public boolean pinned;

    /** It is an object that stands in no block, and is made only if code leaves through a snapshot that names it. */
    public boolean isVirtual;

    public @Nullable Template template;
    public @Nullable Shortcut shortcut;
    public @Nullable Snapshot snapshot;
    public @Nullable Origin origin;

    /** The instruction that it was built for, as listings and profiles show it; null if a pass added it. */
    public @Nullable Origin position;

    /** The {@link Feedback} flag that keeps the next compilation from repeating this node's assumption. */
    public int blame = Feedback.GENERIC;

    /** The bounds of an integer. */
    public long min = Long.MIN_VALUE;

    public long max = Long.MAX_VALUE;

    /** Nonzero if the result's magnitude is checked; for an integer, the largest that passes. */
    public long limit;

    /** Whether an integer product may not even fit in 64 bits. */
    public boolean mayWrap;

    /** Whether a result is checked for having become zero: a negative one for integers, by underflow for doubles. */
    public boolean checksZero;

    /** The values that the code owns when this node leaves through its snapshot. */
    public Node[] owned = NO_NODES;

    public Block block;

    private Node[] inputs;
    private @Nullable Node replacement;

    Node(int id, NodeKind op, Rep rep, Block block, Node[] inputs) {
        this.id = id;
        this.op = op;
        this.rep = rep;
        this.block = block;
        this.inputs = inputs;
        types = rep == Rep.VALUE ? Types.ANY : rep == Rep.INT || rep == Rep.DOUBLE ? Types.NUMBER : 0;
    }

    public int inputCount() {
        return inputs.length;
    }

    public Node input(int index) {
        inputs[index] = inputs[index].current();
        return inputs[index];
    }

    public void setInput(int index, Node input) {
        inputs[index] = input;
    }

    public void addInput(Node input) {
        inputs = Arrays.copyOf(inputs, inputs.length + 1);
        inputs[inputs.length - 1] = input;
    }

    /** Redirects every use of this node. The caller takes it out of its block. */
    public void replaceWith(Node other) {
        replacement = other;
    }

    /** This node, or whatever has replaced it. */
    public Node current() {
        Node node = this;
        while (node.replacement != null) {
            node = node.replacement;
        }
        return node;
    }

    /** The value behind any checks that it is a number or a bool. */
    public Node unchecked() {
        return op == NodeKind.CHECK_NUMBER || op == NodeKind.CHECK_BOOL ? input(0).unchecked() : this;
    }

    public boolean isConstant() {
        return op == NodeKind.CONSTANT;
    }

    /** Whether this is a constant script value with these bits. */
    public boolean is(long value) {
        return isConstant() && rep == Rep.VALUE && immediate == value;
    }

    public boolean isNumber() {
        return types == Types.NUMBER;
    }

    public boolean isBool() {
 return types == Types.BOOL;
 }

 public boolean mayBeHeap() {
        return rep == Rep.VALUE && (types & Types.HEAP) != 0;
    }

    /** Adds the nodes that this one needs: its inputs, then its snapshot's values, then the fields of the virtual ones. */
    public void collectUses(List<Node> uses) {
        for (int i = 0; i < inputs.length; i++) {
            uses.add(input(i));
        }
        if (snapshot != null) {
            int first = uses.size();
            snapshot.collect(uses);
            for (int i = first, end = uses.size(); i < end; i++) {
                if (uses.get(i).isVirtual) {
                    uses.get(i).collectUses(uses);
                }
            }
        }
    }

    @Override
    public String toString() {
        return op + " " + rep + " #" + id;
    }
}
