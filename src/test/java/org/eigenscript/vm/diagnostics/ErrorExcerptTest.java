package org.eigenscript.vm.diagnostics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eigenscript.testing.Scripts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What an uncaught error shows below its first line. In the sources here, a semicolon ends a line. */
class ErrorExcerptTest {
    private static String stderr(String lines) {
        return Scripts.run(lines.replace(';', '\n')).stderr();
    }

    @Test
    void aTraceNamesEachFileInBothTiers(@TempDir Path temporary) throws IOException {
        Path folder = temporary.toRealPath();
        Files.writeString(folder.resolve("shapes.eigs"), "define area(box) as:\n    return box.width / box.height\n");
        Files.writeString(folder.resolve("main.eigs"), """
                import shapes
                for i in range of 500:
                    shapes.area of {"width": 2, "height": [i + 1, "tall"][i == 499]}
                """);
        for (Map<String, String> mode : List.of(Scripts.INTERPRETED, Scripts.COMPILED)) {
            assertEquals(
                    """
                    Error line 2: cannot apply '/' to num and str
                         2 |     return box.width / box.height
                           |            ~~~~~~~~~~^~~~~~~~~~~~
                      at area (shapes.eigs:2)
                      at <module> (main.eigs:3)
                    """, Scripts.runIn(folder, List.of("main.eigs"), mode, "").stderr());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "::", quoteCharacter = '`', textBlock = """
            y is 1 + nope * 2        :: `         ^~~~`
            y is f"a {1} {nope}"     :: `              ^~~~`
            y is 1 + [1][7] + 2      :: `         ~~~^~~`
            y is -"a" + 1            :: `     ^~~~`
            y is 1 + (3 of 4)        :: `          ~~^~~~`
            xs is [];xs[4] is 1      :: `^~~~~`
            y is 1;y -= "a"          :: `^~~~~~~~`
            [a, b] is [1]            :: `^~~~~~~~~~~~~`
            for c in 12345:;  c      :: `         ^~~~~`
            y is (1 -;  "a")         :: `      ^~~`
            """)
    void theFailedExpressionIsUnderlined(String source, String marks) {
        assertEquals("       | " + marks, stderr(source).lines().toList().get(2));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "::", quoteCharacter = '`', textBlock = """
            count is 1;print of cuont                       :: did you mean 'count'?
            total is 1;totl += 1                            :: did you mean 'total'?
            pritn of 1                                      :: did you mean 'print'?
            define f(width) as:;  return widht;f of 1       :: did you mean 'width'?
            define f() as:;  retrun;f of 1                  :: did you mean 'return'?
            eval of "speed is 1";print of sped              :: did you mean 'speed'?
            print of later;later is 1                       :: 'later' is read before anything has given it a value
            x is True                                       :: true is written 1
            x is None                                       :: write 'null'
            console.log of 1                                :: write 'print of value'
            stats.mean of [[1]]                             :: 'stats' is a module: write 'import stats' first
            import stast                                    :: did you mean 'stats'?
            import stats;median of [[1]]                    :: did you mean 'stats.median'?
            import stats;stats.meen of [[1]]                :: module 'stats' has no member 'meen'; did you mean 'stats.mean'?
            define f() as:;  import stats;  stats.zzz of 1;f of 1 :: module 'stats' has no member 'zzz'
            a is {"b": {"port": 1}};a.b.prot + 1            :: 'a.b' has no field 'prot'; did you mean 'a.b.port'?
            a is {"items": []};for x in a.itmes:;  x        :: 'a' has no field 'itmes'; did you mean 'a.items'?
            a is {"inner": {}};a.iner.x                     :: 'a' has no field 'iner'; did you mean 'a.inner'?
            f is (p) => p.nmae + 1;f of {"name": 1}         :: a missing field reads as null; for 'nmae', did you mean 'name'?
            xs is [1];xs.length                             :: only dicts have fields; write 'len of value'
            xs is [1];xs.append of 2                        :: only dicts have fields; 'append' is a builtin: write 'append of ...'
            for [k, v] in {"a": 1}:;  k                     :: for a dict's keys and values, write 'for key, value in d'
            print of "a" + "b"                              :: 'of' binds more tightly than '+', and this call gave null; to pass the whole value, write 'print of (a + b)'
            print of 1 < 2                                  :: 'of' binds more tightly than '<', and this call gave null; to pass the whole value, write 'print of (a < b)'
            d is {};d[200] is 1                             :: the keys of a dict are strings: write "200" for 200, or 'str of key'
            d is {};x is d[200]                             :: the keys of a dict are strings: write "200" for 200, or 'str of key'
            d is {n: 1 for n in [1]}                        :: the keys of a dict are strings: write "200" for 200, or 'str of key'
            f is (a, b) => a;f of [3, 1, 2]                 :: the brackets after 'of' hold the arguments; to pass one list, put it in parentheses: 'of ([...])'
            import stats as s;stats.mean of [[1]]           :: did you mean 's'?
            import stats as s;s.meen of [[1]]               :: module 's' has no member 'meen'; did you mean 's.mean'?
            """)
    void aLikelyCauseIsNamed(String source, String advice) {
        String report = stderr(source);
        assertTrue(report.contains("\n  help: " + advice + "\n"), report);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "print of qzqzqz",
                "import qzqzqz",
                "import scrip",
                "(print of 1) + 1",
                "define f(width) as:;  1;print of widht",
                "d is {\"size\": null, \"sizes\": 1};d.size + 1",
                "p is {\"other\": 1};f is (p) => p.key + 1;f of {\"key\": null}",
                "throw of \"undefined variable 'prnt'\""
            })
    void noGuessIsBetterThanAWrongOne(String source) {
        String report = stderr(source);
        assertTrue(report.contains("  at <module>"), report);
        assertFalse(report.contains("help:"), report);
    }

    @Test
    void aMisspeltImportMayMeanAFileOfTheProject(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("shapes.eigs"), "");
        Files.writeString(folder.resolve("main.eigs"), "import shpaes");
        String report = Scripts.runIn(folder, List.of("main.eigs"), Scripts.INTERPRETED, "")
                .stderr();
        assertTrue(report.contains("\n  help: did you mean 'shapes'?\n"), report);
    }

    @Test
    void anErrorInAStandardModuleQuotesTheCallersLine() {
        String report = stderr("import data;data.df_from_csv of \"missing.csv\"");
        assertTrue(report.startsWith("Error line 2: df_from_csv: cannot read 'missing.csv'"), report);
        assertTrue(report.contains("\n     2 | data.df_from_csv of \"missing.csv\"\n"), report);
        assertTrue(report.contains("\n  at df_from_csv (<eigenscript>/lib/data.eigs:"), report);
    }

    @Test
    void aCaughtErrorHoldsNoAdvice() {
        assertEquals(
                new Scripts.Result(
                        0,
                        "{\"kind\": \"undefined_name\", \"message\": \"undefined variable 'True'\", \"line\": 2, \"file\": \"script.eigs\"}\n",
                        ""),
                Scripts.run("try:\n    True\ncatch e:\n    print of e\n"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"thread_join of (spawn of work)", "task_join of (task_spawn of work)"})
    void workersGetAdviceToo(String start) {
        String report = stderr("limit is 1;define work() as:;  return limti;" + start);
        assertTrue(report.contains("help: did you mean 'limit'?\n  at work (script.eigs:3)\n"), report);
    }
}
