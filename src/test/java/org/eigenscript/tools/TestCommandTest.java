package org.eigenscript.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.eigenscript.platform.Bytes;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;

/** {@code --test}, on folders of test files. */
class TestCommandTest {
    private static final String LOAD = "load_file of \"lib/test.eigs\"\n";
    private static final String PASSING = LOAD + "assert_eq of [1, 1, \"same\"]\ntest_summary of null\n";

    @TempDir
    Path folder;

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    private Result test(String... arguments) {
        List<String> words =
                Stream.concat(Stream.of("--test"), Stream.of(arguments)).toList();
        return Scripts.runIn(folder, words, Scripts.INTERPRETED, "input of the runner\n");
    }

    private List<String> verdicts(String... arguments) {
        return test(arguments)
                .stdout()
                .lines()
                .filter(line -> line.startsWith("  PASS") || line.startsWith("  FAIL"))
                .map(String::strip)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "loop while 1:\n    try:\n        loop while 1:\n            x is 1\n    catch e:\n        x is 2",
                "usleep of 900000000",
                "recv of (channel of null)",
                "define spin(x) as:\n    loop while 1:\n        x is 1\nspawn of [spin, 0]",
                "define spin(x) as:\n    loop while 1:\n        x is 1\nthread_join of (spawn of [spin, 0])",
                "define spin(x) as:\n    loop while 1:\n        task_yield of null\ntask_join of (task_spawn of [spin, 0])"
            })
    void aFileThatNeverEndsFailsAndTheNextOneRuns(String endless) throws IOException {
        write("t/test_a.eigs", endless);
        write("t/test_b.eigs", endless);
        for (Map<String, String> mode : List.of(Scripts.INTERPRETED, Scripts.COMPILED)) {
            Result result = Scripts.runIn(folder, List.of("--test", "--timeout", "0.2", "t"), mode, "");
            assertEquals(1, result.exitCode());
            assertTrue(result.stdout().contains("FAIL  t/test_b.eigs  (exit 124)"), result.toString());
            assertEquals("Error: the time limit of 0.2 s has passed\n".repeat(2), result.stderr());
        }
    }

    @Test
    void aTimeLimitIsANumberOfSeconds() throws IOException {
        write("t/test_a.eigs", "usleep of 20000\n");
        assertEquals(0, test("--timeout", "0", "t").exitCode());
        assertEquals(new Result(2, "", "Error: " + Timeout.USAGE + "\n"), test("--timeout", "t"));
        assertEquals(2, test("--timeout").exitCode());
    }

    @Test
    void onlyFailuresShowTheirOutput() throws IOException {
        write("t/test_a.eigs", PASSING);
        write("t/test_b.eigs", LOAD + "assert_true of [0, \"no\"]\nassert_true of [1, \"yes\"]\n");
        write("t/test_c.eigs", "print of \"quiet\"\n");
        write("t/test_d.eigs", "print of \"loud\"\nexit of 3\n");
        write("t/test_e.eigs", LOAD + "nope\n");
        Result result = test("t");
        assertEquals("""
                Running 5 test file(s)...

                  PASS  t/test_a.eigs  (1 pass, 0 fail)
                  FAIL  t/test_b.eigs  (1 pass, 1 fail)
                        FAIL: no — expected true (t/test_b.eigs:2)
                  PASS  t/test_c.eigs
                  FAIL  t/test_d.eigs  (exit 3)
                        loud
                  FAIL  t/test_e.eigs  (0 pass, 0 fail, exit 1)

                Files: 5 | Passed: 2 | Failed: 3
                Asserts: 2 passed, 1 failed
                """, Bytes.toPlatform(result.stdout()));
        assertTrue(result.stderr().startsWith("Error line 2: undefined variable 'nope'\n"), result.stderr());
        assertEquals(1, result.exitCode());
        assertEquals(0, test("t/test_a.eigs", "t/test_c.eigs").exitCode());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                LOAD + "assert_eq of [1, 2, \"x\"]",
                LOAD + "assert_eq of [1, 2, \"x\"]\nexit of 0",
                LOAD + "assert_eq of [1, 2, \"x\"]\ntry:\n    test_summary of null\ncatch e:\n    e",
                "import test\ntest.assert_eq of [1, 2, \"x\"]",
                "import harness\nharness.check of [\"x\", 1, 2]",
                "print of \"Tests: 1 | Pass: 0 | Fail: 1\""
            })
    void aFailedAssertionFailsAFileThatExitsWithZero(String source) throws IOException {
        write("test_a.eigs", source);
        assertEquals(List.of("FAIL  ./test_a.eigs  (0 pass, 1 fail)"), verdicts());
        assertEquals(1, test().exitCode());
    }

    @Test
    void theSearchGoesDownButSkipsForeignFoldersAndLoops() throws IOException {
        for (String file : List.of(
                "tests/test_z.eigs",
                "tests/deep/er/test_a.eigs",
                "tests/helper.eigs",
                "tests/.cache/test_b.eigs",
                "tests/eigs_modules/m/test_c.eigs",
                "test_outside.eigs")) {
            write(file, "1\n");
        }
        Files.createSymbolicLink(folder.resolve("tests/deep/loop"), folder.resolve("tests"));
        assertEquals(List.of("PASS  tests/deep/er/test_a.eigs", "PASS  tests/test_z.eigs"), verdicts());
        assertEquals(List.of("PASS  tests/helper.eigs"), verdicts("tests/helper.eigs"));
    }

    @Test
    void findingNothingFails() throws IOException {
        assertEquals(new Result(1, "No test files found (looked for test_*.eigs).\n", ""), test());
        assertEquals(1, test("--json").exitCode());
        write("test_a.eigs", PASSING);
        assertEquals(new Result(1, "", "Error: no such file or folder: 'typo'\n"), test("test_a.eigs", "typo"));
    }

    @Test
    void filesShareNoVariablesDirectoryOrInput() throws IOException {
        write("t/test_a.eigs", "len is 3\nchdir of \"t\"\nassert of ((read_line of null) == null)\nexit of 0\n");
        write("t/test_b.eigs", "assert of (is_dir of \"t\")\nassert of ((len of (args of null)) == 0)\n");
        assertEquals(List.of("PASS  t/test_a.eigs", "PASS  t/test_b.eigs"), verdicts("t"));
    }

    @Test
    void aFloodOfOutputKeepsItsEnd() throws IOException {
        write(
                "test_a.eigs",
                "for i in range of 4000:\n    print of \"" + "x".repeat(999) + "\"\nprint of \"end\"\nexit of 1");
        String report = test().stdout();
        assertTrue(report.contains("[earlier output is left out]") && report.contains(" end\n"));
        assertTrue(report.length() < 3_000_000);
    }

    @Test
    void jsonIsAllOfStandardOutput() throws IOException {
        write("t/test_a.eigs", PASSING);
        write("t/test_b\"\t.eigs", "print of 1\nexit of 4\n");
        assertEquals(
                "{\"files\":2,\"passed\":1,\"failed\":1,\"asserts_pass\":1,\"asserts_fail\":0,\"results\":["
                        + "{\"file\":\"t/test_a.eigs\",\"status\":\"pass\",\"exit_code\":0,\"asserts_pass\":1,\"asserts_fail\":0},"
                        + "{\"file\":\"t/test_b\\\"\\u0009.eigs\",\"status\":\"fail\",\"exit_code\":4,\"asserts_pass\":-1,\"asserts_fail\":-1}]}\n",
                test("t", "--json").stdout());
    }

    @Test
    void theJunitReportIsWellFormedWhateverATestPrints() throws Exception {
        write("test_a.eigs", PASSING);
        Files.write(folder.resolve("test_b&.eigs"), Bytes.encode("print of \"<\u0001\u00ff]]>\"\nthrow of \"why\"\n"));
        assertEquals(1, test("--junit", "report.xml").exitCode());
        Element suite = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("report.xml").toFile())
                .getDocumentElement();
        assertEquals(List.of("2", "1"), List.of(suite.getAttribute("tests"), suite.getAttribute("failures")));
        Element failure = (Element) suite.getElementsByTagName("failure").item(0);
        assertEquals("./test_b&.eigs", ((Element) failure.getParentNode()).getAttribute("name"));
        assertTrue(failure.getTextContent().startsWith("<\ufffd\ufffd]]>\nwhy\n"), failure.getTextContent());
        assertTrue(test("--junit", "no/report.xml").stderr().endsWith("Error: cannot write 'no/report.xml'\n"));
    }

    @Test
    void aFailureLeavesATapeThatRepeatsIt() throws IOException {
        write("test_a.eigs", PASSING);
        write("test_b.eigs", "print of (random of null)\nexit of 1\n");
        String report = test("--trace-on-fail").stdout();
        Matcher replay = Pattern.compile(" +(\\S+)\n +replay: EIGS_REPLAY=(\\S+) .+ (\\S+)\n")
                .matcher(report);
        assertTrue(replay.find(), report);
        try {
            assertEquals(report.indexOf("replay:"), report.lastIndexOf("replay:"));
            assertEquals(
                    new Result(1, replay.group(1) + "\n", ""),
                    Scripts.runIn(folder, List.of(replay.group(3)), Map.of("EIGS_REPLAY", replay.group(2)), ""));
        } finally {
            Files.delete(Path.of(replay.group(2)));
        }
    }
}
