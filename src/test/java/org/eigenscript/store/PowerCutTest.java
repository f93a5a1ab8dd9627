package org.eigenscript.store;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.eigenscript.store.SimulatedDisk.Remains;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kills the store, cuts its power and fails its disk, before and during every change that it makes to a file. */
class PowerCutTest {
    private static final String NAME = "crash.db";

    @TempDir
    Path folder;

    @TempDir
    Path elsewhere;

    private final Random random = new Random(1);
    private final List<Remains> moments = new ArrayList<>();

    private Path file() {
        return folder.resolve(NAME);
    }

    private SimulatedDisk watchedDisk() throws IOException {
        SimulatedDisk disk = new SimulatedDisk(folder);
        disk.hook = _ -> watch(disk);
        return disk;
    }

    private void watch(SimulatedDisk disk) {
        moments.add(disk.afterKill());
        moments.add(disk.afterPowerCut(random));
        moments.add(disk.afterPowerCut(random));
    }

    /** What the moments since the last call recover to. */
    private Set<Map<String, Map<String, String>>> outcomes() throws IOException {
        Set<Map<String, Map<String, String>>> outcomes = new HashSet<>();
        for (Remains remains : moments) {
            outcomes.add(recover(remains));
        }
        moments.clear();
        return outcomes;
    }

    /** Also checks that the store can be written and opened again, and leaves no other file. */
    private Map<String, Map<String, String>> recover(Remains remains) throws IOException {
        Path file = remains.restore(elsewhere).resolve(NAME);
        Workload.Step more = new Workload.Step(Workload.Verb.PUT, "later", "k", 5);
        Map<String, Map<String, String>> contents;
        try (Store store = Stores.open(file)) {
            contents = Workload.contents(store);
            more.applyTo(store);
        }
        try (Store store = Stores.open(file)) {
            assertEquals(more.after(contents), Workload.contents(store));
        }
        try (Stream<Path> left = Files.list(elsewhere)) {
            assertEquals(List.of(file), left.toList());
        }
        return contents;
    }

    private void assertWholeOrAbsent(
            SimulatedDisk disk, Map<String, Map<String, String>> before, Map<String, Map<String, String>> after)
            throws IOException {
        assertEquals(new HashSet<>(List.of(before, after)), outcomes());
        watch(disk);
        assertEquals(Set.of(after), outcomes(), "a write that has returned");
    }

    @Test
    void everyCommitIsWholeOrAbsentAndThenStays() throws IOException {
        SimulatedDisk disk = watchedDisk();
        Workload workload = new Workload(1);
        Map<String, Map<String, String>> model = Map.of();
        for (int opening = 0; opening < 4; opening++) {
            try (Store store = Stores.open(file(), disk)) {
                assertEquals(Set.of(model), outcomes());
                for (int i = 0; i < 15; i++) {
                    Map<String, Map<String, String>> after = model;
                    try (Transaction transaction = Stores.begin(store)) {
                        for (int steps = 1 + i % 3; steps > 0; steps--) {
                            Workload.Step step = workload.next(after);
                            step.applyTo(store);
                            after = step.after(after);
                        }
                        transaction.commit(Stores.PAUSE);
                    }
                    assertWholeOrAbsent(disk, model, after);
                    model = after;
                    if (i == 7) {
                        Stores.run(store, Transaction::compact);
                        assertEquals(Set.of(model), outcomes());
                    }
                }
            }
        }
        assertEquals(Set.of(model), outcomes());
    }

    @Test
    void aWriteAfterAnAutomaticCompactionStays() throws IOException {
        SimulatedDisk disk = new SimulatedDisk(folder);
        try (Store store = Stores.open(file(), disk)) {
            new Workload.Step(Workload.Verb.PUT, "a", "k", 300_000).applyTo(store);
            Stores.run(store, t -> t.drop("a"));
            assertTrue(Files.size(file()) < 1000);
            disk.hook = _ -> watch(disk);
            Workload.Step step = new Workload.Step(Workload.Verb.PUT, "a", "k", 10);
            step.applyTo(store);
            for (int i = 0; i < 10; i++) {
                assertEquals(step.after(Map.of()), recover(disk.afterPowerCut(random)));
            }
            assertEquals(Set.of(Map.of(), step.after(Map.of())), outcomes());
        }
    }

    @Test
    void aTransactionThatWasUndoneNeverComesBack() throws IOException {
        SimulatedDisk disk = watchedDisk();
        Workload.Step kept = new Workload.Step(Workload.Verb.PUT, "a", "k", 10);
        try (Store store = Stores.open(file(), disk)) {
            try (Transaction _ = Stores.begin(store)) {
                new Workload.Step(Workload.Verb.PUT, "a", "x", 10).applyTo(store);
                // This read takes the entries to the file.
                assertEquals(1, Stores.all(store, "a").size());
            }
            assertEquals(Set.of(Map.of()), outcomes());
            kept.applyTo(store);
            for (int i = 0; i < 30; i++) {
                watch(disk);
            }
            assertEquals(Set.of(Map.of(), kept.after(Map.of())), outcomes());
        }
    }

    @Test
    void whatAKilledProcessLeftIsSyncedBeforeItIsShown() throws IOException {
        SimulatedDisk disk = new SimulatedDisk(folder);
        Workload.Step step = new Workload.Step(Workload.Verb.PUT, "a", "k", 10);
        try (Store store = Stores.open(file(), disk)) {
            disk.hook = name -> {
                if (!name.equals("write")) {
                    throw new IOException("killed");
                }
            };
            assertThrows(IOException.class, () -> step.applyTo(store));
        }
        disk.hook = _ -> {};
        try (Store store = Stores.open(file(), disk)) {
            assertEquals(step.after(Map.of()), Workload.contents(store));
            for (int i = 0; i < 10; i++) {
                assertEquals(step.after(Map.of()), recover(disk.afterPowerCut(random)));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFailingDiskLeavesTheStoreWholeAndUsable(boolean failsForAWhile) throws IOException {
        SimulatedDisk disk = new SimulatedDisk(folder);
        Workload workload = new Workload(2);
        Map<String, Map<String, String>> model = Map.of();
        int refused = 0;
        try (Store store = Stores.open(file(), disk)) {
            for (int i = 0; i < 150; i++) {
                Workload.Step step = workload.next(model);
                failFrom(disk, i % 11, failsForAWhile);
                try {
                    if (i % 7 == 0) {
                        Stores.run(store, Transaction::compact);
                    }
                    step.applyTo(store);
                    model = step.after(model);
                    assertEquals(model, recover(disk.afterPowerCut(random)));
                } catch (IOException full) {
                    assertEquals("No space left on device", full.getMessage());
                    refused++;
                }
                assertEquals(model, Workload.contents(store));
            }
            disk.hook = _ -> {};
        }
        assertEquals(model, recover(disk.afterPowerCut(random)));
        assertTrue(refused > 50 && refused < 140, "refused: " + refused);
    }

    private static void failFrom(SimulatedDisk disk, int steps, boolean goesOn) {
        int[] left = {steps};
        disk.hook = _ -> {
            if (left[0]-- == 0 || (goesOn && left[0] < 0)) {
                throw new IOException("No space left on device");
            }
        };
    }

    /** A store of format 1 whose writer was killed in the middle of an update. */
    private Map<String, Map<String, String>> killedStoreOfFormat1() throws IOException {
        Stores.released("killed.db", file());
        Stores.released("killed.db-journal", folder.resolve(NAME + "-journal"));
        return new Workload.Step(Workload.Verb.PUT, "a", "small", 0)
                .after(new Workload.Step(Workload.Verb.PUT, "a", "k", 3000).after(Map.of()));
    }

    @Test
    void recoveringAndConvertingFormat1MayBeCutShort() throws IOException {
        Workload.Step step = new Workload.Step(Workload.Verb.PUT, "a", "new", 10);
        for (int round = 0; round < 4; round++) {
            Map<String, Map<String, String>> model = killedStoreOfFormat1();
            SimulatedDisk disk = watchedDisk();
            try (Store store = Stores.open(file(), disk)) {
                assertEquals(Set.of(model), outcomes());
                step.applyTo(store);
                assertWholeOrAbsent(disk, model, step.after(model));
            }
            assertEquals(Set.of(step.after(model)), outcomes());
        }
    }

    @Test
    void aFullDiskStopsAConversionAndLosesNothing() throws IOException {
        Workload.Step step = new Workload.Step(Workload.Verb.PUT, "a", "new", 10);
        int refused = 0;
        for (boolean isDone = false; !isDone; ) {
            Map<String, Map<String, String>> model = killedStoreOfFormat1();
            SimulatedDisk disk = new SimulatedDisk(folder);
            try (Store store = Stores.open(file(), disk)) {
                failFrom(disk, refused, true);
                try {
                    step.applyTo(store);
                    isDone = true;
                } catch (IOException full) {
                    refused++;
                    assertEquals(model, Workload.contents(store));
                    assertFalse(Files.exists(folder.resolve(NAME + "-journal-new")));
                    assertTrue(List.of(model, step.after(model)).contains(recover(disk.afterPowerCut(random))));
                    disk.hook = _ -> {};
                    step.applyTo(store);
                }
            }
            assertEquals(step.after(model), recover(disk.afterPowerCut(random)));
        }
        assertTrue(refused > 10, "refused: " + refused);
    }

    @Test
    void aLeftJournalDoesNotTouchAnotherFileOfThatName() throws IOException {
        killedStoreOfFormat1();
        byte[] backup = Files.readAllBytes(Stores.released("shared_keys.db", file()));
        Stores.open(file()).close();
        assertArrayEquals(backup, Files.readAllBytes(file()));

        killedStoreOfFormat1();
        byte[] garbage = Arrays.copyOf(backup, backup.length - 1);
        Files.write(file(), garbage);
        assertThrows(StoreException.class, () -> Stores.open(file()));
        assertArrayEquals(garbage, Files.readAllBytes(file()));

        Files.delete(file());
        try (Store store = Stores.open(file())) {
            assertEquals(Map.of(), Workload.contents(store));
        }
    }
}
