package org.eigenscript.builtins.support;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Optional;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.platform.Host;
import org.eigenscript.vm.library.Caller;
import org.jspecify.annotations.Nullable;

/**
 * Reads whole inputs, which may be endless. They gather in Java's memory before they become values, so reading stops
 * at the builtin's own limit or at the heap's cap, whichever is less.
 */
public final class Inputs {
    /** The most that a builtin reads from one file. */
    public static final int MAX_FILE_BYTES = 1 << 30;

    /** Reads a line and cuts it at some bytes; null at the end of input. */
    @FunctionalInterface
    public interface Lines {
        byte @Nullable [] next(int most);
    }

    /** Opens a file. */
    @FunctionalInterface
    public interface Opener {
        InputStream open(Host host) throws IOException;
    }

    private Inputs() {}

    /** How many bytes of an input are worth reading, if each will take {@code cost} bytes of the heap. */
    public static int room(Heap heap, int cost, int limit) {
        return (int) Math.min(limit, heap.space().options().maxBytes() / cost);
    }

    /** Raises {@code limit} for an input that is longer than its {@link #room}. */
    public static void requireRoom(Heap heap, String subject, long length, int cost, int limit) {
        if (length > limit) {
            throw tooLong(subject, limit);
        }
        if (length > room(heap, cost, limit)) {
            throw heap.outOfMemory();
        }
    }

    /** Null at the end of input. A line that is too long raises {@code limit}, and the next call gives the one after it. */
    public static byte @Nullable [] line(Caller caller, String builtin, int limit, Lines lines) {
        int room = room(caller.heap(), 1, limit);
        byte[] line;
        try {
            line = Blocking.call(caller, _ -> Optional.ofNullable(lines.next(room + 1)))
                    .orElse(null);
        } catch (OutOfMemoryError tooLarge) {
            throw ScriptError.limit(builtin + ": not enough memory for the line");
        }
        if (line != null && line.length > room) {
            requireRoom(caller.heap(), builtin + ": the line", line.length, 1, limit);
        }
        return line;
    }

    /** A file that is longer than its {@link #room} raises {@code limit}. */
    public static byte[] file(Caller caller, String builtin, String path, int cost) throws IOException {
        return file(caller, builtin, path, cost, host -> host.openInput(path));
    }

    public static byte[] file(Caller caller, String builtin, String path, int cost, Opener opener) throws IOException {
        String subject = builtin + ": '" + path + "'";
        requireRoom(caller.heap(), subject, caller.host().fileSize(path), cost, MAX_FILE_BYTES);
        byte[] bytes = start(caller, builtin, path, cost, MAX_FILE_BYTES + 1, opener);
        if (bytes.length > MAX_FILE_BYTES) {
            throw tooLong(subject, MAX_FILE_BYTES);
        }
        return bytes;
    }

    /** Up to {@code most} bytes from the start of a file. It raises {@code limit} if they have no {@link #room}. */
    public static byte[] start(Caller caller, String builtin, String path, int cost, int most) throws IOException {
        return start(caller, builtin, path, cost, most, host -> host.openInput(path));
    }

    private static byte[] start(Caller caller, String builtin, String path, int cost, int most, Opener opener)
            throws IOException {
        int room = room(caller.heap(), cost, most);
        int wanted = Math.min(most, room + 1);
        byte[] bytes;
        try {
            bytes = Blocking.call(caller, host -> {
                try (InputStream in = opener.open(host)) {
                    return read(in, (int) Math.min(wanted, host.fileSize(path)), wanted);
                }
            });
        } catch (OutOfMemoryError tooLarge) {
            throw ScriptError.limit(builtin + ": not enough memory to read '" + path + "'");
        }
        if (bytes.length > room) {
            throw caller.heap().outOfMemory();
        }
        return bytes;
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
    private static ScriptError tooLong(String subject, int limit) {
        return ScriptError.limit(subject + " is longer than the limit of " + (limit >> 20) + " MiB");
    }
}
