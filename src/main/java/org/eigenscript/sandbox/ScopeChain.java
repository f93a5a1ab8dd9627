package org.eigenscript.sandbox;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Label;
import org.eigenscript.bytecode.Op;
import org.eigenscript.sandbox.Flow.Step;
import org.jspecify.annotations.Nullable;

/**
 * Opens and closes the loop scopes of a call at run time. Each is a namespace inside the one before, and a register
 * holds the innermost or, while none is open, the base.
 *
 * <p>A loop may leave one open on every pass, and its variables stay visible. But the code that follows can close only
 * so many more scopes than it opens. Those beyond that reach are never innermost again, so they gain no names, and are
 * folded into one that holds what is not hidden. Memory, and the length of a lookup, then stay flat:
 *
 * <pre>
 * innermost -> ... within reach ... -> folded -> base
 * </pre>
 */
final class ScopeChain {
    private static final int ENDLESS = Flow.MAX_OPEN + 1;

    private final ChunkBuilder code;
    private final int innermost;
    private final int base;

    /** For each step, the most scopes that it and those after it can close beyond those that they open. */
    private final int[] reach;

    /** The last two are operands. */
    ScopeChain(ChunkBuilder code, Flow flow, int innermost, int base) {
        this.code = code;
        this.innermost = innermost;
        this.base = base;
        reach = findReach(flow);
    }

    /** After the steps comes a node for each depth of {@code try}, which leads to any dynamic handler of that depth. */
    private static int[] findReach(Flow flow) {
        int steps = flow.steps.size();
        int[] reach = new int[steps + Flow.MAX_TRIES];
        List<List<Edge>> inward = new ArrayList<>();
        Deque<Integer> changed = new ArrayDeque<>();
        for (int node = 0; node < reach.length; node++) {
            inward.add(new ArrayList<>());
            changed.push(node);
        }
        for (Step step : flow.steps) {
            StackOp op = step.instruction.op;
            int closes = op == StackOp.LOOP_ENV_END ? 1 : op == StackOp.LOOP_ENV_FRESH ? -1 : 0;
            int tries = step.context.tries();
            connect(inward, new Edge(step.order, closes), step.next);
            connect(inward, new Edge(step.order, 0), step.handler);
            connect(inward, new Edge(op == StackOp.TRY_BEGIN ? steps + tries : step.order, 0), step.target);
            if (tries > 0) {
                inward.get(steps + tries - 1).add(new Edge(step.order, 0));
            }
        }
        while (!changed.isEmpty()) {
            int node = changed.pop();
            for (Edge edge : inward.get(node)) {
                int through = reach[node] == ENDLESS ? ENDLESS : reach[node] + edge.closes();
                if (through > reach[edge.from()]) {
                    reach[edge.from()] = through;
                    changed.push(edge.from());
                }
            }
        }
        return reach;
    }

    private record Edge(int from, int closes) {}

    private static void connect(List<List<Edge>> inward, Edge edge, @Nullable Step to) {
        if (to != null) {
            inward.get(to.order).add(edge);
        }
    }

    void enterCall() {
        code.emit(Op.MOVE, innermost, base);
    }

    void open(Step step) {
        // Closing n scopes makes the next one innermost, so that it may still gain names.
        int kept = reach[step.order] + 1;
        if (kept >= ENDLESS) {
            code.emit(Op.NEW_NAMESPACE, innermost, innermost);
        } else {
            code.emit(Op.NEW_NAMESPACE_FOLDING, innermost, innermost, base, kept);
        }
    }

    void close(Runnable noneOpen) {
        Label isOpen = new Label();
        code.jump(Op.JUMP_UNLESS_SAME, isOpen, innermost, base);
        noneOpen.run();
        code.place(isOpen);
        code.emit(Op.ANCESTOR, innermost, innermost, 1);
    }

    /** Puts an empty scope in place of the innermost. */
    void clear() {
        Label done = new Label();
        int around = code.newRegister();
        code.jump(Op.JUMP_IF_SAME, done, innermost, base);
        code.emit(Op.ANCESTOR, around, innermost, 1);
        code.emit(Op.NEW_NAMESPACE, innermost, around);
        code.place(done);
    }
}
