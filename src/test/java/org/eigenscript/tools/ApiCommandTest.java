package org.eigenscript.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.eigenscript.tools.catalog.Api;
import org.eigenscript.tools.catalog.ModuleComments;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The index of the library, and {@code --api}. */
class ApiCommandTest {
    @TempDir
    Path folder;

    private Result run(String... words) {
        return Scripts.runIn(folder, List.of(words), Scripts.INTERPRETED, "");
    }

    @Test
    void theIndexHasExactlyThePublicBuiltins() {
        BuiltinTable table = new BuiltinTable();
        assertEquals(
                IntStream.range(0, table.count())
                        .mapToObj(table::name)
                        .filter(name -> !name.startsWith("_"))
                        .toList(),
                Api.builtins().stream().map(Api.Builtin::name).toList());
    }

    @Test
    void internalAndMissingModulesAreNotFound() {
        assertTrue(Api.moduleNames().contains("stats"));
        assertFalse(Api.moduleNames().contains("_text"));
        for (String name : List.of("_text", "nope", "../lib/stats", "")) {
            assertNull(Api.module(name), name);
        }
    }

    @Test
    void commentsAboveFunctionsAreTheirDocs() {
        Api.Module module = ModuleComments.read("m", """
                # About
                # it.

                LIMIT is 3
                # Stray.

                # Joins.
                define join(xs, by is ", ") as:
                    return xs
                define _inner(x) as:
                    return x
                define bare as:
                    return n
                """);
        assertEquals(
                new Api.Module(
                        "m",
                        "About it.",
                        List.of(new Api.Constant("LIMIT", "3")),
                        List.of(
                                new Api.Function("join", List.of("xs", "by is \", \""), "Joins."),
                                new Api.Function("bare", List.of("n"), ""))),
                module);
    }

    @Test
    void theFullListHasOneLineForEachName() {
        List<String> lines = run("--api").stdout().lines().toList();
        assertTrue(lines.containsAll(List.of("builtin append", "lib test.assert_eq(actual, expected, desc)")));
        assertTrue(lines.stream().allMatch(line -> line.matches("builtin [a-z]\\w*|lib \\w+\\.[a-zA-Z]\\w*\\(.*\\)")));
    }

    @Test
    void aFilterExplainsItsMatches() {
        assertEquals(
                new Result(0, "lib stats.mean(vals)\n    stats.mean of vals\n    The arithmetic mean.\n", ""),
                run("--api", "STATS.mean"));
        assertTrue(run("--api", "has_key").stdout().startsWith("builtin has_key\n    has_key of ["));
        assertEquals(1, run("--api", "no_such_name").exitCode());
    }

    @Test
    void theJsonParses() {
        String reader = """
                api is json_decode of (args of null)[0]
                print of (keys of api)
                print of (list_contains of [api.builtins, "append"])
                print of [f for f in api.lib if f.name == "assert_eq"]
                """;
        assertEquals("""
                ["version", "builtins", "extensions", "lib"]
                true
                [{"module": "test", "name": "assert_eq", "params": ["actual", "expected", "desc"]}]
                """, run("-e", reader, run("--api", "--json").stdout()).stdout());
    }
}
