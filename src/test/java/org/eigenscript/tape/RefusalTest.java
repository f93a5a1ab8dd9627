package org.eigenscript.tape;

import static org.eigenscript.tape.TapeRig.HEADER;
import static org.eigenscript.tape.TapeRig.with;
import static org.eigenscript.testing.Scripts.INTERPRETED;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eigenscript.platform.Bytes;
import org.eigenscript.testing.Scripts.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of a tape that is damaged or foreign, and of a program that strays from its tape. */
class RefusalTest {
    private static final String PROGRAM = """
            print of "started"
            for i in range of 2:
                try:
                    print of (env_get of "WHO")
                catch e:
                    print of "caught"
            """;

    private final TapeRig rig;

    RefusalTest(@TempDir Path folder) {
        rig = new TapeRig(folder);
    }

    private void assertRefused(String tape, String message) throws IOException {
        Result result = rig.replay(PROGRAM, tape, INTERPRETED);
        assertEquals(new Result(Tape.REFUSED, "", result.stderr()), result, tape);
        assertTrue(result.stderr().startsWith("trace: " + message), result.stderr());
    }

    @Test
    void theHeaderIsChecked() throws IOException {
        assertRefused("", "empty replay tape");
        assertRefused("N env_get=\"a\"\n", "tape has no version header");
        assertRefused("\0".repeat(100_000), "tape has no version header");
        assertRefused("V 2\n", "malformed tape version header 'V 2'");
        assertRefused(HEADER + "V\n", "malformed tape version header 'V'");
        assertRefused("V two 0.40.0\n", "malformed tape version header");
        assertRefused("V 4 0.40.0\n", "tape format v4, this binary reads v2 to v3");
        assertRefused("V 2 0.39.0\n", "tape recorded on EigenScript 0.39.0, this binary is 0.40.0");
        assertRefused("V 2 0.40.0\r\n", "tape recorded on EigenScript 0.40.0\\r,");
        assertRefused(HEADER + "N env_get=\"a\"\nV 1 0.40.0\n", "tape format v1");
        assertRefused(HEADER + TapeRig.FIRST_HEADER, "damaged tape run.tape, line 2: tapes of two formats");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "noise",
                "Q a=1",
                "L x",
                "S f 1",
                "A x",
                "N =1",
                "N f=",
                "N f=1 2",
                "N f=1e999",
                "N f=NaN",
                "N f=[1,",
                "N f=[1 2]",
                "N f=b[\"a\"]",
                "N f={1: 2}",
                "N f=\"open",
                "N f=\"\\q\"",
                "N f=\"\\x4g\"",
                "N f=b2x2[1]",
                "M isFile=0 \"a\"",
                "M isFile=-1 \"a\" null",
                "X f=<fn>",
                "E f=unheard_of \"a\"",
                "E f=io \"a\" b"
            })
    void aDamagedLineIsFoundBeforeTheProgramStarts(String line) throws IOException {
        assertRefused(HEADER + "N env_get=\"a\"\n" + line + "\nL 1\n", "damaged tape run.tape, line 3: ");
    }

    @Test
    void nestingIsLimited() throws IOException {
        assertRefused(
                HEADER + "N f=" + "[".repeat(1_000_000) + "\n", "damaged tape run.tape, line 2: a value is nested");
    }

    @Test
    void aTapeCutWithinARecordIsRefused() throws IOException {
        String tape = HEADER + "N random=0.125\n";
        for (int length = HEADER.length() + 1; length < tape.length(); length++) {
            assertRefused(tape.substring(0, length), "damaged tape run.tape, line 2: the tape ends in the middle");
        }
    }

    @Test
    void aMissingTapeIsRefused() throws IOException {
        rig.write(TapeRig.SCRIPT, PROGRAM);
        assertEquals(
                new Result(Tape.REFUSED, "", "trace: cannot open EIGS_REPLAY=run.tape: No such file or directory\n"),
                rig.replay(INTERPRETED));
    }

    @Test
    void aTapeThatCannotBeMadeIsReported() throws IOException {
        rig.write(TapeRig.SCRIPT, "print of 1\n");
        assertEquals(
                new Result(0, "1\n", "trace: cannot open EIGS_TRACE=no/tape: No such file or directory\n"),
                rig.run(with(INTERPRETED, "EIGS_TRACE", "no/tape")));
    }

    /** The records of a tape that {@link #PROGRAM} strays from, and how. */
    record Stray(String records, String how) {}

    static List<Stray> strays() {
        return List.of(
                new Stray("N ls=\"a\"\nN env_get=\"b\"\n", "the tape has 'ls' next, but the program called 'env_get'"),
                new Stray(
                        "X raw_key=\"\"\nN env_get=\"a\"\n",
                        "the tape has 'raw_key' next, but the program called 'env_get'"),
                new Stray("", "the tape has no record left for 'env_get'"),
                new Stray(
                        "N env_get=\"aa…<truncated>\nN env_get=\"b\"\n",
                        "the recorded result of 'env_get' is truncated"));
    }

    @ParameterizedTest
    @MethodSource("strays")
    void strayingEndsTheRun(Stray stray) throws IOException {
        for (Map<String, String> tier : TapeRig.tiers()) {
            for (String header : List.of(HEADER, TapeRig.FIRST_HEADER)) {
                assertEquals(
                        new Result(Tape.REFUSED, "started\n", "trace: " + stray.how() + "; the replay stops here\n"),
                        rig.replay(PROGRAM, Bytes.fromPlatform(header + stray.records()), with(tier, "WHO", "live")));
            }
        }
    }

    @Test
    void strayingInAThreadEndsTheWholeRun() throws IOException {
        Result result = rig.replay("thread_join of (spawn of [env_get, \"WHO\"])\nprint of 1\n", HEADER, INTERPRETED);
        assertEquals(new Result(Tape.REFUSED, "", result.stderr()), result);
    }
}
