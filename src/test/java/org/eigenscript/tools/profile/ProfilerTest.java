package org.eigenscript.tools.profile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

/** A sample falls due during a sleep, so these scripts are sampled at known places whatever the machine's speed. */
class ProfilerTest {
    private static final String NAPS = """
            define nap(length) as:
                usleep of length
                return length
            define doze(length) as:
                return nap of length
            for i in range of 40:
                doze of (30000 * (i > 30))
            print of "rested"
            """;

    @TempDir
    Path folder;

    private Result profile(String name, String source, Map<String, String> mode) throws Exception {
        Files.writeString(folder.resolve(name), source);
        return Scripts.runIn(folder, List.of("--profile", name), mode, "");
    }

    private Document picture() throws Exception {
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve(Profiler.PICTURE).toFile());
    }

    private List<String> boxes() throws Exception {
        NodeList titles = picture().getElementsByTagName("title");
        List<String> names = new ArrayList<>();
        for (int i = 0; i < titles.getLength(); i++) {
            names.add(titles.item(i).getTextContent().replaceAll(": [0-9.]+ ms.*", ""));
        }
        return names;
    }

    private static void assertShows(Result result, String pattern) {
        assertTrue(Pattern.compile(pattern).matcher(result.stderr()).find(), result.stderr());
    }

    @Test
    void interpretedTimeGoesToItsLine() throws Exception {
        Result result = profile("t.eigs", NAPS, Scripts.INTERPRETED);
        assertEquals("rested\n", result.stdout());
        assertShows(result, " 0% +[0-9.]+%  nap \\(t.eigs:2\\)\n");
        assertShows(result, " 0%  t.eigs:2  usleep of length\n");
    }

    @Test
    void compiledTimeGoesToItsLineInAnInlinedFunction() throws Exception {
        Result result = profile("t.eigs", NAPS, Scripts.COMPILED);
        assertEquals(0, result.exitCode(), result.stderr());
        assertShows(result, " [1-9]\\d*%  t.eigs:2  usleep of length\n");
        assertEquals(List.of("all", "<module> (t.eigs:1)", "doze (t.eigs:5)", "nap (t.eigs:2)"), boxes());
    }

    @Test
    void namesAreTextAndNeverMarkup() throws Exception {
        profile("<script>&\u0001]]>.eigs", NAPS, Scripts.INTERPRETED);
        assertTrue(boxes().contains("nap (<script>&\uFFFD]]>.eigs:2)"), boxes().toString());
        assertEquals(0, picture().getElementsByTagName("script").getLength());
    }

    @Test
    void threadsTasksAndDeepStacksAreSampled() throws Exception {
        String source = """
                define dive(depth) as:
                    if depth == 0:
                        return usleep of 50000
                    return dive of (depth - 1)
                define in_thread(x) as:
                    usleep of 50000
                define in_task(x) as:
                    usleep of 50000
                thread_join of (spawn of [in_thread, 0])
                task_join of (task_spawn of [in_task, 0])
                dive of 5000
                """;
        assertEquals(0, profile("t.eigs", source, Scripts.COMPILED).exitCode());
        assertTrue(
                boxes().containsAll(List.of("in_thread (t.eigs:6)", "in_task (t.eigs:8)", Times.OUTER_FRAMES)),
                boxes().toString());
    }

    @Test
    void aFailingProgramKeepsItsStatusAndGetsItsProfile() throws Exception {
        assertEquals(
                3, profile("t.eigs", NAPS + "exit of 3\n", Scripts.COMPILED).exitCode());
        assertTrue(boxes().contains("nap (t.eigs:2)"));
    }

    @Test
    void aBadPathIsRefusedBeforeTheRun() {
        assertEquals(
                new Result(1, "", "Error: cannot write file 'no/such.svg'\n"),
                Scripts.runIn(folder, List.of("--profile-to", "no/such.svg", "-e", "print of 1"), Map.of(), ""));
    }
}
