package org.eigenscript.sandbox;

import static org.eigenscript.bytecode.Operand.consumed;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Label;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Shapes;
import org.eigenscript.heap.values.Value;
import org.eigenscript.sandbox.Flow.Step;

/**
 * The operand stack as registers, one for each position, and the instructions that build and walk containers on it. An
 * iterator is the list {@code [source, index, length]}, but is made only if something looks at it: until then its
 * position holds the source, and two more registers hold the rest.
 */
final class OperandStack {
    private final Heap heap;
    private final ChunkBuilder code;
    private final int bottom;

    /** The register of the index of the iterator at a position; that of its length is the next. */
    private final Map<Integer, Integer> indexes = new HashMap<>();

    /** The constant strings that the code since the last label has left at positions, which give a dict its shape. */
    private final Map<Integer, String> strings = new HashMap<>();

    /** Takes the registers that come last, since a handler drops all from its own on. */
    OperandStack(Heap heap, ChunkBuilder code, Flow flow) {
        this.heap = heap;
        this.code = code;
        int height = 0;
        for (Step step : flow.steps) {
            Instruction instruction = step.instruction;
            height = Math.max(height, instruction.height);
            if (instruction.op == StackOp.ITER_SETUP && !indexes.containsKey(instruction.base())) {
                indexes.put(instruction.base(), code.newRegister());
                code.newRegister();
            }
        }
        bottom = code.top();
        for (int position = 0; position <= height; position++) {
            code.newRegister();
        }
    }

    int at(int position) {
        return bottom + Operand.register(position);
    }

    /** The values from one position up to another, as operands that are consumed. */
    int[] take(int from, int to) {
        int[] operands = new int[to - from];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = consumed(at(from + i));
        }
        return operands;
    }

    private int index(int position) {
        return Objects.requireNonNull(indexes.get(position));
    }

    private int length(int position) {
        return index(position) + Operand.register(1);
    }

    /** Makes lists of the iterators that a step looks at. */
    void prepare(Step step) {
        long lists = step.instruction.op == StackOp.POP ? 0 : step.touched() & step.context.iterators();
        for (; lists != 0; lists &= lists - 1) {
            materialize(Long.numberOfTrailingZeros(lists));
        }
    }

    private void materialize(int position) {
        int[] parts = {consumed(at(position)), index(position), length(position)};
        code.emitVariadic(Op.LIST, parts, at(position));
    }

    void noteString(int position, String text) {
        strings.put(position, text);
    }

    /** Forgets the strings from a position up. */
    void forgetStrings(int from, int to) {
        for (int position = from; position < to && !strings.isEmpty(); position++) {
            strings.remove(position);
        }
    }

    void forgetStrings() {
        strings.clear();
    }

    void beginIteration(Step step) {
        int position = step.instruction.base();
        code.emit(Op.LOOP_LENGTH, length(position), at(position), 0);
        code.emit(Op.MOVE, index(position), code.constant(Value.ZERO));
        if ((Objects.requireNonNull(step.next).context.iterators() & Flow.bit(position)) == 0) {
            materialize(position);
        }
    }

    void next(Step step, Label exit) {
        int position = step.instruction.base();
        int item = at(position + 1);
        if ((step.context.iterators() & Flow.bit(position)) != 0) {
            code.jump(Op.NEXT, exit, item, at(position), index(position), length(position));
            return;
        }
        Label more = new Label();
        code.emit(Op.ADVANCE, item, at(position));
        code.jump(Op.JUMP_UNLESS_SAME, more, item, code.constant(Value.UNBOUND));
        code.emit(Op.MOVE, item, code.constant(Value.NULL));
        code.jump(Op.JUMP, exit);
        code.place(more);
    }

    /** The list lies under the iterator, and the item on top. */
    void accumulate(Step step) {
        int item = step.instruction.height - 1;
        int list = item - 2;
        if (list < 0) {
            code.emit(Op.MOVE, at(item), code.constant(Value.NULL));
        } else {
            boolean isFresh = (step.context.accumulators() & Flow.bit(list)) != 0;
            code.emit(isFresh ? Op.PUSH : Op.PUSH_IF_LIST, at(list), consumed(at(item)));
        }
    }

    void dict(int base, int pairs) {
        long shape = Shapes.empty(heap);
        int fields = 0;
        while (fields < Math.min(pairs, Shapes.MAX_SHARED_KEYS) && strings.containsKey(base + 2 * fields)) {
            long key = code.constantValue(code.string(Objects.requireNonNull(strings.get(base + 2 * fields))));
            if (Shapes.find(shape, key) >= 0) {
                break;
            }
            shape = Shapes.extend(heap, shape, key);
            fields++;
        }
        int[] values = new int[fields];
        for (int field = 0; field < fields; field++) {
            code.emit(Op.MOVE, at(base + 2 * field), code.constant(Value.NULL));
            values[field] = consumed(at(base + 2 * field + 1));
        }
        int dict = code.newRegister();
        code.emitVariadic(Op.RECORD, values, dict, code.constant(shape));
        for (int key = base + 2 * fields; key < base + 2 * pairs; key += 2) {
            code.emit(Op.PUT, dict, consumed(at(key)), consumed(at(key + 1)));
        }
        code.emit(Op.MOVE, at(base), consumed(dict));
    }

    /** The first item ends on top. */
    void unpack(int base, int count) {
        int list = code.newRegister();
        code.emit(Op.CHECK_UNPACK, at(base), count);
        code.emit(Op.MOVE, list, consumed(at(base)));
        for (int item = 0; item < count; item++) {
            code.emit(Op.GET_INDEX, at(base + count - 1 - item), list, code.constant(Value.of(item)));
        }
    }
}
