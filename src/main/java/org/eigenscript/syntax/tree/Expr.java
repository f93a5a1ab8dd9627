package org.eigenscript.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression. Consumers switch on {@link #kind()}: a pattern switch costs milliseconds on first use, which every
 * script would pay at start-up.
 */
public sealed interface Expr {
    enum Kind {
        NUM,
        STR,
        BOOL,
        NULL,
        NAME,
        FORMAT,
        FORMATTED,
        LIST,
        DICT,
        COMPREHENSION,
        LAMBDA,
        UNARY,
        BINARY,
        LOGICAL,
        CONDITIONAL,
        CALL,
        INDEX,
        SLICE,
        FIELD,
        INTERROGATIVE,
        PREDICATE
    }

    Kind kind();

    Span span();

    /** A number literal; {@code saturated} when the text was too large and {@code value} is the ceiling. */
    record Num(double value, boolean saturated, Span span) implements Expr {
        @Override
        public Kind kind() {
            return Kind.NUM;
        }
    }

    /** A string literal, one char per byte. */
    record Str(String value, Span span) implements Expr {
        @Override
        public Kind kind() {
            return Kind.STR;
        }
    }

    record Bool(boolean value, Span span) implements Expr {
        @Override
        public Kind kind() {
            return Kind.BOOL;
        }
    }

    record Null(Span span) implements Expr {
        @Override
        public Kind kind() {
            return Kind.NULL;
        }
    }

    record Name(String id, Span span) implements Expr {
        @Override
        public Kind kind() {
            return Kind.NAME;
        }
    }

    /** An f-string: the text of each part, joined. Literal stretches are {@link Str} parts. */
    record Format(List<Expr> parts, Span span) implements Expr {
        @Override
        public Kind kind() {
            return Kind.FORMAT;
        }
    }

    /** A part of an f-string that has a format spec, which is a {@link Str} or, if it has holes, a {@link Format}. */
    record Formatted(Expr value, Expr spec, Span span) implements Expr {
        @Override
        public Kind kind() {
            return Kind.FORMATTED;
        }
    }

    record ListLiteral(List<Expr> items, Span span) implements Expr {
        @Override
        public Kind kind() {
            return Kind.LIST;
        }
    }

    /** A dict literal; {@code keys} and {@code values} run in parallel. */
    record DictLiteral(List<Expr> keys, List<Expr> values, Span span) implements Expr {
        @Override
        public Kind kind() {
            return Kind.DICT;
        }
    }

    /** One {@code for} of a comprehension. Any further one is its element, and has a span that starts at its own {@code for}. */
    record Comprehension(
            Expr element,
            Adds adds,
            LoopVariables variables,
            Expr source,
            @Nullable Expr filter,
            Span span) implements Expr {
        /** What each pass adds to the result. */
        public enum Adds {
            /** The element, to a list. */
            ITEM,
            /** The one entry of the element, which is a {@link DictLiteral}, to a dict. */
            ENTRY,
            /** Whatever the element adds, which is the next {@code for}. */
            NESTED
        }

        public boolean makesDict() {
            return adds == Adds.NESTED ? ((Comprehension) element).makesDict() : adds == Adds.ENTRY;
        }

        @Override
        public Kind kind() {
            return Kind.COMPREHENSION;
        }
    }

    /** A lambda, whose body is one {@link Stmt.Return}. */
    record Lambda(FunctionSyntax function, Span span) implements Expr {
        @Override
        public Kind kind() {
            return Kind.LAMBDA;
        }
    }

    record Unary(UnaryOperator operator, Expr operand, Span span) implements Expr {
        @Override
        public Kind kind() {
            return Kind.UNARY;
        }
    }

    record Binary(BinaryOperator operator, Expr left, Expr right, Span span) implements Expr {
        @Override
        public Kind kind() {
            return Kind.BINARY;
        }
    }

    /** A short-circuit {@code and} or {@code or}. */
    record Logical(boolean isAnd, Expr left, Expr right, Span span) implements Expr {
        @Override
        public Kind kind() {
            return Kind.LOGICAL;
        }
    }

    /** {@code ifTrue if test else ifFalse}. */
    record Conditional(Expr ifTrue, Expr test, Expr ifFalse, Span span) implements Expr {
        @Override
        public Kind kind() {
            return Kind.CONDITIONAL;
        }
    }

    /**
     * {@code callee of argument}, or a pipe. A bare list literal is already spread into {@code arguments}, and
     * {@code bracketed} says so; any other argument stands alone.
     */
    record Call(Expr callee, List<Expr> arguments, boolean bracketed, Span span) implements Expr {
        @Override
        public Kind kind() {
            return Kind.CALL;
        }
    }

    record Index(Expr target, Expr index, Span span) implements Expr {
        @Override
        public Kind kind() {
            return Kind.INDEX;
        }
    }

    record Slice(Expr target, @Nullable Expr from, @Nullable Expr to, Span span) implements Expr {
        @Override
        public Kind kind() {
            return Kind.SLICE;
        }
    }

    record Field(Expr target, String key, Span span) implements Expr {
        @Override
        public Kind kind() {
            return Kind.FIELD;
        }
    }

    /** {@code what is x} and its siblings, or {@code prev of x}; at most one of the two qualifiers is present. */
    record Interrogative(
            Question question,
            Expr subject,
            @Nullable Expr atLine,
            @Nullable Expr whenOrdinal,
            Span span) implements Expr {
        @Override
        public Kind kind() {
            return Kind.INTERROGATIVE;
        }
    }

    /** A bare predicate word. The named form {@code converged of x} is a {@link Call} whose callee is this node. */
    record Predicate(PredicateWord word, Span span) implements Expr {
        @Override
        public Kind kind() {
            return Kind.PREDICATE;
        }
    }
}
