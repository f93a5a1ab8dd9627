package org.eigenscript.compiler;

import java.util.List;
import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Label;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.compiler.Places.Write;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.tree.BinaryOperator;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.syntax.tree.Span;
import org.eigenscript.syntax.tree.Stmt;
import org.jspecify.annotations.Nullable;

/** Emits statements. A unit's last statement also leaves its value in a register, for {@code eval} to return. */
final class Statements {
    /** In place of a result register: the statement's value is not wanted. */
    static final int DISCARD = -1;

    private final FunctionCompiler function;
    private final ChunkBuilder code;
    private int unobservedDepth;

    Statements(FunctionCompiler function) {
        this.function = function;
        this.code = function.code;
    }

    int unobservedDepth() {
        return unobservedDepth;
    }

    void block(List<Stmt> body, int result) {
        for (int i = 0; i < body.size(); i++) {
            int mark = code.top();
            statement(body.get(i), i == body.size() - 1 ? result : DISCARD);
            code.freeFrom(mark);
        }
    }

    /** A block that may be skipped or left early, so that nothing after it can count on what it binds. */
    void optionalBlock(List<Stmt> body, int result) {
        int bound = function.names.boundSoFar();
        block(body, result);
        function.names.forget(bound);
    }

    private void statement(Stmt statement, int result) {
        function.compiler.unit.checkStop();
        function.tracing.line(statement.span());
        if (statement.kind() != Stmt.Kind.LOOP) {
            function.tracing.stoppingPlace(statement.span());
        }
        switch (statement.kind()) {
            case EVALUATE ->
                function.drop(keep(function.expressions.operand(((Stmt.Evaluate) statement).value()), result));
            case ASSIGN -> assign((Stmt.Assign) statement, result);
            case ASSIGN_INDEX -> assignIndex((Stmt.AssignIndex) statement, result);
            case ASSIGN_FIELD -> assignField((Stmt.AssignField) statement, result);
            case DESTRUCTURE -> destructure((Stmt.Destructure) statement, result);
            case DEFINE -> {
                FunctionSyntax defined = ((Stmt.Define) statement).function();
                int closure = code.newRegister();
                function.names.expect(defined.name());
                function.closure(defined, closure);
                code.at(statement.span());
                function.names.bindInnermost(defined.name(), keep(Operand.consumed(closure), result), Write.BINDING);
            }
            case IMPORT -> importModule((Stmt.Import) statement, result);
            case IF -> ifChain(((Stmt.If) statement).arms(), result);
            case MATCH -> match((Stmt.Match) statement, result);
            case LOOP -> function.loops.whileLoop((Stmt.Loop) statement);
            case FOR -> function.loops.forLoop((Stmt.For) statement);
            case TRY -> function.attempts.withCatch((Stmt.Try) statement, result);
            case FINALLY -> function.attempts.withFinally((Stmt.Finally) statement, result);
            case UNOBSERVED -> unobserved(((Stmt.Unobserved) statement).body(), result);
            case RETURN -> {
                Expr returned = ((Stmt.Return) statement).value();
                int value = returned == null ? code.constant(Value.NULL) : function.expressions.operand(returned);
                function.attempts.emitReturn(value);
            }
            case BREAK, CONTINUE -> function.attempts.emitLoopExit(statement.kind());
        }
    }

    /** Copies a value to the result register, if there is one, and hands its operand on. */
    private int keep(int value, int result) {
        if (result != DISCARD) {
            code.emit(Op.MOVE, result, Operand.borrowed(value));
        }
        return value;
    }

    private void assign(Stmt.Assign assign, int result) {
        String name = assign.target().id();
        Expr value = assign.operator() == null
                ? assign.value()
                : new Expr.Binary(assign.operator(), assign.target(), assign.value(), assign.span());
        int register = result == DISCARD
                        && Expressions.writesOnce(value)
                        && !function.isTopLevel()
                        && !mustLetGo(value, assign.target())
                ? function.names.plainTarget(name)
                : Variable.NONE;
        if (register != Variable.NONE) {
            function.expressions.into(value, register);
            markIfCompound(assign.operator());
            function.names.notePlainAssignment(name);
            return;
        }
        int operand = Appends.adds(value, assign.target())
                ? new Appends(
                                function,
                                () -> function.names.assign(name, code.string(""), assign.local(), Write.UNRECORDED))
                        .value(value)
                : function.expressions.operand(value);
        markIfCompound(assign.operator());
        code.at(assign.span());
        function.names.assign(name, keep(operand, result), assign.local(), Write.ASSIGNMENT);
    }

    /** A watched register keeps its value during a sum, so a string in it grows in place only if it lets go first. */
    private boolean mustLetGo(Expr value, Expr target) {
        return function.compiler.needs.watched ? Appends.adds(value, target) : Appends.addsSeveral(value, target);
    }

    /** Called just after the operator of an assignment, if it has one, has been emitted. */
    private void markIfCompound(@Nullable BinaryOperator operator) {
        if (operator == BinaryOperator.ADD || operator == BinaryOperator.MULTIPLY) {
            code.markCompound();
        }
    }

    private void assignIndex(Stmt.AssignIndex assign, int result) {
        Expr.Index target = assign.target();
        int container = function.expressions.operand(target.target());
        int index = function.expressions.operand(target.index());
        int current = assign.operator() == null ? Variable.NONE : code.newRegister();
        if (assign.operator() != null) {
            function.expressions.getIndex(target, Operand.borrowed(container), Operand.borrowed(index), current);
        }
        int value = stored(
                target,
                current,
                assign.operator(),
                assign.value(),
                assign.span(),
                () -> setIndex(assign, Operand.borrowed(container), Operand.borrowed(index), code.string("")));
        setIndex(assign, container, index, keep(value, result));
    }

    private void setIndex(Stmt.AssignIndex assign, int container, int index, int value) {
        if (assign.target().index() instanceof Expr.Str) {
            code.at(assign.span()).emit(Op.SET_FIELD, container, index, value, code.newSite(), 1);
        } else {
            code.at(assign.span()).emit(Op.SET_INDEX, container, index, value);
        }
    }

    private void assignField(Stmt.AssignField assign, int result) {
        Expr.Field target = assign.target();
        int container = function.expressions.operand(target.target());
        int current = assign.operator() == null ? Variable.NONE : code.newRegister();
        if (assign.operator() != null) {
            function.expressions.getField(target, Operand.borrowed(container), current);
        }
        int value = stored(
                target,
                current,
                assign.operator(),
                assign.value(),
                assign.span(),
                () -> setField(assign, Operand.borrowed(container), code.string("")));
        setField(assign, container, keep(value, result));
    }

    private void setField(Stmt.AssignField assign, int container, int value) {
        code.at(assign.span())
                .emit(Op.SET_FIELD, container, code.string(assign.target().key()), value, code.newSite(), 0);
    }

    /** The operand for what an item or a field gets. With an operator, its present value is in a temporary. */
    private int stored(
            Expr target, int current, @Nullable BinaryOperator operator, Expr right, Span span, Runnable letGo) {
        if (operator == null) {
            return Appends.adds(right, target)
                    ? new Appends(function, letGo).value(right)
                    : function.expressions.operand(right);
        }
        if (Appends.mayJoin(operator, right)) {
            new Appends(function, letGo).add(current, right, span);
        } else {
            function.expressions.binary(operator, Operand.consumed(current), right, span, current);
        }
        markIfCompound(operator);
        return Operand.consumed(current);
    }

    private void destructure(Stmt.Destructure destructure, int result) {
        List<Expr.Name> targets = destructure.targets();
        int[] values = new int[targets.size()];
        if (destructure.value() instanceof Expr.ListLiteral literal
                && literal.items().size() == values.length) {
            for (int i = 0; i < values.length; i++) {
                values[i] = code.newRegister();
                function.expressions.into(literal.items().get(i), values[i]);
            }
            code.at(destructure.span());
        } else {
            int list = function.expressions.operand(destructure.value());
            for (int i = 0; i < values.length; i++) {
                values[i] = code.newRegister();
            }
            code.at(destructure.span());
            unpack(list, values);
        }
        keep(values[values.length - 1], result);
        for (int i = 0; i < values.length; i++) {
            function.names.assign(
                    targets.get(i).id(), Operand.consumed(values[i]), destructure.local(), Write.ASSIGNMENT);
        }
    }

    /** Emits the check that a list has an item for each register, and the moves of those items. */
    void unpack(int list, int[] registers) {
        code.emit(Op.CHECK_UNPACK, Operand.borrowed(list), registers.length);
        for (int i = 0; i < registers.length; i++) {
            code.emit(
                    Op.GET_INDEX,
                    registers[i],
                    i == registers.length - 1 ? list : Operand.borrowed(list),
                    code.constant(Value.of(i)));
        }
    }

    private void importModule(Stmt.Import statement, int result) {
        int module = code.newRegister();
        function.loops.lendTotal(true);
        code.at(statement.span()).emit(Op.IMPORT, module, code.string(statement.module()));
        function.loops.lendTotal(false);
        String path = statement.path();
        for (int dot = path.lastIndexOf('.'); dot >= 0; dot = path.lastIndexOf('.')) {
            int folder = code.newRegister();
            code.emit(Op.MODULE_FOLDER, folder, code.string(path.substring(0, dot)));
            code.emit(
                    Op.SET_FIELD,
                    folder,
                    code.string(path.substring(dot + 1)),
                    Operand.consumed(module),
                    code.newSite(),
                    0);
            module = folder;
            path = path.substring(0, dot);
        }
        function.tracing.assign(path, module, Write.BINDING);
        function.names.bindInnermost(path, keep(Operand.consumed(module), result), Write.IMPLICIT);
    }

    private void ifChain(List<Stmt.Arm> arms, int result) {
        Label done = new Label();
        for (int i = 0; i < arms.size(); i++) {
            Stmt.Arm arm = arms.get(i);
            Label next = new Label();
            if (arm.test() != null) {
                if (i > 0) {
                    function.tracing.stoppingPlace(arm.test().span());
                }
                function.expressions.branch(arm.test(), false, next);
            }
            optionalBlock(arm.body(), result);
            if (i < arms.size() - 1) {
                code.jump(Op.JUMP, done);
            }
            code.place(next);
        }
        code.place(done);
    }

    private void match(Stmt.Match match, int result) {
        int subject = function.expressions.operand(match.subject());
        Label done = new Label();
        for (Stmt.Arm arm : match.arms()) {
            Label next = new Label();
            if (arm.test() != null) {
                int same = code.newRegister();
                function.expressions.binary(
                        BinaryOperator.EQUAL,
                        Operand.borrowed(subject),
                        arm.test(),
                        arm.test().span(),
                        same);
                code.jump(Op.JUMP_UNLESS, next, Operand.consumed(same));
                code.freeFrom(same);
            }
            function.drop(subject);
            optionalBlock(arm.body(), result);
            code.jump(Op.JUMP, done);
            code.place(next);
        }
        function.drop(subject);
        code.place(done);
    }

    private void unobserved(List<Stmt> body, int result) {
        if (!function.compiler.needs.observesAnything()) {
            block(body, result);
            return;
        }
        code.emit(Op.UNOBSERVE, 1);
        code.setUnobservedDepth(++unobservedDepth);
        block(body, result);
        code.emit(Op.UNOBSERVE, -1);
        code.setUnobservedDepth(--unobservedDepth);
    }

    void leaveUnobserved(int depth) {
        if (unobservedDepth > depth) {
            code.emit(Op.UNOBSERVE, depth - unobservedDepth);
        }
    }
}
