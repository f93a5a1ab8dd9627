package org.eigenscript.store;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.eigenscript.platform.Bytes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damage to a file of format 2 is reported, never taken for a write that was cut short, and never made worse. */
class DamageTest {
    @TempDir
    Path folder;

    private Path file;
    private byte[] sound;
    private byte[] beforeClosing;

    @BeforeEach
    void writeStore() throws IOException {
        file = folder.resolve("test.db");
        try (Store store = Stores.open(file)) {
            Stores.put(store, "c", "1", "first");
            Stores.put(store, "c", "2", "second");
            beforeClosing = Files.readAllBytes(file);
        }
        sound = Files.readAllBytes(file);
    }

    private static byte[] flipped(byte[] bytes, int position) {
        byte[] changed = bytes.clone();
        changed[position] ^= 0x40;
        return changed;
    }

    private String faultOf(byte[] bytes) throws IOException {
        Files.write(file, bytes);
        StoreException refusal = assertThrows(StoreException.class, () -> {
            try (Store store = Stores.open(file)) {
                Stores.all(store, "c");
            }
        });
        assertEquals(StoreException.Reason.DAMAGED, refusal.reason());
        assertArrayEquals(bytes, Files.readAllBytes(file));
        return refusal.getMessage();
    }

    @Test
    void everyChangedByteIsFoundOrHasACopy() throws IOException {
        for (int position = 0; position < sound.length; position++) {
            boolean isInAMark = position >= 20 && position < 44;
            if (isInAMark) {
                Files.write(file, flipped(sound, position));
                try (Store store = Stores.open(file)) {
                    assertEquals(List.of("first", "second"), Stores.all(store, "c"));
                }
            } else {
                faultOf(flipped(sound, position));
            }
        }
    }

    @Test
    void aFileThatLostItsEndIsRefused() throws IOException {
        for (int length = 0; length < sound.length; length++) {
            faultOf(Arrays.copyOf(sound, length));
        }
        assertEquals("the file has 100 of its " + sound.length + " bytes", faultOf(Arrays.copyOf(sound, 100)));
    }

    @Test
    void damageBeforeTheLastCommitOfAKilledWriterIsFound() throws IOException {
        assertEquals("the entry at byte 44 fails its checksum", faultOf(flipped(beforeClosing, 50)));
        Arrays.fill(beforeClosing, 20, 60, (byte) 0);
        assertEquals("the header fails its checksum", faultOf(beforeClosing));
    }

    @Test
    void aDamagedRecordCostsNoOtherAndStaysKnown() throws IOException {
        Files.write(file, flipped(sound, Bytes.decode(sound).indexOf("first")));
        try (Store store = Stores.open(file)) {
            Stores.run(store, Transaction::compact);
            assertEquals("second", Stores.get(store, "c", "2"));
            assertEquals(
                    "the record '1' fails its checksum",
                    assertThrows(StoreException.class, () -> Stores.get(store, "c", "1"))
                            .getMessage());
            assertTrue(Stores.update(store, "c", "1", "mended"));
            assertEquals(List.of("second", "mended"), Stores.all(store, "c"));
        }
    }

    @Test
    void aFileThatWasOverwrittenWhileOpenIsLeftAlone() throws IOException {
        byte[] other = Files.readAllBytes(Stores.released("five_pages.db", folder.resolve("other.db")));
        try (Store store = Stores.open(file)) {
            Stores.put(store, "c", "3", "third");
            Files.write(file, other);
            assertThrows(StoreException.class, () -> Stores.get(store, "c", "1"));
            assertThrows(StoreException.class, () -> Stores.put(store, "c", "4", "fourth"));
            assertThrows(StoreException.class, () -> Stores.run(store, Transaction::compact));
        }
        assertArrayEquals(other, Files.readAllBytes(file));
    }
}
