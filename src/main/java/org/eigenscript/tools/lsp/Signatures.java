package org.eigenscript.tools.lsp;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.ParameterInformation;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureInformation;
import org.eclipse.lsp4j.jsonrpc.messages.Tuple;
import org.eigenscript.platform.Bytes;
import org.eigenscript.syntax.Token;
import org.eigenscript.syntax.TokenKind;
import org.eigenscript.tools.catalog.Api;
import org.eigenscript.tools.index.Occurrence;
import org.eigenscript.tools.index.Symbol;
import org.jspecify.annotations.Nullable;

/** Finds the call whose arguments the cursor is in, and shows how that function is called. */
final class Signatures {
    /** An argument in the declaration of a builtin, such as {@code target} or {@code step?}. */
    private static final Pattern DECLARED_ARGUMENT = Pattern.compile("[^\\[\\], ][^\\[\\],]*");

    private Signatures() {}

    static @Nullable SignatureHelp at(Cursor cursor, Descriptions descriptions) {
        List<Token> tokens = Objects.requireNonNullElse(cursor.tokensBefore(), List.of());
        int depth = 0;
        int commas = 0;
        // Whether all that follows is one operand, which an `of` before it would take.
        boolean isOperand = true;
        for (int i = tokens.size() - 1; i > 0; i--) {
            switch (tokens.get(i).kind()) {
                case NEWLINE -> {
                    return null;
                }
                case RIGHT_PAREN, RIGHT_BRACKET, RIGHT_BRACE, HOLE_END, FORMAT_END -> depth++;
                case LEFT_PAREN, LEFT_BRACKET, LEFT_BRACE, HOLE_START, FORMAT_START -> {
                    if (depth > 0) {
                        depth--;
                        isOperand &= depth > 0 || tokens.get(i - 1).kind() != TokenKind.OF;
                    } else if (tokens.get(i).kind() == TokenKind.LEFT_BRACKET
                            && tokens.get(i - 1).kind() == TokenKind.OF) {
                        return help(cursor, descriptions, calleeBefore(tokens, i - 1), commas);
                    } else {
                        commas = 0;
                        isOperand = true;
                    }
                }
                case OF -> {
                    if (depth == 0 && isOperand) {
                        return help(cursor, descriptions, calleeBefore(tokens, i), 0);
                    }
                }
                case IDENTIFIER, SOFT_KEYWORD, DOT, NUMBER, STRING -> {}
                default -> {
                    commas += depth == 0 && tokens.get(i).kind() == TokenKind.COMMA ? 1 : 0;
                    isOperand &= depth > 0;
                }
            }
        }
        return null;
    }

    private static List<String> calleeBefore(List<Token> tokens, int of) {
        List<String> path = new ArrayList<>();
        for (int i = of - 1; i >= 0; i -= 2) {
            path.addFirst(tokens.get(i).kind().isWord() ? tokens.get(i).text() : "");
            if (i == 0 || tokens.get(i - 1).kind() != TokenKind.DOT) {
                break;
            }
        }
        return path;
    }

    private static @Nullable SignatureHelp help(
            Cursor cursor, Descriptions descriptions, List<String> path, int argument) {
        Symbol symbol = path.isEmpty() ? null : cursor.resolve(path);
        Occurrence definition = symbol == null ? null : symbol.definition();
        Api.Builtin builtin = descriptions.builtins.get(String.join(".", path));
        List<SignatureInformation> forms = new ArrayList<>();
        if (definition != null && definition.function() != null) {
            forms.add(signature(
                    String.join(".", path),
                    Descriptions.parametersOf(definition),
                    Descriptions.of(definition).doc()));
        } else if (symbol == null && builtin != null) {
            for (String form : builtin.forms()) {
                forms.add(signature(
                        builtin.name(),
                        DECLARED_ARGUMENT
                                .matcher(form)
                                .results()
                                .map(MatchResult::group)
                                .toList(),
                        builtin.doc()));
            }
        } else {
            return null;
        }
        int active = 0;
        while (active < forms.size() - 1 && forms.get(active).getParameters().size() <= argument) {
            active++;
        }
        // A last parameter that stands alone, or that repeats, takes all further arguments.
        SignatureInformation form = forms.get(active);
        int last = form.getParameters().size() - 1;
        boolean takesRest = last == 0 || form.getLabel().endsWith("...]");
        return new SignatureHelp(forms, active, takesRest ? Math.min(argument, last) : argument);
    }

    private static SignatureInformation signature(String callee, List<String> parameters, String doc) {
        boolean bracketed = parameters.size() > 1;
        StringBuilder label =
                new StringBuilder(callee).append(bracketed ? " of [" : parameters.isEmpty() ? " of null" : " of ");
        List<ParameterInformation> places = new ArrayList<>();
        for (String parameter : parameters) {
            int start = label.append(places.isEmpty() ? "" : ", ").length();
            ParameterInformation place = new ParameterInformation();
            place.setLabel(
                    Tuple.two(start, label.append(Bytes.toPlatform(parameter)).length()));
            places.add(place);
        }
        return new SignatureInformation(
                label + (bracketed ? "]" : ""), new MarkupContent(MarkupKind.MARKDOWN, Bytes.toPlatform(doc)), places);
    }
}
