package org.eigenscript.syntax;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Forms that would give a wrong answer if they ran, and what their errors tell the author to write. */
class MisleadingFormsTest {
    private static SyntaxException refused(String text, String expected) {
        SyntaxException error = assertThrows(SyntaxException.class, () -> Parser.parse(Source.of("t", text)), text);
        assertTrue(error.getMessage().contains(expected), error.getMessage());
        assertFalse(error.report().contains("help:"), error.report());
        return error;
    }

    private static void accepted(String text) {
        assertEquals(1, Parser.parse(Source.of("t", text)).size());
    }

    @Test
    void notAsAnOperandNeedsParentheses() {
        for (String text : List.of("f of not x", "a == not b", "1 + not b", "-not b")) {
            refused(text, "write '(not ...)'");
        }
        accepted("f of [not x, (not x) + 1, a or not b]");
    }

    @Test
    void aChainOfNotsHasTheDepthLimit() {
        refused("not ".repeat(100_000) + "x", DepthLimit.message(DepthLimit.EXPRESSION));
    }

    @Test
    void unknownEscapes() {
        refused("\"C:\\data\"", "unknown escape '\\d'");
        refused("f\"{x}\\0\"", "write '\\\\' for a backslash");
        refused("\"\\{\"", "only an f-string escapes its braces");
        refused("\"\\\u00c3\u00a9\"", "unknown escape '\\\u00c3\u00a9'");
        refused("\"a\\\nb\"", "a backslash ends the line");
        assertEquals(2, refused("\"a\n\\q\"", "unknown escape").line());
    }

    @Test
    void aCommentInAHoleHidesItsBrace() {
        refused("f\"{x # c}\"", "'#' starts a comment");
    }

    @Test
    void onlyANameHasAPast() {
        for (String form : List.of("report of", "report_value of", "converged of", "diverging of")) {
            for (String subject : List.of("s.loss", "xs[0]", "(x + 1)", "1", "[]", "[s.loss, 1]")) {
                refused(form + " " + subject, "'" + form + "' requires a variable name");
            }
        }
        refused("s.loss |> report", "'report of' requires a variable name");
        for (String form : List.of("when is", "why is", "how is")) {
            refused("y is " + form + " s.loss", "'" + form + "' requires a variable name");
            refused("y is " + form + " xs[0]", "'" + form + "' requires a variable name");
        }
        refused("y is what is s.loss at 3", "'at <line>' requires a variable name");
        accepted("[report of (x), d.report of 1, trajectory of [speed, angle]]");
    }

    @Test
    void onlyPredicatesOfRestTakeATolerance() {
        refused("improving of [x, 0.1]", "no tolerance");
        refused("converged of [x]", "'converged of [x, tolerance]'");
        refused("stable of [x, 1, 2]", "'stable of [x, tolerance]'");
    }

    @Test
    void boolsAreNotNames() {
        for (String text : List.of(
                "true is 1",
                "false += 1",
                "local false is 0",
                "[true, false] is [1, 0]",
                "define true as:\n    return 1",
                "define f(a, true) as:\n    return 1",
                "(false) => 1",
                "for true in xs:\n    1",
                "[1 for true in xs]",
                "try:\n    1\ncatch true:\n    1")) {
            refused(text, "delete this definition");
        }
        accepted("d.true is (true)");
    }

    @Test
    void printingOnlyTheFirstOperand() {
        refused("print of a if c else b", "write 'print of (a if c else b)'");
        refused("print of a not in b", "write 'print of (a in b)'");
        accepted("print of a if c else print of b");
        accepted("print of a if c else null");
        accepted("print of (a in b)");
    }

    @Test
    void aConditionalNeedsItsElse() {
        refused("x is a if b", "'a if condition else b'");
    }

    @Test
    void chainsOfTheNewerFormsHaveTheDepthLimit() {
        String tooDeep = DepthLimit.message(DepthLimit.EXPRESSION);
        refused("a if b else ".repeat(100_000) + "x", tooDeep);
        refused("a ** ".repeat(100_000) + "x", tooDeep);
        refused("[a" + " for a in b".repeat(100_000) + "]", tooDeep);
        refused("[a for a in b" + " if a".repeat(100_000) + "]", tooDeep);
        refused("f\"" + "{a:".repeat(2_000) + "}".repeat(2_000) + "\"", "nesting too deep");
    }

    @Test
    void badCodePointsAndRawStrings() {
        for (String digits : List.of("", "d800", "110000", "fffffffff", "g", "41 ")) {
            refused("\"\\u{" + digits + "}\"", "takes the code point of a character");
        }
        refused("\"\\u00e9\"", "\\u{e9}");
        refused("r\"C:\\\"", "a raw string cannot end in a backslash");
    }

    @Test
    void badFormatSpecs() {
        refused("f\"{x:10.2q}\"", "invalid format spec '10.2q'");
        refused("f\"{x:.f}\"", "digits must follow the '.'");
        refused("f\"{x:.2d}\"", "use 'f'");
        refused("f\"{x:,x}\"", "grouped with '_'");
        refused("f\"{x:99999999999}\"", "at most 1000000");
        refused("f\"{x:>5\"", "has no '}'");
    }
}
