package org.eigenscript.processor;

import java.util.List;
import java.util.stream.Collectors;

/** Writes the reference page of the builtins. */
final class DocsWriter {
    private static final String OPENING = """
            # Builtins

            This page is generated from the [builtins' declarations](../internals/adding-a-builtin.md).

            A builtin receives one value. `len of [1, 2]` passes a list, and `append of pair` means the same as
            `append of [xs, item]` when `pair` holds those two. A `?` marks an optional argument.
            Strings are bytes, and positions in them count bytes.

            A missing or surplus argument, or one that is not of its listed type, raises `type_mismatch`. A bool counts as a number.
            """;

    private DocsWriter() {}

    static String page(List<Topic> topics) {
        StringBuilder page = new StringBuilder(OPENING);
        for (Topic topic : topics) {
            // Builtins whose names begin with an underscore serve a bundled module, which documents itself.
            List<Declaration> globals = topic.builtins().stream()
                    .filter(builtin -> !builtin.name().startsWith("_"))
                    .toList();
            if (globals.isEmpty()) {
                continue;
            }
            page.append("\n## ")
                    .append(topic.title())
                    .append("\n\n")
                    .append(topic.summary())
                    .append("\n\n");
            page.append("| Call | What it does | Types |\n|---|---|---|\n");
            for (Declaration builtin : globals) {
                List<String> cells = List.of(
                        "`" + builtin.name() + " of " + builtin.argumentText() + "`",
                        builtin.attributes().text("doc"),
                        types(builtin));
                page.append(cells.stream()
                        .map(cell -> cell.replace("|", "\\|"))
                        .collect(Collectors.joining(" | ", "| ", " |\n")));
            }
        }
        return page.toString();
    }

    private static String types(Declaration builtin) {
        return builtin.passed().stream()
                .filter(parameter -> !parameter.types().isEmpty())
                .map(parameter -> "`" + parameter.name() + "`: " + parameter.typeNames())
                .collect(Collectors.joining(", "));
    }
}
