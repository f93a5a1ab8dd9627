package org.eigenscript.platform;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import jdk.internal.misc.VM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheFolderTest {
    private static final long ROOM = 64 << 10;

    @TempDir
    Path home;

    private CacheFolder of(long user) {
        return new CacheFolder(home.resolve("cache").toString(), user, ROOM);
    }

    @Test
    void oldFilesMakeRoomForNewOnes() throws IOException {
        CacheFolder folder = of(VM.geteuid());
        for (int i = 0; i < 500; i++) {
            folder.write("file" + i, new byte[1000]);
            assertArrayEquals(new byte[1000], folder.read("file" + i));
        }
        try (Stream<Path> all = Files.walk(home)) {
            long total = all.filter(Files::isRegularFile)
                    .mapToLong(file -> file.toFile().length())
                    .sum();
            assertTrue(total > ROOM / 2 && total <= ROOM, total + " bytes");
        }
    }

    @Test
    void aFileBeyondItsShareIsNotKept() {
        of(VM.geteuid()).write("large", new byte[(int) ROOM]);
        assertNull(of(VM.geteuid()).read("large"));
    }

    @Test
    void anotherUserNeitherMakesNorReadsIt() {
        of(VM.geteuid() + 1).write("file", new byte[1]);
        assertFalse(Files.exists(home.resolve("cache")));
        of(VM.geteuid()).write("file", new byte[1]);
        assertArrayEquals(new byte[1], of(VM.geteuid()).read("file"));
        assertNull(of(VM.geteuid() + 1).read("file"));
    }
}
