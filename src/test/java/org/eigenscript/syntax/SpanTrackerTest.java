package org.eigenscript.syntax;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Span;
import org.eigenscript.syntax.tree.Stmt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The line and caret that each node gives its run-time errors. Column 0 means no caret. */
class SpanTrackerTest {
    @ParameterizedTest
    @CsvSource(delimiterString = "::", quoteCharacter = '`', textBlock = """
            (  name)             :: 1 :: 4
            ab - c               :: 1 :: 4
            ab[c]                :: 1 :: 3
            ab[c:]               :: 1 :: 3
            ab . key             :: 1 :: 6
            ab of c              :: 1 :: 4
            ab |> c              :: 1 :: 4
            ( -c)                :: 1 :: 3
            (a; - b;)            :: 2 :: 2
            (a -; b)             :: 2 :: 0
            (a - 1;)             :: 2 :: 0
            g of [a,; b;]        :: 2 :: 0
            g of [;]             :: 1 :: 3
            (a |>; g)            :: 1 :: 4
            (a;.k)               :: 1 :: 0
            [v for v;in w]       :: 2 :: 1
            (a - [v;for v in w]) :: 1 :: 4
            """)
    void anExpressionReportsWhereItsLastOperandEnds(String text, int line, int column) {
        assertPlace(line, column, Trees.parseExpression(Trees.lines(text)).span());
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "::", quoteCharacter = '`', textBlock = """
            x -= 1               :: 2 :: 3
            x[0] is 1            :: 2 :: 3
            x.k is [1,;2]        :: 3 :: 0
            [a, b] is c          :: 2 :: 1
            import m             :: 2 :: 1
            for v in (;w):;    v :: 3 :: 0
            """)
    void aStatementReportsWhereItsValueEnds(String text, int line, int column) {
        Stmt.Unobserved block = (Stmt.Unobserved)
                Trees.parse(Trees.lines("unobserved:;  " + text)).getFirst();
        assertPlace(line, column, block.body().getFirst().span());
    }

    @Test
    void aStoredElementPointsAtItsStatement() {
        Stmt.AssignIndex assign = (Stmt.AssignIndex) Trees.parse("abc[0] += 1").getFirst();
        assertPlace(1, 1, assign.target().span());
    }

    @Test
    void codeInAHolePointsPastTheHoleButKeepsItsOffsets() {
        Expr.Format format = (Expr.Format) Trees.parseExpression("f\"a{b + c}d\"");
        assertEquals(new Span(1, 11, 4, 9), format.parts().get(1).span());
    }

    @Test
    void linesInsideAStringAreCounted() {
        assertPlace(3, 1, Trees.parse("\"a\nb\"\nc").getLast().span());
    }

    @Test
    void aBlockEndsAtItsLastToken() {
        String text = "a\nif b:\n  (c)\n\n# note\nd";
        Span span = Trees.parse(text).get(1).span();
        assertEquals("if b:\n  (c)", text.substring(span.start(), span.end()));
    }

    private static void assertPlace(int line, int column, Span span) {
        assertEquals(line + ":" + column, span.line() + ":" + span.column());
    }
}
