package org.eigenscript.builtins.regex;

import java.util.BitSet;
import java.util.List;

/**
 * A part of a parsed pattern.
 *
 * @param value the {@link Assertion}'s letter, the group's number, or the least number of repetitions
 * @param most the most repetitions, or {@link #UNBOUNDED}
 * @param size about how many instructions it takes with its repetitions written out
 * @param depth the number of nodes on the longest path down from here
 */
record Node(Form form, List<Node> parts, BitSet bytes, int value, int most, long size, int depth) {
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
        return new Node(Form.BYTE, List.of(), bytes, 0, 0, 1, 1);
    }

    static Node of(Form form, int value, List<Node> parts) {
        long size = 1;
        int depth = 0;
        for (Node part : parts) {
            size += part.size();
            depth = Math.max(depth, part.depth());
        }
        return new Node(form, parts, new BitSet(0), value, 0, size, depth + 1);
    }

    static Node repeat(Node body, int least, int most) {
        long size = (body.size() + 1) * Math.max(1, Math.max(least, most));
        return new Node(Form.REPEAT, List.of(body), new BitSet(0), least, most, size, body.depth() + 1);
    }

    Node body() {
        return parts.getFirst();
    }
}
