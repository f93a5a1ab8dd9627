package org.eigenscript.compiler;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Label;
import org.eigenscript.bytecode.Meters;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Span;
import org.eigenscript.syntax.tree.Stmt;
import org.jspecify.annotations.Nullable;

/** Emits {@code loop while}, {@code for} and comprehensions, with the counters that the first keeps. */
final class Loops {
    /** The places that {@code break} and {@code continue} go to, and the unobserved blocks and scope around the body. */
    record Exits(
            Label onBreak,
            Label onContinue,
            int unobservedDepth,
            @Nullable Scope scope) {}

    /** A {@code for} or a comprehension under way. */
    private record Iteration(int source, int index, int limit, int item, Label head, Label exit, Label end) {}

    private final FunctionCompiler function;
    private final ChunkBuilder code;
    private final Deque<Exits> enclosing = new ArrayDeque<>();
    private int total = Variable.NONE;
    private int quiet = Variable.NONE;

    Loops(FunctionCompiler function) {
        this.function = function;
        this.code = function.code;
    }

    Exits innermost() {
        return enclosing.getFirst();
    }

    void prologue() {
        if (function.countsLoops) {
            total = code.newRegister();
            if (function.compiler.needs.loopCounters || function.isTopLevel()) {
                code.emit(Op.SWAP_LOOP_TOTAL, total, number(0));
            } else {
                code.emit(Op.MOVE, total, number(0));
            }
        }
        if (function.facts.hasBarePredicate) {
            quiet = code.newRegister();
            code.emit(Op.MOVE, quiet, number(0));
        }
    }

    /** Leaves this call's total for another unit or the callee of a {@code dispatch} to start from, or takes it back. */
    void lendTotal(boolean lend) {
        if (function.countsLoops) {
            int unused = code.newRegister();
            code.emit(Op.SWAP_LOOP_TOTAL, unused, lend ? total : number(0));
            code.freeFrom(unused);
        }
    }

    private int number(double value) {
        return code.constant(Value.of(value));
    }

    private void body(List<Stmt> body, Label onBreak, Label onContinue) {
        enclosing.push(
                new Exits(onBreak, onContinue, function.statements.unobservedDepth(), function.names.places.current));
        function.statements.block(body, Statements.DISCARD);
        enclosing.pop();
    }

    void whileLoop(Stmt.Loop loop) {
        Label head = new Label();
        Label end = new Label();
        Label finished = new Label();
        Label stalled = new Label();
        Label done = new Label();
        boolean mayStall = function.facts.hasBarePredicate
                && LastAssignments.hasBarePredicate(function.compiler.unit, loop.condition());
        int bound = function.names.boundSoFar();
        code.place(head);
        code.at(loop.span()).jump(Op.LOOP, end);
        function.tracing.line(loop.span());
        function.expressions.branch(loop.condition(), false, finished);
        chargePass(loop.span());
        body(loop.body(), done, head);
        code.at(loop.span());
        if (function.countsLoops) {
            code.emit(Op.ADD, total, total, number(1));
            function.names.bindInnermost(
                    Facts.LOOP_ITERATIONS,
                    total,
                    function.compiler.needs.loopCounters ? Write.IMPLICIT : Write.UNRECORDED);
        }
        if (mayStall) {
            stallCheck(head, stalled);
        }
        code.jump(Op.JUMP, head);
        code.place(end);
        if (mayStall) {
            code.place(stalled);
            code.emit(Op.MOVE, quiet, number(0));
            if (function.countsLoops) {
                code.emit(Op.MOVE, total, number(0));
            }
            noteExit("stalled");
            code.jump(Op.JUMP, done);
        }
        code.place(finished);
        noteExit("normal");
        code.place(done);
        function.names.forget(bound);
    }

    private void stallCheck(Label head, Label stalled) {
        Label moved = new Label();
        int test = code.newRegister();
        code.emit(Op.IS_QUIET, test);
        code.jump(Op.JUMP_UNLESS, moved, Operand.consumed(test));
        code.emit(Op.ADD, quiet, quiet, number(1));
        code.emit(Op.LESS, test, quiet, number(Compiler.STALL_PASSES));
        code.jump(Op.JUMP_UNLESS, stalled, Operand.consumed(test));
        code.jump(Op.JUMP, head);
        code.place(moved);
        code.emit(Op.MOVE, quiet, number(0));
        code.freeFrom(test);
    }

    private void noteExit(String how) {
        if (function.countsLoops) {
            function.names.bindInnermost(Facts.LOOP_EXIT, code.string(how), Write.BINDING);
        }
    }

    void forLoop(Stmt.For loop) {
        int bound = function.names.boundSoFar();
        Iteration iteration = begin(loop.source(), loop.span());
        boolean hidesParameters = function.names.blocks.enterForLocals(loop);
        nextItem(iteration, loop.span());
        boolean scoped = function.names.isScoped(loop);
        if (scoped) {
            function.names.enterPass(loop, iteration.item());
        } else {
            function.names.bindLoopSlot(loop.variable().id(), Operand.consumed(iteration.item()));
        }
        body(loop.body(), iteration.exit(), iteration.head());
        if (scoped) {
            function.names.leave();
        }
        if (hidesParameters) {
            function.names.leave();
        }
        finish(iteration);
        function.names.forget(bound);
    }

    void comprehension(Expr.Comprehension comprehension, int target) {
        int bound = function.names.boundSoFar();
        code.at(comprehension.span()).emitVariadic(Op.LIST, new int[0], target);
        Iteration iteration = begin(comprehension.source(), comprehension.span());
        Facts inside = function.compiler.unit.facts(comprehension);
        Scope scope = function.names.blocks.enter(comprehension.variable().id(), inside);
        nextItem(iteration, comprehension.span());
        function.names.blocks.bind(scope, inside, Operand.consumed(iteration.item()));
        if (comprehension.filter() != null) {
            function.expressions.branch(comprehension.filter(), false, iteration.head());
        }
        int mark = code.top();
        int element = function.expressions.operand(comprehension.element());
        code.at(comprehension.span()).emit(Op.PUSH, target, element);
        code.freeFrom(mark);
        function.names.leave();
        finish(iteration);
        function.names.forget(bound);
    }

    private Iteration begin(Expr sequence, Span span) {
        int source = code.newRegister();
        int index = code.newRegister();
        int limit = code.newRegister();
        Iteration iteration =
                new Iteration(source, index, limit, code.newRegister(), new Label(), new Label(), new Label());
        Label ready = new Label();
        if (sequence instanceof Expr.Call call && Facts.calls(call, BuiltinNames.RANGE)) {
            range(call, new int[] {index, limit, source}, ready);
        } else {
            function.expressions.into(sequence, source);
        }
        code.at(span).emit(Op.LOOP_LENGTH, limit, source);
        code.emit(Op.MOVE, index, number(0));
        code.place(ready);
        return iteration;
    }

    private void nextItem(Iteration iteration, Span span) {
        code.place(iteration.head());
        code.at(span).jump(Op.LOOP, iteration.end());
        code.jump(
                Op.NEXT, iteration.exit(), iteration.item(), iteration.source(), iteration.index(), iteration.limit());
        chargePass(span);
    }

    private void chargePass(Span span) {
        Meters meters = function.compiler.needs.meters;
        if (meters != null) {
            meters.chargePass(code.at(span));
        }
    }

    /** Counts without making a list, unless {@code range} has been rebound. */
    private void range(Expr.Call call, int[] startEndStep, Label ready) {
        int mark = code.top();
        int callee = function.expressions.operand(call.callee());
        int[] arguments = function.expressions.operands(call.arguments());
        int[] borrowed = new int[arguments.length];
        for (int i = 0; i < arguments.length; i++) {
            borrowed[i] = Operand.borrowed(arguments[i]);
        }
        Label rebound = new Label();
        code.at(call.span());
        function.calls.jumpIfRebound(callee, BuiltinNames.RANGE, rebound);
        int last = startEndStep.length - 1;
        for (int part = 0; part <= last; part++) {
            code.emitVariadic(Op.RANGE, part == last ? arguments : borrowed, startEndStep[part], part);
        }
        code.jump(Op.JUMP, ready);
        code.place(rebound);
        function.calls.emitCall(callee, arguments, startEndStep[last]);
        code.freeFrom(mark);
    }

    private void finish(Iteration iteration) {
        code.jump(Op.JUMP, iteration.head());
        code.place(iteration.end());
        code.place(iteration.exit());
        function.clear(iteration.source());
        for (int register = iteration.item() + Operand.register(1);
                register < code.top();
                register += Operand.register(1)) {
            function.clear(register);
        }
        code.freeFrom(iteration.source());
    }
}
