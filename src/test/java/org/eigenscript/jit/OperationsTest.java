package org.eigenscript.jit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.Arena;
import java.util.List;
import java.util.SplittableRandom;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.backend.Processor;
import org.eigenscript.jit.emulation.Emulator;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.lir.Instruction;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.Registers;
import org.eigenscript.testing.Legs;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each low-level operation on each target, with awkward operands and registers, and holds it to the {@link Model}. */
@ParameterizedClass
@MethodSource("org.eigenscript.testing.Legs#targets")
class OperationsTest {
    private static final int NONE = Instruction.NONE;
    private static final int CASES = 250;

    /** The context holds every register, and then the memory that operations address. */
    private static final int MEMORY = Registers.COUNT * Long.BYTES;

    private static final int TAKEN = 0;
    private static final List<Condition> CONDITIONS = List.of(Condition.values());

    private static final double[] DOUBLES = {
        0,
        0.5,
        1,
        1.5,
        2.5,
        0.1,
        3,
        0x1p31,
        0x1p52 - 0.5,
        0x1p52,
        0x1p52 + 1,
        0x1p53,
        0x1p63 - 1024,
        0x1p63,
        0x1p64,
        1e308,
        Double.MIN_VALUE
    };

    private final Backend backend;
    private final SplittableRandom random = new SplittableRandom(1);
    private final long context =
            Arena.global().allocate(MEMORY + Model.MEMORY_BYTES, 8).address();
    private Processor processor;

    OperationsTest(String target) {
        backend = Legs.backend(target);
    }

    @BeforeEach
    void open() {
        if (!Targets.isHost(backend)) {
            Legs.needEmulator();
        }
        processor = Targets.isHost(backend) ? new HostProcessor(backend) : new Emulator(backend.emulatedCpu(), null);
    }

    @AfterEach
    void close() {
        if (processor != null) {
            processor.close();
        }
    }

    @Test
    void eachGivesItsResultAndDisturbsNothingElse() {
        for (LowOp op : LowOp.values()) {
            for (int left = Model.shapeOf(op) == Model.Shape.CONTROL ? 0 : CASES; left > 0; left--) {
                check(backend, op, 0);
            }
        }
    }

    /** Each distance lies beyond the reach of one more of some target's forms. Constants get far from their pool too. */
    @Test
    void jumpsAndConstantsReachAnyDistance() {
        for (int filler : List.of(1_100, 280_000)) {
            for (LowOp op : List.of(
                    LowOp.JUMP, LowOp.BRANCH, LowOp.MULTIPLY_CHECKED, LowOp.DECREMENT_JUMP_IF_ZERO, LowOp.CONSTANT)) {
                for (int left = 0; left < 6; left++) {
                    check(backend, op, filler);
                }
            }
        }
    }

    @Test
    void aLoopMayBeOfAnyLength() {
        for (int filler : List.of(0, 1_100, 280_000)) {
            LowCode code = new LowCode(backend);
            int passes = code.registers.result();
            code.add(LowOp.ENTER_FROM_C);
            code.constant(passes, 0);
            code.add(LowOp.LOOP_LABEL).label = 0;
            code.add(LowOp.JUMP).label = 1;
            fill(code, filler);
            code.add(LowOp.LABEL).label = 1;
            Instruction step = code.add(LowOp.ADD);
            step.d = passes;
            step.a = passes;
            step.immediate = 1;
            Instruction again = code.add(LowOp.BRANCH);
            again.a = passes;
            again.condition = Condition.LESS;
            again.immediate = 3;
            again.label = 0;
            code.inContext(LowOp.STORE, 0).b = passes;
            code.add(LowOp.RETURN_TO_C);
            run(code);
            assertEquals(3, Memory.getLong(context));
        }
    }

    @Test
    void aJumpToNowhereIsRefused() {
        LowCode code = new LowCode(backend);
        code.add(LowOp.JUMP).label = 0;
        assertThrows(IllegalStateException.class, code::encode);
    }

    @Test
    void aWrongEncodingIsCaught() {
        Backend wrong = Planted.wrongEncoding(backend);
        AssertionError caught = assertThrows(AssertionError.class, () -> {
            for (int left = CASES; left > 0; left--) {
                check(wrong, Planted.WRONGLY_ENCODED, 0);
            }
        });
        assertTrue(caught.getMessage().contains(Planted.WRONGLY_ENCODED.name()), caught.getMessage());
    }

    /** Instructions of four bytes or more, which must never run. */
    private static void fill(LowCode code, int count) {
        Instruction spoil = new Instruction(LowOp.STORE);
        spoil.a = code.registers.context();
        spoil.b = code.registers.context();
        spoil.offset = MEMORY;
        for (int left = count; left > 0; left--) {
            code.add(spoil);
        }
    }

    private int run(LowCode code) {
        byte[] bytes = code.encode();
        long address = processor.seal(bytes);
        try {
            return processor.call(address, context);
        } finally {
            processor.free(address, bytes.length);
        }
    }

    private void check(Backend tested, LowOp op, int filler) {
        LowCode code = new LowCode(tested);
        Model model = new Model(context + MEMORY);
        Instruction instruction = invent(op, code, model);
        for (int register : code.allocatable()) {
            Memory.putLong(context + register * (long) Long.BYTES, model.registers[register]);
        }
        Memory.write(model.memory.array(), 0, context + MEMORY, Model.MEMORY_BYTES);
        String story = instruction + " width " + instruction.width + " on " + operand(model, instruction.a) + " and "
                + operand(model, instruction.b);
        if (!model.run(instruction)) {
            return;
        }

        code.add(LowOp.ENTER_FROM_C);
        code.allocatable().forEach(register -> code.inContext(LowOp.LOAD, register * Long.BYTES).d = register);
        code.add(instruction).label = TAKEN;
        leave(code, 0);
        fill(code, filler);
        code.add(LowOp.LABEL).label = TAKEN;
        leave(code, 1);

        assertEquals(model.jumped ? 1 : 0, run(code), story);
        for (int register : code.allocatable()) {
            if (register != instruction.d || model.definesResult) {
                assertEquals(
                        model.registers[register],
                        Memory.getLong(context + register * (long) Long.BYTES),
                        () -> "register " + register + " after " + story);
            }
        }
        byte[] memory = new byte[Model.MEMORY_BYTES];
        Memory.read(context + MEMORY, memory, 0, memory.length);
        assertArrayEquals(model.memory.array(), memory, story);
    }

    private static String operand(Model model, int register) {
        return register == NONE ? "-" : Long.toHexString(model.registers[register]);
    }

    private static void leave(LowCode code, int result) {
        code.allocatable().forEach(register -> code.inContext(LowOp.STORE, register * Long.BYTES).b = register);
        code.add(LowOp.RETURN_TO_C).immediate = result;
    }

    private Instruction invent(LowOp op, LowCode code, Model model) {
        Model.Shape shape = Model.shapeOf(op);
        for (int register : code.allocatable()) {
            model.registers[register] = value(Registers.isFloat(register));
        }
        random.nextBytes(model.memory.array());
        Instruction i = new Instruction(op);
        i.d = register(shape.classes.charAt(0), code, NONE);
        i.a = register(shape.classes.charAt(1), code, i.d);
        char second = shape.classes.charAt(2) != '=' ? shape.classes.charAt(2) : Registers.isFloat(i.a) ? 'f' : 'g';
        boolean takesImmediate = shape != Model.Shape.SWAP && random.nextBoolean();
        i.b = takesImmediate ? NONE : register(second, code, random.nextBoolean() ? i.d : i.a);
        i.immediate = value(second == 'f');
        i.condition = CONDITIONS.get(random.nextInt(CONDITIONS.size()));
        if (shape.hasAddress()) {
            address(i, shape, code, model);
        } else if (i.a != NONE && second != '-' && random.nextInt(3) == 0) {
            // Comparisons are most likely to be wrong where their sides are equal, or nearly so.
            long other = i.b == NONE ? i.immediate : model.registers[i.b];
            model.registers[i.a] = other + (Registers.isFloat(i.a) ? 0 : random.nextInt(-1, 2));
        }
        return i;
    }

    /** Aims an instruction at the middle word of the memory. */
    private void address(Instruction i, Model.Shape shape, LowCode code, Model model) {
        boolean isWord = shape == Model.Shape.SWAP || Registers.isFloat(i.d) || Registers.isFloat(i.b);
        i.width = shape == Model.Shape.COUNT ? 4 : isWord ? 8 : List.of(1, 4, 8).get(random.nextInt(3));
        i.offset = random.nextInt(4) == 0 ? 0 : (int) (nearPowerOfTwo(random.nextBoolean() ? 17 : 30) * sign());
        i.index = random.nextBoolean() ? NONE : register('g', code, i.d);
        if (i.index == i.a) {
            i.index = NONE;
        }
        long index = 0;
        if (i.index != NONE) {
            index = random.nextInt(-9, 9);
            model.registers[i.index] = index;
        }
        model.registers[i.a] = context + MEMORY + Long.BYTES - i.offset - index * i.width;
        while (shape == Model.Shape.SWAP && i.b == i.d) {
            i.b = register('g', code, NONE);
        }
        if (random.nextBoolean()) {
            model.memory.putLong(Long.BYTES, shape == Model.Shape.SWAP ? model.registers[i.d] : sign());
        }
    }

    /** A register of a class; often the same as another, if that is of the class. */
    private int register(char kind, LowCode code, int other) {
        List<Integer> choices = switch (kind) {
            case 'g' -> code.registers.general();
            case 'f' -> code.registers.floats();
            case '*' -> code.allocatable();
            default -> List.of(NONE);
        };
        return choices.contains(other) && random.nextInt(3) == 0 ? other : choices.get(random.nextInt(choices.size()));
    }

    private int sign() {
        return random.nextBoolean() ? 1 : -1;
    }

    private long nearPowerOfTwo(int bits) {
        return (1L << random.nextInt(bits)) + List.of(0, 0, -1, 1, -8, 8).get(random.nextInt(6));
    }

    private long value(boolean isFloat) {
        if (isFloat) {
            double magnitude = random.nextBoolean()
                    ? DOUBLES[random.nextInt(DOUBLES.length)]
                    : Math.scalb(random.nextDouble(), random.nextInt(-3, 70));
            return Double.doubleToRawLongBits(magnitude * sign());
        }
        return switch (random.nextInt(7)) {
            case 0 -> random.nextInt(-1, 2);
            case 1 -> nearPowerOfTwo(14) * sign();
            case 2 -> nearPowerOfTwo(64) * sign();
            case 3 -> (long) random.nextInt(-70_000, 70_000) << (4 * random.nextInt(16));
            case 4 -> repeatedRun();
            case 5 -> random.nextInt();
            default -> random.nextLong();
        };
    }

    /** The patterns that AArch64 can hold in a logical instruction. */
    private long repeatedRun() {
        int period = 2 << random.nextInt(6);
        long bits = -1L >>> (Long.SIZE - random.nextInt(1, period));
        for (int filled = period; filled < Long.SIZE; filled *= 2) {
            bits |= bits << filled;
        }
        return Long.rotateLeft(bits, random.nextInt(Long.SIZE));
    }
}
