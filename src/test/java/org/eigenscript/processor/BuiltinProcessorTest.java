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

    private Path topic(String subpackage, String name, String members) throws IOException {
        Path home = Files.createDirectories(folder.resolve("source").resolve(subpackage));
        return Files.writeString(home.resolve(name + ".java"), """
                package org.eigenscript.builtins.%s;
                import org.eigenscript.vm.library.*;
                /** A {@code sample}. Not shown. */
                class %s { %s }
                """.formatted(subpackage, name, members));
    }

    private static String builtin(String name, String attributes) {
        return "@Builtin(name = \"%s\", doc = \"\" %s) static void %1$s(String text) {}".formatted(name, attributes);
    }

    private List<String> errorsOf(String members) throws IOException {
        return compile(folder, topic("sample", "TwoWordBuiltins", members));
    }

    private static List<String> compile(Path out, Path... sources) throws IOException {
        Files.createDirectories(out);
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null)) {
            JavaCompiler.CompilationTask task = compiler.getTask(
                    null, files, diagnostics, List.of("-d", out.toString()), null, files.getJavaFileObjects(sources));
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
                @Builtin(name = "pad", doc = "a | b", usage = "pad: no")
                static int pad(Caller caller, String someText, @Param(optional = true) double width) { return 0; }
                """));
        String page = Files.readString(folder.resolve("org/eigenscript/builtins/builtins.md"));
        assertTrue(page.contains("## Two word\n\nA `sample`.\n"), page);
        String row = "| `pad of [some_text, width?]` | a \\| b | `some_text`: string, `width`: number |";
        assertTrue(page.contains(row), page);
    }

    @Test
    void packagesAffectNeitherTheOrderNorTheDocs() throws IOException {
        String first = builtin("z", "") + builtin("y", "");
        String second = builtin("x", "");
        Path together = folder.resolve("together");
        Path apart = folder.resolve("apart");
        assertEquals(
                List.of(), compile(together, topic("core", "ABuiltins", first), topic("core", "BBuiltins", second)));
        assertEquals(
                List.of(), compile(apart, topic("io", "BBuiltins", second), topic("text.deep", "ABuiltins", first)));
        for (String file : List.of("org/eigenscript/builtins/builtins.md", "org/eigenscript/builtins/builtins.tsv")) {
            assertEquals(Files.readString(together.resolve(file)), Files.readString(apart.resolve(file)));
        }
        String table = Files.readString(apart.resolve("org/eigenscript/builtins/BuiltinTable.java"));
        assertTrue(table.contains("case 0: return \"z\"") && table.contains("case 2: return \"x\""), table);
    }

    @Test
    void twoClassesCannotShareAHeading() throws IOException {
        List<String> errors = compile(
                folder, topic("io", "ABuiltins", builtin("f", "")), topic("net", "ABuiltins", builtin("g", "")));
        assertTrue(errors.toString().contains("two classes have the heading A"), errors.toString());
    }

    @Test
    void theTablesFollowABuiltinsName() throws IOException {
        assertEquals(
                List.of(),
                errorsOf(
                        builtin(
                                "renamed",
                                ", special = Builtin.Special.EVAL, intrinsic = Builtin.Intrinsic.LEN, tape = Builtin.TapeRole.EXTRA")));
        String names = Files.readString(folder.resolve(FactsWriter.NAMES_CLASS.replace('.', '/') + ".java"));
        assertTrue(names.contains(" EVAL = \"renamed\";") && !names.contains("RANGE"), names);
        String facts = Files.readString(folder.resolve(FactsWriter.FACTS_CLASS.replace('.', '/') + ".java"));
        assertTrue(facts.matches("(?s).*\"renamed\": return \\S+\\.LEN;.*\"renamed\": return \\S+\\.EXTRA;.*"), facts);
    }

    @Test
    void twoBuiltinsCannotShareASpecialJob() throws IOException {
        String special = ", special = Builtin.Special.EVAL";
        List<String> errors = errorsOf(builtin("f", special) + builtin("g", special));
        assertTrue(errors.toString().contains("f and g are both EVAL"), errors.toString());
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
