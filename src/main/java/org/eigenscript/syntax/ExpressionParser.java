package org.eigenscript.syntax;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.syntax.tree.BinaryOperator;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.syntax.tree.FunctionSyntax.Parameter;
import org.eigenscript.syntax.tree.PredicateWord;
import org.eigenscript.syntax.tree.Question;
import org.eigenscript.syntax.tree.Span;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.syntax.tree.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The grammar of expressions, one method per rule, from the loosest binding to the tightest. */
final class ExpressionParser {
    private static final String IMPLICIT_PARAMETER = "n";
    private static final String WHEN = Words.spelling(Question.WHEN);
    private static final String PREV = Words.spelling(Question.PREV);

    private static final int COMPARISON = 0;

    private final TokenCursor in;
    private final SpanTracker spans;
    private final DepthLimit depth;

    ExpressionParser(TokenCursor in, SpanTracker spans, DepthLimit depth) {
        this.in = in;
        this.spans = spans;
        this.depth = depth;
    }

    /** {@code expression = or { "|>" or }} */
    Expr expression() {
        Token first = in.current();
        Expr left = or();
        while (in.at(TokenKind.PIPE)) {
            Token pipe = in.advance();
            Expr callee = or();
            left = apply(first, pipe, callee, first, left);
        }
        return left;
    }

    /** {@code or = and { "or" and }} */
    private Expr or() {
        Token first = in.current();
        Expr left = and();
        while (in.at(TokenKind.OR)) {
            Token mark = in.advance();
            Expr right = and();
            left = new Expr.Logical(false, left, right, spans.marked(first, mark, right));
        }
        return left;
    }

    /** {@code and = comparison { "and" comparison }} */
    private Expr and() {
        Token first = in.current();
        Expr left = comparison();
        while (in.at(TokenKind.AND)) {
            Token mark = in.advance();
            Expr right = comparison();
            left = new Expr.Logical(true, left, right, spans.marked(first, mark, right));
        }
        return left;
    }

    /** {@code comparison = arithmetic [ comparator arithmetic ]}: comparisons do not chain. */
    private Expr comparison() {
        Token first = in.current();
        Expr left = arithmetic(COMPARISON);
        BinaryOperator operator = infix();
        return operator == null ? left : binary(first, left, operator);
    }

    /** {@code arithmetic = unary { operator unary }}, taking the operators that bind tighter than {@code floor}. */
    private Expr arithmetic(int floor) {
        Token first = in.current();
        Expr left = unary();
        for (BinaryOperator operator = infix(); operator != null && precedence(operator) > floor; operator = infix()) {
            left = binary(first, left, operator);
        }
        return left;
    }

    private Expr binary(Token first, Expr left, BinaryOperator operator) {
        Token mark = in.advance();
        Expr right = arithmetic(precedence(operator));
        return new Expr.Binary(operator, left, right, spans.marked(first, mark, right));
    }

    private @Nullable BinaryOperator infix() {
        return in.at(TokenKind.OPERATOR) ? in.current().operator() : null;
    }

    private static int precedence(BinaryOperator operator) {
        return switch (operator) {
            case EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL -> COMPARISON;
            case BIT_OR -> 1;
            case BIT_XOR -> 2;
            case BIT_AND -> 3;
            case SHIFT_LEFT, SHIFT_RIGHT -> 4;
            case ADD, SUBTRACT -> 5;
            case MULTIPLY, DIVIDE, MODULO -> 6;
        };
    }

    /** {@code unary = ( "-" | "not" | "~" ) unary | call}. All nesting passes through here, so depth is counted here. */
    private Expr unary() {
        Token first = in.current();
        depth.enter(DepthLimit.EXPRESSION, first.line());
        UnaryOperator operator = prefix();
        Expr result;
        if (operator == null) {
            result = call();
        } else {
            in.advance();
            Expr operand = unary();
            result = new Expr.Unary(operator, operand, spans.marked(first, first, operand));
        }
        depth.leave();
        return result;
    }

    private @Nullable UnaryOperator prefix() {
        return switch (in.current().kind()) {
            case NOT -> UnaryOperator.NOT;
            case TILDE -> UnaryOperator.COMPLEMENT;
            default -> infix() == BinaryOperator.SUBTRACT ? UnaryOperator.NEGATE : null;
        };
    }

    /** {@code call = primary [ "of" unary ]} */
    private Expr call() {
        Token first = in.current();
        Expr callee = primary();
        if (!in.at(TokenKind.OF)) {
            return callee;
        }
        Token mark = in.advance();
        Token argumentStart = in.current();
        return apply(first, mark, callee, argumentStart, unary());
    }

    /** A list literal is the argument list, unless parentheses make it one argument. */
    private Expr apply(Token first, Token mark, Expr callee, Token argumentStart, Expr argument) {
        if (argument instanceof Expr.ListLiteral list && argumentStart.kind() == TokenKind.LEFT_BRACKET) {
            Expr last = list.items().isEmpty() ? callee : list;
            return new Expr.Call(callee, list.items(), true, spans.marked(first, mark, last));
        }
        return new Expr.Call(callee, List.of(argument), false, spans.marked(first, mark, argument));
    }

    /** Each kind of primary takes its own share of the postfix forms: all, subscripts only, or none. */
    private Expr primary() {
        Token first = in.current();
        return switch (first.kind()) {
            case NUMBER -> subscripts(first, NumberLiteral.parse(in.advance().text(), spans.literal(first)));
            case STRING -> subscripts(first, new Expr.Str(in.advance().text(), spans.literal(first)));
            case TRUE, FALSE -> new Expr.Bool(first.kind() == TokenKind.TRUE, spans.literal(in.advance()));
 case NULL -> new Expr.Null(spans.literal(in.advance()));
            case PREDICATE ->
                new Expr.Predicate(Words.constant(PredicateWord.values(), first.text()), spans.literal(in.advance()));
            case IDENTIFIER -> postfix(first, name());
            case SOFT_KEYWORD -> atInterrogative() ? interrogative() : postfix(first, name());
            case FORMAT_START -> postfix(first, format());
            case LEFT_PAREN -> atLambda() ? lambda() : postfix(first, group());
            case LEFT_BRACKET -> list();
            case LEFT_BRACE -> postfix(first, dict());
            case NEWLINE, DEDENT, END -> throw in.errorOnLine("expected expression");
            default ->
                throw in.errorOnLine("unexpected " + first.description() + " in expression" + first.quotedText());
        };
    }

    /** {@code name = identifier | soft keyword} */
    Expr.Name name() {
        if (!in.current().kind().isName()) {
            throw in.expected(TokenKind.IDENTIFIER);
        }
        Token token = in.advance();
        return new Expr.Name(token.text(), spans.from(token));
    }

    /** {@code postfix = { subscript | field }} */
    private Expr postfix(Token first, Expr primary) {
        Expr target = subscripts(first, primary);
        while (in.at(TokenKind.DOT)) {
            target = subscripts(first, field(first, target));
        }
        return target;
    }

    private Expr subscripts(Token first, Expr primary) {
        Expr target = primary;
        while (in.at(TokenKind.LEFT_BRACKET)) {
            target = subscript(first, target);
        }
        return target;
    }

    /** {@code subscript = "[" expression "]" | "[" [ expression ] ":" [ expression ] "]"} */
    private Expr subscript(Token first, Expr target) {
        Token mark = in.advance();
        Expr from = in.at(TokenKind.COLON) ? null : expression();
        if (!in.accept(TokenKind.COLON) && from != null) {
            in.expect(TokenKind.RIGHT_BRACKET);
            return new Expr.Index(target, from, spans.marked(first, mark, from));
        }
        Expr to = in.at(TokenKind.RIGHT_BRACKET) ? null : expression();
        in.expect(TokenKind.RIGHT_BRACKET);
        Expr last = to != null ? to : from != null ? from : target;
        return new Expr.Slice(target, from, to, spans.marked(first, mark, last));
    }

    /** {@code field = "." word}, where any keyword is a word. */
    private Expr field(Token first, Expr target) {
        in.advance();
        if (!in.current().kind().isWord()) {
            throw in.expected(TokenKind.IDENTIFIER);
        }
        Token key = in.advance();
        return new Expr.Field(target, key.text(), spans.field(first, key, target));
    }

    /** Whether the soft keyword here acts as a keyword: {@code prev} before {@code of}, a question before {@code is}. */
    boolean atInterrogative() {
        String word = in.current().text();
        return in.at(TokenKind.SOFT_KEYWORD)
                && !word.equals(Words.AT)
                && in.peek(1).kind() == (word.equals(PREV) ? TokenKind.OF : TokenKind.IS);
    }

    /** {@code interrogative = ( question "is" expression | "prev" "of" unary ) [ ( "at" | "when" ) expression ]} */
    private Expr interrogative() {
        Token first = in.advance();
        Question question = Words.constant(Question.values(), first.text());
        in.advance();
        Expr subject = question == Question.PREV ? unary() : expression();
        if (question == Question.PREV && subject.kind() != Expr.Kind.NAME) {
            throw SyntaxException.parse(first.line(), "'prev of' requires a variable name");
        }
        Expr atLine = in.acceptSoftKeyword(Words.AT) ? expression() : null;
        Expr ordinal = atLine == null && in.acceptSoftKeyword(WHEN) ? expression() : null;
        Expr last = atLine != null ? atLine : ordinal != null ? ordinal : subject;
        return new Expr.Interrogative(question, subject, atLine, ordinal, spans.unmarked(first, last));
    }

    /** {@code format = 'f"' { text | "{" expression "}" } '"'} */
    private Expr format() {
        Token first = in.advance();
        List<Expr> parts = new ArrayList<>();
        while (!in.at(TokenKind.FORMAT_END)) {
            Token token = in.advance();
            if (token.kind() == TokenKind.FORMAT_TEXT) {
                parts.add(new Expr.Str(token.text(), spans.from(token)));
            } else {
                parts.add(expression());
                in.expect(TokenKind.HOLE_END);
            }
        }
        in.advance();
        return new Expr.Format(List.copyOf(parts), spans.from(first));
    }

    /** {@code group = "(" expression ")"} */
    private Expr group() {
        in.advance();
        Expr inner = expression();
        in.expect(TokenKind.RIGHT_PAREN);
        return inner;
    }

    private boolean atLambda() {
        int ahead = 1;
        while (in.peek(ahead).kind().isName() || (ahead > 1 && in.peek(ahead).kind() == TokenKind.COMMA)) {
            ahead++;
        }
        return in.peek(ahead).kind() == TokenKind.RIGHT_PAREN
                && in.peek(ahead + 1).kind() == TokenKind.ARROW;
    }

    /** {@code lambda = parameters "=>" expression}, where no parameter has a default. */
    private Expr lambda() {
        Token first = in.current();
        List<Parameter> parameters = parameters("lambda");
        in.expect(TokenKind.ARROW);
        Token bodyStart = in.current();
        Expr value = expression();
        List<Stmt> body = List.of(new Stmt.Return(value, spans.from(bodyStart)));
        Span span = spans.from(first);
        return new Expr.Lambda(new FunctionSyntax(FunctionSyntax.LAMBDA_NAME, parameters, body, span), span);
    }

    /** {@code parameters = [ "(" { name [ "is" expression ] [ "," ] } ")" ]}; having none means having {@code n}. */
    List<Parameter> parameters(String owner) {
        List<Parameter> parameters = new ArrayList<>();
        if (in.accept(TokenKind.LEFT_PAREN)) {
            while (in.current().kind().isName()) {
                if (parameters.size() == Parser.MAX_PARAMETERS) {
                    throw in.errorOnLine(owner + " exceeds " + Parser.MAX_PARAMETERS + " parameters");
                }
                parameters.add(
                        parameter(!parameters.isEmpty() && parameters.getLast().fallback() != null));
                in.accept(TokenKind.COMMA);
            }
            in.expect(TokenKind.RIGHT_PAREN);
        }
        return parameters.isEmpty() ? List.of(new Parameter(IMPLICIT_PARAMETER, null)) : List.copyOf(parameters);
    }

    private Parameter parameter(boolean needsDefault) {
        String name = in.advance().text();
        if (in.accept(TokenKind.IS)) {
            return new Parameter(name, expression());
        }
        if (needsDefault) {
            throw in.errorOnLine("required parameter '" + name + "' cannot follow a parameter with a default");
        }
        return new Parameter(name, null);
    }

    /** {@code list = "[" "]" | comprehension | "[" expression { "," expression } [ "," ] "]" { subscript }} */
    private Expr list() {
        Token first = in.advance();
        if (in.accept(TokenKind.RIGHT_BRACKET)) {
            return new Expr.ListLiteral(List.of(), spans.literal(first));
        }
        List<Expr> items = new ArrayList<>();
        items.add(expression());
        if (in.accept(TokenKind.FOR)) {
            return comprehension(first, items.getFirst());
        }
        while (in.accept(TokenKind.COMMA) && !in.at(TokenKind.RIGHT_BRACKET)) {
            items.add(expression());
        }
        in.expect(TokenKind.RIGHT_BRACKET);
        return subscripts(first, new Expr.ListLiteral(List.copyOf(items), spans.unmarked(first, items.getLast())));
    }

    /** {@code comprehension = "[" expression "for" name "in" expression [ "if" expression ] "]"} */
    private Expr comprehension(Token first, Expr element) {
        Expr.Name variable = name();
        in.expect(TokenKind.IN);
        Expr source = expression();
        Expr filter = in.accept(TokenKind.IF) ? expression() : null;
        in.expect(TokenKind.RIGHT_BRACKET);
        return new Expr.Comprehension(element, variable, source, filter, spans.unmarked(first, source));
    }

    /** {@code dict = "{" [ entry { "," entry } [ "," ] ] "}"}, where {@code entry = expression ":" expression} */
    private Expr dict() {
        Token first = in.advance();
        List<Expr> keys = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        while (!in.at(TokenKind.RIGHT_BRACE)) {
            keys.add(expression());
            in.expect(TokenKind.COLON);
            values.add(expression());
            if (!in.accept(TokenKind.COMMA)) {
                break;
            }
        }
        in.expect(TokenKind.RIGHT_BRACE);
        Span span = values.isEmpty() ? spans.literal(first) : spans.unmarked(first, values.getLast());
        return new Expr.DictLiteral(List.copyOf(keys), List.copyOf(values), span);
    }
}
