package org.eigenscript.compiler;

import java.util.Objects;
import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Handler;
import org.eigenscript.bytecode.Label;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Question;
import org.eigenscript.syntax.tree.Reading;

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
        if (function.compiler.unit.needs.bindsDispatch) {
            jumpIfRebound(callee, BuiltinNames.DISPATCH, rebound);
        } else {
            jumpIfReplaced(callee, rebound);
        }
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

    /**
     * Another file may bind {@code dispatch} for a purpose of its own, as the C implementation's {@code ui} toolkit does. A call
     * that its function cannot take is still meant for the builtin, which is what it gets there.
     */
    private void jumpIfReplaced(int callee, Label replaced) {
        Label builtin = new Label();
        int refuses = code.newRegister();
        int original = code.constant(function.compiler.unit.library.builtin(BuiltinNames.DISPATCH));
        code.jump(Op.JUMP_IF_SAME, builtin, Operand.borrowed(callee), original);
        code.emit(Op.REFUSES_ARGUMENTS, refuses, Operand.borrowed(callee), DISPATCH_ARGUMENTS);
        code.jump(Op.JUMP_UNLESS_SAME, replaced, Operand.consumed(refuses), code.constant(Value.TRUE));
        function.drop(callee);
        code.place(builtin);
    }

    private void reading(Expr.Call call, Expr.Name subject, int target) {
        Expr tolerance = Facts.tolerance(call);
        // The tolerance comes first, since working it out may assign the subject.
        int limit = tolerance == null ? Variable.NONE : function.expressions.operand(tolerance);
        int trajectory = code.newRegister();
        int value = code.newRegister();
        Op op = Op.READ;
        Enum<?> form;
        if (call.callee() instanceof Expr.Predicate predicate) {
            op = Op.PREDICATE;
            form = predicate.word();
            readForPredicate(call, predicate, subject, value, trajectory);
        } else {
            form = Objects.requireNonNull(Reading.named(((Expr.Name) call.callee()).id()));
            function.names.read(subject, value, trajectory);
        }
        int word = FunctionCompiler.immediate(form);
        code.at(call.span());
        if (tolerance == null) {
            code.emit(op, target, Operand.consumed(trajectory), Operand.consumed(value), word);
        } else {
            code.emit(Op.PREDICATE_WITHIN, target, Operand.consumed(trajectory), Operand.consumed(value), limit, word);
        }
    }

    /** Under {@code unobserved}, a predicate's own error comes before that of an unbound name. */
    private void readForPredicate(
            Expr.Call call, Expr.Predicate predicate, Expr.Name subject, int value, int trajectory) {
        int start = code.pc();
        function.names.read(subject, value, trajectory);
        if (function.names.mayBeUnbound(subject.id())) {
            Label done = new Label();
            code.jump(Op.JUMP, done);
            code.addHandler(new Handler(start, code.pc(), code.pc(), Operand.registerIndex(value)));
            function.clear(value);
            code.at(call.span()).emit(Op.BARE_PREDICATE, value, FunctionCompiler.immediate(predicate.word()));
            function.names.read(subject, value, trajectory);
            code.place(done);
        }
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
