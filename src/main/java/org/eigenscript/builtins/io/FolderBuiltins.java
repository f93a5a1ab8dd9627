package org.eigenscript.builtins.io;

import static org.eigenscript.vm.library.Builtin.Effect.READS;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.platform.Host;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;

/** The searches of the module {@code io}. Neither descends through a link, which could lead in a circle. */
final class FolderBuiltins {
    private static final String ANY_DEPTH = "**";

    private FolderBuiltins() {}

    @Builtin(
            name = "_folder_walk",
            tape = TapeRole.EXTRA,
            doc = "The paths of the files below a folder.",
            effect = READS)
    static long walk(Caller caller, long path) {
        FileCall root = FileCall.of("walk", path);
        Host host = caller.host();
        Set<String> files = new TreeSet<>();
        Deque<String> folders = new ArrayDeque<>(List.of(root.path()));
        while (!folders.isEmpty()) {
            String folder = folders.pop();
            for (String name : names(caller, "walk", folder)) {
                String child = child(folder, name);
                if (!host.isDirectory(child)) {
                    files.add(child);
                } else if (!host.isLink(child)) {
                    folders.push(child);
                }
            }
        }
        return list(caller, files);
    }

    @Builtin(name = "_folder_glob", tape = TapeRole.EXTRA, doc = "The paths that match a pattern.", effect = READS)
    static long glob(Caller caller, long path) {
        String pattern = FileCall.of("glob", path).path();
        Host host = caller.host();
        // The empty path stands for the working directory.
        Set<String> paths = new TreeSet<>(List.of(pattern.startsWith("/") ? "/" : ""));
        for (String part : (("/" + pattern).endsWith("/" + ANY_DEPTH) ? pattern + "/*" : pattern).split("/", -1)) {
            Set<String> deeper = new TreeSet<>();
            for (String folder : paths) {
                caller.heap().checkStop();
                if (folder.isEmpty() || host.isDirectory(folder)) {
                    addMatches(caller, folder, part, deeper);
                }
            }
            paths = deeper;
        }
        paths.remove("");
        return list(caller, paths);
    }

    private static void addMatches(Caller caller, String folder, String part, Set<String> matches) {
        Host host = caller.host();
        if (part.equals(ANY_DEPTH)) {
            addFolders(caller, folder, matches);
        } else if (part.isEmpty()) {
            matches.add(child(folder, part));
        } else if (Wildcards.areIn(part)) {
            Wildcards wildcards = new Wildcards(part);
            for (String name : names(caller, "glob", folder.isEmpty() ? "." : folder)) {
                if (wildcards.match(name)) {
                    matches.add(child(folder, name));
                }
            }
        } else if (host.exists(child(folder, part))) {
            matches.add(child(folder, part));
        }
    }

    /** Adds a folder, and those below it that are not hidden. */
    private static void addFolders(Caller caller, String root, Set<String> found) {
        Host host = caller.host();
        Deque<String> folders = new ArrayDeque<>(List.of(root));
        while (!folders.isEmpty()) {
            String folder = folders.pop();
            if (found.add(folder)) {
                for (String name : names(caller, "glob", folder.isEmpty() ? "." : folder)) {
                    String child = child(folder, name);
                    if (!name.startsWith(".") && host.isDirectory(child) && !host.isLink(child)) {
                        folders.push(child);
                    }
                }
            }
        }
    }

    private static List<String> names(Caller caller, String function, String folder) {
        caller.heap().checkStop();
        try {
            return caller.host().list(folder);
        } catch (IOException e) {
            throw new FileCall(function, folder).failure("list", e);
        }
    }

    private static String child(String folder, String name) {
        return folder.isEmpty() || folder.endsWith("/") ? folder + name : folder + "/" + name;
    }

    private static long list(Caller caller, Collection<String> paths) {
        Heap heap = caller.heap();
        long list = Numbers.heldList(caller, paths.size());
        for (String path : paths) {
            Lists.addToFresh(heap, list, Strings.of(heap, path));
        }
        return heap.retain(list);
    }
}
