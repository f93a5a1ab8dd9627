package org.eigenscript.repl;

import java.util.List;
import java.util.Map;
import org.eigenscript.syntax.Token;
import org.eigenscript.syntax.TokenKind;

/** How far the editor indents a line. Each method takes the entry up to the cursor. */
final class Indentation {
    static final int STEP = 4;

    /** The words that carry a statement on, and the words that each lines up with. */
    private static final Map<String, List<String>> PARTNERS = Map.of(
            "else",
            List.of("if", "elif"),
            "elif",
            List.of("if", "elif"),
            "catch",
            List.of("try"),
            "finally",
            List.of("try", "catch"),
            "case",
            List.of("case"));

    private Indentation() {}

    static String lastLine(String text) {
        return text.substring(text.lastIndexOf('\n') + 1);
    }

    static int of(String line) {
        return line.substring(0, line.length() - line.stripLeading().length())
                .replace("\t", " ".repeat(STEP))
                .length();
    }

    /** For a new line at the cursor. */
    static int next(String entry) {
        String code = Commands.codeOf(entry);
        Typed typed = new Typed(code);
        Token last = typed.last();
        if (last == null) {
            return of(lastLine(code));
        }
        if (typed.openString() != null) {
            return 0;
        }
        int statement = 0;
        int open = 0;
        for (Token token : typed.tokens) {
            if (open == 0) {
                statement = code.lastIndexOf('\n', token.start()) + 1;
            }
            open += Entries.bracketStep(token.kind());
        }
        String head = code.substring(statement);
        if (open > 0) {
            return of(head) + STEP * open;
        }
        if (last.kind() == TokenKind.COLON) {
            return of(head) + STEP;
        }
        return List.of("return", "break", "continue").contains(firstWord(head))
                ? Math.max(0, of(head) - STEP)
                : of(head);
    }

    /** For the cursor's own line, now that a colon or a closing bracket has been typed on it. */
    static int settled(String entry) {
        List<String> lines = List.of(Commands.codeOf(entry).split("\n", -1));
        String line = lines.getLast();
        int indent = of(line);
        if (line.strip().matches("[\\])}]")) {
            return Math.min(indent, Math.max(0, next(entry.substring(0, Math.max(0, entry.lastIndexOf('\n')))) - STEP));
        }
        List<String> partners = PARTNERS.getOrDefault(firstWord(line), List.of());
        int limit = indent;
        for (String above : lines.subList(0, lines.size() - 1).reversed()) {
            if (above.isBlank() || of(above) > limit) {
                continue;
            }
            if (partners.contains(firstWord(above))) {
                return of(above);
            }
            if (firstWord(line).equals("case") && firstWord(above).equals("match") && of(above) < indent) {
                break;
            }
            // Any other statement at this depth has ended the one before it.
            limit = of(above) - 1;
        }
        return indent;
    }

    private static String firstWord(String line) {
        return line.stripLeading().split("\\W", 2)[0];
    }
}
