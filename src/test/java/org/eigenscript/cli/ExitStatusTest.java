package org.eigenscript.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What ends a program, and which status wins. */
class ExitStatusTest {
    private static final String HELPERS = """
            define spin() as:
                loop while true:
                    x is 1
            define leave(status) as:
                exit of status
            define fail() as:
                throw of "failed"
            define guarded(action) as:
                try:
                    action of null
                catch e:
                    print of "caught"
                print of "went on"
            """;

    /** Each program prints nothing. */
    record Ending(int status, String source) {}

    static Stream<Ending> endings() {
        return Stream.of(
                new Ending(4, "set_exit_code of 9\nset_exit_code of 4"),
                new Ending(4, "thread_join of (spawn of [set_exit_code, 4])"),
                new Ending(0, "set_exit_code of 4\nexit of 0"),
                new Ending(1, "set_exit_code of 4\nfail of null"),
                new Ending(1, "set_exit_code of 4\nspawn of fail"),
                new Ending(1, "set_exit_code of 256"),
                new Ending(1, "set_exit_code of 0.5"),
                new Ending(5, "spawn of spin\nexit of 5"),
                new Ending(5, "spawn of spin\nspawn of [leave, 5]\nguarded of spin"),
                new Ending(0, "spawn of [leave, 0]\nguarded of (() => recv of (channel of null))"),
                new Ending(5, "spawn of [leave, 5]\nguarded of (() => send of [channel of 0, [1]])"),
                new Ending(5, "spawn of [leave, 5]\nguarded of (() => usleep of 1e12)"),
                new Ending(5, "guarded of (() => thread_join of (spawn of [leave, 5]))\nexit of 6"),
                new Ending(5, "spawn of [guarded, () => usleep of 1e12]\nspawn of [leave, 5]"),
                new Ending(5, "spawn of spin\nguarded of (() => task_join of (task_spawn of [leave, 5]))"),
                new Ending(5, "spawn of (() => task_join of (task_spawn of [leave, 5]))\nguarded of spin"),
                new Ending(1, "task_detach of (task_spawn of fail)\nguarded of (() => task_yield of null)"),
                new Ending(1, "t is task_spawn of fail\ntask_yield of null\nguarded of (() => task_detach of t)"),
                new Ending(0, "t is task_spawn of fail\ntry:\n    task_join of t\ncatch e:\n    task_detach of t"));
    }

    @ParameterizedTest
    @MethodSource("endings")
    void theProgramEndsWithItsStatus(Ending ending, @TempDir Path folder) {
        for (Map<String, String> tier : List.of(Scripts.INTERPRETED, Scripts.COMPILED)) {
            Result result = Scripts.runIn(folder, List.of("-e", HELPERS + ending.source()), tier, "");
            assertEquals(new Result(ending.status(), "", result.stderr()), result);
        }
    }

    @ParameterizedTest
    @MethodSource("assertions")
    void aFailedAssertionOfTheTestModuleFailsTheProgram(Ending ending, @TempDir Path folder) {
        List<String> words = List.of("-e", "import test\n" + ending.source());
        assertEquals(
                ending.status(),
                Scripts.runIn(folder, words, Scripts.INTERPRETED, "").exitCode());
    }

    static Stream<Ending> assertions() {
        return Stream.of(
                new Ending(0, "test.assert_eq of [1, 1, \"same\"]"),
                new Ending(1, "test.assert_eq of [1, 2, \"differs\"]\ntest.assert_true of [true, \"holds\"]"));
    }
}
