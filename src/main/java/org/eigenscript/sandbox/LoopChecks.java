package org.eigenscript.sandbox;

import static org.eigenscript.bytecode.Operand.consumed;

import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Event;
import org.eigenscript.bytecode.Label;
import org.eigenscript.bytecode.Meters;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Recording;
import org.eigenscript.compiler.Compiler;
import org.eigenscript.heap.values.Value;

/** Translates what ends a pass of a loop: its counts, the tests for a stall and for the cap, and the jump back. */
final class LoopChecks {
    private final Translation unit;
    private final ChunkBuilder code;
    private final Environment environment;

    /** The call's passes, and how many of the latest were without motion. */
    private final int total;

    private final int quiet;

    LoopChecks(Translation unit, ChunkBuilder code, Environment environment) {
        this.unit = unit;
        this.code = code;
        this.environment = environment;
        total = code.newRegister();
        quiet = code.newRegister();
    }

    void enterCall() {
        code.emit(Op.MOVE, total, number(0));
        code.emit(Op.MOVE, quiet, number(0));
    }

    private int number(double value) {
        return code.constant(Value.of(value));
    }

    void jumpBack(Label head) {
        Meters meters = unit.needs.meters();
        if (meters != null) {
            meters.chargePass(code);
        }
        code.jump(Op.JUMP, head);
    }

    void check(Scope scope, boolean mayStall, Label exit) {
        code.emit(Op.ADD, total, total, number(1));
        note(scope, Translation.ITERATIONS, total);
        if (mayStall) {
            Label moved = new Label();
            Label goesOn = new Label();
            int test = code.newRegister();
            code.emit(Op.IS_QUIET, test);
            code.jump(Op.JUMP_UNLESS, moved, consumed(test));
            code.freeFrom(test);
            code.emit(Op.ADD, quiet, quiet, number(1));
            jumpIfBelow(quiet, Compiler.STALL_PASSES, goesOn);
            end(scope, "stalled", exit);
            code.place(moved);
            code.emit(Op.MOVE, quiet, number(0));
            code.place(goesOn);
        }
        Translation.LoopCap cap = unit.cap;
        if (cap != null) {
            Label goesOn = new Label();
            jumpIfBelow(total, cap.passes(), goesOn);
            code.emit(Op.SET_INDEX, code.constant(cap.flag()), number(0), number(1));
            end(scope, "limit", exit);
            code.place(goesOn);
        }
    }

    private void jumpIfBelow(int counter, long limit, Label target) {
        int test = code.newRegister();
        code.emit(Op.LESS, test, counter, number((double) limit));
        code.jump(Op.JUMP_IF, target, consumed(test));
        code.freeFrom(test);
    }

    private void end(Scope scope, String how, Label exit) {
        enterCall();
        note(scope, Translation.EXIT, code.string(how));
        code.jump(Op.JUMP, exit);
    }

    /** Outside a sandbox, other code can read the globals later. */
    private void note(Scope scope, String name, int value) {
        boolean isRead = environment.isOpen || unit.readsLoopCounters;
        if (isRead || (scope.mayBeGlobals() && unit.needs.hasUnknownCode())) {
            int mark = code.top();
            environment.inInnermost(scope, name, place -> {
                place.store(code, value);
                if (isRead) {
                    place.observe(code, value, Recording.of(Event.BIND, 0));
                }
            });
            environment.dropFrom(mark);
        }
    }
}
