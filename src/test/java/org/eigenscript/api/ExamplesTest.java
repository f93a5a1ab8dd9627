package org.eigenscript.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eigenscript.testing.Scripts;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the docs' Java programs in a JVM that has none of our flags, and so reaches memory the slow way. */
class ExamplesTest {
    private static final Pattern EXAMPLE = Pattern.compile("```java\n([^`]*)```\n```output\n([^`]*)```");

    @ParameterizedTest
    @ValueSource(strings = {"README.md", "docs/guide/embedding.md"})
    void printWhatThePageSays(String page, @TempDir Path folder) throws Exception {
        Matcher example = EXAMPLE.matcher(Files.readString(Path.of(page)));
        assertTrue(example.find());
        do {
            Path source = Files.writeString(folder.resolve("Example.java"), example.group(1));
            Process java = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-cp",
                            System.getProperty("java.class.path"),
                            source.toString())
                    .redirectOutput(folder.resolve("out").toFile())
                    .redirectError(folder.resolve("err").toFile())
                    .start();
            try {
                assertTrue(java.waitFor(Scripts.PATIENCE));
            } finally {
                java.destroyForcibly();
            }
            assertEquals(0, java.exitValue(), Files.readString(folder.resolve("err")));
            assertEquals(example.group(2), Files.readString(folder.resolve("out")));
        } while (example.find());
    }
}
