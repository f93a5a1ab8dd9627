package org.eigenscript.compiler;

import java.util.ArrayDeque;
import java.util.Deque;
import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Label;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.syntax.tree.BinaryOperator;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Span;
import org.jspecify.annotations.Nullable;

/**
 * Emits the value of an assignment that may add to the string in its own target, as {@code s += t}, {@code s is s + a + b} and
 * {@code s is f"{s}..."} do. If that string is long and has room, the target lets go of it first, so that it grows in place;
 * otherwise building a string would copy it at every step.
 */
final class Appends {
    private final FunctionCompiler function;
    private final ChunkBuilder code;

    /** Emits a store of the empty string in the target, which is about to be overwritten anyway. */
    private final Runnable letGo;

    Appends(FunctionCompiler function, Runnable letGo) {
        this.function = function;
        code = function.code;
        this.letGo = letGo;
    }

    /** Whether an operator may join strings, for all that the text of its right operand shows. */
    static boolean mayJoin(@Nullable BinaryOperator operator, Expr right) {
        boolean numeric = right instanceof Expr.Num
                || right instanceof Expr.Unary
                || (right instanceof Expr.Binary binary
                        && binary.operator() != BinaryOperator.ADD
                        && !repeatsText(binary));
        return operator == BinaryOperator.ADD && !numeric;
    }

    private static boolean repeatsText(Expr.Binary product) {
        return product.operator() == BinaryOperator.MULTIPLY
                && (product.left() instanceof Expr.Str || product.right() instanceof Expr.Str);
    }

    /** Whether a value may be what a target holds, with something added. */
    static boolean adds(Expr value, Expr target) {
        if (value instanceof Expr.Format format) {
            return format.parts().size() > 1 && isSame(format.parts().getFirst(), target);
        }
        Expr first = value;
        while (first instanceof Expr.Binary sum && mayJoin(sum.operator(), sum.right())) {
            first = sum.left();
        }
        return value instanceof Expr.Binary && isSame(first, target);
    }

    /** The same, where a plain sum of two would not do that by itself. */
    static boolean addsSeveral(Expr value, Expr target) {
        return adds(value, target) && !(value instanceof Expr.Binary sum && isSame(sum.left(), target));
    }

    /** Whether two expressions spell one place, or one index. */
    private static boolean isSame(Expr left, Expr right) {
        if (left instanceof Expr.Field field && right instanceof Expr.Field other) {
            return field.key().equals(other.key()) && isSame(field.target(), other.target());
        }
        if (left instanceof Expr.Index item && right instanceof Expr.Index other) {
            return isSame(item.index(), other.index()) && isSame(item.target(), other.target());
        }
        if (left instanceof Expr.Binary sum && right instanceof Expr.Binary other) {
            return sum.operator() == other.operator()
                    && isSame(sum.right(), other.right())
                    && isSame(sum.left(), other.left());
        }
        if (left instanceof Expr.Unary sign && right instanceof Expr.Unary other) {
            return sign.operator() == other.operator() && isSame(sign.operand(), other.operand());
        }
        return (left instanceof Expr.Name name
                        && right instanceof Expr.Name other
                        && name.id().equals(other.id()))
                || (left instanceof Expr.Str key
                        && right instanceof Expr.Str text
                        && key.value().equals(text.value()))
                || (left instanceof Expr.Num index
                        && right instanceof Expr.Num number
                        && index.value() == number.value());
    }

    /** Returns the operand for a value that {@link #adds}. */
    int value(Expr value) {
        Deque<Expr.Binary> sums = new ArrayDeque<>();
        Expr first = value instanceof Expr.Format format ? format.parts().getFirst() : value;
        while (first instanceof Expr.Binary sum) {
            sums.push(sum);
            first = sum.left();
        }
        int current = code.newRegister();
        function.expressions.into(first, current);
        if (sums.size() == 1) {
            return add(current, sums.getFirst().right(), value.span());
        }
        // A long string is set aside, and what follows is added to the empty one. That fails just as the whole sum
        // would.
        int isLong = code.newRegister();
        int head = code.newRegister();
        Label pieces = new Label();
        code.emit(Op.HAS_ROOM, isLong, current, code.string(""));
        code.jump(Op.JUMP_UNLESS, pieces, isLong);
        code.emit(Op.MOVE, head, Operand.consumed(current));
        code.emit(Op.MOVE, current, code.string(""));
        code.place(pieces);
        addPieces(value, sums, current);
        Label done = new Label();
        code.jump(Op.JUMP_UNLESS, done, Operand.consumed(isLong));
        join(current, head, Operand.consumed(current), value.span());
        code.place(done);
        return Operand.consumed(current);
    }

    private void addPieces(Expr value, Deque<Expr.Binary> sums, int current) {
        int mark = code.top();
        for (Expr.Binary sum : sums) {
            function.expressions.binary(
                    BinaryOperator.ADD, Operand.consumed(current), sum.right(), sum.span(), current);
            code.freeFrom(mark);
        }
        if (value instanceof Expr.Format format) {
            function.expressions.format(format.parts(), Operand.consumed(current), value.span(), current);
            code.freeFrom(mark);
        }
    }

    /** Returns the operand for the sum of the target's value, which is in a temporary, and one more. */
    int add(int current, Expr right, Span span) {
        join(current, current, function.expressions.operand(right), span);
        return Operand.consumed(current);
    }

    private void join(int result, int left, int added, Span span) {
        int bound = function.names.boundSoFar();
        int hasRoom = code.newRegister();
        Label sum = new Label();
        code.emit(Op.HAS_ROOM, hasRoom, left, Operand.borrowed(added));
        code.jump(Op.JUMP_UNLESS, sum, Operand.consumed(hasRoom));
        letGo.run();
        function.names.forget(bound);
        code.place(sum);
        code.at(span).emit(Op.ADD, result, Operand.consumed(left), added);
    }
}
