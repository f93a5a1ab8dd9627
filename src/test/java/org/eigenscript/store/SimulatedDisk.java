package org.eigenscript.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Keeps, beside the real files of one folder, what a power cut could leave of them. Until a file is synced, any of its writes
 * may be lost, in part or whole, or overtake another. Until the folder is, any change of a name may be lost.
 */
final class SimulatedDisk extends Disk {
    private static final int SECTOR = 512;

    /** Runs before each change and each sync, and may fail it. */
    interface Hook {
        void before(String step) throws IOException;
    }

    /** The files that a power cut or a kill leaves, by name. */
    record Remains(Map<String, byte[]> files) {
        Path restore(Path folder) throws IOException {
            Files.createDirectories(folder);
            try (Stream<Path> old = Files.list(folder)) {
                for (Path file : old.toList()) {
                    Files.delete(file);
                }
            }
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                Files.write(folder.resolve(file.getKey()), file.getValue());
            }
            return folder;
        }
    }

    private static final class Inode {
        byte[] synced = {};
        final List<UnaryOperator<byte[]>> unsynced = new ArrayList<>();

        byte[] with(List<UnaryOperator<byte[]>> changes) {
            byte[] bytes = synced.clone();
            for (UnaryOperator<byte[]> change : changes) {
                bytes = change.apply(bytes);
            }
            return bytes;
        }
    }

    Hook hook = _ -> {};
    int syncs;

    private final Map<String, Inode> names = new HashMap<>();
    private final List<Consumer<Map<String, Inode>>> unsyncedNames = new ArrayList<>();
    private Map<String, Inode> syncedNames;
    private final Map<FileChannel, Inode> channels = new HashMap<>();

    SimulatedDisk(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Inode inode = new Inode();
                inode.synced = Files.readAllBytes(file);
                names.put(name(file), inode);
            }
        }
        syncedNames = new HashMap<>(names);
    }

    private static String name(Path path) {
        return path.getFileName().toString();
    }

    Remains afterKill() {
        Map<String, byte[]> files = new HashMap<>();
        names.forEach((name, inode) -> files.put(name, inode.with(inode.unsynced)));
        return new Remains(files);
    }

    Remains afterPowerCut(Random random) {
        Map<String, Inode> found = new HashMap<>(syncedNames);
        some(unsyncedNames, random).forEach(change -> change.accept(found));
        Map<String, byte[]> files = new HashMap<>();
        found.forEach((name, inode) -> {
            List<UnaryOperator<byte[]>> changes = some(inode.unsynced, random);
            Collections.shuffle(changes, random);
            files.put(name, inode.with(changes));
        });
        return new Remains(files);
    }

    private static <T> List<T> some(List<T> all, Random random) {
        double share = new double[] {0, 0.5, 0.9}[random.nextInt(3)];
        List<T> kept = new ArrayList<>(all);
        kept.removeIf(_ -> random.nextDouble() >= share);
        return kept;
    }

    private void changeNames(Consumer<Map<String, Inode>> change) {
        change.accept(names);
        unsyncedNames.add(change);
    }

    @Override
    FileChannel open(Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
        if (!names.containsKey(name(path))) {
            hook.before("create");
            Inode inode = new Inode();
            changeNames(folder -> folder.put(name(path), inode));
        }
        FileChannel file = super.open(path, options, attributes);
        channels.put(file, names.get(name(path)));
        return file;
    }

    /** In two halves, so that a kill or a failure can come between them. */
    @Override
    void write(FileChannel file, long position, byte[] bytes, int length) throws IOException {
        hook.before("write");
        put(file, (int) position, Arrays.copyOf(bytes, length / 2));
        hook.before("write");
        put(file, (int) position + length / 2, Arrays.copyOfRange(bytes, length / 2, length));
    }

    private void put(FileChannel file, int position, byte[] bytes) throws IOException {
        super.write(file, position, bytes, bytes.length);
        for (int done = 0; done < bytes.length; ) {
            int at = position + done;
            byte[] part = Arrays.copyOfRange(bytes, done, Math.min(bytes.length, done + SECTOR - at % SECTOR));
            channels.get(file).unsynced.add(old -> {
                byte[] changed = old.length < at + part.length ? Arrays.copyOf(old, at + part.length) : old;
                System.arraycopy(part, 0, changed, at, part.length);
                return changed;
            });
            done += part.length;
        }
    }

    @Override
    void truncate(FileChannel file, long length) throws IOException {
        hook.before("truncate");
        super.truncate(file, length);
        channels.get(file).unsynced.add(old -> Arrays.copyOf(old, Math.min(old.length, (int) length)));
    }

    @Override
    void rename(Path from, Path to) throws IOException {
        hook.before("rename");
        super.rename(from, to);
        Inode inode = names.get(name(from));
        changeNames(folder -> {
            folder.remove(name(from));
            folder.put(name(to), inode);
        });
    }

    @Override
    void delete(Path path) throws IOException {
        super.delete(path);
        changeNames(folder -> folder.remove(name(path)));
    }

    @Override
    void sync(FileChannel file) throws IOException {
        hook.before("sync");
        syncs++;
        Inode inode = channels.get(file);
        inode.synced = inode.with(inode.unsynced);
        inode.unsynced.clear();
    }

    @Override
    void syncFolder(FileChannel folder) throws IOException {
        hook.before("sync");
        syncs++;
        syncedNames = new HashMap<>(names);
        unsyncedNames.clear();
    }
}
