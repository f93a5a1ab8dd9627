package org.eigenscript.vm.modules;

import static org.eigenscript.syntax.Source.BUNDLED;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.platform.BundledFiles;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.Source;
import org.jspecify.annotations.Nullable;

/**
 * Finds the file that {@code import} or {@code load_file} means. The search starts from the file that holds the call, so a file
 * means the same wherever the program is run from, and whoever loaded it.
 */
public final class ModuleFinder {
    private static final String LIBRARY = "lib/";
    private static final String SUFFIX = ".eigs";

    /** A jar need not list its folders, so the library is found through one of its files. */
    private static final String ANY_MODULE = "/" + LIBRARY + "list" + SUFFIX;

    public static final String PACKAGES = "eigs_modules";
    public static final String PROJECT_FILE = "eigs.json";

    private final Host host;

    /** As it was given, which may be relative to a working directory that has changed since. */
    private String scriptName = "";

    /** Null unless the script is a file. */
    private @Nullable String scriptDirectory;

    /** The folders of an embedding application and of {@code EIGS_PATH}, which come after the project's own. */
    private final List<String> modulePath = new ArrayList<>();

    public ModuleFinder(Host host) {
        this.host = host;
        String folders = host.env("EIGS_PATH");
        for (String folder : folders == null ? new String[0] : folders.split(":", -1)) {
            if (!folder.isEmpty()) {
                modulePath.add(host.realPath(folder));
            }
        }
    }

    /** Makes every text find what the script of another VM would. */
    public void followScriptOf(ModuleFinder other) {
        scriptDirectory = other.scriptDirectory;
        modulePath.clear();
        modulePath.addAll(other.modulePath);
    }

    public void setScript(Source script) {
        scriptName = script.name();
        scriptDirectory = host.isFile(scriptName) ? parent(host.realPath(scriptName)) : null;
    }

    /** Puts folders before those of {@code EIGS_PATH}. */
    public void addToModulePath(List<String> folders) {
        modulePath.addAll(0, folders);
    }

    public static boolean isBundled(Source source) {
        return isBundled(source.name());
    }

    /** Whether a file's name is that of a standard module in the jar. */
    public static boolean isBundled(String name) {
        return name.startsWith(BUNDLED);
    }

    /** Whether a source belongs to an installed package. */
    public static boolean isInPackage(Source source) {
        return source.name().contains("/" + PACKAGES + "/");
    }

    /** Whether a source is a standard module: from the jar, or a copy on disk, which is found first. */
    static boolean isInLibrary(Source source) {
        return (parent(source.name()) + "/").endsWith("/" + LIBRARY);
    }

    private static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    /** The real folder of the file that holds a text. One in no file on disk stands with the script, or else in the working directory. */
    private String directoryOf(@Nullable Source from) {
        if (from != null && from.file().startsWith("/") && !from.file().equals(scriptName)) {
            return parent(host.realPath(from.file()));
        }
        return scriptDirectory != null ? scriptDirectory : host.workingDirectory();
    }

    /** The nearest folder, from one upward, that holds {@code eigs.json}. */
    public @Nullable String projectOf(String directory) {
        for (String level = directory; ; level = parent(level)) {
            if (host.isFile(level + "/" + PROJECT_FILE)) {
                return level;
            }
            if (level.isEmpty()) {
                return null;
            }
        }
    }

    /** The folders that come after a file's own and the packages. */
    private List<String> furtherRoots(String directory) {
        List<String> roots = new ArrayList<>(modulePath);
        String project = projectOf(directory);
        if (project != null) {
            roots.addFirst(project);
        }
        return roots;
    }

    /** The folders whose files and subfolders a source can name in an import, for an editor to list. */
    public List<String> importRoots(Source from) {
        String directory = directoryOf(from);
        List<String> roots = new ArrayList<>(List.of(directory));
        roots.addAll(furtherRoots(directory));
        for (String root : List.copyOf(roots)) {
            roots.add(root + "/" + PACKAGES);
            roots.add(root + "/lib");
        }
        return roots;
    }

    /** Where {@code load_file} alone looks, when all else has failed. */
    private List<String> lastRoots() {
        return scriptDirectory == null
                ? List.of(host.workingDirectory())
                : List.of(host.workingDirectory(), scriptDirectory, parent(scriptDirectory));
    }

    private @Nullable String inAny(List<String> roots, String path) {
        String found = null;
        for (int i = 0; found == null && i < roots.size(); i++) {
            found = real(roots.get(i) + "/" + path);
        }
        return found;
    }

    /** The package {@code m} is {@code eigs_modules/m/m.eigs} and the modules beside that, in a folder or any above it within its project. */
    private @Nullable String inPackages(String path, String directory, boolean isImport) {
        if ((path.indexOf('/') >= 0 && !isImport) || !path.endsWith(SUFFIX)) {
            return null;
        }
        String folder = path.indexOf('/') >= 0 ? "" : path.substring(0, path.length() - SUFFIX.length()) + "/";
        String entry = "/" + PACKAGES + "/" + folder + path;
        for (String level = directory; ; level = parent(level)) {
            String found = real(level + entry);
            // A package has a manifest too, but what it needs is installed beside it.
            if (found != null
                    || level.isEmpty()
                    || (host.isFile(level + "/" + PROJECT_FILE)
                            && !parent(level).endsWith("/" + PACKAGES))) {
                return found;
            }
        }
    }

    private @Nullable String onDisk(String path, @Nullable Source from, boolean isImport) {
        String directory = directoryOf(from);
        String found = real(directory + "/" + path);
        if (found == null) {
            found = inPackages(path, directory, isImport);
        }
        return found != null ? found : inAny(furtherRoots(directory), path);
    }

    private @Nullable String onDiskOrBundled(String path, @Nullable Source from) {
        // The library's modules use each other, whatever the project has named its own files.
        String found = from != null && from.file().startsWith(BUNDLED) ? bundled(path) : null;
        if (found == null) {
            found = onDisk(path, from, false);
        }
        return found != null ? found : bundled(path);
    }

    /** The canonical name of the file that {@code load_file} means, or null. */
    public @Nullable String findFile(String path, @Nullable Source from) {
        if (path.startsWith("/")) {
            return real(path);
        }
        String found = onDiskOrBundled(path, from);
        return found != null ? found : inAny(lastRoots(), path);
    }

    /** The relative path of a module, in whose name a dot follows each folder. */
    public static String fileOf(String module) {
        return module.replace('.', '/') + SUFFIX;
    }

    @Nullable
    String findProjectModule(String name, @Nullable Source from) {
        return from != null && from.file().startsWith(BUNDLED) ? null : onDisk(fileOf(name), from, true);
    }

    public @Nullable String findLibraryModule(String name, @Nullable Source from) {
        return onDiskOrBundled(LIBRARY + fileOf(name), from);
    }

    /** The canonical name of the file that {@code import} means, or null. */
    public @Nullable String findModule(String name, @Nullable Source from) {
        String found = findProjectModule(name, from);
        return found != null ? found : findLibraryModule(name, from);
    }

    ScriptError missingModule(String name, @Nullable Source from) {
        return ScriptError.io("import: module '" + name + "' not found (tried " + fileOf(name) + " and " + LIBRARY
                + fileOf(name) + " in " + describeRoots(from, List.of()) + ")");
    }

    ScriptError missingFile(String path, @Nullable Source from) {
        String tried = path.startsWith("/") ? "no such file" : "not found in " + describeRoots(from, lastRoots());
        return ScriptError.io("load_file: cannot read '" + path + "' (" + tried + ")");
    }

    private String describeRoots(@Nullable Source from, List<String> last) {
        String directory = directoryOf(from);
        Set<String> roots = new LinkedHashSet<>(List.of(directory, PACKAGES));
        roots.addAll(furtherRoots(directory));
        roots.add("the standard library");
        roots.addAll(last);
        List<String> names = new ArrayList<>();
        for (String root : roots) {
            names.add(root.isEmpty() ? "/" : root);
        }
        return String.join(", ", names);
    }

    private @Nullable String real(String path) {
        return host.isFile(path) ? host.realPath(path) : null;
    }

    /** The standard module of a name, with no look at the disk. */
    static @Nullable String bundledModule(String name) {
        return bundled(LIBRARY + fileOf(name));
    }

    static @Nullable String bundled(String path) {
        int start = 0;
        while (path.startsWith("../", start) || path.startsWith("./", start)) {
            start = path.indexOf('/', start) + 1;
        }
        String resource = path.substring(start);
        boolean plausible = resource.startsWith(LIBRARY) && resource.endsWith(SUFFIX) && !resource.contains("..");
        return plausible && BundledFiles.has(resource) ? BUNDLED + resource : null;
    }

    /** The public modules beside a source, then those of the library. */
    public List<String> knownModules(Source from) {
        List<String> names = new ArrayList<>();
        try {
            names.addAll(publicModules(host.list(directoryOf(from))));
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
        byte[] bytes =
                name.startsWith(BUNDLED) ? BundledFiles.read(name.substring(BUNDLED.length())) : host.readFile(name);
        return Source.of(name, Bytes.decode(bytes));
    }
}
