package org.eigenscript.builtins.io;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.BUFFER;
import static org.eigenscript.vm.library.Param.Type.LIST;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eigenscript.builtins.math.Matrix;
import org.eigenscript.builtins.support.Sizes;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.errors.Exit;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;
import org.jspecify.annotations.Nullable;

/** Tensors are saved in a binary format that keeps every digit; a file that cannot be read or written raises `io`. */
final class TensorFileBuiltins {
    private record Stream(String path, TensorFile file) {}

    private TensorFileBuiltins() {}

    @Builtin(
            name = "tensor_save",
            tape = TapeRole.EFFECT,
            doc = "Writes a vector or a matrix to a file, and gives true.",
            effect = READS)
    static boolean save(Caller caller, @Param({LIST, BUFFER}) long tensor, String path) {
        FileCall call = new FileCall("tensor_save", path);
        Matrix matrix = Matrix.of(caller, "tensor_save", tensor);
        if (matrix.isFlat() && matrix.size() == 0) {
            throw ScriptError.type("tensor_save: expected a non-empty 1D or 2D tensor");
        }
        try {
            TensorFile.save(caller, path, matrix);
            return true;
        } catch (IOException e) {
            throw call.failure("write", e);
        }
    }

    @Builtin(
            name = "tensor_load",
            tape = TapeRole.EXTRA,
            effect = READS,
            doc = "The tensor in a file, as lists; `[]` if it holds no numbers. A damaged file raises `io`.")
    static long load(Caller caller, String path) {
        FileCall call = new FileCall("tensor_load", path);
        try {
            Matrix matrix = TensorFile.load(caller, path);
            return matrix == null ? Lists.create(caller.heap(), 0) : matrix.toList(caller, matrix.isFlat());
        } catch (IOException e) {
            throw call.failure("read", e);
        }
    }

    @Builtin(
            name = "stream_open",
            tape = TapeRole.EFFECT,
            effect = READS,
            doc =
                    "Starts a file for a vector of `count` numbers that arrive one by one, and gives true. Each thread has one stream, so this closes any other.")
    static boolean open(Caller caller, String path, double count) {
        FileCall call = new FileCall("stream_open", path);
        if (count < 0 || count != Math.rint(count)) {
            throw ScriptError.value(
                    "stream_open: count must be a whole number, 0 or more (got " + NumberText.inMessage(count) + ")");
        }
        int length = Sizes.count("stream_open", count);
        finish(caller, "stream_open");
        try {
            streams(caller)
                    .put(Thread.currentThread(), new Stream(path, TensorFile.createVector(caller, path, length)));
            return true;
        } catch (IOException e) {
            throw call.failure("write", e);
        }
    }

    @Builtin(
            name = "stream_write",
            tape = TapeRole.EFFECT,
            doc = "Adds a number to the open stream, and gives true. Raises `value` if none is open, or it is full.",
            effect = READS)
    static boolean write(Caller caller, double number) {
        Stream stream = streams(caller).get(Thread.currentThread());
        if (stream == null) {
            throw ScriptError.value("stream_write: no stream is open");
        }
        if (stream.file.missing() == 0) {
            throw ScriptError.value(
                    "stream_write: '" + stream.path + "' has all the numbers that stream_open announced");
        }
        try {
            stream.file.add(caller, number);
            return true;
        } catch (IOException e) {
            throw new FileCall("stream_write", stream.path).failure("write", e);
        }
    }

    @Builtin(
            name = "stream_close",
            tape = TapeRole.EFFECT,
            doc = "Closes the open stream, and tells whether there was one. Raises `value` if it lacks numbers.",
            effect = READS)
    static boolean close(Caller caller) {
        Stream stream = finish(caller, "stream_close");
        if (stream != null && stream.file.missing() > 0) {
            throw ScriptError.value("stream_close: '" + stream.path + "' lacks " + stream.file.missing()
                    + " of the numbers that stream_open announced");
        }
        return stream != null;
    }

    /** Closes the thread's stream, if it has one, and returns it. */
    private static @Nullable Stream finish(Caller caller, String builtin) {
        Stream stream = streams(caller).remove(Thread.currentThread());
        if (stream != null) {
            new FileCall(builtin, stream.path).change(caller, "write", _ -> stream.file.close());
        }
        return stream;
    }

    private static Map<Thread, Stream> streams(Caller caller) {
        return caller.state(Streams.class, Streams::new).open;
    }

    private static final class Streams implements AutoCloseable {
        final Map<Thread, Stream> open = new ConcurrentHashMap<>();

        /** Closes every stream, even if one fails. */
        @Override
        public void close() throws IOException {
            IOException failure = null;
            for (Stream stream : open.values()) {
                try {
                    stream.file.close();
                } catch (IOException e) {
                    failure = e;
                } catch (Exit outOfTime) {
                    // It is a pipe that nobody reads.
                }
            }
            if (failure != null) {
                throw failure;
            }
        }
    }
}
