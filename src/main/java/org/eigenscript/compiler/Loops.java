package org.eigenscript.compiler;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Label;
import org.eigenscript.bytecode.Meters;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.compiler.Places.Write;
import org.eigenscript.heap.Shapes;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.LoopVariables;
import org.eigenscript.syntax.tree.Span;
import org.eigenscript.syntax.tree.Stmt;
import org.jspecify.annotations.Nullable;

/** Emits {@code loop while}, {@code for} and comprehensions, with the counters that the first keeps. */
final class Loops {
    /** The places that {@code break} and {@code continue} go to, and the unobserved blocks, scope and {@code try} around the body. */
    record Exits(
            Label onBreak,
            Label onContinue,
            int unobservedDepth,
            @Nullable Scope scope,
            int cleanups) {}

    /** A {@code for} or a comprehension under way. Only a loop over pairs keeps its {@code subject}, which may be a dict. */
    private record Iteration(
            int subject, int source, int index, int limit, int item, Label head, Label exit, Label end) {}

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
        enclosing.push(new Exits(
                onBreak,
                onContinue,
                function.statements.unobservedDepth(),
                function.names.places.current,
                function.attempts.depth()));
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
        function.tracing.stoppingPlace(loop.span());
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
        Iteration iteration = begin(loop.variables(), loop.source(), loop.span());
        boolean hidesParameters = function.names.blocks.enterForLocals(loop);
        int[] values = nextValues(iteration, loop.variables(), loop.span());
        boolean scoped = function.names.isScoped(loop);
        if (scoped) {
            function.names.enterPass(loop, values);
        } else {
            for (int i = 0; i < values.length; i++) {
                function.names.bindLoopSlot(loop.variables().names().get(i).id(), Operand.consumed(values[i]));
            }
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
        code.at(comprehension.span());
        if (comprehension.makesDict()) {
            code.emitVariadic(Op.RECORD, new int[0], target, code.constant(Shapes.empty(function.compiler.heap)));
        } else {
            code.emitVariadic(Op.LIST, new int[0], target);
        }
        fill(comprehension, target);
    }

    private void fill(Expr.Comprehension comprehension, int target) {
        int bound = function.names.boundSoFar();
        Span span = comprehension.span();
        Iteration iteration = begin(comprehension.variables(), comprehension.source(), span);
        Facts inside = function.compiler.unit.facts(comprehension);
        List<String> variables = comprehension.variables().ids();
        Scope scope = function.names.blocks.enter(variables, inside);
        int[] values = nextValues(iteration, comprehension.variables(), span);
        for (int i = 0; i < values.length; i++) {
            function.names.blocks.bind(scope, inside, variables.get(i), Operand.consumed(values[i]));
        }
        if (comprehension.filter() != null) {
            function.expressions.branch(comprehension.filter(), false, iteration.head());
        }
        int mark = code.top();
        switch (comprehension.adds()) {
            case ITEM -> {
                int element = function.expressions.operand(comprehension.element());
                code.at(span).emit(Op.PUSH, target, element);
            }
            case ENTRY -> {
                Expr.DictLiteral entry = (Expr.DictLiteral) comprehension.element();
                int key = function.expressions.operand(entry.keys().getFirst());
                int value = function.expressions.operand(entry.values().getFirst());
                code.at(span).emit(Op.PUT, target, key, value);
            }
            case NESTED -> fill((Expr.Comprehension) comprehension.element(), target);
        }
        code.freeFrom(mark);
        function.names.leave();
        finish(iteration);
        function.tracing.endBlocks();
        function.names.forget(bound);
    }

    private Iteration begin(LoopVariables variables, Expr sequence, Span span) {
        boolean takesPairs = variables.form() == LoopVariables.Form.PAIR;
        int subject = code.newRegister();
        int source = takesPairs ? code.newRegister() : subject;
        int index = code.newRegister();
        int limit = code.newRegister();
        Iteration iteration =
                new Iteration(subject, source, index, limit, code.newRegister(), new Label(), new Label(), new Label());
        Label ready = new Label();
        int mark = code.top();
        int walked = subject;
        if (takesPairs) {
            function.expressions.into(sequence, subject);
        } else if (sequence instanceof Expr.Call call && Facts.calls(call, BuiltinNames.RANGE)) {
            range(call, new int[] {index, limit, source}, ready);
        } else {
            walked = function.expressions.operand(sequence);
        }
        code.at(span).emit(Op.LOOP_ITEMS, source, walked, takesPairs ? 1 : 0);
        code.freeFrom(mark);
        code.emit(Op.LOOP_LENGTH, limit, source, 1);
        code.emit(Op.MOVE, index, number(0));
        code.place(ready);
        return iteration;
    }

    /** Emits the head of the loop. Returns the temporaries that then hold the values of its variables. */
    private int[] nextValues(Iteration iteration, LoopVariables variables, Span span) {
        nextItem(iteration, span);
        int item = iteration.item();
        if (variables.form() == LoopVariables.Form.ITEM) {
            return new int[] {item};
        }
        int[] values = new int[variables.names().size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = code.newRegister();
        }
        Label done = new Label();
        if (variables.form() == LoopVariables.Form.PAIR) {
            Label isList = new Label();
            code.jump(Op.JUMP_IF_SAME, isList, iteration.subject(), iteration.source());
            code.emit(Op.MOVE, values[0], Operand.consumed(item));
            code.emit(Op.GET_INDEX, values[1], iteration.subject(), values[0]);
            code.jump(Op.JUMP_UNLESS_SAME, done, values[1], code.constant(Value.NULL));
            // An earlier pass may have removed the key.
            code.emit(Op.CONTAINS, item, iteration.subject(), values[0]);
            code.jump(Op.JUMP_IF, done, Operand.consumed(item));
            code.jump(Op.JUMP, iteration.head());
            code.place(isList);
        }
        function.statements.unpack(Operand.consumed(item), values);
        code.place(done);
        return values;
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
        if (iteration.subject() != iteration.source()) {
            function.clear(iteration.subject());
        }
        code.freeFrom(iteration.subject());
    }
}
