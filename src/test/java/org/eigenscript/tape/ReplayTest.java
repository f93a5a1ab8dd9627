package org.eigenscript.tape;

import static org.eigenscript.tape.TapeRig.HEADER;
import static org.eigenscript.tape.TapeRig.SCRIPT;
import static org.eigenscript.tape.TapeRig.TAPE;
import static org.eigenscript.tape.TapeRig.tiers;
import static org.eigenscript.tape.TapeRig.with;
import static org.eigenscript.testing.Scripts.COMPILED;
import static org.eigenscript.testing.Scripts.INTERPRETED;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A replay repeats the recorded run, whatever has become of its inputs. */
class ReplayTest {
    private static final String TIERS = "org.eigenscript.tape.TapeRig#tiers";

    private final TapeRig rig;

    ReplayTest(@TempDir Path folder) {
        rig = new TapeRig(folder);
    }

    private static Result printed(String stdout) {
        return new Result(0, stdout, "");
    }

    @ParameterizedTest
    @MethodSource(TIERS)
    void changedInputsDoNotReachEitherTier(Map<String, String> recordingTier) throws IOException {
        rig.write(SCRIPT, """
                define sample(k) as:
                    return [random of null, monotonic_ns of null, read_text of "data", env_get of "WHO"]
                for i in range of 200:
                    print of (sample of i)
                print of [random_int of [1, 1e9], random_normal of [3, 1], random_hex of 16]
                print of [clock_unix of null, monotonic_ms of null, args of null, read_line of null, read_line of null]
                print of [read_bytes of "data", len of (read_bytes_buf of "data"), sha256_file of "data"]
                print of [file_exists of "later", is_dir of "later", is_file of "data", ls of "."]
                """);
        rig.write("data", "before");
        Result recorded = Scripts.runIn(
                rig.folder(), List.of("--trace", TAPE, SCRIPT, "first"), with(recordingTier, "WHO", "Ada"), "one\n");
        assertEquals(printed(recorded.stdout()), recorded);
        assertTrue(recorded.stdout().contains("\"before\", \"Ada\"]"));
        assertTrue(recorded.stdout().contains("[\"first\"], \"one\", null]"));

        rig.write("data", "and after");
        Files.createDirectories(rig.folder().resolve("later/still"));
        assertNotEquals(recorded, rig.run(recordingTier));
        for (Map<String, String> tier : tiers()) {
            Map<String, String> env = with(with(tier, "WHO", "Bob"), "EIGS_REPLAY", TAPE);
            assertEquals(recorded, Scripts.runIn(rig.folder(), List.of(SCRIPT, "second"), env, "two\nthree\n"));
        }
    }

    @ParameterizedTest
    @MethodSource(TIERS)
    void aKeptTapeOfFormat3StillReplays(Map<String, String> tier) throws IOException {
        TapeRig kept = new TapeRig(Path.of("tests/tapes"));
        Result result =
                rig.replay(kept.read("format3.eigs"), kept.read("format3.tape"), with(tier, "EIGS_GFX_OFFSCREEN", "1"));
        assertEquals(printed(kept.read("format3.out")), result);
        assertFalse(Files.exists(rig.folder().resolve("made")));
    }

    @ParameterizedTest
    @MethodSource(TIERS)
    void aTapeFromTheFirstReleaseStillReplays(Map<String, String> tier) throws IOException {
        TapeRig kept = new TapeRig(Path.of("tests/tapes"));
        assertEquals(
                // The script's own comparison gives a bool, and a caught error names its file. What comes from the tape
                // is as
                // it was recorded.
                printed(kept.read("format2.out")
                        .replace("[\"\", 1]", "[\"\", true]")
                        .replaceAll("(\"line\": \\d+)}", "$1, \"file\": \"script.eigs\"}")),
                rig.replay(kept.read("format2.eigs"), kept.read("format2.tape"), tier));
        assertFalse(Files.exists(rig.folder().resolve("made")));
    }

    @Test
    void theFunctionsOfIoReadFromTheTapeAndChangeNothing() throws IOException {
        rig.write("data", "a;b\n1;2\n\377");
        Result recorded = rig.recordRun("""
                import io
                try:
                    io.each_line of ["data", print]
                catch problem:
                    print of problem[:13]
                print of (io.read_csv of ["data", {"encoding": "latin1"}])[1]
                print of [io.glob of "d*", len of (io.walk of "."), io.append_text of ["log", 1], io.write_atomic of ["new", 2]]
                """, INTERPRETED);
        assertEquals(printed("a;b\n1;2\ndata: line 3:\n[\"1\", \"2\"]\n[[\"data\"], 3, true, true]\n"), recorded);
        for (String file : List.of("data", "log", "new")) {
            Files.delete(rig.folder().resolve(file));
        }
        assertEquals(recorded, rig.replay(INTERPRETED));
        assertFalse(Files.exists(rig.folder().resolve("log"))
                || Files.exists(rig.folder().resolve("new")));
    }

    @Test
    void linesComeFromTheListOfBytesThatFormat2Has() throws IOException {
        assertEquals(
                printed("[\"a\", \"b\"]\n"),
                rig.replay(
                        "import io\nprint of (io.read_lines of \"gone\")\n",
                        "V 2 0.40.0\nN read_bytes=[97, 10, 98]\n",
                        INTERPRETED));
    }

    @Test
    void aLargeFileOfEveryByteIsKeptWhole() throws IOException {
        StringBuilder bytes = new StringBuilder();
        for (char next = 1; next < 256; next++) {
            bytes.append(next);
        }
        String content = bytes.toString().repeat(1000);
        rig.write("data", content);
        rig.recordRun("write of (read_text of \"data\")\n", INTERPRETED);
        Files.delete(rig.folder().resolve("data"));
        assertEquals(printed(content), rig.replay(INTERPRETED));
    }

    @ParameterizedTest
    @MethodSource(TIERS)
    void errorsRecurAndLeaveTheTapeInStep(Map<String, String> tier) throws IOException {
        rig.write("data", "too large");
        Result recorded = rig.recordRun("""
                calls is [[random_int, [0, 1e12]], [random_hex, 1e9], [read_bytes_buf, ["data", 3]]]
                for call in concat of [calls, [[read_bytes_buf, ["data", 0]], [read_bytes_buf, 7]]]:
                    try:
                        print of (call[0] of call[1])
                    catch e:
                        print of e
                    print of (random of null)
                throw of (random of null)
                """, tier);
        assertEquals(1, recorded.exitCode());
        assertTrue(recorded.stdout().contains("'data' is 9 bytes, over the 3-byte cap"), recorded.stdout());
        assertEquals(
                5,
                recorded.stdout()
                        .lines()
                        .filter(line -> line.startsWith("{\"kind\""))
                        .count());
        Files.delete(rig.folder().resolve("data"));
        assertEquals(recorded, rig.replay(tier));
    }

    @ParameterizedTest
    @MethodSource(TIERS)
    void tasksCallbacksAndAJoinedThreadReplay(Map<String, String> tier) throws IOException {
        Result recorded = rig.recordRun("""
                define work(count) as:
                    for i in range of count:
                        drawn is random of null
                        print of drawn
                        task_yield of null
                a is task_spawn of [work, 3]
                b is task_spawn of [work, 3]
                task_join of a
                task_join of b
                print of (sort_by of [range of 9, (k) => random of null])
                print of (eval of "random of null")
                print of (thread_join of (spawn of [random_hex, 12]))
                """, tier);
        assertEquals(9, recorded.stdout().lines().count(), recorded.stderr());
        assertEquals(recorded, rig.replay(tier));
    }

    @Test
    void everyShapeOfValueIsRead() throws IOException {
        String source = """
                v is random of null
                print of v
                print of [v.k[1][1], atan2 of [v.zero, -1] ]
                """;
        String value = "{\"k\": [null, b[1,2.5], true, false, [], {}], \"s\":\"a\\x41\\\\\\\"\\n\", \"zero\": -0}";
        assertEquals(printed("""
                        {"k": [null, <buffer:2>, true, false, [], {}], "s": "aA\\\\\\"\\n", "zero": 0}
                        [2.5, -3.141592653589793]
                        """), rig.replay(source, HEADER + "N random=" + value + "\n", INTERPRETED));
    }

    @ParameterizedTest
    @MethodSource(TIERS)
    void aFirstReleaseTapeWithSoftResultsAndWritesReplaysAndChangesNothing(Map<String, String> tier)
            throws IOException {
        TapeRig kept = new TapeRig(Path.of("tests/tapes"));
        rig.write("precious", "mine");
        rig.write("notes.db", kept.read("format2_effects.db"));
        rig.write("helper.eigs", "answer is 42\n");
        rig.write(SCRIPT, kept.read("format2_effects.eigs"));
        rig.write(TAPE, kept.read("format2_effects.tape"));
        Map<String, String> before = files();
        assertEquals(printed(kept.read("format2_effects.out")), rig.replay(tier));
        assertEquals(before, files());
    }

    @Test
    void aFirstReleaseTapeMayPutARecordThatTheStoreNowHas() throws IOException {
        rig.write("notes.db", new TapeRig(Path.of("tests/tapes")).read("format2_effects.db"));
        String source = "print of (store_put of [store_open of \"notes.db\", \"notes\", {\"_id\": \"1\"}])\n";
        assertEquals(printed("1\n"), rig.replay(source, "V 2 0.40.0\n", INTERPRETED));
    }

    @ParameterizedTest
    @MethodSource(TIERS)
    void aReplayRunsTheCodeInsideATransaction(Map<String, String> tier) throws IOException {
        Result recorded = rig.recordRun("""
                import store
                db is store.open of "notes.db"
                define add(id) as:
                    print of (store.put of [db, "notes", {"_id": id}])
                for id in ["a", "a", "b"]:
                    try:
                        store.transaction of [db, () => add of id]
                    catch e:
                        print of e.kind
                """, tier);
        assertEquals(printed("a\nvalue\nb\n"), recorded);
        Map<String, String> before = files();
        assertEquals(recorded, rig.replay(tier));
        assertEquals(before, files());
    }

    /** Every file and directory of the folder, with its content. */
    private Map<String, String> files() throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(rig.folder())) {
            for (Path path : paths.toList()) {
                String name = rig.folder().relativize(path).toString();
                files.put(name, Files.isDirectory(path) ? "" : rig.read(name));
            }
        }
        return files;
    }

    @ParameterizedTest
    @MethodSource(TIERS)
    void aReplayChangesNoFileAndGivesWhatTheChangesGave(Map<String, String> tier) throws IOException {
        rig.write("old", "to go");
        Result recorded = rig.recordRun("""
                print of [write_text of ["a", "one"], write_bytes of ["a", [33], true], rename of ["a", "b"]]
                temporary is mktemp of null
                print of [temporary, rm of temporary, remove_file of "old", mkdir of "d", chdir of "d"]
                print of [tensor_save of [[1, 2], "t"], stream_open of ["s", 1], stream_write of 5, stream_close of null]
                print of (build_corpus of [["../script.eigs"], 2, "corpus", "vocabulary"])
                try:
                    write_text of ["no/such", "x"]
                catch e:
                    print of e.message
                db is store_open of "../notes.db"
                note is {"grid": buffer of [2, 3], "done": true}
                print of [store_put of [db, "notes", note], note._id]
                other is {"grid": note.grid}
                print of [store_update of [db, "notes", 1, other], other._id, store_count of [db, "notes"]]
                print of (shape of (store_get of [db, "notes", 1]).grid)
                print of [store_delete of [db, "notes", 7], store_collections of db, store_drop of [db, "none"]]
                store_close of db
                """, tier);
        assertEquals(printed(recorded.stdout()), recorded);
        assertTrue(recorded.stdout().contains("[\"1\", \"1\"]\n[true, \"1\", 1]\n[2, 3]\n"), recorded.stdout());
        for (String name : List.of("a", "b", "old", "d/t", "d/s", "d/corpus", "d/vocabulary", "notes.db")) {
            rig.write(name, "mine");
        }
        Map<String, String> before = files();
        assertEquals(recorded, rig.replay(tier));
        assertEquals(before, files());
    }

    @Test
    void aWriteThatTheTapeLacksEndsTheReplay() throws IOException {
        assertEquals(
                Tape.REFUSED,
                rig.replay("write_text of [\"a\", \"b\"]\n", HEADER, INTERPRETED)
                        .exitCode());
        assertFalse(Files.exists(rig.folder().resolve("a")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"read_text of 5", "ls of null", "random_hex of -1", "write_text of [1, 2]", "net_listen of \"a\""
            })
    void badArgumentsRaiseWithoutTouchingTheTape(String call) throws IOException {
        String source = "try:\n    " + call + "\ncatch e:\n    print of e.message\nprint of (random of null)\n";
        Result recorded = rig.recordRun(source, INTERPRETED);
        assertFalse(rig.read(TAPE).contains("\nE "), rig.read(TAPE));
        String message = recorded.stdout().lines().findFirst().orElseThrow();
        assertEquals(printed(message + "\n0.5\n"), rig.replay(source, HEADER + "N random=0.5\n", INTERPRETED));
    }

    @ParameterizedTest
    @MethodSource(TIERS)
    void modulesComeFromTheTape(Map<String, String> tier) throws IOException {
        rig.write("helper.eigs", "answer is 42\n");
        Result recorded = rig.recordRun("""
                import helper
                import set
                print of [helper.answer, type of set.union]
                for k in [1, 1, 2]:
                    write_text of ["made.eigs", f"print of {k}"]
                    load_file of ("made" + ".eigs")
                """, tier);
        assertEquals(printed("[42, \"fn\"]\n1\n1\n2\n"), recorded);
        Files.delete(rig.folder().resolve("made.eigs"));
        rig.write("helper.eigs", "answer is 0\n");
        rig.write("set.eigs", "print of \"a newcomer\"\n");
        assertEquals(recorded, rig.replay(tier));
        assertEquals(
                recorded, Scripts.runIn(rig.folder(), List.of("./" + SCRIPT), with(tier, "EIGS_REPLAY", TAPE), ""));

        TapeRig elsewhere = new TapeRig(Files.createDirectory(rig.folder().resolve("elsewhere")));
        assertEquals(recorded, elsewhere.replay(rig.read(SCRIPT), rig.read(TAPE), tier));
    }

    @Test
    void aReplayCanBeRecordedOverItsOwnTape() throws IOException {
        Result recorded = rig.recordRun("x is random of null\nprint of x\n", INTERPRETED);
        String tape = rig.read(TAPE);
        assertEquals(recorded, rig.replay(with(COMPILED, "EIGS_TRACE", TAPE)));
        assertEquals(tape, rig.read(TAPE));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "exec_capture",
                "proc_spawn",
                "proc_write",
                "proc_read",
                "proc_read_line",
                "proc_read_buf",
                "proc_close",
                "proc_wait",
                "recv",
                "try_recv",
                "recv_timeout"
            })
    void processesAndChannelsRefuse(String builtin) throws IOException {
        assertEquals(
                printed("io " + builtin
                        + ": not replayable under EIGS_REPLAY (subprocess/concurrency boundary; see docs/TRACE.md)\n"),
                rig.replay(
                        "try:\n    " + builtin + " of null\ncatch e:\n    print of f\"{e.kind} {e.message}\"\n",
                        HEADER,
                        INTERPRETED));
    }
}
