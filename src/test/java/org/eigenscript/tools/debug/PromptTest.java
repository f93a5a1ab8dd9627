package org.eigenscript.tools.debug;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code --debug} and {@code --step} print. */
class PromptTest {
    private final Path folder;

    PromptTest(@TempDir Path folder) throws IOException {
        this.folder = folder;
        Files.writeString(folder.resolve("main.eigs"), """
                define halve(v):
                    half is v / 2
                    return half
                x is 8
                for k in range of 2:
                    x is halve of x
                print of [x, args of null, read_line of null]
                """);
    }

    private Result run(String commands, String... commandLine) {
        return Scripts.runIn(folder, List.of(commandLine), Scripts.COMPILED, commands.replace(";", "\n") + "\n");
    }

    @Test
    void aLiveProgramSharesTheInputAndEndsTheSession() {
        assertEquals(
                new Result(0, """
                        line 1 in <module>
                          | define halve(v):
                        breakpoint at line 3 if v == 4
                        line 3 in halve
                          |     return half
                        > 0  line 3 in halve
                          1  line 6 in <module>
                        v = 4  {in halve}
                        half = 2  [equilibrium]  (1 assign)  {in halve}
                        halve = <fn halve>  (1 assign)
                        x = 4  [moving]  (2 assigns)
                        line 6 in <module>
                          |     x is halve of x
                          0: 1
                          1: 4
                        x: 2 assigns
                          #1   8   [equilibrium]
                          #2   4   [moving]
                        usage: br [[FILE:]LINE [if CODE]]
                        no breakpoint at line 99: no statement starts on this line or after it
                        unknown command 'what' (h for help)
                        [2, ["--help"], "typed"]
                        the program has ended with status 0
                        """, ""),
                run(
                        "br main.eigs:3 if v == 4;c;bt;p;f 1;x [k, x];t x;br x;br 99;what;c;typed",
                        "--debug",
                        "main.eigs",
                        "--help"));
    }

    @Test
    void quittingRunsNoMoreOfTheProgram() {
        assertEquals(new Result(0, """
                        line 1 in <module>
                          | define halve(v):
                        line 7 in <module>
                          | print of [x, args of null, read_line of null]
                        """, ""), run("n 5;q", "--debug", "main.eigs"));
    }

    @Test
    void aTapeGoesBothWays() {
        run("typed", "--trace", "run.tape", "main.eigs");
        assertEquals(new Result(0, """
                        tape run.tape: 14 steps, 10 assigns (7 bindings), 2 nondet records
                        step 1/14  start
                        at end of tape
                        step 14/14  line 7
                          | print of [x, args of null, read_line of null]
                          N args=[]
                          N read_line="typed"
                        x: 3 assigns
                          #1   line 4     8   [equilibrium]
                          #2   line 6     4   [moving]
                          #3   line 6     2   [moving]
                        step 11/14  line 2
                          |     half is v / 2
                          A half=2
                        x = 4  [moving]  (2 assigns)
                        no later occurrence of line 4
                        step 9/14  line 5
                          | for k in range of 2:
                          A k=1
                        """, ""), run("c;t x;jb 2;p x;j 4;b 2", "--step", "run.tape"));
    }

    @Test
    void aBadCommandLineGetsAStatus() throws IOException {
        Files.writeString(folder.resolve("new.tape"), "V 99 0.40.0\n");
        assertEquals(new Result(1, "", "Error: cannot read file 'absent'\n"), run("", "--debug", "absent"));
        assertEquals(new Result(1, "", "Error: cannot read tape 'absent'\n"), run("", "--step", "absent"));
        assertEquals(2, run("", "--step").exitCode());
        Result foreign = run("", "--step", "new.tape");
        assertEquals(3, foreign.exitCode());
        assertTrue(foreign.stderr().contains("refusing to step"));
    }
}
