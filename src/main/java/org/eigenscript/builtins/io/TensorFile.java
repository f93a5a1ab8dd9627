package org.eigenscript.builtins.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.eigenscript.builtins.math.Matrix;
import org.eigenscript.builtins.support.Blocking;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.vm.library.Caller;
import org.jspecify.annotations.Nullable;

/**
 * The file format of tensors. Four little-endian 32-bit numbers (dimensions, rows, columns, and whether records follow)
 * come before the doubles, row by row. The records, one for each number, are written as zeros and never read.
 */
final class TensorFile implements AutoCloseable {
    private static final int HEADER_BYTES = 4 * Integer.BYTES;
    private static final int RECORD_DOUBLES = 5;
    private static final int PIECE_BYTES = 1 << 16;

    private final OutputStream out;
    private final ByteBuffer pending = ByteBuffer.allocate(PIECE_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private long missing;

    private TensorFile(OutputStream out, int dimensions, int rows, int columns, boolean hasRecords) {
        this.out = out;
        pending.putInt(dimensions).putInt(rows).putInt(columns).putInt(hasRecords ? 1 : 0);
        missing = (long) rows * columns * (hasRecords ? 1 + RECORD_DOUBLES : 1);
    }

    /** Starts a vector, whose numbers go to {@link #add}. */
    static TensorFile createVector(Caller caller, String path, int length) throws IOException {
        return new TensorFile(open(caller, path), 1, 1, length, false);
    }

    static void save(Caller caller, String path, Matrix matrix) throws IOException {
        try (TensorFile file =
                new TensorFile(open(caller, path), matrix.isFlat() ? 1 : 2, matrix.rows(), matrix.columns(), true)) {
            for (int i = 0; i < matrix.size(); i++) {
                file.add(caller, Buffers.get(matrix.buffer(), i));
            }
            while (file.missing > 0) {
                file.add(caller, 0);
            }
        }
    }

    /** How many more numbers its header promises. */
    long missing() {
        return missing;
    }

    /** The file is whole as soon as it has its last number, even if nobody closes it. */
    void add(Caller caller, double number) throws IOException {
        if (!pending.hasRemaining()) {
            flush(caller);
        }
        pending.putDouble(number);
        if (--missing == 0) {
            flush(caller);
        }
    }

    private static OutputStream open(Caller caller, String path) throws IOException {
        return Blocking.call(caller, host -> host.openOutput(path));
    }

    private void flush(Caller caller) throws IOException {
        caller.heap().checkStop();
        Blocking.call(caller, _ -> {
            flush();
            return true;
        });
    }

    private void flush() throws IOException {
        int count = pending.position();
        pending.clear();
        out.write(pending.array(), 0, count);
    }

    @Override
    public void close() throws IOException {
        try (out) {
            flush();
        }
    }

    /** Null for a tensor of no numbers. A damaged file raises {@code io}. */
    static @Nullable Matrix load(Caller caller, String path) throws IOException {
        try (InputStream in = Blocking.call(caller, host -> host.openInput(path))) {
            ByteBuffer header = piece(caller, in, HEADER_BYTES, path, "its header");
            int dimensions = header.getInt();
            int rows = header.getInt();
            int columns = header.getInt();
            if (dimensions < 1 || dimensions > 2 || rows < 0 || columns < 0) {
                throw damaged(path, "is not a tensor file");
            }
            long count = (long) rows * columns;
            String numbers = "its " + count + " numbers";
            // A damaged header must not cost the memory that it names.
            if (caller.host().isFile(path) && (caller.host().fileSize(path) - HEADER_BYTES) / Double.BYTES < count) {
                throw truncated(path, numbers);
            }
            Matrix matrix = Matrix.create(caller, rows, columns, dimensions == 1);
            int at = 0;
            while (at < count) {
                ByteBuffer piece =
                        piece(caller, in, (int) Math.min(PIECE_BYTES, (count - at) * Double.BYTES), path, numbers);
                while (piece.hasRemaining()) {
                    double number = piece.getDouble();
                    if (Double.isNaN(number)) {
                        throw ScriptError.value("tensor_load: item " + at + " of '" + path + "' is not a number");
                    }
                    Buffers.set(matrix.buffer(), at++, caller.mathFlags().clamp(number));
                }
            }
            return count == 0 ? null : matrix;
        }
    }

    private static ByteBuffer piece(Caller caller, InputStream in, int length, String path, String part)
            throws IOException {
        byte[] bytes = Blocking.call(caller, _ -> in.readNBytes(length));
        if (bytes.length < length) {
            throw truncated(path, part);
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static ScriptError truncated(String path, String part) {
        return damaged(path, "is too short for " + part);
    }

    private static ScriptError damaged(String path, String cause) {
        return ScriptError.io("tensor_load: '" + path + "' " + cause);
    }
}
