package org.eigenscript.vm.modules;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which file a program gets, when it is run from a folder other than its own. */
class ModuleFinderTest {
    private static final String MAIN = "project/src/main.eigs";

    @TempDir
    Path root;

    private void write(String file, String text) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.writeString(root.resolve(file), text + "\n");
    }

    /** Makes files that each give their own path. */
    private void plant(List<String> files) throws IOException {
        for (String file : files) {
            write(file, "path is \"" + file + "\"\npath");
        }
    }

    private Result run(String stdin, String... commandLine) throws IOException {
        Path work = Files.createDirectories(root.resolve("work"));
        return Scripts.runIn(work, List.of(commandLine), Map.of("EIGS_PATH", "../first::../second"), stdin);
    }

    private Result runMain() throws IOException {
        return run("", "../" + MAIN);
    }

    /** Each file is the one found once those before it are gone. */
    private void assertOrder(List<String> files) throws IOException {
        plant(files);
        for (String file : files) {
            Result result = runMain();
            assertEquals(file + "\n", result.stdout(), result.stderr());
            Files.delete(root.resolve(file));
        }
    }

    @Test
    void importTriesEachPlaceInOrderAndNoOther() throws IOException {
        write(MAIN, "import m\nprint of m.path");
        write("project/eigs.json", "{}");
        plant(List.of("work/m.eigs", "work/lib/m.eigs", "m.eigs", "eigs_modules/m/m.eigs"));
        assertOrder(List.of(
                "project/src/m.eigs",
                "project/src/eigs_modules/m/m.eigs",
                "project/eigs_modules/m/m.eigs",
                "project/m.eigs",
                "first/m.eigs",
                "second/m.eigs",
                "project/src/lib/m.eigs",
                "project/lib/m.eigs",
                "first/lib/m.eigs"));
        String roots = "R/project/src, eigs_modules, R/project, R/first, R/second, the standard library)";
        String report = runMain().stderr();
        assertTrue(report.contains(roots.replace("R", root.toRealPath().toString())), report);
    }

    @Test
    void importLeavesOutTheParentOfAFolderInNoProject() throws IOException {
        write(MAIN, "import m");
        plant(List.of("project/m.eigs"));
        assertTrue(runMain().stderr().contains("module 'm' not found"));
    }

    @Test
    void loadFileEndsWithTheWorkingDirectoryAndTheScriptsFolders() throws IOException {
        write(MAIN, "load_file of \"parts/part.eigs\"");
        write("project/src/parts/part.eigs", "print of (load_file of \"m.eigs\")");
        assertOrder(List.of(
                "project/src/parts/m.eigs",
                "eigs_modules/m/m.eigs",
                "first/m.eigs",
                "work/m.eigs",
                "project/src/m.eigs",
                "project/m.eigs"));
    }

    @Test
    void aFunctionAndItsEvalSearchFromTheFileThatDefinesIt() throws IOException {
        write(
                MAIN,
                "load_file of \"parts/part.eigs\"\nchdir of \"..\"\nprint of (find of null)\nimport m\nprint of m.path");
        write("project/src/parts/part.eigs", """
                define find() as:
                    import m
                    return [m.path, eval of "import m\\nm.path", eval of "eval of \\"load_file of \\\\\\"m.eigs\\\\\\"\\""]""");
        plant(List.of("project/src/parts/m.eigs", "project/src/m.eigs", "work/m.eigs", "m.eigs"));
        String part = "\"project/src/parts/m.eigs\"";
        assertEquals(
                List.of(part, part, part) + "\nproject/src/m.eigs\n", runMain().stdout());
    }

    @Test
    void aLinkedScriptSearchesFromItsRealFolder() throws IOException {
        write(MAIN, "import m\nprint of m.path");
        plant(List.of("project/src/m.eigs", "work/m.eigs"));
        Files.createSymbolicLink(root.resolve("work/link.eigs"), root.resolve(MAIN));
        assertEquals("project/src/m.eigs\n", run("", "link.eigs").stdout());
    }

    @Test
    void codeInNoFileStandsInTheWorkingDirectory() throws IOException {
        plant(List.of("work/m.eigs", "first/m.eigs"));
        String code = "import m\nprint of m.path\n";
        assertEquals("work/m.eigs\n", run("", "-e", code).stdout());
        assertEquals("work/m.eigs\n", run(code, "-").stdout());
        assertTrue(run(code).stdout().contains("work/m.eigs"));
    }

    @Test
    void theLinterReadsTheFileThatARunWould() throws IOException {
        write(MAIN, "load_file of \"names.eigs\"\nprint of [beside, stray]");
        write("project/src/names.eigs", "beside is 1");
        write("work/names.eigs", "stray is 1");
        Result result = run("", "--lint", "../" + MAIN);
        String report = result.stdout() + result.stderr();
        assertTrue(report.contains("'stray'") && !report.contains("'beside'"), report);
    }
}
