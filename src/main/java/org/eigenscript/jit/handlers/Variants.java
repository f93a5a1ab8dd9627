package org.eigenscript.jit.handlers;

import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.HandlerShape;
import org.eigenscript.jit.lir.ImageLayout;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.BuiltinFacts;
import org.eigenscript.vm.ops.Fields;
import org.eigenscript.vm.runtime.Vm;
import org.jspecify.annotations.Nullable;

/** Numbers the forms of one opcode that need code of their own, whatever the types: for a count, an immediate or a cache. */
final class Variants {
    static final int COUNT = 256;

    /** A form that has no handler. */
    static final int NONE = COUNT - 1;

    static final int MAX_INTRINSIC_ARGUMENTS = 3;
    private static final int COUNTS = ImageLayout.MAX_VARIADIC + 1;
    private static final int MAX_IMMEDIATE = 15;

    private Variants() {}

    static int ofJump(boolean isBackward) {
        return isBackward ? 1 : 0;
    }

    static int ofLate(boolean isOn, int recording) {
        return 2 * recording + (isOn ? 1 : 0);
    }

    static int ofFused(Op jump) {
        return jump == Op.JUMP_IF ? 2 : 1;
    }

    @SuppressWarnings("EnumOrdinal")
    static int ofField(HandlerShape.Cache cache) {
        return cache.ordinal();
    }

    /** @param isSole whether the site has met one callee only */
    @SuppressWarnings("EnumOrdinal")
    static int ofCall(Builtin.Intrinsic intrinsic, boolean isSole, int count) {
        if (intrinsic == Builtin.Intrinsic.NONE) {
            return count >= COUNTS ? NONE : isSole ? count : COUNTS + count;
        }
        return count == 0 || count > MAX_INTRINSIC_ARGUMENTS
                ? NONE
                : 3 * COUNTS + intrinsic.ordinal() * MAX_INTRINSIC_ARGUMENTS + count - 1;
    }

    /** For a call that Java makes of a site's one builtin. */
    static int ofBuiltin(int count) {
        return count < COUNTS ? 2 * COUNTS + count : NONE;
    }

    /** For any other instruction. The handler of a slot reads its immediate from the image, and a loop's has no use for it. */
    static int of(Op op, int count, int immediate) {
        if (op.immediateOperand() == 0 || op == Op.GET_SLOT || op == Op.SET_SLOT || op == Op.LOOP) {
            return count < COUNTS ? count : NONE;
        }
        int variant = (immediate + 1) * COUNTS + count;
        return count < COUNTS && immediate >= -1 && immediate < MAX_IMMEDIATE ? variant : NONE;
    }

    /** Whether its variadic operands are read as the instruction's masks say, by one handler. */
    static boolean readsMasks(Op op, int variant) {
        return op.isVariadic() && op != Op.RANGE && (op != Op.CALL || variant < 3 * COUNTS);
    }

    /** Whether its handlers work on doubles, and look at the width of the result only for the optimiser's sake. */
    static boolean isOnDoubles(Op op) {
        return op == Op.ADD || op == Op.SUBTRACT || op == Op.MULTIPLY || op == Op.NEGATE;
    }

    /** Whether a conditional jump on its result can share its handler. */
    static boolean fuses(Op op) {
        return op == Op.NOT || op == Op.HAS_ROOM || (op.operator() != null && op.resultTypes() == Types.BOOL);
    }

    /** The jump that shares the handler of the instruction at a pc, if there is one. */
    static @Nullable Op fusedJump(int[] code, int pc) {
        Op op = Op.at(code, pc);
        if (!fuses(op)) {
            return null;
        }
        int next = pc + op.length(code, pc);
        Op jump = Op.at(code, next);
        return (jump == Op.JUMP_IF || jump == Op.JUMP_UNLESS) && code[next + 1] == Operand.consumed(code[pc + 1])
                ? jump
                : null;
    }

    /** The variant of an instruction, by what it has met so far. */
    static int at(Vm vm, Handlers handlers, Chunk chunk, int pc) {
        int[] code = chunk.code;
        Op op = Op.at(code, pc);
        if (op == Op.JUMP) {
            return ofJump(code[pc + 1] <= pc);
        }
        if (op == Op.STATEMENT && vm.traps(chunk, pc)) {
            return NONE;
        }
        if (op == Op.OBSERVE_LATER) {
            return ofLate(vm.lateObservation.isOn(), code[pc + op.immediateOperand()]);
        }
        if (op == Op.CALL) {
            return atCall(vm, handlers, chunk, pc);
        }
        if (op == Op.GET_FIELD || op == Op.SET_FIELD) {
            return ofField(cacheOf(chunk.feedback.soleTarget(pc, code[pc + Fields.SITE])));
        }
        Op jump = fusedJump(code, pc);
        return jump != null
                ? ofFused(jump)
                : of(op, op.isVariadic() ? op.variadicCount(code, pc) : 0, code[pc + op.immediateOperand()]);
    }

    /** What the handler of a field makes of its site's one target, or of 0. */
    static HandlerShape.Cache cacheOf(long target) {
        int position = Feedback.positionOf(target);
        return target == 0 || position == Feedback.ABSENT || Feedback.isVariable(target)
                ? HandlerShape.Cache.NONE
                : position == Feedback.ADDED ? HandlerShape.Cache.ADDED : HandlerShape.Cache.FOUND;
    }

    private static int atCall(Vm vm, Handlers handlers, Chunk chunk, int pc) {
        int count = Op.CALL.variadicCount(chunk.code, pc);
        long target = chunk.feedback.soleTarget(pc, chunk.code[pc + 3]);
        if (Value.isBuiltin(target)) {
            Builtin.Intrinsic intrinsic = BuiltinFacts.intrinsic(vm.builtins.name(Value.builtinId(target)));
            int variant = intrinsic == Builtin.Intrinsic.NONE ? NONE : ofCall(intrinsic, true, count);
            return handlers.has(Op.CALL, variant) ? variant : ofBuiltin(count);
        }
        if (target == 0) {
            return (chunk.feedback.seen[pc + 2] & Types.FUNCTION) == 0
                    ? NONE
                    : ofCall(Builtin.Intrinsic.NONE, false, count);
        }
        return Chunk.of(vm.space(), target).arity == count ? ofCall(Builtin.Intrinsic.NONE, true, count) : NONE;
    }
}
