package org.eigenscript.sandbox;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A chunk's control flow, with everything made static that stack bytecode leaves to run time: which scopes, handlers and
 * {@code unobserved} blocks are open. An instruction that is reached with several such {@link Context}s becomes a
 * {@link Step} for each. Code from a compiler has one for each instruction.
 */
final class Flow {
    static final int MAX_TRIES = 8;

    /** A loop that opens more than it closes has no end of contexts. */
    private static final int MAX_OPEN = 64;

    private static final int MAX_COPIES = 32;
    private static final int SPARE_STEPS = 256;

    /** A {@code try} that is under way, and what was open when it began. */
    record Try(@Nullable Try outer, int depth, int handler, Scope scope, int unobserved) {}

    /**
     * The two masks have a bit for each of the lowest stack positions.
     *
     * @param iterators the iterators that only {@code ITER_NEXT} has touched, which need not exist as lists
     * @param accumulators the lists of comprehensions that nothing else can refer to
     */
    record Context(Scope scope, @Nullable Try guard, int unobserved, long iterators, long accumulators) {
        Context in(Scope other) {
            return new Context(other, guard, unobserved, iterators, accumulators);
        }

        Context under(@Nullable Try other) {
            return new Context(scope, other, unobserved, iterators, accumulators);
        }

        Context unobserved(int depth) {
            return new Context(scope, guard, depth, iterators, accumulators);
        }

        Context marking(long moreIterators, long moreAccumulators) {
            return new Context(scope, guard, unobserved, iterators | moreIterators, accumulators | moreAccumulators);
        }

        Context keeping(long mask) {
            return new Context(scope, guard, unobserved, iterators & mask, accumulators & mask);
        }
    }

    private record Key(int index, Context context) {}

    /** An instruction in one context. */
    static final class Step {
        final int index;
        final Instruction instruction;
        final Context context;

        @Nullable
        Step next;

        @Nullable
        Step target;

        @Nullable
        Step handler;

        int predecessors;

        /** Its place in {@link #steps}. */
        int order;

        /** For the head of a loop, the order of the loop's last step; otherwise -1. */
        int loopEnd = -1;

        /** The order of the head of the innermost loop around it, not counting one that it heads; otherwise -1. */
        private int enclosingLoop = -1;

        Step(int index, Instruction instruction, Context context) {
            this.index = index;
            this.instruction = instruction;
            this.context = context;
        }

        /** The stack positions whose values the instruction uses as plain values. */
        long touched() {
            int height = instruction.height;
            return switch (instruction.op) {
                case ITER_NEXT -> bit(height - 1) & ~context.iterators();
                case RETURN -> bit(height - 1);
                case LISTCOMP_APPEND -> bit(height - 1) | (bit(height - 3) & ~context.accumulators());
                default -> below(height) & ~below(instruction.base());
            };
        }
    }

    /** In the order of the code. */
    final List<Step> steps = new ArrayList<>();

    /** Whether loops nest and are entered only at their heads, as the native tier requires. */
    final boolean isStructured;

    private final Descriptor chunk;
    private final Allowance work;
    private final Map<Key, Step> known = new HashMap<>();

    Flow(Descriptor chunk, Scope call, Allowance work) {
        this.chunk = chunk;
        this.work = work;
        reach(0, new Context(call, null, 0, 0, 0));
        for (int i = 0; i < steps.size(); i++) {
            link(steps.get(i));
        }
        steps.sort(Comparator.comparingInt(step -> step.index));
        for (int order = 0; order < steps.size(); order++) {
            steps.get(order).order = order;
        }
        findLoops();
        isStructured = steps.stream().allMatch(Flow::isStructured);
    }

    /** None for a position that no mask covers. */
    static long bit(int position) {
        return position >= 0 && position < Long.SIZE ? 1L << position : 0;
    }

    private static long below(int height) {
        return bit(height) - 1;
    }

    private Step reach(int index, Context context) {
        Key key = new Key(index, context);
        Step step = known.get(key);
        if (step == null) {
            work.spend(1);
            InvalidChunk.unless(
                    context.scope().depth <= MAX_OPEN
                            && context.unobserved() <= MAX_OPEN
                            && steps.size() < (long) chunk.code.size() * MAX_COPIES + SPARE_STEPS,
                    "scopes or blocks do not pair up");
            step = new Step(index, chunk.code.get(index), context);
            known.put(key, step);
            steps.add(step);
        }
        step.predecessors++;
        return step;
    }

    private void link(Step step) {
        Instruction instruction = step.instruction;
        Context context = step.context.keeping(~step.touched());
        Try guard = context.guard();
        if (guard != null) {
            int height = chunk.code.get(guard.handler()).height - 1;
            step.handler = reach(
                    guard.handler(),
                    context.keeping(below(height))
                            .in(guard.scope().sharedWith(context.scope()))
                            .under(guard.outer())
                            .unobserved(guard.unobserved()));
        }
        if (instruction.op.jumps() && instruction.op != StackOp.TRY_BEGIN) {
            step.target = reach(instruction.target, context);
        }
        Context after = instruction.op.fallsThrough() ? after(step, context) : null;
        if (after != null) {
            step.next = reach(step.index + 1, after);
        }
    }

    /** Null if the instruction always raises. */
    private static @Nullable Context after(Step step, Context context) {
        Instruction instruction = step.instruction;
        Scope scope = context.scope();
        Try guard = context.guard();
        int tries = guard == null ? 0 : guard.depth();
        return switch (instruction.op) {
            case LOOP_ENV_FRESH -> context.in(scope.loop(step.index));
            case LOOP_ENV_END -> scope.depth == 0 ? null : context.in(scope.outer());
            case TRY_BEGIN ->
                tries == MAX_TRIES
                        ? null
                        : context.under(new Try(guard, tries + 1, instruction.target, scope, context.unobserved()));
            case TRY_END -> context.under(guard == null ? null : guard.outer());
            case UNOBSERVED_BEGIN -> context.unobserved(context.unobserved() + 1);
            case UNOBSERVED_END -> context.unobserved(Math.max(0, context.unobserved() - 1));
            case ITER_SETUP -> context.marking(bit(instruction.base()), 0);
            case LISTCOMP_BEGIN -> context.marking(0, bit(instruction.base()));
            default -> context;
        };
    }

    /** A loop reaches to the last jump back to its head, and to the end of each loop that starts inside it. */
    private void findLoops() {
        for (Step step : steps) {
            if (step.target != null && step.target.order <= step.order) {
                step.target.loopEnd = step.order;
            }
        }
        for (Step head : steps.reversed()) {
            for (int order = head.order + 1; order <= head.loopEnd; order++) {
                Step inner = steps.get(order);
                inner.enclosingLoop = head.order;
                order = Math.max(order, inner.loopEnd);
                head.loopEnd = Math.max(head.loopEnd, order);
            }
        }
    }

    private static boolean isStructured(Step step) {
        return staysOutOfLoops(step, step.next)
                && staysOutOfLoops(step, step.target)
                && staysOutOfLoops(step, step.handler)
                && (step.handler == null || step.handler.order > step.order);
    }

    private static boolean staysOutOfLoops(Step from, @Nullable Step to) {
        return to == null || to.enclosingLoop <= from.order;
    }
}
