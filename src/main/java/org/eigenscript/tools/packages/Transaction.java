package org.eigenscript.tools.packages;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.tools.project.Folders;
import org.eigenscript.tools.project.Programs;
import org.eigenscript.vm.modules.ModuleFinder;

/**
 * Changes a project's packages, manifest and lockfile together or not at all.
 *
 * <p>Everything is first gathered in {@code eigs_modules/.draft}. Renaming that to {@code .ready} commits it, and only renames
 * and the two small files remain to be done. A signal waits for those. After a kill or a crash, the next transaction drops a
 * draft and finishes what was ready.
 */
final class Transaction implements AutoCloseable {
    /** In a draft: the checkouts that arrive, an empty file for each that goes, and the checkouts that have gone. */
    private static final String NEW = "new";

    private static final String DROPPED = "dropped";
    private static final String OLD = "old";

    /** In a draft, an empty file for each checkout that is to be kept when it goes. They are kept under this name too. */
    private static final String EDITED = ".edited";

    private final Host host;
    private final Path modules;
    private final Path draft;
    private final Path ready;
    private final FileChannel lock;
    private final Thread onSignal = new Thread(this::abandon);
    private boolean isAbandoned;

    /** Waits for any other process that is at work on the project. */
    Transaction(Host host) throws IOException {
        this.host = host;
        modules = host.resolve(ModuleFinder.PACKAGES);
        if (!Files.isDirectory(modules)) {
            Files.createDirectories(modules);
        }
        draft = modules.resolve(".draft");
        ready = modules.resolve(".ready");
        lock = FileChannel.open(modules.resolve(".lock"), CREATE, WRITE, NOFOLLOW_LINKS);
        try {
            lock.lock();
            finish();
            Folders.delete(draft);
            for (String part : List.of(NEW, DROPPED, OLD, EDITED)) {
                Files.createDirectories(draft.resolve(part));
            }
        } catch (IOException e) {
            lock.close();
            throw e;
        }
        Runtime.getRuntime().addShutdownHook(onSignal);
    }

    /** Where a package is to be fetched to. */
    Checkout arriving(Dependency dependency) {
        return new Checkout(host, draft.resolve(NEW).resolve(dependency.leaf()));
    }

    /** Has an installed package go. One that may hold somebody's work is only put aside. */
    void drop(Dependency dependency, boolean isEdited) throws IOException {
        Files.write(draft.resolve(isEdited ? EDITED : DROPPED).resolve(dependency.leaf()), new byte[0]);
    }

    /** Has the manifest or the lockfile replaced. */
    void write(String file, String text) throws IOException {
        host.replaceFile(host.scriptText(draft.resolve(file)), Bytes.encode(text));
    }

    synchronized void commit() throws IOException {
        if (!isAbandoned) {
            Files.move(draft, ready, ATOMIC_MOVE);
            finish();
        }
    }

    private synchronized void abandon() {
        isAbandoned = true;
    }

    /** Each step leaves a state from which this can start again. */
    private void finish() throws IOException {
        if (Files.isDirectory(ready, NOFOLLOW_LINKS)) {
            for (Path mark : Folders.entries(ready.resolve(DROPPED))) {
                moveAway(mark, ready.resolve(OLD));
            }
            for (Path mark : Folders.entries(ready.resolve(EDITED))) {
                Path kept = moveAway(mark, modules.resolve(EDITED));
                host.console()
                        .err("Warning: " + host.scriptText(mark.getFileName()) + " was edited; that copy is now "
                                + host.scriptText(Folders.parent(modules).relativize(kept)) + "\n");
            }
            for (Path checkout : Folders.entries(ready.resolve(NEW))) {
                Files.move(checkout, modules.resolve(checkout.getFileName()), ATOMIC_MOVE);
            }
            for (String file : List.of(Manifest.FILE, Lockfile.FILE)) {
                if (Files.isRegularFile(ready.resolve(file), NOFOLLOW_LINKS)) {
                    host.replaceFile(file, Files.readAllBytes(ready.resolve(file)));
                    Files.delete(ready.resolve(file));
                }
            }
        }
        Folders.delete(ready);
    }

    /** Moves the installed package that a mark names to a free name in a folder, and returns that. */
    private Path moveAway(Path mark, Path folder) throws IOException {
        if (!Files.isDirectory(folder, NOFOLLOW_LINKS)) {
            Files.createDirectory(folder);
        }
        Path installed = modules.resolve(mark.getFileName());
        Path target = folder.resolve(mark.getFileName());
        for (int n = 2; Files.exists(target, NOFOLLOW_LINKS); n++) {
            target = folder.resolve(mark.getFileName() + "." + n);
        }
        if (Files.exists(installed, NOFOLLOW_LINKS)) {
            Files.move(installed, target, ATOMIC_MOVE);
        }
        Files.delete(mark);
        return target;
    }

    @Override
    public void close() throws IOException {
        Programs.forget(onSignal);
        try (lock) {
            Folders.delete(draft);
        }
    }
}
