package org.eigenscript.tools.lsp;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.tools.index.Edit;
import org.eigenscript.tools.index.Occurrence;
import org.eigenscript.tools.index.SourceFile;
import org.eigenscript.tools.index.Workspace;
import org.eigenscript.vm.modules.ModuleFinder;
import org.jspecify.annotations.Nullable;

/** The editor's view of the workspace: which documents are open, their URIs, and positions in them. */
final class Documents {
    private static final Pattern FILE_URI = Pattern.compile("file:(?://[^/]*)?(/[^?#]*).*");

    private record Open(String uri, int version, String text) {}

    final Workspace workspace;

    private final Host host;
    private final @Nullable String cache;

    /** By the canonical names of their files. */
    private final Map<String, Open> open = new LinkedHashMap<>();

    /** The name that each open document had when it was opened, which holds even if its file is then moved. */
    private final Map<String, String> names = new HashMap<>();

    private final Map<SourceFile, Positions> positions = new WeakHashMap<>();

    Documents(Host host, Workspace workspace, @Nullable String cache) {
        this.host = host;
        this.workspace = workspace;
        this.cache = cache;
    }

    /** The canonical name of a document's file. One that is no file, such as a new buffer, goes by its URI. */
    String nameOf(String uri) {
        String known = names.get(uri);
        if (known != null) {
            return known;
        }
        // Editors leave characters unescaped that java.net.URI refuses, such as brackets.
        Matcher file = FILE_URI.matcher(uri);
        try {
            return file.matches()
                    ? host.realPath(Bytes.fromPlatform(
                            URLDecoder.decode(file.group(1).replace("+", "%2B"), StandardCharsets.UTF_8)))
                    : Bytes.fromPlatform(uri);
        } catch (IllegalArgumentException badEscape) {
            return Bytes.fromPlatform(uri);
        }
    }

    Set<String> openNames() {
        return open.keySet();
    }

    String open(TextDocumentItem document) {
        String name = nameOf(document.getUri());
        names.put(document.getUri(), name);
        put(name, new Open(document.getUri(), document.getVersion(), Bytes.fromPlatform(document.getText())));
        return name;
    }

    private void put(String name, Open document) {
        open.put(name, document);
        workspace.put(name, document.text());
    }

    String change(VersionedTextDocumentIdentifier document, List<TextDocumentContentChangeEvent> changes) {
        String name = nameOf(document.getUri());
        Open before = open.get(name);
        if (before != null) {
            String text = before.text();
            for (TextDocumentContentChangeEvent change : changes) {
                text = changed(text, change.getRange(), Bytes.fromPlatform(change.getText()));
            }
            put(name, new Open(before.uri(), Objects.requireNonNullElse(document.getVersion(), 0), text));
        }
        return name;
    }

    private static String changed(String text, @Nullable Range range, String inserted) {
        if (range == null) {
            return inserted;
        }
        Positions places = new Positions(text, 0);
        int start = places.offset(range.getStart());
        return text.substring(0, start) + inserted + text.substring(Math.max(start, places.offset(range.getEnd())));
    }

    String close(String uri) {
        String name = nameOf(uri);
        names.remove(uri);
        open.remove(name);
        workspace.close(name);
        return name;
    }

    @Nullable
    SourceFile file(String uri) {
        return workspace.file(nameOf(uri));
    }

    /** Null for a file that is not open. */
    @Nullable
    Integer versionOf(SourceFile file) {
        Open document = open.get(file.name());
        return document == null ? null : document.version();
    }

    Positions positions(SourceFile file) {
        return positions.computeIfAbsent(
                file, _ -> new Positions(file.text(), open.containsKey(file.name()) ? 0 : file.source.firstOffset()));
    }

    Range rangeOf(Occurrence occurrence) {
        return positions(occurrence.file).range(occurrence.start, occurrence.end());
    }

    /** The URI of a file that is open or on disk. */
    String uriOf(SourceFile file) {
        Open document = open.get(file.name());
        return document != null ? document.uri() : uriOf(file.name());
    }

    private String uriOf(String path) {
        return host.resolve(path).toUri().toString();
    }

    /** Places in a file, or none if it is a standard module and no copy of it can be made for the editor to open. */
    List<Location> locate(SourceFile file, List<Range> ranges) {
        String uri = ModuleFinder.isBundled(file.source) ? copyOf(file) : uriOf(file);
        return uri == null
                ? List.of()
                : ranges.stream().map(range -> new Location(uri, range)).toList();
    }

    private @Nullable String copyOf(SourceFile module) {
        if (cache == null) {
            return null;
        }
        String path = cache + module.name().substring(module.name().indexOf('/'));
        byte[] text = Bytes.encode(module.text());
        try {
            if (!host.isFile(path) || !Arrays.equals(host.readFile(path), text)) {
                host.makeDirectories(path.substring(0, path.lastIndexOf('/')));
                Files.deleteIfExists(host.resolve(path));
                host.replaceFile(path, text);
                // An edit to it would change nothing that runs.
                host.resolve(path).toFile().setReadOnly();
            }
            return uriOf(path);
        } catch (IOException e) {
            return null;
        }
    }

    WorkspaceEdit edit(List<Edit> edits) {
        Map<String, List<TextEdit>> changes = new LinkedHashMap<>();
        for (Edit edit : edits) {
            changes.computeIfAbsent(uriOf(edit.file()), _ -> new ArrayList<>()).add(textEdit(edit));
        }
        return new WorkspaceEdit(changes);
    }

    TextEdit textEdit(Edit edit) {
        return new TextEdit(positions(edit.file()).range(edit.start(), edit.end()), Bytes.toPlatform(edit.text()));
    }
}
