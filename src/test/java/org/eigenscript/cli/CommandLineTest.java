package org.eigenscript.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.eigenscript.testing.Released;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.eigenscript.testing.Switches;
import org.eigenscript.tools.catalog.Api;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The flags, as a user gives them. */
class CommandLineTest {
    private static final Path MANUAL = Path.of("docs", "reference", "cli.md");
    private static final Path RUNTIME_SWITCHES = Path.of("docs", "internals", "testing.md");

    @TempDir
    Path folder;

    private Result run(String... words) {
        return piped("", words);
    }

    private Result piped(String stdin, String... words) {
        return Scripts.runIn(folder, List.of(words), Scripts.INTERPRETED, stdin);
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    @Test
    void flagsAfterTheProgramAreItsArguments() throws IOException {
        String program = "print of (args of null)";
        write("a.eigs", program);
        write("-b.eigs", program);
        Result expected = new Result(0, "[\"--help\", \"-e\"]\n", "");
        assertEquals(expected, run("a.eigs", "--help", "-e"));
        assertEquals(expected, run("--", "-b.eigs", "--help", "-e"));
        assertEquals(expected, run("-e", program, "--help", "-e"));
        assertEquals(expected, piped(program, "-", "--help", "-e"));
    }

    @Test
    void codeOnTheCommandLineImportsFromHereAndReadsInput() throws IOException {
        write("mine.eigs", "greeting is \"hello \"\n");
        assertEquals(
                new Result(0, "hello you\n", ""),
                piped("you\n", "-e", "import mine\nprint of (mine.greeting + (read_line of null))"));
    }

    @Test
    void aLongProgramOnStandardInputIsReadWhole() {
        assertEquals(new Result(0, "9000\n", ""), piped("x is 0\n" + "x += 1\n".repeat(9000) + "print of x", "-"));
    }

    @Test
    void aProgramWithoutAFileStillHasANameAndAStatus() {
        assertTrue(run("-e", "1 / 0 + nope").stderr().endsWith("(<command line>:1)\n"));
        assertTrue(piped("nope", "-").stderr().endsWith("(<stdin>:1)\n"));
        assertEquals(7, run("-e", "exit of 7").exitCode());
    }

    @Test
    void theReplStartsAloneOrAfterAProgram() throws IOException {
        write("a.eigs", "x is 20\nx is 21\n");
        assertTrue(piped("6 * 7\n").stdout().contains("=> 42\n"));
        assertTrue(piped("x * 2\n", "-i", "a.eigs").stdout().contains("=> 42\n"));
        assertEquals(5, piped("exit of x\n", "-i", "-e", "x is 5\nnope").exitCode());
    }

    @Test
    void aTraceIsReplayed() {
        String program = "print of (random of null)";
        Result recorded = run("--trace", "run.tape", "-e", program);
        assertEquals(0, recorded.exitCode(), recorded.stderr());
        assertEquals(recorded, Scripts.runIn(folder, List.of("-e", program), Map.of("EIGS_REPLAY", "run.tape"), ""));
        Result refused = Scripts.runIn(folder, List.of("-e", program), Map.of("EIGS_REPLAY", "missing.tape"), "");
        assertEquals(3, refused.exitCode());
        assertEquals("", refused.stdout());
    }

    @Test
    void aMissingScriptLeavesTheTapeAlone() throws IOException {
        write("run.tape", "precious");
        assertEquals(
                new Result(1, "", "Error: cannot read file 'nope.eigs'\n"), run("--trace", "run.tape", "nope.eigs"));
        assertEquals("precious", Files.readString(folder.resolve("run.tape")));
    }

    @Test
    void theHeapReportFollowsTheOutput() {
        Result result = run("--heap-report", "-e", "xs is range of 5000\nprint of 1");
        assertEquals("1\n", result.stdout());
        assertTrue(result.stderr().startsWith("Heap report: "), result.stderr());
    }

    @Test
    void theSourceToolsGetTheirArguments() throws IOException {
        write("a.eigs", "x  is  1\nprint of x\n");
        write("b.eigs", "print of nope\n");
        assertEquals(new Result(0, "x is 1\nprint of x\n", ""), run("--fmt", "a.eigs"));
        Result lint = run("--lint", "--json", "b.eigs");
        assertTrue(lint.stdout().contains("E003"), lint.toString());
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "::", quoteCharacter = '`', textBlock = """
            --tset          :: unknown option '--tset' (did you mean --test?)
            --zzzzzz a.eigs :: unknown option '--zzzzzz' (try --help)
            -e              :: -e needs a value: -e CODE
            --trace         :: --trace needs a value: --trace TAPE
            --trace a.eigs  :: --trace a.eigs needs a file to run
            --disasm        :: --disasm needs a file to run
            --heap-report   :: --heap-report needs a file to run
            --              :: -- needs a file to run
            -i --test       :: --test cannot follow -i
            --new           :: --new needs one name
            --bundle a      :: --bundle needs a program and a name for the output
            --bundle a b --with-tape :: --with-tape needs a path
            --bundle a b --java :: unknown option '--java' for --bundle
            --api a b       :: --api takes only --json and one filter
            --test --jsno   :: unknown option '--jsno' for --test
            --test --junit  :: --junit needs the name of an XML file
            --test --junit test_a.eigs :: --junit needs the name of an XML file
            """)
    void aFaultyCommandLineIsRefused(String words, String message) {
        Result result = run(words.split(" "));
        assertTrue(result.stderr().startsWith("Error: " + message), result.stderr());
        assertEquals(2, result.exitCode());
        assertEquals("", result.stdout());
    }

    @Test
    void versionAndHelpHaveShortForms() {
        assertEquals(new Result(0, "0.40.0\n", ""), run("--version"));
        assertEquals(run("--version"), run("-v"));
        assertEquals(run("--help"), run("-h"));
        assertEquals(run("--help"), run("--test", "--help"));
    }

    @Test
    void helpOffersOnlyWhatExistsAndTheManualHasEveryFlag() throws IOException {
        String help = run("--help").stdout();
        String manual = Files.readString(MANUAL);
        for (Flag flag : Flag.values()) {
            for (String spelling : flag.spellings()) {
                Pattern word = Pattern.compile("[ `]" + spelling + "[ `,]");
                assertTrue(word.matcher(help).find(), spelling);
                assertTrue(word.matcher(manual).find(), spelling);
            }
        }
    }

    @Test
    void theManualHasEverySwitch() throws IOException {
        Set<String> switches = Switches.inSource();
        assertFalse(switches.isEmpty());
        String manual = Files.readString(MANUAL) + Files.readString(RUNTIME_SWITCHES);
        // A name that ends in an underscore is the prefix of a family, which one member stands for.
        switches.removeIf(known -> manual.contains("`" + known + (known.endsWith("_") ? "" : "=")));
        assertEquals(Set.of(), switches, "missing from " + MANUAL + " and " + RUNTIME_SWITCHES);
    }

    @Test
    void theFlagsAndSwitchesAreThoseReleased() throws IOException {
        Pattern option = Pattern.compile("--[a-z-]+");
        Set<String> flags = new TreeSet<>();
        for (Flag flag : Flag.values()) {
            flags.addAll(flag.spellings());
            option.matcher(flag.operands)
                    .results()
                    .forEach(match -> flags.add(flag.spellings().getFirst() + " " + match.group()));
        }
        Released.assertOffers("flags", flags);
        Released.assertOffers("switches", Switches.inSource());
    }

    @Test
    void theBuiltinsAndModuleFunctionsAreThoseReleased() throws IOException {
        List<String> offered = new ArrayList<>(run("--api").stdout().lines().toList());
        // A function that has gained parameters with defaults still offers the calls without them.
        List<String> shorter = new ArrayList<>();
        for (Api.Module module : Api.modules()) {
            for (Api.Function function : module.functions()) {
                List<String> parameters = function.parameters();
                for (int count = parameters.size() - 1;
                        count > 0 && parameters.get(count).contains(" is ");
                        count--) {
                    shorter.add("lib " + module.name() + "." + function.name() + "("
                            + String.join(", ", parameters.subList(0, count)).replaceAll(" is [^,]*", "") + ")");
                }
            }
        }
        offered.addAll(shorter);
        Released.assertOffers("library", offered, line -> line.startsWith("builtin ") || shorter.contains(line));
    }
}
