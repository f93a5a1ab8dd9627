package org.eigenscript.jit.translate;

import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Rep;

/** A comparison that has not been put to use yet: it may become a value, a branch or a guard. */
record Comparison(Condition condition, Node left, Node right, boolean numeric) {
    static Comparison ofWords(Condition condition, Node left, Node right) {
        return new Comparison(condition, left, right, false);
    }

    static Comparison ofNumbers(Condition condition, Node left, Node right) {
        return new Comparison(condition, left, right, true);
    }

    Comparison negated() {
        return new Comparison(condition.negated(), left, right, numeric);
    }

    Node make(GraphBuilder builder, NodeKind op, Rep rep) {
        Node node = builder.make(op, rep, left, right);
        node.condition = condition;
        node.numeric = numeric;
        return node;
    }
}
