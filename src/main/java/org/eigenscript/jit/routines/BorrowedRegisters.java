package org.eigenscript.jit.routines;

import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.NativeContext;

/** The registers that a helper borrows from its caller, and gives back as it returns. */
final class BorrowedRegisters {
    private final Emitter out;
    private int borrowed;

    BorrowedRegisters(Emitter out) {
        this.out = out;
    }

    /** Emits the saving of one more register, and returns it. */
    int borrow() {
        int register = out.registers.general().get(borrowed);
        out.store(out.inContext(NativeContext.helperRegister(borrowed++)), register);
        return register;
    }

    void borrowUpTo(int count) {
        while (borrowed < count) {
            borrow();
        }
    }

    void giveBack() {
        for (int i = 0; i < borrowed; i++) {
            out.load(out.registers.general().get(i), out.inContext(NativeContext.helperRegister(i)));
        }
    }

    void leave() {
        giveBack();
        out.emit(LowOp.RETURN_FROM_HELPER);
    }
}
