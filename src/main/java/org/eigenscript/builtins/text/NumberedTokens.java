package org.eigenscript.builtins.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.syntax.Lexer;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.syntax.Token;
import org.eigenscript.syntax.TokenKind;

/** The tokens of a source text, with the numbers and in the form that scripts see. */
public final class NumberedTokens {
    /** A token's number is its place here. A keyword is its name in lower case. */
    private static final List<String> NAMES =
            List.of(("NUM STR IDENT IS OF DEFINE AS IF ELSE ELIF LOOP WHILE RETURN AND OR NOT "
                            + "FOR IN NULL WHAT WHO WHEN WHERE WHY HOW PREV AT CONVERGED STABLE IMPROVING OSCILLATING DIVERGING "
                            + "EQUILIBRIUM TRY CATCH BREAK CONTINUE IMPORT MATCH CASE UNOBSERVED LOCAL + - * / % < > <= >= == != = "
                            + "( ) [ ] , : . { } |> => & | ^ << >> ~ += -= *= /= %= &= |= ^= <<= >>= NEWLINE INDENT DEDENT EOF")
                    .split(" "));

    /** A token, whose text is the spelling of a name, the value of a number or a string, and otherwise "". */
    public record Entry(int id, String text) {}

    private final List<Entry> entries = new ArrayList<>();
    private final Source source;

    private NumberedTokens(Source source) {
        this.source = source;
    }

    /** The name of a token number, or "?". */
    public static String name(int id) {
        return id >= 0 && id < NAMES.size() ? NAMES.get(id) : "?";
    }

    /** Raises {@code parse} for a text that does not split into tokens. */
    public static List<Entry> of(Heap heap, String text) {
        NumberedTokens numbered = new NumberedTokens(Source.of("<tokens>", text));
        if (!text.isEmpty()) {
            try {
                TokenKind previous = TokenKind.NEWLINE;
                for (Token token : Lexer.tokenize(numbered.source, heap::checkStopAndYield)) {
                    heap.checkStopAndYield();
                    numbered.translate(token, previous);
                    previous = token.kind();
                }
            } catch (SyntaxException e) {
                throw new ScriptError(ErrorKind.PARSE, "cannot tokenize line " + e.line() + ": " + e.getMessage());
            }
        }
        return numbered.entries;
    }

    /** An f-string appears as the sum that it stands for: {@code ("a" + (str of (x)))}. */
    private void translate(Token token, TokenKind previous) {
        boolean opensFormat = previous == TokenKind.FORMAT_START || previous == TokenKind.SPEC_START;
        if (opensFormat && token.kind() != TokenKind.FORMAT_TEXT) {
            add("STR", "");
        }
        switch (token.kind()) {
            case NUMBER -> add("NUM", NumberText.of(Math.min(NumberText.parse(token.text()), Value.CEILING)));
            case STRING -> add("STR", token.text());
            case IDENTIFIER -> add("IDENT", token.text());
            // These have no numbers of their own, so that those of the other tokens stay as they were.
            case TRUE, FALSE -> add("IDENT", String.valueOf(token.kind() == TokenKind.TRUE));
            case NEWLINE, INDENT, DEDENT -> marks(token.kind().name());
            case END -> {
                if (previous == TokenKind.DEDENT) {
                    marks("NEWLINE");
                }
                marks("EOF");
            }
            case FORMAT_START -> marks("(");
            case FORMAT_END -> marks(")");
            case FORMAT_TEXT -> {
                if (!opensFormat) {
                    marks("+");
                }
                add("STR", token.text());
            }
            case HOLE_START -> {
                marks("+", "(");
                add("IDENT", "str");
                marks("OF", "(");
            }
            case HOLE_END -> marks(")", ")");
            case OPERATOR, COMPOUND_ASSIGN -> {
                // Nor have ** and //, which count as two tokens each.
                String symbol = source.text().substring(token.start(), token.end());
                if (NAMES.contains(symbol)) {
                    marks(symbol);
                } else {
                    marks(symbol.substring(0, 1), symbol.substring(1));
                }
            }
            default -> marks(source.text().substring(token.start(), token.end()).toUpperCase(Locale.ROOT));
        }
    }

    private void marks(String... names) {
        for (String name : names) {
            add(name, "");
        }
    }

    private void add(String name, String text) {
        entries.add(new Entry(NAMES.indexOf(name), text));
    }
}
