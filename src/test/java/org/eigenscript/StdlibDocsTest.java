package org.eigenscript;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eigenscript.testing.Scripts;
import org.junit.jupiter.api.Test;

/** Keeps docs/stdlib.md equal to the page that the modules' comments yield. With {@code -Drewrite} it updates the file. */
class StdlibDocsTest {
    private static final Path MODULES = Path.of("src", "main", "resources", "lib");
    private static final Path PAGE = Path.of("docs", "stdlib.md");
    private static final String SUFFIX = ".eigs";
    private static final Pattern FUNCTION = Pattern.compile("define ([A-Za-z]\\w*)(?:\\((.*)\\))? as:.*");
    private static final Pattern CONSTANT = Pattern.compile("([A-Za-z]\\w*) is (.*)");

    private static final String INTRODUCTION = """
            # Standard modules

            This page is generated from the comments in `src/main/resources/lib/`. After changing a module, run
            `mvn test -Dtest=StdlibDocsTest -Drewrite` to update it.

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

            Importing `args`, `log` or `sort` hides the builtin of that name. A function that ignores its one
            parameter is called with `null`, as in `datetime.now of null`.

            """;

    private record Function(String name, String parameters, String doc) {
        String call() {
            return name + " of "
                    + (parameters.isEmpty() || parameters.contains(",") ? "[" + parameters + "]" : parameters);
        }
    }

    private record Constant(String name, String value) {}

    private record Module(String name, String doc, List<Constant> constants, List<Function> functions) {}

    /** A file whose name starts with an underscore holds shared code, and is no module. */
    private static List<Module> modules() throws IOException {
        List<Module> modules = new ArrayList<>();
        try (Stream<Path> files = Files.list(MODULES)) {
            for (Path file : files.sorted().toList()) {
                String name = file.getFileName().toString().replace(SUFFIX, "");
                if (!name.startsWith("_")) {
                    modules.add(parse(name, Files.readAllLines(file)));
                }
            }
        }
        assertFalse(modules.isEmpty(), "found no modules");
        return modules;
    }

    private static Module parse(String name, List<String> lines) {
        List<Constant> constants = new ArrayList<>();
        List<Function> functions = new ArrayList<>();
        List<String> opening =
                lines.stream().takeWhile(line -> line.startsWith("#")).toList();
        List<String> comment = new ArrayList<>();
        for (String line : lines.subList(opening.size(), lines.size())) {
            Matcher function = FUNCTION.matcher(line);
            Matcher constant = CONSTANT.matcher(line);
            if (function.matches()) {
                String parameters = function.group(2) == null ? "n" : function.group(2);
                functions.add(new Function(function.group(1), parameters, prose(comment)));
            } else if (constant.matches()) {
                constants.add(new Constant(constant.group(1), constant.group(2)));
            }
            if (line.startsWith("#")) {
                comment.add(line);
            } else {
                comment.clear();
            }
        }
        return new Module(name, prose(opening), constants, functions);
    }

    private static String prose(List<String> comment) {
        return comment.stream()
                .map(line -> line.substring(1).strip())
                .collect(joining(" "))
                .strip();
    }

    private static String row(String code, String text) {
        return "| `" + code + "` | " + text.replace("|", "\\|") + " |\n";
    }

    private static String page(List<Module> modules) {
        StringBuilder page = new StringBuilder(INTRODUCTION);
        page.append(modules.stream()
                .map(module -> "[" + module.name() + "](#" + module.name() + ")")
                .collect(joining(",\n", "The modules:\n", ".\n")));
        for (Module module : modules) {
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
        String generated = page(modules());
        if (System.getProperty("rewrite") != null) {
            Files.writeString(PAGE, generated);
        }
        assertEquals(generated, Files.readString(PAGE), "run: mvn test -Dtest=StdlibDocsTest -Drewrite");
    }

    @Test
    void everyModuleAndPublicFunctionHasAComment() throws IOException {
        for (Module module : modules()) {
            assertFalse(module.doc().isEmpty(), module.name() + SUFFIX + " must open with a comment");
            for (Function function : module.functions()) {
                assertFalse(
                        function.doc().isEmpty(), module.name() + "." + function.name() + " needs a comment above it");
            }
        }
    }

    @Test
    void bothWaysOfLoadingGiveEveryDocumentedFunction() throws IOException {
        for (Module module : modules()) {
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
