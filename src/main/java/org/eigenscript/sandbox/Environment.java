package org.eigenscript.sandbox;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Event;
import org.eigenscript.bytecode.Label;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Recording;
import org.eigenscript.heap.Namespaces;
import org.eigenscript.heap.Scopes;
import org.eigenscript.heap.values.Value;
import org.jspecify.annotations.Nullable;

/**
 * Where one chunk's variables live, and the code that finds them. Stack bytecode looks names up at run time, but a scope
 * can bind only the names that its instructions spell. So a variable gets a register, or a slot of a scope object if a
 * closure mentions it, and lookup is a chain of tests for "unbound" that ends at a global's cell. Only where
 * {@code eval} can add names is every scope a namespace. The scopes of a {@link ScopeChain} are namespaces too, and are
 * searched for just the names that they may bind.
 */
final class Environment {
    /** A scope object or a namespace, held in a register of the call that makes it. */
    private static final class Holder {
        final @Nullable Holder parent;
        final Environment owner;
        final int register;
        int slots;

        Holder(@Nullable Holder parent, Environment owner) {
            this.parent = parent;
            this.owner = owner;
            register = owner.code.newRegister();
            if (owner.hasTrajectories) {
                owner.code.hold(register);
            }
        }
    }

    /** Its two places are slots of a holder or, without one, registers. */
    private record Variable(@Nullable Holder holder, int place, int trajectory, boolean isParameter) {}

    /** What one scope keeps. */
    private static final class Layout {
        final Map<String, Variable> variables = new LinkedHashMap<>();
        final List<Holder> holders = new ArrayList<>();

        /** What a closure that is made here keeps. */
        @Nullable
        Holder innermost;

        /** For a chain, the register of its innermost namespace. A closure finds that in the one slot of a holder. */
        int chain = Place.NONE;

        /** For a chain without {@code eval}, the empty namespace that it ends at; the chunk keeps it. */
        long base = Value.NULL;
    }

    /** Whether every scope is a namespace. */
    final boolean isOpen;

    /** Whether its variables have places for trajectories, and whether those are only for what {@code eval} may bring. */
    private final boolean hasTrajectories;

    private final boolean observesLater;
    private final Translation unit;
    private final Descriptor chunk;
    private final ChunkBuilder code;
    private final Scope call;
    private final @Nullable Environment outer;
    private final Map<Scope, Layout> layouts = new HashMap<>();
    private final Map<String, Integer> parameters = new HashMap<>();
    private final Map<Integer, Place> privateSlots = new LinkedHashMap<>();
    private final @Nullable Holder enclosing;
    private final int enclosingRegister;

    /** Takes registers for the variables of every scope, whose names must be complete. */
    Environment(
            Translation unit,
            Descriptor chunk,
            ChunkBuilder code,
            Scope call,
            @Nullable Environment outer,
            boolean isOpen) {
        this.isOpen = isOpen;
        observesLater = unit.hasEval && !isOpen && !unit.observesLocals;
        hasTrajectories = unit.hasEval || unit.observesLocals;
        this.unit = unit;
        this.chunk = chunk;
        this.code = code;
        this.call = call;
        this.outer = outer;
        enclosing = outer == null ? null : outer.layout(call.outer()).innermost;
        enclosingRegister = enclosing == null ? Place.NONE : code.newRegister();
        for (int slot = 0; slot < chunk.parameters; slot++) {
            if (!chunk.slotName(slot).isEmpty()) {
                parameters.put(chunk.slotName(slot), slot);
            }
        }
        call.names.addAll(parameters.keySet());
        lay(call, enclosing);
        for (Instruction instruction : chunk.code) {
            int slot = instruction.slot;
            if (instruction.op.has('L') && slot < slotCount() && !isNamed(slot) && !privateSlots.containsKey(slot)) {
                privateSlots.put(slot, new Place.InRegister(code.newRegister(), trajectoryRegister(), observesLater));
            }
        }
    }

    /** The outermost chunk's slots are places in the globals, and those start with the builtins. */
    int slotCount() {
        return call.isGlobals() ? Math.max(chunk.slotCount(), unit.builtins.count()) : chunk.slotCount();
    }

    private boolean isNamed(int slot) {
        return parameters.getOrDefault(chunk.slotName(slot), Place.NONE) == slot;
    }

    private Layout layout(Scope scope) {
        return scope.call == call
                ? Objects.requireNonNull(layouts.get(scope))
                : Objects.requireNonNull(outer).layout(scope);
    }

    private void lay(Scope scope, @Nullable Holder around) {
        Layout layout = new Layout();
        layouts.put(scope, layout);
        layout.innermost = around;
        if (!scope.isGlobals() && isOpen) {
            addHolder(layout);
            layout.chain = layout.holders.getLast().register;
        } else if (scope.isChain) {
            layout.chain = code.newRegister();
            layout.base = code.constantValue(code.adopt(Namespaces.create(unit.heap, Value.NULL)));
            if (hasTrajectories) {
                code.hold(layout.chain);
            }
            if (!scope.closures.isEmpty()) {
                addHolder(layout);
            }
        } else if (!scope.isGlobals()) {
            unit.work.spend((long) scope.names.size() * (1 + scope.closures.size() / Long.SIZE));
            for (String name : scope.names) {
                layout.variables.put(
                        name, declare(layout, scope.isCaptured(name), scope == call && parameters.containsKey(name)));
            }
        }
        for (Scope loop : scope.loops.values()) {
            lay(loop, layout.innermost);
        }
    }

    private void addHolder(Layout layout) {
        Holder holder = new Holder(layout.innermost, this);
        layout.innermost = holder;
        layout.holders.add(holder);
    }

    private Variable declare(Layout layout, boolean isCaptured, boolean isParameter) {
        if (!isCaptured) {
            return new Variable(null, code.newRegister(), trajectoryRegister(), isParameter);
        }
        if (layout.holders.isEmpty() || layout.holders.getLast().slots + 2 > Scopes.MAX_SLOTS) {
            addHolder(layout);
        }
        Holder holder = layout.holders.getLast();
        int slot = holder.slots++;
        return new Variable(holder, slot, hasTrajectories ? holder.slots++ : Place.NONE, isParameter);
    }

    private int trajectoryRegister() {
        if (!hasTrajectories) {
            return Place.NONE;
        }
        int register = code.newRegister();
        code.hold(register);
        return register;
    }

    /** Emits the start of a call. An argument that was left out stays "unbound" in its own register. */
    void enterCall(int firstDefault) {
        if (enclosing != null) {
            code.emit(Op.ENCLOSING, enclosingRegister);
        }
        enter(call);
        for (int slot = 0; slot < chunk.parameters; slot++) {
            int mark = code.top();
            int argument = code.newRegister();
            code.emit(Op.MOVE, argument, Operand.register(slot));
            if (slot >= firstDefault) {
                Label given = new Label();
                code.jump(Op.JUMP_UNLESS_SAME, given, argument, code.constant(Value.UNBOUND));
                code.emit(Op.MOVE, argument, code.constant(Value.NULL));
                code.place(given);
            }
            Place place = slot(slot);
            if (place != null) {
                place.store(code, argument);
                place.observe(code, argument, Recording.of(Event.BIND, 0));
            }
            dropFrom(mark);
        }
        privateSlots.forEach((slot, place) -> {
            if (slot >= chunk.slotCount()) {
                place.store(code, code.constant(unit.builtinAt(slot)));
            }
        });
    }

    /** For a flow that has a chain. With {@code eval}, it ends at the call's own namespace. */
    ScopeChain chain(Flow flow) {
        Layout layout = layout(call.chain());
        return new ScopeChain(code, flow, layout.chain, isOpen ? namespace(call) : code.constant(layout.base));
    }

    /** Without {@code eval}, a chain does not lead on to the call's variables. */
    private boolean isSeparateChain(Scope scope) {
        return scope.isChain && !isOpen;
    }

    /** Emits a search of a chain for a name's cell, or a jump if no scope is open. Returns the cell's register. */
    private int findInChain(Scope chain, String name, Label noneOpen) {
        Layout layout = layout(chain);
        int innermost = layout.chain;
        if (chain.call != call) {
            int holder = object(layout.innermost);
            innermost = code.newRegister();
            code.emit(Op.GET_SLOT, innermost, holder, 0);
        }
        int cell = code.newRegister();
        code.jump(Op.JUMP_IF_SAME, noneOpen, innermost, code.constant(layout.base));
        code.emit(Op.FIND_CELL, cell, innermost, code.string(name));
        return cell;
    }

    /** Emits the opening of a scope, with nothing bound. */
    void enter(Scope scope) {
        Layout layout = layout(scope);
        for (Holder holder : layout.holders) {
            if (isOpen) {
                code.emit(Op.NEW_NAMESPACE, holder.register, namespace(holder.parent));
            } else {
                code.emit(Op.NEW_SCOPE, holder.register, object(holder.parent), holder.slots);
            }
        }
        reset(layout, Value.UNBOUND);
    }

    void leave(Scope scope) {
        Layout layout = layout(scope);
        for (Holder holder : layout.holders) {
            code.emit(Op.MOVE, holder.register, code.constant(Value.NULL));
        }
        reset(layout, Value.NULL);
    }

    private void reset(Layout layout, long value) {
        for (Variable variable : layout.variables.values()) {
            if (variable.holder() == null) {
                code.emit(Op.MOVE, variable.place(), code.constant(value));
                if (variable.trajectory() != Place.NONE) {
                    code.emit(Op.MOVE, variable.trajectory(), code.constant(Value.NULL));
                }
            }
        }
    }

    /** Empties the temporaries from one on, and gives them back. */
    void dropFrom(int mark) {
        for (int register = mark; register < code.top(); register += Operand.register(1)) {
            code.emit(Op.MOVE, register, code.constant(Value.NULL));
        }
        code.freeFrom(mark);
    }

    private int object(@Nullable Holder holder) {
        if (holder == null) {
            return code.constant(Value.NULL);
        }
        if (holder.owner == this) {
            return holder.register;
        }
        int hops = 0;
        for (Holder nearer = enclosing; nearer != null && nearer != holder; nearer = nearer.parent) {
            hops++;
        }
        if (hops == 0) {
            return enclosingRegister;
        }
        int temporary = code.newRegister();
        code.emit(Op.ANCESTOR, temporary, enclosingRegister, hops);
        return temporary;
    }

    private int namespace(@Nullable Holder holder) {
        return holder == null ? code.constant(unit.globals) : object(holder);
    }

    /** The operand for what a closure that is made in a scope keeps. */
    int captured(Scope scope) {
        Layout layout = layout(scope);
        if (isSeparateChain(scope)) {
            Holder holder = layout.holders.getLast();
            code.emit(Op.NEW_SCOPE, holder.register, object(holder.parent), 1);
            code.emit(Op.SET_SLOT, holder.register, layout.chain, 0);
        }
        return object(layout.innermost);
    }

    /** The operand for a scope's namespace, where every scope has one. */
    int namespace(Scope scope) {
        return namespace(layout(scope).innermost);
    }

    private Place place(Variable variable) {
        return variable.holder() == null
                ? new Place.InRegister(variable.place(), variable.trajectory(), observesLater)
                : new Place.InScope(object(variable.holder()), variable.place(), variable.trajectory(), observesLater);
    }

    private Place.InCell cell(Scope scope, String name, boolean looksUp) {
        int key = code.string(name);
        int cell;
        if (isOpen && !scope.isGlobals()) {
            cell = code.newRegister();
            code.emit(Op.FIND_CELL, cell, namespace(scope), key);
        } else {
            cell = code.constant(Namespaces.cell(unit.heap, unit.globals, code.constantValue(key)));
        }
        return new Place.InCell(cell, looksUp, unit.observesCells);
    }

    /** Null for a slot that the call does not have. */
    @Nullable
    Place slot(int slot) {
        return isNamed(slot) ? own(call, chunk.slotName(slot)) : privateSlots.get(slot);
    }

    /** Emits some code for the variable of a name in the innermost scope, if that scope has declared it or is a call's. */
    void inInnermost(Scope scope, String name, Consumer<Place> use) {
        if (!isSeparateChain(scope)) {
            use.accept(own(scope, name));
            return;
        }
        Label noneOpen = new Label();
        Label done = new Label();
        if (scope.names.contains(name)) {
            use.accept(new Place.InCell(findInChain(scope, name, noneOpen), false, unit.observesCells));
            code.jump(Op.JUMP, done);
        } else {
            code.jump(Op.JUMP_UNLESS_SAME, done, layout(scope).chain, code.constant(layout(scope).base));
        }
        code.place(noneOpen);
        use.accept(own(call, name));
        code.place(done);
    }

    /** The variable of a name in one scope, bound or not. */
    private Place own(Scope scope, String name) {
        Variable variable = layout(scope).variables.get(name);
        return variable == null ? cell(scope, name, false) : place(variable);
    }

    /**
     * Emits a lookup, with a copy of some code for each place where it may end.
     *
     * @param missing the code for a name that is not bound; without it, the last cell serves, and loading that raises
     */
    void lookUp(Scope scope, String name, Consumer<Place> found, @Nullable Runnable missing) {
        Label done = new Label();
        int mark = code.top();
        for (Scope around = scope; around != null; around = around.parent) {
            if (isSeparateChain(around) && around.names.contains(name)) {
                Label unbound = new Label();
                int cell = findInChain(around, name, unbound);
                int test = code.newRegister();
                code.emit(Op.IS_BOUND, test, cell);
                code.jump(Op.JUMP_UNLESS, unbound, Operand.consumed(test));
                code.freeFrom(test);
                found.accept(new Place.InCell(cell, true, unit.observesCells));
                code.jump(Op.JUMP, done);
                code.place(unbound);
            }
            Variable variable = layout(around).variables.get(name);
            if (variable == null) {
                continue;
            }
            Place place = place(variable);
            if (variable.isParameter()) {
                found.accept(place);
                code.place(done);
                dropFrom(mark);
                return;
            }
            Label unbound = new Label();
            int held = code.newRegister();
            place.load(code, held);
            code.jump(Op.JUMP_IF_SAME, unbound, Operand.consumed(held), code.constant(Value.UNBOUND));
            code.freeFrom(held);
            found.accept(place);
            code.jump(Op.JUMP, done);
            code.place(unbound);
        }
        Place.InCell cell = cell(scope, name, true);
        if (missing != null) {
            Label isBound = new Label();
            int test = code.newRegister();
            code.emit(Op.IS_BOUND, test, cell.cell());
            code.jump(Op.JUMP_IF, isBound, Operand.consumed(test));
            code.freeFrom(test);
            missing.run();
            code.jump(Op.JUMP, done);
            code.place(isBound);
        }
        found.accept(cell);
        code.place(done);
        dropFrom(mark);
    }

    /** Emits an outward assignment. A name that is not bound becomes the call's. */
    void assign(Scope scope, String name, int value, Event event) {
        boolean endsAtHome = call.isGlobals() && (!isOpen || scope == call);
        lookUp(
                scope,
                name,
                place -> write(place, name, value, event),
                endsAtHome ? null : () -> write(own(call, name), name, value, event));
    }

    /** Emits a store by name, which the observer counts and the history may keep. */
    void write(Place place, String name, int value, Event event) {
        place.store(code, value);
        observe(place, name, value, event, /* reachesHistory= */ true);
        if (unit.needs.remembers(name)) {
            remember(place, name, value, false);
        }
    }

    void observe(Place place, String name, int value, Event event, boolean reachesHistory) {
        int unasked = place instanceof Place.InCell ? unit.needs.unaskedOfCell(name, reachesHistory) : 0;
        place.observe(code, value, Recording.of(event, unasked));
    }

    void remember(Place place, String name, int value, boolean isSlot) {
        int trajectory = code.newRegister();
        place.loadTrajectory(code, trajectory);
        code.emit(Op.REMEMBER, code.string(name), value, Operand.consumed(trajectory), isSlot ? 1 : 0);
        code.freeFrom(trajectory);
    }
}
