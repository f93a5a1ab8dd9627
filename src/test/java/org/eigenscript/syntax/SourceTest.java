package org.eigenscript.syntax;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.stream.IntStream;
import org.eigenscript.syntax.tree.Span;
import org.junit.jupiter.api.Test;

/** Lines and excerpts. */
class SourceTest {
    @Test
    void linesComeWithoutEndingsOrByteOrderMark() {
        Source source = Trees.source("\ufeffone\r\n\nthree");
        assertEquals(
                List.of("", "one", "", "three", ""),
                IntStream.rangeClosed(0, 4).mapToObj(source::line).toList());
    }

    @Test
    void theCaretStaysUnderItsTokenAfterTabs() {
        String report = Trees.failure("if a:\n\tb is\t1 2\n").report();
        assertEquals("""
                     2 | \tb is\t1 2
                       | \t    \t  ^
                  in test.eigs:2
                """, report.substring(report.indexOf('\n') + 1));
    }

    @Test
    void aHugeLineIsClipped() {
        Source source = Trees.source("x".repeat(100_000));
        assertEquals("     1 | " + "x".repeat(Source.MAX_EXCERPT) + "\n       |  ^\n", source.excerpt(1, 2));
        assertEquals("", source.excerpt(1, 5_000));
    }

    @Test
    void theGutterGrowsWithTheLineNumber() {
        assertEquals(
                "1000000 | x\n        | ^\n",
                Trees.source("\n".repeat(999_999) + "x").excerpt(1_000_000, 1));
    }

    @Test
    void nothingToPointAtGivesNoExcerpt() {
        Source source = Trees.source("ab");
        assertEquals("", source.excerpt(1, Span.NO_COLUMN));
        assertEquals("", source.excerpt(1, 4));
        assertEquals("", source.excerpt(2, 1));
    }
}
