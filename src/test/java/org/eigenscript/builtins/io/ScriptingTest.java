package org.eigenscript.builtins.io;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the modules for scripting do that a script cannot set up or see by itself: links, permissions, streams and exits. */
class ScriptingTest {
    @TempDir
    Path folder;

    private Result run(String script, Map<String, String> env, String stdin, String... arguments) throws IOException {
        Files.writeString(folder.resolve("tool.eigs"), script);
        List<String> commandLine = new ArrayList<>(List.of("tool.eigs"));
        commandLine.addAll(List.of(arguments));
        return Scripts.runIn(folder, commandLine, env, stdin);
    }

    private Result run(String script) throws IOException {
        return run(script, Scripts.INTERPRETED, "");
    }

    @Test
    void anAtomicWriteKeepsPermissionsAndLinks() throws IOException {
        Path secret = Files.writeString(folder.resolve("secret"), "old");
        Files.setPosixFilePermissions(secret, PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), secret);
        assertEquals(new Result(0, "", ""), run("import io\nio.write_atomic of [\"link\", \"new\"]\n"));
        assertTrue(Files.isSymbolicLink(link));
        assertEquals("new", Files.readString(secret));
        assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(secret)));
    }

    @Test
    void aLinkThatLeadsInACircleIsNotFollowed() throws IOException {
        Path top = Files.createDirectory(folder.resolve("top"));
        Files.writeString(top.resolve("a"), "");
        Files.createSymbolicLink(top.resolve("again"), top);
        assertEquals(
                new Result(0, "[[\"top/a\"], [\"top/a\"]]\n", ""),
                run("import io\nprint of [io.walk of \"top\", io.glob of \"top/**/a\"]\n"));
    }

    @Test
    void aDashIsStandardInputAndErrorsHaveTheirOwnStream() throws IOException {
        String script =
                "import io\nio.ewrite of (read_line of null)\nio.each_line of [\"-\", print]\nio.eprint of [1, 2]\n";
        assertEquals(new Result(0, "b\nc\n", "a[1, 2]\n"), run(script, Scripts.INTERPRETED, "a\nb\r\nc"));
    }

    @Test
    void aFileThatIsLargerThanTheHeapIsReadLineByLine() throws IOException {
        Files.writeString(folder.resolve("big"), ("x".repeat(99) + "\n").repeat(200_000));
        assertEquals(
                new Result(0, "200000\n", ""),
                run("import io\nprint of (io.each_line of [\"big\", len])\n", Map.of("EIGS_MAX_HEAP", "8m"), ""));
    }

    @Test
    void aReaderThatIsDroppedClosesItsFile() throws IOException {
        Files.writeString(folder.resolve("two"), "a\nb\n");
        assertEquals(new Result(0, "true\n", ""), run("""
                import io
                before is len of (ls of "/proc/self/fd")
                for i in range of 600:
                    io.next_line of (io.open_lines of "two")
                print of ((len of (ls of "/proc/self/fd")) < before + 300)
                """));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            f --tpo 3        | there is no option --tpo
            f -x             | there is no option -x
            f --top          | --top needs a value
            f --top --quiet  | --top needs a value
            f --top 3x       | --top needs a number (got '3x')
            f --top=1.5      | --top needs a whole number below 2^53 (got '1.5')
            f --quiet=yes    | --quiet takes no value (got 'yes')
            f --no-top       | there is no option --no-top
            f --by size      | --by must be one of hits, time (got 'size')
            --quiet          | FILE is missing
            f g              | 'g' is one argument too many
            """)
    void aMistakeOnTheCommandLineIsNamed(String line, String mistake) throws IOException {
        String script = """
                import args
                args.parse_options of ["", {"file": {}, "--top": {"type": "int"}, "--quiet": {"type": "flag"}, "--by": {"choices": ["hits", "time"]}}]
                """;
        assertEquals(
                new Result(
                        2, "", "tool.eigs: " + mistake + "\nUsage: tool.eigs [options] FILE\nTry --help for more.\n"),
                run(script, Scripts.INTERPRETED, "", line.split(" ")));
    }
}
