package org.eigenscript.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Pause;
import org.eigenscript.platform.PauseSource;

/** Short ways for tests to use a store. */
final class Stores {
    static final Pause PAUSE = PauseSource.PLAIN.pause();

    /** For tests that lose no power, and would only wait for the disk. */
    static class NeverSyncs extends Disk {
        @Override
        void sync(FileChannel file) throws IOException {}

        @Override
        void syncFolder(FileChannel folder) {}
    }

    interface Action<T> {
        T run(Transaction transaction) throws IOException;
    }

    private Stores() {}

    static Store open(Path path) throws IOException {
        return open(path, new NeverSyncs());
    }

    static Store open(Path path, Disk disk) throws IOException {
        Store store = new Store(path, disk, null);
        try {
            store.load();
            return store;
        } catch (IOException e) {
            store.close();
            throw e;
        }
    }

    static Transaction begin(Store store) throws IOException {
        return store.begin(PAUSE);
    }

    static <T> T run(Store store, Action<T> action) throws IOException {
        try (Transaction transaction = begin(store)) {
            T result = action.run(transaction);
            transaction.commit(PAUSE);
            return result;
        }
    }

    static boolean put(Store store, String collection, String key, String json) throws IOException {
        return run(store, t -> t.put(collection, key, Bytes.encode(json)));
    }

    static boolean update(Store store, String collection, String key, String json) throws IOException {
        return run(store, t -> t.update(collection, key, Bytes.encode(json)));
    }

    static String get(Store store, String collection, String key) throws IOException {
        byte[] json = run(store, t -> t.get(collection, key));
        return json == null ? null : Bytes.decode(json);
    }

    static List<String> all(Store store, String collection) throws IOException {
        return run(store, t -> t.all(collection)).stream().map(Bytes::decode).toList();
    }

    /** Copies a file that release 0.1.0 wrote. */
    static Path released(String name, Path to) throws IOException {
        try (InputStream in = Stores.class.getResourceAsStream("/store/" + name)) {
            return Files.write(to, in.readAllBytes());
        }
    }
}
