package org.eigenscript.tools.index;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.Source;
import org.eigenscript.vm.modules.ModuleFinder;
import org.jspecify.annotations.Nullable;

/** The files that an editor works on. A file that is open is read from the editor, and any other from the disk. */
public final class Workspace {
    /** Sees the open files as they are in the editor. */
    public final Host host;

    private final Host disk;
    private final Predicate<String> isBuiltin;
    private final Set<String> folders = new LinkedHashSet<>();

    /** The texts of the open files, by their canonical names. */
    private final Map<String, String> open = new LinkedHashMap<>();

    /** The last version of each file that was parsed. It serves for as long as the text is the same. */
    private final Map<String, SourceFile> parsed = new HashMap<>();

    public Workspace(Host disk, Predicate<String> isBuiltin) {
        this.disk = disk;
        this.isBuiltin = isBuiltin;
        host = (Host) Proxy.newProxyInstance(
                Host.class.getClassLoader(),
                new Class<?>[] {Host.class},
                (_, method, arguments) -> overlay(method, arguments));
    }

    private @Nullable Object overlay(Method method, Object[] arguments) throws Throwable {
        boolean reads = method.getName().equals("readFile");
        String text =
                reads || method.getName().equals("isFile") ? open.get(disk.realPath((String) arguments[0])) : null;
        if (text != null) {
            return reads ? Bytes.encode(text) : true;
        }
        try {
            return method.invoke(disk, arguments);
        } catch (InvocationTargetException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    boolean isBuiltin(String name) {
        return isBuiltin.test(name);
    }

    public void addFolder(String path) {
        folders.add(path);
    }

    public void removeFolder(String path) {
        folders.remove(path);
    }

    /** Opens a file, or gives an open one its new text. */
    public void put(String name, String text) {
        open.put(name, text);
    }

    public void close(String name) {
        open.remove(name);
        parsed.remove(name);
    }

    /** The file with a canonical name as it is now, or null if it cannot be read. */
    public @Nullable SourceFile file(String name) {
        String text = open.get(name);
        try {
            text = text != null ? text : new ModuleFinder(disk).read(name).text();
        } catch (IOException e) {
            parsed.remove(name);
            return null;
        }
        SourceFile known = parsed.get(name);
        if (known == null || !known.text().equals(text)) {
            known = parse(name, text);
            parsed.put(name, known);
        }
        return known;
    }

    SourceFile parse(String name, String text) {
        return new SourceFile(Source.of(name, text), isBuiltin);
    }

    /** Finds what a file's imports and loads mean when it is the one that is run. */
    public ModuleFinder finderFor(SourceFile file) {
        ModuleFinder finder = new ModuleFinder(host);
        finder.setScript(file.source);
        return finder;
    }

    /** A file with all that it imports and loads. */
    public Program programOf(SourceFile file) {
        return new Program(this, List.of(file), this::file);
    }

    /**
     * The same with every other file that may use it.
     *
     * @throws IOException with a message for the user, if the folders are too large to search
     */
    public Program programAround(SourceFile file) throws IOException {
        return new Program(this, filesAround(List.of(file.name())), this::file);
    }

    /** The open files and those of the editor's folders. */
    public List<SourceFile> files() throws IOException {
        return filesAround(List.copyOf(open.keySet()));
    }

    /** Each file's project is searched too, or without one its own folder alone. */
    private List<SourceFile> filesAround(List<String> centres) throws IOException {
        ScriptSearch search = new ScriptSearch(disk);
        for (String folder : folders) {
            search.add(folder, true);
        }
        for (String centre : centres) {
            if (disk.isFile(centre)) {
                String folder = centre.substring(0, centre.lastIndexOf('/'));
                String project = new ModuleFinder(disk).projectOf(folder);
                search.add(project != null ? project : folder, project != null);
            }
        }
        Set<String> names = new LinkedHashSet<>(centres);
        names.addAll(open.keySet());
        names.addAll(search.found);
        return names.stream().map(this::file).filter(Objects::nonNull).toList();
    }
}
