package org.eigenscript.jit.opt;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Alias;
import org.eigenscript.jit.ir.Block;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Folding;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Rep;
import org.eigenscript.jit.ir.Template;
import org.jspecify.annotations.Nullable;

/**
 * Folds nodes, and replaces each with an equal one that dominates it. Two reads are equal if no write to their part of
 * the heap can come between them; a read after a write to the same place is the value written.
 */
final class ValueNumbering {
    /** Equal nodes in thousands of sibling branches would otherwise each be tried against all the others. */
    private static final int MAX_CANDIDATES = 32;

    private static final class Key {
        private final long[] parts;

        Key(long... parts) {
            this.parts = parts;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key that && Arrays.equals(parts, that.parts);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(parts);
        }
    }

    /** A value that is known from a block on. Earlier ones under the same key follow it. */
    private static final class Known {
        final Block from;
        final Node value;
        final @Nullable Known earlier;

        Known(Block from, Node value, @Nullable Known earlier) {
            this.from = from;
            this.value = value;
            this.earlier = earlier;
        }
    }

    private final Graph graph;
    private final boolean forwardsStores;
    private final Map<Key, Known> known = new HashMap<>();

    /** For each part of the heap, a number that grows whenever it may have been written. */
    private int[] versions = new int[Long.SIZE];

    private int lastVersion;

    /** For each new object, and each read of its storage's address that gives its own tail, the version when it was made. */
    private final Map<Node, Integer> untouched = new HashMap<>();

    private ValueNumbering(Graph graph, boolean forwardsStores) {
        this.graph = graph;
        this.forwardsStores = forwardsStores;
    }

    /** Stores can be forwarded only while any number can stand for any other, whatever its representation. */
    static void run(Graph graph, boolean forwardsStores) {
        new ValueNumbering(graph, forwardsStores).run();
    }

    private void run() {
        int[][] atEnd = new int[graph.blocks.size()][];
        for (Block block : graph.blocks) {
            enter(block, atEnd);
            List<Node> kept = new ArrayList<>(block.nodes.size());
            for (Node node : block.nodes) {
                Node equal = number(node);
                if (equal == node) {
                    kept.add(node);
                } else {
                    node.replaceWith(equal);
                }
            }
            block.nodes = kept;
            atEnd[block.index] = versions;
        }
    }

    private void enter(Block block, int[][] atEnd) {
        if (block.predecessors.isEmpty()) {
            return;
        }
        versions = atEnd[block.predecessors.getFirst().index];
        long changed = block.isLoopHead() ? graph.writesIn(block) : 0;
        for (int i = 1; i < block.predecessors.size() && !block.isLoopHead(); i++) {
            int[] other = atEnd[block.predecessors.get(i).index];
            for (int part = 0; part < Long.SIZE; part++) {
                changed |= other[part] != versions[part] ? 1L << part : 0;
            }
        }
        write(changed);
    }

    private void write(long parts) {
        if (parts != 0) {
            versions = versions.clone();
            lastVersion++;
            for (long left = parts; left != 0; left &= left - 1) {
                versions[Long.numberOfTrailingZeros(left)] = lastVersion;
            }
        }
    }

    private int version(long parts) {
        int latest = 0;
        for (long left = parts; left != 0; left &= left - 1) {
            latest = Math.max(latest, versions[Long.numberOfTrailingZeros(left)]);
        }
        return latest;
    }

    private Node number(Node node) {
        Node folded = Folding.fold(graph, node);
        if (folded != node) {
            return forwardsStores || folded.rep == node.rep || node.rep == Rep.NONE ? folded : node;
        }
        if (forwardsStores && node.op == NodeKind.ALLOCATE) {
            untouched.put(node, lastVersion);
        } else if (forwardsStores && node.op == NodeKind.LOAD && !untouched.isEmpty()) {
            Node initial = initialValue(node);
            if (initial != null) {
                return initial;
            }
        }
        if (!node.op.isPure()) {
            write(node.writes);
            if (forwardsStores && (node.op == NodeKind.STORE || node.op == NodeKind.REPLACE)) {
                forward(node);
            }
            return node;
        }
        boolean wantsNoHeap = node.op == NodeKind.GUARD
                && node.condition == Condition.BELOW
                && node.input(1).is(Value.FIRST_HEAP);
        if (wantsNoHeap
                && (hasPassed(NodeKind.CHECK_NUMBER, Rep.VALUE, node) || hasPassed(NodeKind.CHECK_BOOL, Rep.INT, node))) {
            return graph.none();
        }
        Key key = keyOf(node);
        Node equal = find(key, node.block);
        if (equal != null) {
            return equal;
        }
        remember(key, node.block, node);
        return node;
    }

    private boolean hasPassed(NodeKind check, Rep rep, Node guard) {
        return find(key(check, rep, 0, 0, 0, guard.input(0).id, -1), guard.block) != null;
    }

    /** What a read of a new object gives, if nothing may have written there since. */
    private @Nullable Node initialValue(Node load) {
        Node base = load.input(0);
        boolean isInTail = base.op == NodeKind.LOAD;
        Integer made = untouched.get(base.op == NodeKind.UNTAG ? base.input(0) : base);
        if (made == null
                || version(load.reads) > made
                || !load.input(1).isConstant()
                || load.input(1).immediate < 0
                || graph.assumptions.threaded()) {
            return null;
        }
        Node object = isInTail ? base.input(0).input(0) : base.input(0);
        Template template = Objects.requireNonNull(object.template);
        long offset = load.immediate
                + load.input(1).immediate * load.width
                + (isInTail ? template.storageField() + Long.BYTES : 0);
        if (!isInTail && offset == template.storageField() && offset != 0) {
            untouched.put(load, made);
        }
        for (int i = 0; i < template.offsets().length; i++) {
            Node field = object.input(i);
            if (template.offsets()[i] != offset) {
                continue;
            }
            if (load.rep == Rep.VALUE) {
                return field;
            }
            if (field.isConstant()) {
                return graph.constant(load.rep, load.width == Long.BYTES ? field.immediate : (int) field.immediate);
            }
        }
        return null;
    }

    private void forward(Node store) {
        Node value = store.input(2);
        Rep read = store.width == Integer.BYTES ? Rep.INT : store.writes == Alias.BUFFER ? Rep.DOUBLE : Rep.VALUE;
        remember(loadKey(store, read, store.writes), store.block, value);
        if (value.isConstant() && value.mayBeHeap()) {
            remember(loadKey(store, Rep.RAW, store.writes), store.block, graph.word(value.immediate));
        }
    }

    private Key loadKey(Node access, Rep rep, long parts) {
        return key(
                NodeKind.LOAD,
                rep,
                access.immediate,
                access.width,
                version(parts),
                access.input(0).id,
                access.input(1).id);
    }

    @SuppressWarnings("EnumOrdinal")
    private Key keyOf(Node node) {
        if (node.op == NodeKind.LOAD) {
            return loadKey(node, node.rep, node.reads);
        }
        int detail = node.condition.ordinal() * 4 + (node.numeric ? 2 : 0) + (node.limit == 0 ? 0 : 1);
        return key(
                node.op,
                node.rep,
                node.immediate,
                detail,
                version(node.reads),
                node.input(0).id,
                node.inputCount() > 1 ? node.input(1).id : -1);
    }

    @SuppressWarnings("EnumOrdinal")
    private static Key key(NodeKind op, Rep rep, long immediate, int detail, int version, int first, int second) {
        return new Key(op.ordinal(), rep.ordinal(), immediate, detail, version, first, second);
    }

    private @Nullable Node find(Key key, Block at) {
        Known entry = known.get(key);
        for (int tried = 0; entry != null && tried < MAX_CANDIDATES; tried++, entry = entry.earlier) {
            if (entry.from.dominates(at)) {
                return entry.value;
            }
        }
        return null;
    }

    private void remember(Key key, Block from, Node value) {
        known.put(key, new Known(from, value, known.get(key)));
    }
}
