package org.eigenscript.builtins;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.eigenscript.heap.ScriptError;
import org.eigenscript.vm.Caller;
import org.jspecify.annotations.Nullable;

/** Reads whole inputs, which may be endless, up to a limit. */
final class Inputs {
    /** The most that a builtin reads from one file. */
    static final int MAX_FILE_BYTES = 1 << 30;

    private Inputs() {}

    /** Null when the file cannot be read. One over {@link #MAX_FILE_BYTES} raises {@code limit}. */
    static byte @Nullable [] file(Caller caller, String builtin, String path) {
        if (caller.host().fileSize(path) > MAX_FILE_BYTES) {
            throw tooLong(builtin + ": '" + path + "'", MAX_FILE_BYTES);
        }
        byte[] bytes = start(caller, builtin, path, MAX_FILE_BYTES + 1);
        if (bytes != null && bytes.length > MAX_FILE_BYTES) {
            throw tooLong(builtin + ": '" + path + "'", MAX_FILE_BYTES);
        }
        return bytes;
    }

    /** Up to {@code most} bytes from the start of a file, or null when it cannot be read. */
    static byte @Nullable [] start(Caller caller, String builtin, String path, int most) {
        try {
            return Blocking.call(caller, host -> {
                try (InputStream in = host.openInput(path)) {
                    return read(in, (int) Math.min(most, host.fileSize(path)), most);
                }
            });
        } catch (IOException unreadable) {
            return null;
        } catch (OutOfMemoryError tooLarge) {
            throw ScriptError.limit(builtin + ": not enough memory to read '" + path + "'");
        }
    }

    private static byte[] read(InputStream in, int expected, int most) throws IOException {
        byte[] bytes = new byte[expected];
        int count = in.readNBytes(bytes, 0, expected);
        if (count < expected) {
            return Arrays.copyOf(bytes, count);
        }
        byte[] rest = in.readNBytes(most - count);
        if (rest.length == 0 || count == 0) {
            return count == 0 ? rest : bytes;
        }
        byte[] all = Arrays.copyOf(bytes, count + rest.length);
        System.arraycopy(rest, 0, all, count, rest.length);
        return all;
    }

    /** @param limit a whole number of mebibytes */
    static ScriptError tooLong(String subject, int limit) {
        return ScriptError.limit(subject + " is longer than the limit of " + (limit >> 20) + " MiB");
    }
}
