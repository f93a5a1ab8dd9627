package org.eigenscript.tools.packages;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.eigenscript.platform.Bytes;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.eigenscript.tools.project.Folders;
import org.eigenscript.tools.project.Programs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --pkg} and {@code --new}, with real git on repositories beside the project. */
class PackageCommandTest {
    @TempDir
    Path folder;

    private Path app;

    @BeforeEach
    void makeTheProject() throws IOException {
        app = Files.createDirectory(folder.resolve("app"));
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    private String read(String name) throws IOException {
        return Files.readString(app.resolve(name));
    }

    private String git(String repository, String... words) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgSign=false"));
        command.addAll(List.of(words));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.resolve(repository).toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        return Programs.run(builder);
    }

    /** Commits a package's main file, and whatever else is in its folder, and moves the tag v1 there. */
    private void publish(String name, String source) throws IOException {
        write(name + "/" + name + ".eigs", source);
        git(name, "init", "-q");
        git(name, "add", "-Af");
        git(name, "commit", "-qm", "A change");
        git(name, "tag", "-f", "v1");
    }

    private static String needing(String name, String tag) {
        return "{\"deps\": {\"o/" + name + "\": {\"git\": \"../" + name + "\", \"tag\": \"" + tag + "\"}}}";
    }

    private Result run(String... words) {
        return Scripts.runIn(app, List.of(words), Scripts.INTERPRETED, "");
    }

    private String pkg(String words) {
        Result result = run(("--pkg " + words).split(" "));
        assertEquals(0, result.exitCode(), result::toString);
        return result.stdout() + result.stderr();
    }

    private void assertRefused(String words, String reason) {
        Result result = run(("--pkg " + words).split(" "));
        assertEquals(1, result.exitCode(), result::toString);
        assertTrue((result.stdout() + result.stderr()).contains(reason), result::toString);
    }

    private String valueOf(String module) {
        return run("-e", "import " + module + "\nwrite of " + module + ".v").stdout();
    }

    private Map<Path, String> snapshot() throws IOException {
        Map<Path, String> files = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(app)) {
            for (Path path : paths.filter(Files::isRegularFile).toList()) {
                files.put(path, Bytes.decode(Files.readAllBytes(path)));
            }
        }
        return files;
    }

    @Test
    void theLockHoldsUntilAnUpdate() throws IOException {
        publish("a", "v is 1");
        pkg("add o/a ../a v1");
        assertTrue(read("eigs.lock.json").contains(git("a", "rev-parse", "HEAD^{tree}")));
        publish("a", "v is 2");
        Folders.delete(app.resolve("eigs_modules"));
        assertRefused("verify", "MISSING");
        pkg("install");
        assertEquals("1", valueOf("a"));
        assertTrue(pkg("update o/a").contains("updated  o/a"));
        assertEquals("2", valueOf("a"));
        assertTrue(pkg("update").contains("unchanged  o/a"));

        Folders.delete(folder.resolve("a"));
        assertTrue(pkg("install").endsWith("Installed 1 package(s).\n"), "what is in place needs no repository");
        pkg("remove o/a");
        assertEquals("No dependencies.\n", pkg("list"));
        assertFalse(Files.exists(app.resolve("eigs_modules/a")));
    }

    @Test
    void aChangedTagInTheManifestOutranksTheLock() throws IOException {
        publish("a", "v is 1");
        String first = git("a", "rev-parse", "HEAD");
        publish("a", "v is 2");
        pkg("add o/a ../a");
        write("app/eigs.json", needing("a", first));
        assertRefused("verify", "NOT LOCKED");
        pkg("install");
        assertEquals("1", valueOf("a"));
    }

    @Test
    void aFailureChangesNothing() throws IOException {
        publish("a", "v is 1");
        publish("b", "v is 1");
        pkg("add o/a ../a v1");
        pkg("add o/b ../b v1");
        publish("a", "v is 2");
        Folders.delete(folder.resolve("b"));
        Map<Path, String> before = snapshot();
        assertRefused("update", "cannot fetch o/b");
        assertRefused("add o/a ../a v9", "cannot fetch o/a");
        assertRefused("add other/A ../a", "cannot share the name");
        assertEquals(before, snapshot());
    }

    @Test
    void whatAKillLeftIsDroppedOrFinished() throws IOException {
        publish("a", "v is 1");
        pkg("add o/a ../a v1");
        write("app/eigs_modules/.draft/new/a/a.eigs", "v is \"half\"");
        pkg("install");
        assertEquals("1", valueOf("a"));

        // An update that was committed, and killed once the old copy had gone.
        String oldLock = read("eigs.lock.json");
        publish("a", "v is 2");
        pkg("update");
        write("app/eigs_modules/.ready/eigs.lock.json", read("eigs.lock.json"));
        Files.move(
                app.resolve("eigs_modules/a"),
                Files.createDirectory(app.resolve("eigs_modules/.ready/new")).resolve("a"));
        write("app/eigs.lock.json", oldLock);
        pkg("install");
        assertEquals("2", valueOf("a"));
        pkg("verify");
    }

    @Test
    void verifySeesEveryEditAndInstallKeepsIt() throws IOException {
        write("a/.gitignore", "*.local.eigs\n");
        write("a/.gitattributes", "* text eol=crlf\n");
        write("a/sub/deep.eigs", "x is 1\n");
        write("a/sub.eigs", "x is 1\n");
        write("a/caf\u00e9.sh", "true\n");
        assertTrue(folder.resolve("a/caf\u00e9.sh").toFile().setExecutable(true));
        Files.createSymbolicLink(folder.resolve("a/link"), Path.of("sub"));
        write("a/module/file", "");
        git("a/module", "init", "-q");
        git("a/module", "add", ".");
        git("a/module", "commit", "-qm", "A submodule");
        publish("a", "v is 1\n");
        pkg("add o/a ../a");
        pkg("verify");

        write("app/eigs_modules/a/my.local.eigs", "my work");
        assertRefused("verify", "TREE DRIFT");
        assertTrue(pkg("install").contains("that copy is now eigs_modules/.edited/a\n"));
        assertEquals("my work", read("eigs_modules/.edited/a/my.local.eigs"));
        pkg("verify");
    }

    @Test
    void aLockWhoseTreeIsNotTheCommitsIsRefused() throws IOException {
        publish("a", "v is 1");
        pkg("add o/a ../a");
        write(
                "app/eigs.lock.json",
                read("eigs.lock.json").replace(git("a", "rev-parse", "HEAD^{tree}"), "0".repeat(40)));
        assertRefused("install", "are not those that eigs.lock.json records");
    }

    @Test
    void packagesBringTheirsAndTheProjectSettlesADisagreement() throws IOException {
        publish("c", "v is 1");
        git("c", "tag", "old");
        publish("c", "v is 2");
        write("a/eigs.json", needing("c", "v1"));
        publish("a", "import c\nv is c.v");
        write("b/eigs.json", needing("c", "old"));
        publish("b", "v is 0");
        pkg("add o/a ../a");
        assertEquals("2", valueOf("a"));
        assertTrue(pkg("verify").endsWith("Verified 2 package(s).\n"));
        assertRefused("add o/b ../b", "o/a needs o/c from ../c @ v1, but o/b needs o/c from ../c @ old");
        pkg("add o/c ../c old");
        pkg("add o/b ../b");
        assertEquals("1", valueOf("a"));
        pkg("remove o/b");
        pkg("remove o/c");
        assertEquals("2", valueOf("a"));
        pkg("remove o/a");
        assertEquals(List.of(app.resolve("eigs_modules/.lock")), Folders.entries(app.resolve("eigs_modules")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"stash -q", "commit -qam Mine"})
    void workThatOnlyThePackagesRepositoryHoldsIsKept(String command) throws IOException {
        publish("a", "v is 1");
        pkg("add o/a ../a v1");
        String installed = git("a", "rev-parse", "HEAD");
        write("app/eigs_modules/a/a.eigs", "v is 5");
        git("app/eigs_modules/a", command.split(" "));
        git("app/eigs_modules/a", "checkout", "-q", installed);
        assertTrue(pkg("update").contains("eigs_modules/.edited/a"));
        assertTrue(
                git("app/eigs_modules/.edited/a", "log", "--reflog", "-m", "-p").contains("+v is 5"));
        assertEquals("  removed  o/a\nRemoved o/a from eigs.json.\n", pkg("remove o/a"));
    }

    @Test
    void aFolderInsideAProjectIsNotTakenForAnEmptyOne() throws IOException {
        publish("a", "v is 1");
        write("eigs.json", needing("a", "v1"));
        for (String words : List.of("verify", "install", "list", "add o/a ../a")) {
            assertRefused(words, "this folder is inside the project");
        }
        assertEquals(List.of(), Folders.entries(app));
    }

    @Test
    void aCommentStaysWithItsEntry() throws IOException {
        for (String name : List.of("a", "b", "c")) {
            publish(name, "v is 1");
        }
        String a = "    \"o/a\": {\"git\": \"../a\"}";
        String c = "    \"o/c\": {\"git\": \"../c\"}";
        write("app/eigs.json", "{\"deps\": {\n" + a + ", # for a\n    \"o/b\": {\"git\": \"../b\"} # for b\n}}");
        pkg("remove o/b");
        assertEquals("{\"deps\": {\n" + a + " # for a\n}}", read("eigs.json"));
        pkg("add o/c ../c");
        assertEquals("{\"deps\": {\n" + a + ", # for a\n" + c + "\n}}", read("eigs.json"));
        pkg("remove o/a");
        assertEquals("{\"deps\": {\n" + c + "\n}}", read("eigs.json"));
    }

    @Test
    void anEditKeepsTheRestOfTheManifest() throws IOException {
        publish("a", "v is 1");
        String start = "\ufeff{ # ours\r\n  \"size\": 1.50, \"lint\": {\"allow\": {}}";
        write("app/eigs.json", start + ",\r\n}\r\n");
        pkg("add o/a ../a");
        assertEquals(
                start + ",\r\n  \"deps\": {\r\n    \"o/a\": {\"git\": \"../a\"}\r\n  },\r\n}\r\n", read("eigs.json"));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " :: ", textBlock = """
            {"deps": {"o/..": {"git": "../a"}}}                   :: is not a package's name
            {"deps": {"o/a/../../b": {"git": "../a"}}}            :: is not a package's name
            {"deps": {"o/.ready": {"git": "../a"}}}               :: is not a package's name
            {"deps": {"o/a": {"git": "../a", "branch": "v1"}}}    :: goes under "tag"
            {"dependencies": {"o/a": {"git": "../a"}}}            :: go under "deps"
            {"deps": {"a": {"git": "../a"}}}                      :: <owner>/<name>
            {"deps": {"o/a": {"git": "--upload-pack=true"}}}      :: is not the address
            {"deps": {"o/a": {"git": "ext::true"}}}               :: is not the address
            {"deps": {"o/a": {"git": "../a\\u0000"}}}             :: is not the address
            {"deps": {"o/a": {"git": "../a", "tag": "--all"}}}    :: is not a tag
            {"deps": {"o/a": {"git": "../a", "tag": "v1:main"}}}  :: is not a tag
            {"deps": {"o/a": {"git": "../a", "tag": 1}}}          :: must be a string
            {"deps": {"o/a": "../a"}}                             :: needs an object
            {"deps": []}                                          :: "deps" must be an object
            {"deps": {                                            :: eigs.json: line 1: expected a key
            """)
    void aFaultyManifestIsRefused(String manifest, String reason) throws IOException {
        write("app/eigs.json", manifest);
        assertRefused("install", reason);
        assertFalse(Files.exists(app.resolve("eigs_modules")));
    }

    @Test
    void aWarningIsNoPartOfAProgramsAnswer() throws IOException {
        assertEquals("answer", Programs.run(new ProcessBuilder("sh", "-c", "echo warning >&2; echo answer")));
    }

    @Test
    void aFaultyLockIsRefused() throws IOException {
        write("app/eigs.json", needing("a", "v1"));
        write("app/eigs.lock.json", "{\"o/a\": {\"git\": \"../a\", \"commit\": \"--all\"}}");
        assertRefused("install", "eigs.lock.json: the \"commit\" of o/a");
        write("app/eigs.lock.json", "{\"o/..\": {\"git\": \"../a\"}}");
        assertRefused("install", "is not a package's name");
    }

    @Test
    void aRemotePackageMayNotAskForALocalRepository() throws IOException {
        // It is in place, so its address is never used.
        write("a/eigs.json", needing("b", "v1"));
        publish("a", "");
        publish("b", "");
        pkg("add o/a ../a");
        for (String file : List.of("eigs.json", "eigs.lock.json")) {
            write("app/" + file, read(file).replace("../a", "https://git.invalid/a"));
        }
        assertRefused("verify", "which is a path on this machine");
    }

    @Test
    void aNewProjectRunsPassesItsTestAndIsAPackage() throws IOException {
        assertEquals(0, run("--new", "../my-shapes").exitCode());
        Path made = folder.resolve("my-shapes");
        assertEquals(new Result(0, "Hello, world!\n", ""), Scripts.runIn(made, List.of("main.eigs"), Map.of(), ""));
        assertTrue(Scripts.runIn(made, List.of("--test"), Map.of(), "").stdout().contains("1 passed, 0 failed"));
        assertEquals(1, run("--new", "../my-shapes").exitCode());
        publish("my-shapes", "");
        pkg("add o/my_shapes ../my-shapes");
        assertEquals(
                "Hello, you!",
                run("-e", "import my_shapes\nwrite of (my_shapes.greeting of \"you\")")
                        .stdout());
    }

    @ParameterizedTest
    @ValueSource(strings = {"loop", "2d", "a b", "stats", "main", "-x", ""})
    void aNameThatCannotBeImportedIsRefused(String name) throws IOException {
        assertEquals(1, run("--new", name).exitCode());
        assertEquals(List.of(), Folders.entries(app));
    }
}
