package org.eigenscript.store;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stops the store before, and in the middle of, every change that it makes to a file. */
class CrashTest {
    private static final String NAME = "crash.db";
    private static final String JOURNAL = NAME + "-journal";

    @TempDir
    Path folder;

    /** The files that a kill leaves behind. */
    private record Remains(List<byte[]> files) {
        static Remains in(Path folder) throws IOException {
            return new Remains(
                    List.of(Files.readAllBytes(folder.resolve(NAME)), Files.readAllBytes(folder.resolve(JOURNAL))));
        }

        Path restore(Path folder) throws IOException {
            Files.createDirectories(folder);
            Files.write(folder.resolve(JOURNAL), files.get(1));
            return Files.write(folder.resolve(NAME), files.get(0));
        }
    }

    private static final class Witness extends Disk {
        private final Path folder;
        private final List<Remains> seen = new ArrayList<>();

        Witness(Path folder) {
            this.folder = folder;
        }

        @Override
        void write(FileChannel file, long position, byte[] bytes) throws IOException {
            seen.add(Remains.in(folder));
            for (int length : new int[] {Math.min(2, bytes.length), bytes.length / 2}) {
                super.write(file, position, Arrays.copyOf(bytes, length));
                seen.add(Remains.in(folder));
            }
            super.write(file, position, bytes);
        }

        @Override
        void truncate(FileChannel file, long length) throws IOException {
            seen.add(Remains.in(folder));
            super.truncate(file, length);
        }

        List<Remains> take() {
            List<Remains> taken = List.copyOf(seen);
            seen.clear();
            return taken;
        }
    }

    private Map<String, Map<String, String>> recover(Remains remains) throws IOException {
        Path file = remains.restore(folder.resolve("recovered"));
        Map<String, Map<String, String>> contents;
        try (Store store = Store.open(file)) {
            contents = Workload.contents(store);
        }
        assertFalse(Files.exists(file.resolveSibling(JOURNAL)));
        try (Store store = Store.open(file)) {
            assertEquals(contents, Workload.contents(store), "the file was not repaired");
        }
        return contents;
    }

    @Test
    void everyWriteIsWholeOrAbsent() throws IOException {
        Witness witness = new Witness(folder);
        Workload workload = new Workload(1);
        Map<String, Map<String, String>> model = Map.of();
        Set<Workload.Verb> verbs = new HashSet<>();
        try (Store store = Store.open(folder.resolve(NAME), witness)) {
            for (Remains remains : witness.take()) {
                assertEquals(model, recover(remains), "a store in the making");
            }
            for (int i = 0; i < 120; i++) {
                Workload.Step step = workload.next(model);
                step.applyTo(store);
                Set<Map<String, Map<String, String>>> outcomes = new HashSet<>();
                for (Remains remains : witness.take()) {
                    outcomes.add(recover(remains));
                }
                Map<String, Map<String, String>> after = step.after(model);
                assertEquals(new HashSet<>(List.of(model, after)), outcomes, "step " + i);
                assertEquals(after, recover(Remains.in(folder)), "step " + i + " returned");
                verbs.add(step.verb());
                model = after;
            }
        }
        assertEquals(Set.of(Workload.Verb.values()), verbs);
    }

    /** The moments of an update that moves the only record to a new page. */
    private List<Remains> momentsOfAnUpdate() throws IOException {
        Witness witness = new Witness(folder);
        try (Store store = Store.open(folder.resolve(NAME), witness)) {
            new Workload.Step(Workload.Verb.PUT, "a", "k", 3000).applyTo(store);
            witness.take();
            new Workload.Step(Workload.Verb.UPDATE, "a", "k", 3001).applyTo(store);
            return witness.take();
        }
    }

    @Test
    void recoveryMayItselfBeKilled() throws IOException {
        int recoverySteps = 0;
        for (Remains first : momentsOfAnUpdate()) {
            Map<String, Map<String, String>> expected = recover(first);
            Path again = folder.resolve("again");
            Witness witness = new Witness(again);
            Store.open(first.restore(again), witness).close();
            for (Remains second : witness.take()) {
                assertEquals(expected, recover(second));
                recoverySteps++;
            }
        }
        assertTrue(recoverySteps > 100, "steps: " + recoverySteps);
    }

    @Test
    void aLeftJournalDoesNotTouchAnotherFileOfThatName() throws IOException {
        Path other = folder.resolve("other.db");
        try (Store store = Store.open(other)) {
            new Workload.Step(Workload.Verb.PUT, "z", "other", 10).applyTo(store);
        }
        byte[] backup = Files.readAllBytes(other);
        byte[] garbage = Arrays.copyOf(backup, backup.length - 1);
        for (Remains remains : momentsOfAnUpdate()) {
            Path file = Files.write(remains.restore(folder.resolve("restored")), backup);
            Store.open(file).close();
            assertArrayEquals(backup, Files.readAllBytes(file));

            Files.write(remains.restore(folder.resolve("restored")), garbage);
            assertThrows(StoreException.class, () -> Store.open(file));
            assertArrayEquals(garbage, Files.readAllBytes(file));

            Files.delete(file);
            try (Store store = Store.open(file)) {
                assertEquals(List.of(), store.collections());
            }
        }
    }

    @Test
    void aFailedWriteLeavesTheStoreWholeAndUsable() throws IOException {
        int[] writesLeft = {Integer.MAX_VALUE};
        Disk failing = new Disk() {
            @Override
            void write(FileChannel file, long position, byte[] bytes) throws IOException {
                if (writesLeft[0]-- == 0) {
                    super.write(file, position, Arrays.copyOf(bytes, bytes.length / 2));
                    throw new IOException("No space left on device");
                }
                super.write(file, position, bytes);
            }
        };
        Workload workload = new Workload(2);
        Map<String, Map<String, String>> model = Map.of();
        int undone = 0;
        try (Store store = Store.open(folder.resolve(NAME), failing)) {
            for (int i = 0; i < 400; i++) {
                Workload.Step step = workload.next(model);
                Map<String, Map<String, String>> after = step.after(model);
                writesLeft[0] = i % 9;
                try {
                    step.applyTo(store);
                    model = after;
                } catch (IOException full) {
                    assertEquals("No space left on device", full.getMessage());
                    if (Workload.contents(store).equals(after)) {
                        model = after;
                    } else {
                        undone++;
                    }
                }
                assertEquals(model, Workload.contents(store));
                assertEquals(model, recover(Remains.in(folder)));
            }
        }
        assertTrue(undone > 50, "undone: " + undone);
    }
}
