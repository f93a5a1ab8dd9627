package org.eigenscript.jit.translate;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.eigenscript.jit.ir.Block;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Rep;

/** Branches within one instruction that meet again with a value. No arm may change a register, or refine one. */
final class Choice {
    private final GraphBuilder out;
    private final List<Block> ends = new ArrayList<>();
    private final List<Node> values = new ArrayList<>();

    Choice(GraphBuilder out) {
        this.out = out;
    }

    /** Gives a value if a test holds, and goes on in the case that it does not. The value is built only if that can be. */
    Choice when(Comparison test, Supplier<Node> value) {
        if (out.current != null) {
            Block otherwise = out.branch(test);
            give(value);
            if (otherwise != null) {
                out.start(otherwise);
            }
        }
        return this;
    }

    private void give(Supplier<Node> value) {
        if (out.current != null) {
            values.add(value.get());
            ends.add(Objects.requireNonNull(out.current));
            out.current = null;
        }
    }

    /** Gives the value for all other cases, and returns whichever was chosen. */
    Node otherwise(Supplier<Node> value) {
        give(value);
        if (ends.size() == 1) {
            out.current = ends.getFirst();
            return values.getFirst();
        }
        Block joint = new Block();
        for (Block end : ends) {
            out.current = end;
            out.jump(joint);
        }
        out.start(joint);
        Node phi = out.make(NodeKind.PHI, Rep.VALUE, values.toArray(new Node[0]));
        phi.types = 0;
        for (Node given : values) {
            phi.types |= given.types;
        }
        joint.phis.add(phi);
        return phi;
    }
}
