package org.eigenscript.sandbox;

import java.util.List;
import java.util.function.LongUnaryOperator;
import org.eigenscript.compiler.BuiltinNames;
import org.eigenscript.compiler.Needs;
import org.eigenscript.heap.Functions;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.tree.Question;
import org.eigenscript.vm.library.BuiltinLibrary;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/** Turns a descriptor into a function of a VM, and holds what all its chunks have in common meanwhile. */
final class Translation {
    static final String ITERATIONS = "__loop_iterations__";
    static final String EXIT = "__loop_exit__";

    static final int MAX_STEPS = 1 << 20;
    static final String TOO_MANY_STEPS = "there are too many instructions";

    private static final int SPARE_COPIES = 1 << 17;
    private static final int MAX_EMITTED_INTS = 1 << 24;
    private static final Question[] QUESTIONS = Question.values();

    /**
     * What ends a loop at its cap check.
     *
     * @param passes for each call
     * @param flag a borrowed list, whose one item becomes 1 when that happens
     */
    record LoopCap(long passes, long flag) {}

    final Heap heap;
    final BuiltinLibrary builtins;
    final Needs needs;
    final long globals;
    final int heat;
    final Source source;
    final WorkLimit work = new WorkLimit(MAX_STEPS, TOO_MANY_STEPS);
    final WorkLimit output = new WorkLimit(MAX_EMITTED_INTS, "the translated code is too large");
    final LongUnaryOperator constants;
    final @Nullable LoopCap cap;
    final boolean hasEval;

    /** Whether any call may be one of {@code eval}. */
    private final boolean evalEscapes;

    final boolean observesLocals;
    final boolean observesCells;

    /** Whether the chunks themselves may read the variables that loops keep. */
    final boolean readsLoopCounters;

    /** How many more instructions {@link Flow} may copy to keep things static. */
    long spareCopies = SPARE_COPIES;

    private Translation(VmThread thread, Descriptor root, LongUnaryOperator constants, @Nullable LoopCap cap) {
        Vm vm = thread.vm();
        this.constants = constants;
        this.cap = cap;
        heap = thread.heap();
        builtins = vm.builtins;
        needs = vm.needs();
        globals = vm.globals();
        source = Source.of(builtins.isSandbox() ? "<sandbox>" : "<bytecode>", "");
        heat = vm.initialHeat();
        hasEval = root.mentioned.contains(BuiltinNames.EVAL);
        evalEscapes = hasEval && root.tree().stream().anyMatch(chunk -> chunk.usesAsValue(BuiltinNames.EVAL));
        readsLoopCounters = root.mentioned.contains(ITERATIONS) || root.mentioned.contains(EXIT);
        observesLocals = needs.hasPredicate()
                || needs.wantsSnapshots()
                || instructions(root).stream().anyMatch(instruction -> instruction.op.readsObserver());
        observesCells = hasEval || observesLocals || needs.hasUnknownCode();
    }

    /**
     * The outermost chunk as a function of one ignored argument, owned. It may throw {@link InvalidChunk}.
     *
     * @param constants gives the VM's value for one in a pool, borrowed
     */
    static long translate(VmThread thread, Descriptor root, LongUnaryOperator constants, @Nullable LoopCap cap) {
        return thread.vm().modules.compileForeign(thread, root.mentioned, queries(root), () -> {
            Translation unit = new Translation(thread, root, constants, cap);
            long chunk = Translator.translate(unit, root, null, null);
            long function = Functions.create(unit.heap, chunk, Value.NULL);
            unit.heap.release(chunk);
            return function;
        });
    }

    /** Whether {@code eval} may look into a chunk's scopes. A function of the globals that does not name it is safe from that. */
    boolean isOpen(Descriptor chunk, @Nullable Scope enclosing, @Nullable Environment outer) {
        return (outer == null || enclosing == null)
                ? hasEval
                : outer.isOpen
                        && (evalEscapes || !enclosing.isGlobals() || chunk.mentioned.contains(BuiltinNames.EVAL));
    }

    private static List<Instruction> instructions(Descriptor root) {
        return root.tree().stream().flatMap(chunk -> chunk.code.stream()).toList();
    }

    /** What the chunks ask of the history, which starts when a query is compiled. */
    private static Needs queries(Descriptor root) {
        Needs queries = new Needs();
        root.mentioned.forEach(queries::mention);
        for (Instruction instruction : instructions(root)) {
            StackOp op = instruction.op;
            Question question = question(instruction);
            if (op.readsObserver()) {
                queries.expectAnyQuestion();
            }
            if (op == StackOp.INTERROGATE_NAMED_AT
                    || op == StackOp.INTERROGATE_NAMED_WHEN
                    || (op == StackOp.INTERROGATE_NAMED && question == Question.PREV)) {
                queries.remember(
                        instruction.name,
                        op == StackOp.INTERROGATE_NAMED_WHEN,
                        question == Question.WHERE || question == Question.WHY || question == Question.HOW);
            }
        }
        return queries;
    }

    /** Questions are numbered as in the enum. */
    static @Nullable Question question(Instruction asking) {
        return asking.number >= 0 && asking.number < QUESTIONS.length ? QUESTIONS[asking.number] : null;
    }

    /** What a position of the globals holds before any code runs. */
    long builtinAt(int position) {
        return builtins.name(position).startsWith("_") ? Value.NULL : Value.builtin(builtins.standIn(position));
    }

    /** An enum constant as an integer operand. */
    @SuppressWarnings("EnumOrdinal")
    static int immediate(Enum<?> constant) {
        return constant.ordinal();
    }
}
