package org.eigenscript.sandbox;

/** One decoded instruction of stack bytecode. Operands that its opcode lacks keep their first values. */
final class Instruction {
    static final int UNREACHED = -1;

    final StackOp op;

    /** Where it starts in the code, in bytes. */
    final int offset;

    /** The {@code K}, {@code F}, {@code I} or {@code W} operand. */
    int number;

    int slot;
    String name = "";

    /** The index of the instruction that it jumps to. */
    int target;

    /** That of the nearest {@code LINE} above it, or 0. */
    int line;

    /** How many values the stack holds before it. */
    int height = UNREACHED;

    Instruction(StackOp op, int offset) {
        this.op = op;
        this.offset = offset;
    }

    /** The stack position of the first value that it takes, which is also that of the first that it leaves. */
    int base() {
        return height - op.takes(number);
    }
}
