package org.eigenscript.tools.bundle;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.Source;
import org.eigenscript.tools.project.Folders;
import org.eigenscript.tools.project.ToolFailure;
import org.eigenscript.vm.modules.ModuleFinder;

/**
 * Copies a program into a folder, so that every {@code import} there means what it meant here.
 *
 * <p>The files keep their places relative to each other. Where that is not enough, as for a module that was found through a link
 * or {@code EIGS_PATH}, the importing file gets a link beside it, which is where a search looks first.
 */
final class ProgramCopy {
    private final Host host;
    private final Program program;
    private final Path copyOfRoot;
    private Path root;

    private ProgramCopy(Host host, Program program, Path folder) {
        this.host = host;
        this.program = program;
        copyOfRoot = folder.resolve("files");
        root = Folders.parent(host.resolve(program.script));
    }

    /** Fills a folder, which has a real path, and returns the script's copy. */
    static Path write(Host host, Program program, Path folder) throws IOException {
        // No search then leaves the folder, wherever it is unpacked.
        markAsProject(folder);
        return new ProgramCopy(host, program, folder).write();
    }

    private static void markAsProject(Path folder) throws IOException {
        Path manifest = Files.createDirectories(folder).resolve(ModuleFinder.PROJECT_FILE);
        if (!Files.exists(manifest, NOFOLLOW_LINKS)) {
            // Only its presence counts, and the real one may have an address with a password.
            Files.writeString(manifest, "{}\n");
        }
    }

    private Path write() throws IOException {
        Path script = host.resolve(program.script);
        Set<Path> files = new LinkedHashSet<>();
        Set<Path> projects = new LinkedHashSet<>();
        for (String file : program.files) {
            files.add(host.resolve(file));
            projects.addAll(projectOf(host.resolve(file)));
        }
        List<Path> homes = new ArrayList<>(projectOf(script));
        homes.add(script.getParent());
        for (Path home : homes) {
            addPackages(home.resolve(ModuleFinder.PACKAGES), files);
        }
        files.forEach(this::reach);
        projects.forEach(this::reach);
        program.links.forEach(link -> reach(Folders.parent(placeOf(link))));

        for (Path file : files) {
            Files.createDirectories(copyOf(file).getParent());
            Files.copy(file, copyOf(file));
        }
        for (Path project : projects) {
            markAsProject(copyOf(project));
        }
        link(copyOf(script));
        return copyOf(script);
    }

    /** One folder or none. */
    private static List<Path> projectOf(Path file) {
        for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
            if (Files.isRegularFile(folder.resolve(ModuleFinder.PROJECT_FILE))) {
                return List.of(folder);
            }
        }
        return List.of();
    }

    /** Packages go in whole, with their licences. Hidden files do not, nor do links, which could lead to any of the user's files. */
    private static void addPackages(Path folder, Set<Path> files) throws IOException {
        for (Path entry : Folders.entries(folder)) {
            if (entry.getFileName().toString().startsWith(".")) {
                continue;
            }
            if (Files.isRegularFile(entry, NOFOLLOW_LINKS)) {
                files.add(entry);
            }
            addPackages(entry, files);
        }
    }

    /** Moves the root up until it holds a path. */
    private void reach(Path path) {
        while (!path.startsWith(root)) {
            root = Folders.parent(root);
        }
    }

    private Path copyOf(Path original) {
        return copyOfRoot.resolve(root.relativize(original));
    }

    private Path placeOf(Program.Link link) {
        return host.resolve(link.from() + "/../" + link.path()).normalize();
    }

    private void link(Path script) throws IOException {
        ModuleFinder finder = new ModuleFinder(host);
        finder.setScript(Source.of(host.scriptText(script), ""));
        for (Program.Link link : program.links) {
            Path place = copyOf(placeOf(link));
            if (!holds(finder, link) && !Files.exists(place, NOFOLLOW_LINKS)) {
                Path folder = Files.createDirectories(place.getParent());
                Files.createSymbolicLink(place, folder.relativize(copyOf(host.resolve(link.target()))));
            }
        }
        for (Program.Link link : program.links) {
            if (!holds(finder, link)) {
                throw new ToolFailure("in a bundle, '" + link.mention().name() + "' in '" + link.from()
                        + "' would not be '" + link.target() + "'; give that file a plainer path");
            }
        }
    }

    private boolean holds(ModuleFinder finder, Program.Link link) {
        Source from = Source.of(host.scriptText(copyOf(host.resolve(link.from()))), "");
        return host.scriptText(copyOf(host.resolve(link.target())))
                .equals(link.mention().find(finder, from));
    }
}
