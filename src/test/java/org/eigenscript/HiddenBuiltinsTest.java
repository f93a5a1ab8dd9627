package org.eigenscript;

import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.syntax.Lexer;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.Token;
import org.eigenscript.syntax.TokenKind;
import org.eigenscript.vm.library.BuiltinLibrary;
import org.junit.jupiter.api.Test;

/**
 * Importing a module hides the builtin of the same name among the globals. A bundled module may be run there by
 * {@code load_file}, so it must reach that builtin by its alias.
 */
class HiddenBuiltinsTest {
    private static final Path MODULES = Path.of("src", "main", "resources", "lib");

    @Test
    void noModuleMentionsABuiltinThatAnImportHides() throws IOException {
        Set<String> hidden = new HashSet<>();
        BuiltinLibrary builtins = new BuiltinTable();
        for (int id = 0; id < builtins.count(); id++) {
            if (Files.exists(MODULES.resolve(builtins.name(id) + ".eigs"))) {
                hidden.add(builtins.name(id));
            }
        }
        assertFalse(hidden.isEmpty());
        List<Path> modules;
        try (Stream<Path> files = Files.list(MODULES)) {
            modules = files.toList();
        }
        for (Path module : modules) {
            String text = Files.readString(module, StandardCharsets.ISO_8859_1);
            for (Token token : Lexer.tokenize(Source.of(module.toString(), text))) {
                assertFalse(
                        token.kind() == TokenKind.IDENTIFIER && hidden.contains(token.text()),
                        module + " must write _builtin_" + token.text());
            }
        }
    }
}
