package org.eigenscript.jit;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.lir.Instruction;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.Registers;

/** What each low-level operation means, on a set of registers and a few bytes of memory. */
final class Model {
    static final int MEMORY_BYTES = 24;

    /** The operands of an operation: in order, the result and the two inputs, as general or float registers. */
    enum Shape {
        /** It moves control in a way that only a whole program can show. */
        CONTROL(""),
        NOTHING("---"),
        ANY_TO_ANY("**-"),
        CONSTANT("*--"),
        LOAD("*g-"),
        STORE("-g*"),
        COUNT("-g-"),
        SWAP("ggg"),
        WORD("gg-"),
        WORDS("ggg"),
        FLOAT("ff-"),
        FLOATS("fff"),
        TO_FLOAT("fg-"),
        TO_WORD("gf-"),
        BRANCH("-*="),
        SET("g*=");

        /** {@code *} is either class, and {@code =} that of the operand before. */
        final String classes;

        Shape(String classes) {
            this.classes = classes;
        }

        boolean hasAddress() {
            return this == LOAD || this == STORE || this == COUNT || this == SWAP;
        }
    }

    final long[] registers = new long[Registers.COUNT];
    final ByteBuffer memory = ByteBuffer.allocate(MEMORY_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    boolean jumped;

    /** False if the operation promises nothing of its result register, for these operands. */
    boolean definesResult = true;

    private final long base;

    /** The memory stands for that at the base address. */
    Model(long base) {
        this.base = base;
    }

    static Shape shapeOf(LowOp op) {
        return switch (op) {
            case LABEL,
                    LOOP_LABEL,
                    JUMP_INDIRECT,
                    CALL_HELPER,
                    RETURN_FROM_HELPER,
                    CALL,
                    SAVE_RETURN_ADDRESS,
                    RETURN,
                    ENTER_FROM_C,
                    RETURN_TO_C -> Shape.CONTROL;
            case JUMP, ORDER_LOADS -> Shape.NOTHING;
            case MOVE -> Shape.ANY_TO_ANY;
            case CONSTANT -> Shape.CONSTANT;
            case LOAD -> Shape.LOAD;
            case STORE -> Shape.STORE;
            case INCREMENT, DECREMENT_JUMP_IF_ZERO -> Shape.COUNT;
            case COMPARE_AND_SWAP -> Shape.SWAP;
            case SIGN_EXTEND -> Shape.WORD;
            case ADD,
                    SUBTRACT,
                    MULTIPLY,
                    MULTIPLY_CHECKED,
                    REMAINDER,
                    AND,
                    OR,
                    XOR,
                    SHIFT_LEFT,
                    SHIFT_RIGHT,
                    SHIFT_RIGHT_UNSIGNED -> Shape.WORDS;
            case FLOAT_SQRT, FLOAT_FLOOR, FLOAT_CEIL, FLOAT_ABS, FLOAT_NEGATE -> Shape.FLOAT;
            case FLOAT_ADD, FLOAT_SUBTRACT, FLOAT_MULTIPLY, FLOAT_DIVIDE -> Shape.FLOATS;
            case INT_TO_FLOAT -> Shape.TO_FLOAT;
            case FLOAT_TO_INT, FLOAT_TO_INT_IF_IN_RANGE -> Shape.TO_WORD;
            case BRANCH -> Shape.BRANCH;
            case SET -> Shape.SET;
        };
    }

    /** Returns false, having done nothing, if the operands are ones that the operation forbids. */
    boolean run(Instruction i) {
        long a = i.a == Instruction.NONE ? 0 : registers[i.a];
        long b = i.b == Instruction.NONE ? i.immediate : registers[i.b];
        if (i.op == LowOp.REMAINDER && (b == 0 || a == Long.MIN_VALUE)) {
            return false;
        }
        long index = i.index == Instruction.NONE ? 0 : registers[i.index];
        long result = shapeOf(i.op).hasAddress()
                ? access(i, (int) (a + index * i.width + i.offset - base), b)
                : compute(i, a, b);
        if (i.d != Instruction.NONE) {
            registers[i.d] = result;
        }
        return true;
    }

    private long access(Instruction i, int at, long b) {
        switch (i.op) {
            case LOAD -> {
                return i.width == 1 ? memory.get(at) & 0xFF : i.width == 4 ? memory.getInt(at) : memory.getLong(at);
            }
            case STORE -> {
                for (int k = 0; k < i.width; k++) {
                    memory.put(at + k, (byte) (b >> (Byte.SIZE * k)));
                }
            }
            case INCREMENT -> memory.putInt(at, memory.getInt(at) + 1);
            case DECREMENT_JUMP_IF_ZERO ->
                jumped = memory.putInt(at, memory.getInt(at) - 1).getInt(at) == 0;
            case COMPARE_AND_SWAP -> {
                memory.putLong(at, memory.getLong(at) == registers[i.d] ? b : memory.getLong(at));
                definesResult = false;
            }
            default -> throw new IllegalArgumentException(i.toString());
        }
        return 0;
    }

    private long compute(Instruction i, long a, long b) {
        double x = Double.longBitsToDouble(a);
        double y = Double.longBitsToDouble(b);
        return switch (i.op) {
            case ORDER_LOADS -> 0;
            case JUMP -> jumpIf(true);
            case MOVE -> a;
            case CONSTANT -> b;
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case MULTIPLY_CHECKED -> jumpIf(Math.multiplyHigh(a, b) != (a * b) >> 63) + a * b;
            case REMAINDER -> a % b;
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
            case SHIFT_LEFT -> a << b;
            case SHIFT_RIGHT -> a >> b;
            case SHIFT_RIGHT_UNSIGNED -> a >>> b;
            case SIGN_EXTEND -> (int) a;
            case FLOAT_ADD -> bits(x + y);
            case FLOAT_SUBTRACT -> bits(x - y);
            case FLOAT_MULTIPLY -> bits(x * y);
            case FLOAT_DIVIDE -> bits(x / y);
            case FLOAT_SQRT -> bits(Math.sqrt(x));
            case FLOAT_FLOOR -> bits(Math.floor(x));
            case FLOAT_CEIL -> bits(Math.ceil(x));
            case FLOAT_ABS -> bits(Math.abs(x));
            case FLOAT_NEGATE -> bits(-x);
            case INT_TO_FLOAT -> bits((double) a);
            case FLOAT_TO_INT, FLOAT_TO_INT_IF_IN_RANGE -> {
                definesResult = i.op == LowOp.FLOAT_TO_INT || Math.abs(x) < 0x1p63;
                yield Math.abs(x) < 0x1p63 ? (long) x : Long.MIN_VALUE;
            }
            case BRANCH -> jumpIf(holds(i, a, b));
            case SET -> holds(i, a, b) ? 1 : 0;
            default -> throw new IllegalArgumentException(i.toString());
        };
    }

    private long jumpIf(boolean condition) {
        jumped = condition;
        return 0;
    }

    /** Targets differ in which NaN they make. */
    private long bits(double number) {
        definesResult = !Double.isNaN(number);
        return Double.doubleToRawLongBits(number);
    }

    private static boolean holds(Instruction i, long a, long b) {
        Condition condition = i.condition;
        if (!Registers.isFloat(i.a)) {
            return condition.holds(a, b);
        }
        double x = Double.longBitsToDouble(a);
        double y = Double.longBitsToDouble(b);
        return condition.holds(x > y ? 1 : 0, x < y ? 1 : 0);
    }
}
