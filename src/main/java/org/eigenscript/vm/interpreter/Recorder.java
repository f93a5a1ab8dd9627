package org.eigenscript.vm.interpreter;

import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Scopes;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.frames.CallFrame;

/** Notes in a chunk's {@link Feedback} what Java sees its instructions do. Handlers and optimised code are both chosen by it. */
final class Recorder {
    private Recorder() {}

    /** Notes what an instruction is about to work on: its value operands lie in a window. */
    static void before(Op op, int[] code, int[] seen, int pc, long window) {
        long first = Memory.getLong(window);
        seen[pc] |= switch (op) {
            case MODULO -> first < 0 ? Feedback.IRREGULAR : 0;
            case POWER -> Memory.getLong(window + Long.BYTES) == Value.of(2) ? 0 : Feedback.IRREGULAR;
            case GET_INDEX, SET_INDEX, PUT -> ofSubscript(first, Memory.getLong(window + Long.BYTES));
            case SET_CELL -> ofReplaced(Cells.value(first));
            case ASSIGN_CELL -> ofReplaced(Cells.value(Cells.resolve(first)));
            case OBSERVE_CELL -> isPlain(Cells.value(Cells.resolve(first))) ? 0 : Feedback.IRREGULAR;
            case SET_SLOT -> ofReplaced(Scopes.get(first, code[pc + op.immediateOperand()]));
            default -> 0;
        };
    }

    private static boolean isPlain(long recorded) {
        return Value.isDouble(recorded) || recorded == Value.NULL;
    }

    private static int ofReplaced(long replaced) {
        return Value.isHeap(replaced) ? Feedback.REPLACED_OBJECT : 0;
    }

    private static int ofSubscript(long target, long index) {
        if (Value.isDict(target) && Value.isString(index)) {
            long found = Dicts.find(target, index);
            return (found == Value.UNBOUND ? Feedback.IRREGULAR : ofReplaced(found))
                    | (Dicts.isModule(target) ? Feedback.MODULE : 0);
        }
        double position = Value.number(index);
        if (position < 0) {
            return Feedback.IRREGULAR | Feedback.REPLACED_OBJECT;
        }
        return Value.isList(target) ? ofReplaced(Lists.get(target, (int) position)) : 0;
    }

    /** The flags for the sizes of the numbers in a window. Only where it holds nothing else do they say "numbers". */
    static int ofOperands(long window, int count) {
        int flags = 0;
        int allowed = -1;
        for (int i = 0; i < count; i++) {
            long value = Memory.getLong(CallFrame.register(window, i));
            if (Value.isDouble(value)) {
                flags |= Feedback.width(value);
            } else {
                allowed = ~Feedback.NUMBERS;
            }
        }
        return flags & allowed;
    }

    /** The same for a result. */
    static int ofResult(long result) {
        return Value.isDouble(result) ? Feedback.width(result) & ~Feedback.NUMBERS : 0;
    }
}
