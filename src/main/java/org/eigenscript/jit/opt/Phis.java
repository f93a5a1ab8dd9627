package org.eigenscript.jit.opt;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Types;
import org.eigenscript.jit.ir.Block;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Origin;
import org.eigenscript.jit.ir.Rep;
import org.jspecify.annotations.Nullable;

/** Removes the phis that merge one value, and finds the types of the rest. */
final class Phis {
    private final Graph graph;
    private final List<Node> phis = new ArrayList<>();

    private Phis(Graph graph) {
        this.graph = graph;
    }

    static void simplify(Graph graph) {
        Phis pass = new Phis(graph);
        pass.removeRedundant();
        pass.inferTypes();
        if (pass.checkLoopEntries()) {
            pass.inferTypes();
        }
    }

    private void removeRedundant() {
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Block block : graph.blocks) {
                for (int i = block.phis.size() - 1; i >= 0; i--) {
                    Node only = onlyInput(block.phis.get(i));
                    if (only != null) {
                        block.phis.remove(i).replaceWith(only);
                        changed = true;
                    }
                }
            }
        }
        for (Block block : graph.blocks) {
            phis.addAll(block.phis);
        }
    }

    private static @Nullable Node onlyInput(Node phi) {
        Node only = null;
        for (int i = 0; i < phi.inputCount(); i++) {
            Node input = phi.input(i);
            if (input.unchecked() != phi && input != only) {
                if (only != null) {
                    return null;
                }
                only = input;
            }
        }
        return only;
    }

    private void inferTypes() {
        for (Node phi : phis) {
            phi.types = 0;
        }
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Node phi : phis) {
                int before = phi.types;
                for (int i = 0; i < phi.inputCount(); i++) {
                    phi.types |= phi.input(i).types;
                }
                changed |= phi.types != before;
            }
        }
    }

    /** Where a loop keeps a variable a number and only its first value is unknown, checks that one on the way in. */
    private boolean checkLoopEntries() {
        BitSet doubted = new BitSet();
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Node phi : phis) {
                for (int i = canCheckEntry(phi) ? 1 : 0; i < phi.inputCount() && !doubted.get(phi.id); i++) {
                    if (!isNumeric(phi.input(i), doubted)) {
                        doubted.set(phi.id);
                        changed = true;
                    }
                }
            }
        }
        boolean any = false;
        for (Node phi : phis) {
            if (!doubted.get(phi.id) && !isNumeric(phi.input(0), doubted)) {
                Block entry = phi.block.predecessors.getFirst();
                Node check = graph.node(NodeKind.CHECK_NUMBER, Rep.VALUE, entry, phi.input(0));
                check.types = Types.NUMBER;
                check.snapshot = entry.terminator().snapshot;
                check.origin = entry.terminator().origin;
                entry.insertLast(check);
                phi.setInput(0, check);
                any = true;
            }
        }
        return any;
    }

    private static boolean isNumeric(Node node, BitSet doubted) {
        return node.op == NodeKind.PHI ? !doubted.get(node.id) : node.isNumber();
    }

    private static boolean canCheckEntry(Node phi) {
        if (!phi.block.isLoopHead() || phi.input(0).types != Types.ANY) {
            return false;
        }
        Origin loop = phi.block.predecessors.getFirst().terminator().origin;
        return loop != null && !loop.has(Feedback.GENERIC);
    }
}
