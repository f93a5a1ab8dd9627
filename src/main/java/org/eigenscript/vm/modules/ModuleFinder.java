package org.eigenscript.vm.modules;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.Source;
import org.jspecify.annotations.Nullable;

/** Finds the file that {@code import} or {@code load_file} means: on disk first, then in the library inside the jar. */
public final class ModuleFinder {
    /** Starts the name of a source that comes from the jar. No path on disk does. */
    private static final String BUNDLED = "<eigenscript>/";

    private static final String LIBRARY = "lib/";
    private static final String SUFFIX = ".eigs";

    /** A jar need not list its folders, so the library is found through one of its files. */
    private static final String ANY_MODULE = "/" + LIBRARY + "list" + SUFFIX;

    private final Host host;

    /** For each loaded file, the folder in which the code that loaded it looks for modules. */
    private final Map<String, String> loaderDirectories = new ConcurrentHashMap<>();

    private String scriptDirectory = "";

    /** Folders that an embedding application has added, which come after the project's own. */
    private List<String> modulePath = List.of();

    public ModuleFinder(Host host) {
        this.host = host;
    }

    boolean hasScript() {
        return !scriptDirectory.isEmpty();
    }

    public void followScriptOf(ModuleFinder other) {
        scriptDirectory = other.hasScript() ? other.scriptDirectory : host.workingDirectory();
        modulePath = other.modulePath;
    }

    public void setScript(Source script) {
        scriptDirectory = parent(host.realPath(script.name()));
    }

    /** For a VM that has no script, and so starts from the working directory. */
    public void setModulePath(List<String> folders) {
        scriptDirectory = host.workingDirectory();
        modulePath = folders;
    }

    private @Nullable String onModulePath(String path) {
        String found = null;
        for (int i = 0; found == null && i < modulePath.size() && !path.startsWith("/"); i++) {
            found = real(modulePath.get(i) + "/" + path);
        }
        return found;
    }

    static boolean isBundled(Source source) {
        return source.name().startsWith(BUNDLED);
    }

    /** Whether a source is a standard module: from the jar, or a copy on disk, which is found first. */
    static boolean isInLibrary(Source source) {
        return (parent(source.name()) + "/").endsWith("/" + LIBRARY);
    }

    private static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    /** Files are named by their real paths; the script and an eval are not, and stand in the script's folder. */
    private String directoryOf(@Nullable Source from) {
        return from != null && from.name().startsWith("/") ? parent(host.realPath(from.name())) : scriptDirectory;
    }

    /** A loaded file becomes part of whatever loaded it, so it imports from the same folder. */
    private String importDirectory(@Nullable Source from) {
        String inherited = from == null ? null : loaderDirectories.get(from.name());
        return inherited != null ? inherited : directoryOf(from);
    }

    /** The canonical name of the file that {@code load_file} means, or null. */
    public @Nullable String findFile(String path, @Nullable Source from) {
        String found = locate(path, from);
        if (found != null) {
            loaderDirectories.put(found, importDirectory(from));
        }
        return found;
    }

    private @Nullable String locate(String path, @Nullable Source from) {
        String found = onDisk(path, scriptDirectory);
        if (found == null) {
            found = onDisk(path, directoryOf(from));
        }
        if (found == null) {
            found = onModulePath(path);
        }
        return found != null ? found : bundled(path);
    }

    @Nullable
    String findProjectModule(String name, @Nullable Source from) {
        String found = inProject(name, importDirectory(from));
        if (found == null && from != null && loaderDirectories.containsKey(from.name())) {
            found = inProject(name, directoryOf(from));
        }
        return found != null ? found : onModulePath(name + SUFFIX);
    }

    private @Nullable String inProject(String name, String directory) {
        String found = onDisk(name + SUFFIX, directory);
        for (String level = directory; found == null && !level.isEmpty(); level = parent(level)) {
            found = real(level + "/eigs_modules/" + name + "/" + name + SUFFIX);
            if (host.isFile(level + "/eigs.json")) {
                break;
            }
        }
        return found;
    }

    public @Nullable String findLibraryModule(String name, @Nullable Source from) {
        return locate(LIBRARY + name + SUFFIX, from);
    }

    public @Nullable String findModule(String name, @Nullable Source from) {
        // The library's modules import each other, whatever the project has named its own files.
        String found =
                from != null && isBundled(from) ? bundled(LIBRARY + name + SUFFIX) : findProjectModule(name, from);
        return found != null ? found : findLibraryModule(name, from);
    }

    private @Nullable String onDisk(String path, String directory) {
        String found = real(path);
        if (found == null && !path.startsWith("/")) {
            found = real(directory + "/" + path);
            if (found == null) {
                found = real(directory + "/../" + path);
            }
        }
        return found;
    }

    private @Nullable String real(String path) {
        return host.isFile(path) ? host.realPath(path) : null;
    }

    private static @Nullable String bundled(String path) {
        int start = 0;
        while (path.startsWith("../", start) || path.startsWith("./", start)) {
            start = path.indexOf('/', start) + 1;
        }
        String resource = path.substring(start);
        boolean plausible = resource.startsWith(LIBRARY) && resource.endsWith(SUFFIX) && !resource.contains("..");
        return plausible && ModuleFinder.class.getResource("/" + resource) != null ? BUNDLED + resource : null;
    }

    /** The public modules beside a source, then those of the library. */
    public List<String> knownModules(Source from) {
        List<String> names = new ArrayList<>();
        try {
            names.addAll(publicModules(host.list(importDirectory(from))));
        } catch (IOException e) {
            // The library's are still worth offering.
        }
        names.addAll(bundledModules());
        return names;
    }

    /** The public ones, in alphabetical order. */
    public static List<String> bundledModules() {
        return publicModules(libraryFiles());
    }

    private static List<String> publicModules(List<String> files) {
        return files.stream()
                .filter(file -> file.endsWith(SUFFIX) && !file.startsWith("_"))
                .map(file -> file.substring(0, file.length() - SUFFIX.length()))
                .sorted()
                .toList();
    }

    private static List<String> libraryFiles() {
        URL module = Objects.requireNonNull(ModuleFinder.class.getResource(ANY_MODULE));
        try {
            if (module.openConnection() instanceof JarURLConnection connection) {
                connection.setUseCaches(false);
                try (JarFile jar = connection.getJarFile()) {
                    return jar.stream()
                            .map(JarEntry::getName)
                            .filter(name -> name.startsWith(LIBRARY))
                            .map(name -> name.substring(LIBRARY.length()))
                            .toList();
                }
            }
            try (Stream<Path> files = Files.list(Path.of(module.toURI()).resolveSibling("."))) {
                return files.map(file -> file.getFileName().toString()).toList();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Reads a file by the name that one of the methods above returned. */
    public Source read(String name) throws IOException {
        if (!name.startsWith(BUNDLED)) {
            return Source.of(name, Bytes.decode(host.readFile(name)));
        }
        try (InputStream in = ModuleFinder.class.getResourceAsStream("/" + name.substring(BUNDLED.length()))) {
            return Source.of(name, Bytes.decode(Objects.requireNonNull(in).readAllBytes()));
        }
    }
}
