package org.eigenscript.builtins.core;

import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.memory.LongList;
import org.eigenscript.heap.values.Value;
import org.jspecify.annotations.Nullable;

/**
 * A sort's key function that only picks a number out of its argument, such as {@code (e) => -e.count}. Most are of this
 * kind, and a call from Java costs many times what the picking does.
 */
final class DirectKey {
    /** Field names and indexes, borrowed from the function. */
    private final LongList path = new LongList();

    private double sign = 1;

    private DirectKey() {}

    /** Null for any other function, and for one that is observed, traced or metered, which has other instructions. */
    static @Nullable DirectKey of(Heap heap, long function) {
        Chunk chunk = Value.isFunction(function) ? Chunk.toRun(heap, function) : null;
        if (chunk == null || chunk.arity != 1) {
            return null;
        }
        DirectKey key = new DirectKey();
        int[] code = chunk.code;
        int register = Operand.register(0);
        int pc = 0;
        while (key.extend(chunk, pc, register)) {
            register = code[pc + 1];
            pc += Op.at(code, pc).length(code, pc);
        }
        return Op.at(code, pc) == Op.RETURN && Operand.borrowed(code[pc + 1]) == register ? key : null;
    }

    /** Takes in an instruction, if it is one more step from the value in a register. */
    private boolean extend(Chunk chunk, int pc, int register) {
        int[] code = chunk.code;
        Op op = Op.at(code, pc);
        if (sign < 0) {
            return false;
        }
        if ((op == Op.GET_FIELD || op == Op.GET_INDEX) && Operand.borrowed(code[pc + 2]) == register) {
            long step = constant(chunk, code[pc + 3]);
            path.add(step);
            return step != Value.UNBOUND;
        }
        boolean negates = op == Op.NEGATE
                ? Operand.borrowed(code[pc + 2]) == register
                : op == Op.SUBTRACT
                        && constant(chunk, code[pc + 2]) == Value.ZERO
                        && Operand.borrowed(code[pc + 3]) == register;
        sign = negates ? -1 : 1;
        return negates;
    }

    private static long constant(Chunk chunk, int operand) {
        return Operand.isConstant(operand) ? chunk.constants[Operand.constantIndex(operand)] : Value.UNBOUND;
    }

    /** The function's result but for the sign of a zero, or NaN if only a call can tell what happens. */
    double apply(long item) {
        long value = item;
        for (int i = 0; i < path.size(); i++) {
            long step = path.get(i);
            int index = (int) Value.number(step);
            if (Value.isDict(value) && Value.isString(step)) {
                value = Dicts.get(value, step);
            } else if (Value.isList(value) && index == Value.number(step)) {
                value = Lists.get(value, index < 0 ? index + Lists.size(value) : index);
            } else {
                return Double.NaN;
            }
        }
        return Value.isNumber(value) ? sign * Value.number(value) : Double.NaN;
    }
}
