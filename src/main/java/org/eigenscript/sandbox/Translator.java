package org.eigenscript.sandbox;

import static org.eigenscript.bytecode.Operand.consumed;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Event;
import org.eigenscript.bytecode.Handler;
import org.eigenscript.bytecode.Label;
import org.eigenscript.bytecode.Meters;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Recording;
import org.eigenscript.bytecode.Signature;
import org.eigenscript.heap.ChunkObjects;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.sandbox.Flow.Step;
import org.eigenscript.syntax.tree.Span;
import org.jspecify.annotations.Nullable;

/** Translates one verified chunk of stack bytecode into register bytecode, step by step. */
final class Translator {
    /** A longer string is taken for data, and is not interned as a key would be. */
    private static final int MAX_KEY_BYTES = 256;

    /** The native tier's liveness takes a bit for each register at each instruction. */
    private static final long MAX_LIVENESS_BITS = 1L << 28;

    /** A function, and the scope that it is made in. */
    private record Nested(int function, Scope scope) {
        // Not the generated methods, which take tens of milliseconds to link.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Nested that && function == that.function && scope.equals(that.scope);
        }

        @Override
        public int hashCode() {
            return scope.hashCode() * 31 + function;
        }
    }

    private final Translation unit;
    private final Descriptor chunk;
    private final ChunkBuilder code;
    private final Flow flow;
    private final boolean isOpen;
    private final Environment environment;
    private final LoopChecks loopChecks;
    private final @Nullable ScopeChain chain;
    private final @Nullable DynamicBlocks blocks;
    private final OperandStack stack;
    private final Queries queries;
    private final Label[] starts;
    private final Label[] ends;
    private final Map<Nested, Integer> nested = new HashMap<>();

    /** Each {@code OBSERVE_NAME_POST} whose work the store before it has done. */
    private final Set<Step> absorbed = new HashSet<>();

    private Translator(Translation unit, Descriptor chunk, ChunkBuilder code, Flow flow, @Nullable Environment outer) {
        this.unit = unit;
        this.chunk = chunk;
        this.code = code;
        this.flow = flow;
        isOpen = unit.isOpen(chunk, outer == null ? null : flow.call.outer(), outer);
        flow.steps.forEach(this::declare);
        environment = new Environment(unit, chunk, code, flow.call, outer, isOpen);
        loopChecks = new LoopChecks(unit, code, environment);
        chain = flow.hasChain() ? environment.chain(flow) : null;
        blocks = flow.mode == Flow.Mode.DYNAMIC ? new DynamicBlocks(code) : null;
        stack = new OperandStack(unit.heap, code, flow);
        queries = new Queries(code, environment);
        starts = new Label[flow.steps.size()];
        ends = new Label[starts.length];
        Arrays.setAll(starts, _ -> new Label());
        Arrays.setAll(ends, _ -> new Label());
    }

    /** Returns the chunk's heap value, owned. The outermost one has no scope or environment around it. */
    static long translate(Translation unit, Descriptor chunk, @Nullable Scope enclosing, @Nullable Environment outer) {
        // A function without parameters ignores any arguments, so it takes one, into which they are packed.
        int arity = Math.max(1, chunk.parameters);
        int firstDefault = chunk.parameters;
        for (Instruction instruction : chunk.code) {
            if (instruction.op == StackOp.DEFAULT_PARAM) {
                firstDefault = Math.min(firstDefault, instruction.number);
            }
        }
        Signature signature = new Signature(chunk.name, arity, firstDefault);
        try (ChunkBuilder code = new ChunkBuilder(unit.heap, signature, unit.source, unit.globals)) {
            Translator translator = new Translator(unit, chunk, code, Flow.of(unit, chunk, enclosing), outer);
            translator.emit(firstDefault);
            Chunk built = code.build();
            ChunkObjects.setHeat(built.value, unit.heat);
            built.staysInterpreted =
                    !translator.flow.isStructured() || (long) built.registers * built.code.length > MAX_LIVENESS_BITS;
            return built.value;
        }
    }

    /** Tells the scopes of a step what it binds and captures. */
    private void declare(Step step) {
        Instruction instruction = step.instruction;
        Scope scope = step.context.scope();
        switch (instruction.op) {
            case SET_NAME_LOCAL -> scope.declare(instruction.name);
            case SET_NAME, SET_FN_NAME_LOCAL -> scope.call.declare(instruction.name);
            case LOOP_CAP_CHECK, LOOP_STALL_CHECK -> {
                if (isOpen || unit.readsLoopCounters) {
                    scope.declare(Translation.ITERATIONS);
                    scope.declare(Translation.EXIT);
                }
            }
            case CLOSURE -> {
                for (Scope open = scope; open != null && open.call == scope.call; open = open.parent) {
                    open.closures.add(chunk.functions.get(instruction.number));
                }
            }
            default -> {}
        }
    }

    private void emit(int firstDefault) {
        code.at(new Span(chunk.code.getFirst().line, Span.NO_COLUMN, 0, 0));
        Meters meters = unit.needs.meters();
        if (meters != null) {
            meters.chargeCall(code);
        }
        environment.enterCall(firstDefault);
        loopChecks.enterCall();
        if (chain != null) {
            chain.enterCall();
        }
        unit.output.spend(code.pc() + code.top() / Long.BYTES);
        if (blocks != null) {
            blocks.enterCall(flow, stack, this::target, unit.output);
        }
        int[] pcs = new int[starts.length + 1];
        for (Step step : flow.steps) {
            pcs[step.order] = code.pc();
            emit(step);
            unit.output.spend(code.pc() - pcs[step.order]);
        }
        pcs[starts.length] = code.pc();
        addHandlers(pcs);
    }

    private void addHandlers(int[] pcs) {
        int first = 0;
        for (Step step : flow.steps) {
            int next = step.order + 1;
            int tries = step.context.tries();
            if (next == starts.length
                    || flow.steps.get(next).handler != step.handler
                    || flow.steps.get(next).context.tries() != tries) {
                if (blocks != null && tries > 0) {
                    code.addHandler(blocks.handler(pcs[first], pcs[next], tries));
                } else if (step.handler != null) {
                    int register = Operand.registerIndex(stack.at(step.handler.instruction.height - 1));
                    code.addHandler(new Handler(pcs[first], pcs[next], pcs[step.handler.order], register));
                }
                first = next;
            }
        }
    }

    private void emit(Step step) {
        Instruction instruction = step.instruction;
        code.place(starts[step.order]);
        code.at(new Span(instruction.line, Span.NO_COLUMN, 0, 0));
        code.setUnobservedDepth(step.context.unobserved());
        if (step.loopEnd >= 0) {
            code.jump(Op.LOOP, ends[step.loopEnd]);
        }
        if (step.predecessors > 1 || step.order == 0 || flow.steps.get(step.order - 1).next != step) {
            stack.forgetStrings();
        }
        int mark = code.top();
        stack.prepare(step);
        translate(step, stack.at(instruction.base()));
        stack.forgetStrings(instruction.base(), instruction.height);
        environment.dropFrom(mark);
        if (step.next != null && step.next.order != step.order + 1) {
            code.jump(Op.JUMP, starts[step.next.order]);
        }
        code.place(ends[step.order]);
    }

    private Label target(Step step) {
        return starts[Objects.requireNonNull(step.target).order];
    }

    /** The first value that the step takes is in register {@code a}, and its first result goes there. */
    private void translate(Step step, int a) {
        Instruction instruction = step.instruction;
        Scope scope = step.context.scope();
        int base = instruction.base();
        int b = stack.at(base + 1);
        int c = stack.at(base + 2);
        switch (instruction.op) {
            case CONST -> constant(base, chunk.constants[instruction.number]);
            case NULL, MATCH, POP -> load(a, Value.NULL);
            case NUM_ZERO -> load(a, Value.ZERO);
            case NUM_ONE -> load(a, Value.ONE);
            case DUP -> code.emit(Op.MOVE, b, a);
            case DUP2 -> {
                code.emit(Op.MOVE, c, a);
                code.emit(Op.MOVE, stack.at(base + 3), b);
            }
            case ADD, SUB, MUL, DIV, MOD, BAND, BOR, BXOR, SHL, SHR, EQ, NE, LT, GT, LE, GE, INDEX_GET ->
                code.emit(operator(instruction.op), a, consumed(a), consumed(b));
            case NEG, NOT, BNOT -> code.emit(operator(instruction.op), a, consumed(a));
            case SLICE_GET -> code.emit(Op.SLICE, a, consumed(a), consumed(b), consumed(c));
            case INDEX_SET -> {
                code.emit(Op.SET_INDEX, consumed(a), consumed(b), c);
                code.emit(Op.MOVE, a, consumed(c));
            }
            case DOT_GET -> getField(a, instruction.name);
            case DOT_SET -> {
                setField(a, instruction.name, b);
                code.emit(Op.MOVE, a, consumed(b));
            }
            case LIST, LISTCOMP_BEGIN -> code.emitVariadic(Op.LIST, stack.take(base, instruction.height), a);
            case DICT -> stack.dict(base, instruction.number);
            case DESTRUCTURE_UNPACK -> stack.unpack(base, instruction.number);
            case ITER_SETUP -> stack.beginIteration(step);
            case ITER_NEXT -> stack.next(step, target(step));
            case LISTCOMP_APPEND -> stack.accumulate(step);

            case GET_LOCAL -> getSlot(instruction.slot, a);
            case SET_LOCAL -> setSlot(instruction.slot, a);
            case LOCAL_DOT_GET, LOCAL_IDX_GET, LOCAL_IDX_DOT_GET -> throughSlot(instruction, a, null);
            case LOCAL_DOT_SET, LOCAL_IDX_DOT_SET -> throughSlot(instruction, code.newRegister(), a);
            case GET_NAME -> environment.lookUp(scope, instruction.name, place -> place.load(code, a), null);
            case SET_NAME -> environment.assign(scope, instruction.name, a, eventOfStore(step));
            case SET_NAME_LOCAL -> bind(scope, step, a);
            case SET_FN_NAME_LOCAL -> bind(scope.call, step, a);
            case LOOP_ENV_FRESH -> openScope(step, scope);
            case LOOP_ENV_END -> closeScope(scope);
            case LOOP_ENV_CLEAR -> clearScope(scope);
            case IMPORT -> code.emit(Op.IMPORT, a, code.string(instruction.name));

            case JUMP -> code.jump(Op.JUMP, target(step));
            case JUMP_BACK -> loopChecks.jumpBack(target(step));
            case JUMP_IF_FALSE -> code.jump(Op.JUMP_UNLESS, target(step), consumed(a));
            case JUMP_IF_TRUE -> code.jump(Op.JUMP_IF, target(step), consumed(a));
            case JUMP_IF_FALSE_PEEK -> code.jump(Op.JUMP_UNLESS, target(step), a);
            case JUMP_IF_TRUE_PEEK -> code.jump(Op.JUMP_IF, target(step), a);
            case LOOP_CAP_CHECK -> loopChecks.check(scope, false, target(step));
            case LOOP_STALL_CHECK -> loopChecks.check(scope, true, target(step));
            case DEFAULT_PARAM -> {
                if (instruction.number < chunk.parameters) {
                    int argument = Operand.register(instruction.number);
                    code.jump(Op.JUMP_UNLESS_SAME, target(step), argument, code.constant(Value.UNBOUND));
                }
            }
            case TRY_BEGIN -> {
                if (step.next == null) {
                    raise(ErrorKind.LIMIT, "too many nested try blocks (max " + Flow.MAX_TRIES + ")");
                } else if (blocks != null) {
                    blocks.beginTry(step);
                }
            }

            case CLOSURE -> code.emit(Op.CLOSURE, a, function(instruction.number, scope), environment.captured(scope));
            case CALL -> call(scope, a, stack.take(base + 1, instruction.height));
            case DISPATCH -> dispatch(a, b, c);
            case RETURN -> leave(step, base == 0 ? code.constant(Value.NULL) : consumed(stack.at(base - 1)));
            case RETURN_NULL -> leave(step, code.constant(Value.NULL));

            case UNOBSERVED_BEGIN, UNOBSERVED_END -> {
                if (blocks != null && instruction.op == StackOp.UNOBSERVED_BEGIN) {
                    blocks.beginUnobserved();
                } else if (blocks != null && step.target != null) {
                    blocks.endUnobserved(target(step));
                }
                unobserve(step, Objects.requireNonNull(step.next).context.unobserved());
            }
            case OBSERVE_ASSIGN_LOCAL -> {
                Place slot = environment.slot(instruction.slot);
                if (slot != null) {
                    observeAhead(slot, a);
                }
            }
            case OBSERVE_NAME_POST -> {
                if (!absorbed.contains(step) && unit.observesCells) {
                    environment.lookUp(
                            scope,
                            instruction.name,
                            place -> environment.observe(place, instruction.name, a, Event.REASSIGN_PARAMETER, false),
                            () -> {});
                }
            }
            case INTERROGATE,
                    INTERROGATE_NAMED,
                    INTERROGATE_NAMED_AT,
                    INTERROGATE_NAMED_WHEN,
                    PREDICATE,
                    PREDICATE_SLOT,
                    PREDICATE_NAME,
                    REPORT_SLOT,
                    REPORT_NAME,
                    REPORT_VALUE_SLOT,
                    REPORT_VALUE_NAME,
                    OBSERVE_VALUE_SLOT,
                    OBSERVE_VALUE_NAME,
                    TRAJECTORY_SLOT,
                    TRAJECTORY_NAME -> queries.translate(instruction, scope, a);

            // The flow has taken care of the first two. The others have numbers in the ABI, and no effect.
            case LINE, TRY_END, BREAK, CONTINUE, WIDE, OBSERVE_ASSIGN -> {}
        }
    }

    private static Op operator(StackOp op) {
        return switch (op) {
            case ADD -> Op.ADD;
            case SUB -> Op.SUBTRACT;
            case MUL -> Op.MULTIPLY;
            case DIV -> Op.DIVIDE;
            case MOD -> Op.MODULO;
            case BAND -> Op.BIT_AND;
            case BOR -> Op.BIT_OR;
            case BXOR -> Op.BIT_XOR;
            case SHL -> Op.SHIFT_LEFT;
            case SHR -> Op.SHIFT_RIGHT;
            case EQ -> Op.EQUAL;
            case NE -> Op.NOT_EQUAL;
            case LT -> Op.LESS;
            case GT -> Op.GREATER;
            case LE -> Op.LESS_EQUAL;
            case GE -> Op.GREATER_EQUAL;
            case NEG -> Op.NEGATE;
            case NOT -> Op.NOT;
            case BNOT -> Op.COMPLEMENT;
            case INDEX_GET -> Op.GET_INDEX;
            default -> throw new IllegalArgumentException(op + " is no operator");
        };
    }

    private void load(int register, long value) {
        code.emit(Op.MOVE, register, code.constant(value));
    }

    private void constant(int position, long value) {
        if (Value.isString(value) && Strings.length(value) <= MAX_KEY_BYTES) {
            String text = Strings.text(value);
            code.emit(Op.MOVE, stack.at(position), code.string(text));
            stack.noteString(position, text);
        } else {
            load(stack.at(position), unit.constants.applyAsLong(value));
        }
    }

    private void raise(ErrorKind kind, String message) {
        code.emit(Op.RAISE, code.string(message), Translation.immediate(kind));
        code.emit(Op.RETURN, code.constant(Value.NULL));
    }

    private void getField(int register, String key) {
        code.emit(Op.GET_FIELD, register, consumed(register), code.string(key), code.newSite(), 0);
    }

    private void setField(int target, String key, int value) {
        code.emit(Op.SET_FIELD, consumed(target), code.string(key), value, code.newSite(), 0);
    }

    private void getSlot(int slot, int target) {
        Place place = environment.slot(slot);
        if (place == null) {
            load(target, Value.NULL);
        } else {
            place.load(code, target);
        }
    }

    private void setSlot(int slot, int value) {
        Place place = environment.slot(slot);
        if (place == null) {
            raise(
                    ErrorKind.INTERNAL,
                    "SET_LOCAL slot " + slot + " out of range (env has " + environment.slotCount() + " slots)");
            return;
        }
        place.store(code, value);
        String name = chunk.slotName(slot);
        if (!name.isEmpty() && unit.needs.remembers(name)) {
            environment.remember(place, name, value, true);
        }
    }

    /** A slot is observed before it is written, and a cell can record only what it holds. */
    private void observeAhead(Place slot, int value) {
        if (slot instanceof Place.InCell) {
            slot.store(code, value);
        }
        slot.observe(code, value, Recording.of(Event.REASSIGN_PARAMETER, 0));
    }

    /** Reads or, given a value, writes an item or a field of a slot's value. A slot that holds null has them all. */
    private void throughSlot(Instruction instruction, int register, @Nullable Integer value) {
        Label done = new Label();
        getSlot(instruction.slot, register);
        code.jump(Op.JUMP_IF_SAME, done, register, code.constant(Value.NULL));
        if (instruction.op.has('I')) {
            code.emit(Op.GET_INDEX, register, consumed(register), code.constant(Value.of(instruction.number)));
        }
        if (value != null) {
            setField(register, instruction.name, value);
        } else if (instruction.op.has('N')) {
            getField(register, instruction.name);
        }
        code.place(done);
    }

    private void bind(Scope scope, Step step, int value) {
        String name = step.instruction.name;
        Event event = eventOfStore(step);
        environment.inInnermost(scope, name, place -> environment.write(place, name, value, event));
    }

    /** A store only counts, unless its observation follows at once: the history wants the two together. */
    private Event eventOfStore(Step store) {
        Step next = Objects.requireNonNull(store.next);
        if (next.instruction.op != StackOp.OBSERVE_NAME_POST
                || next.predecessors > 1
                || !next.instruction.name.equals(store.instruction.name)
                || (store.instruction.op == StackOp.SET_FN_NAME_LOCAL
                        && store.context.scope().mayHide(store.instruction.name))) {
            return Event.BIND;
        }
        absorbed.add(next);
        return Event.ASSIGN;
    }

    private void openScope(Step step, Scope scope) {
        if (scope.isChain) {
            Objects.requireNonNull(chain).open(step);
        } else {
            environment.enter(scope.loop(step.index));
        }
    }

    private void closeScope(Scope scope) {
        if (scope.isChain) {
            Objects.requireNonNull(chain).close(this::raiseUnderflow);
        } else if (scope.depth > 0) {
            environment.leave(scope);
        } else {
            raiseUnderflow();
        }
    }

    private void raiseUnderflow() {
        raise(ErrorKind.VALUE, "loop-env underflow: LOOP_ENV_END with no matching LOOP_ENV_FRESH");
    }

    private void clearScope(Scope scope) {
        if (scope.isChain) {
            Objects.requireNonNull(chain).clear();
        } else if (scope.depth > 0) {
            environment.enter(scope);
        }
    }

    private int function(int index, Scope scope) {
        return nested.computeIfAbsent(
                new Nested(index, scope),
                _ -> code.adopt(translate(unit, chunk.functions.get(index), scope, environment)));
    }

    private void call(Scope scope, int callee, int[] arguments) {
        if (isOpen && arguments.length == 1) {
            code.emit(
                    Op.RESOLVE_EVAL,
                    callee,
                    consumed(callee),
                    Operand.borrowed(arguments[0]),
                    environment.namespace(scope),
                    environment.namespace(scope.call));
        }
        code.emitVariadic(Op.CALL, arguments, callee, consumed(callee), code.newSite());
    }

    private void dispatch(int table, int key, int argument) {
        Label missing = new Label();
        code.emit(Op.DISPATCH_TARGET, table, consumed(table), consumed(key));
        code.jump(Op.JUMP_IF_SAME, missing, table, code.constant(Value.NULL));
        code.emitVariadic(Op.CALL, new int[] {consumed(argument)}, table, consumed(table), code.newSite());
        code.place(missing);
        load(argument, Value.NULL);
    }

    private void unobserve(Step step, int depth) {
        if (depth != step.context.unobserved()) {
            code.emit(Op.UNOBSERVE, depth - step.context.unobserved());
            code.setUnobservedDepth(depth);
        }
    }

    private void leave(Step step, int result) {
        Meters meters = unit.needs.meters();
        if (meters != null && !step.context.scope().call.isGlobals()) {
            meters.beforeReturn(code);
        }
        unobserve(step, 0);
        code.emit(Op.RETURN, result);
    }
}
