package org.eigenscript.store;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.concurrent.locks.LockSupport;
import org.eigenscript.testing.OwnJvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Shares a store with scripts in processes of their own. {@code -Dkills=200} sets how many writers are killed. */
@Timeout(1800)
class OtherProcessTest {
    private static final int STEPS = 600;
    private static final int KILLED = 128 + 9;

    /** Prints a line before it opens the store and after each write, then waits to be killed. */
    private static final String WRITER = """
            steps is json_decode of (read_text of "steps.json")
            padding is join of [["x" for i in range of 4096], ""]
            print of "starting"
            flush of null
            db is store_open of "shared.db"
            for step in steps:
                [verb, collection, key, size] is step
                record is {"_id": key, "v": substr of [padding, 0, size]}
                if verb == "PUT":
                    store_put of [db, collection, record]
                elif verb == "UPDATE":
                    store_update of [db, collection, key, record]
                elif verb == "DELETE":
                    store_delete of [db, collection, key]
                else:
                    store_drop of [db, collection]
                print of "done"
                flush of null
            read_line of null
            """;

    @TempDir
    Path folder;

    private Process start(String source) throws IOException {
        Files.writeString(folder.resolve("script.eigs"), source);
        return new ProcessBuilder(OwnJvm.command(List.of(OwnJvm.QUICK), "script.eigs"))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
    }

    @Test
    void aKilledWriterLosesNoAcknowledgedRecord() throws IOException, InterruptedException {
        long seed = System.nanoTime();
        Random random = new Random(seed);
        Workload workload = new Workload(seed);
        Map<String, Map<String, String>> model = Map.of();
        for (int kill = 0; kill < Integer.getInteger("kills", 5); kill++) {
            List<Map<String, Map<String, String>>> states = new ArrayList<>(List.of(model));
            StringJoiner steps = new StringJoiner(",", "[", "]");
            for (int i = 0; i < STEPS; i++) {
                Workload.Step step = workload.next(states.getLast());
                states.add(step.after(states.getLast()));
                steps.add(
                        "[\"%s\",\"%s\",\"%s\",%d]".formatted(step.verb(), step.collection(), step.key(), step.size()));
            }
            Files.writeString(folder.resolve("steps.json"), steps.toString());
            int acknowledged = killWriter(random);
            try (Store store = Stores.open(folder.resolve("shared.db"))) {
                model = Workload.contents(store);
            }
            assertTrue(
                    states.subList(acknowledged, Math.min(acknowledged + 2, states.size()))
                            .contains(model),
                    "seed " + seed + ", kill " + kill + ", after " + acknowledged + " writes");
        }
    }

    /** Returns the number of writes that it acknowledged. */
    private int killWriter(Random random) throws IOException, InterruptedException {
        Process writer = start(WRITER);
        try (BufferedReader lines = writer.inputReader()) {
            assertEquals("starting", lines.readLine());
            int awaited = random.nextInt(10) == 0 ? 0 : random.nextInt(STEPS / 2);
            for (int i = 0; i < awaited; i++) {
                assertEquals("done", lines.readLine());
            }
            LockSupport.parkNanos(random.nextInt(awaited == 0 ? 40_000_000 : 1_000_000));
            // Unlike Process.destroyForcibly, this leaves the pipe open, with the last acknowledgements in it.
            writer.toHandle().destroyForcibly();
            assertEquals(KILLED, writer.waitFor());
            return awaited + (int) lines.lines().count();
        } finally {
            writer.destroyForcibly();
        }
    }

    @Test
    void aSecondWriterIsRefusedUntilTheFirstIsGone() throws IOException, InterruptedException {
        // Reading the file costs the script its lock on that file, though not the one on the journal.
        Process holder = start("""
                db is store_open of "shared.db"
                store_put of [db, "c", {}]
                read_bytes of "shared.db"
                print of "open"
                flush of null
                read_line of null
                """);
        Path file = folder.resolve("shared.db");
        try (BufferedReader lines = holder.inputReader()) {
            assertEquals("open", lines.readLine());
            for (int attempt = 0; attempt < 2; attempt++) {
                StoreException refusal = assertThrows(StoreException.class, () -> Stores.open(file));
                assertEquals(StoreException.Reason.IN_USE, refusal.reason());
            }
        } finally {
            holder.destroyForcibly().waitFor();
        }
        try (Store store = Stores.open(file)) {
            assertEquals(1, Stores.all(store, "c").size());
        }
    }

    @Test
    void aRefusalInThisProcessKeepsOtherProcessesOut() throws IOException, InterruptedException {
        Path file = folder.resolve("shared.db");
        try (Store store = Stores.open(file)) {
            assertEquals(
                    StoreException.Reason.IN_USE,
                    assertThrows(StoreException.class, () -> Stores.open(file)).reason());
            Process second = start("""
                    try:
                        store_open of "shared.db"
                    catch e:
                        print of f"{e.kind} {e.message}"
                    """);
            try (BufferedReader lines = second.inputReader()) {
                assertEquals("io store_open: cannot lock 'shared.db' (another process has it open)", lines.readLine());
            }
            assertEquals(0, second.waitFor());
            assertEquals(List.of(), Stores.run(store, Transaction::collections));
        }
    }
}
