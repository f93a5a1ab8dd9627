package org.eigenscript.vm.interpreter;

import java.util.Objects;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Event;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Types;
import org.eigenscript.compiler.BuiltinNames;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Functions;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Namespaces;
import org.eigenscript.heap.Scopes;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.observer.Observer;
import org.eigenscript.syntax.tree.PredicateWord;
import org.eigenscript.syntax.tree.Question;
import org.eigenscript.syntax.tree.Reading;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.frames.FrameStack;
import org.eigenscript.vm.library.Tracer;
import org.eigenscript.vm.ops.Arithmetic;
import org.eigenscript.vm.ops.Fields;
import org.eigenscript.vm.ops.FormattedText;
import org.eigenscript.vm.ops.Indexing;
import org.eigenscript.vm.ops.ListIterators;
import org.eigenscript.vm.ops.LoopItems;
import org.eigenscript.vm.ops.Membership;
import org.eigenscript.vm.ops.RangeArguments;
import org.eigenscript.vm.ops.Sequences;
import org.eigenscript.vm.ops.Truth;
import org.eigenscript.vm.ops.ValueText;
import org.eigenscript.vm.runtime.Calls;
import org.eigenscript.vm.runtime.CellVariables;
import org.eigenscript.vm.runtime.Modules;
import org.eigenscript.vm.runtime.ParkedErrors;
import org.eigenscript.vm.runtime.VmThread;

/**
 * The one full definition of every instruction that computes a value or has an effect. The interpreter and machine code
 * both come here with whatever their own fast paths do not cover.
 */
public final class SlowPaths {
    private static final ErrorKind[] ERRORS = ErrorKind.values();
    private static final Event[] EVENTS = Event.values();
    private static final PredicateWord[] PREDICATES = PredicateWord.values();
    private static final Question[] QUESTIONS = Question.values();
    private static final Reading[] READINGS = Reading.values();

    private SlowPaths() {}

    /**
     * Runs an instruction.
     *
     * @param window the address of its value operands, borrowed, in order
     * @return owned; null for an instruction without a result
     */
    public static long run(VmThread thread, Chunk chunk, int pc, long window) {
        int[] code = chunk.code;
        Op op = Op.at(code, pc);
        Heap heap = thread.heap();
        if (op != Op.END_TASK) {
            heap.checkStop();
        }
        long a = Memory.getLong(window);
        long b = Memory.getLong(window + Long.BYTES);
        long c = Memory.getLong(window + 2 * Long.BYTES);
        int immediate = code[pc + op.immediateOperand()];
        int count = op.isVariadic() ? op.variadicCount(code, pc) : 0;
        if ((op == Op.SET_FIELD || op == Op.SET_INDEX) && Value.isDict(a) && Dicts.isModule(a) && chunk.letsGo(pc)) {
            CellVariables.letGo(thread, a, b, c);
            return Value.NULL;
        }
        switch (op) {
            case SET_CELL -> CellVariables.bind(thread, a, b);
            case ASSIGN_CELL -> CellVariables.assign(thread, a, b, c);
            case SET_SLOT -> Scopes.set(heap, a, immediate, heap.retain(b));
            case PUSH -> Lists.addToFresh(heap, a, heap.retain(b));
            case PUT -> Indexing.put(heap, a, b, c);
            case SET_INDEX -> Indexing.set(heap, a, b, c);
            case SET_FIELD -> Fields.set(heap, chunk, pc, a, b, c);
            case CHECK_UNPACK -> Indexing.checkUnpack(a, immediate);
            case OBSERVE_CELL -> CellVariables.observe(thread, a, immediate, chunk.line(pc));
            case REMEMBER -> {
                chunk.feedback.seen[pc] |= thread.history().isRecording() ? Feedback.IRREGULAR : 0;
                thread.history().record(a, b, chunk.line(pc), trajectory(c), immediate != 0);
            }
            case STATEMENT -> Objects.requireNonNull(thread.vm().debugger).atStatement(thread, chunk, pc);
            case TRACE -> trace(thread, chunk, pc, immediate, a, b);
            case PUSH_IF_LIST -> {
                if (Value.isList(a)) {
                    Lists.add(heap, a, heap.retain(b));
                }
            }
            case RAISE -> throw new ScriptError(ERRORS[immediate], Strings.text(a));
            case RETHROW -> ParkedErrors.rethrow(thread, a, b);
            case OVERDRAWN -> throw thread.vm().sandboxLimits().overdrawn(a);
            case FORGET_LAST -> thread.observer().forgetLast(a, Value.NULL);
            case UNOBSERVE -> thread.addUnobserved(immediate);
            default -> {
                return switch (op) {
                    case ADD, MULTIPLY ->
                        Value.isList(a) && chunk.isCompound(pc)
                                ? Sequences.update(thread, op, a, b)
                                : Arithmetic.apply(thread, op, a, b);
                    case CONTAINS -> Value.of(Membership.contains(heap, a, b));
                    case SUBTRACT,
                            DIVIDE,
                            FLOOR_DIVIDE,
                            MODULO,
                            POWER,
                            BIT_AND,
                            BIT_OR,
                            BIT_XOR,
                            SHIFT_LEFT,
                            SHIFT_RIGHT -> Arithmetic.apply(thread, op, a, b);
                    case EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL ->
                        Value.of(Arithmetic.compare(heap, op, a, b));
                    case NEGATE -> Arithmetic.negate(a);
                    case COMPLEMENT -> Arithmetic.complement(a);
                    case NOT -> Value.of(!Truth.of(a));
                    case END_TASK ->
                        Objects.requireNonNull(thread.scheduler).endTask(a, immediate == 0 ? null : thread.lastCaught);
                    case HAS_ROOM -> Value.of(Arithmetic.hasRoom(heap, a, b));
                    case ADVANCE -> ListIterators.advance(heap, a);
                    case LOOP_ITEMS -> LoopItems.of(thread, a, immediate != 0);
                    case LOOP_LENGTH -> Value.of(Indexing.loopLength(a, immediate != 0));
                    case RANGE -> rangePart(window, count, immediate);
                    case DISPATCH_TARGET -> heap.retain(Calls.dispatchTarget(a, b));
                    case REFUSES_ARGUMENTS ->
                        Value.of(Value.isFunction(a)
                                && Chunk.ofFunction(heap.space(), a).refuses(immediate));
                    case RESOLVE_EVAL -> resolveEval(thread, a, b, c, Memory.getLong(window + 3 * Long.BYTES));
                    case IMPORT -> thread.vm().modules.importModule(thread, Strings.text(a), chunk.source);
                    case MODULE_FOLDER -> thread.vm().modules.folder(thread, Strings.text(a), chunk.source);
                    case GET_CELL -> heap.retain(CellVariables.get(a));
                    case IS_BOUND -> Value.of(CellVariables.isBound(a));
                    case FIND_CELL -> heap.retain(Namespaces.cell(heap, a, b));
                    case NEW_NAMESPACE -> Namespaces.create(heap, a);
                    case NEW_BLOCK_NAMESPACE -> Namespaces.createForBlock(heap, a);
                    case NEW_NAMESPACE_FOLDING -> Namespaces.createFolding(heap, a, b, immediate);
                    case NEW_SCOPE -> Scopes.create(heap, a, immediate);
                    case ANCESTOR -> heap.retain(Scopes.ancestor(a, immediate));
                    case GET_SLOT -> heap.retain(Scopes.get(a, immediate));
                    case CLOSURE -> Functions.create(heap, a, b);
                    case LIST -> Lists.copyOf(heap, window, count);
                    case RECORD -> Dicts.withShape(heap, a, window + Long.BYTES);
                    case FREEZE ->
                        Types.within(Types.of(a), Types.IMMUTABLE) ? heap.retain(a) : ValueText.string(thread, a);
                    case FORMAT -> format(thread, window, count);
                    case FORMAT_VALUE ->
                        FormattedText.string(
                                thread,
                                a,
                                Operand.isConstant(code[pc + 3]) ? chunk.spec(code[pc + 3]) : FormattedText.spec(b));
                    case GET_INDEX -> Indexing.get(heap, a, b);
                    case GET_FIELD -> Fields.get(heap, chunk, pc, a, b);
                    case SLICE -> Indexing.slice(heap, a, b, c);
                    default -> observation(thread, op, a, b, c, immediate);
                };
            }
        }
        return Value.NULL;
    }

    private static long observation(VmThread thread, Op op, long a, long b, long c, int immediate) {
        int mark = thread.heldCount();
        try {
            return observe(thread, op, a, b, c, immediate);
        } finally {
            thread.releaseHeld(mark);
        }
    }

    private static long observe(VmThread thread, Op op, long a, long b, long c, int immediate) {
        Observer observer = thread.observer();
        return switch (op) {
            case OBSERVE -> observer.record(trajectory(a), b, EVENTS[immediate]);
            case OBSERVE_LATER -> thread.vm().lateObservation.observe(observer, trajectory(a), b, immediate);
            case CELL_TRAJECTORY -> thread.heap().retain(Cells.trajectory(Cells.resolve(a)));
            case PREDICATE -> Value.of(observer.predicate(PREDICATES[immediate], trajectory(a), b));
            case BARE_PREDICATE -> Value.of(observer.barePredicate(PREDICATES[immediate]));
            case PREDICATE_WITHIN -> Value.of(observer.predicateWithin(PREDICATES[immediate], trajectory(a), b, c));
            case IS_QUIET -> Value.of(observer.isQuiet());
            case READ ->
                switch (READINGS[immediate]) {
                    case REPORT -> observer.report(trajectory(a), b);
                    case REPORT_VALUE -> observer.reportValue(trajectory(a), b);
                    case OBSERVE -> observer.observe(trajectory(a), b);
                    case TRAJECTORY -> observer.snapshot(trajectory(a), b);
                };
            case ASK -> observer.ask(QUESTIONS[immediate], a, trajectory(b), c);
            case ASK_VALUE -> observer.askValue(QUESTIONS[immediate], a);
            case PREVIOUS -> thread.history().previous(a);
            case ASK_AT -> thread.history().atLine(QUESTIONS[immediate], a, b);
            case ASK_WHEN -> thread.history().atOrdinal(QUESTIONS[immediate], a, b);
            case SWAP_LOOP_TOTAL -> {
                long lent = thread.lentLoopTotal;
                thread.lentLoopTotal = a;
                yield lent;
            }
            default -> throw new IllegalArgumentException(op + " has no slow path");
        };
    }

    private static void trace(VmThread thread, Chunk chunk, int pc, int event, long first, long second) {
        FrameStack stack = thread.stack();
        Tracer tracer = Objects.requireNonNull(thread.vm().builtins.tracer());
        int depth = CallFrame.depth(stack.top)
                + (CallFrame.isNative(stack.top) ? thread.vm().requireTier().inlinedFrames(stack.top) : 0);
        stack.tracedCalls().run(tracer, depth, chunk, pc, event, first, second);
        if (tracer.isBehind()) {
            thread.heap().requestSafepoint();
        }
    }

    /** Joins two strings for a caller that is about to drop its reference to the left one. */
    public static long append(VmThread thread, long left, long right) {
        thread.heap().checkStop();
        return Arithmetic.append(thread, left, right);
    }

    /** A scope's slot for a trajectory starts out unbound, like its others. */
    private static long trajectory(long held) {
        return held == Value.UNBOUND ? Value.NULL : held;
    }

    private static long rangePart(long window, int count, int part) {
        RangeArguments range = RangeArguments.read(window, count);
        return Value.of((double) (part == 0 ? range.start() : part == 1 ? range.end() : range.step()));
    }

    private static long resolveEval(VmThread thread, long callee, long text, long namespace, long home) {
        Modules loader = thread.vm().modules;
        return Value.isBuiltin(callee) && Value.isString(text) && callee == loader.builtin(BuiltinNames.EVAL)
                ? loader.compileEval(thread, Strings.text(text), namespace, home)
                : thread.heap().retain(callee);
    }

    private static long format(VmThread thread, long window, int count) {
        Heap heap = thread.heap();
        int mark = thread.heldCount();
        try {
            long length = 0;
            for (int i = 0; i < count; i++) {
                long slot = CallFrame.register(window, i);
                if (!Value.isString(Memory.getLong(slot))) {
                    Memory.putLong(slot, thread.hold(ValueText.string(thread, Memory.getLong(slot))));
                }
                length += Strings.length(Memory.getLong(slot));
            }
            long text = Strings.allocate(heap, length);
            long next = Strings.data(text);
            for (int i = 0; i < count; i++) {
                long part = Memory.getLong(CallFrame.register(window, i));
                Memory.copy(Strings.data(part), next, Strings.length(part));
                next += Strings.length(part);
            }
            return text;
        } finally {
            thread.releaseHeld(mark);
        }
    }
}
