package org.eigenscript.bytecode;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.junit.jupiter.api.Test;

/** The listing of {@code --disasm}. */
class DisassemblerTest {
    private static Result disassemble(String... program) {
        List<String> words =
                Stream.concat(Stream.of("--disasm"), Stream.of(program)).toList();
        return Scripts.runIn(Path.of(""), words, Scripts.INTERPRETED, "");
    }

    @Test
    void operandsReadAsTheirLettersSayAndNothingRuns() {
        Result result = disassemble("-e", """
                define f(a, b) as:
                    try:
                        return {"k": a.x + 1.5}
                    catch e:
                        print of ["line\\n", b]
                exit of 9
                """);
        assertEquals(0, result.exitCode(), result.stderr());
        for (String line : List.of(
                "<module>: 1 parameter, \\d+ registers",
                ".* CLOSURE +r\\d+, <code f>, null",
                "f: 2 parameters, \\d+ registers",
                " +3 +\\d+  GET_FIELD +r\\d+, r0, \"x\", #0, 0",
                " +\\d+  ADD +r\\d+, r\\d+!, 1.5",
                ".* RECORD +r\\d+, \\{\"k\"\\}, \\[r\\d+!\\]",
                ".* GET_CELL +r\\d+, print",
                ".* CALL +r\\d+, r\\d+!, #1, \\[\"line\\\\n\", r1\\]",
                "  try \\d+\\.\\.\\d+ -> \\d+")) {
            assertTrue(result.stdout().lines().anyMatch(Pattern.compile(line).asMatchPredicate()), line + result);
        }
    }

    @Test
    void aFaultySourceGetsTheUsualError() {
        assertEquals(
                Scripts.runIn(Path.of(""), List.of("-e", "x is"), Scripts.INTERPRETED, ""), disassemble("-e", "x is"));
    }

    @Test
    void everyJumpInTheLibraryLandsOnAListedInstruction() throws IOException {
        Pattern jump = Pattern.compile("(?m)-> (\\d+)$");
        try (Stream<Path> files = Files.list(Path.of("src", "main", "resources", "lib"))) {
            for (Path file : files.toList()) {
                Result result = disassemble(file.toString());
                assertEquals("", result.stderr(), file.toString());
                assertFalse(result.stdout().isEmpty());
                for (String function : result.stdout().split("\n\n", -1)) {
                    jump.matcher(function)
                            .results()
                            .forEach(target -> assertTrue(function.contains(" " + target.group(1) + "  "), function));
                }
            }
        }
    }
}
