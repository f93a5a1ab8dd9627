package org.eigenscript.tools.format;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.eigenscript.syntax.Lexer;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.Token;
import org.eigenscript.syntax.TokenKind;

/** Copies the tokens of a program that parses, and writes the gaps between them afresh. */
final class Layout {
    private static final int INDENT = 4;

    /** An open bracket, with the level of the line that it stands on. */
    private record Bracket(TokenKind kind, int level) {}

    private final String text;
    private final boolean keepsLines;
    private final String usualEnding;
    private final StringBuilder out = new StringBuilder();
    private final Spacing spacing = new Spacing();
    private final Deque<Bracket> brackets = new ArrayDeque<>();

    /** The indentation that the source gave to each block around the last statement, outermost first. */
    private final List<Integer> widths = new ArrayList<>();

    /** The offset up to which the source has been used. */
    private int position;

    /** How many blocks are around the next token. */
    private int depth;

    private int lineLevel;
    private boolean hasCode;
    private boolean hasLines;
    private boolean inTopLevelFunction;

    private Layout(Source source, boolean keepsLines) {
        this.keepsLines = keepsLines;
        text = source.text();
        usualEnding = text.startsWith("\r", text.indexOf('\n') - 1) ? "\r\n" : "\n";
        position = source.firstOffset();
        out.append(text, 0, position);
    }

    /** With {@code keepsLines}, every token stays on its line. */
    static String of(Source source, boolean keepsLines) {
        Layout layout = new Layout(source, keepsLines);
        Iterator<Token> tokens = Lexer.tokenize(source).iterator();
        while (tokens.hasNext()) {
            Token token = tokens.next();
            switch (token.kind()) {
                case NEWLINE -> layout.spacing.startStatement();
                case INDENT -> layout.depth++;
                case DEDENT -> layout.depth--;
                case END -> layout.finish(token);
                case FORMAT_START -> layout.copy(token, endOfFormat(tokens));
                default -> layout.copy(token, token.end());
            }
        }
        return layout.out.toString();
    }

    /** Passes the rest of an f-string, which is copied whole. */
    private static int endOfFormat(Iterator<Token> tokens) {
        int open = 1;
        while (true) {
            Token token = tokens.next();
            if (token.kind() == TokenKind.FORMAT_START) {
                open++;
            } else if (token.kind() == TokenKind.FORMAT_END && --open == 0) {
                return token.end();
            }
        }
    }

    private void copy(Token token, int end) {
        List<GapLine> gap = GapLine.split(text.substring(position, token.start()));
        if (gap.size() > 1 || !hasCode) {
            startLine(token, gap);
        } else if (spacing.isSpaceBefore(
                token, !brackets.isEmpty() && brackets.getFirst().kind() == TokenKind.LEFT_BRACKET)) {
            out.append(' ');
        }
        out.append(text, token.start(), end);
        position = end;
        hasCode = true;
        hasLines = true;
        spacing.pass(token);
        if (Spacing.opens(token.kind())) {
            brackets.push(new Bracket(token.kind(), lineLevel));
        } else if (Spacing.closes(token.kind())) {
            brackets.pop();
        }
    }

    private void startLine(Token token, List<GapLine> gap) {
        boolean startsTopLevel = brackets.isEmpty() && depth == 0;
        boolean defines = token.kind() == TokenKind.DEFINE;
        String blank = endLines(gap.subList(0, gap.size() - 1), startsTopLevel && defines && inTopLevelFunction);
        out.append(blank);
        if (startsTopLevel) {
            inTopLevelFunction = defines;
        }
        if (brackets.isEmpty()) {
            widths.subList(Math.min(depth, widths.size()), widths.size()).clear();
            widths.add(gap.getLast().width());
            lineLevel = depth;
        } else {
            lineLevel = brackets.getFirst().level() + (Spacing.closes(token.kind()) ? 0 : 1);
        }
        out.repeat(' ', lineLevel * INDENT);
    }

    private void finish(Token end) {
        endLines(GapLine.split(text.substring(position, end.start())), false);
    }

    /**
     * Ends the line of code, and writes the comment lines that follow it.
     *
     * @param separates whether a blank line must come before the top-level lines
     * @return the blank lines that belong after the last comment
     */
    private String endLines(List<GapLine> gap, boolean separates) {
        List<GapLine> ownLines = gap;
        if (hasCode) {
            GapLine rest = gap.getFirst();
            out.append(rest.isBlank() ? "" : " ").append(rest.comment()).append(ending(rest));
            ownLines = gap.subList(1, gap.size());
        }
        boolean owesBlank = separates && !keepsLines && ownLines.stream().noneMatch(GapLine::isBlank);
        StringBuilder blanks = new StringBuilder();
        for (GapLine line : ownLines) {
            if (!line.isBlank()) {
                int level = levelOf(line);
                if (owesBlank && level == 0) {
                    blanks.append(usualEnding);
                    owesBlank = false;
                }
                out.append(blanks)
                        .repeat(' ', level * INDENT)
                        .append(line.comment())
                        .append(ending(line));
                blanks.setLength(0);
                hasLines = true;
            } else if (keepsLines || (hasLines && blanks.isEmpty())) {
                blanks.append(line.ending());
            }
        }
        return owesBlank ? usualEnding : blanks.toString();
    }

    private String ending(GapLine line) {
        return line.ending().isEmpty() ? usualEnding : line.ending();
    }

    /** A comment goes with the code below it, unless it is indented as far as a block that is about to close. */
    private int levelOf(GapLine comment) {
        if (!brackets.isEmpty()) {
            return brackets.getFirst().level() + 1;
        }
        int level = depth;
        while (level + 1 < widths.size() && widths.get(level + 1) <= comment.width()) {
            level++;
        }
        return level;
    }
}
