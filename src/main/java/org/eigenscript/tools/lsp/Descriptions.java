package org.eigenscript.tools.lsp;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eigenscript.platform.Bytes;
import org.eigenscript.syntax.Token;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.tools.catalog.Api;
import org.eigenscript.tools.catalog.Keywords;
import org.eigenscript.tools.catalog.ModuleComments;
import org.eigenscript.tools.index.Occurrence;
import org.eigenscript.tools.index.Occurrence.Role;
import org.eigenscript.tools.index.SourceFile;
import org.eigenscript.tools.index.Symbol;
import org.eigenscript.tools.index.Tokens;
import org.jspecify.annotations.Nullable;

/** What hover, completion and signature help say about a name. It all comes from declarations and the comments above them. */
final class Descriptions {
    /** Its text is byte strings. */
    record Description(String code, String doc) {
        MarkupContent markdown() {
            String fence = "```";
            while (code.contains(fence)) {
                fence += "`";
            }
            String text = fence + "eigenscript\n" + code + "\n" + fence + (doc.isEmpty() ? "" : "\n\n" + doc);
            return new MarkupContent(MarkupKind.MARKDOWN, Bytes.toPlatform(text));
        }
    }

    /** The most bytes of a line that is quoted. */
    private static final int MOST_QUOTED = 120;

    final Map<String, Api.Builtin> builtins = new LinkedHashMap<>();

    private List<Api.Module> standardModules = List.of();

    Descriptions() {
        Api.builtins().forEach(builtin -> builtins.put(builtin.name(), builtin));
    }

    List<Api.Module> standardModules() {
        if (standardModules.isEmpty()) {
            standardModules = Api.modules();
        }
        return standardModules;
    }

    /** Null if nothing is known of it. */
    @Nullable
    Description of(Symbol symbol) {
        if (symbol.isImplicit()) {
            return new Description(
                    symbol.name,
                    "The parameter of a function that is written with none, or the error in a `catch` that names none.");
        }
        Occurrence definition = symbol.definition();
        return definition == null ? ofPredefined(symbol.name) : of(definition);
    }

    /** A builtin or a keyword, or null for any other word. */
    @Nullable
    Description ofPredefined(String word) {
        Api.Builtin builtin = builtins.get(word);
        if (builtin != null) {
            return new Description(builtin.call(), builtin.doc());
        }
        Keywords.Form form = Keywords.form(word);
        return form == null ? null : new Description(form.example(), form.doc());
    }

    static Description of(Occurrence binding) {
        String text = binding.file.text();
        String doc = ModuleComments.above(text, binding.start);
        if (binding.role == Role.PARAMETER) {
            return new Description(binding.name, "A parameter.");
        }
        if (binding.role == Role.FUNCTION) {
            List<String> parameters = parametersOf(binding);
            return new Description("define " + binding.name + "(" + String.join(", ", parameters) + ") as:", doc);
        }
        int start = Math.max(binding.file.source.firstOffset(), text.lastIndexOf('\n', binding.start) + 1);
        int end = text.indexOf('\n', start);
        end = end < 0 ? text.length() : end;
        String line = text.substring(start, Math.min(end, start + MOST_QUOTED)).trim();
        return new Description(end - start > MOST_QUOTED ? line + " ..." : line, doc);
    }

    static Description ofModule(SourceFile module) {
        return new Description(module.name(), Api.read(module.source).doc());
    }

    /** The parameters of the function that a binding names, as they are written; none if it has only the implicit one. */
    static List<String> parametersOf(Occurrence binding) {
        FunctionSyntax function = Objects.requireNonNull(binding.function());
        Tokens tokens = binding.file.tokens;
        List<Token> names = tokens.parametersOf(function);
        List<String> written = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            Expr fallback = function.parameters().get(i).fallback();
            int end = fallback == null
                    ? names.get(i).end()
                    : tokens.endOfBrackets(names.get(i).start(), fallback.span().end());
            written.add(binding.file.parsedText.substring(names.get(i).start(), end));
        }
        return written;
    }
}
