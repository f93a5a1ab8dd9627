package org.eigenscript.tools.lsp;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.eclipse.lsp4j.SemanticTokenModifiers;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensLegend;
import org.eigenscript.syntax.Token;
import org.eigenscript.syntax.TokenKind;
import org.eigenscript.tools.index.Occurrence;
import org.eigenscript.tools.index.Occurrence.Role;
import org.eigenscript.tools.index.Program;
import org.eigenscript.tools.index.SourceFile;
import org.eigenscript.tools.index.Symbol;
import org.eigenscript.vm.modules.ModuleFinder;
import org.jspecify.annotations.Nullable;

/** The semantic tokens of a file: the lexer's, with each name classed by what it means. */
final class Colouring {
    private enum Type {
        KEYWORD,
        FUNCTION,
        VARIABLE,
        PARAMETER,
        NUMBER,
        STRING,
        COMMENT,
        OPERATOR,
        NAMESPACE,
        PROPERTY
    }

    private static final List<Type> TYPES = List.of(Type.values());
    private static final List<String> MODIFIERS =
            List.of(SemanticTokenModifiers.Declaration, SemanticTokenModifiers.DefaultLibrary);
    private static final int DECLARATION = 1;
    private static final int LIBRARY = 2;

    private final SourceFile file;
    private final Program program;
    private final Positions positions;
    private final Descriptions descriptions;
    private final List<Integer> data = new ArrayList<>();
    private int lastLine;
    private int lastCharacter;

    Colouring(SourceFile file, Documents documents, Descriptions descriptions) {
        this.file = file;
        this.descriptions = descriptions;
        program = documents.workspace.programOf(file);
        positions = documents.positions(file);
    }

    static SemanticTokensLegend legend() {
        return new SemanticTokensLegend(
                TYPES.stream().map(type -> type.name().toLowerCase(Locale.ROOT)).toList(), MODIFIERS);
    }

    SemanticTokens tokens() {
        int end = 0;
        int nextName = 0;
        @Nullable TokenKind previous = null;
        boolean inImport = false;
        for (Token token : file.tokens.all) {
            inImport &= !comments(end, token.start());
            end = token.end();
            if (nextName < file.occurrences.size() && file.occurrences.get(nextName).start == token.start()) {
                name(file.occurrences.get(nextName++));
            } else if (inImport
                    && token.kind().isWord()
                    && (previous == TokenKind.DOT || previous == TokenKind.IMPORT)) {
                add(token.start(), end, Type.NAMESPACE, 0);
            } else if (token.kind().isWord()) {
                add(token.start(), end, previous == TokenKind.DOT ? Type.PROPERTY : Type.KEYWORD, 0);
            } else {
                symbol(token);
            }
            previous = token.kind();
            inImport |= previous == TokenKind.IMPORT;
        }
        comments(end, file.text().length());
        return new SemanticTokens(data);
    }

    /** Adds the comments between two tokens, and returns whether a line ends there. */
    private boolean comments(int from, int to) {
        String text = file.parsedText;
        boolean endsLine = false;
        for (int at = from; at < to; at++) {
            endsLine |= text.charAt(at) == '\n';
            if (text.charAt(at) == '#') {
                int end = Math.min(to, positions.endOf(positions.lineOf(at)));
                add(at, end, Type.COMMENT, 0);
                at = end - 1;
            }
        }
        return endsLine;
    }

    private void symbol(Token token) {
        switch (token.kind()) {
            case NUMBER -> add(token.start(), token.end(), Type.NUMBER, 0);
            case STRING, FORMAT_START, FORMAT_TEXT, FORMAT_END -> add(token.start(), token.end(), Type.STRING, 0);
            case OPERATOR, COMPOUND_ASSIGN, TILDE, PIPE, ARROW -> add(token.start(), token.end(), Type.OPERATOR, 0);
            default -> {}
        }
    }

    private void name(Occurrence occurrence) {
        Symbol symbol = program.symbolOf(occurrence);
        Occurrence definition = symbol == null ? null : symbol.definition();
        Type type = Type.VARIABLE;
        int modifiers = 0;
        if (definition != null) {
            modifiers = (definition == occurrence ? DECLARATION : 0)
                    | (ModuleFinder.isBundled(definition.file.source) ? LIBRARY : 0);
            if (definition.function() != null) {
                type = Type.FUNCTION;
            } else if (definition.role == Role.PARAMETER) {
                type = Type.PARAMETER;
            } else if (definition.role == Role.IMPORT) {
                type = Type.NAMESPACE;
            }
        } else if (occurrence.isKey()) {
            type = program.moduleOf(occurrence) != null ? Type.NAMESPACE : Type.PROPERTY;
        } else if (descriptions.builtins.containsKey(occurrence.name)) {
            type = Type.FUNCTION;
            modifiers = LIBRARY;
        }
        add(occurrence.start, occurrence.end(), type, modifiers);
    }

    /** A token that spans lines goes as one for each. The stubs on lines with syntax errors are left out. */
    private void add(int start, int end, Type type, int modifiers) {
        if (!file.isParsed(start, end)) {
            return;
        }
        for (int line = positions.lineOf(start); positions.startOf(line) < end; line++) {
            int character = positions.characterOf(Math.max(start, positions.startOf(line)));
            int length = positions.characterOf(Math.min(end, positions.endOf(line))) - character;
            if (length > 0) {
                data.add(line - lastLine);
                data.add(line == lastLine ? character - lastCharacter : character);
                data.add(length);
                data.add(TYPES.indexOf(type));
                data.add(modifiers);
                lastLine = line;
                lastCharacter = character;
            }
        }
    }
}
