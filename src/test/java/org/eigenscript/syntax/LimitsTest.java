package org.eigenscript.syntax;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Stmt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Width is unlimited; depth and parameters stop at their stated limits. */
class LimitsTest {
    private static final long STACK_BYTES = 16 << 20;
    private static final int WIDE = 5_000;

    @Test
    void wideConstructsAddNoDepth() {
        assertEquals(100_000, Trees.parse("x is x + 1\n".repeat(100_000)).size());
        assertEquals(
                WIDE,
                ((Expr.ListLiteral) Trees.parseExpression("[" + "1,".repeat(WIDE) + "]"))
                        .items()
                        .size());
        assertEquals(
                WIDE,
                ((Expr.DictLiteral) Trees.parseExpression("{" + "k:1,".repeat(WIDE) + "}"))
                        .keys()
                        .size());
        assertEquals(
                WIDE,
                ((Expr.Format) Trees.parseExpression("f\"" + "{x}".repeat(WIDE) + "\""))
                        .parts()
                        .size());
        Stmt conditional =
                Trees.parse("if a:\n b\n" + "elif a:\n b\n".repeat(WIDE - 1)).getFirst();
        assertEquals(WIDE, ((Stmt.If) conditional).arms().size());
        Stmt match = Trees.parse("match a:\n" + " case 1:\n  b\n".repeat(WIDE)).getFirst();
        assertEquals(WIDE, ((Stmt.Match) match).arms().size());
        Stmt destructure = Trees.parse("[" + names(WIDE) + "] is x").getFirst();
        assertEquals(WIDE, ((Stmt.Destructure) destructure).targets().size());
    }

    @Test
    void parametersStopAtTheLimit() {
        Expr.Lambda widest = (Expr.Lambda) Trees.parseExpression("(" + names(Parser.MAX_PARAMETERS) + ") => 1");
        assertEquals(255, widest.function().parameters().size());
        String tooMany = "(" + names(Parser.MAX_PARAMETERS + 1) + ")";
        assertEquals(
                "lambda exceeds 255 parameters",
                Trees.failure(tooMany + " => 1").getMessage());
        assertEquals(
                "function exceeds 255 parameters",
                Trees.failure("define g" + tooMany).getMessage());
    }

    @Test
    void aChainStopsExactlyAtTheLimit() throws Exception {
        // The statement and the first term are a level each.
        assertEquals("", refusal("x" + " + x".repeat(Parser.MAX_DEPTH - 2)));
        assertEquals(
                "expression nesting too deep (max 1000 levels)", refusal("x" + " + x".repeat(Parser.MAX_DEPTH - 1)));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "::", quoteCharacter = '`', textBlock = """
            (          :: )
            [          :: ]
            {1:        :: }
            f"{        :: }"
            -          :: ``
            `g of `    :: ``
            `what is ` :: ``
            () =>      :: ``
            ``         :: .k
            ``         :: [0]
            ``         :: |> g
            ``         :: ` or y`
            """)
    void everyWayToNestIsBounded(String opening, String closing) throws Exception {
        assertEquals("", refusal(opening.repeat(400) + "x" + closing.repeat(400)));
        String refusal = refusal(opening.repeat(20_000) + "x" + closing.repeat(20_000));
        assertTrue(refusal.endsWith("nesting too deep (max 1000 levels)"), refusal);
    }

    @Test
    void blocksNestUpToTheLimit() throws Exception {
        assertEquals("", refusal(nestedBlocks(Parser.MAX_DEPTH - 1)));
        assertEquals("block nesting too deep (max 1000 levels)", refusal(nestedBlocks(Parser.MAX_DEPTH)));
    }

    private static String nestedBlocks(int count) {
        return IntStream.rangeClosed(0, count)
                .mapToObj(level -> " ".repeat(level) + (level < count ? "unobserved:" : "return"))
                .collect(Collectors.joining("\n"));
    }

    private static String names(int count) {
        return IntStream.range(0, count).mapToObj(i -> "p" + i).collect(Collectors.joining(","));
    }

    /** The message that refuses a text, or "" when it parses, on a stack of known size. */
    private static String refusal(String text) throws Exception {
        FutureTask<String> task = new FutureTask<>(() -> {
            try {
                Trees.parse(text);
                return "";
            } catch (SyntaxException error) {
                return error.getMessage();
            }
        });
        new Thread(null, task, "deep-parse", STACK_BYTES).start();
        return task.get();
    }
}
