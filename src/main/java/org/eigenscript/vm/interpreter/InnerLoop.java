package org.eigenscript.vm.interpreter;

import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Functions;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Scopes;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.ops.Fields;
import org.eigenscript.vm.ops.Truth;

/**
 * The interpreter's inner loop: the common cases of the instructions that stay within a frame and cannot fail, with the
 * feedback that they leave. It stops at anything else.
 *
 * <p>It is one method whose cases share their endings, because HotSpot stops inlining, even of a single load, once a method has
 * taken in 8,000 bytes. It is entered often, so it is compiled as an ordinary method and keeps its state in registers.
 */
final class InnerLoop {
    /** The most instructions that one entry runs. */
    static final int STRETCH = 1 << 16;

    // A case label must be a constant, which an opcode's number is not.
    private static final byte OTHER = 0;
    private static final byte MOVE = 1;
    private static final byte ADD = 2;
    private static final byte SUBTRACT = 3;
    private static final byte MULTIPLY = 4;
    private static final byte DIVIDE = 5;
    private static final byte ON_INTEGERS = 6;
    private static final byte COMPARE = 7;
    private static final byte JUMP = 8;
    private static final byte JUMP_ON_TRUTH = 9;
    private static final byte JUMP_ON_BITS = 10;
    private static final byte LOOP = 11;
    private static final byte NEXT = 12;
    private static final byte GET_CELL = 13;
    private static final byte GET_SLOT = 14;
    private static final byte ENCLOSING = 15;
    private static final byte INDEX = 16;
    private static final byte FIELD = 17;
    private static final byte ASSIGN_CELL = 18;

    private static final int IF_LESS = 1;
    private static final int IF_EQUAL = 2;
    private static final int IF_GREATER = 4;

    /** For each opcode, its case, and above that what tells it from the others of that case. */
    private static final byte[] CASES = cases();

    private static final int NOTHING = Operand.constant(0);

    private final Heap heap;

    /** Only a native tier reads feedback. */
    private final boolean notes;

    private long executed;

    InnerLoop(Heap heap, boolean notes) {
        this.heap = heap;
        this.notes = notes;
    }

    private static byte[] cases() {
        byte[] cases = new byte[Op.values().length];
        for (Op op : Op.values()) {
            cases[op.code()] = (byte)
                    switch (op) {
                        case MOVE -> MOVE;
                        case ADD -> ADD;
                        case SUBTRACT -> SUBTRACT;
                        case MULTIPLY -> MULTIPLY;
                        case DIVIDE -> DIVIDE;
                        case MODULO, BIT_AND, BIT_OR, BIT_XOR, SHIFT_LEFT, SHIFT_RIGHT -> ON_INTEGERS;
                        case EQUAL -> variant(COMPARE, IF_EQUAL);
                        case NOT_EQUAL -> variant(COMPARE, IF_LESS | IF_GREATER);
                        case LESS -> variant(COMPARE, IF_LESS);
                        case LESS_EQUAL -> variant(COMPARE, IF_LESS | IF_EQUAL);
                        case GREATER -> variant(COMPARE, IF_GREATER);
                        case GREATER_EQUAL -> variant(COMPARE, IF_GREATER | IF_EQUAL);
                        case JUMP -> JUMP;
                        case JUMP_IF -> variant(JUMP_ON_TRUTH, 1);
                        case JUMP_UNLESS -> JUMP_ON_TRUTH;
                        case JUMP_IF_SAME -> variant(JUMP_ON_BITS, 1);
                        case JUMP_UNLESS_SAME -> JUMP_ON_BITS;
                        case LOOP -> LOOP;
                        case NEXT -> NEXT;
                        case GET_CELL -> GET_CELL;
                        case GET_SLOT -> GET_SLOT;
                        case ENCLOSING -> ENCLOSING;
                        case GET_INDEX -> variant(INDEX, 1);
                        case SET_INDEX -> INDEX;
                        case GET_FIELD -> variant(FIELD, 1);
                        case SET_FIELD -> FIELD;
                        case ASSIGN_CELL -> ASSIGN_CELL;
                        default -> OTHER;
                    };
        }
        return cases;
    }

    private static int variant(int kind, int variant) {
        return kind | variant << 5;
    }

    long executed() {
        return executed;
    }

    /** Borrowed. */
    static long value(long frame, long[] constants, int operand) {
        return operand < 0 ? constants[~operand] : Memory.getLong(frame + Operand.offset(operand));
    }

    /** Returns the pc of an instruction that it cannot run; or, once it has run some number, the complement of the next pc. */
    int run(Chunk chunk, long frame, int start, int most) {
        int[] code = chunk.code;
        long[] constants = chunk.constants;
        int[] seen = chunk.feedback.seen;
        int pc = start;
        int left = most;
        stretch:
        for (; left > 0; left--) {
            int entry = CASES[code[pc]] & 0xFF;
            int kind = entry & 31;
            int variant = entry >> 5;
            if (kind >= ADD && kind <= COMPARE) {
                long a = value(frame, constants, code[pc + 2]);
                long b = value(frame, constants, code[pc + 3]);
                // Any other value reads as a NaN, which fails every test below.
                double x = Double.longBitsToDouble(a);
                double y = Double.longBitsToDouble(b);
                int noted = -1;
                if (Double.isNaN(x + y) && Value.isNumber(a) && Value.isNumber(b)) {
                    x = Value.number(a);
                    y = Value.number(b);
                    seen[pc + 1] |= kind == COMPARE ? Types.BOOL : Types.NUMBER;
                    seen[pc + 2] |= Types.of(a);
                    seen[pc + 3] |= Types.of(b);
                    noted = ~Feedback.NUMBERS;
                }

double result;
                if (kind == COMPARE) {
                    int order = x < y ? IF_LESS : x > y ? IF_GREATER : IF_EQUAL;
                    if (order == IF_EQUAL && x != y) {
                        break;
                    }
                    result = (variant & order) == 0 ? 0 : 1;
                } else {
                    result = kind == ADD
                            ? x + y
                            : kind == SUBTRACT
                                    ? x - y
                                    : kind == MULTIPLY ? x * y : kind == DIVIDE ? x / y : onIntegers(code, pc, x, y);
                    boolean mayHaveUnderflowed =
                            result == 0 && (kind == MULTIPLY || kind == DIVIDE) && x != 0 && y != 0;
                    if (!(Math.abs(result) <= Value.CEILING) || mayHaveUnderflowed) {
                        break;
                    }
                }
                if (notes && (seen[pc] & Feedback.FRACTION) == 0) {
                    seen[pc] |= Feedback.widths(x, y, result) & noted;
 } else if (notes) {
 seen[pc] |= Feedback.NUMBERS & noted;
 }
 heap.replace(frame + code[pc + 1], kind == COMPARE ? Value.of(result != 0) : Value.of(result));
                pc += 4;
                continue;
            }

            // A case that does not jump leaves a borrowed result, or a place to load one from or to store a number in.
            long result = Value.NULL;
            long place = 0;
            boolean stores = false;
            int spent = NOTHING;
            int length;
            switch (kind) {
                case MOVE -> {
                    spent = code[pc + 2];
                    result = value(frame, constants, spent);
                    length = 3;
                }
                case JUMP -> {
                    pc = code[pc + 1];
                    continue;
                }
                case LOOP -> {
                    if (chunk.heat <= 0 || heap.isSafepointRequested()) {
                        break stretch;
                    }
                    chunk.heat--;
                    pc += 2;
                    continue;
                }
                case JUMP_ON_TRUTH, JUMP_ON_BITS -> {
                    spent = code[pc + 1];
                    long tested = value(frame, constants, spent);
                    boolean jumps;
                    if (kind == JUMP_ON_BITS) {
                        jumps = (tested == value(frame, constants, code[pc + 2])) == (variant != 0);
                        length = 4;
                    } else {
                        jumps = Truth.of(tested) == (variant != 0);
                        length = 3;
                    }
                    if (notes) {
                        seen[pc + 1] |= Types.of(tested);
                        seen[pc] |= jumps ? Feedback.JUMPED : Feedback.FELL_THROUGH;
                    }
                    if (Value.isHeap(tested) && Operand.isConsumed(spent)) {
                        heap.replace(frame + Operand.offset(spent), Value.NULL);
                    }
                    pc = jumps ? code[pc + length - 1] : pc + length;
                    continue;
                }
                case NEXT -> {
                    result = next(code, seen, frame, constants, pc);
                    if (result == Value.UNBOUND) {
                        pc = code[pc + 5];
                        continue;
                    }
                    length = 6;
                }
                case ENCLOSING -> {
                    place = Value.address(CallFrame.function(frame)) + Functions.SCOPE;
                    length = 2;
                }
                case GET_SLOT -> {
                    spent = code[pc + 2];
                    place = Value.address(value(frame, constants, spent)) + Scopes.offset(code[pc + 3]);
                    length = 4;
                }
                case GET_CELL, ASSIGN_CELL -> {
                    stores = kind == ASSIGN_CELL;
                    spent = code[stores ? pc + 1 : pc + 2];
                    long cell = Cells.resolve(value(frame, constants, spent));
                    if (Cells.value(cell) == Value.UNBOUND
                            || (stores && (spent >= 0 || !Cells.isMutable(cell) || Header.isShared(cell)))) {
                        break stretch;
                    }
                    place = Value.address(cell) + Cells.VALUE;
                    length = stores ? 4 : 3;
                }
                case INDEX, FIELD -> {
                    stores = variant == 0;
                    int first = pc + 1 + variant;
                    spent = code[first];
                    long target = value(frame, constants, spent);
                    place = kind == FIELD
                            ? Fields.cachedPlace(chunk.feedback.targets, code[pc + Fields.SITE], target)
                            : itemPlace(target, value(frame, constants, code[first + 1]));
                    if (place == 0 || (stores && Header.isShared(target))) {
                        break stretch;
                    }
                    if (notes && kind == INDEX) {
                        seen[first] |= Types.of(target);
                        seen[first + 1] |= Types.NUMBER;
                    }
                    length = kind == FIELD ? 6 : 4;
                }
                default -> {
                    break stretch;
                }
            }
            if (place != 0) {
                result = Memory.getLong(place);
            }
            if (stores) {
                long stored = value(frame, constants, code[pc + 3]);
                // A buffer holds the number that a bool stands for.
                boolean isPlain = Value.isDouble(stored) || (Value.isBool(stored) && !Value.isBuffer(value(frame, constants, spent)));
                if (!isPlain || Value.isHeap(result)) {
                    break;
                }
                if (notes) {
                    seen[pc + 3] |= Types.of(stored);
                }
                Memory.putLong(place, stored);
            } else {
                if (notes) {
                    seen[pc + 1] |= Types.of(result);
                }
                heap.retain(result);
            }
            if (Operand.isConsumed(spent)) {
                heap.replace(frame + Operand.offset(spent), Value.NULL);
            }
            if (!stores) {
                heap.replace(frame + code[pc + 1], result);
            }
            pc += length;
        }
        executed += most - left;
        return left == 0 ? ~pc : pc;
    }

    /** The result of an operator on two integers, or a NaN if they are not, or if a remainder needs more care. */
    private static double onIntegers(int[] code, int pc, double x, double y) {
        long a = (long) x;
        long b = (long) y;
        if (a != x || b != y || Math.abs(x) + Math.abs(y) > 0x1p62) {
            return Double.NaN;
        }
        return switch (Op.at(code, pc)) {
            case BIT_AND -> (double) (a & b);
            case BIT_OR -> (double) (a | b);
            case BIT_XOR -> (double) (a ^ b);
            case SHIFT_LEFT -> (double) (a << b);
            case SHIFT_RIGHT -> (double) (a >> b);
            default -> b == 0 || Value.of(x) < 0 ? Double.NaN : (double) (a % b);
        };
    }

    /** Where the item of a list or a buffer lies, if an index is plain and in range; otherwise 0. */
    static long itemPlace(long target, long index) {
        int position = (int) Value.number(index);
        if (Value.of(position) != index || position < 0) {
            return 0;
        }
        long offset = (long) position * Long.BYTES;
        if (Value.isList(target)) {
            return position < Lists.size(target) ? Lists.items(target) + offset : 0;
        }
        long object = Value.address(target);
        return Value.isBuffer(target) && position < Memory.getInt(object + Buffers.LENGTH)
                ? object + Buffers.DATA + offset
                : 0;
    }

    /** Advances a {@code for}. Returns its item, borrowed, or "unbound" at the end. */
    private long next(int[] code, int[] seen, long frame, long[] constants, int pc) {
        long source = value(frame, constants, code[pc + 2]);
        long counter = frame + code[pc + 3];
        double index = Memory.getDouble(counter);
        double limit = Value.number(value(frame, constants, code[pc + 4]));
        double step = Value.isNumber(source) ? Value.number(source) : 1;
        long item = Value.UNBOUND;
        if (step > 0 ? index < limit : index > limit) {
            if (Value.isNumber(source)) {
                item = Value.of(index);
            } else {
                // A list may have shrunk.
                long place = itemPlace(source, Value.of(index));
                item = place == 0 ? item : Memory.getLong(place);
            }
            Memory.putDouble(counter, index + step);
        }
        if (notes) {
            seen[pc + 2] |= Types.of(source);
            seen[pc] |= Feedback.widths(index, limit, 0)
                    | (step == 1 ? 0 : Feedback.IRREGULAR)
                    | (item == Value.UNBOUND ? Feedback.JUMPED : Feedback.FELL_THROUGH);
        }
        return item;
    }
}
