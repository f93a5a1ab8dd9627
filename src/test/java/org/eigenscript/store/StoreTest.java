package org.eigenscript.store;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.CRC32C;
import org.eigenscript.platform.Bytes;
import org.eigenscript.testing.Expectations;
import org.eigenscript.testing.Scripts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class StoreTest {
    @TempDir
    Path folder;

    private Path file() {
        return folder.resolve("test.db");
    }

    private static int checksum(byte[]... parts) {
        CRC32C sum = new CRC32C();
        Arrays.stream(parts).forEach(sum::update);
        return (int) sum.getValue();
    }

    private static void putField(ByteBuffer out, long number) {
        out.putLong(number)
                .putInt(checksum(Disk.view(new byte[8]).putLong(number).array()));
    }

    @SuppressWarnings("ByteBufferBackingArray")
    private static void putEntry(ByteBuffer out, byte[] salt, int kind, String name, String key, String json) {
        ByteBuffer head = Disk.view(new byte[17 + name.length() + key.length()]);
        head.put((byte) kind).putInt(name.length()).putInt(key.length()).putInt(json.length());
        head.putInt(checksum(Bytes.encode(json))).put(Bytes.encode(name + key));
        out.putInt(checksum(salt, head.array())).put(head.array()).put(Bytes.encode(json));
    }

    @Test
    @SuppressWarnings("ByteBufferBackingArray") // Disk.view wraps a whole array.
    void theFileIsLaidOutAsDocumented() throws IOException {
        try (Store store = Stores.open(file());
                Transaction all = Stores.begin(store)) {
            all.putNumbered("c", key -> Bytes.encode("{" + key + "}"));
            all.put("c", "key", Bytes.encode("{}"));
            all.update("c", "key", Bytes.encode("{2}"));
            all.delete("c", "1");
            all.drop("c");
            all.commit(Stores.PAUSE);
        }
        byte[] found = Files.readAllBytes(file());
        byte[] salt = Arrays.copyOfRange(found, 8, 16);
        ByteBuffer expected = Disk.view(new byte[found.length]).put(Bytes.encode("EIGS"));
        putField(expected.putInt(2), Disk.view(salt).getLong());
        putField(expected, 44 + 21);
        putField(expected, found.length);
        putEntry(expected, salt, 1, "", "", "");
        putEntry(expected, salt, 2, "c", "1", "");
        putEntry(expected, salt, 4, "c", "1", "{1}");
        putEntry(expected, salt, 3, "c", "key", "{}");
        putEntry(expected, salt, 5, "c", "key", "{2}");
        putEntry(expected, salt, 6, "c", "1", "");
        putEntry(expected, salt, 7, "c", "", "");
        putEntry(expected, salt, 1, "", "", "");
        assertArrayEquals(expected.array(), found);
    }

    /** Makes random writes, some in transactions of their own, and returns the model of what is left of them. */
    private static Map<String, Map<String, String>> transact(
            Store store, Workload workload, Random random, Map<String, Map<String, String>> before, int depth)
            throws IOException {
        List<String> order = Stores.all(store, "a");
        List<String> names = Stores.run(store, Transaction::collections);
        Map<String, Map<String, String>> model = before;
        try (Transaction transaction = Stores.begin(store)) {
            for (int left = random.nextInt(8); left > 0; left--) {
                if (depth < 3 && random.nextInt(4) == 0) {
                    model = transact(store, workload, random, model, depth + 1);
                } else {
                    Workload.Step step = workload.next(model);
                    step.applyTo(store);
                    model = step.after(model);
                }
            }
            if (random.nextInt(3) > 0) {
                transaction.commit(Stores.PAUSE);
                return model;
            }
            assertEquals(model, Workload.contents(store));
        }
        assertEquals(order, Stores.all(store, "a"));
        assertEquals(names, Stores.run(store, Transaction::collections));
        return before;
    }

    @Test
    void nestedTransactionsMatchTheModelAcrossReopening() throws IOException {
        Workload workload = new Workload(4);
        Random random = new Random(4);
        Map<String, Map<String, String>> model = Map.of();
        List<String> order = List.of();
        for (int round = 0; round < 20; round++) {
            try (Store store = Stores.open(file())) {
                assertEquals(model, Workload.contents(store));
                assertEquals(order, Stores.all(store, "a"));
                for (int i = 0; i < 40; i++) {
                    model = transact(store, workload, random, model, 0);
                }
                assertEquals(model, Workload.contents(store));
                order = Stores.all(store, "a");
            }
        }
    }

    @Test
    void aWriteOrATransactionCostsOneSyncAndAReadNone() throws IOException {
        SimulatedDisk disk = new SimulatedDisk(folder);
        try (Store store = Stores.open(file(), disk)) {
            Stores.put(store, "c", "first", "{}");
            disk.syncs = 0;
            Stores.put(store, "c", "k", "{}");
            assertEquals(1, disk.syncs);
            try (Transaction load = Stores.begin(store)) {
                for (int i = 0; i < 1000; i++) {
                    Stores.put(store, "c", "k" + i, "{}");
                }
                load.commit(Stores.PAUSE);
            }
            assertEquals(1002, Stores.all(store, "c").size());
            assertFalse(Stores.update(store, "c", "missing", "{}"));
        }
        assertEquals(2, disk.syncs);
    }

    @Test
    void commitsShareASyncAndShowOnlyAfterIt() throws Exception {
        Semaphore allowed = new Semaphore(2);
        AtomicInteger syncs = new AtomicInteger();
        Disk slow = new Stores.NeverSyncs() {
            @Override
            void sync(FileChannel file) {
                allowed.acquireUninterruptibly();
                syncs.incrementAndGet();
            }
        };
        try (Store store = Stores.open(file(), slow);
                ExecutorService threads = Executors.newCachedThreadPool()) {
            Stores.put(store, "c", "old", "old");
            List<Future<?>> calls = new ArrayList<>();
            for (int i = 0; i < 16; i++) {
                String key = "k" + i;
                calls.add(threads.submit(() -> Stores.put(store, "c", key, "new")));
            }
            for (int written = 0; written < 17; Thread.sleep(1)) {
                try (Transaction peek = Stores.begin(store)) {
                    written = peek.count("c");
                }
            }
            calls.add(threads.submit(() -> Stores.get(store, "c", "k0")));
            String old = Stores.get(store, "c", "old");
            Thread.sleep(50);
            boolean hasAnyReturned = calls.stream().anyMatch(Future::isDone);
            allowed.release(100);
            for (Future<?> call : calls) {
                call.get();
            }
            assertEquals("old", old);
            assertFalse(hasAnyReturned);
            assertTrue(syncs.get() <= 4, "syncs: " + syncs);
        }
    }

    /** The script is too slow to run in every tier. */
    @Test
    void aRecordMayHaveSixteenMebibytes() throws IOException {
        Path script = Path.of("src/test/resources/store/large_records.eigs");
        new Expectations(Files.readString(script)).check(Scripts.runFile(script, Scripts.INTERPRETED));
    }

    @Test
    void aLookupReadsOnlyItsRecord() throws IOException {
        try (Store store = Stores.open(file())) {
            for (int i = 0; i < 50; i++) {
                Stores.put(store, "c", "k" + i, "record " + i);
            }
            byte[] bytes = Files.readAllBytes(file());
            Arrays.fill(bytes, 0, Bytes.decode(bytes).indexOf("record 49"), (byte) 0xFF);
            Files.write(file(), bytes);
            assertEquals("record 49", Stores.get(store, "c", "k49"));
            assertNull(Stores.get(store, "c", "missing"));
        }
    }

    @Test
    void whatIsDeadIsReclaimedAndKeysAreNotGivenOutTwice() throws IOException {
        try (Store store = Stores.open(file())) {
            Stores.put(store, "c", "k", "{}");
            for (int i = 0; i < 2000; i++) {
                Stores.update(store, "c", "k", "x".repeat(500));
                String key = Stores.run(store, t -> t.putNumbered("queue", _ -> Bytes.encode("secret")));
                Stores.run(store, t -> t.delete("queue", key));
                assertTrue(Files.size(file()) < 270_000);
            }
            Stores.run(store, Transaction::compact);
        }
        assertFalse(Bytes.decode(Files.readAllBytes(file())).contains("secret"));
        try (Store store = Stores.open(file())) {
            assertEquals("2001", Stores.run(store, t -> t.putNumbered("queue", Bytes::encode)));
        }
    }

    @Test
    void aCompactionThatFailsDoesNotFailTheWrite() throws IOException {
        SimulatedDisk disk = new SimulatedDisk(folder);
        AtomicInteger attempts = new AtomicInteger();
        try (Store store = Stores.open(file(), disk)) {
            disk.hook = step -> {
                if (step.equals("rename")) {
                    attempts.incrementAndGet();
                    throw new IOException("Device or resource busy");
                }
            };
            Stores.put(store, "c", "k", "{}");
            for (int i = 0; i < 20; i++) {
                assertTrue(Stores.update(store, "c", "k", i + "x".repeat(30_000)));
            }
            assertEquals("19" + "x".repeat(30_000), Stores.get(store, "c", "k"));
        }
        assertEquals(2, attempts.get());
    }

    @Test
    void vmsAndThreadsShareAStoreAndNeverAKey() throws Exception {
        Callable<List<String>> writer = () -> {
            List<String> keys = new ArrayList<>();
            while (keys.size() < 100) {
                try (OpenStores ofOneVm = new OpenStores()) {
                    long number = ofOneVm.open(file(), "test.db");
                    Store store = ofOneVm.find(number).shared().store();
                    String key = Stores.run(store, t -> t.putNumbered("c", Bytes::encode));
                    assertEquals(key, Stores.get(store, "c", key));
                    Stores.put(store, "waste", key, "x".repeat(5000));
                    Stores.run(store, t -> t.delete("waste", key));
                    keys.add(key);
                }
            }
            return keys;
        };
        HashSet<String> keys = new HashSet<>();
        try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
            for (Future<List<String>> result : threads.invokeAll(Collections.nCopies(4, writer))) {
                keys.addAll(result.get());
            }
        }
        assertEquals(400, keys.size());
        try (Store store = Stores.open(file())) {
            assertEquals(keys, new HashSet<>(Stores.all(store, "c")));
        }
    }

    @Test
    void aFileIsReadAgainOnlyIfItHasChanged() throws IOException {
        Contents index;
        try (ProcessStore first = ProcessStore.open(file())) {
            Stores.put(first.store(), "c", "1", "one");
            index = first.store().load().contents();
        }
        try (ProcessStore again = ProcessStore.open(file())) {
            assertSame(index, again.store().load().contents());
        }
        try (Store asAnotherProcess = Stores.open(file())) {
            Stores.put(asAnotherProcess, "c", "2", "two");
        }
        try (ProcessStore changed = ProcessStore.open(file())) {
            assertNotSame(index, changed.store().load().contents());
            assertEquals(List.of("one", "two"), Stores.all(changed.store(), "c"));
        }
    }

    @Test
    void aLinkAndThePermissionsOutliveACompaction() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link.db"), Path.of("test.db"));
        Path journal = folder.resolve("test.db-journal");
        Stores.open(link).close();
        Files.setPosixFilePermissions(file(), PosixFilePermissions.fromString("rw-rw----"));
        try (Store store = Stores.open(link)) {
            Stores.run(store, Transaction::compact);
            assertTrue(store.isAt(file()) && Files.isSymbolicLink(link) && Files.exists(journal));
            assertEquals("rw-rw----", PosixFilePermissions.toString(Files.getPosixFilePermissions(file())));
        }
        assertFalse(Files.exists(journal));
    }

    @Test
    void aFileRemovedWhileOpenMakesWayForANewOne() throws IOException {
        Store old = Stores.open(file());
        Files.delete(file());
        try (Store store = Stores.open(file())) {
            Stores.put(old, "old", "k", "{}");
            Stores.put(store, "new", "k", "{}");
            assertThrows(IOException.class, () -> Stores.run(old, Transaction::compact));
            old.close();
            assertTrue(Files.exists(folder.resolve("test.db-journal")));
        }
        try (Store store = Stores.open(file())) {
            assertEquals(List.of("new"), Stores.run(store, Transaction::collections));
        }
    }
}
