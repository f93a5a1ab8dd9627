package org.eigenscript.builtins.io;

import org.eigenscript.builtins.bytes.BufferRanges;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.library.Arguments;
import org.jspecify.annotations.Nullable;

/** The arguments of {@code read_bytes_buf}, which a replay checks too, though it reads no file. */
public record BufferRequest(String path, int cap) {
    /** A buffer takes eight times the room of the file, so a large one has to be asked for. */
    private static final int USUAL_CAP = 10 << 20;

    private static final int HIGHEST_CAP = 512 << 20;

    /** Null when the path is not a string. Other bad arguments raise. */
    public static @Nullable BufferRequest of(long arguments, int count) {
        int given = Arguments.spreadCount(arguments, count);
        long items = Arguments.spread(arguments, count);
        if (given == 0) {
            throw ScriptError.type(
                    "read_bytes_buf requires a path: read_bytes_buf of path, or read_bytes_buf of [path, max_bytes]");
        }
        long path = Arguments.get(items, 0);
        return Value.isString(path)
                ? new BufferRequest(Strings.text(path), given > 1 ? checkedCap(Arguments.get(items, 1)) : USUAL_CAP)
                : null;
    }

    private static int checkedCap(long value) {
        double cap = BufferRanges.number("read_bytes_buf", "max_bytes", value);
        if (cap < 1 || cap > HIGHEST_CAP) {
            throw ScriptError.value("read_bytes_buf: max_bytes must be in 1.." + HIGHEST_CAP + " (got "
                    + NumberText.inMessage(cap) + ")");
        }
        return (int) cap;
    }

    public ScriptError overCap(String size) {
        return ScriptError.io("read_bytes_buf: '" + path + "' is " + size + " bytes, over the " + cap + "-byte cap"
                + Bytes.fromPlatform(" — ") + "pass read_bytes_buf of [path, max_bytes] (hard ceiling "
                + HIGHEST_CAP + ") to raise it");
    }
}
