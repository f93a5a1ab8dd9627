package org.eigenscript.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.CRC32;
import org.eigenscript.platform.Bytes;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.eigenscript.testing.TempFolder;
import org.junit.jupiter.api.Test;

/** Damaged JSON, stores and tapes give a value or a clean error, and leak nothing. */
class ReaderFuzzTest {
    private static final List<String> WORDS =
            List.of(("{|}|[|]|{\"a\":|,|:|\"|\\|\\u|\\ud83d|\\u0000|\\x|\\x00|-|0|9|.|e"
                            + "|1e999|1e-999|2147483648|4294967295|null|true|nan|inf|=|<|>| |\n|\0|\377|\357\273\277")
                    .split("\\|", -1));

    private static final List<String> DOCUMENTS = List.of(
            "{\"name\": \"caf\\u00e9 \\ud83d\\ude00\", \"a\": [1, -2.5e-3, 0, true, false, null], \"b\": {\"c\": {}}}",
            "[\n  {\"a\": [[], [[\"\\n\\t\\\"\\\\\\/\"]]]},\n  123456789012345678901234567890,\n  1E+308\n]\n",
            "\"text\"",
            "-0.125");

    private static final String READ_JSON = """
            text is read_text of "input"
            try:
                json_path of [text, "a.0"]
                value is json_decode of text
                assert of [(json_decode of (json_encode of value)) == value, "it does not read back"]
                print of "read"
            catch e:
                print of e.kind
            """;

    private static final String WRITE_STORE = """
            db is store_open of "input"
            for i in range of 5:
                store_put of [db, "a", {"n": i / 3, "list": [i, "x\\n", null, {"b": buffer of 2}], "pad": join of [fill of [1500, "p"], ""]}]
                store_put of [db, "b \\"c\\"", {"_id": f"key{i}"}]
            store_put of [db, "gone", {}]
            store_delete of [db, "a", 2]
            store_drop of [db, "gone"]
            """;

    /** Once a write has been accepted, the store must open again. */
    private static final String USE_STORE = """
            try:
                db is store_open of "input"
                for name in store_collections of db:
                    for record in store_query of [db, name]:
                        if (type of record) == "dict" and (type of record._id) == "str":
                            store_get of [db, name, record._id]
                            store_update of [db, name, record._id, {"n": 1}]
                    store_delete of [db, name, store_count of [db, name]]
                    store_put of [db, name, {}]
                key is store_put of [db, "new", {"n": 7}]
                store_drop of [db, "a"]
                store_close of db
            catch e:
                print of e.kind
                exit of 0
            assert of [(store_get of [store_open of "input", "new", key]).n == 7, "a write was lost"]
            print of "read"
            """;

    private static final String TAKE_INPUTS = """
            write_text of ["data", "a\\t\\"b\\"\\n"]
            define sample(n) as:
                return [random of null, random_int of [1, n], random_normal of [2, 2, 1], random_hex of 4]
            seen is [sample of 6, env_get of "NOTHING", args of null, clock_unix of null, read_line of null]
            seen is [seen, read_text of "data", read_bytes of "data", read_bytes_buf of "data", sha256_file of "data"]
            try:
                read_bytes_buf of ["data", 2]
            catch e:
                seen is [seen, e]
            for missing in [ls, tensor_load]:
                try:
                    missing of "none"
                catch e:
                    seen is [seen, e]
            print of [seen, file_exists of "data"]
            """;

    /** Where the journal's size and checksum are, and what they cover. */
    private static final int JOURNAL_SIZE = 4;

    private static final int JOURNAL_CHECKSUM = 8;
    private static final int JOURNAL_BODY = 12;

    private final Map<String, Integer> verdicts = new TreeMap<>();

    private static void write(Path folder, String name, String content) throws IOException {
        Files.write(folder.resolve(name), Bytes.encode(content));
    }

    private static String read(Path folder, String name) throws IOException {
        return Bytes.decode(Files.readAllBytes(folder.resolve(name)));
    }

    private static Result run(Path folder, String script, Map<String, String> settings) throws IOException {
        write(folder, "script.eigs", script);
        Map<String, String> env = new HashMap<>(Scripts.INTERPRETED);
        env.putAll(settings);
        return Scripts.runIn(folder, List.of("script.eigs"), env, "a line\n");
    }

    private void note(long seed, Result result, Set<String> errorKinds) {
        String verdict = result.stdout().strip();
        assertEquals(new Result(0, result.stdout(), ""), result, "seed " + seed);
        assertTrue(verdict.equals("read") || errorKinds.contains(verdict), "seed " + seed + ": " + result);
        verdicts.merge(verdict, 1, Integer::sum);
    }

    private void assertBothOccur(String reader, String refusal, int seeds) {
        System.out.println("mutated " + reader + ": " + verdicts);
        for (String verdict : List.of("read", refusal)) {
            // A handful of seeds may miss a verdict by chance.
            boolean isCommon = seeds < 200 || verdicts.getOrDefault(verdict, 0) > seeds / 20;
            assertTrue(isCommon, "too one-sided: " + verdicts);
        }
    }

    @Test
    void json() throws IOException {
        long[] seeds = Mutator.seeds(600);
        try (TempFolder folder = new TempFolder()) {
            for (long seed : seeds) {
                Mutator mutator = new Mutator(seed, WORDS);
                write(folder.path(), "input", mutator.mutate(mutator.any(DOCUMENTS)));
                note(seed, run(folder.path(), READ_JSON, Map.of()), Set.of("value"));
            }
        }
        assertBothOccur("JSON", "value", seeds.length);
    }

    @Test
    void stores() throws IOException {
        long[] seeds = Mutator.seeds(300);
        try (TempFolder temporary = new TempFolder()) {
            Path folder = temporary.path();
            assertEquals(new Result(0, "", ""), run(folder, WRITE_STORE, Map.of()));
            String current = read(folder, "input");
            String paged = read(Path.of("tests/eigs/store/fixtures"), "version1.db");
            String killed = read(Path.of("src/test/resources/store"), "killed.db");
            String journal = read(Path.of("src/test/resources/store"), "killed.db-journal");
            for (long seed : seeds) {
                Mutator mutator = new Mutator(seed, WORDS);
                Files.deleteIfExists(folder.resolve("input-journal"));
                if (seed % 4 == 0) {
                    write(folder, "input", killed);
                    write(folder, "input-journal", withChecksum(mutator.overwrite(journal)));
                } else {
                    String store = seed % 2 == 0 ? paged : current;
                    write(folder, "input", seed % 16 < 3 ? mutator.mutate(store) : mutator.overwrite(store));
                }
                note(seed, run(folder, USE_STORE, Map.of()), Set.of("io", "limit"));
            }
        }
        assertBothOccur("stores", "io", seeds.length);
    }

    /** Otherwise the checksum would turn away all damage before the rest of the reader saw it. */
    private static String withChecksum(String journal) {
        ByteBuffer bytes = ByteBuffer.wrap(Bytes.encode(journal)).order(ByteOrder.LITTLE_ENDIAN);
        CRC32 checksum = new CRC32();
        checksum.update(
                bytes.array(),
                JOURNAL_BODY,
                Math.clamp(bytes.getInt(JOURNAL_SIZE), 0, journal.length() - JOURNAL_BODY));
        return Bytes.decode(
                bytes.putInt(JOURNAL_CHECKSUM, (int) checksum.getValue()).array());
    }

    @Test
    void tapes() throws IOException {
        long[] seeds = Mutator.seeds(600);
        try (TempFolder temporary = new TempFolder()) {
            Path folder = temporary.path();
            String script = "seed_random of 1\n" + TAKE_INPUTS;
            assertEquals(0, run(folder, script, Map.of("EIGS_TRACE", "input")).exitCode());
            // The time would make every run's mutants differ.
            String tape = read(folder, "input").replaceAll("(clock_unix|random_hex)=.*", "$1=1");
            for (long seed : seeds) {
                write(folder, "input", new Mutator(seed, WORDS).mutate(tape));
                Result result = run(folder, script, Map.of("EIGS_REPLAY", "input"));
                assertTrue(Set.of(0, 1, 3).contains(result.exitCode()), "seed " + seed + ": " + result);
                assertTrue(result.exitCode() == 0 || !result.stderr().isEmpty(), "seed " + seed);
                verdicts.merge(result.exitCode() == 3 ? "refused" : "read", 1, Integer::sum);
            }
        }
        assertBothOccur("tapes", "refused", seeds.length);
    }
}
