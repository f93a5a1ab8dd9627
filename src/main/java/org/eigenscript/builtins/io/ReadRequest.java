package org.eigenscript.builtins.io;

import java.io.IOException;
import org.eigenscript.builtins.support.Inputs;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.library.Arguments;
import org.eigenscript.vm.library.Caller;

/** The arguments of a builtin that reads a whole file: a path, and the most bytes that the file may have. */
public record ReadRequest(FileCall file, int cap) {
    static final String SHAPES = "path or [path, max_bytes]";

    /** Leaves only the limit of {@link Inputs#file}. */
    static final int NO_CAP = 0;

    /** A buffer takes eight times the room of the file, so a large one has to be asked for. */
    public static final int BUFFER_CAP = 10 << 20;

    private static final int HIGHEST_CAP = 512 << 20;

    public static ReadRequest of(String builtin, long arguments, int count, int usualCap) {
        int given = Arguments.spreadCount(arguments, count);
        long items = Arguments.spread(arguments, count);
        if (given == 0 || given > 2) {
            throw ScriptError.type(builtin + ": expected " + SHAPES + " (got " + given + " arguments)");
        }
        return new ReadRequest(
                FileCall.of(builtin, Arguments.get(items, 0)),
                given > 1 ? checkedCap(builtin, Arguments.get(items, 1)) : usualCap);
    }

    private static int checkedCap(String builtin, long value) {
        if (!Value.isNumber(value)) {
            throw ScriptError.type(builtin + ": max_bytes must be a number (got " + Value.typeName(value) + ")");
        }
        double cap = Value.number(value);
        if (cap < 1 || cap > HIGHEST_CAP || cap != Math.rint(cap)) {
            throw ScriptError.value(builtin + ": max_bytes must be a whole number in 1.." + HIGHEST_CAP + " (got "
                    + NumberText.inMessage(cap) + ")");
        }
        return (int) cap;
    }

    /** @param cost the bytes of the heap that each byte of the file will take */
    byte[] read(Caller caller, int cost) {
        try {
            if (cap == NO_CAP) {
                return Inputs.file(caller, file.builtin(), file.path(), cost);
            }
            long size = caller.host().fileSize(file.path());
            if (size > cap) {
                throw overCap(Long.toString(size));
            }
            byte[] bytes = Inputs.start(caller, file.builtin(), file.path(), cost, cap + 1);
            if (bytes.length > cap) {
                throw overCap("at least " + bytes.length);
            }
            return bytes;
        } catch (IOException e) {
            throw file.failure("read", e);
        }
    }

    public ScriptError overCap(String size) {
        return ScriptError.io(file.builtin() + ": '" + file.path() + "' is " + size + " bytes, over the " + cap
                + "-byte cap" + Bytes.fromPlatform(" — ") + "pass " + file.builtin()
                + " of [path, max_bytes] (hard ceiling " + HIGHEST_CAP + ") to raise it");
    }
}
