package org.eigenscript.syntax;

import org.eigenscript.syntax.tree.BinaryOperator;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Guesses which habit from another language has spoilt a statement. */
final class Hints {
    private Hints() {}

    /** Advice on {@code extra}, which follows a statement that runs from {@code first} to {@code last}. */
    static String afterStatement(Token first, Token last, Token extra) {
        if (extra.kind() == TokenKind.ARROW) {
            return "lambda parameters need parentheses: (x) => ...";
        }
        if (last.kind() == TokenKind.IDENTIFIER) {
            String name = last.text();
            if (extra.kind() == TokenKind.LEFT_PAREN || extra.kind() == TokenKind.FORMAT_START) {
                return "calls use 'of', not parentheses: write " + name + " of x (or " + name
                        + " of [a, b] for several arguments)";
            }
            if (extra.kind() == TokenKind.IDENTIFIER && first.start() == last.start()) {
                return name.equals("def")
                        ? "function definitions are written 'define " + extra.text() + "(...) as:'"
                        : "'" + name + "' is not a statement keyword; a call is written '" + name + " of "
                                + extra.text() + "', and check the name for typos";
            }
        }
        return "one statement per line";
    }

    /**
     * Why a statement such as {@code print of a if c else b} or {@code print of x in xs} is refused, or null. It would print the first
     * operand alone, and drop the rest in silence.
     */
    static @Nullable String printsOnlyPart(Expr statement, Token first) {
        Expr whole =
                statement instanceof Expr.Unary not && not.operator() == UnaryOperator.NOT ? not.operand() : statement;
        Expr head = null;
        String form = "";
        if (whole instanceof Expr.Conditional choice && !mayAct(choice.ifFalse())) {
            head = choice.ifTrue();
            form = "a if c else b";
        } else if (whole instanceof Expr.Binary test && test.operator() == BinaryOperator.IN) {
            head = test.left();
            form = "a in b";
        }
        return first.text().equals("print") && head instanceof Expr.Call call && call.callee() instanceof Expr.Name
                ? "'of' binds more tightly than what follows, so only the first part would be printed"
                        + SyntaxException.DASH + "write 'print of (" + form + ")'"
                : null;
    }

    /** Whether an arm could be meant as a statement: one that does something, or that says it does nothing. */
    private static boolean mayAct(Expr arm) {
        return arm instanceof Expr.Call
                || arm instanceof Expr.Null
                || (arm instanceof Expr.Conditional choice && mayAct(choice.ifTrue()));
    }
}
