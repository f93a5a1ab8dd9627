package org.eigenscript.jit.lower;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.lir.CommonConstants;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.Instruction;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.NativeContext;
import org.eigenscript.jit.lir.Site;
import org.eigenscript.jit.lir.Stub;
import org.eigenscript.vm.frames.CallFrame;

/** One compiled function, encoded but not yet in executable memory. A call from machine code enters at its first byte. */
public final class MachineCode {
    /** Gives each site the number by which frames and exits name it. */
    public interface SiteNumbers {
        int add(Site site);
    }

    public final byte[] bytes;
    public final int javaEntry;
    public final List<Site> sites = new ArrayList<>();

    /** The stack that its frame needs above its pointer. */
    public final int extent;

    /** How many frames it may stand for, beyond its own. */
    public final int inlinedFrames;

    /** What the bytes encode. */
    final List<Instruction> instructions;

    private final int stride;
    private final boolean stressesGuards;
    private final Emitter out;
    private final SiteNumbers numbers;

    public MachineCode(Graph graph, Backend backend, SiteNumbers numbers) {
        this.numbers = numbers;
        stressesGuards = graph.assumptions.stressesGuards();
        Lowering lowered = new Lowering(graph, backend.registers());
        // What is added from here on belongs to no one instruction.
        lowered.out.position = null;
        RegisterAllocator allocator = new RegisterAllocator(lowered);
        List<Instruction> code = allocator.allocate();
        out = lowered.out;
        inlinedFrames = lowered.inlinedFrames;
        // The interpreted frames that it may turn into must fit below its callee's.
        stride = Math.max(lowered.interpretedStride, allocator.frameBytes() + CallFrame.HEADER_BYTES);
        extent = stride + graph.window * Long.BYTES;
        Backend.Encoder encoder = backend.newEncoder();
        instructions = Jumps.simplify(layOut(code));
        for (Instruction instruction : instructions) {
            encoder.encode(CommonConstants.use(instruction, out.registers));
        }
        bytes = encoder.finish();
        javaEntry = encoder.offsetOf(lowered.javaEntry);
        for (Site site : sites) {
            site.resumeOffset = site.resumeLabel == Instruction.NONE ? 0 : encoder.offsetOf(site.resumeLabel);
        }
    }

    /** Fills in what depends on the frame's size, and moves the cold code and the exits to the end. */
    private List<Instruction> layOut(List<Instruction> code) {
        List<Instruction> hot = new ArrayList<>(code.size());
        List<Instruction> cold = new ArrayList<>();
        out.code = new ArrayList<>();
        for (Instruction instruction : code) {
            Site site = instruction.site;
            int number = site == null ? 0 : number(site);
            switch (instruction.late) {
                case STRIDE_IN_OFFSET -> instruction.offset += stride;
                case STRIDE_IN_BOTH -> {
                    instruction.offset += stride;
                    instruction.immediate = stride;
                }
                case STRIDE -> instruction.immediate = stride;
                case EXTENT -> instruction.immediate = extent;
                case SITE -> instruction.immediate = ~number;
                case NOTHING -> {
                    if (site != null) {
                        instruction.label = out.newLabel();
                        out.label(instruction.label);
                        out.storeImmediate(Integer.BYTES, out.inContext(NativeContext.SITE), number);
                        out.jumpToStub(Stub.STOP);
                        if (stressesGuards && site.reason == Site.Reason.GUARD && instruction.op != LowOp.JUMP) {
                            (instruction.cold ? cold : hot).add(countDownTo(instruction.label));
                        }
                    }
                }
            }
            (instruction.cold ? cold : hot).add(instruction);
        }
        hot.addAll(cold);
        hot.addAll(out.code);
        return hot;
    }

    /** It takes a guard's own exit and needs no register, so the rest of the code is what it would be without it. */
    private Instruction countDownTo(int exit) {
        out.access(LowOp.DECREMENT_JUMP_IF_ZERO, Integer.BYTES, out.inContext(NativeContext.GUARDS_LEFT)).label = exit;
        return out.code.removeLast();
    }

    private int number(Site site) {
        site.stride = stride;
        sites.add(site);
        return numbers.add(site);
    }
}
