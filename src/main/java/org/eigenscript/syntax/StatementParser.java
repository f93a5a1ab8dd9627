package org.eigenscript.syntax;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.syntax.tree.BinaryOperator;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.syntax.tree.LoopVariables;
import org.eigenscript.syntax.tree.Span;
import org.eigenscript.syntax.tree.Stmt;
import org.jspecify.annotations.Nullable;

/** The grammar of statements, one method per rule. */
final class StatementParser {
    private static final String WILDCARD = "_";

    /** No system takes a longer path. */
    private static final int MAX_MODULE_NAME = 4096;

    /** A keyword only where it starts a block after a {@code try}. */
    private static final String FINALLY = "finally";

    private final TokenCursor in;
    private final SpanTracker spans;
    private final DepthLimit depth = new DepthLimit();
    private final ExpressionParser expressions;

    StatementParser(TokenCursor in) {
        this.in = in;
        this.spans = new SpanTracker(in);
        this.expressions = new ExpressionParser(in, spans, depth);
    }

    /** {@code program = { statement }} */
    List<Stmt> program() {
        List<Stmt> program = new ArrayList<>();
        while (!in.at(TokenKind.END)) {
            int first = in.taken();
            Stmt statement = statement();
            depth.check(statement, in.taken() - first);
            program.add(statement);
        }
        return List.copyOf(program);
    }

    /** {@code block = ":" NEWLINE INDENT { statement } DEDENT} */
    private List<Stmt> block() {
        openBlock();
        depth.enter(DepthLimit.BLOCK, in.current().line());
        List<Stmt> body = new ArrayList<>();
        while (!in.accept(TokenKind.DEDENT)) {
            body.add(statement());
        }
        depth.leave();
        return List.copyOf(body);
    }

    private void openBlock() {
        in.expect(TokenKind.COLON);
        in.accept(TokenKind.NEWLINE);
        in.expect(TokenKind.INDENT);
    }

    private Stmt statement() {
        return switch (in.current().kind()) {
            case DEFINE -> define();
            case IF -> conditional();
            case LOOP -> loop();
            case FOR -> forEach();
            case TRY -> tryCatch();
            case MATCH -> match();
            case UNOBSERVED -> unobserved();
            default -> line();
        };
    }

    /** {@code define = "define" identifier parameters [ "as" ] block} */
    private Stmt define() {
        Token first = in.advance();
        in.refuseBoolAsName();
        String name = in.expect(TokenKind.IDENTIFIER).text();
        List<FunctionSyntax.Parameter> parameters = expressions.parameters("function");
        in.accept(TokenKind.AS);
        List<Stmt> body = block();
        Span span = spans.block(first, first.line());
        return new Stmt.Define(new FunctionSyntax(name, parameters, body, span), span);
    }

    /** {@code conditional = "if" expression block { "elif" expression block } [ "else" block ]} */
    private Stmt conditional() {
        Token first = in.advance();
        List<Stmt.Arm> arms = new ArrayList<>();
        do {
            arms.add(new Stmt.Arm(expressions.expression(), block()));
        } while (in.accept(TokenKind.ELIF));
        if (in.accept(TokenKind.ELSE)) {
            arms.add(new Stmt.Arm(null, block()));
        }
        return new Stmt.If(List.copyOf(arms), spans.block(first, first.line()));
    }

    /** {@code loop = "loop" [ "while" ] expression block} */
    private Stmt loop() {
        Token first = in.advance();
        in.accept(TokenKind.WHILE);
        return new Stmt.Loop(expressions.expression(), block(), spans.block(first, first.line()));
    }

    /** {@code for = "for" variables "in" expression block} */
    private Stmt forEach() {
        Token first = in.advance();
        LoopVariables variables = expressions.loopVariables();
        Expr source = expressions.expression();
        return new Stmt.For(variables, source, block(), spans.block(first, SpanTracker.lineAfter(source)));
    }

    /** {@code try = "try" block ( catch [ finally ] | finally )}, where {@code catch = "catch" [ name ] block} and {@code finally = "finally" block} */
    private Stmt tryCatch() {
        Token first = in.advance();
        List<Stmt> body = block();
        if (!atFinally()) {
            in.expect(TokenKind.CATCH);
            in.refuseBoolAsName();
            Expr.Name variable = in.current().kind().isName() ? expressions.name() : null;
            body = List.of(new Stmt.Try(body, variable, block(), spans.block(first, first.line())));
        }
        if (!atFinally()) {
            return body.getFirst();
        }
        in.advance();
        return new Stmt.Finally(body, block(), spans.block(first, first.line()));
    }

    private boolean atFinally() {
        return in.at(TokenKind.IDENTIFIER)
                && in.current().text().equals(FINALLY)
                && in.peek(1).kind() == TokenKind.COLON;
    }

    /** {@code match = "match" expression ":" NEWLINE INDENT { "case" pattern block } DEDENT} */
    private Stmt match() {
        Token first = in.advance();
        Expr subject = expressions.expression();
        openBlock();
        List<Stmt.Arm> arms = new ArrayList<>();
        while (!in.accept(TokenKind.DEDENT)) {
            in.expect(TokenKind.CASE);
            arms.add(new Stmt.Arm(pattern(), block()));
        }
        return new Stmt.Match(subject, List.copyOf(arms), spans.block(first, first.line()));
    }

    /** {@code pattern = "_" | expression} */
    private @Nullable Expr pattern() {
        if (in.at(TokenKind.IDENTIFIER) && in.current().text().equals(WILDCARD)) {
            in.advance();
            return null;
        }
        return expressions.expression();
    }

    /** {@code unobserved = "unobserved" block} */
    private Stmt unobserved() {
        Token first = in.advance();
        return new Stmt.Unobserved(block(), spans.block(first, first.line()));
    }

    /** {@code line = simple NEWLINE} */
    private Stmt line() {
        Token first = in.current();
        Stmt statement = simple();
        if (!in.atStatementEnd()) {
            Token extra = in.current();
            throw in.errorAtToken("unexpected " + extra.description() + " after statement" + extra.quotedText()
                    + SyntaxException.DASH + Hints.afterStatement(first, in.previous(), extra));
        }
        in.accept(TokenKind.NEWLINE);
        return statement;
    }

    private Stmt simple() {
        return switch (in.current().kind()) {
            case IMPORT -> importModule();
            case RETURN -> returnValue();
            case BREAK -> new Stmt.Break(spans.from(in.advance()));
            case CONTINUE -> new Stmt.Continue(spans.from(in.advance()));
            case LOCAL -> local();
            case IDENTIFIER, SOFT_KEYWORD, TRUE, FALSE ->
                isAssignment(in.peek(1)) && !expressions.atInterrogative() ? assign() : evaluateOrStore();
            case LEFT_BRACKET -> atDestructure() ? destructure(in.current(), false) : evaluateOrStore();
            default -> evaluateOrStore();
        };
    }

    /** {@code import = "import" identifier { "." word } [ "as" identifier ]} */
    private Stmt importModule() {
        Token first = in.advance();
        StringBuilder module = new StringBuilder(in.expect(TokenKind.IDENTIFIER).text());
        while (in.accept(TokenKind.DOT)) {
            if (!in.current().kind().isWord()) {
                throw in.expected(TokenKind.IDENTIFIER);
            }
            module.append('.').append(in.advance().text());
            if (module.length() > MAX_MODULE_NAME) {
                throw in.errorOnLine("module name too long (max " + MAX_MODULE_NAME + " bytes)");
            }
        }
        String alias = in.accept(TokenKind.AS) ? in.expect(TokenKind.IDENTIFIER).text() : null;
        return new Stmt.Import(module.toString(), alias, spans.statement(first, first.line()));
    }

    /** {@code return = "return" [ expression ]} */
    private Stmt returnValue() {
        Token first = in.advance();
        return new Stmt.Return(in.atStatementEnd() ? null : expressions.expression(), spans.from(first));
    }

    /** {@code local = "local" ( name "is" expression | destructure )} */
    private Stmt local() {
        Token first = in.advance();
        if (in.at(TokenKind.LEFT_BRACKET)) {
            return destructure(first, true);
        }
        Expr.Name target = expressions.name();
        in.expect(TokenKind.IS);
        Expr value = expressions.expression();
        return new Stmt.Assign(target, null, value, true, spans.marked(first, first, value));
    }

    /** {@code assign = name ( "is" | compound ) expression} */
    private Stmt assign() {
        Token first = in.current();
        Expr.Name target = expressions.name();
        BinaryOperator operator = in.advance().operator();
        Expr value = expressions.expression();
        return new Stmt.Assign(target, operator, value, false, spans.marked(first, first, value));
    }

    /** {@code expression}, or {@code store = identifier postfix ( "is" | compound ) expression} */
    private Stmt evaluateOrStore() {
        Token first = in.current();
        Expr left = expressions.expression();
        if (first.kind() == TokenKind.IDENTIFIER && isAssignment(in.current())) {
            // Errors of the element being stored point at the start of the statement.
            if (left instanceof Expr.Index index) {
                Expr.Index target = new Expr.Index(index.target(), index.index(), spans.marked(first, first, left));
                BinaryOperator operator = in.advance().operator();
                Expr value = expressions.expression();
                return new Stmt.AssignIndex(target, operator, value, spans.marked(first, first, value));
            }
            if (left instanceof Expr.Field field) {
                Expr.Field target = new Expr.Field(field.target(), field.key(), spans.marked(first, first, left));
                BinaryOperator operator = in.advance().operator();
                Expr value = expressions.expression();
                return new Stmt.AssignField(target, operator, value, spans.marked(first, first, value));
            }
        }
        String misread = Hints.printsOnlyPart(left, first);
        if (misread != null) {
            throw in.errorAt(first, misread);
        }
        return new Stmt.Evaluate(left, spans.from(first));
    }

    private static boolean isAssignment(Token token) {
        return token.kind() == TokenKind.IS || token.kind() == TokenKind.COMPOUND_ASSIGN;
    }

    /** Whether {@code is} follows the bracket that closes the current one. */
    private boolean atDestructure() {
        int open = 0;
        for (int ahead = 0; ; ahead++) {
            TokenKind kind = in.peek(ahead).kind();
            if (kind == TokenKind.LEFT_BRACKET) {
                open++;
            } else if (kind == TokenKind.RIGHT_BRACKET && --open == 0) {
                return in.peek(ahead + 1).kind() == TokenKind.IS;
            } else if (kind == TokenKind.NEWLINE || kind == TokenKind.END) {
                return false;
            }
        }
    }

    /** {@code destructure = "[" identifier { "," identifier } "]" "is" expression} */
    private Stmt destructure(Token first, boolean local) {
        in.advance();
        List<Expr.Name> targets = new ArrayList<>();
        targets.add(destructureTarget());
        while (!in.accept(TokenKind.RIGHT_BRACKET)) {
            if (!in.accept(TokenKind.COMMA)) {
                throw in.errorOnLine("expected ',' or ']' in destructuring pattern, got "
                        + in.current().description());
            }
            if (in.at(TokenKind.RIGHT_BRACKET)) {
                throw in.errorOnLine("trailing comma in destructuring pattern");
            }
            targets.add(destructureTarget());
        }
        in.expect(TokenKind.IS);
        Expr value = expressions.expression();
        return new Stmt.Destructure(
                List.copyOf(targets), value, local, spans.statement(first, SpanTracker.lineAfter(value)));
    }

    private Expr.Name destructureTarget() {
        in.refuseBoolAsName();
        TokenKind next = in.peek(1).kind();
        if (!in.at(TokenKind.IDENTIFIER) || next == TokenKind.LEFT_BRACKET || next == TokenKind.DOT) {
            throw in.errorOnLine("destructuring pattern requires identifiers"
                    + " (index/field targets like a[0] or a.x are not supported)");
        }
        return expressions.name();
    }
}
