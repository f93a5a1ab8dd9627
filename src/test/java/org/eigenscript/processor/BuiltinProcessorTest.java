package org.eigenscript.processor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A declaration yields its row in the docs, and one that cannot work fails the build with the reason. */
class BuiltinProcessorTest {
    @TempDir
    Path folder;

    private List<String> errorsOf(String members) throws IOException {
        Path source = Files.writeString(folder.resolve("TwoWordBuiltins.java"), """
                package sample;
                import org.eigenscript.vm.*;
                /** A {@code sample}. Not shown. */
                class TwoWordBuiltins { %s }
                """.formatted(members));
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null)) {
            JavaCompiler.CompilationTask task = compiler.getTask(
                    null, files, diagnostics, List.of("-d", folder.toString()), null, files.getJavaFileObjects(source));
            task.setProcessors(List.of(new BuiltinProcessor()));
            task.call();
        }
        return diagnostics.getDiagnostics().stream()
                .filter(found -> found.getKind() == Diagnostic.Kind.ERROR)
                .map(found -> found.getMessage(Locale.ROOT))
                .toList();
    }

    @Test
    void theDocsComeFromTheDeclaration() throws IOException {
        assertEquals(List.of(), errorsOf("""
                @Builtin(name = "pad", doc = "a | b", soft = Builtin.Soft.ZERO, usage = "pad: no")
                static int pad(Caller caller, String someText, @Param(optional = true) double width) { return 0; }
                """));
        String page = Files.readString(folder.resolve("org/eigenscript/builtins/builtins.md"));
        assertTrue(page.contains("## Two word\n\nA `sample`.\n"), page);
        String row = "| `pad of [some_text, width?]` | a \\| b | `some_text`: string, `width`: number | `0` (strict) |";
        assertTrue(page.contains(row), page);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            void f() {}                                                 | static and not private
            static void f(float x) {}                                   | cannot take a float
            static void f(int x) {}                                     | right after a @Window
            static void f(@Param(optional = true) long a, long b) {}    | optional parameters come last
            static void f(@Window("x") long at, int count, long b) {}   | no other script parameters
            static char f() { return 0; }                               | cannot return a char
            static void f() {} @Builtin(name = "f", doc = "") static void g() {} | f is declared twice
            """)
    void aBadDeclarationIsRefused(String method, String reason) throws IOException {
        List<String> errors = errorsOf("@Builtin(name = \"f\", doc = \"\") " + method);
        assertTrue(errors.stream().anyMatch(error -> error.contains(reason)), errors.toString());
    }
}
