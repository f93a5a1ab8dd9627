package org.eigenscript.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement. Consumers switch on {@link #kind()}, for the reason given on {@link Expr}. */
public sealed interface Stmt {
    enum Kind {
        EVALUATE,
        ASSIGN,
        ASSIGN_INDEX,
        ASSIGN_FIELD,
        DESTRUCTURE,
        DEFINE,
        IF,
        LOOP,
        FOR,
        TRY,
        FINALLY,
        MATCH,
        UNOBSERVED,
        IMPORT,
        RETURN,
        BREAK,
        CONTINUE
    }

    Kind kind();

    Span span();

    record Evaluate(Expr value, Span span) implements Stmt {
        @Override
        public Kind kind() {
            return Kind.EVALUATE;
        }
    }

    /** {@code x is v}, {@code local x is v}, or with an {@code operator} the compound {@code x += v}. */
    record Assign(Expr.Name target, @Nullable BinaryOperator operator, Expr value, boolean local, Span span)
            implements Stmt {
        @Override
        public Kind kind() {
            return Kind.ASSIGN;
        }
    }

    record AssignIndex(Expr.Index target, @Nullable BinaryOperator operator, Expr value, Span span) implements Stmt {
        @Override
        public Kind kind() {
            return Kind.ASSIGN_INDEX;
        }
    }

    record AssignField(Expr.Field target, @Nullable BinaryOperator operator, Expr value, Span span) implements Stmt {
        @Override
        public Kind kind() {
            return Kind.ASSIGN_FIELD;
        }
    }

    record Destructure(List<Expr.Name> targets, Expr value, boolean local, Span span) implements Stmt {
        @Override
        public Kind kind() {
            return Kind.DESTRUCTURE;
        }
    }

    record Define(FunctionSyntax function, Span span) implements Stmt {
        @Override
        public Kind kind() {
            return Kind.DEFINE;
        }
    }

    /** One guarded block of an {@link If} or a {@link Match}; a null {@code test} is {@code else} or {@code case _}. */
    record Arm(@Nullable Expr test, List<Stmt> body) {}

    /** An {@code if} with its {@code elif} and {@code else} arms, flat, so that a long chain adds no depth. */
    record If(List<Arm> arms, Span span) implements Stmt {
        @Override
        public Kind kind() {
            return Kind.IF;
        }
    }

    record Loop(Expr condition, List<Stmt> body, Span span) implements Stmt {
        @Override
        public Kind kind() {
            return Kind.LOOP;
        }
    }

    record For(LoopVariables variables, Expr source, List<Stmt> body, Span span) implements Stmt {
        @Override
        public Kind kind() {
            return Kind.FOR;
        }
    }

    record Try(List<Stmt> body, Expr.@Nullable Name variable, List<Stmt> handler, Span span) implements Stmt {
        @Override
        public Kind kind() {
            return Kind.TRY;
        }
    }

    /** A {@code try} with a {@code finally}. If it has a {@code catch} too, the body is one {@link Try}. */
    record Finally(List<Stmt> body, List<Stmt> cleanup, Span span) implements Stmt {
        @Override
        public Kind kind() {
            return Kind.FINALLY;
        }
    }

    record Match(Expr subject, List<Arm> arms, Span span) implements Stmt {
        @Override
        public Kind kind() {
            return Kind.MATCH;
        }
    }

    record Unobserved(List<Stmt> body, Span span) implements Stmt {
        @Override
        public Kind kind() {
            return Kind.UNOBSERVED;
        }
    }

    /** In {@code module}, a dot follows each folder. */
    record Import(String module, @Nullable String alias, Span span) implements Stmt {
        /** The variable that it binds. */
        public String name() {
            int dot = module.indexOf('.');
            return alias != null ? alias : dot < 0 ? module : module.substring(0, dot);
        }

        /** The expression that names the module afterwards. */
        public String path() {
            return alias != null ? alias : module;
        }

        @Override
        public Kind kind() {
            return Kind.IMPORT;
        }
    }

    record Return(@Nullable Expr value, Span span) implements Stmt {
        @Override
        public Kind kind() {
            return Kind.RETURN;
        }
    }

    record Break(Span span) implements Stmt {
        @Override
        public Kind kind() {
            return Kind.BREAK;
        }
    }

    record Continue(Span span) implements Stmt {
        @Override
        public Kind kind() {
            return Kind.CONTINUE;
        }
    }
}
