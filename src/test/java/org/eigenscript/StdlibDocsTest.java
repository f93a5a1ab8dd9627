package org.eigenscript;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eigenscript.platform.Bytes;
import org.eigenscript.testing.Scripts;
import org.eigenscript.tools.catalog.Api;
import org.junit.jupiter.api.Test;

/** Keeps docs/reference/stdlib.md equal to the page that the modules' comments yield. With {@code -Drewrite} it updates the file. */
class StdlibDocsTest {
    private static final Path PAGE = Path.of("docs", "reference", "stdlib.md");
    private static final String SUFFIX = ".eigs";

    private static final String INTRODUCTION = """
            # Standard modules

            This page is generated from the comments in the modules' source, `src/main/resources/lib/`.

            `import name` binds a dict of a module's names. `load_file of "lib/name.eigs"` makes them globals, in
            place of any builtins of the same names.

            ```eigenscript
            import list
            print of (list.take of [[3, 1, 4], 2])

            load_file of "lib/string.eigs"
            print of (pad_left of ["7", 3, "0"])
            ```

            ```output
            [3, 1]
            007
            ```

            Importing `args`, `log` or `sort` hides the builtin of that name from the script, but not from other
            modules. A function that ignores its one parameter is called with `null`, as in `datetime.now of null`.
            A parameter that is shown with a default, such as `options is null`, may be left out.

            """;

    private static List<Api.Module> modules() {
        List<Api.Module> modules = Api.modules();
        assertFalse(modules.isEmpty(), "found no modules");
        return modules;
    }

    private static String row(String code, String text) {
        return "| `" + code + "` | " + text.replace("|", "\\|") + " |\n";
    }

    private static String page(List<Api.Module> modules) {
        StringBuilder page = new StringBuilder(INTRODUCTION);
        page.append(modules.stream()
                .map(module -> "[" + module.name() + "](#" + module.name() + ")")
                .collect(joining(",\n", "The modules:\n", ".\n")));
        for (Api.Module module : modules) {
            page.append("\n## ")
                    .append(module.name())
                    .append("\n\n")
                    .append(module.doc())
                    .append('\n');
            if (!module.constants().isEmpty()) {
                page.append("\n| Constant | Value |\n|---|---|\n");
                module.constants().forEach(constant -> page.append(row(constant.name(), constant.value())));
            }
            if (!module.functions().isEmpty()) {
                page.append("\n| Call | What it does |\n|---|---|\n");
                module.functions().forEach(function -> page.append(row(function.call(), function.doc())));
            }
        }
        return page.toString();
    }

    @Test
    void thePageIsCurrent() throws IOException {
        String generated = Bytes.toPlatform(page(modules()));
        if (System.getProperty("rewrite") != null) {
            Files.writeString(PAGE, generated);
        }
        assertEquals(generated, Files.readString(PAGE), "run: mvn test -Dtest=StdlibDocsTest -Drewrite");
    }

    @Test
    void everyModuleAndPublicFunctionHasAComment() {
        for (Api.Module module : modules()) {
            assertFalse(module.doc().isEmpty(), module.name() + SUFFIX + " must open with a comment");
            for (Api.Function function : module.functions()) {
                assertFalse(
                        function.doc().isEmpty(), module.name() + "." + function.name() + " needs a comment above it");
            }
        }
    }

    @Test
    void bothWaysOfLoadingGiveEveryDocumentedFunction() {
        for (Api.Module module : modules()) {
            for (boolean imported : List.of(true, false)) {
                String name = module.name();
                String load = imported ? "import " + name : "load_file of \"lib/" + name + SUFFIX + "\"";
                String prefix = imported ? name + "." : "";
                Scripts.Result result = Scripts.run(module.functions().stream()
                        .map(function -> "print of " + prefix + function.name() + "\n")
                        .collect(joining("", load + "\n", "")));
                String expected = module.functions().stream()
                        .map(function -> "<fn " + function.name() + ">\n")
                        .collect(joining());
                assertTrue(result.stderr().isEmpty(), load + ": " + result.stderr());
                assertEquals(expected, result.stdout(), load);
            }
        }
    }
}
