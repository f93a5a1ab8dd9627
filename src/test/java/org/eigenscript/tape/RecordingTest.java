package org.eigenscript.tape;

import static org.eigenscript.tape.TapeRig.HEADER;
import static org.eigenscript.tape.TapeRig.TAPE;
import static org.eigenscript.tape.TapeRig.with;
import static org.eigenscript.testing.Scripts.COMPILED;
import static org.eigenscript.testing.Scripts.INTERPRETED;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Console;
import org.eigenscript.platform.PauseSource;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.testing.Scripts.Result;
import org.eigenscript.vm.library.BuiltinLibrary;
import org.eigenscript.vm.library.Tracer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a tape holds. */
class RecordingTest {
    private static final String TIERS = "org.eigenscript.tape.TapeRig#tiers";

    private final TapeRig rig;

    RecordingTest(@TempDir Path folder) {
        rig = new TapeRig(folder);
    }

    @ParameterizedTest
    @MethodSource(TIERS)
    void linesScopesAssignmentsAndInputsAreInOrder(Map<String, String> tier) throws IOException {
        rig.recordRun("""
                define twice(k) as:
                    doubled is k * 2
                    return doubled
                for i in [1, 2]:
                    total is twice of i
                name is env_get of "WHO"
                """, with(tier, "WHO", "a\t\"b\""));
        assertEquals(HEADER + """
                F "script.eigs"
                S <module> 0 1
                L 1
                A twice=<fn>
                L 4
                D i=1
                A i=1
                L 5
                S twice 1 2
                A k=1
                L 2
                A doubled=2
                L 3
                S <module> 0 1
                L 5
                A total=2
                L 4
                A i=2
                L 5
                S twice 1 3
                A k=2
                L 2
                A doubled=4
                L 3
                S <module> 0 1
                L 5
                A total=4
                L 6
                U 0
                N env_get="a\\x09\\"b\\""
                A name="a\\x09\\"b\\""
                """, rig.read(TAPE).replaceAll("(?m)^M .*\n", ""));
    }

    @Test
    void anAssignedValueIsShownInBrief() throws IOException {
        rig.recordRun(
                "for v in [null, 0 * -1, 0.1, [1], {}, buffer of 2, len, text_builder_new of null, \"" + "x".repeat(61)
                        + "\"]:\n    0\n",
                INTERPRETED);
        assertEquals(
                "null -0 0.1 <list:1> <dict:0> <buffer:2> <builtin> <text> \"" + "x".repeat(60) + Format.ELLIPSIS + '"',
                String.join(
                        " ",
                        rig.read(TAPE)
                                .lines()
                                .filter(line -> line.startsWith("A v="))
                                .map(line -> line.substring("A v=".length()))
                                .toList()));
    }

    @Test
    void machineCodeWritesTheSameTape() throws IOException {
        String source = """
                define risky(k) as:
                    half is k / 2
                    if k % 7 == 0:
                        throw of k
                    return half
                define packed(items) as:
                    size is len of items
                    return size
                define outer(k) as:
                    both is (risky of k) + (packed of [k, k, k])
                    return sort_by of [[k, 1], negated]
                define negated(k) as:
                    key is 0 - k
                    return key
                text is ""
                for i in range of 300:
                    try:
                        outer of i
                    catch e:
                        text is text + "!"
                """;
        assertEquals(new Result(0, "", ""), rig.recordRun(source, INTERPRETED));
        String interpreted = rig.read(TAPE);
        for (String function : new String[] {"risky", "packed", "negated"}) {
            assertTrue(interpreted.contains("S " + function + " 2 "), function);
            assertFalse(interpreted.contains("S " + function + " 3 "), function);
        }
        Result compiled = rig.recordRun(source, with(COMPILED, "EIGS_STATS", "1"));
        assertTrue(compiled.stderr().matches("(?s).*\"compiled_functions\": [1-9].*"), compiled.stderr());
        assertEquals(interpreted, rig.read(TAPE));
    }

    @Test
    void withoutATapeTheBuiltinsAreUntouched() throws Tape.Refused {
        OutputStream nowhere = OutputStream.nullOutputStream();
        Map<String, String> unset = Map.of("EIGS_TRACE", "", "EIGS_REPLAY", "");
        BuiltinLibrary live = new BuiltinTable();
        try (Tape tape =
                Tape.open(new SystemHost(unset, rig.folder(), InputStream.nullInputStream(), nowhere, nowhere), null)) {
            assertSame(live, tape.around(live));
        }
    }

    @Test
    void anInputIsWrittenAtOnceAndAFullDiskIsReportedOnce() {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        StringBuilder written = new StringBuilder();
        String fits = HEADER + "F \"main.eigs\"\nS <module> 0 1\nL 1\nN random=0.5\n";
        OutputStream disk = new OutputStream() {
            @Override
            public void write(int next) throws IOException {
                if (written.length() == fits.length()) {
                    throw new IOException("No space left on device");
                }
                written.append((char) next);
            }
        };
        Recorder recorder = new Recorder(
                disk, TAPE, new Console(InputStream.nullInputStream(), OutputStream.nullOutputStream(), err, false));
        recorder.line(new Tracer.Call("<module>", "main.eigs", 0, 1), 1);
        recorder.input(PauseSource.PLAIN, Format.RESULT, "random", "0.5");
        assertEquals(fits, written.toString());
        recorder.input(PauseSource.PLAIN, Format.RESULT, "random", "0.6");
        recorder.input(PauseSource.PLAIN, Format.RESULT, "random", "0.7");
        recorder.close();
        assertEquals(
                "trace: cannot write run.tape: No space left on device; the tape is incomplete\n",
                Bytes.decode(err.toByteArray()));
    }
}
