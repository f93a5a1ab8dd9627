package org.eigenscript.tools.index;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecoveryTest {
    private static final String TEMPLATE = """
            # a comment
            import stats
            define first(a, b) as:
                local before is "one"
                %s
                local after is "two"
                return [a,
                    b]
            text is "a string
            over two lines"
            define last(c) as:
                return c
            """;

    private Indexed project;

    @BeforeEach
    void openFolder(@TempDir Path folder) throws IOException {
        project = new Indexed(folder);
    }

    private static List<String> bound(SourceFile file) {
        return file.occurrences.stream()
                .filter(Occurrence::binds)
                .map(occurrence -> occurrence.name)
                .toList();
    }

    @Test
    void aHalfTypedLineCostsOnlyItself() throws IOException {
        for (String line : List.of(
                "stats.",
                "print of (a +",
                "print of [a, ",
                "print of \"open",
                "print of f\"{a",
                "if a",
                "a @ b",
                "else:",
                ")",
                "  a",
                "for")) {
            SourceFile file = project.write("main.eigs", TEMPLATE.formatted(line));
            assertEquals(
                    List.of("stats", "first", "a", "b", "before", "after", "text", "last", "c"), bound(file), line);
            assertEquals(1, file.faults.size(), line);
        }
    }

    @Test
    void aBrokenHeaderKeepsItsBlockAndItsNames() throws IOException {
        SourceFile file = project.write(
                "main.eigs", "define f(a, b) as\n    for k, v in a.:\n        x is v +\n        y is k\n");
        assertEquals(List.of("f", "a", "b", "k", "v", "x", "y"), bound(file));
    }

    @Test
    void eachTopLevelStatementReportsItsOwnFirstFault() throws IOException {
        String text = "if true x @\nok is 1\nlist is [1,\n\n# next\nb is \"open\nc is 2\n";
        List<Integer> starts = project.write("main.eigs", text).faults.stream()
                .map(Fault::start)
                .toList();
        assertEquals(List.of(text.indexOf("x @"), text.indexOf("1,") + 2, text.indexOf('"')), starts);
    }

    @Test
    void everyPrefixAndEveryDeletionOfAProgramIsIndexed() throws IOException {
        String whole = TEMPLATE.formatted(
                "try:\r\n        [p, q] is {k: f\"{v:>{a}}\" for k, v in b}\n    catch e:\n        null");
        assertEquals(List.of(), project.write("main.eigs", whole).faults);
        for (int at = 0; at < whole.length(); at++) {
            for (String text : List.of(whole.substring(0, at), whole.substring(0, at) + whole.substring(at + 1))) {
                SourceFile file = project.workspace.parse("main.eigs", text);
                assertEquals(text.length(), file.parsedText.length());
                for (Occurrence occurrence : file.occurrences) {
                    assertEquals(occurrence.name, text.substring(occurrence.start, occurrence.end()), text);
                }
                assertTrue(at < whole.indexOf("define") || bound(file).contains("stats"), text);
            }
        }
    }
}
