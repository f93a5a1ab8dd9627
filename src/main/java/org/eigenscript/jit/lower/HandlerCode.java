package org.eigenscript.jit.lower;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.lir.CommonConstants;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.Instruction;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.NativeContext;
import org.eigenscript.jit.lir.Site;
import org.eigenscript.jit.lir.Stub;

/** One handler of the interpreter, encoded. Entered at its first byte, it first counts itself and looks for a sample that is due. */
public final class HandlerCode {
    /**
     * A place where it has Java change the count of a shared object, and where it goes on afterwards.
     *
     * @param change 1 or -1
     */
    public record Service(int change, int resumeOffset) {}

    public final byte[] bytes;

    /** Where it is entered when nothing watches. */
    public final int plainEntry;

    public final List<Service> services = new ArrayList<>();

    private final List<Site> serviceSites = new ArrayList<>();
    private final Emitter out;

    /** @param firstService the number by which its exits name its first service */
    public HandlerCode(Graph graph, Backend backend, int firstService) {
        Lowering lowered = new Lowering(graph, backend.registers());
        RegisterAllocator allocator = new RegisterAllocator(lowered);
        List<Instruction> body = allocator.allocate();
        if (allocator.frameBytes() > NativeContext.SPILLS_END) {
            throw new IllegalStateException("a handler spills more than the context has room for");
        }
        out = lowered.out;
        int entry = out.newLabel();
        Backend.Encoder encoder = backend.newEncoder();
        for (Instruction instruction : Jumps.simplify(layOut(body, entry, firstService))) {
            encoder.encode(CommonConstants.use(instruction, out.registers));
        }
        bytes = encoder.finish();
        plainEntry = encoder.offsetOf(entry);
        for (Site site : serviceSites) {
            services.add(new Service(site.reason == Site.Reason.RETAIN ? 1 : -1, encoder.offsetOf(site.resumeLabel)));
        }
    }

    private List<Instruction> layOut(List<Instruction> body, int entry, int firstService) {
        int miss = out.newLabel();
        int temporary = out.registers.result();
        List<Instruction> code = new ArrayList<>();
        out.code = code;
        Emitter.Address count = out.inContext(Context.DISPATCHES);
        out.store(count, out.immediate(LowOp.ADD, temporary, out.load(temporary, count), 1));
        out.jumpIfImmediate(out.load(temporary, out.inContext(Context.SAMPLE_DUE)), Condition.NOT_EQUAL, 0, miss);
        out.emit(LowOp.LOOP_LABEL).label = entry;

        List<Instruction> cold = new ArrayList<>();
        out.code = new ArrayList<>();
        for (Instruction instruction : body) {
            Site site = instruction.site;
            if (site != null) {
                instruction.label = site.reason == Site.Reason.GUARD ? miss : exitFor(site, firstService);
            }
            (instruction.cold ? cold : code).add(instruction);
        }
        out.label(miss);
        out.jumpToStub(Stub.MISS);
        code.addAll(cold);
        code.addAll(out.code);
        return code;
    }

    private int exitFor(Site site, int firstService) {
        if (site.places[0] != Site.Place.REGISTER) {
            throw new IllegalStateException("an object is counted that is not in a register");
        }
        int label = out.newLabel();
        out.label(label);
        out.store(out.inContext(NativeContext.FIRST_ARGUMENT), (int) site.details[0]);
        out.storeImmediate(Integer.BYTES, out.inContext(NativeContext.SITE), ~(firstService + serviceSites.size()));
        out.jumpToStub(Stub.STOP);
        serviceSites.add(site);
        return label;
    }
}
