package org.eigenscript.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import jdk.internal.misc.VM;
import org.eigenscript.bytecode.SavedUnit;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.CacheFolder;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs programs more than once, with one cache of compiled code. */
class CodeCacheTest {
    /** Makes a text long enough to be kept. */
    private static final String PADDING = "# " + "-".repeat(2000) + "\n";

    private static final String GREETS = """
            define greet() as:
                return "hello"
            define part() as:
                return "goodbye"
            print of (([greet, part][len of (args of null)]) of null)
            """;

    @TempDir
    Path folder;

    private final Map<String, String> env = new HashMap<>(Scripts.COMPILED);

    @BeforeEach
    void nameTheBuild() throws IOException {
        System.setProperty(UserCache.BUILD, "one");
        env.put("HOME", folder.toString());
        write("main.eigs", GREETS);
    }

    @AfterEach
    void forgetTheBuild() {
        System.clearProperty(UserCache.BUILD);
    }

    private Path cache() {
        return folder.resolve(".cache/eigenscript/code");
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text + PADDING);
    }

    private void assertPrints(String expected, String... commandLine) {
        assertEquals(new Result(0, expected + "\n", ""), Scripts.runIn(folder, List.of(commandLine), env, ""));
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(cache())) {
            return all.filter(Files::isRegularFile).toList();
        }
    }

    private Object identityOfFile() throws IOException {
        return Files.getAttribute(files().getFirst(), "unix:ino");
    }

    /** Changes the constant in the saved code, and not in the saved text, so that the output shows which was run. */
    private void markSavedCode() throws IOException {
        assertPrints("hello", "main.eigs");
        CacheFolder files = new CacheFolder(cache().toString(), VM.geteuid(), CacheFolder.DEFAULT_BYTES);
        String name = files().getFirst().getFileName().toString();
        StringBuilder content = new StringBuilder(Bytes.decode(Objects.requireNonNull(files.read(name))));
        content.setCharAt(content.lastIndexOf("hello"), 'j');
        files.write(name, Bytes.encode(content.toString()));
    }

    @Test
    void theSecondRunUsesTheSavedCodeAndWritesNothing() throws IOException {
        markSavedCode();
        Object before = identityOfFile();
        assertPrints("jello", "main.eigs");
        assertEquals(before, identityOfFile());
    }

    @Test
    void aCopyOfTheFileSharesIt() throws IOException {
        markSavedCode();
        write("copy.eigs", GREETS);
        assertPrints("jello", "copy.eigs");
    }

    @Test
    void aFunctionThatALaterRunCallsFirstIsAdded() throws IOException {
        markSavedCode();
        Object before = identityOfFile();
        assertPrints("goodbye", "main.eigs", "x");
        Object grown = identityOfFile();
        assertNotEquals(before, grown);
        assertPrints("goodbye", "main.eigs", "x");
        assertPrints("jello", "main.eigs");
        assertEquals(grown, identityOfFile());
    }

    @Test
    void anEditIsSeen() throws IOException {
        assertPrints("hello", "main.eigs");
        write("main.eigs", GREETS.replace("hello", "howdy"));
        assertPrints("howdy", "main.eigs");
    }

    @Test
    void aFileUnderTheNameOfAnotherTextIsNotUsed() throws IOException {
        assertPrints("hello", "main.eigs");
        Path first = files().getFirst();
        write("main.eigs", GREETS.replace("hello", "howdy"));
        assertPrints("howdy", "main.eigs");
        for (Path file : files()) {
            Files.write(file, Files.readAllBytes(first));
        }
        assertPrints("howdy", "main.eigs");
    }

    @Test
    void anotherBuildDoesNotUseIt() throws IOException {
        markSavedCode();
        System.setProperty(UserCache.BUILD, "two");
        assertPrints("hello", "main.eigs");
    }

    @Test
    void aModuleRecordsWhatEachProgramAsksAbout() throws IOException {
        write("steps.eigs", "define step() as:\n    x += 1\nx is 0\nstep of null\nstep of null\n");
        write("plain.eigs", "load_file of \"steps.eigs\"\nprint of x\n");
        for (int round = 0; round < 2; round++) {
            assertPrints("2", "plain.eigs");
            // Each of these has other needs, and there are more than are kept.
            for (int i = 0; i <= SavedUnit.MAX_VARIANTS; i++) {
                write(
                        "asks.eigs",
                        "load_file of \"steps.eigs\"\nv%d is 0\nw is prev of v%<d\nprint of (prev of x)\n"
                                .formatted(i));
                assertPrints("1", "asks.eigs");
            }
        }
    }

    @Test
    void oneTextServesAsAModuleAndAsALoadedFile() throws IOException {
        write("part.eigs", "x is 2\n");
        write("imports.eigs", "x is 1\nimport part\nprint of x\n");
        write("loads.eigs", "x is 1\nload_file of \"part.eigs\"\nprint of x\n");
        for (int round = 0; round < 2; round++) {
            assertPrints("1", "imports.eigs");
            assertPrints("2", "loads.eigs");
        }
    }

    @Test
    void anErrorReadsTheSameFromSavedCode() throws IOException {
        write("main.eigs", "define f(items) as:\n    return items[3]\nf of ([1])\n");
        Result first = Scripts.runIn(folder, List.of("main.eigs"), env, "");
        assertEquals(1, first.exitCode());
        assertEquals(1, files().size());
        assertEquals(first, Scripts.runIn(folder, List.of("main.eigs"), env, ""));
    }

    @Test
    void aDamagedFileIsIgnoredAndMadeAgain() throws IOException {
        assertPrints("hello", "main.eigs");
        Path file = files().getFirst();
        byte[] sound = Files.readAllBytes(file);
        List<UnaryOperator<byte[]>> faults = List.of(
                _ -> new byte[0],
                _ -> new byte[Long.BYTES],
                bytes -> new byte[bytes.length],
                bytes -> Arrays.copyOf(bytes, bytes.length / 2),
                bytes -> Arrays.copyOf(bytes, bytes.length + 1),
                bytes -> Bytes.encode(Bytes.decode(bytes).replaceFirst("(?s)(.*)hello", "$1jello")));
        for (UnaryOperator<byte[]> fault : faults) {
            Files.write(file, fault.apply(sound));
            assertPrints("hello", "main.eigs");
            assertArrayEquals(sound, Files.readAllBytes(file));
        }
    }

    @Test
    void theFolderIsPrivateAndIsIgnoredOnceItIsNot() throws IOException {
        markSavedCode();
        assertEquals("rwx------", PosixFilePermissions.toString(Files.getPosixFilePermissions(cache())));
        Files.setPosixFilePermissions(cache(), PosixFilePermissions.fromString("rwxrwx---"));
        assertPrints("hello", "main.eigs");
    }

    @Test
    void aFolderThatCannotBeMadeIsNoError() throws IOException {
        Files.writeString(folder.resolve(".cache"), "");
        assertPrints("hello", "main.eigs");
    }

    @Test
    void theSwitchTurnsItOff() throws IOException {
        env.put("EIGS_CACHE_OFF", "1");
        assertPrints("hello", "main.eigs");
        assertFalse(Files.exists(cache()));
    }

    @Test
    void theUsersFolderOfCachesOutranksTheHome() {
        env.put("XDG_CACHE_HOME", folder.resolve("elsewhere").toString());
        assertPrints("hello", "main.eigs");
        assertFalse(Files.exists(cache()));
        assertTrue(Files.exists(folder.resolve("elsewhere/eigenscript/code")));
    }
}
