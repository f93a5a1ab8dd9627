package org.eigenscript.tools.lint;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eigenscript.tools.lint.Project.Outcome;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LintCommandTest {
    private Project project;

    @BeforeEach
    void makeProject(@TempDir Path folder) throws IOException {
        project = new Project(folder);
        project.write("clean.eigs", "print of 1\n");
        project.write("idle.eigs", "\nx is 1\n");
    }

    private List<String> findings(String name, String text) throws IOException {
        return project.lint(name, text).stream()
                .map(finding -> finding.line() + " " + finding.code().id())
                .toList();
    }

    @Test
    void textGoesToStandardError() {
        assertEquals(
                new Outcome(1, "", "idle.eigs:2:1: warning[W001]: unused variable 'x'\nclean.eigs: no issues found\n"),
                project.run("idle.eigs", "clean.eigs"));
    }

    @Test
    void jsonIsOneArrayOnStandardOutput() {
        assertEquals(new Outcome(0, "[]\n", ""), project.run("clean.eigs", "--json"));
        assertEquals(new Outcome(1, """
                [{"code":"W001","severity":"warning","line":2,"column":1,"file":"idle.eigs","message":"unused variable 'x'"},\
                {"code":"E000","severity":"error","line":0,"file":"no","message":"cannot read file 'no'"}]
                """, ""), project.run("--json", "idle.eigs", "no"));
    }

    @Test
    void jsonEscapesScriptText() throws IOException {
        project.write("keys.eigs", "print of {\"é\\\"\\n\": 1, \"é\\\"\\n\": 2}\n");
        String out = project.run("--json", "keys.eigs").out();
        assertTrue(out.endsWith("duplicate dict key 'é\\\"\\u000a'\"}]\n"), out);
    }

    @Test
    void aParseErrorHasAColumnAndEndsTheCheck() throws IOException {
        project.write("a.eigs", "x is 1\nif x\n");
        assertEquals("""
                [{"code":"E002","severity":"error","line":2,"column":5,"file":"a.eigs",\
                "message":"expected ':', got newline"}]
                """, project.run("--json", "a.eigs").out());
        assertEquals("""
                a.eigs:2:5: error[E002]: expected ':', got newline
                     2 | if x
                       |     ^
                """, project.run("a.eigs").err());
    }

    @Test
    void everyFindingHasALineAndAColumnInCharacters() {
        assertEquals(
                List.of("<stdin>:1:16: error[E003]", "<stdin>:2:1: error[E004]"),
                places("print of [\"é\", zz]\nbreak"));
        assertEquals(List.of("<stdin>:1:10: error[E002]"), places("x is \"é\" $"));
    }

    private List<String> places(String program) {
        return project.runWithInput(program, "-")
                .err()
                .lines()
                .filter(line -> line.startsWith("<"))
                .map(line -> line.substring(0, line.indexOf(']') + 1))
                .toList();
    }

    @Test
    void aFolderIsSearchedForScripts() throws IOException {
        for (String name : List.of(
                "src/b.eigs",
                "src/a/deep.eigs",
                "src/notes.txt",
                "src/.old/a.eigs",
                "src/eigs_modules/m/m.eigs",
                "docs/a.md")) {
            project.write(name, "print of zz\n");
        }
        project.write("good/a.eigs", "print of 1\n");
        assertEquals(
                List.of("src/a/deep.eigs", "src/b.eigs"),
                project.run("src")
                        .err()
                        .lines()
                        .map(line -> line.substring(0, line.indexOf(':')))
                        .toList());
        assertEquals(new Outcome(0, "", "good: no issues found\n"), project.run("good"));
        assertEquals(new Outcome(1, "", "Error: no .eigs files in 'docs'\n"), project.run("docs"));
    }

    @Test
    void theLevelDecidesWhatFails() throws IOException {
        project.write("hint.eigs", "define median:\n    return 1\n");
        project.write("error.eigs", "print of y\n");
        assertEquals(1, project.run("--lint-level", "warning", "idle.eigs").status());
        assertEquals(
                new Outcome(0, "", project.run("idle.eigs").err()), project.run("--lint-level", "error", "idle.eigs"));
        assertEquals(1, project.run("--lint-level", "error", "error.eigs").status());
        assertEquals(0, project.run("hint.eigs").status());
        assertTrue(project.run("hint.eigs").err().contains("hint[W021]"));
    }

    @Test
    void badArgumentsAreRefused() {
        assertEquals(
                new Outcome(1, "", "Unknown --lint-level 'hint' (use error|warning)\n"),
                project.run("--lint-level", "hint", "clean.eigs"));
        assertEquals(new Outcome(1, "", "Error: cannot read file 'no'\n"), project.run("no"));
        assertEquals(1, project.run("clean.eigs", "--lint-level").status());
        assertEquals(1, project.run("--jsn", "clean.eigs").status());
        assertEquals(1, project.run().status());
    }

    @Test
    void anAllowCommentCoversItsLineAndTheNext() throws IOException {
        assertEquals(List.of("3 W001", "5 E003", "7 W001", "8 W001"), findings("a.eigs", """
                a is 1 # lint: allow W001
                b is 1
                c is 1
                #lint: allow W002,W001 -- kept for later
                d is missing

                e is "# lint: allow W001"
                f is 1 # lint: allow W0011
                g is missing # lint: allow all
                """));
    }

    @Test
    void allowFileCoversEveryLine() throws IOException {
        assertEquals(List.of("1 W001"), findings("a.eigs", "a is missing\n\n\n# lint: allow-file E003"));
    }

    @Test
    void aCompileErrorCannotBeAllowed() throws IOException {
        assertEquals(List.of("3 E004"), findings("a.eigs", "# lint: allow-file all\nx is 1\nbreak\n"));
        assertEquals(List.of("1 W001", "2 E004"), findings("a.eigs", "x is 1\nbreak\n"));
    }

    @Test
    void theNearestProjectFileAllowsCodesByPath() throws IOException {
        project.write("eigs.json", """
                {
                  "private": true,
                  "lint": {"allow": {"src\\/\\u0061.eigs": ["W001"], "all.eigs": ["all"], "inner/a.eigs": ["all"]}}
                }
                """);
        project.write("inner/eigs.json", "{}");
        String program = "x is missing\n";
        assertEquals(List.of("1 E003"), findings("src/a.eigs", program));
        assertEquals(List.of(), findings("all.eigs", program));
        assertEquals(List.of("1 E003", "1 W001"), findings("src/b.eigs", program));
        assertEquals(List.of("1 E003", "1 W001"), findings("inner/a.eigs", program));
    }

    @Test
    void aProjectFileMayHaveCommentsAndLastCommas() throws IOException {
        project.write("eigs.json", """
                # Why.
                {"n": [-1.5e3, null], "lint": {"allow": {"a#.eigs": ["W001",], # Why.
                }}}""");
        assertEquals(List.of("1 E003"), findings("a#.eigs", "x is missing\n"));
    }

    @Test
    void aDamagedProjectFileIsReported() throws IOException {
        project.write("eigs.json", "{\"lint\": ");
        Outcome outcome = project.run("idle.eigs");
        assertTrue(outcome.err().contains("eigs.json' as JSON"), outcome.err());
        assertTrue(outcome.err().contains("W001"), outcome.err());
    }

    @Test
    void theManualListsEveryCodeWithItsSeverity() throws IOException {
        String manual = Files.readString(Path.of("docs/reference/lint.md"));
        for (Code code : Code.values()) {
            assertTrue(
                    manual.contains("| " + code.id() + " | " + code.severity().label() + " |"), code.id());
        }
    }
}
