package org.eigenscript;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eigenscript.platform.Bytes;
import org.eigenscript.testing.Expectations;
import org.eigenscript.testing.Legs;
import org.eigenscript.testing.Manual;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.ThrowingConsumer;

/**
 * Runs the repository's EigenScript programs, each interpreted and compiled, with the heap checked, and the test
 * scripts on every other target too. The property
 * {@code eigenscript.filter} keeps those whose name contains it.
 */
class ProgramsTest {
    private static final String FENCED_LINES = "((?:(?!```)[^\n]*\n)*+)```";
    private static final Pattern EXAMPLE_WITH_OUTPUT =
            Pattern.compile("^```eigenscript\n" + FENCED_LINES + "\\s*\n```output\n" + FENCED_LINES, Pattern.MULTILINE);

    /** These take minutes under the emulator, so they run there only with {@code -Deigenscript.emulateAll}. */
    private static final Pattern SLOW_TO_EMULATE = Pattern.compile("^tests/eigs/(stress|lib)/");

    /** A program, with a check that takes the variables of one mode. */
    private record Program(String name, ThrowingConsumer<Map<String, String>> check) {}

    @TestFactory
    Stream<DynamicTest> testScripts() throws IOException {
        List<Program> programs = new ArrayList<>();
        for (Path script : files("tests/eigs", Integer.MAX_VALUE, ".eigs")) {
            if (!script.toString().contains("/fixtures/")) {
                programs.add(new Program(script.toString(), mode -> {
                    Expectations expected = new Expectations(read(script));
                    expected.check(Scripts.runFile(script, expected.environment(mode), expected.arguments()));
                }));
            }
        }
        return Stream.concat(inEachTier(programs), onOtherTargets(programs));
    }

    @TestFactory
    Stream<DynamicTest> examples() throws IOException {
        List<Program> programs = new ArrayList<>();
        for (Path example : files("examples", 1, ".eigs")) {
            programs.add(new Program(example.toString(), mode -> {
                Result result = Scripts.runFile(example, mode);
                assertEquals(0, result.exitCode(), result.stderr());
            }));
        }
        return inEachTier(programs);
    }

    /** An {@code eigenscript} block that an {@code output} block follows prints exactly that, and succeeds. */
    @TestFactory
    Stream<DynamicTest> documentation() throws IOException {
        List<Program> programs = new ArrayList<>();
        for (Path page : Manual.pages()) {
            String text = read(page);
            Matcher example = EXAMPLE_WITH_OUTPUT.matcher(text);
            while (example.find()) {
                long line = text.substring(0, example.start()).lines().count() + 1;
                String source = example.group(1);
                String output = example.group(2);
                programs.add(new Program(page + ":" + line, mode -> {
                    Result result = Scripts.run(source, mode);
                    assertEquals(output, result.stdout(), result.stderr());
                    assertEquals(0, result.exitCode(), result.stderr());
                }));
            }
        }
        return inEachTier(programs);
    }

    private static Stream<DynamicTest> inEachTier(List<Program> programs) {
        // On a host with no back end they are all the same.
        int modes = Legs.foreignTargets().equals(Legs.targets()) ? 1 : 3;
        return chosen(programs)
                .flatMap(program -> Stream.of(
                                test(program, "portable", Scripts.PORTABLE),
                                test(program, "interpreted", Scripts.INTERPRETED),
                                test(program, "compiled", Scripts.COMPILED))
                        .limit(modes));
    }

    private static Stream<DynamicTest> onOtherTargets(List<Program> programs) {
        boolean runsAll = Boolean.getBoolean("eigenscript.emulateAll");
        return Legs.foreignTargets().stream()
                .flatMap(target -> chosen(programs)
                        .filter(program -> runsAll
                                || !SLOW_TO_EMULATE.matcher(program.name()).find())
                        .map(program -> {
                            DynamicTest test = test(program, target, Legs.on(target, Scripts.COMPILED));
                            return dynamicTest(test.getDisplayName(), () -> {
                                Legs.needEmulator();
                                test.getExecutable().execute();
                            });
                        }));
    }

    private static Stream<Program> chosen(List<Program> programs) {
        String filter = System.getProperty("eigenscript.filter", "").toLowerCase(Locale.ROOT);
        assertFalse(filter.isEmpty() && programs.isEmpty(), "found no programs");
        return programs.stream()
                .filter(program -> program.name().toLowerCase(Locale.ROOT).contains(filter));
    }

    private static DynamicTest test(Program program, String modeName, Map<String, String> mode) {
        String name = program.name() + " (" + modeName + ")";
        return dynamicTest(name, () -> {
            try {
                program.check().accept(mode);
            } catch (Throwable failure) {
                // Surefire reports a dynamic test by its index alone.
                throw new AssertionError(name + ": " + failure.getMessage(), failure);
            }
        });
    }

    private static List<Path> files(String folder, int depth, String suffix) throws IOException {
        if (!Files.isDirectory(Path.of(folder))) {
            return List.of();
        }
        try (Stream<Path> entries = Files.walk(Path.of(folder), depth)) {
            return entries.filter(path -> path.toString().endsWith(suffix))
                    .sorted()
                    .toList();
        }
    }

    private static String read(Path file) throws IOException {
        return Bytes.decode(Files.readAllBytes(file));
    }
}
