package org.eigenscript.store;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.eigenscript.platform.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
    @TempDir
    Path folder;

    private Path file() {
        return folder.resolve("test.db");
    }

    @Test
    void theFileIsLaidOutAsDocumented() throws IOException {
        try (Store store = Store.open(file())) {
            store.putFresh("c", "1", "{\"a\":1}");
            store.put("c", "key", "{}");
            store.delete("c", "key");
        }
        String catalog = "{\"c\":{\"root\":1,\"next_id\":2}}";
        ByteBuffer expected = ByteBuffer.allocate(64 + 2 * 4096).order(ByteOrder.LITTLE_ENDIAN);
        expected.put(Bytes.encode("EIGS")).putInt(1).putInt(4096).putInt(2).putInt(0);
        expected.position(64).put((byte) 1).putShort((short) catalog.length()).putInt(0);
        expected.put(Bytes.encode(catalog));
        expected.position(64 + 4096).put((byte) 2).putShort((short) 2).putInt(0);
        expected.putShort((short) 1).put((byte) '1').putInt(7).put(Bytes.encode("{\"a\":1}"));
        expected.putShort((short) 0).putInt(5).put(Bytes.encode("\0\0\0{}"));
        assertArrayEquals(expected.array(), Files.readAllBytes(file()));
    }

    @Test
    void randomWritesMatchTheModelAcrossReopening() throws IOException {
        Workload workload = new Workload(4);
        Map<String, Map<String, String>> model = Map.of();
        for (int round = 0; round < 20; round++) {
            try (Store store = Store.open(file())) {
                assertEquals(model, Workload.contents(store));
                for (int i = 0; i < 300; i++) {
                    Workload.Step step = workload.next(model);
                    step.applyTo(store);
                    model = step.after(model);
                }
                assertEquals(model, Workload.contents(store));
            }
        }
    }

    @Test
    void aLookupFindsTheFirstOfTheRecordsThatShareAKey() throws IOException {
        Random random = new Random(5);
        try (Store store = Store.open(file())) {
            store.put("c", "other", "{}");
            for (int i = 0; i < 600; i++) {
                if (random.nextInt(5) < 2) {
                    store.delete("c", "k");
                } else {
                    store.put("c", "k", "k" + i + "x".repeat(random.nextBoolean() ? 2500 : 100));
                }
                List<String> sharing = store.all("c").stream()
                        .filter(json -> json.startsWith("k"))
                        .toList();
                assertEquals(sharing.isEmpty() ? null : sharing.getFirst(), store.get("c", "k"));
            }
        }
    }

    @Test
    void aLookupReadsOnlyTheRecordsPage() throws IOException {
        try (Store store = Store.open(file())) {
            for (int i = 0; i < 50; i++) {
                store.put("c", "k" + i, i + "x".repeat(3000));
            }
            byte[] bytes = Files.readAllBytes(file());
            Arrays.fill(bytes, 0, bytes.length - 4096, (byte) 0xFF);
            Files.write(file(), bytes);
            assertEquals("49" + "x".repeat(3000), store.get("c", "k49"));
            assertNull(store.get("c", "missing"));
        }
    }

    @Test
    void updatesAndDropsReuseTheirPages() throws IOException {
        try (Store store = Store.open(file())) {
            store.put("c", "k", "{}");
            for (int i = 0; i < 2000; i++) {
                store.update("c", "k", "x".repeat(500));
                store.put("queue", "k" + i, "y".repeat(500));
                store.delete("queue", "k" + i);
                store.put("scratch", "k", "secret");
                store.drop("scratch");
            }
        }
        assertTrue(Files.size(file()) <= 64 + 6 * 4096, "bytes: " + Files.size(file()));
        assertFalse(Bytes.decode(Files.readAllBytes(file())).contains("secret"));
    }

    @Test
    void aRecordMayFillItsPage() throws IOException {
        String json = "x".repeat(4082);
        try (Store store = Store.open(file())) {
            store.put("c", "k", json);
            assertThrows(IllegalArgumentException.class, () -> store.put("c", "kk", json));
        }
        try (Store store = Store.open(file())) {
            assertEquals(List.of(json), store.all("c"));
        }
    }

    @Test
    void aLongKeyFindsARecordWhoseKeyWasCut() throws IOException {
        try (Store store = Store.open(file())) {
            store.put("c", "k".repeat(255), "cut");
            store.put("c", "k".repeat(300), "whole");
            assertEquals("cut", store.get("c", "k".repeat(299)));
            assertEquals("whole", store.get("c", "k".repeat(300)));
        }
    }

    @Test
    void catalogNamesMayUseEveryEscape() throws IOException {
        assertEquals(
                List.of(new CatalogText.Row("\"\\/\n\r\t\1\\u0041", 3, 9)),
                CatalogText.parse("{\"\\\"\\\\\\/\\n\\r\\t\\u0001\\\\u0041\":{\"root\":3,\"next_id\":9}}"));
    }

    @Test
    void threadsShareAStoreAndNeverAKey() throws Exception {
        try (OpenStores stores = new OpenStores();
                ExecutorService threads = Executors.newFixedThreadPool(4)) {
            Callable<List<String>> writer = () -> {
                long number = stores.open(file(), "test.db");
                Store store = stores.find(number).store();
                List<String> keys = new ArrayList<>();
                while (keys.size() < 500) {
                    String key = store.freshKey("c");
                    if (store.putFresh("c", key, key)) {
                        assertEquals(key, store.get("c", key));
                        keys.add(key);
                    }
                }
                stores.close(number);
                return keys;
            };
            HashSet<String> keys = new HashSet<>();
            for (Future<List<String>> result : threads.invokeAll(List.of(writer, writer, writer, writer))) {
                keys.addAll(result.get());
            }
            assertEquals(2000, keys.size());
        }
        try (Store store = Store.open(file())) {
            assertEquals(2000, store.count("c"));
        }
    }

    @Test
    void theJournalLiesBesideTheFileAndIsAsPrivate() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link.db"), Path.of("test.db"));
        Path journal = folder.resolve("test.db-journal");
        Store.open(link).close();
        Files.setPosixFilePermissions(file(), PosixFilePermissions.fromString("rw-------"));
        try (Store store = Store.open(link)) {
            assertTrue(store.isAt(file()));
            assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(journal)));
        }
        assertFalse(Files.exists(journal));
    }

    @Test
    void aFileRemovedWhileOpenMakesWayForANewOne() throws IOException {
        Store old = Store.open(file());
        Files.delete(file());
        try (Store store = Store.open(file())) {
            old.put("old", "k", "{}");
            store.put("new", "k", "{}");
            old.close();
            assertTrue(Files.exists(folder.resolve("test.db-journal")));
            assertThrows(IOException.class, old::collections);
        }
        try (Store store = Store.open(file())) {
            assertEquals(List.of("new"), store.collections());
            assertNotNull(store.get("new", "k"));
        }
    }
}
