package org.eigenscript.tools.index;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Console;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.tools.catalog.Api;

/** A workspace over a real folder. In the text of a file, {@code $} marks the place that a test is about. */
final class Indexed {
    private static final Set<String> BUILTINS =
            Api.builtins().stream().map(Api.Builtin::name).collect(Collectors.toSet());

    final Workspace workspace;

    private final Path folder;
    private String marked = "";
    private int mark;

    Indexed(Path folder) throws IOException {
        this.folder = folder.toRealPath();
        Console console = new Console(
                InputStream.nullInputStream(), OutputStream.nullOutputStream(), OutputStream.nullOutputStream(), false);
        workspace = new Workspace(new SystemHost(Map.of(), this.folder, console), BUILTINS::contains);
        Files.writeString(folder.resolve("eigs.json"), "{}");
        workspace.addFolder(this.folder.toString());
    }

    SourceFile write(String name, String text) throws IOException {
        Path path = folder.resolve(name);
        Files.createDirectories(path.getParent());
        Files.write(path, Bytes.encode(text.replace("$", "")));
        if (text.contains("$")) {
            marked = path.toString();
            mark = text.indexOf('$');
        }
        return workspace.file(path.toString());
    }

    /** The new text of each file that changes, by its path in the folder. */
    Map<String, String> rename(String name) throws IOException, Rename.Refused {
        SourceFile file = workspace.file(marked);
        Map<String, String> texts = new TreeMap<>();
        new Rename(workspace, workspace.programAround(file), file.occurrenceAt(mark))
                .to(name).stream()
                        .collect(Collectors.groupingBy(Edit::file))
                        .forEach((changed, edits) -> texts.put(
                                folder.relativize(Path.of(changed.name())).toString(),
                                Edit.apply(changed.text(), edits)));
        return texts;
    }
}
