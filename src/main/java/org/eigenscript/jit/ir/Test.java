package org.eigenscript.jit.ir;

/** A comparison that has not been put to use yet: it may become a value, a branch or a guard. */
record Test(Condition condition, Node left, Node right, boolean numeric) {
    static Test ofWords(Condition condition, Node left, Node right) {
        return new Test(condition, left, right, false);
    }

    static Test ofNumbers(Condition condition, Node left, Node right) {
        return new Test(condition, left, right, true);
    }

    Test negated() {
        return new Test(condition.negated(), left, right, numeric);
    }

    Node make(GraphBuilder builder, Opcode op, Rep rep) {
        Node node = builder.make(op, rep, left, right);
        node.condition = condition;
        node.numeric = numeric;
        return node;
    }
}
