package org.eigenscript.tools.lsp;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eigenscript.syntax.Language;
import org.eigenscript.tools.catalog.Keywords;
import org.junit.jupiter.api.Test;

class EditorFilesTest {
    private static final Path GRAMMAR = Path.of("editors/vscode/syntaxes/eigenscript.tmLanguage.json");

    /** The grammar colours text before the server has answered, so it must repeat the lexer's words. */
    @Test
    void theGrammarHasEveryReservedWord() throws IOException {
        String grammar = JsonParser.parseString(Files.readString(GRAMMAR)).toString();
        List<String> missing = Keywords.all().stream()
                .filter(word -> !Language.isName(word))
                .filter(word -> !Pattern.compile("[(|]" + word + "[|)]")
                        .matcher(grammar)
                        .find())
                .toList();
        assertEquals(List.of(), missing);
    }

    @Test
    void theExtensionHasTheProjectsVersion() throws IOException {
        JsonObject extension = JsonParser.parseString(Files.readString(Path.of("editors/vscode/package.json")))
                .getAsJsonObject();
        Matcher version = Pattern.compile("<version>(.*)</version>").matcher(Files.readString(Path.of("pom.xml")));
        assertTrue(version.find());
        assertEquals(version.group(1), extension.get("version").getAsString());
    }
}
