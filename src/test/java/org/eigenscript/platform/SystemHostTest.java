package org.eigenscript.platform;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SystemHostTest {
    private Path folder;
    private Host host;

    @BeforeEach
    void createHost(@TempDir Path temporary) throws IOException {
        folder = temporary.toRealPath();
        OutputStream nowhere = OutputStream.nullOutputStream();
        host = new SystemHost(Map.of("A", "1"), folder, InputStream.nullInputStream(), nowhere, nowhere);
    }

    @Test
    void seesOnlyItsOwnVariables() {
        assertEquals("1", host.env("A"));
        assertNull(host.env("PATH"));
    }

    @Test
    void writesAppendsReadsAndDeletes() throws IOException {
        host.writeFile("f", Bytes.encode("to be replaced"), false);
        host.writeFile("f", Bytes.encode("a"), false);
        host.writeFile("f", Bytes.encode("\u00ff"), true);
        assertEquals("a\u00ff", Bytes.decode(host.readFile("f")));
        assertTrue(host.isFile("f"));
        assertFalse(host.exists("f/"));
        host.delete("f");
        assertThrows(IOException.class, () -> host.delete("f"));
        assertThrows(IOException.class, () -> host.readFile("f"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "caf\u00c3\u00a9", "not utf-8 \u00ff%41?#"})
    void namesKeepTheirBytes(String name) throws IOException {
        String inside = host.workingDirectory() + "/" + name;
        Files.createDirectory(host.resolve(name));
        assertEquals(inside, host.scriptText(host.resolve(name + "//")));
        assertEquals(name, host.scriptText(host.resolve(name).getFileName()));
        host.changeDirectory(name);
        assertEquals(inside, host.workingDirectory());
        host.writeFile(name, new byte[0], false);
        assertEquals(inside + "/" + name, host.realPath("../" + name + "/./" + name));
    }

    @Test
    void aUtf8NameIsTheNameThatOtherProgramsSee() throws IOException {
        Files.createFile(folder.resolve("caf\u00e9"));
        assertTrue(host.isFile(Bytes.fromPlatform("caf\u00e9")));
        assertEquals("caf\u00e9", Bytes.toPlatform("caf\u00c3\u00a9"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\0", "missing", "missing\0", ".\0"})
    void aNameForNothingFailsCleanly(String name) {
        assertFalse(host.exists(name));
        assertThrows(IOException.class, () -> host.changeDirectory(name));
        assertThrows(IOException.class, () -> host.delete(name));
        assertThrows(IOException.class, () -> host.readFile(name));
        assertTrue(Files.isDirectory(folder));
    }

    @Test
    void realPathFollowsLinks() throws IOException {
        Files.createSymbolicLink(folder.resolve("link"), Files.createFile(folder.resolve("target")));
        assertEquals(host.workingDirectory() + "/target", host.realPath("link"));
        assertEquals(host.workingDirectory() + "/missing", host.realPath("./missing"));
    }

    @Test
    void physicalMemoryIsInBytes() {
        assertTrue(host.physicalMemory() >= Runtime.getRuntime().totalMemory());
    }
}
