package org.eigenscript.sandbox;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A chunk's control flow. Stack bytecode leaves to run time which scopes, handlers and {@code unobserved} blocks are
 * open, and nothing makes them pair up: a jump or an error may leave any of them open. As far as it can, this makes them
 * static. An instruction that is reached with several such {@link Context}s becomes a {@link Step} for each. Where that
 * takes too many copies, as when each pass of a loop leaves one more scope open, the next {@link Mode} is tried.
 */
final class Flow {
    static final int MAX_TRIES = 8;

    /** The most scopes, or {@code unobserved} blocks, that a context can have open. */
    static final int MAX_OPEN = 64;

    private static final int COPIES_PER_INSTRUCTION = 8;
    private static final int COPIES_PER_CHUNK = 256;

    /** What is left to run time. */
    enum Mode {
        STATIC,
        /** The loop scopes, which become a {@link ScopeChain}. */
        DYNAMIC_SCOPES,
        /**
         * The handlers and {@code unobserved} blocks too: see {@link DynamicBlocks}. A context tells only how many
         * handlers there are and whether there is any such block, so every chunk fits.
         */
        DYNAMIC
    }

    /** A {@code try} that is under way, and how many {@code unobserved} blocks were open when it began. */
    record Try(@Nullable Try outer, int depth, int handler, int unobserved) {
        // The generated methods of these three records would be linked anew in every process, for tens of milliseconds.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Try that
                    && depth == that.depth
                    && handler == that.handler
                    && unobserved == that.unobserved
                    && Objects.equals(outer, that.outer);
        }

        @Override
        public int hashCode() {
            return ((Objects.hashCode(outer) * 31 + depth) * 31 + handler) * 31 + unobserved;
        }
    }

    /**
     * The two masks have a bit for each of the lowest stack positions.
     *
     * @param iterators the iterators that only {@code ITER_NEXT} has touched, which need not exist as lists
     * @param accumulators the lists of comprehensions that nothing else can refer to
     */
    record Context(Scope scope, @Nullable Try guard, int unobserved, long iterators, long accumulators) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Context that
                    && unobserved == that.unobserved
                    && iterators == that.iterators
                    && accumulators == that.accumulators
                    && scope.equals(that.scope)
                    && Objects.equals(guard, that.guard);
        }

        @Override
        public int hashCode() {
            return Objects.hash(scope, guard, unobserved, iterators, accumulators);
        }

        int tries() {
            return guard == null ? 0 : guard.depth();
        }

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

    private record Key(int index, Context context) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key that && index == that.index && context.equals(that.context);
        }

        @Override
        public int hashCode() {
            return context.hashCode() * 31 + index;
        }
    }

    /** An instruction in one context. */
    static final class Step {
        final int index;
        final Instruction instruction;
        final Context context;

        @Nullable
        Step next;

        /** Where it jumps. For a {@code TRY_BEGIN}, its handler if the mode is {@link Mode#DYNAMIC}. */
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

    final Mode mode;

    /** The scope of the call. */
    final Scope call;

    private final Translation unit;
    private final Descriptor chunk;
    private final Map<Key, Step> known = new HashMap<>();
    private final BitSet reached = new BitSet();

    /** The first instruction that lies in the chain. */
    private final int chainStart;

    private long copiesLeft;
    private boolean fits = true;

    private Flow(Translation unit, Descriptor chunk, @Nullable Scope enclosing, Mode mode) {
        this.unit = unit;
        this.chunk = chunk;
        this.mode = mode;
        call = Scope.ofCall(enclosing);
        chainStart = mode == Mode.STATIC ? chunk.code.size() : firstInLoopScope(chunk.code);
        copiesLeft = (long) chunk.totalInstructions * COPIES_PER_INSTRUCTION + COPIES_PER_CHUNK;
        reach(0, new Context(call, null, 0, 0, 0));
        for (int i = 0; i < steps.size() && fits; i++) {
            link(steps.get(i));
        }
    }

    /** The flow in the first mode that fits. The outermost chunk has no scope around it. */
    static Flow of(Translation unit, Descriptor chunk, @Nullable Scope enclosing) {
        Flow flow = new Flow(unit, chunk, enclosing, Mode.STATIC);
        if (!flow.fits) {
            flow = new Flow(unit, chunk, enclosing, Mode.DYNAMIC_SCOPES);
        }
        if (!flow.fits) {
            flow = new Flow(unit, chunk, enclosing, Mode.DYNAMIC);
        }
        unit.work.spend(flow.steps.size());
        flow.steps.sort(Comparator.comparingInt(step -> step.index));
        for (int order = 0; order < flow.steps.size(); order++) {
            flow.steps.get(order).order = order;
        }
        flow.findLoops();
        return flow;
    }

    /** No instruction before this one can run after a {@code LOOP_ENV_FRESH}. Any handler might. */
    private static int firstInLoopScope(List<Instruction> code) {
        if (code.stream().noneMatch(instruction -> instruction.op == StackOp.LOOP_ENV_FRESH)) {
            return code.size();
        }
        int first = code.size();
        for (int index = 0; index < first; index++) {
            Instruction instruction = code.get(index);
            if (instruction.op == StackOp.LOOP_ENV_FRESH) {
                first = index;
            } else if (instruction.op == StackOp.TRY_BEGIN) {
                first = Math.min(first, instruction.target);
            }
        }
        for (int index = code.size() - 1; index >= first; index--) {
            if (code.get(index).op == StackOp.JUMP_BACK) {
                first = Math.min(first, code.get(index).target);
            }
        }
        return first;
    }

    boolean hasChain() {
        return mode != Mode.STATIC && !call.loops.isEmpty();
    }

    /** Whether loops nest and are entered only at their heads, and handlers come later, as the native tier requires. */
    boolean isStructured() {
        return steps.stream()
                .allMatch(step -> isStructured(step) && (mode != Mode.DYNAMIC || step.context.tries() == 0));
    }

    /** None for a position that no mask covers. */
    static long bit(int position) {
        return position >= 0 && position < Long.SIZE ? 1L << position : 0;
    }

    private static long below(int height) {
        return bit(height) - 1;
    }

    private Step reach(int index, Context from) {
        Context context = index >= chainStart ? from.in(call.chain()) : from;
        Key key = new Key(index, context);
        Step step = known.get(key);
        if (step == null) {
            InvalidChunk.unless(steps.size() < Translation.MAX_STEPS, Translation.TOO_MANY_STEPS);
            step = new Step(index, chunk.code.get(index), context);
            known.put(key, step);
            steps.add(step);
            if (mode != Mode.DYNAMIC) {
                count(step);
            }
        }
        step.predecessors++;
        return step;
    }

    private void count(Step step) {
        if (reached.get(step.index)) {
            // A function is translated again for each static scope that it is made in.
            int copies = mode == Mode.STATIC && step.instruction.op == StackOp.CLOSURE
                    ? 1 + chunk.functions.get(step.instruction.number).totalInstructions
                    : 1;
            if (copies > Math.min(copiesLeft, unit.spareCopies)) {
                fits = false;
                return;
            }
            copiesLeft -= copies;
            unit.spareCopies -= copies;
        }
        reached.set(step.index);
        fits &= step.context.scope().depth <= MAX_OPEN && step.context.unobserved() <= MAX_OPEN;
    }

    private void link(Step step) {
        Instruction instruction = step.instruction;
        Context context = step.context.keeping(~step.touched());
        Try guard = context.guard();
        if (guard != null && mode != Mode.DYNAMIC) {
            // An error closes the unobserved blocks that it leaves, but no scope.
            int height = chunk.code.get(guard.handler()).height - 1;
            step.handler = reach(
                    guard.handler(),
                    context.keeping(below(height)).under(guard.outer()).unobserved(guard.unobserved()));
        }
        if (instruction.op == StackOp.TRY_BEGIN) {
            if (mode == Mode.DYNAMIC && context.tries() < MAX_TRIES) {
                step.target = reach(instruction.target, context);
            }
        } else if (instruction.op.jumps()) {
            step.target = reach(instruction.target, context);
        } else if (mode == Mode.DYNAMIC && instruction.op == StackOp.UNOBSERVED_END && context.unobserved() > 0) {
            // The block may not have been the last.
            step.target = reach(step.index + 1, context);
        }
        Context after = instruction.op.fallsThrough() ? after(step, context) : null;
        if (after != null) {
            step.next = reach(step.index + 1, after);
        }
    }

    /** Null if the instruction always raises. */
    private @Nullable Context after(Step step, Context context) {
        Instruction instruction = step.instruction;
        Scope scope = context.scope();
        Try guard = context.guard();
        int tries = context.tries();
        boolean isDynamic = mode == Mode.DYNAMIC;
        return switch (instruction.op) {
            case LOOP_ENV_FRESH -> scope.isChain ? context : context.in(scope.loop(step.index));
            case LOOP_ENV_END -> scope.depth == 0 ? null : scope.isChain ? context : context.in(scope.outer());
            case TRY_BEGIN ->
                tries == MAX_TRIES
                        ? null
                        : context.under(
                                isDynamic
                                        ? new Try(guard, tries + 1, 0, 0)
                                        : new Try(guard, tries + 1, instruction.target, context.unobserved()));
            case TRY_END -> context.under(guard == null ? null : guard.outer());
            case UNOBSERVED_BEGIN -> context.unobserved(isDynamic ? 1 : context.unobserved() + 1);
            case UNOBSERVED_END -> context.unobserved(Math.max(0, context.unobserved() - 1));
            case ITER_SETUP -> isDynamic ? context : context.marking(bit(instruction.base()), 0);
            case LISTCOMP_BEGIN -> isDynamic ? context : context.marking(0, bit(instruction.base()));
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
