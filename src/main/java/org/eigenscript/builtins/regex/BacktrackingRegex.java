package org.eigenscript.builtins.regex;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pattern as instructions, for a {@link Backtracker} or an {@link Automaton}. */
final class BacktrackingRegex implements Regex {
    enum Operation {
        /** Takes one byte of a set. */
        BYTE,
        /** Tests the position with the operand's {@link Assertion}. */
        ASSERT,
        /** Takes the text of the operand's group again. */
        REPEAT_GROUP,
        /** Puts the position in the operand's register. */
        SAVE,
        /**
         * Ends a pass of a loop. The operand's register holds the start of the pass, and the one after it the start of
         * the loop. A pass that took nothing fails, unless it is the only one; then it skips the jump back.
         */
        END_PASS,
        /** Goes on, and later tries again from the operand. */
        FORK,
        JUMP,
        MATCH
    }

    static final class Instruction {
        final Operation operation;
        final BitSet bytes;
        int operand;

        Instruction(Operation operation, BitSet bytes, int operand) {
            this.operation = operation;
            this.bytes = bytes;
            this.operand = operand;
        }
    }

    private final List<Instruction> code = new ArrayList<>();
    private final BitSet noBytes = new BitSet(0);
    private final int groups;

    /** Two for the match and for each group, then two for each endless repetition. */
    private int registers;

    private boolean hasBackReferences;

    BacktrackingRegex(Node tree, int groups) {
        this.groups = groups;
        registers = 2 * (groups + 1);
        compile(Node.of(Node.Form.GROUP, 0, List.of(tree)));
        emit(Operation.MATCH, 0);
    }

    @Override
    public Backtracker search(String text, boolean withGroups, @Nullable Runnable stopCheck) {
        return new Backtracker(code, registers, withGroups ? groups : 0, !hasBackReferences, text, stopCheck);
    }

    /** Null for a pattern that an automaton cannot take. */
    @Nullable
    Automaton newAutomaton() {
        return hasBackReferences || code.size() > Automaton.MAX_INSTRUCTIONS ? null : new Automaton(code);
    }

    private void emit(Operation operation, int operand) {
        code.add(new Instruction(operation, noBytes, operand));
    }

    /** Emits an instruction whose target is not known yet. */
    private Instruction emitForward(Operation operation) {
        emit(operation, 0);
        return code.getLast();
    }

    private void land(List<Instruction> jumps) {
        for (Instruction jump : jumps) {
            jump.operand = code.size();
        }
    }

    private void compile(Node node) {
        switch (node.form()) {
            case BYTE -> code.add(new Instruction(Operation.BYTE, node.bytes(), 0));
            case ASSERTION -> emit(Operation.ASSERT, node.value());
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
            Instruction fork = emitForward(Operation.FORK);
            compile(branch);
            exits.add(emitForward(Operation.JUMP));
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
        for (int i = node.value(); i < node.most(); i++) {
            exits.add(emitForward(Operation.FORK));
            compile(node.body());
        }
        if (node.most() == Node.UNBOUNDED) {
            loop(node.body(), node.value() > 0);
        }
        land(exits);
    }

    private void loop(Node body, boolean mustEnter) {
        int register = registers;
        registers += 2;
        emit(Operation.SAVE, register + 1);
        if (mustEnter) {
            emit(Operation.JUMP, code.size() + 2);
        }
        int head = code.size();
        Instruction exit = emitForward(Operation.FORK);
        if (body.form() == Node.Form.BYTE) {
            compile(body);
        } else {
            emit(Operation.SAVE, register);
            compile(body);
            emit(Operation.END_PASS, register);
        }
        emit(Operation.JUMP, head);
        land(List.of(exit));
    }
}
