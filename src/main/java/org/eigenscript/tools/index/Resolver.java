package org.eigenscript.tools.index;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.eigenscript.compiler.Bindings;
import org.eigenscript.syntax.Token;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.syntax.tree.Walk;
import org.eigenscript.tools.index.Occurrence.Role;
import org.jspecify.annotations.Nullable;

/**
 * Finds the variable that each name in a file means. It asks the compiler's {@link Bindings} which names are outer, pinned or
 * private, and which loops are scoped.
 *
 * <p>A search for a name goes outward through the variables that may be bound at that point, and stops at one that must be.
 * All that it can meet are joined. The walk notes where each search starts and stops; the searches themselves wait until its end,
 * when every binding is known.
 */
final class Resolver implements Walk.Visitor {
    /** A loop around a place. A binding anywhere in it may have run before that place, on an earlier pass. */
    private record Loop(int end, Scope scope, @Nullable Loop outer) {}

    /** @param last the scope beyond which it does not go, or null */
    private record Search(
            Occurrence occurrence,
            Scope from,
            @Nullable Scope last,
            @Nullable Loop loop) {}

    private final SourceFile file;
    private final Predicate<String> isBuiltin;
    private final Bindings bindings = new Bindings();
    private final Predicate<String> isBoundAtTop;
    private final List<Search> searches = new ArrayList<>();

    /** The variables that are bound on every path to the present place, in the order in which they became so. */
    private final List<Variable> certain = new ArrayList<>();

    private Scope scope;
    private @Nullable Loop loop;

    Resolver(SourceFile file, Scope top, Predicate<String> isBuiltin) {
        this.file = file;
        this.isBuiltin = isBuiltin;
        isBoundAtTop = bindings.outerNames(file.body);
        scope = top;
    }

    void resolve() {
        file.body.forEach(this::statement);
        Map<String, Variable> unbound = new HashMap<>();
        searches.forEach(search -> search(search, unbound));
        file.occurrences.sort(Comparator.comparingInt(occurrence -> occurrence.start));
        for (Occurrence occurrence : file.occurrences) {
            if (occurrence.variable != null) {
                Variable root = occurrence.variable.root();
                if (root.occurrences.isEmpty() && root.reachesGlobals) {
                    file.reaching.add(root);
                }
                root.occurrences.add(occurrence);
            }
        }
    }

    // Statements

    @Override
    public void statement(Stmt statement) {
        switch (statement) {
            case Stmt.Assign assign -> {
                expression(assign.value());
                Occurrence target = bound(assign.target(), Role.ASSIGNMENT, assign);
                if (assign.operator() != null) {
                    read(target);
                } else if (assign.value() instanceof Expr.Lambda lambda) {
                    target.function = lambda.function();
                }
                assign(target, assign.local(), assign.span().end());
            }
            case Stmt.Destructure pattern -> {
                expression(pattern.value());
                for (Expr.Name target : pattern.targets()) {
                    assign(
                            bound(target, Role.ASSIGNMENT, pattern),
                            pattern.local(),
                            pattern.span().end());
                }
            }
            case Stmt.AssignField store -> {
                Occurrence key = key(store.target(), Role.ASSIGNMENT);
                if (key != null) {
                    key.statement = store;
                }
                expression(store.value());
            }
            case Stmt.Define define -> {
                Occurrence name = bound(file.tokens.nameOf(define), Role.FUNCTION, define);
                name.function = define.function();
                bindInnermost(name);
                function(define.function(), true);
            }
            case Stmt.Import module -> {
                Occurrence name = bound(file.tokens.nameOf(module), Role.IMPORT, module);
                file.imports.add(name);
                bindInnermost(name);
            }
            case Stmt.If conditional -> arms(conditional.arms());
            case Stmt.Match match -> {
                expression(match.subject());
                arms(match.arms());
            }
            case Stmt.Loop repeated -> repeat(repeated, () -> Walk.children(repeated, this));
            case Stmt.For each -> forEach(each);
            case Stmt.Try attempt -> attempt(attempt);
            case Stmt.Finally attempt -> {
                List<Variable> bound = maybe(() -> attempt.body().forEach(this::statement));
                attempt.cleanup().forEach(this::statement);
                bound.forEach(this::settle);
            }
            case Stmt.Evaluate _, Stmt.AssignIndex _, Stmt.Unobserved _, Stmt.Return _, Stmt.Break _, Stmt.Continue _ ->
                Walk.children(statement, this);
        }
    }

    /** Walks code that may not run, and returns the variables that it is certain to bind if it does. */
    private List<Variable> maybe(Runnable walk) {
        int mark = certain.size();
        walk.run();
        List<Variable> added = certain.subList(mark, certain.size());
        List<Variable> bound = new ArrayList<>(added);
        added.clear();
        bound.forEach(variable -> variable.isCertain = false);
        return bound;
    }

    private void settle(Variable variable) {
        if (!variable.isCertain) {
            variable.isCertain = true;
            certain.add(variable);
        }
    }

    private void settleCommon(List<List<Variable>> ways) {
        if (!ways.isEmpty()) {
            Set<Variable> common = new HashSet<>(ways.getFirst());
            ways.forEach(way -> common.retainAll(new HashSet<>(way)));
            common.forEach(this::settle);
        }
    }

    private static boolean goesOn(List<Stmt> block) {
        Stmt last = block.getLast();
        return !(last instanceof Stmt.Return || last instanceof Stmt.Break || last instanceof Stmt.Continue);
    }

    private void arms(List<Stmt.Arm> arms) {
        List<List<Variable>> ways = new ArrayList<>();
        for (Stmt.Arm arm : arms) {
            if (arm.test() != null) {
                expression(arm.test());
            }
            List<Variable> bound = maybe(() -> arm.body().forEach(this::statement));
            if (goesOn(arm.body())) {
                ways.add(bound);
            }
        }
        if (arms.stream().anyMatch(arm -> arm.test() == null)) {
            settleCommon(ways);
        }
    }

    private void repeat(Stmt statement, Runnable body) {
        Loop outer = loop;
        loop = new Loop(statement.span().end(), scope, outer);
        maybe(body);
        loop = outer;
    }

    private void forEach(Stmt.For each) {
        expression(each.source());
        FunctionSyntax function = scope.frame.function;
        boolean isScoped = function == null
                || each.variables().ids().stream().anyMatch(isBoundAtTop)
                || bindings.isScoped(function, scope.frame.isNestedCall(), each);
        Scope outer = scope;
        repeat(each, () -> {
            if (isScoped) {
                enter(Scope.Kind.PASS, each.span().start(), each.span().end(), null).isIndented = true;
            }
            for (Expr.Name name : each.variables().names()) {
                Scope block = isScoped ? scope : blockWith(name.id());
                Variable variable = bindOnEntry(bound(name, Role.ENTRY, each), block != null ? block : scope.frame);
                variable.isSlot |= block == null;
            }
            each.body().forEach(this::statement);
        });
        scope = outer;
    }

    private void attempt(Stmt.Try attempt) {
        List<List<Variable>> ways = new ArrayList<>();
        List<Variable> tried = maybe(() -> attempt.body().forEach(this::statement));
        Scope outer = scope;
        List<Variable> handled = maybe(() -> {
            int header = file.tokens
                    .all
                    .get(file.tokens.indexFrom(attempt.body().getLast().span().end()))
                    .start();
            enter(Scope.Kind.BLOCK, header, attempt.span().end(), null).isIndented = true;
            if (attempt.variable() == null) {
                bindImplicit(Bindings.caughtName(attempt));
            } else {
                bindOnEntry(bound(attempt.variable(), Role.ENTRY, attempt), scope);
            }
            attempt.handler().forEach(this::statement);
        });
        scope = outer;
        if (goesOn(attempt.body())) {
            ways.add(tried);
        }
        if (goesOn(attempt.handler())) {
            ways.add(handled);
        }
        settleCommon(ways);
    }

    private void function(FunctionSyntax function, boolean isIndented) {
        Scope outer = scope;
        maybe(() -> {
            enter(Scope.Kind.CALL, function.span().start(), function.span().end(), function).isIndented = isIndented;
            List<Token> parameters = file.tokens.parametersOf(function);
            parameters.forEach(parameter -> bindOnEntry(bound(parameter, Role.PARAMETER, null), scope));
            if (parameters.isEmpty()) {
                bindImplicit(function.parameters().getFirst().name());
            }
            for (FunctionSyntax.Parameter parameter : function.parameters()) {
                if (parameter.fallback() != null) {
                    expression(parameter.fallback());
                }
            }
            function.body().forEach(this::statement);
        });
        scope = outer;
    }

    private Scope enter(Scope.Kind kind, int start, int end, @Nullable FunctionSyntax function) {
        scope = new Scope(kind, scope, start, end, function);
        file.scopes.add(scope);
        return scope;
    }

    // Expressions

    @Override
    public void expression(Expr expression) {
        switch (expression.kind()) {
            case NAME, FIELD -> path(expression);
            case LAMBDA -> function(((Expr.Lambda) expression).function(), false);
            case COMPREHENSION -> comprehension((Expr.Comprehension) expression);
            case CALL -> call((Expr.Call) expression);
            case INTERROGATIVE -> question((Expr.Interrogative) expression);
            default -> Walk.children(expression, this);
        }
    }

    /** Walks an expression, and returns its last word if it is a name or a chain of keys from one. */
    private @Nullable Occurrence path(Expr expression) {
        if (expression instanceof Expr.Name name) {
            file.reflection.noteName(name.id());
            return read(add(name.id(), name.span().start(), Role.READ));
        }
        if (expression instanceof Expr.Field field) {
            return key(field, Role.READ);
        }
        expression(expression);
        return null;
    }

    private @Nullable Occurrence key(Expr.Field field, Role role) {
        Occurrence owner = path(field.target());
        if (owner == null) {
            return null;
        }
        owner.hasKey = true;
        Occurrence key = add(field.key(), field.span().end() - field.key().length(), role);
        key.owner = owner;
        return key;
    }

    private void comprehension(Expr.Comprehension comprehension) {
        expression(comprehension.source());
        Scope outer = scope;
        maybe(() -> {
            int start = Math.min(
                    comprehension.span().start(), comprehension.element().span().start());
            enter(Scope.Kind.BLOCK, start, comprehension.span().end(), null);
            comprehension.variables().names().forEach(name -> bindOnEntry(bound(name, Role.ENTRY, null), scope));
            if (comprehension.filter() != null) {
                expression(comprehension.filter());
            }
            expression(comprehension.element());
        });
        scope = outer;
    }

    private void call(Expr.Call call) {
        if (Bindings.isReading(call)) {
            // The word before `of` is syntax here, even in a file that has a function of that name.
            Objects.requireNonNull(path(call.arguments().getFirst())).isObserved = true;
            call.arguments().stream().skip(1).forEach(this::expression);
        } else if (call.callee() instanceof Expr.Name callee && file.reflection.noteCall(call, callee.id())) {
            read(add(callee.id(), callee.span().start(), Role.READ));
            call.arguments().forEach(this::expression);
        } else {
            Walk.children(call, this);
        }
    }

    private void question(Expr.Interrogative asked) {
        Occurrence subject = path(asked.subject());
        if (subject != null && subject.owner == null) {
            file.reflection.noteQuestion(asked, subject);
        }
        for (Expr qualifier : new Expr[] {asked.atLine(), asked.whenOrdinal()}) {
            if (qualifier != null) {
                expression(qualifier);
            }
        }
    }

    // Names

    private Occurrence add(String name, int start, Role role) {
        Occurrence occurrence = new Occurrence(file, name, start, role);
        occurrence.isInFunction = scope.frame.function != null;
        occurrence.depth = scope.depth;
        file.occurrences.add(occurrence);
        return occurrence;
    }

    private Occurrence bound(Expr.Name name, Role role, @Nullable Stmt statement) {
        Occurrence occurrence = add(name.id(), name.span().start(), role);
        occurrence.statement = statement;
        return occurrence;
    }

    private Occurrence bound(Token name, Role role, @Nullable Stmt statement) {
        Occurrence occurrence = add(name.text(), name.start(), role);
        occurrence.statement = statement;
        return occurrence;
    }

    private Variable bindOnEntry(Occurrence occurrence, Scope home) {
        Variable variable = bind(occurrence, home, occurrence.start);
        settle(variable);
        return variable;
    }

    /** Notes that a variable may be bound from an offset on. */
    private Variable bind(Occurrence occurrence, Scope home, int from) {
        Variable variable = home.variables.computeIfAbsent(occurrence.name, name -> new Variable(name, home, from));
        meet(occurrence, variable);
        return variable;
    }

    private void bindImplicit(String name) {
        Variable variable = new Variable(name, scope, scope.start);
        variable.isImplicit = true;
        scope.variables.put(name, variable);
        settle(variable);
    }

    private static void meet(Occurrence occurrence, Variable variable) {
        if (occurrence.variable == null) {
            occurrence.variable = variable;
        } else {
            occurrence.variable.join(variable);
        }
    }

    private static boolean isSure(Scope holder, String name) {
        Variable variable = holder.variables.get(name);
        return variable != null && (variable.isCertain || variable.isSlot);
    }

    /** The innermost scope in which a name must be bound here, or null. */
    private @Nullable Scope sureScope(String name) {
        Scope holder = scope;
        while (holder != null && !isSure(holder, name)) {
            holder = holder.parent;
        }
        return holder;
    }

    /** The comprehension or handler of this function that has a variable of a name, unless a loop's variable hides it. */
    private @Nullable Scope blockWith(String name) {
        Scope holder = sureScope(name);
        return holder != null && holder.kind == Scope.Kind.BLOCK && holder.frame == scope.frame ? holder : null;
    }

    private Occurrence read(Occurrence occurrence) {
        searches.add(new Search(occurrence, scope, sureScope(occurrence.name), loop));
        return occurrence;
    }

    /** Binds as {@code define} and {@code import} do, and as {@code local} does at the top level. */
    private void bindInnermost(Occurrence occurrence) {
        Scope home = scope;
        while (home.kind == Scope.Kind.BLOCK && !home.variables.containsKey(occurrence.name)) {
            home = Objects.requireNonNull(home.parent);
        }
        Variable own = scope.frame.variables.get(occurrence.name);
        if (own != null && own.isSlot) {
            meet(occurrence, own);
        }
        settle(bind(
                occurrence,
                home,
                Objects.requireNonNull(occurrence.statement).span().end()));
    }

    private void assign(Occurrence target, boolean isLocal, int end) {
        Scope frame = scope.frame;
        String name = target.name;
        if (frame.function == null && isLocal) {
            bindInnermost(target);
            return;
        }
        Scope sure = sureScope(name);
        if (sure != null && sure.frame == frame && sure != frame) {
            read(target);
            return;
        }
        boolean isOuter = isOuter(name);
        boolean stays =
                frame.function == null || sure == frame || isLocal || !isOuter || bindings.pins(frame.function, name);
        target.writesOutward = !stays;
        searches.add(new Search(target, scope, stays ? frame : sure, loop));
        if (stays) {
            Variable variable = bind(target, frame, end);
            settle(variable);
            variable.isSlot |= frame.function != null
                    && !isOuter
                    && variable.boundFrom == end
                    && bindings.mayBePrivate(frame.function, name);
        } else if (sure == null) {
            bind(target, frame, end);
        }
    }

    private boolean isOuter(String name) {
        for (Scope around = scope.frame.parent; around != null; around = around.parent) {
            if (around.kind == Scope.Kind.BLOCK && around.variables.containsKey(name)) {
                return true;
            }
        }
        return scope.frame.isNestedCall() || isBoundAtTop.test(name) || isBuiltin.test(name);
    }

    private void search(Search search, Map<String, Variable> unbound) {
        Occurrence occurrence = search.occurrence();
        boolean isReadEarly = false;
        for (Scope holder = search.from(); holder != null; holder = holder.parent) {
            Variable variable = holder.variables.get(occurrence.name);
            boolean isLast = holder == search.last();
            if (variable != null) {
                boolean mayBeBound = isLast || mayBeBound(variable, holder, search);
                if (mayBeBound || holder.kind == Scope.Kind.FILE) {
                    meet(occurrence, variable);
                    occurrence.choices++;
                    isReadEarly = !mayBeBound;
                }
            }
            if (isLast) {
                return;
            }
        }
        if (occurrence.variable == null) {
            occurrence.variable = unbound.computeIfAbsent(occurrence.name, name -> new Variable(name, null, 0));
        }
        occurrence.mayBeUnbound = true;
        Variable root = occurrence.variable.root();
        root.reachesGlobals = true;
        root.mayBeUnbound = true;
        root.isReadEarly |= isReadEarly;
    }

    private static boolean mayBeBound(Variable variable, Scope holder, Search search) {
        if (holder.frame != search.from().frame) {
            return true;
        }
        int horizon = search.occurrence().start;
        for (Loop around = search.loop();
                around != null && around.scope().depth >= holder.depth;
                around = around.outer()) {
            horizon = around.end();
        }
        // A read above a slot's first assignment does not see it, even on a later pass.
        return variable.boundFrom <= (variable.isSlot ? search.occurrence().start : horizon);
    }
}
