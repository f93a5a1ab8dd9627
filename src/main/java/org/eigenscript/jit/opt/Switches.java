package org.eigenscript.jit.opt;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.eigenscript.jit.ir.Block;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.Opcode;
import org.eigenscript.jit.ir.Rep;

/** Turns a long chain of tests of one value against constants, as {@code elif} and {@code match} give, into one search. */
final class Switches {
    private static final int MIN_CASES = 8;

    private final Graph graph;

    /** The blocks that have been merged away, and for each block, the new ones that follow it. */
    private final BitSet removed = new BitSet();

    private final Map<Block, List<Block>> added = new HashMap<>();

    private Switches(Graph graph) {
        this.graph = graph;
    }

    /** It leaves the dominators out of date. */
    static void run(Graph graph) {
        Switches pass = new Switches(graph);
        for (Block block : graph.blocks) {
            if (!pass.removed.get(block.index)) {
                pass.convert(block);
            }
        }
        if (!pass.added.isEmpty()) {
            pass.renumber();
        }
    }

    /** Whether a node goes on only if a subject differs from a constant, or branches on that. */
    private static boolean isCase(Node node, Node subject) {
        boolean tests = node.op == Opcode.BRANCH
                ? node.condition.isEquality()
                : node.op == Opcode.GUARD && node.condition == Condition.NOT_EQUAL;
        return tests && node.input(0) == subject && node.input(1).isConstant() && !subject.isConstant();
    }

    private static Block successor(Node branch, boolean whenEqual) {
        return branch.block.successors.get((branch.condition == Condition.EQUAL) == whenEqual ? 0 : 1);
    }

    /** A word that orders constants as the search compares them. */
    private static long order(Node constant) {
        if (constant.rep != Rep.DOUBLE) {
            return constant.immediate;
        }
        return constant.immediate >= 0 ? constant.immediate : Long.MIN_VALUE - constant.immediate;
    }

    private void convert(Block head) {
        Node last = head.terminator();
        if (last.op != Opcode.BRANCH || !isCase(last, last.input(0))) {
            return;
        }
        Node subject = last.input(0);
        int first = head.nodes.size() - 1;
        while (first > 0 && isCase(head.nodes.get(first - 1), subject)) {
            first--;
        }
        TreeMap<Long, Node> cases = new TreeMap<>();
        List<Block> merged = new ArrayList<>();
        Block rest = head;
        int taken = first;
        while (true) {
            Node node = rest.nodes.get(taken);
            Block next;
            if (node.op == Opcode.GOTO
                    && rest.successors.getFirst().predecessors.size() == 1) {
                next = rest.successors.getFirst();
            } else if (!isCase(node, subject) || cases.putIfAbsent(order(node.input(1)), node) != null) {
                break;
            } else if (node.op == Opcode.GUARD) {
                taken++;
                continue;
            } else {
                next = successor(node, false);
            }
            merged.add(rest);
            rest = next;
            taken = 0;
        }
        if (cases.size() >= MIN_CASES && rest != head) {
            rest.nodes.subList(0, taken).clear();
            replace(head, first, subject, cases.values(), rest);
            for (Block block : merged.subList(1, merged.size())) {
                removed.set(block.index);
            }
        }
    }

    private void replace(Block head, int first, Node subject, Collection<Node> cases, Block rest) {
        List<Node> inputs = new ArrayList<>(List.of(subject));
        List<Block> targets = new ArrayList<>();
        List<Block> exits = new ArrayList<>();
        for (Node test : cases) {
            inputs.add(test.input(1));
            if (test.op == Opcode.GUARD) {
                exits.add(exitOf(test));
            }
            targets.add(test.op == Opcode.GUARD ? exits.getLast() : successor(test, true));
        }
        targets.add(rest);
        head.nodes.subList(first, head.nodes.size()).clear();
        head.nodes.add(graph.node(Opcode.SWITCH, Rep.NONE, head, inputs.toArray(new Node[0])));
        head.successors.clear();
        for (Block target : targets) {
            head.successors.add(target);
            target.predecessors.clear();
            target.predecessors.add(head);
        }
        added.put(head, exits);
    }

    private Block exitOf(Node guard) {
        Block block = new Block();
        Node exit = graph.node(Opcode.EXIT, Rep.NONE, block);
        exit.snapshot = guard.snapshot;
        exit.origin = guard.origin;
        exit.blame = guard.blame;
        block.nodes.add(exit);
        return block;
    }

    private void renumber() {
        List<Block> before = List.copyOf(graph.blocks);
        int[] ends = new int[before.size()];
        graph.blocks.clear();
        for (Block block : before) {
            if (!removed.get(block.index)) {
                graph.blocks.add(block);
                graph.blocks.addAll(added.getOrDefault(block, List.of()));
            }
            ends[block.index] = graph.blocks.size() - 1;
        }
        for (int index = 0; index < graph.blocks.size(); index++) {
            Block block = graph.blocks.get(index);
            block.index = index;
            block.loopEnd = block.isLoopHead() ? ends[block.loopEnd] : -1;
        }
    }
}
