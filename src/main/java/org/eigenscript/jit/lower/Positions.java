package org.eigenscript.jit.lower;

import org.eigenscript.heap.alloc.Context;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.NodeKind;
import org.eigenscript.jit.ir.Origin;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.Site;
import org.jspecify.annotations.Nullable;

/**
 * Tells the emitter which bytecode it is working on. Under the profiler it also ends each source line with a test for a
 * sample that is due, so that time goes to the line that spent it, even in an inlined function.
 */
final class Positions {
    private Positions() {}

    /** Called before each node is lowered. */
    static void advance(Lowering lowering, Node node) {
        Origin previous = lowering.out.position;
        Origin next = node.position == null ? previous : node.position;
        if (lowering.graph.assumptions.isProfiled() && previous != null && next != null) {
            if (node == node.block.nodes.getFirst()) {
                // The block above this one need not be the one that ran.
                previous = next;
            }
            if (node == node.block.terminator() || node.op == NodeKind.CALL || !previous.sharesLineWith(next)) {
                offerSample(lowering, previous);
            }
        }
        lowering.out.position = next;
    }

    private static void offerSample(Lowering lowering, Origin position) {
        Emitter out = lowering.out;
        int due = out.load(out.newRegister(), out.inContext(Context.SAMPLE_DUE));
        out.begin();
        lowering.resumeHere(
                out.jumpIfImmediate(due, Condition.NOT_EQUAL, 0, Emitter.NONE),
                new Site(Site.Reason.SAMPLE, frameOf(position), 0));
        out.end();
    }

    private static Site.@Nullable Frame frameOf(@Nullable Origin position) {
        return position == null
                ? null
                : new Site.Frame(frameOf(position.caller), position.chunk, position.pc, new int[0]);
    }
}
