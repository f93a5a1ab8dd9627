package org.eigenscript.tools.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.tools.FormatCommand;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FormatCommandTest {
    private static final String UNTIDY = "x is 1+2\n";
    private static final String TIDY = "x is 1 + 2\n";

    private record Outcome(int status, String out, String err) {}

    @TempDir
    Path folder;

    private Outcome run(String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Host host = new SystemHost(Map.of(), folder, InputStream.nullInputStream(), out, err);
        int status = FormatCommand.run(host, List.of(arguments));
        host.console().flush();
        return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private static Object identity(Path file) throws IOException {
        return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    }

    @Test
    void printsWithoutTouchingTheFile() throws IOException {
        Path file = write("a.eigs", UNTIDY);
        assertEquals(new Outcome(0, TIDY, ""), run("a.eigs"));
        assertEquals(UNTIDY, Files.readString(file));
    }

    @Test
    void checkNamesTheFilesThatWouldChange() throws IOException {
        Path file = write("a.eigs", UNTIDY);
        write("b.eigs", TIDY);
        assertEquals(new Outcome(1, "a.eigs\n", ""), run("--check", "a.eigs", "b.eigs"));
        assertEquals(new Outcome(0, "", ""), run("b.eigs", "--check"));
        assertEquals(UNTIDY, Files.readString(file));
    }

    @Test
    void writeSwapsInANewFileBehindALinkAndKeepsItsMode() throws IOException {
        Path file = write("a.eigs", UNTIDY);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-x--x"));
        Path link = Files.createSymbolicLink(folder.resolve("link.eigs"), file.getFileName());
        Object before = identity(file);

        assertEquals(new Outcome(0, "", ""), run("--write", "link.eigs"));

        assertEquals(TIDY, Files.readString(file));
        assertNotEquals(before, identity(file));
        assertTrue(Files.isSymbolicLink(link));
        assertEquals("rwxr-x--x", PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
        try (Stream<Path> files = Files.list(folder)) {
            assertEquals(List.of(file, link), files.sorted().toList());
        }
    }

    @Test
    void writeLeavesATidyFileAlone() throws IOException {
        Path file = write("a.eigs", TIDY);
        Object before = identity(file);
        assertEquals(0, run("--write", "a.eigs").status());
        assertEquals(before, identity(file));
    }

    @Test
    void writeRespectsAReadOnlyFile() throws IOException {
        Path file = write("a.eigs", UNTIDY);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("r--r--r--"));
        assumeFalse(Files.isWritable(file), "the superuser may write any file");
        assertEquals(new Outcome(1, "", "Error: cannot write file 'a.eigs'\n"), run("--write", "a.eigs"));
        assertEquals(UNTIDY, Files.readString(file));
    }

    @Test
    void aBrokenFileStaysAsItIsAndTheOthersAreFormatted() throws IOException {
        Path broken = write("a.eigs", "x  is\n");
        Path sound = write("b.eigs", UNTIDY);
        Outcome outcome = run("--write", "a.eigs", "b.eigs");
        assertEquals(1, outcome.status());
        assertTrue(outcome.err().startsWith("Parse error line 1"), outcome.err());
        assertEquals("x  is\n", Files.readString(broken));
        assertEquals(TIDY, Files.readString(sound));
    }

    @Test
    void badArgumentsAreRefused() {
        assertEquals(new Outcome(1, "", "Error: cannot read file 'none'\n"), run("none"));
        for (Outcome outcome : List.of(run(), run("--wrote", "a"), run("--write", "--check", "a"))) {
            assertEquals(1, outcome.status());
            assertTrue(outcome.err().contains("Usage: eigenscript --fmt"), outcome.err());
        }
    }
}
