package org.eigenscript.api;

import static org.eigenscript.api.Vms.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.eigenscript.api.EigenScriptException.Kind;
import org.eigenscript.vm.modules.ModuleFinder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The standard modules in a restricted VM. */
class RestrictedModulesTest {
    @TempDir
    Path folder;

    private EigenScript.Builder restricted(String... allowed) {
        return Vms.checked().workingDirectory(folder).restricted(allowed).timeLimit(Duration.ofMinutes(5));
    }

    @Test
    void everyStandardModuleCanBeImported() {
        try (EigenScript guest = restricted().build()) {
            for (String module : ModuleFinder.bundledModules()) {
                assertEquals("dict", guest.eval("import " + module + " as m\ntype of m"), module);
            }
        }
    }

    @Test
    void theirPureFunctionsWork() {
        try (EigenScript guest = restricted().build()) {
            guest.eval("import stats\nimport codec\nimport json\nimport linalg\nload_file of \"lib/list.eigs\"");
            assertEquals(2.0, guest.eval("stats.median of ([3, 1, 2])"));
            assertEquals("aGk=", guest.eval("codec.base64_encode of \"hi\""));
            assertEquals(List.of(2.0, 1.0), guest.eval("reverse of ([1, 2])"));
        }
    }

    @Test
    void aModuleHasNoMorePowerThanItsCaller() throws IOException {
        Files.writeString(folder.resolve("secret.txt"), "secret");
        try (EigenScript guest = restricted().stepLimit(5000).build()) {
            guest.eval("import io\nimport datetime\nimport list");
            for (String denied : List.of(
                    "io.read_file of \"secret.txt\"",
                    "io.append_text of [\"made.txt\", \"x\"]",
                    "io.walk of \".\"",
                    "datetime.timestamp of null",
                    "list.map of [range of 100000, (x) => x]")) {
                assertEquals(
                        Kind.SANDBOX,
                        assertThrows(EigenScriptException.class, () -> guest.eval(denied), denied)
                                .kind(),
                        denied);
            }
        }
        assertFalse(Files.exists(folder.resolve("made.txt")));
    }

    @Test
    void filesOnDiskAreNeverModules() throws IOException {
        Files.createDirectories(folder.resolve("lib"));
        for (String file : List.of("stats.eigs", "lib/stats.eigs", "lib/own.eigs")) {
            Files.writeString(folder.resolve(file), "median is (xs) => \"from the disk\"");
        }
        try (EigenScript guest = restricted().build()) {
            assertEquals(1.0, guest.eval("import stats\nstats.median of ([1])"));
            assertEquals(1.0, guest.eval("load_file of \"lib/stats.eigs\"\nmedian of ([1])"));
            for (String denied :
                    List.of("import own", "load_file of \"lib/own.eigs\"", "load_file of \"lib/../stats.eigs\"")) {
                assertEquals(
                        Kind.SANDBOX,
                        assertThrows(EigenScriptException.class, () -> guest.eval(denied), denied)
                                .kind(),
                        denied);
            }
        }
        try (EigenScript guest = restricted("load_file").build()) {
            assertEquals("from the disk", guest.eval("load_file of \"lib/own.eigs\"\nmedian of 1"));
            assertFails(Kind.SANDBOX, () -> guest.eval("import own"));
        }
    }
}
