package org.eigenscript.tools.lsp;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.syntax.Language;
import org.eigenscript.syntax.Lexer;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.syntax.Token;
import org.eigenscript.syntax.TokenKind;
import org.eigenscript.tools.index.Occurrence;
import org.eigenscript.tools.index.Program;
import org.eigenscript.tools.index.SourceFile;
import org.eigenscript.tools.index.Symbol;
import org.jspecify.annotations.Nullable;

/**
 * A place in a file, and what is typed just before it. That is read from the text, since a line that is being typed is seldom in
 * the tree.
 */
final class Cursor {
    /** What may close the text before the cursor so that it splits into tokens: nothing, an f-string's hole, or a string. */
    private static final List<String> CLOSERS = List.of("", "}\"", "\"");

    final SourceFile file;
    final int offset;

    /** The file with all that it imports and loads. */
    final Program program;

    /** The word that the cursor is in or next to, which may be empty. */
    final int wordStart;

    final int wordEnd;

    Cursor(SourceFile file, int offset, Program program) {
        this.file = file;
        this.offset = offset;
        this.program = program;
        wordStart = startOfWord(offset);
        int end = offset;
        while (end < file.text().length()
                && Language.isWordCharacter(file.text().charAt(end))) {
            end++;
        }
        wordEnd = end;
    }

    private int startOfWord(int end) {
        int start = end;
        while (start > 0 && Language.isWordCharacter(file.text().charAt(start - 1))) {
            start--;
        }
        return start;
    }

    String word() {
        return file.text().substring(wordStart, wordEnd);
    }

    /** The words that dots join to the front of this one. The first is empty if it is some other expression. */
    List<String> owners() {
        List<String> owners = new ArrayList<>();
        for (int start = wordStart; file.text().startsWith(".", start - 1); ) {
            int end = start - 1;
            start = startOfWord(end);
            owners.addFirst(file.text().substring(start, end));
        }
        return owners;
    }

    String lineBefore() {
        return file.text().substring(file.text().lastIndexOf('\n', offset - 1) + 1, offset);
    }

    /** The tokens from the start of the top-level statement up to the cursor, or null inside a comment or a string. */
    @Nullable
    List<Token> tokensBefore() {
        String text = file.text();
        int line = offset - lineBefore().length();
        int statement = line;
        while (statement > 0 && (statement == text.length() || !Language.isWordCharacter(text.charAt(statement)))) {
            statement = text.lastIndexOf('\n', statement - 2) + 1;
        }
        Token around = file.tokens.before(offset);
        if (around != null && around.kind() == TokenKind.STRING && offset < around.end()) {
            return null;
        }
        for (String typed :
                List.of(text.substring(statement, offset), lineBefore().stripLeading())) {
            for (String closer : CLOSERS) {
                try {
                    return codeOf(typed, closer);
                } catch (SyntaxException e) {
                    // Another closer, or the line by itself, may fit.
                }
            }
        }
        return List.of();
    }

    private static @Nullable List<Token> codeOf(String typed, String closer) {
        List<Token> tokens = new ArrayList<>(Lexer.tokenize(Source.of("", typed + closer)));
        tokens.removeIf(token -> token.start() >= typed.length());
        int end = tokens.isEmpty() ? 0 : tokens.getLast().end();
        boolean inComment = typed.indexOf('#', Math.max(end, typed.lastIndexOf('\n'))) >= 0;
        boolean inString = !closer.isEmpty()
                && (end > typed.length()
                        || tokens.getLast().kind() == TokenKind.FORMAT_TEXT
                        || tokens.getLast().kind() == TokenKind.FORMAT_START
                        || closer.length() == 1);
        return inComment || inString ? null : tokens;
    }

    /** The symbol that a name, or a chain of keys from one, would mean here; or null. */
    @Nullable
    Symbol resolve(List<String> path) {
        Symbol first = program.visibleAt(file, offset).get(path.getFirst());
        return first == null || path.size() == 1
                ? first
                : program.membersOf(first, path.subList(1, path.size() - 1)).get(path.getLast());
    }

    /** The symbol under the cursor, or null. */
    @Nullable
    Symbol symbol() {
        Occurrence occurrence = file.occurrenceAt(offset);
        if (occurrence != null) {
            return program.symbolOf(occurrence);
        }
        if (isParsed() || tokensBefore() == null) {
            return null;
        }
        List<String> path = owners();
        path.add(word());
        return resolve(path);
    }

    /** Whether the word is in the tree, and not on a line that had to be left out. */
    boolean isParsed() {
        return file.isParsed(wordStart, wordEnd);
    }
}
