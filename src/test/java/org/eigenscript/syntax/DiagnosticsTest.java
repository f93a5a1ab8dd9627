package org.eigenscript.syntax;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a faulty source is told. */
class DiagnosticsTest {
    @ParameterizedTest
    @CsvSource(delimiterString = "::", quoteCharacter = '`', textBlock = """
            x;y is $           :: Syntax error line 2: unexpected character '$'
            x is é             :: Syntax error line 1: unexpected character 'é'
            !x                 :: Syntax error line 1: expected '!=' after '!'
            x is "a;y is "b";z :: Syntax error line 1: unterminated string
            x is "a;b";$       :: Syntax error line 3: unexpected character '$'
            f"{x}              :: Syntax error line 1: unterminated f-string
            f"{x"              :: Syntax error line 1: unterminated f-string expression
            if x:;    y;  z    :: Syntax error line 3: indentation does not match any outer level
            """)
    void faultyText(String text, String firstLine) {
        assertFirstLine(firstLine, Trees.lines(text));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "::", quoteCharacter = '`', textBlock = """
            if x;  y         :: Parse error line 1:5: expected ':', got newline
            if x: y          :: Parse error line 1:7: expected indent, got identifier ('y')
            try:;  x;        :: Parse error line 3:1: expected 'catch', got end of file
            match x:;  y     :: Parse error line 2:3: expected 'case', got identifier ('y')
            for in x:        :: Parse error line 1:5: expected identifier, got 'in' ('in')
            import what      :: Parse error line 1:8: expected identifier, got ? ('what')
            local x += 1     :: Parse error line 1:9: expected 'is', got '+='
            (a < b < c)      :: Parse error line 1:8: expected ')', got '<'
            (a, b is 1) => a :: Parse error line 1:3: expected ')', got ','
            {1: 2 "k"}       :: Parse error line 1:7: expected '}', got string ('k')
            a."b"            :: Parse error line 1:3: expected identifier, got string ('b')
            f"{a b}"         :: Parse error line 1:8: expected ')', got identifier ('b')
            f"{(a}"          :: Parse error line 1:7: expected ')', got '}'
            f"{a)}"          :: Parse error line 1:7: expected '}', got ')'
            """)
    void aMissingToken(String text, String firstLine) {
        assertFirstLine(firstLine, Trees.lines(text));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "::", quoteCharacter = '`', textBlock = """
            x is                 :: Parse error line 1: expected expression
            x;  y                :: Parse error line 2: unexpected indent in expression
            else:                :: Parse error line 1: unexpected 'else' in expression ('else')
            f"{}"                :: Parse error line 1: unexpected ')' in expression
            prev of x[0]         :: Parse error line 1: 'prev of' requires a variable name
            define g(a is 1, b): :: Parse error line 1: required parameter 'b' cannot follow a parameter with a default
            [a,] is x            :: Parse error line 1: trailing comma in destructuring pattern
            [a b] is x           :: Parse error line 1: expected ',' or ']' in destructuring pattern, got identifier
            """)
    void aFaultWithoutAColumn(String text, String firstLine) {
        assertFirstLine(firstLine, Trees.lines(text));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "::", quoteCharacter = '`', textBlock = """
            x = 1      :: unexpected '=' after statement — one statement per line
            1.2.3      :: unexpected number after statement — one statement per line
            x is y z   :: unexpected identifier after statement ('z') — one statement per line
            [1].k      :: unexpected '.' after statement — one statement per line
            [][0]      :: unexpected '[' after statement — one statement per line
            (a).k is 1 :: unexpected 'is' after statement ('is') — one statement per line
            a[:] is 1  :: unexpected 'is' after statement ('is') — one statement per line
            v => v     :: unexpected '=>' after statement — lambda parameters need parentheses: (x) => ...
            """)
    void aTokenAfterACompleteStatement(String text, String message) {
        assertEquals(Trees.bytes(message), Trees.failure(text).getMessage());
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "::", quoteCharacter = '`', textBlock = """
            y is g(1)  :: calls use 'of', not parentheses: write g of x (or g of [a, b] for several arguments)
            def g(a):  :: function definitions are written 'define g(...) as:'
            echo y     :: 'echo' is not a statement keyword; a call is written 'echo of y', and check the name for typos
            [a.k] is x :: requires identifiers (index/field targets like a[0] or a.x are not supported)
            """)
    void aForeignHabitGetsAdvice(String text, String advice) {
        String message = Trees.failure(text).getMessage();
        assertTrue(message.endsWith(advice), message);
    }

    @Test
    void onlyTheFirstFaultIsReportedWithItsExcerpt() {
        SyntaxException error = Trees.failure("x is 1\nloop x\n  y y\n");
        assertEquals("""
                Parse error line 2:7: expected ':', got newline
                     2 | loop x
                       |       ^
                  in test.eigs:2
                """, error.report());
        assertEquals("expected ':', got newline", error.getMessage());
        assertEquals(2, error.line());
        assertEquals(1, error.count());
        assertEquals(Trees.bytes("1 parse error(s) — aborting"), error.summary());
        assertEquals(0, error.getStackTrace().length);
    }

    @Test
    void aCompileErrorNamesItsStage() {
        SyntaxException error = SyntaxException.compile(7, "'break' outside a loop");
        assertEquals("Compile error line 7: 'break' outside a loop\n", error.report());
        assertEquals(Trees.bytes("1 compile error(s) — aborting"), error.summary());
    }

    @Test
    void unprintableBytesNeverReachTheTerminal() {
        assertFirstLine("Syntax error line 1: unexpected character '\\x0d'", "x\ry");
        assertFirstLine(
                "Syntax error line 2: NUL byte in source: this is binary data, not a UTF-8 script", "\u007f\n\0\0");
    }

    @Test
    void anyJumbleOfTokensParsesOrIsRefused() {
        String[] pieces =
                ("is of define if else for in try catch match case what at prev stable x 1 \" f\" + = => |> ( ) "
                                + "[ ] { } , : . # \\ \n \r \t \n\t")
                        .split(" ", -1);
        Random random = new Random(1);
        int accepted = 0;
        for (int i = 0; i < 50_000; i++) {
            StringBuilder text = new StringBuilder();
            for (int count = random.nextInt(1, 10); count > 0; count--) {
                text.append(pieces[random.nextInt(pieces.length)]).append(random.nextBoolean() ? " " : "");
            }
            try {
                accepted += Trees.parse(text.toString()).size();
            } catch (SyntaxException error) {
                assertTrue(error.report().endsWith("\n") && error.line() > 0, text::toString);
            }
        }
        assertTrue(accepted > 0);
    }

    private static void assertFirstLine(String expected, String text) {
        assertEquals(
                Trees.bytes(expected),
                Trees.failure(text).report().lines().findFirst().orElseThrow());
    }
}
