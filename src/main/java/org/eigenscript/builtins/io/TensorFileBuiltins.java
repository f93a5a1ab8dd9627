package org.eigenscript.builtins.io;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.BUFFER;
import static org.eigenscript.vm.library.Param.Type.LIST;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eigenscript.builtins.math.Matrix;
import org.eigenscript.builtins.support.Blocking;
import org.eigenscript.builtins.support.Sizes;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.errors.Exit;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;

/** Tensors are saved in a binary format that keeps every digit; a call that writes gives 1, or 0 when it fails. */
final class TensorFileBuiltins {
    private static final String SAVE_TYPES = "tensor_save: expected [a list or a buffer, a string path]";
    private static final String OPEN_TYPES = "stream_open: expected [a string path, a number count]";

    private TensorFileBuiltins() {}

    @Builtin(
            name = "tensor_save",
            doc = "Writes a vector or a matrix to a file.",
            effect = READS,
            usage = "tensor_save: expected [tensor, path]")
    static boolean save(
            Caller caller,
            @Param(
                            value = {LIST, BUFFER},
                            error = SAVE_TYPES)
                    long tensor,
            @Param(error = SAVE_TYPES) String path) {
        Matrix matrix = Matrix.of(caller, "tensor_save", tensor);
        if (matrix.isFlat() && matrix.size() == 0) {
            throw ScriptError.type("tensor_save: expected a non-empty 1D or 2D tensor");
        }
        try {
            TensorFile.save(caller, path, matrix);
            return true;
        } catch (IOException refused) {
            return false;
        }
    }

    @Builtin(
            name = "tensor_load",
            tape = TapeRole.EXTRA,
            effect = READS,
            doc =
                    "The tensor in a file; null when the file cannot be read or holds no numbers. A damaged file raises `io`.")
    static long load(Caller caller, String path) {
        try {
            Matrix matrix = TensorFile.load(caller, path);
            return matrix == null ? Value.NULL : matrix.toList(caller, matrix.isFlat());
        } catch (IOException unreadable) {
            return Value.NULL;
        }
    }

    @Builtin(
            name = "stream_open",
            effect = READS,
            usage = "stream_open: expected [path, count]",
            doc =
                    "Starts a file for a vector of `count` numbers that arrive one by one. Each thread has one stream, so this closes any other.")
    static boolean open(
            Caller caller, @Param(error = OPEN_TYPES) String path, @Param(error = OPEN_TYPES) double count) {
        int length = Sizes.count("stream_open", count);
        close(caller);
        try {
            streams(caller).put(Thread.currentThread(), TensorFile.createVector(caller, path, length));
            return true;
        } catch (IOException refused) {
            return false;
        }
    }

    @Builtin(
            name = "stream_write",
            doc = "Adds a number to the open stream.",
            effect = READS,
            usage = "stream_write: expected a number")
    static boolean write(Caller caller, double number) {
        TensorFile file = streams(caller).get(Thread.currentThread());
        if (file == null) {
            return false;
        }
        try {
            file.add(caller, number);
            return true;
        } catch (IOException refused) {
            return false;
        }
    }

    @Builtin(name = "stream_close", doc = "Closes the open stream.", effect = READS)
    static boolean close(Caller caller) {
        TensorFile file = streams(caller).remove(Thread.currentThread());
        return file != null && Blocking.call(caller, _ -> finish(file));
    }

    private static boolean finish(TensorFile file) {
        try {
            file.close();
            return true;
        } catch (IOException refused) {
            return false;
        }
    }

    private static Map<Thread, TensorFile> streams(Caller caller) {
        return caller.state(Streams.class, Streams::new).open;
    }

    private static final class Streams implements AutoCloseable {
        final Map<Thread, TensorFile> open = new ConcurrentHashMap<>();

        @Override
        public void close() {
            for (TensorFile file : open.values()) {
                try {
                    finish(file);
                } catch (Exit outOfTime) {
                    // It is a pipe that nobody reads.
                }
            }
        }
    }
}
