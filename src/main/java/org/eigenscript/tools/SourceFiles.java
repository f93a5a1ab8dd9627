package org.eigenscript.tools;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eigenscript.platform.Host;

/** Finds the files that a tool is to work on. */
public final class SourceFiles {
    private final Host host;
    private final String prefix;
    private final List<String> files = new ArrayList<>();

    /** Real paths, so that no link makes a loop or finds a file twice. */
    private final Set<String> seen = new HashSet<>();

    private SourceFiles(Host host, String prefix) {
        this.prefix = prefix;
        this.host = host;
    }

    /**
     * Each named file, and the scripts whose names have a prefix in and below each named folder, in alphabetical order.
     *
     * @throws IOException with a message for the user, if a path is missing or a folder cannot be read
     */
    public static List<String> find(Host host, List<String> paths, String prefix) throws IOException {
        SourceFiles search = new SourceFiles(host, prefix);
        for (String path : paths) {
            if (!host.exists(path)) {
                throw new IOException("no such file or folder: '" + path + "'");
            }
            search.add(path);
        }
        return search.files;
    }

    private void add(String path) throws IOException {
        if (!seen.add(host.realPath(path))) {
            return;
        }
        if (!host.isDirectory(path)) {
            files.add(path);
            return;
        }
        for (String name : namesIn(path)) {
            String child = path.endsWith("/") ? path + name : path + "/" + name;
            if (host.isDirectory(child) ? isSearched(name) : name.startsWith(prefix) && name.endsWith(".eigs")) {
                add(child);
            }
        }
    }

    private List<String> namesIn(String folder) throws IOException {
        try {
            return host.list(folder).stream().sorted().toList();
        } catch (IOException e) {
            throw new IOException("cannot read the folder '" + folder + "'", e);
        }
    }

    /** Hidden folders and installed packages hold other people's code. */
    public static boolean isSearched(String folder) {
        return !folder.startsWith(".") && !folder.equals("eigs_modules");
    }
}
