package org.eigenscript.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.Map;
import org.eigenscript.testing.Scripts.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every directive can fail, so a test script that passes has shown something. */
class ExpectationsTest {
    private static void assertAcceptsOnlyFirst(String source, Result good, Result... bad) {
        Expectations expectations = new Expectations(source);
        expectations.check(good);
        for (Result result : bad) {
            assertThrows(AssertionError.class, () -> expectations.check(result), result.toString());
        }
    }

    @Test
    void stdoutMatchesExactly() {
        assertAcceptsOnlyFirst(
                "print of 1  # expect: 1\r\n# expect:\n# expect:  2",
                new Result(0, "1\n\n 2\n", ""),
                new Result(0, "1\n\n2\n", ""),
                new Result(0, "1\n\n 2\n3\n", ""),
                new Result(0, "1\n\n 2\n", "warning\n"),
                new Result(70, "1\n\n 2\n", ""));
    }

    @Test
    void anErrorIsOnTheFirstLineAndExitsWithOne() {
        assertAcceptsOnlyFirst(
                "# expect error: boom",
                new Result(1, "", "Error: boom\nmore\n"),
                new Result(1, "", "other\nboom\n"),
                new Result(70, "", "boom\n"),
                new Result(1, "stray\n", "boom\n"));
    }

    @Test
    void stderrComesInOrder() {
        assertAcceptsOnlyFirst(
                "# expect stderr: a\n# expect stderr: b\n# expect exit: 3",
                new Result(3, "", "a\nb\n"),
                new Result(3, "", "b\na\n"),
                new Result(0, "", "a\nb\n"));
    }

    @Test
    void aScriptChoosesItsVariablesAndArguments() {
        Expectations expectations = new Expectations("# env: A=b=c\n# args: x  y\n# expect exit: 0");
        assertEquals(Map.of("A", "b=c", "B", "1"), expectations.environment(Map.of("A", "0", "B", "1")));
        assertEquals(List.of("x", "y"), expectations.arguments());
    }

    @ParameterizedTest
    @ValueSource(strings = {"print of 1", "# env: A=1", "# expect error:", "# expect: 1\n# expect eror: x"})
    void refusesAScriptThatChecksNothingOrMisspellsADirective(String source) {
        assertThrows(AssertionError.class, () -> new Expectations(source));
    }
}
