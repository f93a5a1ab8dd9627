package org.eigenscript.vm.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.syntax.Source;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.eigenscript.vm.hosting.Session;
import org.eigenscript.vm.hosting.VmFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Work whose time grows with its data keeps asking whether to stop, and leaks nothing when it must. */
class LongWorkTest {
    private static final String DATA = """
            import regex
            load_file of "lib/json.eigs"
            define doubled(text, times) as:
                for i in range of times:
                    text is text + text
                return text
            n is range of 200000
            twin is range of 200000
            b is buf_from_list of n
            other is buf_from_list of n
            wide is buffer of 12000000
            long is zeros of 12000000
            rows is zeros of [1000, 20]
            firsts is zeros of 200000
            tall is fill of [200000, [0]]
            m is buffer of [100, 100]
            s is doubled of ["aaaaaaa ", 19]
            blanks is doubled of [" ", 19]
            words is split of [s[0:80000], " "]
            d is {}
            for i in range of 100000:
                d[str of i] is i
            json is json_encode of n
            noise is [floor of (256 * (random of null)) for i in range of 20000]
            packed is deflate of noise
            source is doubled of ["x is [1, 2 + 3]\\n", 13]
            bodies is fill of [100, {"px": 1, "py": 1}]
            table is fill of [200000, {"k": 1, "v": 2}]
            import audio
            import codec
            import data
            import io
            import plot
            io.write_csv of ["rows.csv", tall]
            io.write_lines of ["line.txt", [s]]
            audio.write_wav of ["b.wav", b, 8]
            """;

    private static final List<String> WORK = List.of(
            "n == twin",
            "b == other",
            "long[1:]",
            "wide[1:]",
            "str of n",
            "f\"{n}\"",
            "where is n",
            "where is s",
            "where is d",
            "observe of n",
            "range of 200000",
            "fill of [200000, s]",
            "zeros of 200000",
            "zeros of [1000, 2]",
            "buffer of 12000000",
            "concat of [n, n]",
            "n + n",
            "[0] * 200000",
            "s * 3",
            "-1 in n",
            "-1 in b",
            "[1 for c in s if false]",
            "f\"{s:>1000000}\"",
            "list_contains of [n, -1]",
            "keys of d",
            "sort of long",
            "sort of words",
            "sort_by of [n, abs]",
            "max of n",
            "join of [n, \",\"]",
            "split of [s, \" \"]",
            "index_of of [s, \"ab\"]",
            "starts_with of [s, s]",
            "str_upper of s",
            "str_replace of [s, \" \", \"\"]",
            "trim of blanks",
            "scan_tokens of s",
            "scan_ints of blanks",
            "text_builder_extend of [text_builder_new of null, n]",
            "json_encode of n",
            "json_encode of b",
            "json_decode of json",
            "json_path of [json, \"1\"]",
            "json_build of n",
            "sha256 of s",
            "md5 of s",
            "hmac_sha256 of [\"k\", s]",
            "deflate of n",
            "inflate of packed",
            "str_from_bytes of b",
            "regex_find of [s, \"[ab]*c\"]",
            "regex_replace of [s, \"a\", \"b\"]",
            "regex_match of [s, \"(a+ )*?b\"]",
            "regex.substitute of [s, \"(a)\", \"\\\\1\"]",
            "regex.find_all of [s, \"(a)\"]",
            "json_pretty of json",
            "regex_match of [s, \"(a)\\\\1b\"]",
            "sum of n",
            "sum of b",
            "norm of b",
            "dot of [b, b]",
            "add of [n, n]",
            "add of [b, b]",
            "negative of rows",
            "relu of b",
            "softmax of n",
            "matmul of [m, m]",
            "matmul of [rows, zeros of [20, 1]]",
            "random_normal of [200000, 1]",
            "sgd_update of [n, n, 0]",
            "numerical_grad of [pi, n, 1]",
            "sgd_update of [b, other, 0]",
            "sgd_update of [b, n, 0]",
            "sgd_update_rows of [rows, rows, zeros of 100, 0]",
            "sgd_update_cols of [rows, rows, [0], 0]",
            "sqrt of b",
            "mean of b",
            "max of b",
            "multiply of [b, 2]",
            "log_softmax of b",
            "matmul_at of [m, m]",
            "matmul_bt of [m, m]",
            "shape of tall",
            "gather of [tall, firsts]",
            "scatter_add of [b, n, 0]",
            "copy_into of [n, 0, twin]",
            "buf_from_list of n",
            "buf_copy of [wide, 0, wide, 1, 11000000]",
            "buf_fill of [wide, 0, 200000, 0]",
            "buf_peak of [b, 0, 200000]",
            "buf_mix of [wide, b, 0, 0, 200000, 0]",
            "buf_scale_range of [b, 0, 200000, 1]",
            "buf_to_pcm16le of [b, 0, 200000]",
            "buf_from_pcm16le of [b, 0, 100000]",
            "buf_deinterleave of [b, 0, 1]",
            "buf_resample_linear of [b, 200000]",
            "audio_sine of [1, 5, 1]",
            "audio_gain of [b, 1]",
            "audio_play of n",
            "audio.convert_sound of [b, 48000, 2]",
            "audio.read_wav of \"b.wav\"",
            "audio.write_wav of [\"b.wav\", n]",
            "nearest_in_range_all of [bodies, 1, 9, 9]",
            "task_spawn of [len, rows]",
            "try_parse of source",
            "tokenize_ids of source",
            "tokenize_with_names of source",
            "eval of source",
            "io.read_lines of \"line.txt\"",
            "io.read_file of \"line.txt\"",
            "io.each_line of [\"line.txt\", len]",
            "io.read_csv of \"rows.csv\"",
            "data.df_from_csv of \"rows.csv\"",
            "io.write_csv of [\"out.csv\", tall]",
            "codec.url_encode of s",
            "plot.line of [b, \"plot.svg\"]",
            "plot.histogram of [n, \"plot.svg\"]",
            "plot.heatmap of [rows, \"plot.svg\"]",
            "plot.heatmap of [tall, \"plot.svg\"]",
            "plot.scatter of [table, {\"by\": \"k\", \"file\": \"plot.svg\"}]",
            "plot.trajectory of [n, \"plot.svg\"]",
            "plot.verdicts of n",
            "codec.url_decode of s",
            "codec.base64_decode of s",
            "tensor_save of [n, \"/dev/null\"]");

    /** More than the instructions around the work ask by themselves. */
    private static final int FREE_CHECKS = 15;

    @TempDir
    Path folder;

    @Test
    void allOfItCanBeStopped() {
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        Host host = new SystemHost(
                Scripts.INTERPRETED, folder, InputStream.nullInputStream(), OutputStream.nullOutputStream(), errors);
        try (Vm vm = VmFactory.create(host, Options.of(host), new BuiltinTable(), List.of(), null)) {
            Session session = new Session(vm);
            Heap heap = session.thread().heap();
            // Other cores would take parts of the work, and the checks with them.
            heap.space().keepToOneCore();
            assertNotEquals(Session.FAILED, run(session, DATA), errors::toString);
            AtomicInteger checksLeft = new AtomicInteger();
            heap.setInterruptionCheck(() -> {
                if (checksLeft.decrementAndGet() < 0) {
                    throw ScriptError.limit("stopped");
                }
                heap.alert();
            });
            checksLeft.set(FREE_CHECKS);
            heap.alert();
            assertNotEquals(Session.FAILED, run(session, "[len of [n, 1 + 1, zeros of [2, 1]]]"));
            for (String work : WORK) {
                errors.reset();
                checksLeft.set(FREE_CHECKS);
                heap.alert();
                run(session, "[" + work + "]");
                String report = Bytes.decode(errors.toByteArray());
                assertTrue(report.contains(": stopped\n"), work + " gave: " + report);
            }
            checksLeft.set(Integer.MAX_VALUE);
            session.end();
            assertEquals(0, vm.tearDown().totalBytes());
        }
    }

    private static long run(Session session, String code) {
        return session.runEntry(Source.of("entry", code + "\n0\n"));
    }

    /** Work that ran to its end would fail on the index, since no safepoint comes before that. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "[sum of a][1]",
                "try:\n    [json_encode of a][1]\ncatch e:\n    [0][1]",
                "m is buffer of [6000, 6000]\n[matmul of [m, m]][1]",
                "[regex_find of [s, \"a{200}[bc]\"]][1]",
                "[regex_match of [s[0:4000000], \"(a*)b\\\\1\"]][1]",
                "many is fill of [1000000, s]\n[where is many][1]",
                "[sort_by of [[a], sum]][1]",
                "thread_join of (spawn of [sum, a])",
                "task_join of (task_spawn of (() => [sum of a][1]))"
            })
    void theTimeLimitEndsIt(String work) {
        assertEquals(new Result(124, "", "Error: the time limit of 0.5 s has passed\n"), runForAWhile(work));
    }

    /** The text of the value has no end, and the time runs out in its report. */
    @ParameterizedTest
    @ValueSource(strings = {"throw of a", "spawn of [throw, a]", "task_join of (task_spawn of (() => throw of a))"})
    void aReportIsCutShort(String work) {
        Result result = runForAWhile(work);
        assertEquals(124, result.exitCode(), result::toString);
        assertTrue(result.stderr().endsWith("Error: the time limit of 0.5 s has passed\n"), result::toString);
    }

    private Result runForAWhile(String work) {
        String script = """
                a is [1]
                for i in range of 50:
                    a is [a, a]
                s is "a"
                for i in range of 24:
                    s is s + s
                """ + work + "\n";
        return Scripts.runIn(folder, List.of("--timeout", "0.5", "-"), Scripts.COMPILED, script);
    }
}
