package org.eigenscript.tools.debug;

import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eigenscript.platform.Bytes;
import org.eigenscript.testing.Expectations;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.eigenscript.testing.TempFolder;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * The debugger changes no answer: test scripts meet their expectations with a condition, which assigns and never holds, on
 * every other line. The property {@code eigenscript.debugged} names the folders of {@code tests/eigs}.
 */
class TransparencyTest {
    @TestFactory
    Stream<DynamicTest> scriptsBehaveAsUsual() throws IOException {
        List<Path> scripts = new ArrayList<>();
        for (String folder :
                System.getProperty("eigenscript.debugged", "observer").split(",", -1)) {
            try (Stream<Path> files = Files.list(Path.of("tests/eigs", folder))) {
                files.filter(file -> file.toString().endsWith(".eigs")).sorted().forEach(scripts::add);
            }
        }
        // The debugger records what this one shows to be missing.
        scripts.remove(Path.of("tests/eigs/observer/late_predicate_raises_for_assignments_that_it_missed.eigs"));
        return scripts.stream()
                .map(script -> dynamicTest(script.toString(), () -> {
                    try {
                        assertTimeoutPreemptively(Scripts.PATIENCE, () -> check(script));
                    } catch (AssertionError failure) {
                        throw new AssertionError(script + ": " + failure.getMessage(), failure);
                    }
                }));
    }

    private static void check(Path script) throws IOException {
        String source = Bytes.decode(Files.readAllBytes(script));
        Expectations expected = new Expectations(source);
        try (TempFolder folder = new TempFolder();
                Editor editor = Editor.in(folder.path(), expected.environment(Scripts.COMPILED))) {
            TempFolder.copy(script.toAbsolutePath().getParent(), folder.path());
            String name = script.getFileName().toString();
            editor.ask(
                    "launch",
                    "program",
                    name,
                    "args",
                    expected.arguments().stream().map(Bytes::toPlatform).toList());
            editor.ask("setExceptionBreakpoints", "filters", List.of());
            editor.setBreakpoints(
                    folder.path().resolve(name),
                    IntStream.rangeClosed(1, (int) source.lines().count() / 2)
                            .mapToObj(half -> 2 * half + " if local aside is 0")
                            .toArray(String[]::new));
            editor.ask("configurationDone");
            int status = editor.await("exited").get("exitCode").getAsInt();
            expected.check(new Result(
                    status, Bytes.fromPlatform(editor.output("stdout")), Bytes.fromPlatform(editor.output("stderr"))));
        }
    }
}
