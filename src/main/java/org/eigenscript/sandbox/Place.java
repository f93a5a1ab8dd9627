package org.eigenscript.sandbox;

import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Recording;
import org.eigenscript.heap.values.Value;

/** Emits the code that reaches one variable. Operands are borrowed, and the caller gives the temporaries back. */
sealed interface Place {
    int NONE = -1;

    void load(ChunkBuilder code, int target);

    void loadTrajectory(ChunkBuilder code, int target);

    void store(ChunkBuilder code, int value);

    void observe(ChunkBuilder code, int value, int recording);

    /** No frame of bytecode is searched when late code arrives, so each variable is marked as a captured one is. */
    private static void emitObserve(
            ChunkBuilder code, boolean isLate, int result, int trajectory, int value, int recording) {
        code.emit(
                isLate ? Op.OBSERVE_LATER : Op.OBSERVE,
                result,
                trajectory,
                value,
                recording | (isLate ? Recording.CAPTURED : 0));
    }

    /** A variable in a register, whose trajectory is in another or {@link #NONE}. */
    record InRegister(int register, int trajectory, boolean isLate) implements Place {
        @Override
        public void load(ChunkBuilder code, int target) {
            code.emit(Op.MOVE, target, register);
        }

        @Override
        public void loadTrajectory(ChunkBuilder code, int target) {
            code.emit(Op.MOVE, target, trajectory == NONE ? code.constant(Value.NULL) : trajectory);
        }

        @Override
        public void store(ChunkBuilder code, int value) {
            code.emit(Op.MOVE, register, value);
        }

        @Override
        public void observe(ChunkBuilder code, int value, int recording) {
            if (trajectory != NONE) {
                int updated = code.newRegister();
                emitObserve(code, isLate, updated, trajectory, value, recording);
                code.emit(Op.MOVE, trajectory, Operand.consumed(updated));
            }
        }
    }

    /** A captured variable: slots of the scope object in a register. */
    record InScope(int object, int slot, int trajectory, boolean isLate) implements Place {
        @Override
        public void load(ChunkBuilder code, int target) {
            code.emit(Op.GET_SLOT, target, object, slot);
        }

        @Override
        public void loadTrajectory(ChunkBuilder code, int target) {
            if (trajectory == NONE) {
                code.emit(Op.MOVE, target, code.constant(Value.NULL));
            } else {
                code.emit(Op.GET_SLOT, target, object, trajectory);
            }
        }

        @Override
        public void store(ChunkBuilder code, int value) {
            code.emit(Op.SET_SLOT, object, value, slot);
        }

        @Override
        public void observe(ChunkBuilder code, int value, int recording) {
            if (trajectory != NONE) {
                int updated = code.newRegister();
                loadTrajectory(code, updated);
                emitObserve(code, isLate, updated, Operand.consumed(updated), value, recording);
                code.emit(Op.SET_SLOT, object, Operand.consumed(updated), trajectory);
            }
        }
    }

    /** A cell. With {@code looksUp}, a store goes to the bound one that lookup finds from it, if there is one. */
    record InCell(int cell, boolean looksUp, boolean isObserved) implements Place {
        @Override
        public void load(ChunkBuilder code, int target) {
            code.emit(Op.GET_CELL, target, cell);
        }

        @Override
        public void loadTrajectory(ChunkBuilder code, int target) {
            code.emit(Op.CELL_TRAJECTORY, target, cell);
        }

        @Override
        public void store(ChunkBuilder code, int value) {
            if (looksUp) {
                code.emit(Op.ASSIGN_CELL, cell, cell, value);
            } else {
                code.emit(Op.SET_CELL, cell, value);
            }
        }

        @Override
        public void observe(ChunkBuilder code, int value, int recording) {
            if (isObserved) {
                code.emit(Op.OBSERVE_CELL, cell, recording);
            }
        }
    }
}
