package org.eigenscript.bytecode;

import org.eigenscript.heap.values.Value;

/**
 * The cells that hold what is left of a sandbox's budgets; both are borrowed. Code draws on one with ordinary
 * instructions, so the check costs machine code a subtraction and a guard.
 */
public record Meters(long passes, long calls) {
    public void chargePass(ChunkBuilder code) {
        charge(code, passes);
    }

    public void chargeCall(ChunkBuilder code) {
        charge(code, calls);
        // The temporary is about to become a variable, which must start as null, and a consumed number may linger.
        code.emit(Op.MOVE, code.top(), code.constant(Value.NULL));
    }

    /** Emits a safepoint, as a loop of no passes. A deep recursion can do any amount of work on its way back. */
    public void beforeReturn(ChunkBuilder code) {
        Label end = new Label();
        code.jump(Op.LOOP, end);
        code.place(end);
    }

    private static void charge(ChunkBuilder code, long meter) {
        int cell = code.constant(meter);
        int left = code.newRegister();
        Label paid = new Label();
        code.emit(Op.GET_CELL, left, cell);
        code.emit(Op.SUBTRACT, left, left, code.constant(Value.ONE));
        code.emit(Op.ASSIGN_CELL, cell, cell, left);
        code.emit(Op.LESS, left, left, code.constant(Value.ZERO));
        code.jump(Op.JUMP_UNLESS, paid, Operand.consumed(left));
        code.emit(Op.OVERDRAWN, cell);
        code.place(paid);
        code.freeFrom(left);
    }
}
