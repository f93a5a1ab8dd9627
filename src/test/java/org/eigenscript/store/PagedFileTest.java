package org.eigenscript.store;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file of format 1 opens whole. A damaged one is refused with its fault named, and stays as it is. Offsets are those of docs/reference/store.md. */
class PagedFileTest {
    @TempDir
    Path folder;

    private Path file;

    /** Page 0 is the catalog, 1 and 2 are collection a, 3 is collection b, and 4 is free. */
    private byte[] sound;

    @BeforeEach
    void copyStore() throws IOException {
        file = Stores.released("five_pages.db", folder.resolve("test.db"));
        sound = Files.readAllBytes(file);
    }

    private static int page(int number) {
        return 64 + 4096 * number;
    }

    private byte[] with(int position, int value) {
        byte[] bytes = sound.clone();
        bytes[position] = (byte) value;
        return bytes;
    }

    private void assertRefused(String fault, byte[] bytes) throws IOException {
        Files.write(file, bytes);
        StoreException refusal = assertThrows(StoreException.class, () -> Stores.open(file));
        assertEquals(StoreException.Reason.DAMAGED, refusal.reason());
        assertEquals(fault, refusal.getMessage());
        assertUntouched(bytes);
    }

    private void assertUntouched(byte[] bytes) throws IOException {
        assertArrayEquals(bytes, Files.readAllBytes(file));
        assertFalse(Files.exists(folder.resolve("test.db-journal")));
    }

    @Test
    void catalogNamesMayUseEveryEscape() throws IOException {
        assertEquals(
                List.of(new PagedCatalog.Row("\"\\/\n\r\t\1\\u0041", 3, 9)),
                PagedCatalog.parse("{\"\\\"\\\\\\/\\n\\r\\t\\u0001\\\\u0041\":{\"root\":3,\"next_id\":9}}"));
    }

    @Test
    void recordsThatShareAKeyOrHaveACutOneAreAllKept() throws IOException {
        try (Store store = Stores.open(Stores.released("shared_keys.db", file))) {
            assertEquals(List.of("first", "other", "second", "third", "cut"), Stores.all(store, "c"));
            try (Transaction undone = Stores.begin(store)) {
                Stores.update(store, "c", "k", "undone");
                for (int i = 0; i < 3; i++) {
                    assertTrue(undone.delete("c", "k"));
                }
            }
            assertFalse(Stores.put(store, "c", "k", "fourth"));
            Stores.update(store, "c", "k", "changed");
        }
        try (Store store = Stores.open(file)) {
            assertEquals(List.of("c", "empty"), Stores.run(store, Transaction::collections));
            Stores.run(store, Transaction::compact);
        }
        try (Store store = Stores.open(file)) {
            assertEquals(List.of("changed", "other", "second", "third", "cut"), Stores.all(store, "c"));
            for (String expected : List.of("changed", "second", "third")) {
                assertEquals(expected, Stores.get(store, "c", "k"));
                Stores.run(store, t -> t.delete("c", "k"));
            }
            assertEquals(List.of("other", "cut"), Stores.all(store, "c"));
            assertTrue(Stores.put(store, "c", "k".repeat(300), "whole"));
            assertEquals("cut", Stores.get(store, "c", "k".repeat(299)));
            assertEquals("whole", Stores.get(store, "c", "k".repeat(300)));
        }
    }

    @Test
    void header() throws IOException {
        assertRefused("too short for a header", new byte[0]);
        assertRefused("too short for a header", Arrays.copyOf(sound, 63));
        assertRefused("not a store", with(0, 'e'));
        assertRefused("unknown format version 3", with(4, 3));
        assertRefused("the header fails its checksum", with(4, 2));
        assertRefused("the page size is not 4096", with(8, 1));
        assertRefused("the header counts 6 pages, but the file has 20544 bytes", with(12, 6));
        assertRefused("the header counts 5 pages, but the file has 20543 bytes", Arrays.copyOf(sound, 20543));
        assertRefused("the header counts 0 pages, but the file has 64 bytes", Arrays.copyOf(with(12, 0), 64));
    }

    @Test
    void chains() throws IOException {
        assertRefused("page 1 has type 2 in a chain of type 0", with(16, 1));
        assertRefused("page 4 is linked twice", with(page(4) + 3, 4));
        assertRefused("page 1 is linked twice", with(page(2) + 3, 1));
        assertRefused("page 3 is linked twice", with(page(2) + 3, 3));
        assertRefused("a chain leads to page 5, past the end", with(page(2) + 3, 5));
        assertRefused("a chain leads to page 4278190080, past the end", with(page(2) + 6, 255));
        assertRefused("page 0 has type 2 in a chain of type 1", with(page(0), 2));
    }

    @Test
    void catalog() throws IOException {
        int text = page(0) + 7;
        assertRefused("page 0 claims more text than it can hold", with(page(0) + 2, 16));
        assertRefused("the catalog is malformed at byte 0", with(text, '['));
        assertRefused("the catalog is malformed at byte 13", with(text + 13, 'x'));
        assertRefused("page 0 is linked twice", with(text + 13, '0'));
        assertRefused("it lists 'b' twice", with(text + 2, 'b'));
    }

    @Test
    void records() throws IOException {
        assertRefused("page 3 holds more records than it counts", with(page(3) + 1, 0));
        assertRefused("page 3 has a record of impossible length at byte 16", with(page(3) + 1, 2));
        assertRefused("page 3 has a record of impossible length at byte 7", with(page(3) + 8, 255));
        assertRefused("page 3 has a record of impossible length at byte 7", with(page(3) + 13, 255));
    }

    @Test
    void damageWhileOpenIsNotWrittenOver() throws IOException {
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        try (Store store = Stores.open(file)) {
            byte[] changed = with(page(3) + 14, '7');
            Files.write(file, changed);
            assertThrows(StoreException.class, () -> Stores.get(store, "b", "1"));
            assertThrows(StoreException.class, () -> Stores.put(store, "b", "2", "{}"));
            assertArrayEquals(changed, Files.readAllBytes(file));
        }
    }

    @Test
    void randomDamageIsRefusedOrHarmless() throws IOException {
        Random random = new Random(3);
        int refused = 0;
        for (int i = 0; i < 3000; i++) {
            int start = random.nextInt(6) == 0 ? 0 : page(random.nextInt(5));
            byte[] bytes = with(
                    start + random.nextInt(64), random.nextBoolean() ? random.nextInt(256) : "\\\"{}01".charAt(i % 6));
            Files.write(file, bytes);
            try (Store store = Stores.open(file)) {
                for (String name : Stores.run(store, Transaction::collections)) {
                    assertEquals(
                            (int) Stores.run(store, t -> t.count(name)),
                            Stores.all(store, name).size());
                }
            } catch (StoreException e) {
                refused++;
            }
            assertUntouched(bytes);
        }
        assertTrue(refused > 500, "refused: " + refused);
    }
}
