package org.eigenscript.tools.lsp;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.CompletionItemLabelDetails;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.Language;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.tools.catalog.Api;
import org.eigenscript.tools.catalog.Keywords;
import org.eigenscript.tools.index.Occurrence;
import org.eigenscript.tools.index.Occurrence.Role;
import org.eigenscript.tools.index.Symbol;
import org.eigenscript.tools.lsp.Descriptions.Description;
import org.jspecify.annotations.Nullable;

/** What can stand at the cursor. The editor narrows the list to what has been typed. */
final class Completions {
    private static final Pattern IMPORT = Pattern.compile("\\s*import\\s+[\\w.]*");
    private static final String SUFFIX = ".eigs";

    /** The order of the groups in the list. */
    private enum Rank {
        OWN("0"),
        PREDEFINED("1"),
        IMPORTED("2");

        final String sortsAs;

        Rank(String sortsAs) {
            this.sortsAs = sortsAs;
        }
    }

    private final Documents documents;
    private final Descriptions descriptions;
    private final Cursor cursor;

    /** By the text that each inserts. */
    private final Map<String, CompletionItem> items = new LinkedHashMap<>();

    Completions(Documents documents, Descriptions descriptions, Cursor cursor) {
        this.documents = documents;
        this.descriptions = descriptions;
        this.cursor = cursor;
    }

    List<CompletionItem> items() {
        List<String> owners = cursor.owners();
        String first = owners.isEmpty() ? cursor.word() : owners.getFirst();
        if (cursor.tokensBefore() == null || (!first.isEmpty() && Character.isDigit(first.charAt(0)))) {
            return List.of();
        }
        if (IMPORT.matcher(cursor.lineBefore()).matches()) {
            addModules(owners);
        } else if (owners.isEmpty()) {
            addNames();
        } else {
            addKeys(owners);
        }
        return List.copyOf(items.values());
    }

    private CompletionItem add(
            String inserted, String label, CompletionItemKind kind, Rank rank, @Nullable Description description) {
        return items.computeIfAbsent(inserted, _ -> {
            CompletionItem item = new CompletionItem(label);
            item.setKind(kind);
            item.setSortText(rank.sortsAs + label);
            if (!inserted.equals(label)) {
                item.setInsertText(inserted);
            }
            if (description != null) {
                item.setDetail(
                        Bytes.toPlatform(description.code().lines().findFirst().orElse("")));
                if (!description.doc().isEmpty()) {
                    item.setDocumentation(new MarkupContent(MarkupKind.MARKDOWN, Bytes.toPlatform(description.doc())));
                }
            }
            return item;
        });
    }

    private void add(String prefix, Symbol symbol, Rank rank) {
        Occurrence definition = symbol.definition();
        CompletionItemKind kind = CompletionItemKind.Variable;
        if (definition != null && definition.function() != null) {
            kind = CompletionItemKind.Function;
        } else if (definition != null && definition.role == Role.IMPORT) {
            kind = CompletionItemKind.Module;
        }
        CompletionItem item = add(prefix + symbol.name, symbol.name, kind, rank, descriptions.of(symbol));
        if (!prefix.isEmpty()) {
            CompletionItemLabelDetails details = new CompletionItemLabelDetails();
            details.setDescription(prefix + symbol.name);
            item.setLabelDetails(details);
        }
    }

    private void addNames() {
        Map<String, Symbol> visible = cursor.program.visibleAt(cursor.file, cursor.offset);
        visible.values().forEach(symbol -> add("", symbol, Rank.OWN));
        for (String name : descriptions.builtins.keySet()) {
            add(name, name, CompletionItemKind.Function, Rank.PREDEFINED, descriptions.ofPredefined(name));
        }
        for (String word : Keywords.all()) {
            add(word, word, CompletionItemKind.Keyword, Rank.PREDEFINED, descriptions.ofPredefined(word));
        }
        // A module's members are found by their own names, and go in with the module's before them.
        for (Occurrence name : cursor.file.imports) {
            Symbol first = visible.get(name.name);
            if (first != null && name.statement() instanceof Stmt.Import module) {
                List<String> path = List.of(module.path().split("\\.", -1));
                cursor.program
                        .membersOf(first, path.subList(1, path.size()))
                        .values()
                        .forEach(member -> add(module.path() + ".", member, Rank.IMPORTED));
            }
        }
    }

    private void addKeys(List<String> owners) {
        Symbol first = cursor.resolve(owners.subList(0, 1));
        if (first == null) {
            return;
        }
        List<String> keys = owners.subList(1, owners.size());
        cursor.program.membersOf(first, keys).values().forEach(member -> add("", member, Rank.OWN));
        cursor.program
                .modulesIn(first, keys)
                .forEach(name -> add(name, name, CompletionItemKind.Module, Rank.OWN, null));
        if (items.isEmpty()) {
            addDictKeys(first, owners);
        }
    }

    /** The keys of a literal that the variable starts as, and those that the file puts after the same words elsewhere. */
    private void addDictKeys(Symbol first, List<String> owners) {
        Occurrence definition = first.definition();
        if (owners.size() == 1
                && definition != null
                && definition.statement() instanceof Stmt.Assign assign
                && assign.value() instanceof Expr.DictLiteral dict) {
            for (Expr key : dict.keys()) {
                if (key instanceof Expr.Str text && Language.isName(text.value())) {
                    add(text.value(), text.value(), CompletionItemKind.Field, Rank.OWN, null);
                }
            }
        }
        String prefix = String.join(".", owners) + ".";
        for (Occurrence other : cursor.file.occurrences) {
            if (other.start != cursor.wordStart
                    && other.start >= prefix.length()
                    && cursor.file.text().startsWith(prefix, other.start - prefix.length())
                    && other.path().equals(prefix + other.name)) {
                add(other.name, other.name, CompletionItemKind.Field, Rank.OWN, null);
            }
        }
    }

    private void addModules(List<String> folders) {
        Host host = documents.workspace.host;
        for (String root : documents.workspace.finderFor(cursor.file).importRoots(cursor.file.source)) {
            String folder =
                    root + "/" + folders.stream().map(name -> name + "/").collect(Collectors.joining());
            for (String entry : list(host, folder)) {
                boolean isModule = entry.endsWith(SUFFIX) && !(folder + entry).equals(cursor.file.name());
                String name = isModule ? entry.substring(0, entry.length() - SUFFIX.length()) : entry;
                if (Language.isName(name)
                        && (isModule
                                || list(host, folder + entry).stream().anyMatch(inner -> inner.endsWith(SUFFIX)))) {
                    add(name, name, isModule ? CompletionItemKind.Module : CompletionItemKind.Folder, Rank.OWN, null);
                }
            }
        }
        for (Api.Module module : folders.isEmpty() ? descriptions.standardModules() : List.<Api.Module>of()) {
            add(
                    module.name(),
                    module.name(),
                    CompletionItemKind.Module,
                    Rank.PREDEFINED,
                    new Description("import " + module.name(), module.doc()));
        }
    }

    private static List<String> list(Host host, String folder) {
        try {
            return host.list(folder);
        } catch (IOException notAFolder) {
            return List.of();
        }
    }
}
