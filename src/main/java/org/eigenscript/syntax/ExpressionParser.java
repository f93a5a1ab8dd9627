package org.eigenscript.syntax;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.syntax.tree.BinaryOperator;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Expr.Comprehension.Adds;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.syntax.tree.FunctionSyntax.Parameter;
import org.eigenscript.syntax.tree.LoopVariables;
import org.eigenscript.syntax.tree.LoopVariables.Form;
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

    /** Whether this is the source or a filter of a comprehension, outside any further brackets. */
    private boolean inClause;

    ExpressionParser(TokenCursor in, SpanTracker spans, DepthLimit depth) {
        this.in = in;
        this.spans = spans;
        this.depth = depth;
    }

    /** {@code expression = pipeline [ "if" pipeline "else" expression ]} */
    Expr expression() {
        boolean outer = inClause;
        inClause = false;
        Token first = in.current();
        Expr value = pipeline();
        if (in.at(TokenKind.IF)) {
            value = conditional(first, value);
        }
        inClause = outer;
        return value;
    }

    private Expr conditional(Token first, Expr ifTrue) {
        Token mark = in.advance();
        Expr test = pipeline();
        if (!in.accept(TokenKind.ELSE)) {
            throw in.errorAtToken("expected 'else', got " + in.current().description()
                    + in.current().quotedText() + SyntaxException.DASH
                    + "an 'if' after a value is written 'a if condition else b'");
        }
        depth.enter(DepthLimit.EXPRESSION, mark.line());
        Expr ifFalse = expression();
        depth.leave();
        return new Expr.Conditional(ifTrue, test, ifFalse, spans.marked(first, mark, ifFalse));
    }

    /** The end of a lambda or a question, which takes all that it can, but not the filter of a comprehension. */
    private Expr tail() {
        return inClause ? pipeline() : expression();
    }

    /** {@code pipeline = or { "|>" or }} */
    private Expr pipeline() {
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

    /** {@code and = negation { "and" negation }} */
    private Expr and() {
        Token first = in.current();
        Expr left = negation();
        while (in.at(TokenKind.AND)) {
            Token mark = in.advance();
            Expr right = negation();
            left = new Expr.Logical(true, left, right, spans.marked(first, mark, right));
        }
        return left;
    }

    /** {@code negation = "not" negation | comparison} */
    private Expr negation() {
        if (!in.at(TokenKind.NOT)) {
            return comparison();
        }
        Token first = in.advance();
        depth.enter(DepthLimit.EXPRESSION, first.line());
        Expr operand = negation();
        depth.leave();
        return new Expr.Unary(UnaryOperator.NOT, operand, spans.marked(first, first, operand));
    }

    /** {@code comparison = arithmetic [ ( comparator | [ "not" ] "in" ) arithmetic ]}: comparisons do not chain. */
    private Expr comparison() {
        Token first = in.current();
        Expr left = arithmetic(COMPARISON);
        if (in.at(TokenKind.NOT) && in.peek(1).kind() == TokenKind.IN) {
            in.advance();
            Expr test = binary(first, left, BinaryOperator.IN);
            return new Expr.Unary(UnaryOperator.NOT, test, test.span());
        }
        BinaryOperator operator = in.at(TokenKind.IN) ? BinaryOperator.IN : infix();
        return operator == null ? left : binary(first, left, operator);
    }

    /** {@code arithmetic = unary { operator unary }}, taking the operators that bind tighter than {@code floor}. */
    private Expr arithmetic(int floor) {
        Token first = in.current();
        Expr left = unary(true);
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
            case EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL, IN -> COMPARISON;
            case BIT_OR -> 1;
            case BIT_XOR -> 2;
            case BIT_AND -> 3;
            case SHIFT_LEFT, SHIFT_RIGHT -> 4;
            case ADD, SUBTRACT -> 5;
            case MULTIPLY, DIVIDE, FLOOR_DIVIDE, MODULO -> 6;
            case POWER -> 7;
        };
    }

    /**
     * {@code unary = ( "-" | "~" ) unary | call [ "**" unary ]}. All other nesting passes through here, so depth is counted here.
     *
     * @param takesPower false after {@code of}, which binds more tightly than any infix operator
     */
    private Expr unary(boolean takesPower) {
        Token first = in.current();
        depth.enter(DepthLimit.EXPRESSION, first.line());
        UnaryOperator operator = prefix();
        Expr result;
        if (operator == null) {
            result = call();
            if (takesPower && infix() == BinaryOperator.POWER) {
                Token mark = in.advance();
                Expr exponent = unary(true);
                result = new Expr.Binary(BinaryOperator.POWER, result, exponent, spans.marked(first, mark, exponent));
            }
        } else {
            in.advance();
            Expr operand = unary(takesPower);
            result = new Expr.Unary(operator, operand, spans.marked(first, first, operand));
        }
        depth.leave();
        return result;
    }

    private @Nullable UnaryOperator prefix() {
        return switch (in.current().kind()) {
            case NOT ->
                throw in.errorAtToken("'not' binds more loosely than calls, arithmetic and comparisons"
                        + SyntaxException.DASH + "write '(not ...)' here");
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
        return apply(first, mark, callee, argumentStart, unary(false));
    }

    /** A list literal is the argument list, unless parentheses make it one argument. */
    private Expr apply(Token first, Token mark, Expr callee, Token argumentStart, Expr argument) {
        Expr.Call call;
        if (argument instanceof Expr.ListLiteral list && argumentStart.kind() == TokenKind.LEFT_BRACKET) {
            Expr last = list.items().isEmpty() ? callee : list;
            call = new Expr.Call(callee, list.items(), true, spans.marked(first, mark, last));
        } else {
            call = new Expr.Call(callee, List.of(argument), false, spans.marked(first, mark, argument));
        }
        refuse(Subjects.fault(call), mark);
        return call;
    }

    private void refuse(@Nullable String fault, Token at) {
        if (fault != null) {
            throw in.errorAt(at, fault);
        }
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
        in.refuseBoolAsName();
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
        Expr subject = question == Question.PREV ? unary(false) : tail();
        if (question == Question.PREV && subject.kind() != Expr.Kind.NAME) {
            throw SyntaxException.parse(first.line(), "'prev of' requires a variable name");
        }
        Expr atLine = in.acceptSoftKeyword(Words.AT) ? tail() : null;
        Expr ordinal = atLine == null && in.acceptSoftKeyword(WHEN) ? tail() : null;
        Expr last = atLine != null ? atLine : ordinal != null ? ordinal : subject;
        Expr.Interrogative asked =
                new Expr.Interrogative(question, subject, atLine, ordinal, spans.unmarked(first, last));
        refuse(Subjects.fault(asked), first);
        return asked;
    }

    /** {@code format = 'f"' { text | hole } '"'} */
    private Expr format() {
        Token first = in.advance();
        List<Expr> parts = parts(TokenKind.FORMAT_END);
        return new Expr.Format(parts, spans.from(first));
    }

    private List<Expr> parts(TokenKind closer) {
        List<Expr> parts = new ArrayList<>();
        while (!in.accept(closer)) {
            Token token = in.advance();
            parts.add(
                    token.kind() == TokenKind.FORMAT_TEXT
                            ? new Expr.Str(token.text(), spans.from(token))
                            : hole(token));
        }
        return List.copyOf(parts);
    }

    /** {@code hole = "{" expression [ ":" { text | hole } ] "}"} */
    private Expr hole(Token first) {
        Expr value = expression();
        if (!in.at(TokenKind.SPEC_START)) {
            in.expect(TokenKind.HOLE_END);
            return value;
        }
        Token mark = in.advance();
        Token start = in.current();
        depth.enter(DepthLimit.EXPRESSION, mark.line());
        List<Expr> parts = parts(TokenKind.HOLE_END);
        depth.leave();
        Expr spec = new Expr.Format(parts, spans.from(mark));
        if (parts.size() == 1 && start.kind() == TokenKind.FORMAT_TEXT) {
            spec = parts.getFirst();
            try {
                FormatSpec.parse(start.text());
            } catch (FormatSpec.Invalid e) {
                throw in.errorAt(start, e.getMessage());
            }
        }
        return new Expr.Formatted(value, spec, spans.marked(first, mark, spec));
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
        while (in.peek(ahead).kind().isName()
                || in.peek(ahead).kind().isBool()
                || (ahead > 1 && in.peek(ahead).kind() == TokenKind.COMMA)) {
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
        Expr value = tail();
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
            in.refuseBoolAsName();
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

    /** {@code list = "[" "]" | "[" expression clause { clause } "]" | "[" expression { "," expression } [ "," ] "]" { subscript }} */
    private Expr list() {
        Token first = in.advance();
        if (in.accept(TokenKind.RIGHT_BRACKET)) {
            return new Expr.ListLiteral(List.of(), spans.literal(first));
        }
        List<Expr> items = new ArrayList<>();
        items.add(expression());
        if (in.at(TokenKind.FOR)) {
            return comprehension(first, items.getFirst(), Adds.ITEM, TokenKind.RIGHT_BRACKET);
        }
        while (in.accept(TokenKind.COMMA) && !in.at(TokenKind.RIGHT_BRACKET)) {
            items.add(expression());
        }
        in.expect(TokenKind.RIGHT_BRACKET);
        return subscripts(first, new Expr.ListLiteral(List.copyOf(items), spans.unmarked(first, items.getLast())));
    }

    /** {@code clause = "for" variables "in" pipeline { "if" pipeline }}. This takes the closing bracket too. */
    private Expr comprehension(Token first, Expr element, Adds adds, TokenKind closer) {
        depth.enter(DepthLimit.EXPRESSION, in.advance().line());
        LoopVariables variables = loopVariables();
        boolean outer = inClause;
        inClause = true;
        Expr source = pipeline();
        Expr filter = null;
        while (in.at(TokenKind.IF)) {
            Token mark = in.advance();
            Expr test = pipeline();
            filter = filter == null ? test : new Expr.Logical(true, filter, test, spans.marked(mark, mark, test));
        }
        inClause = outer;
        Expr rest = in.at(TokenKind.FOR) ? comprehension(in.current(), element, adds, closer) : null;
        if (rest == null) {
            in.expect(closer);
        }
        depth.leave();
        Span span = spans.unmarked(first, source);
        return rest == null
                ? new Expr.Comprehension(element, adds, variables, source, filter, span)
                : new Expr.Comprehension(rest, Adds.NESTED, variables, source, filter, span);
    }

    /** {@code variables = names | "[" names "]"}, where {@code names = name { "," name }}. This takes the {@code in} too. */
    LoopVariables loopVariables() {
        boolean bracketed = in.accept(TokenKind.LEFT_BRACKET);
        List<Expr.Name> names = new ArrayList<>();
        do {
            names.add(name());
        } while (in.accept(TokenKind.COMMA));
        if (bracketed) {
            in.expect(TokenKind.RIGHT_BRACKET);
        }
        in.expect(TokenKind.IN);
        Form form = bracketed || names.size() > 2 ? Form.PARTS : names.size() == 2 ? Form.PAIR : Form.ITEM;
        return new LoopVariables(form, List.copyOf(names));
    }

    /** {@code dict = "{" [ entry { "," entry } [ "," ] ] "}" | "{" entry clause { clause } "}"}, where {@code entry = expression ":" expression} */
    private Expr dict() {
        Token first = in.advance();
        List<Expr> keys = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        while (!in.at(TokenKind.RIGHT_BRACE)) {
            keys.add(expression());
            in.expect(TokenKind.COLON);
            values.add(expression());
            if (keys.size() == 1 && in.at(TokenKind.FOR)) {
                Expr entry = new Expr.DictLiteral(
                        List.copyOf(keys), List.copyOf(values), spans.unmarked(first, values.getFirst()));
                return comprehension(first, entry, Adds.ENTRY, TokenKind.RIGHT_BRACE);
            }
            if (!in.accept(TokenKind.COMMA)) {
                break;
            }
        }
        in.expect(TokenKind.RIGHT_BRACE);
        Span span = values.isEmpty() ? spans.literal(first) : spans.unmarked(first, values.getLast());
        return new Expr.DictLiteral(List.copyOf(keys), List.copyOf(values), span);
    }
}
