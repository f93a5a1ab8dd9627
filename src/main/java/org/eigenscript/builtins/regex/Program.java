package org.eigenscript.builtins.regex;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A pattern as instructions, for a {@link Backtracker} or an {@link Automaton}. */
final class Program {
    enum Operation {
        /** Takes one byte of a set. */
        BYTE,
        /** Tests the position with the operand's {@link Assertion}. */
        ASSERT,
        /** Takes the text of the operand's group again. */
        REPEAT_GROUP,
        /** Puts the position in the operand's register. */
        SAVE,
        /** Empties the operand's register. */
        CLEAR,
        /**
         * Ends a pass of a loop. The operand's register holds the start of the pass, and the one after it the start of
         * the loop. A pass that took nothing fails, unless it is the only one; then it skips the jump back.
         */
        END_PASS,
        /** The same in an ordered pattern, where a pass that took nothing is the last. Any other skips the jump out. */
        END_ORDERED_PASS,
        /** Goes on, and later tries again from the operand. */
        FORK,
        /** Goes to the operand, and later tries again from the next instruction. */
        LAZY_FORK,
        JUMP,
        MATCH
    }

    private static final boolean[] NO_BYTES = {};
    private static final int[] NO_PASSES = {};

    /** Each doubles the states of a fork, so only the innermost few count. */
    private static final int MAX_PASSES = 6;

    static final class Instruction {
        final Operation operation;
        int operand;

        /** The set that it takes a byte of. A fork has one if it heads a loop of just that. */
        boolean[] bytes = NO_BYTES;

        /** For such a fork, the set that must follow the loop, if one must; and whether the two have no byte in common. */
        boolean[] following = NO_BYTES;

        boolean isFinal;

        /** For a fork, the registers of the ordered passes around it. Which of them have taken nothing yet is part of its state. */
        int[] passes = NO_PASSES;

        /** For a fork, the number of its first state. */
        int state;

        Instruction(Operation operation, int operand) {
            this.operation = operation;
            this.operand = operand;
        }
    }

    final Instruction[] code;
    final int groups;
    final boolean isOrdered;
    final boolean repeatsNothing;

    /** Two for the match and for each group, then two for each repetition of what may be empty. */
    int registers;

    /** How many states the forks have together. */
    int forkStates;

    boolean hasBackReferences;
    boolean looksAtWords;

    /** The sets in the pattern, each once. */
    final Map<BitSet, boolean[]> sets = new HashMap<>();

    private final List<Instruction> emitted = new ArrayList<>();
    private int[] openPasses = NO_PASSES;

    Program(Node tree, int groups) {
        this.groups = groups;
        isOrdered = tree.isOrdered();
        repeatsNothing = tree.repeatsNothing();
        registers = 2 * (groups + 1);
        compile(Node.of(Node.Form.GROUP, 0, List.of(tree)));
        emit(Operation.MATCH, 0);
        code = emitted.toArray(new Instruction[0]);
        for (Instruction instruction : code) {
            if (instruction.operation != Operation.BYTE && instruction.bytes.length > 0) {
                noteFollowing(instruction);
            }
        }
    }

    private void noteFollowing(Instruction loop) {
        int next = loop.operand;
        while (code[next].operation == Operation.SAVE) {
            next++;
        }
        if (code[next].operation == Operation.BYTE) {
            loop.following = code[next].bytes;
            loop.isFinal = true;
            for (int value = 0; loop.isFinal && value < ByteClasses.BYTES; value++) {
                loop.isFinal = !loop.bytes[value] || !loop.following[value];
            }
        }
    }

    private Instruction emit(Operation operation, int operand) {
        emitted.add(new Instruction(operation, operand));
        return emitted.getLast();
    }

    private Instruction fork(boolean isLazy) {
        Instruction fork = emit(isLazy ? Operation.LAZY_FORK : Operation.FORK, 0);
        fork.passes = openPasses;
        fork.state = forkStates;
        forkStates += 1 << openPasses.length;
        return fork;
    }

    private void land(List<Instruction> jumps) {
        for (Instruction jump : jumps) {
            jump.operand = emitted.size();
        }
    }

    private boolean[] members(BitSet set) {
        boolean[] members = sets.get(set);
        if (members == null) {
            members = new boolean[ByteClasses.BYTES];
            for (int value = set.nextSetBit(0); value >= 0; value = set.nextSetBit(value + 1)) {
                members[value] = true;
            }
            sets.put(set, members);
        }
        return members;
    }

    private void compile(Node node) {
        switch (node.form()) {
            case BYTE -> emit(Operation.BYTE, 0).bytes = members(node.bytes());
            case ASSERTION -> {
                looksAtWords |= node.value() != Assertion.START && node.value() != Assertion.END;
                emit(Operation.ASSERT, node.value());
            }
            case BACK_REFERENCE -> {
                hasBackReferences = true;
                emit(Operation.REPEAT_GROUP, node.value());
            }
            case GROUP -> {
                emit(Operation.SAVE, 2 * node.value());
                compile(node.body());
                emit(Operation.SAVE, 2 * node.value() + 1);
            }
            case SEQUENCE -> {
                for (Node part : node.parts()) {
                    compile(part);
                }
            }
            case CHOICE -> choice(node.parts());
            case REPEAT -> repeat(node);
        }
    }

    private void choice(List<Node> branches) {
        List<Instruction> exits = new ArrayList<>();
        for (Node branch : branches.subList(0, branches.size() - 1)) {
            Instruction fork = fork(false);
            compile(branch);
            exits.add(emit(Operation.JUMP, 0));
            land(List.of(fork));
        }
        compile(branches.getLast());
        land(exits);
    }

    private void repeat(Node node) {
        // The first pass of a loop stands for the last copy that is required.
        int copies = node.most() == Node.UNBOUNDED ? node.value() - 1 : node.value();
        for (int i = 0; i < copies; i++) {
            compile(node.body());
        }
        List<Instruction> exits = new ArrayList<>();
        boolean isWatched = node.body().mayBeEmpty() && (isOrdered || node.most() == Node.UNBOUNDED);
        int register = registers;
        registers += isWatched ? 2 : 0;
        for (int i = node.value(); i < node.most(); i++) {
            exits.add(fork(node.isLazy()));
            if (isWatched && i + 1 < node.most()) {
                orderedPass(node.body(), register, exits);
            } else {
                compile(node.body());
            }
        }
        if (node.most() == Node.UNBOUNDED) {
            loop(node, register, exits);
        }
        land(exits);
    }

    private void orderedPass(Node body, int register, List<Instruction> exits) {
        emit(Operation.SAVE, register);
        int[] outer = openPasses;
        openPasses = Arrays.copyOfRange(outer, outer.length == MAX_PASSES ? 1 : 0, outer.length + 1);
        openPasses[openPasses.length - 1] = register;
        compile(body);
        openPasses = outer;
        emit(Operation.END_ORDERED_PASS, register);
        exits.add(emit(Operation.JUMP, 0));
    }

    private void loop(Node node, int register, List<Instruction> exits) {
        Node body = node.body();
        boolean mustEnter = node.value() > 0;
        if (body.form() == Node.Form.BYTE && mustEnter) {
            compile(body);
            mustEnter = false;
        }
        if (body.mayBeEmpty()) {
            emit(isOrdered ? Operation.CLEAR : Operation.SAVE, isOrdered ? register : register + 1);
        }
        if (mustEnter) {
            // In an ordered pattern, a required pass that takes nothing is not the last.
            emit(Operation.JUMP, emitted.size() + (body.mayBeEmpty() && isOrdered ? 3 : 2));
        }
        int head = emitted.size();
        exits.add(fork(node.isLazy()));
        if (body.form() == Node.Form.BYTE) {
            exits.getLast().bytes = members(body.bytes());
        }
        if (!body.mayBeEmpty()) {
            compile(body);
        } else if (isOrdered) {
            orderedPass(body, register, exits);
        } else {
            emit(Operation.SAVE, register);
            compile(body);
            emit(Operation.END_PASS, register);
        }
        emit(Operation.JUMP, head);
    }
}
