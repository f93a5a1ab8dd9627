package org.eigenscript.compiler;

import java.util.List;
import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Label;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.SimpleSpec;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Shapes;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.FormatSpec;
import org.eigenscript.syntax.tree.BinaryOperator;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Span;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.syntax.tree.UnaryOperator;

/** Emits expressions. Temporaries are allocated like a stack, and each is consumed by the instruction that uses it. */
final class Expressions {
    private static final int MOST_COMPARED = 16;

    private final FunctionCompiler function;
    private final ChunkBuilder code;

    Expressions(FunctionCompiler function) {
        this.function = function;
        this.code = function.code;
    }

    /** The operand for an expression's value: a constant, a variable's own register, or a new temporary. */
    int operand(Expr expression) {
        function.compiler.unit.checkStop();
        switch (expression.kind()) {
            case NUM -> {
                return code.constant(Value.of(((Expr.Num) expression).value()));
            }
            case STR -> {
                return code.string(((Expr.Str) expression).value());
            }
            case BOOL -> {
                return code.constant(Value.of(((Expr.Bool) expression).value()));
            }
            case NULL -> {
                return code.constant(Value.NULL);
            }
            case UNARY -> {
                Expr.Unary unary = (Expr.Unary) expression;
                if (unary.operator() == UnaryOperator.NEGATE && unary.operand() instanceof Expr.Num number) {
                    return code.constant(Value.of(-number.value()));
                }
            }
            case NAME -> {
                int register = function.names.register(((Expr.Name) expression).id());
                if (register != Variable.NONE) {
                    return register;
                }
            }
            default -> {}
        }
        int temporary = code.newRegister();
        into(expression, temporary);
        return Operand.consumed(temporary);
    }

    int[] operands(List<Expr> expressions) {
        int[] operands = new int[expressions.size()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = operand(expressions.get(i));
        }
        return operands;
    }

    /** Whether {@link #into} writes its target only with its last instruction, so that it may be a variable's. */
    static boolean writesOnce(Expr expression) {
        return switch (expression.kind()) {
            case NUM,
                    STR,
                    BOOL,
                    NULL,
                    FORMAT,
                    FORMATTED,
                    LIST,
                    LAMBDA,
                    UNARY,
                    BINARY,
                    CALL,
                    INDEX,
                    SLICE,
                    FIELD,
                    INTERROGATIVE,
                    PREDICATE -> true;
            case NAME, DICT, COMPREHENSION, LOGICAL, CONDITIONAL -> false;
        };
    }

    void into(Expr expression, int target) {
        int mark = code.top();
        switch (expression.kind()) {
            case NUM, STR, BOOL, NULL -> code.emit(Op.MOVE, target, operand(expression));
            case NAME -> function.names.read((Expr.Name) expression, target, Variable.NONE);
            case FORMAT -> {
                List<Expr> parts = ((Expr.Format) expression).parts();
                if (parts.size() == 1 && parts.getFirst() instanceof Expr.Formatted only) {
                    into(only, target);
                } else {
                    format(
                            parts,
                            parts.isEmpty() ? Variable.NONE : operand(parts.getFirst()),
                            expression.span(),
                            target);
                }
            }
            case FORMATTED -> {
                Expr.Formatted formatted = (Expr.Formatted) expression;
                int value = operand(formatted.value());
                int spec = operand(formatted.spec());
                int simple = formatted.spec() instanceof Expr.Str text
                        ? SimpleSpec.pack(FormatSpec.parse(text.value()))
                        : SimpleSpec.NONE;
                code.at(formatted.span()).emit(Op.FORMAT_VALUE, target, value, spec, code.constant(Value.of(simple)));
            }
            case CONDITIONAL -> conditional((Expr.Conditional) expression, target);
            case LIST -> variadic(Op.LIST, ((Expr.ListLiteral) expression).items(), expression, target);
            case DICT -> dict((Expr.DictLiteral) expression, target);
            case COMPREHENSION -> function.loops.comprehension((Expr.Comprehension) expression, target);
            case LAMBDA -> function.closure(((Expr.Lambda) expression).function(), target);
            case UNARY -> unary((Expr.Unary) expression, target);
            case BINARY -> {
                Expr.Binary binary = (Expr.Binary) expression;
                binary(binary.operator(), operand(binary.left()), binary.right(), binary.span(), target);
            }
            case LOGICAL -> logical((Expr.Logical) expression, target);
            case CALL -> function.calls.call((Expr.Call) expression, target);
            case INDEX -> {
                Expr.Index index = (Expr.Index) expression;
                int container = operand(index.target());
                getIndex(index, container, operand(index.index()), target);
            }
            case SLICE -> slice((Expr.Slice) expression, target);
            case FIELD -> getField((Expr.Field) expression, operand(((Expr.Field) expression).target()), target);
            case INTERROGATIVE -> function.calls.interrogative((Expr.Interrogative) expression, target);
            case PREDICATE ->
                code.at(expression.span())
                        .emit(
                                Op.BARE_PREDICATE,
                                target,
                                FunctionCompiler.immediate(((Expr.Predicate) expression).word()));
        }
        code.freeFrom(mark);
    }

    /** Emits a jump that is taken when an expression's truth equals {@code when}. */
    void branch(Expr expression, boolean when, Label target) {
        if (expression instanceof Expr.Unary unary && unary.operator() == UnaryOperator.NOT) {
            branch(unary.operand(), !when, target);
        } else if (expression instanceof Expr.Logical logical) {
            Label skip = new Label();
            branch(logical.left(), !logical.isAnd(), when == logical.isAnd() ? skip : target);
            branch(logical.right(), when, target);
            code.place(skip);
        } else {
            int mark = code.top();
            code.jump(when ? Op.JUMP_IF : Op.JUMP_UNLESS, target, operand(expression));
            code.freeFrom(mark);
        }
    }

    void binary(BinaryOperator operator, int left, Expr right, Span span, int target) {
        if (operator == BinaryOperator.IN) {
            membership(left, right, span, target);
            return;
        }
        int second = operand(right);
        code.at(span).emit(Op.performing(operator), target, left, second);
    }

    /** A short list of literals is never made: the value is compared with each in turn. */
    private void membership(int value, Expr container, Span span, int target) {
        if (!(container instanceof Expr.ListLiteral list && areFewLiterals(list.items()))) {
            int searched = operand(container);
            code.at(span).emit(Op.CONTAINS, target, searched, value);
            return;
        }
        Label found = new Label();
        Label done = new Label();
        int same = code.newRegister();
        for (Expr item : list.items()) {
            binary(BinaryOperator.EQUAL, Operand.borrowed(value), item, span, same);
            code.jump(Op.JUMP_IF, found, Operand.consumed(same));
        }
        function.drop(value);
        code.emit(Op.MOVE, target, code.constant(Value.FALSE));
        code.jump(Op.JUMP, done);
        code.place(found);
        function.drop(value);
        code.emit(Op.MOVE, target, code.constant(Value.TRUE));
        code.place(done);
    }

    private static boolean areFewLiterals(List<Expr> items) {
        boolean are = !items.isEmpty() && items.size() <= MOST_COMPARED;
        for (int i = 0; are && i < items.size(); i++) {
            are = items.get(i) instanceof Expr.Str
                    || items.get(i) instanceof Expr.Num
                    || items.get(i) instanceof Expr.Null;
        }
        return are;
    }

    private void conditional(Expr.Conditional conditional, int target) {
        Label otherwise = new Label();
        Label done = new Label();
        branch(conditional.test(), false, otherwise);
        into(conditional.ifTrue(), target);
        code.jump(Op.JUMP, done);
        code.place(otherwise);
        into(conditional.ifFalse(), target);
        code.place(done);
    }

    void getIndex(Expr.Index syntax, int container, int index, int target) {
        if (syntax.index() instanceof Expr.Str) {
            code.at(syntax.span()).emit(Op.GET_FIELD, target, container, index, code.newSite(), 1);
        } else {
            code.at(syntax.span()).emit(Op.GET_INDEX, target, container, index);
        }
    }

    void getField(Expr.Field syntax, int container, int target) {
        code.at(syntax.span()).emit(Op.GET_FIELD, target, container, code.string(syntax.key()), code.newSite(), 0);
    }

    /** Emits an f-string whose first part has an operand already. A part reads as it was before any call in a later one. */
    void format(List<Expr> parts, int first, Span span, int target) {
        int lastCall = parts.size() - 1;
        while (lastCall > 0 && !hasCall(parts.get(lastCall))) {
            lastCall--;
        }
        int[] values = new int[parts.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = i == 0 ? first : operand(parts.get(i));
            if (i < lastCall && !Operand.isConstant(values[i]) && !(parts.get(i) instanceof Expr.Formatted)) {
                int frozen = Operand.isConsumed(values[i]) ? Operand.borrowed(values[i]) : code.newRegister();
                code.at(span).emit(Op.FREEZE, frozen, values[i]);
                values[i] = Operand.consumed(frozen);
            }
        }
        code.at(span).emitVariadic(Op.FORMAT, values, target);
    }

    private boolean hasCall(Expr part) {
        return !(part instanceof Expr.Str || part instanceof Expr.Name)
                && new Facts(function.compiler.unit, List.of(new Stmt.Evaluate(part, part.span()))).hasCall;
    }

    private void variadic(Op op, List<Expr> items, Expr whole, int target) {
        int[] values = operands(items);
        code.at(whole.span()).emitVariadic(op, values, target);
    }

    private void unary(Expr.Unary unary, int target) {
        Op op = switch (unary.operator()) {
            case NEGATE -> Op.NEGATE;
            case NOT -> Op.NOT;
            case COMPLEMENT -> Op.COMPLEMENT;
        };
        int value = operand(unary.operand());
        code.at(unary.span()).emit(op, target, value);
    }

    private void logical(Expr.Logical logical, int target) {
        Label done = new Label();
        into(logical.left(), target);
        code.jump(logical.isAnd() ? Op.JUMP_UNLESS : Op.JUMP_IF, done, target);
        into(logical.right(), target);
        code.place(done);
    }

    private void slice(Expr.Slice slice, int target) {
        int sequence = operand(slice.target());
        int from = slice.from() == null ? code.constant(Value.NULL) : operand(slice.from());
        int to = slice.to() == null ? code.constant(Value.NULL) : operand(slice.to());
        code.at(slice.span()).emit(Op.SLICE, target, sequence, from, to);
    }

    /** The leading entries whose keys are distinct literals make a record; the rest are put one by one. */
    private void dict(Expr.DictLiteral dict, int target) {
        Heap heap = function.compiler.heap;
        long shape = Shapes.empty(heap);
        int fields = 0;
        while (fields < Math.min(dict.keys().size(), Shapes.MAX_SHARED_KEYS)
                && dict.keys().get(fields) instanceof Expr.Str literal) {
            long key = code.constantValue(code.string(literal.value()));
            if (Shapes.find(shape, key) >= 0) {
                break;
            }
            shape = Shapes.extend(heap, shape, key);
            fields++;
        }
        int mark = code.top();
        int shapeOperand = code.constant(shape);
        int[] values = operands(dict.values().subList(0, fields));
        code.at(dict.span()).emitVariadic(Op.RECORD, values, target, shapeOperand);
        for (int i = fields; i < dict.keys().size(); i++) {
            code.freeFrom(mark);
            int key = operand(dict.keys().get(i));
            int value = operand(dict.values().get(i));
            code.at(dict.span()).emit(Op.PUT, target, key, value);
        }
    }
}
