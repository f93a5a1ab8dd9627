package org.eigenscript.bench;

import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;
import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Label;
import org.eigenscript.bytecode.Op;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.lir.Instruction;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lower.FrameCode;

/**
 * Makes a tier really slower: the bytecode compiler, or every back end, puts a jump to the next instruction before some
 * share of what it emits.
 */
public final class Padding {
    /** Its multiples spread evenly, and a greater share pads all that a lesser one does. */
    private static final double GOLDEN_RATIO = 0.6180339887498949;

    private static final ClassDesc SELF = ClassDesc.of(Padding.class.getName());

    private static volatile double bytecodeShare;
    private static volatile double machineShare;
    private static volatile int phase;

    private Padding() {}

    /** The pattern is any positive number; each picks other instructions. */
    static void set(String tier, double share, int pattern) {
        phase = pattern;
        bytecodeShare = Run.interprets(tier) ? share : 0;
        machineShare = Run.interprets(tier) ? 0 : share;
    }

    /** Must come before anything is compiled. */
    static void install() {
        ClassDesc builder = ClassDesc.of(Label.class.getPackageName(), "ChunkBuilder");
        ClassDesc op = ClassDesc.of(Op.class.getName());
        CodeTransform beforeEmitting = new CodeTransform() {
            @Override
            public void atStart(CodeBuilder code) {
                code.aload(0).aload(1).invokestatic(SELF, "pad", MethodTypeDesc.of(ConstantDescs.CD_void, builder, op));
            }

            @Override
            public void accept(CodeBuilder code, CodeElement element) {
                code.with(element);
            }
        };
        Patch.apply(
                Label.class,
                "ChunkBuilder",
                ClassTransform.transformingMethodBodies(
                        method -> method.methodName().equalsString("emit"), beforeEmitting));
        Patch.apply(FrameCode.class, "MachineCode", ClassTransform.transformingMethodBodies((code, element) -> {
            code.with(element);
            if (element instanceof InvokeInstruction call && call.name().equalsString("newEncoder")) {
                ClassDesc encoder = call.typeSymbol().returnType();
                code.invokestatic(SELF, "padded", MethodTypeDesc.of(encoder, encoder));
            }
        }));
    }

    private static boolean isChosen(int position, double share) {
        return (position + phase) * GOLDEN_RATIO % 1 < share;
    }

    /** A loop's head stays where its jumps land, and a wait where its frame starts. */
    public static void pad(ChunkBuilder builder, Op op) {
        double share = bytecodeShare;
        if (op != Op.LOOP && op != Op.AWAIT && isChosen(builder.pc(), share)) {
            // The jump is emitted through the same hook.
            bytecodeShare = 0;
            Label next = new Label();
            builder.jump(Op.JUMP, next);
            builder.place(next);
            bytecodeShare = share;
        }
    }

    public static Backend.Encoder padded(Backend.Encoder encoder) {
        return machineShare == 0 ? encoder : new PaddedEncoder(encoder);
    }

    /** It waits for the whole function, to know which labels are free. */
    private static final class PaddedEncoder implements Backend.Encoder {
        private final Backend.Encoder encoder;
        private final List<Instruction> code = new ArrayList<>();

        PaddedEncoder(Backend.Encoder encoder) {
            this.encoder = encoder;
        }

        @Override
        public void encode(Instruction instruction) {
            code.add(instruction);
        }

        @Override
        public byte[] finish() {
            int label = code.stream().mapToInt(each -> each.label).max().orElse(0);
            for (int i = 0; i < code.size(); i++) {
                if (isChosen(i, machineShare)) {
                    label++;
                    for (LowOp op : List.of(LowOp.JUMP, LowOp.LABEL)) {
                        Instruction padding = new Instruction(op);
                        padding.label = label;
                        encoder.encode(padding);
                    }
                }
                encoder.encode(code.get(i));
            }
            return encoder.finish();
        }

        @Override
        public int offsetOf(int label) {
            return encoder.offsetOf(label);
        }
    }
}
