package org.eigenscript.compiler;

import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Event;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Recording;
import org.eigenscript.bytecode.VariableNames;
import org.eigenscript.heap.Namespaces;
import org.eigenscript.heap.values.Value;
import org.jspecify.annotations.Nullable;

/** Emits the code that reaches a variable once its place is known, with the recording that goes with a write. */
final class Places {
    private final FunctionCompiler function;
    private final ChunkBuilder code;
    private final Needs needs;

    /** The scope in which the function is defined, and the register that holds its nearest run-time object. */
    private final @Nullable Scope enclosing;

    private int enclosingRegister = Variable.NONE;

    /** The innermost scope at the point being compiled; null at a unit's top level, outside its loops. */
    @Nullable
    Scope current;

    Places(FunctionCompiler function, @Nullable Scope enclosing) {
        this.function = function;
        this.code = function.code;
        this.needs = function.compiler.needs;
        this.enclosing = enclosing;
        this.current = enclosing;
    }

    void loadEnclosing() {
        for (Scope outer = Scope.materialized(enclosing); outer != null; outer = Scope.materialized(outer.parent)) {
            code.names.addEnclosing(outer.slots);
        }
        if (Scope.materialized(enclosing) != null) {
            enclosingRegister = code.newRegister();
            code.emit(Op.ENCLOSING, enclosingRegister);
        }
    }

    /** Gives a name a place in a closed scope. A register starts unbound, unless it is a slot's. */
    Variable declare(Scope scope, String name, boolean captured, boolean isSlot) {
        if (captured) {
            boolean hasTrajectory = isObserved(name) || needs.unknownCode;
            Variable variable = new Variable(
                    scope, true, scope.addSlot(name), hasTrajectory ? scope.addSlot(name) : Variable.NONE, isSlot);
            variable.isObservedLater = hasTrajectory && !isObserved(name);
            return variable;
        }
        int register = code.newRegister();
        return inRegister(scope, name, register, isSlot);
    }

    boolean isObserved(String name) {
        return function.facts.read.contains(name) || needs.observesEverywhere(name);
    }

    Variable inRegister(Scope scope, String name, int register, boolean isSlot) {
        code.names.addVariable(register, code.pc(), name);
        boolean skipsRecording = function.facts.skipsRecording
                && !function.facts.read.contains(name)
                && !needs.snapshotted.contains(name);
        boolean isObserved = !skipsRecording && isObserved(name);
        boolean mayChange = scope.isBlock()
                || function.facts.assigned.contains(name)
                || (needs.watched && !code.isParameter(register));
        boolean isObservedLater = !isObserved && needs.unknownCode && mayChange;
        Variable variable = new Variable(
                scope, false, register, isObserved || isObservedLater ? code.newRegister() : Variable.NONE, isSlot);
        variable.isObservedLater = isObservedLater;
        if (variable.trajectoryPlace != Variable.NONE) {
            code.hold(variable.trajectoryPlace);
            code.names.addVariable(variable.trajectoryPlace, code.pc(), name + VariableNames.TRAJECTORY);
        }
        if (needs.watched) {
            code.hold(register);
        }
        return variable;
    }

    /** Makes a scope the current one, and emits the making of its run-time object if it needs one. */
    void enter(Scope scope) {
        if (scope.isOpen || !scope.slots.isEmpty()) {
            int register = code.newRegister();
            if (needs.observesAnything()) {
                code.hold(register);
            }
            if (scope.isOpen) {
                code.emit(scope.isBlock() ? Op.NEW_BLOCK_NAMESPACE : Op.NEW_NAMESPACE, register, innermostNamespace());
            } else {
                code.emit(Op.NEW_SCOPE, register, innermostObject(), scope.slots.size());
                code.names.addScope(register, code.pc(), scope.slots);
            }
            scope.register = register;
        }
        current = scope;
    }

    /** The operand for the scope that a closure made here keeps. */
    int innermostObject() {
        Scope scope = Scope.materialized(current);
        return scope == null ? code.constant(Value.NULL) : object(scope);
    }

    /** The same, where every scope around is open. */
    int innermostNamespace() {
        return Scope.materialized(current) == null ? code.constant(function.compiler.namespace) : innermostObject();
    }

    /** The operand for a scope's run-time object; it may be a new temporary. */
    int object(Scope scope) {
        if (scope.function == function) {
            return scope.register;
        }
        int hops = 0;
        for (Scope outer = Scope.materialized(enclosing);
                outer != null && outer != scope;
                outer = Scope.materialized(outer.parent)) {
            hops++;
        }
        if (hops == 0) {
            return enclosingRegister;
        }
        int temporary = code.newRegister();
        code.emit(Op.ANCESTOR, temporary, enclosingRegister, hops);
        return Operand.consumed(temporary);
    }

    /** The operand for a name's cell in an open scope, or in the unit's namespace for null. */
    int cell(@Nullable Scope scope, String name) {
        if (scope == null) {
            return constantCell(function.compiler.namespace, name);
        }
        int temporary = code.newRegister();
        code.emit(Op.FIND_CELL, temporary, object(scope), code.string(name));
        return Operand.consumed(temporary);
    }

    /** The operand for the cell that a unit's top level binds by {@code local}, {@code define} or {@code import}. */
    int definedCell(String name) {
        long key = code.constantValue(code.string(name));
        return constantCell(Namespaces.defining(function.compiler.namespace, key), name);
    }

    int constantCell(long namespace, String name) {
        Compiler compiler = function.compiler;
        long cell = Namespaces.cell(compiler.heap, namespace, code.constantValue(code.string(name)));
        return code.constant(cell);
    }

    void load(Variable variable, int place, int target) {
        int mark = code.top();
        if (variable.isCaptured) {
            code.emit(Op.GET_SLOT, target, object(variable.scope), place);
        } else {
            code.emit(Op.MOVE, target, place);
        }
        code.freeFrom(mark);
    }

    void loadTrajectory(Variable variable, int target) {
        if (variable.isObserved()) {
            load(variable, variable.trajectoryPlace, target);
        } else {
            function.clear(target);
        }
    }

    /** A nested function finds a parameter by name, so its writes are recorded like those of a named variable. */
    boolean isOwnSlot(Variable variable) {
        return variable.isSlot && variable.scope.function == function;
    }

    /** Whether a write to a variable is nothing but the store. */
    boolean isPlain(Variable variable, String name, Write write) {
        return !function.tracing.covers(write) && leavesNoMemory(variable, name, write);
    }

    private boolean leavesNoMemory(Variable variable, String name, Write write) {
        return write == Write.UNRECORDED || (!variable.isObserved() && !remembers(name, isOwnSlot(variable), write));
    }

    private boolean remembers(String name, boolean isSlot, Write write) {
        return write.reachesHistory && (isSlot ? needs.wholeHistory : needs.remembers(name));
    }

    void store(Variable variable, String name, int value, Write write) {
        int mark = code.top();
        function.tracing.assign(name, value, write);
        if (!variable.isCaptured && leavesNoMemory(variable, name, write)) {
            put(variable, variable.place, value);
            noteUnobserved(variable, name, variable.place, write);
            return;
        }
        noteUnobserved(variable, name, Operand.borrowed(value), write);
        if (leavesNoMemory(variable, name, write)) {
            put(variable, variable.place, value);
        } else {
            int kept = Operand.borrowed(value);
            put(variable, variable.place, kept);
            int trajectory = code.newRegister();
            loadTrajectory(variable, trajectory);
            if (variable.isObserved()) {
                code.emit(
                        Op.OBSERVE,
                        trajectory,
                        Operand.consumed(trajectory),
                        kept,
                        FunctionCompiler.immediate(write.event));
                put(variable, variable.trajectoryPlace, trajectory);
            }
            if (remembers(name, isOwnSlot(variable), write)) {
                code.emit(Op.REMEMBER, code.string(name), kept, trajectory, isOwnSlot(variable) ? 1 : 0);
            }
            function.clear(trajectory);
            function.drop(value);
        }
        code.freeFrom(mark);
    }

    /** Nothing can read a variable that skips recording, but assigning to it keeps a bare predicate from reading an earlier one. */
    void noteUnobserved(Variable variable, String name, int value, Write write) {
        boolean assigns = write.event != Event.BIND;
        if (variable.isObservedLater) {
            // Only a bare predicate can read it, to which a binding matters only after an assignment.
            if (assigns
                    || (write == Write.BINDING && function.facts.assigned.contains(name))
                    || (needs.watched && write != Write.UNRECORDED)) {
                observeLater(variable, value, write.event);
            }
        } else if (assigns && !variable.isObserved() && function.facts.skipsRecording) {
            code.emit(Op.FORGET_LAST, value);
        }
    }

    private void observeLater(Variable variable, int value, Event event) {
        if (!variable.isCaptured) {
            code.emit(
                    Op.OBSERVE_LATER,
                    variable.trajectoryPlace,
                    variable.trajectoryPlace,
                    value,
                    Recording.of(event, 0));
            return;
        }
        int trajectory = code.newRegister();
        load(variable, variable.trajectoryPlace, trajectory);
        code.emit(
                Op.OBSERVE_LATER,
                trajectory,
                Operand.consumed(trajectory),
                value,
                Recording.of(event, Recording.CAPTURED));
        put(variable, variable.trajectoryPlace, Operand.consumed(trajectory));
        code.freeFrom(trajectory);
    }

    private void put(Variable variable, int place, int value) {
        if (variable.isCaptured) {
            code.emit(Op.SET_SLOT, object(variable.scope), value, place);
        } else {
            code.move(place, value);
        }
    }

    /** Binds a cell; or, given a {@code home} for a miss, writes where lookup from it leads. */
    void storeCell(int cell, @Nullable Integer home, String name, int value, Write write, boolean isSlot) {
        boolean observed = write != Write.UNRECORDED && (needs.observesCell(name) || isObserved(name));
        boolean remembered = remembers(name, isSlot, write);
        int first = observed || remembered ? Operand.borrowed(cell) : cell;
        int stored = remembered ? Operand.borrowed(value) : value;
        function.tracing.assign(name, value, write, Operand.isConstant(cell) && !function.ownsGlobals());
        if (home == null) {
            code.emit(Op.SET_CELL, first, stored);
        } else {
            code.emit(Op.ASSIGN_CELL, first, home, stored);
        }
        if (observed) {
            int unasked = needs.unaskedOfCell(name, write.reachesHistory && !isSlot)
                    & ~(isObserved(name) ? Recording.UNASKED : 0);
            code.emit(Op.OBSERVE_CELL, first, Recording.of(write.event, unasked));
        }
        if (remembered) {
            int trajectory = code.newRegister();
            code.emit(Op.CELL_TRAJECTORY, trajectory, first);
            code.emit(Op.REMEMBER, code.string(name), value, Operand.consumed(trajectory), isSlot ? 1 : 0);
            code.freeFrom(trajectory);
        }
        if (first != cell) {
            function.drop(cell);
        }
    }

    /** The ways in which a variable gets a value, and what the observer and the history make of each. */
    enum Write {
        ASSIGNMENT(Event.ASSIGN, true),
        PARAMETER_ASSIGNMENT(Event.REASSIGN_PARAMETER, true),
        /** By {@code for}, a comprehension, {@code catch}, {@code define}, a default or the end of a loop. */
        BINDING(Event.BIND, true),
        /** By a call to its parameters, by {@code import}, by a loop to its count, or by a block that asks no history. */
        IMPLICIT(Event.BIND, false),
        /** A value that stands in for a moment: while a string grows in place, or until a default is known. */
        UNRECORDED(Event.BIND, false);

        final Event event;
        final boolean reachesHistory;

        Write(Event event, boolean reachesHistory) {
            this.event = event;
            this.reachesHistory = reachesHistory;
        }

        /** The same write, where its target is a parameter. */
        Write toParameter() {
            return this == ASSIGNMENT ? PARAMETER_ASSIGNMENT : this;
        }
    }
}
