package org.eigenscript.jit.handlers;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Locale;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.platform.BundledFiles;

/**
 * Machine code that runs at any address, and a table that says where its parts begin. The build puts each into the jar.
 */
@SuppressWarnings("ArrayRecordComponent")
public record Blob(int[] table, byte[] code) {
    /** What a back end has. */
    public enum Part {
        /** The stubs and the shortcuts. The table lists them in order. */
        ROUTINES,

        /** The same for {@code EIGS_HEAP_CHECK}. */
        CHECKED_ROUTINES,

        /** See {@link Handlers} for the table. */
        HANDLERS,

        /** The same for a program with several threads. */
        THREADED_HANDLERS
    }

    /** Reads what the build has made, or makes it now for a back end that the build did not know. */
    public static Blob of(Backend backend, Part part) {
        String path = path(backend, part);
        if (!BundledFiles.has(path)) {
            return Generator.generate(List.of(backend), part).getFirst();
        }
        try (InputStream in = BundledFiles.open(path)) {
            ByteBuffer sizes = ByteBuffer.wrap(in.readNBytes(2 * Integer.BYTES)).order(ByteOrder.LITTLE_ENDIAN);
            Blob blob = new Blob(new int[sizes.getInt()], new byte[sizes.getInt()]);
            byte[] table = new byte[blob.table.length * Integer.BYTES];
            in.readNBytes(table, 0, table.length);
            ByteBuffer.wrap(table).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(blob.table);
            in.readNBytes(blob.code, 0, blob.code.length);
            return blob;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String path(Backend backend, Part part) {
        return Blob.class.getPackageName().replace('.', '/') + "/" + backend.name() + "."
                + part.name().toLowerCase(Locale.ROOT);
    }

    byte[] toFile() {
        ByteBuffer file = ByteBuffer.allocate((2 + table.length) * Integer.BYTES + code.length)
                .order(ByteOrder.LITTLE_ENDIAN);
        file.putInt(table.length).putInt(code.length);
        for (int entry : table) {
            file.putInt(entry);
        }
        return file.put(code).array();
    }
}
