package org.eigenscript;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What needs a layout of folders: scripts that cannot be read, and modules found from another working directory. */
class ScriptFilesTest {
    @TempDir
    Path root;

    @Test
    void aMissingScriptAndAFolderCannotBeRead() throws IOException {
        Files.createDirectory(root.resolve("folder"));
        assertEquals(new Result(1, "", "Error: cannot read file 'missing.eigs'\n"), run("missing.eigs"));
        assertEquals(new Result(1, "", "Error: cannot read file 'folder'\n"), run("folder"));
    }

    @Test
    void aLoadedFileImportsFromItsOwnFolder() throws IOException {
        write("top/app/main.eigs", "load_file of \"deep/down/part.eigs\"");
        write("top/app/deep/down/part.eigs", "import both\nimport near\nprint of [both.place, near.place]");
        write("top/app/both.eigs", "place is \"app\"");
        write("top/app/deep/down/both.eigs", "place is \"down\"");
        write("top/app/deep/down/near.eigs", "place is \"down\"");
        assertEquals(new Result(0, "[\"down\", \"down\"]\n", ""), run("top/app/main.eigs"));
    }

    @Test
    void aCommentDoesNotSwallowAFileWhoseLinesEndInCarriageReturns() throws IOException {
        write("old.eigs", "# A heading\rprint of 1\r");
        Result result = run("old.eigs");
        assertEquals(1, result.exitCode());
        assertEquals(
                "Syntax error line 1: unexpected character '\\x0d'",
                result.stderr().lines().findFirst().orElseThrow());
    }

    @Test
    void aCopyOfAStandardModuleOnDiskReachesItsOwnBuiltins() throws IOException {
        write("lib/gc.eigs", Files.readString(Path.of("src/main/resources/lib/gc.eigs")));
        write("main.eigs", "import gc\nkept is [1]\nprint of (gc.why_alive of kept)");
        assertEquals(new Result(0, "kept\n", ""), run("main.eigs"));
    }

    @Test
    void aPackageImportsFromItsOwnFolder() throws IOException {
        write("top/app/src/main.eigs", "import pack\nprint of pack.helper.place");
        write("top/app/src/helper.eigs", "place is \"app\"");
        write("top/app/eigs_modules/pack/pack.eigs", "import helper");
        write("top/app/eigs_modules/pack/helper.eigs", "place is \"pack\"");
        assertEquals(new Result(0, "pack\n", ""), run("top/app/src/main.eigs"));
    }

    private void write(String path, String text) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        Files.writeString(root.resolve(path), text);
    }

    private Result run(String script) {
        return Scripts.runIn(root, List.of(script), Scripts.INTERPRETED, "");
    }
}
