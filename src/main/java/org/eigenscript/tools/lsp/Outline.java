package org.eigenscript.tools.lsp;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eigenscript.platform.Bytes;
import org.eigenscript.syntax.tree.Span;
import org.eigenscript.tools.index.Occurrence;
import org.eigenscript.tools.index.Occurrence.Role;
import org.eigenscript.tools.index.SourceFile;

/** Lists what files define: functions at any depth, and the globals and imports. */
final class Outline {
    /** An editor asks again as more is typed. */
    private static final int MOST_FOUND = 1000;

    private final Documents documents;

    Outline(Documents documents) {
        this.documents = documents;
    }

    private static List<Occurrence> definitionsIn(SourceFile file) {
        Set<String> globals = new HashSet<>();
        return file.occurrences.stream()
                .filter(each -> each.role == Role.FUNCTION || (each.bindsGlobal() && globals.add(each.name)))
                .toList();
    }

    private static SymbolKind kindOf(Occurrence definition) {
        return definition.function() != null
                ? SymbolKind.Function
                : definition.role == Role.IMPORT ? SymbolKind.Module : SymbolKind.Variable;
    }

    List<DocumentSymbol> of(SourceFile file) {
        record Open(int end, List<DocumentSymbol> children) {}
        Deque<Open> around = new ArrayDeque<>(List.of(new Open(Integer.MAX_VALUE, new ArrayList<>())));
        for (Occurrence definition : definitionsIn(file)) {
            while (around.element().end() <= definition.start) {
                around.pop();
            }
            Span span = Objects.requireNonNull(definition.statement()).span();
            DocumentSymbol symbol = new DocumentSymbol(
                    definition.name,
                    kindOf(definition),
                    documents.positions(file).range(span.start(), span.end()),
                    documents.rangeOf(definition));
            around.element().children().add(symbol);
            if (definition.function() != null) {
                symbol.setDetail(
                        Bytes.toPlatform("(" + String.join(", ", Descriptions.parametersOf(definition)) + ")"));
                symbol.setChildren(new ArrayList<>());
                around.push(new Open(span.end(), symbol.getChildren()));
            }
        }
        return around.getLast().children();
    }

    /** The definitions whose names hold the letters of a query in order, in either case. The shortest names come first. */
    List<WorkspaceSymbol> search(String query) {
        String wanted = query.toLowerCase(Locale.ROOT);
        try {
            return documents.workspace.files().stream()
                    .flatMap(file -> definitionsIn(file).stream())
                    .filter(each -> each.role != Role.IMPORT && holds(each.name.toLowerCase(Locale.ROOT), wanted))
                    .sorted(Comparator.comparingInt(each -> each.name.length()))
                    .limit(MOST_FOUND)
                    .map(each -> new WorkspaceSymbol(
                            each.name,
                            kindOf(each),
                            Either.forLeft(new Location(documents.uriOf(each.file), documents.rangeOf(each)))))
                    .toList();
        } catch (IOException e) {
            throw Server.failure("Cannot search: " + e.getMessage());
        }
    }

    private static boolean holds(String name, String letters) {
        int at = 0;
        for (int i = 0; i < letters.length(); i++) {
            at = name.indexOf(letters.charAt(i), at) + 1;
            if (at == 0) {
                return false;
            }
        }
        return true;
    }
}
