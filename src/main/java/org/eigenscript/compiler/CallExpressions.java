package org.eigenscript.compiler;

import java.util.Objects;
import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Handler;
import org.eigenscript.bytecode.Label;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Reading;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Question;

/** Emits calls, and the forms that look like them: readings of a binding, {@code eval} and {@code dispatch}. */
final class CallExpressions {
    private static final int DISPATCH_ARGUMENTS = 3;

    private final FunctionCompiler function;
    private final ChunkBuilder code;

    CallExpressions(FunctionCompiler function) {
        this.function = function;
        this.code = function.code;
    }

    void call(Expr.Call call, int target) {
        Expr.Name subject = Facts.subjectOfReading(call);
        if (subject != null) {
            reading(call, subject, target);
            return;
        }
        int callee = function.expressions.operand(call.callee());
        int[] arguments = function.expressions.operands(call.arguments());
        boolean runsUnit = Facts.calls(call, BuiltinNames.EVAL) || Facts.calls(call, BuiltinNames.LOAD_FILE);
        code.at(call.span());
        if (Facts.calls(call, BuiltinNames.DISPATCH) && arguments.length == DISPATCH_ARGUMENTS) {
            dispatch(callee, arguments, target);
        } else if (arguments.length == 1
                && (Facts.calls(call, BuiltinNames.EVAL) || function.compiler.needs.evalEscapes)) {
            int resolved = code.newRegister();
            code.emit(
                    Op.RESOLVE_EVAL,
                    resolved,
                    callee,
                    Operand.borrowed(arguments[0]),
                    function.names.places.innermostNamespace(),
                    function.names.homeNamespace());
            emitCall(Operand.consumed(resolved), arguments, target, runsUnit);
        } else {
            emitCall(callee, arguments, target, runsUnit);
        }
    }

    private void emitCall(int callee, int[] arguments, int target, boolean lendsLoopTotal) {
        if (lendsLoopTotal) {
            function.loops.lendTotal(true);
        }
        emitCall(callee, arguments, target);
        if (lendsLoopTotal) {
            function.loops.lendTotal(false);
        }
    }

    void emitCall(int callee, int[] arguments, int target) {
        code.emitVariadic(Op.CALL, arguments, target, callee, code.newSite());
    }

    /** Emits a jump that is taken unless a callee is still the builtin of a name. */
    void jumpIfRebound(int callee, String builtin, Label rebound) {
        code.jump(
                Op.JUMP_UNLESS_SAME,
                rebound,
                Operand.borrowed(callee),
                code.constant(function.compiler.unit.library.builtin(builtin)));
    }

    /** A direct {@code dispatch} is an ordinary call of the table's entry, so it needs no Java stack. */
    private void dispatch(int callee, int[] arguments, int target) {
        Label rebound = new Label();
        Label missing = new Label();
        Label done = new Label();
        int entry = code.newRegister();
        jumpIfRebound(callee, BuiltinNames.DISPATCH, rebound);
        code.emit(Op.DISPATCH_TARGET, entry, arguments[0], arguments[1]);
        code.jump(Op.JUMP_IF_SAME, missing, entry, code.constant(Value.NULL));
        emitCall(Operand.consumed(entry), new int[] {arguments[2]}, target, function.compiler.needs.loopCounters);
        code.jump(Op.JUMP, done);
        code.place(missing);
        function.drop(arguments[2]);
        function.clear(target);
        code.jump(Op.JUMP, done);
        code.place(rebound);
        emitCall(callee, arguments, target);
        code.place(done);
    }

    private void reading(Expr.Call call, Expr.Name subject, int target) {
        int trajectory = code.newRegister();
        int value = code.newRegister();
        if (call.callee() instanceof Expr.Name name && Reading.named(name.id()) == Reading.OBSERVE) {
            // Alone among the readings, it takes an unbound name for one that holds null.
            read(subject, value, trajectory, () -> {});
        } else if (call.callee() instanceof Expr.Predicate predicate && function.names.mayBeUnbound(subject.id())) {
            // Under 'unobserved', the predicate's own error comes before that of an unbound name.
            read(subject, value, trajectory, () -> {
                code.at(call.span()).emit(Op.BARE_PREDICATE, value, FunctionCompiler.immediate(predicate.word()));
                function.names.read(subject, value, trajectory);
            });
        } else {
            function.names.read(subject, value, trajectory);
        }
        Op op = Op.READ;
        Enum<?> form;
        if (call.callee() instanceof Expr.Predicate predicate) {
            op = Op.PREDICATE;
            form = predicate.word();
        } else {
            form = Objects.requireNonNull(Reading.named(((Expr.Name) call.callee()).id()));
        }
        code.at(call.span())
                .emit(
                        op,
                        target,
                        Operand.consumed(trajectory),
                        Operand.consumed(value),
                        FunctionCompiler.immediate(form));
    }

    /** Emits a read that, where the name is unbound, gives null and runs other code instead of raising. */
    private void read(Expr.Name subject, int value, int trajectory, Runnable ifUnbound) {
        Label done = new Label();
        int start = code.pc();
        function.names.read(subject, value, trajectory);
        code.jump(Op.JUMP, done);
        code.addHandler(new Handler(start, code.pc(), code.pc(), Operand.registerIndex(value)));
        function.clear(value);
        ifUnbound.run();
        code.place(done);
    }

    void interrogative(Expr.Interrogative asked, int target) {
        int question = FunctionCompiler.immediate(asked.question());
        if (!(asked.subject() instanceof Expr.Name subject)) {
            int value = function.expressions.operand(asked.subject());
            code.at(asked.span()).emit(Op.ASK_VALUE, target, value, question);
            return;
        }
        int name = code.string(subject.id());
        Expr qualifier = asked.atLine() != null ? asked.atLine() : asked.whenOrdinal();
        if (qualifier != null) {
            int place = function.expressions.operand(qualifier);
            code.at(asked.span()).emit(asked.atLine() != null ? Op.ASK_AT : Op.ASK_WHEN, target, name, place, question);
            return;
        }
        int trajectory = code.newRegister();
        int value = code.newRegister();
        function.names.read(subject, value, trajectory);
        code.at(asked.span());
        if (asked.question() == Question.PREV) {
            function.clear(trajectory);
            function.clear(value);
            code.emit(Op.PREVIOUS, target, name);
        } else {
            code.emit(Op.ASK, target, name, Operand.consumed(trajectory), Operand.consumed(value), question);
        }
    }
}
