package org.eigenscript.builtins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Keeps docs/reference/builtins.md equal to the page that the build generates. With {@code -Drewrite} it updates the file. */
class BuiltinDocsTest {
    private static final Path PAGE = Path.of("docs", "reference", "builtins.md");

    private static String generated() throws IOException {
        try (InputStream in = BuiltinTable.class.getResourceAsStream("builtins.md")) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    @Test
    void thePageIsCurrent() throws IOException {
        if (System.getProperty("rewrite") != null) {
            Files.writeString(PAGE, generated());
        }
        // Not assertEquals, whose two whole pages would bury the command.
        boolean isCurrent = generated().equals(Files.readString(PAGE));
        assertTrue(isCurrent, PAGE + " is out of date; run: mvn test -Dtest=BuiltinDocsTest -Drewrite");
    }

    @Test
    void everyBuiltinHasARow() throws IOException {
        String page = generated();
        BuiltinTable table = new BuiltinTable();
        for (int id = 0; id < table.count(); id++) {
            // A builtin whose name begins with an underscore serves a bundled module, and is no global.
            boolean isGlobal = !table.name(id).startsWith("_");
            assertTrue(page.contains("\n| `" + table.name(id) + " of ") == isGlobal, table.name(id));
        }
    }
}
