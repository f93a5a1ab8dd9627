package org.eigenscript.tools.lsp;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.DocumentHighlightKind;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eigenscript.tools.index.Occurrence;
import org.eigenscript.tools.index.Program;
import org.eigenscript.tools.index.Rename;
import org.eigenscript.tools.index.SourceFile;
import org.eigenscript.tools.index.Symbol;
import org.eigenscript.tools.lsp.Descriptions.Description;
import org.jspecify.annotations.Nullable;

/** The requests about the name under the cursor: hover, definition, references and rename. */
final class Navigation {
    private static final String REFUSED = "Cannot rename: ";

    private final Documents documents;
    private final Descriptions descriptions;

    Navigation(Documents documents, Descriptions descriptions) {
        this.documents = documents;
        this.descriptions = descriptions;
    }

    /** The symbol under the cursor. If the file and what it loads bind no such name, a file that loads it may. */
    private @Nullable Symbol definedSymbol(Cursor cursor) {
        Symbol symbol = cursor.symbol();
        Occurrence occurrence = cursor.file.occurrenceAt(cursor.offset);
        boolean isUnbound =
                symbol != null && symbol.definition() == null && !descriptions.builtins.containsKey(symbol.name);
        return isUnbound && occurrence != null ? widest(cursor, occurrence).symbolOf(occurrence) : symbol;
    }

    /** A program that has every use of an occurrence's symbol, as far as the folders can be searched. */
    private Program widest(Cursor cursor, Occurrence occurrence) {
        try {
            return occurrence.staysInFile() ? cursor.program : documents.workspace.programAround(cursor.file);
        } catch (IOException e) {
            return cursor.program;
        }
    }

    /** The file that the cursor is on the name of, or null. */
    private static @Nullable SourceFile fileAt(Cursor cursor) {
        Occurrence occurrence = cursor.file.occurrenceAt(cursor.offset);
        SourceFile module = occurrence == null ? null : cursor.program.moduleOf(occurrence);
        return module != null ? module : cursor.program.fileNamedAt(cursor.file, cursor.offset);
    }

    @Nullable
    Hover hover(Cursor cursor) {
        SourceFile file = fileAt(cursor);
        Symbol symbol = file == null ? definedSymbol(cursor) : null;
        Description description = null;
        if (file != null) {
            description = Descriptions.ofModule(file);
        } else if (symbol != null) {
            description = descriptions.of(symbol);
        } else if (cursor.owners().isEmpty() && cursor.tokensBefore() != null) {
            description = descriptions.ofPredefined(cursor.word());
        }
        return description == null
                ? null
                : new Hover(
                        description.markdown(),
                        documents.positions(cursor.file).range(cursor.wordStart, cursor.wordEnd));
    }

    List<Location> definition(Cursor cursor) {
        SourceFile file = fileAt(cursor);
        if (file != null) {
            return documents.locate(file, List.of(documents.positions(file).range(0, 0)));
        }
        Symbol symbol = definedSymbol(cursor);
        Occurrence definition = symbol == null ? null : symbol.definition();
        return definition == null
                ? List.of()
                : documents.locate(definition.file, List.of(documents.rangeOf(definition)));
    }

    List<Location> references(Cursor cursor, boolean withDefinition) {
        Occurrence occurrence = cursor.file.occurrenceAt(cursor.offset);
        Symbol symbol = occurrence == null
                ? cursor.symbol()
                : widest(cursor, occurrence).symbolOf(occurrence);
        if (symbol == null) {
            return List.of();
        }
        Map<SourceFile, List<Range>> byFile = new LinkedHashMap<>();
        symbol.occurrences().stream()
                .filter(each -> withDefinition || each != symbol.definition())
                .sorted(Comparator.comparing((Occurrence each) -> each.file.name())
                        .thenComparingInt(each -> each.start))
                .forEach(each -> byFile.computeIfAbsent(each.file, _ -> new ArrayList<>())
                        .add(documents.rangeOf(each)));
        List<Location> locations = new ArrayList<>();
        byFile.forEach((file, ranges) -> locations.addAll(documents.locate(file, ranges)));
        return locations;
    }

    List<DocumentHighlight> highlights(Cursor cursor) {
        Symbol symbol = cursor.symbol();
        return symbol == null
                ? List.of()
                : symbol.occurrences().stream()
                        .filter(each -> each.file == cursor.file)
                        .map(each -> new DocumentHighlight(
                                documents.rangeOf(each),
                                each.binds() ? DocumentHighlightKind.Write : DocumentHighlightKind.Read))
                        .toList();
    }

    Range prepareRename(Cursor cursor) {
        try {
            renameAt(cursor).check();
            return documents.positions(cursor.file).range(cursor.wordStart, cursor.wordEnd);
        } catch (Rename.Refused | IOException e) {
            throw Server.failure(REFUSED + e.getMessage());
        }
    }

    WorkspaceEdit rename(Cursor cursor, String name) {
        try {
            return documents.edit(renameAt(cursor).to(name));
        } catch (Rename.Refused | IOException e) {
            throw Server.failure(REFUSED + e.getMessage());
        }
    }

    private Rename renameAt(Cursor cursor) throws Rename.Refused, IOException {
        Occurrence occurrence = cursor.file.occurrenceAt(cursor.offset);
        if (occurrence == null) {
            throw Server.failure(
                    REFUSED + (cursor.isParsed() ? "there is no variable here" : "this line has a syntax error"));
        }
        return new Rename(documents.workspace, documents.workspace.programAround(cursor.file), occurrence);
    }
}
