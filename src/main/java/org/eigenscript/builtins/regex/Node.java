package org.eigenscript.builtins.regex;

import java.util.BitSet;
import java.util.List;

/**
 * A part of a parsed pattern.
 *
 * @param value the {@link Assertion}'s letter, the group's number, or the least number of repetitions
 * @param most the most repetitions, or {@link #UNBOUNDED}
 * @param isLazy whether a repetition prefers fewer
 * @param mayBeEmpty whether it can match while taking no byte
 * @param size about how many instructions it takes with its repetitions written out
 * @param depth the number of nodes on the longest path down from here
 */
record Node(
        Form form,
        List<Node> parts,
        BitSet bytes,
        int value,
        int most,
        boolean isLazy,
        boolean mayBeEmpty,
        long size,
        int depth) {
    static final int UNBOUNDED = -1;

    enum Form {
        BYTE,
        ASSERTION,
        BACK_REFERENCE,
        GROUP,
        SEQUENCE,
        CHOICE,
        REPEAT
    }

    static Node oneOf(BitSet bytes) {
        return new Node(Form.BYTE, List.of(), bytes, 0, 0, false, false, 1, 1);
    }

    static Node of(Form form, int value, List<Node> parts) {
        long size = 1;
        int depth = 0;
        int empty = 0;
        for (Node part : parts) {
            size += part.size();
            empty += part.mayBeEmpty() ? 1 : 0;
            depth = Math.max(depth, part.depth());
        }
        boolean mayBeEmpty = form == Form.CHOICE ? empty > 0 : empty == parts.size();
        return new Node(form, parts, new BitSet(0), value, 0, false, mayBeEmpty, size, depth + 1);
    }

    static Node repeat(Node body, int least, int most, boolean isLazy) {
        long size = (body.size() + 1) * Math.max(1, Math.max(least, most));
        return new Node(
                Form.REPEAT,
                List.of(body),
                new BitSet(0),
                least,
                most,
                isLazy,
                least == 0 || body.mayBeEmpty(),
                size,
                body.depth() + 1);
    }

    /** Whether it has a lazy repetition. The first path that matches then wins, as in Python, and not the longest. */
    boolean isOrdered() {
        for (Node part : parts) {
            if (part.isOrdered()) {
                return true;
            }
        }
        return isLazy;
    }

    /** Whether a repetition in it may choose to make a pass that takes nothing. Engines differ in what follows from that. */
    boolean repeatsNothing() {
        for (Node part : parts) {
            if (part.repeatsNothing()) {
                return true;
            }
        }
        return form == Form.REPEAT && most != value && most != 1 && body().mayBeEmpty();
    }

    Node body() {
        return parts.getFirst();
    }
}
