package org.eigenscript.compiler;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Label;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.compiler.Places.Write;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.NameSet;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.syntax.tree.Stmt;
import org.jspecify.annotations.Nullable;

/** The name rules: which variable a read, an assignment or a binder means at the point being compiled. */
final class Names {
    /** Where lookup may find a name: in these variables, in order, and unless the last is certain, from a cell on. */
    private static final class Lookup {
        final List<Variable> candidates = new ArrayList<>(1);
        boolean isCertain;

        /** The open scope whose cell comes next, or null for the unit's namespace. */
        @Nullable
        Scope open;
    }

    final Places places;
    final Blocks blocks;

    private final FunctionCompiler function;
    private final ChunkBuilder code;
    private final Facts facts;
    private final Set<String> parameters = new NameSet();

    /** Every private slot, and the names of those that the text so far has made. */
    private final Map<String, Variable> slots = new HashMap<>();

    private final Set<String> madeSlots = new NameSet();

    /** By the offset at which a loop starts. */
    private final Map<Integer, Facts> loopFacts = new HashMap<>();

    private @Nullable Scope call;

    /** This function's variables that are bound on every path to this point, in the order in which they became so. */
    private final List<Variable> boundInOrder = new ArrayList<>();

    Names(FunctionCompiler function, @Nullable Scope enclosing) {
        this.function = function;
        code = function.code;
        facts = function.facts;
        places = new Places(function, enclosing);
        blocks = new Blocks(function, this);
    }

    /** Marks the start of code that may not run; {@link #forget} ends it. */
    int boundSoFar() {
        return boundInOrder.size();
    }

    void forget(int mark) {
        while (boundInOrder.size() > mark) {
            boundInOrder.removeLast().isBound = false;
        }
    }

    private void markBound(Variable variable) {
        if (!variable.isBound) {
            variable.isBound = true;
            boundInOrder.add(variable);
        }
    }

    private boolean isOuterByText(String name) {
        return function.isNested() || function.compiler.bindsAtTopLevel(name);
    }

    private boolean isOuter(String name) {
        return isOuterByText(name) || blocks.isAroundFunction(name) || function.compiler.isVisible(name);
    }

    /** Whether an assignment makes a slot that nothing can find by name. */
    private boolean isPrivate(String name) {
        return facts.mayBePrivate(name) && !isOuter(name);
    }

    boolean isParameter(String name) {
        return parameters.contains(name);
    }

    Facts factsOf(Stmt.For loop) {
        Facts known = loopFacts.get(loop.span().start());
        if (known == null) {
            known = new Facts(function.compiler.unit, loop.body());
            loopFacts.put(loop.span().start(), known);
        }
        return known;
    }

    /** Whether each pass of a loop has a scope of its own; otherwise its variable is a slot that survives the loop. */
    boolean isScoped(Stmt.For loop) {
        for (String name : loop.variables().ids()) {
            if (needsScope(loop, name)) {
                return true;
            }
        }
        return false;
    }

    private boolean needsScope(Stmt.For loop, String name) {
        return function.isTopLevel()
                || function.compiler.bindsAtTopLevel(name)
                || facts.scopesLoop(name, factsOf(loop), parameters.contains(name), function.isNested());
    }

    /** Emits a function's prologue: its scope, its parameters and their defaults. */
    void enterCall(FunctionSyntax syntax) {
        places.loadEnclosing();
        // Of two parameters with one name, the later one is the variable.
        boolean[] isVariable = new boolean[syntax.parameters().size()];
        for (int i = isVariable.length - 1; i >= 0; i--) {
            isVariable[i] = parameters.add(syntax.parameters().get(i).name());
        }
        Set<String> named = Binders.of(function, syntax.body());
        Set<String> privates = new NameSet(facts.loopVariables);
        for (String name : facts.assigned) {
            (isPrivate(name) ? privates : named).add(name);
        }
        privates.removeAll(parameters);
        Set<String> rebound = new NameSet();
        for (String name : parameters) {
            if (named.contains(name) || facts.assigned.contains(name) || facts.loopVariables.contains(name)) {
                rebound.add(name);
            }
        }
        named.removeAll(parameters);

        Scope scope = new Scope(
                Scope.Kind.CALL,
                places.current,
                function,
                facts.isOpen(function.compiler.needs.evalEscapes),
                List.of(),
                named);
        call = scope;
        for (String name : privates) {
            Variable slot = places.declare(scope, name, false, true);
            slots.put(name, slot);
            slot.isBound = true;
        }
        declareNames(scope, facts);
        for (int i = 0; i < syntax.parameters().size() && !scope.isOpen; i++) {
            FunctionSyntax.Parameter parameter = syntax.parameters().get(i);
            String name = parameter.name();
            boolean captured = facts.captured.contains(name);
            // A parameter's register is borrowed from the caller, so a parameter that changes lives elsewhere.
            scope.variables.put(
                    name,
                    captured || rebound.contains(name) || parameter.fallback() != null
                            ? places.declare(scope, name, captured, true)
                            : places.inRegister(scope, name, Operand.register(i), true));
        }
        places.enter(scope);
        clearOptionalParameters(scope, syntax.parameters());
        for (int i = 0; i < syntax.parameters().size(); i++) {
            FunctionSyntax.Parameter parameter = syntax.parameters().get(i);
            if (isVariable[i]) {
                bindParameter(scope, parameter, Operand.register(i));
            }
        }
    }

    /** A default that reads its own parameter or a later one finds null there, as it does in a register. */
    private void clearOptionalParameters(Scope scope, List<FunctionSyntax.Parameter> all) {
        for (FunctionSyntax.Parameter parameter : all) {
            String name = parameter.name();
            if (parameter.fallback() != null && (scope.isOpen || facts.captured.contains(name))) {
                storeIn(scope, name, code.constant(Value.NULL), Write.UNRECORDED);
            }
        }
    }

    private void declareNames(Scope scope, Facts text) {
        if (scope.isOpen) {
            return;
        }
        for (String name : scope.names) {
            Variable variable = places.declare(scope, name, text.captured.contains(name), false);
            scope.variables.put(name, variable);
            if (!variable.isCaptured && !scope.entryVariables.contains(name)) {
                code.emit(Op.MOVE, variable.place, code.constant(Value.UNBOUND));
            }
            if (!variable.isCaptured && variable.trajectoryPlace != Variable.NONE && scope != call) {
                function.clear(variable.trajectoryPlace);
            }
        }
    }

    private void bindParameter(Scope scope, FunctionSyntax.Parameter parameter, int register) {
        int mark = code.top();
        Label done = new Label();
        if (parameter.fallback() != null) {
            Label given = new Label();
            code.jump(Op.JUMP_UNLESS_SAME, given, register, code.constant(Value.UNBOUND));
            storeIn(scope, parameter.name(), function.expressions.operand(parameter.fallback()), Write.BINDING);
            code.jump(Op.JUMP, done);
            code.place(given);
        }
        function.tracing.parameter(parameter.name(), register);
        storeIn(scope, parameter.name(), register, Write.IMPLICIT);
        code.place(done);
        code.freeFrom(mark);
    }

    /** Emits the start of one pass of a scoped loop. The value of each of its variables is in a temporary. */
    void enterPass(Stmt.For loop, int[] values) {
        List<String> variables = loop.variables().ids();
        Set<String> named = Binders.of(function, loop.body());
        named.addAll(variables);
        Scope pass = enter(Scope.Kind.PASS, variables, named, factsOf(loop));
        for (int i = 0; i < values.length; i++) {
            storeIn(pass, variables.get(i), Operand.consumed(values[i]), Write.BINDING);
        }
    }

    /** Emits the start of a scope inside the current one, which lasts until {@link #leave}. */
    Scope enter(Scope.Kind kind, List<String> entryVariables, Set<String> named, Facts text) {
        boolean isOpen = text.isOpen(function.compiler.needs.evalEscapes);
        Scope scope = new Scope(kind, places.current, function, isOpen, entryVariables, named);
        declareNames(scope, text);
        places.enter(scope);
        function.tracing.endBlocks();
        return scope;
    }

    void leave() {
        places.current = Objects.requireNonNull(places.current).parent;
    }

    /** Binds the variable of a loop that is not scoped. */
    void bindLoopSlot(String name, int value) {
        Scope block = blocks.holding(name);
        if (block != null) {
            storeIn(block, name, value, Write.BINDING);
        } else if (parameters.contains(name)) {
            storeIn(Objects.requireNonNull(call), name, value, Write.BINDING);
        } else {
            madeSlots.add(name);
            places.store(Objects.requireNonNull(slots.get(name)), name, value, Write.BINDING);
        }
    }

    void storeIn(Scope scope, String name, int value, Write write) {
        if (function.tracing.covers(write)) {
            function.tracing.declare(scope, name);
        }
        int mark = code.top();
        Variable variable = scope.variables.get(name);
        if (variable == null) {
            places.storeCell(
                    places.cell(scope, name), null, name, value, write, scope == call && parameters.contains(name));
        } else {
            if (variable.isCaptured || variable.place != value || !places.isPlain(variable, name, write)) {
                store(variable, name, value, write);
            }
            markBound(variable);
        }
        code.freeFrom(mark);
    }

    private void store(Variable variable, String name, int value, Write write) {
        boolean isParameter = places.isOwnSlot(variable) && variable.scope.variables.get(name) == variable;
        places.store(variable, name, value, isParameter ? write.toParameter() : write);
    }

    private Lookup lookUp(String name) {
        Lookup lookup = new Lookup();
        Variable slot = madeSlots.contains(name) ? slots.get(name) : null;
        for (Scope scope = places.current; scope != null && !lookup.isCertain; scope = scope.parent) {
            Variable variable = scope == call && slot != null ? slot : scope.variables.get(name);
            if (variable != null) {
                lookup.candidates.add(variable);
                lookup.isCertain = variable.isBound;
            } else if (scope.isOpen && (slot == null || scope.entryVariables.contains(name))) {
                lookup.open = scope;
                break;
            }
        }
        return lookup;
    }

    boolean mayBeUnbound(String name) {
        return !lookUp(name).isCertain;
    }

    /** The register that is certain to hold a name's value, or {@link Variable#NONE}. */
    int register(String name) {
        Lookup lookup = lookUp(name);
        return lookup.isCertain && lookup.candidates.size() == 1 && !lookup.candidates.get(0).isCaptured
                ? lookup.candidates.get(0).place
                : Variable.NONE;
    }

    /** Emits a read of a name into a temporary, and of its trajectory too unless that is {@link Variable#NONE}. */
    void read(Expr.Name name, int target, int trajectory) {
        int mark = code.top();
        Lookup lookup = lookUp(name.id());
        Label done = new Label();
        for (int i = 0; i < lookup.candidates.size(); i++) {
            Variable candidate = lookup.candidates.get(i);
            places.load(candidate, candidate.place, target);
            if (trajectory != Variable.NONE) {
                places.loadTrajectory(candidate, trajectory);
            }
            if (!lookup.isCertain || i < lookup.candidates.size() - 1) {
                code.jump(Op.JUMP_UNLESS_SAME, done, target, code.constant(Value.UNBOUND));
            }
        }
        if (!lookup.isCertain) {
            int cell = places.cell(lookup.open, name.id());
            if (trajectory != Variable.NONE) {
                code.emit(Op.CELL_TRAJECTORY, trajectory, Operand.borrowed(cell));
            }
            code.at(name.span()).emit(Op.GET_CELL, target, cell);
        }
        code.place(done);
        code.freeFrom(mark);
    }

    /** The register that an assignment to a name would simply overwrite, or {@link Variable#NONE}. */
    int plainTarget(String name) {
        int register = register(name);
        return register != Variable.NONE
                        && places.isPlain(lookUp(name).candidates.get(0), name, Write.ASSIGNMENT)
                ? register
                : Variable.NONE;
    }

    /** Emits what goes with an assignment that has overwritten its {@link #plainTarget}. */
    void notePlainAssignment(String name) {
        Variable variable = lookUp(name).candidates.get(0);
        places.noteUnobserved(variable, name, variable.place, Write.ASSIGNMENT);
    }

    /** Emits {@code name is value}, or {@code local name is value}. */
    void assign(String name, int value, boolean local, Write write) {
        if (call == null && local) {
            bindInnermost(name, value, write);
            return;
        }
        Scope block = blocks.holding(name);
        if (block != null && local) {
            storeIn(block, name, value, write);
            return;
        }
        if (block == null && slots.containsKey(name) && isPrivate(name)) {
            madeSlots.add(name);
        }
        boolean staysInCall = call != null
                && (local
                        || madeSlots.contains(name)
                        || parameters.contains(name)
                        || facts.pins(name)
                        || !isOuter(name));
        int mark = code.top();
        Lookup lookup = lookUp(name);
        Label done = new Label();
        boolean settled = false;
        boolean unconditional = true;
        for (Variable candidate : lookup.candidates) {
            if (staysInCall && candidate.scope == call) {
                store(candidate, name, value, write);
                if (unconditional) {
                    markBound(candidate);
                }
                settled = true;
                break;
            }
            settled = storeIfBound(candidate, name, value, write, done);
            unconditional = false;
        }
        if (!settled) {
            assignBeyondVariables(lookup, name, value, staysInCall, write, done);
        }
        code.place(done);
        code.freeFrom(mark);
    }

    /** Returns whether the store is certain to happen. */
    private boolean storeIfBound(Variable candidate, String name, int value, Write write, Label done) {
        if (candidate.isBound) {
            store(candidate, name, value, write);
            return true;
        }
        int held = candidate.place;
        if (candidate.isCaptured) {
            held = code.newRegister();
            places.load(candidate, candidate.place, held);
            held = Operand.consumed(held);
        }
        Label unbound = new Label();
        code.jump(Op.JUMP_IF_SAME, unbound, held, code.constant(Value.UNBOUND));
        store(candidate, name, value, write);
        code.jump(Op.JUMP, done);
        code.place(unbound);
        return false;
    }

    private void assignBeyondVariables(
            Lookup lookup, String name, int value, boolean staysInCall, Write write, Label done) {
        Compiler compiler = function.compiler;
        boolean inPass = false;
        for (Scope scope = lookup.open;
                scope != null && scope.function == function && scope != call;
                scope = scope.parent) {
            inPass |= scope.names.contains(name);
        }
        if (call == null) {
            if (compiler.kind == UnitKind.IMPORTED && !inPass) {
                places.storeCell(places.cell(null, name), null, name, value, write, false);
            } else {
                int home = places.constantCell(compiler.home, name);
                places.storeCell(places.cell(lookup.open, name), home, name, value, write, false);
            }
        } else if (call.isOpen) {
            if (staysInCall && !inPass) {
                storeIn(call, name, value, parameters.contains(name) ? write.toParameter() : write);
            } else {
                int home = places.cell(call, name);
                places.storeCell(places.cell(lookup.open, name), home, name, value, write, false);
            }
        } else {
            int mark = code.top();
            int found = code.newRegister();
            Label missing = new Label();
            code.emit(Op.IS_BOUND, found, places.cell(lookup.open, name));
            code.jump(Op.JUMP_UNLESS, missing, Operand.consumed(found));
            code.freeFrom(mark);
            int cell = places.cell(lookup.open, name);
            places.storeCell(cell, Operand.borrowed(cell), name, value, write, false);
            code.jump(Op.JUMP, done);
            code.place(missing);
            store(Objects.requireNonNull(call.variables.get(name)), name, value, write);
        }
    }

    /** The scope in which {@code define} would bind a name here; null for the unit's. */
    private @Nullable Scope innermost(String name) {
        Scope scope = places.current;
        while (scope != null && scope.isBlock() && !scope.names.contains(name)) {
            scope = scope.parent;
        }
        return scope;
    }

    private boolean bindsSlot(@Nullable Scope scope, String name) {
        return madeSlots.contains(name) && (scope == null || !scope.entryVariables.contains(name));
    }

    /** Emits the binding of a name in the innermost scope, as define and import do. */
    void bindInnermost(String name, int value, Write write) {
        Scope scope = innermost(name);
        if (bindsSlot(scope, name)) {
            store(Objects.requireNonNull(slots.get(name)), name, value, write);
        } else if (scope == null) {
            places.storeCell(places.definedCell(name), null, name, value, write, false);
        } else {
            storeIn(scope, name, value, write);
        }
    }

    /** Lets a function that is about to be defined here count on finding itself. */
    void expect(String name) {
        Scope scope = innermost(name);
        Variable variable = scope == null || bindsSlot(scope, name) ? null : scope.variables.get(name);
        if (variable != null) {
            markBound(variable);
        }
    }

    /** The operand for the namespace that receives the new names of an {@code eval} made here. */
    int homeNamespace() {
        return call == null ? code.constant(function.compiler.home) : call.register;
    }
}
