package org.eigenscript.tools.packages;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.tools.project.Programs;
import org.eigenscript.tools.project.ToolFailure;
import org.jspecify.annotations.Nullable;

/** One package's folder, and all that git is asked to do with it. No hook, filter or submodule runs. */
final class Checkout {
    static final String REPOSITORY = ".git";

    /** The ref that marks what was fetched, which the lockfile no longer names after a change of branch. */
    private static final String FETCHED = "refs/eigenscript/fetched";

    /** A hook of the user's own repository has these set, and they would turn git on that one. */
    private static final List<String> LOCAL_VARIABLES = List.of(
            "GIT_INDEX_FILE",
            "GIT_OBJECT_DIRECTORY",
            "GIT_ALTERNATE_OBJECT_DIRECTORIES",
            "GIT_COMMON_DIR",
            "GIT_SHALLOW_FILE",
            "GIT_NAMESPACE");

    /** Outranks a package's own attributes, so that each file is exactly what was committed. */
    private static final String ATTRIBUTES = "* -text -eol -filter -ident -working-tree-encoding\n";

    final Path folder;
    private final Host host;

    Checkout(Host host, Path folder) {
        this.host = host;
        this.folder = folder;
    }

    /** Makes the folder. Without a commit, it takes the one that the dependency's tag now names. */
    Pin fetch(Dependency dependency, @Nullable String commit) throws IOException {
        String wanted = commit != null ? commit : Objects.requireNonNullElse(dependency.tag(), "HEAD");
        Files.writeString(
                Files.createDirectories(folder.resolve(REPOSITORY + "/info")).resolve("attributes"), ATTRIBUTES);
        try {
            git("init", "--quiet", "--template=");
            git("config", "--", "remote.origin.url", dependency.git());
            git("checkout", "--quiet", "--detach", download(wanted), "--");
            git("update-ref", FETCHED, "HEAD");
            return new Pin(dependency, git("rev-parse", "HEAD"), git("rev-parse", "HEAD^{tree}"));
        } catch (ToolFailure e) {
            throw new ToolFailure("cannot fetch " + dependency.name() + " from " + dependency.git() + " at " + wanted
                    + "\n  " + String.valueOf(e.getMessage()).replace("\n", "\n  "));
        }
    }

    /** Returns a name for the commit that has arrived. */
    private String download(String wanted) throws IOException {
        try {
            git("fetch", "--quiet", "--no-tags", "--depth=1", "--", "origin", wanted);
            return "FETCH_HEAD";
        } catch (ToolFailure e) {
            if (!Pin.HASH.matcher(wanted).matches()) {
                throw e;
            }
            // Some servers give only what a branch or a tag leads to.
            git("fetch", "--quiet", "--tags", "--", "origin", "+refs/heads/*:refs/remotes/origin/*");
            return wanted;
        }
    }

    boolean exists() {
        return Files.exists(folder, NOFOLLOW_LINKS);
    }

    /** Whether the files are just those of a tree. */
    boolean holds(@Nullable String tree) throws IOException {
        return Files.isDirectory(folder) && TreeHash.of(host, this).equals(tree);
    }

    /**
     * Whether the folder holds no work of the user's: its files are those of a pin, or of the commit that was fetched into it, and
     * nothing has been committed or stashed there.
     */
    boolean isUntouched(@Nullable Pin pin) throws IOException {
        return ((pin != null && holds(pin.tree())) || holds(lookUp(FETCHED + "^{tree}"))) && !hasOwnCommits(pin);
    }

    /** The reflog has the stashes, and the commits that were made on no branch. */
    private boolean hasOwnCommits(@Nullable Pin pin) throws IOException {
        if (!Files.exists(folder.resolve(REPOSITORY), NOFOLLOW_LINKS)) {
            return false;
        }
        String locked = pin == null ? FETCHED : pin.commit();
        try {
            return !git(
                            "rev-list",
                            "-n1",
                            "--ignore-missing",
                            "--branches",
                            "--reflog",
                            "--not",
                            "--remotes",
                            FETCHED,
                            locked,
                            "--")
                    .isEmpty();
        } catch (ToolFailure unreadable) {
            return true;
        }
    }

    /** The hash of an object that is named in git's way, or null. */
    @Nullable
    String lookUp(String revision) throws IOException {
        try {
            String hash = git("rev-parse", "--quiet", "--verify", revision);
            return Pin.HASH.matcher(hash).matches() ? hash : null;
        } catch (ToolFailure unknown) {
            return null;
        }
    }

    /** It runs in the project, from where a relative address starts. */
    private String git(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                "git",
                "--git-dir=" + folder.resolve(REPOSITORY),
                "--work-tree=" + folder,
                "-c",
                "core.hooksPath=/dev/null",
                "-c",
                "core.fsmonitor=false",
                "-c",
                "submodule.recurse=false",
                "-c",
                "fetch.recurseSubmodules=false",
                "-c",
                "maintenance.auto=false"));
        for (String argument : arguments) {
            command.add(Bytes.toPlatform(argument));
        }
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(host.resolve(".").toFile());
        builder.environment().keySet().removeAll(LOCAL_VARIABLES);
        builder.environment().put("GIT_DEFAULT_HASH", "sha1");
        if (arguments[0].startsWith("rev-")) {
            // The folder may have come with the project, and its settings could make a lookup fetch.
            builder.environment().put("GIT_ALLOW_PROTOCOL", "");
        }
        return Programs.run(builder);
    }
}
