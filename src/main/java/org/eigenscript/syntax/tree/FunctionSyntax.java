package org.eigenscript.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The parts that {@code define} and lambdas share.
 *
 * @param name the defined name, or {@link #LAMBDA_NAME}
 * @param parameters never empty: a function written without any has the one parameter {@code n}
 */
public record FunctionSyntax(String name, List<Parameter> parameters, List<Stmt> body, Span span) {
    public static final String LAMBDA_NAME = "<lambda>";

    public record Parameter(String name, @Nullable Expr fallback) {}
}
